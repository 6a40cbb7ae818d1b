//! Prints what minds that read one another cost, as ratios within one run: `cargo bench --bench social`.

use affectgraph::{
    Handle, Id, Program, Tick, World,
    graph::{Body, Edge, EdgeKind, FormulaTotal, Node, NodeKind},
};
use std::time::Instant;

const MIND_MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/mind_module/mind.ron");
const NEIGHBORS: usize = 8;

fn main() {
    contagion();
}

/// Nanoseconds for each unit of work.
fn time(units: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / units as f64
}

/// A crowd in which everyone is a little afraid.
fn populate(program: &Program, characters: usize) -> (World, Vec<Handle>) {
    let mut world = World::new(program.clone(), Tick::per_second(60)).unwrap();
    let spawn = |id| world.spawn(Id(id as u64)).with("Fear", (id % 101) as f32 / 101.0).finish().unwrap();
    let crowd = (0..characters).map(spawn).collect();
    (world, crowd)
}

/// The Mind Module, with Fear resting on the mean Fear of the neighbours.
fn contagious(bare: &Program) -> Program {
    let (mut graph, mut around) = (bare.graph().clone(), Node::new(NodeKind::Formula));
    if let Body::Formula(formula) = &mut around.body {
        (formula.is, formula.total) = ("it.Fear".into(), Some(FormulaTotal::Mean));
    }
    graph.add_node("Fear around", around).unwrap();
    graph.add_edge("Fear around", "Fear", Edge::new(EdgeKind::Rest, 0.9));
    Program::compile(&graph).unwrap()
}

fn contagion() {
    let bare = Program::load(MIND_MODULE).unwrap_or_else(|fault| panic!("{fault}"));
    println!("{:<44}{:>12}{:>12}{:>12}", "Contagion from 8, ns a character", "bare tick", "contagion", "ratio");
    for (characters, is_scattered) in [(1000, false), (10_000, false), (100_000, false), (100_000, true)] {
        let ((mut alone, _), (mut world, crowd)) =
            (populate(&bare, characters), populate(&contagious(&bare), characters));
        let mut random = fastrand::Rng::with_seed(1);
        for (index, who) in crowd.iter().enumerate() {
            let spread = if is_scattered { characters } else { 64 };
            let mut offsets = Vec::new();
            while offsets.len() < NEIGHBORS {
                let offset = random.usize(1..spread);
                offsets.extend((!offsets.contains(&offset)).then_some(offset));
            }
            let near = Vec::from_iter(offsets.iter().map(|offset| (crowd[(index + offset) % characters], 0.5)));
            world.set_neighbors(*who, &near).unwrap();
        }
        // In turns, so that a busy machine slows both.
        let (ticks, mut best) = (1_000_000 / characters, [f64::INFINITY; 2]);
        for _ in 0..15 {
            for (best, world) in best.iter_mut().zip([&mut alone, &mut world]) {
                *best = best.min(time(characters * ticks, || (0..ticks).for_each(|_| world.step())));
                world.drain_outbox().for_each(drop);
            }
        }
        let title = format!(
            "{characters}, {}",
            if is_scattered { "neighbours from anywhere" } else { "spawned near each other" }
        );
        println!("  {title:<42}{:>12.1}{:>12.1}{:>12.2}", best[0], best[1], best[1] / best[0]);
    }
}
