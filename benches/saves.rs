//! Prints what saving, loading, reloading and catching up cost: `cargo bench --bench saves`.

#[path = "../tests/keeping/stirring.rs"]
mod stirring;

use affectgraph::{
    Program, Snapshot, Tick, World,
    graph::{Node, NodeKind},
};
use std::{
    hint::black_box,
    time::{Duration, Instant},
};
use stirring::{idle, shipped, stirred, worst_error};

const CHARACTERS: usize = 100_000;
const THREE_DAYS: u64 = 3 * 86_400;
/// No further round begins after this. A crowd that oscillates takes seconds to catch up.
const PATIENCE: Duration = Duration::from_millis(1500);
const MIND_MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/mind_module/mind.ron");

fn main() {
    // `cargo bench --bench saves -- crowd` prints only that table.
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let tables: [(&str, fn()); 3] = [("crowd", crowd), ("catch-up", catch_up), ("errors", errors)];
    tables
        .iter()
        .filter(|(name, _)| wanted.as_deref().is_none_or(|wanted| wanted == *name))
        .for_each(|(_, print)| print());
}

/// The fastest of several rounds, in milliseconds. Making the input and dropping the result are not timed.
fn best<I, O>(rounds: usize, input: impl Fn() -> I, work: impl Fn(&mut I) -> O) -> f64 {
    let time = |_| {
        let (mut input, start) = (input(), Instant::now());
        let _result = black_box(work(&mut input));
        start.elapsed().as_secs_f64() * 1e3
    };
    let first = Instant::now();
    (0..rounds).take_while(|round| *round == 0 || first.elapsed() < PATIENCE).map(time).fold(f64::INFINITY, f64::min)
}

fn crowd() {
    let program = Program::load(MIND_MODULE).unwrap();
    let (mut world, cast) = stirred(&program, Tick::per_second(60), CHARACTERS, 4);
    let sentiments = program.nodes().filter(|(_, node)| world.feelings(cast[0], *node).is_ok());
    for (_, sentiment) in sentiments.take(2).collect::<Vec<_>>() {
        for (who, other) in cast.iter().zip(&cast[1..]) {
            world.set_standing(*who, sentiment, *other, Some(0.3)).unwrap();
        }
    }
    world.step_by(60);
    world.drain_outbox().count();
    let mut graph = program.graph().clone();
    graph.edge_mut(0).unwrap().weight *= 0.9;
    let (patched, bytes) = (Program::compile(&graph).unwrap(), world.snapshot().into_bytes());
    graph.add_node("New", Node::new(NodeKind::Emotion)).unwrap();
    let grown = Program::compile(&graph).unwrap();
    let empty = || World::new(program.clone(), world.tick_length()).unwrap();
    let load = |world: &mut World| world.restore(&Snapshot::from_bytes(&bytes[..]).unwrap()).unwrap();

    println!("{:<44}{:>10}", format!("{CHARACTERS} Mind Module characters"), "ms");
    let row = |what: &str, cost: f64| println!("  {what:<42}{cost:>10.0}");
    row("save", best(7, || (), |()| world.snapshot()));
    row("load into a new world", best(7, empty, load));
    row("load over a running world", best(7, || world.clone(), load));
    row("reload with a changed weight", best(7, || world.clone(), |world| world.reload(patched.clone()).unwrap()));
    row("reload with a new node", best(7, || world.clone(), |world| world.reload(grown.clone()).unwrap()));
    row("bytes for each character", bytes.len() as f64 / CHARACTERS as f64);
}

fn catch_up() {
    println!("{:<44}{:>10}{:>10}", "Three days at 60 ticks a second, ms", "1", "64");
    for (name, program) in shipped() {
        let ((world, cast), away) = (stirred(&program, Tick::per_second(60), 64, 12), Duration::from_secs(THREE_DAYS));
        let [one, block] =
            [1, 64].map(|count| best(30, || world.clone(), |world| world.catch_up(&cast[..count], away).unwrap()));
        println!("  {name:<42}{one:>10.2}{block:>10.2}");
    }
}

fn errors() {
    println!("Worst error against 4 real ticks a second, in % of range, after a minute, an hour and three days");
    for (name, program) in shipped() {
        let (world, _) = stirred(&idle(&program), Tick::per_second(4), 5, 12);
        let cells = [60, 3600, THREE_DAYS].map(|seconds| worst_error(&world, seconds));
        println!("  {name:<14}{}", cells.map(|(error, node)| format!("{:>8.2} {node:<20}", 100.0 * error)).concat());
    }
}
