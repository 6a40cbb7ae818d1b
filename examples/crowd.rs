//! A scream spreads along a street of 50,000 people, through bulk reads and writes.
//!
//! `cargo run --release --example crowd`

use affectgraph::{Event, Id, Program, Source, Tick, World};

const PEOPLE: usize = 50_000;
/// How many people to either side can be seen.
const SIGHT: usize = 20;
const MIND: &str = r#"Graph(
    format: 1,
    nodes: {
        "Scream": Stimulus(),
        "Panic in sight": Signal(),
        "Fear": Emotion(decay: HalfLife(0.2)),
    },
    edges: [
        Push(from: "Scream", to: "Fear", weight: 1),
        Rest(from: "Panic in sight", to: "Fear", weight: 1, curve: SCurve(0.1, 0.6)),
    ],
)"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::read(&Source::new("street.ron", MIND))?;
    let (scream, in_sight, fear) =
        (program.stimulus("Scream")?, program.node("Panic in sight")?, program.node("Fear")?);
    let mut world = World::new(program, Tick::per_second(30))?;
    let people = (0..PEOPLE as u64).map(|id| world.spawn(Id(id)).finish()).collect::<Result<Vec<_>, _>>()?;
    world.send(Event::new(scream).target(people[PEOPLE / 2]))?;

    let (mut fears, mut seen) = (vec![0.0; PEOPLE], vec![0.0; PEOPLE]);
    for second in 1..=10 {
        for _ in 0..30 {
            world.get_all(fear, &mut fears)?;
            for (place, worst) in seen.iter_mut().enumerate() {
                let around = &fears[place.saturating_sub(SIGHT)..PEOPLE.min(place + SIGHT + 1)];
                *worst = around.iter().copied().fold(0.0, f32::max);
            }
            world.set_all(in_sight, &seen)?;
            world.step();
        }
        println!("{second:2} s: {} afraid", fears.iter().filter(|fear| **fear > 0.5).count());
    }
    Ok(())
}
