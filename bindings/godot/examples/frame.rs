//! The benchmark's frame in Rust: 1% of 10,000 minds get new neighbours and 1% get an event, the world steps, every Label
//! is read and the outbox is drained. It prints the median microseconds and the digest, as `tests/frame.gd` does.

use affectgraph::{Event, Handle, Id, Program, Tick, World, graph::NodeKind};
use std::{hint::black_box, time::Instant};

const MINDS: usize = 10_000;
const TOUCHED: usize = 100;
const NEIGHBORS: usize = 8;
const FRAMES: usize = 600;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, graph, stimulus] = &Vec::from_iter(std::env::args())[..] else { return Err("give GRAPH STIMULUS".into()) };
    let program = Program::load(graph)?;
    let event = Event::new(program.stimulus(stimulus)?);
    let labels = program.nodes().filter(|(name, _)| program.graph().kind(name) == Some(NodeKind::Label));
    let labels = Vec::from_iter(labels.map(|(_, label)| label));
    let mut world = World::new(program, Tick::per_second(60))?;
    world.reserve(MINDS)?;
    let folk: Vec<Handle> = (0..MINDS).map(|id| world.spawn(Id(id as u64)).finish()).collect::<Result<_, _>>()?;
    let (mut state, mut states, mut times) = (1_u64, vec![0.0; MINDS], Vec::new());
    let mut draw = |count| {
        Vec::from_iter((0..count).map(|_| {
            state = state * 48271 % 2147483647;
            folk[state as usize % MINDS]
        }))
    };
    for _ in 0..FRAMES {
        let movers = draw(TOUCHED);
        let neighbors = Vec::from_iter(draw(TOUCHED * NEIGHBORS).into_iter().map(|other| (other, 0.5)));
        let (actors, targets) = (draw(TOUCHED), draw(TOUCHED));
        let start = Instant::now();
        world.set_neighbors_batch(movers.iter().copied().zip(neighbors.chunks(NEIGHBORS)))?;
        world.send_batch(actors.iter().zip(&targets).map(|(actor, target)| event.actor(*actor).target(*target)))?;
        world.step();
        labels.iter().try_for_each(|label| world.get_all(*label, black_box(&mut states)))?;
        world.drain_outbox().for_each(|notice| _ = black_box(notice));
        times.push(start.elapsed().as_micros());
    }
    times.sort_unstable();
    println!("{} {:016x}", times[FRAMES / 2], world.digest());
    Ok(())
}
