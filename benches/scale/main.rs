//! Prints how time and memory grow with ten times the input: `cargo bench --bench scale [-- WORD]`.

mod engine;
mod tools;

use affectgraph::{
    Event, Handle, Id, Program, Source, Tick, World,
    lab::{Playback, Scene},
};
use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// A name, the small n, and what sets up an input of size n and times the work.
type Case = (&'static str, usize, fn(usize) -> Duration);

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if wanted.is_none() {
        time_and_memory();
    }
    println!("{:<52}{:>10}{:>12}{:>12}{:>12}", "", "n", "ms for n", "for 10 n", "time × ");
    let cases = engine::CASES.iter().chain(tools::CASES);
    for (what, count, time) in cases.filter(|case| wanted.iter().all(|word| case.0.contains(word))) {
        let best = |count| (0..5).map(|_| time(count).as_secs_f64() * 1e3).fold(f64::INFINITY, f64::min);
        let (small, large) = (best(*count), best(10 * count));
        println!("{what:<52}{count:>10}{small:>12.2}{large:>12.2}{:>12.1}", large / small);
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Ids in no order, so that new feelings do not simply go last.
fn scattered(index: usize) -> Id {
    Id((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn time_and_memory() {
    println!("{:<44}{:>10}{:>12}{:>12}{:>12}", "", "n", "ms for n", "time × ", "memory × ");
    compare("Characters: spawn, 60 ticks", 1000, characters);
    compare("Characters: spawn, 60 ticks", 100_000, characters);
    compare("Nodes: load, 60 ticks of 64", 10_000, nodes);
    compare("Sentiments: load, events, 60 ticks of 1000", 16, sentiments);
    compare("Feelings in each of 100 minds: learn, read", 100, feelings);
    compare("Timeline entries: load, play", 10_000, timeline);
}

/// `prepare` writes the input, and the work that it returns is measured.
fn compare<Work: Fn()>(what: &str, count: usize, prepare: impl Fn(usize) -> Work) {
    let [(small, small_bytes), (large, large_bytes)] = [count, 10 * count].map(|count| {
        let work = prepare(count);
        let time = |_| timed(&work).as_secs_f64() * 1e3;
        ((0..5).map(time).fold(f64::INFINITY, f64::min), allocation_counter::measure(&work).bytes_max as f64)
    });
    println!("{what:<44}{count:>10}{small:>12.1}{:>12.1}{:>12.1}", large / small, large_bytes / small_bytes);
}

fn graph(nodes: &str, edges: &str) -> Source {
    Source::new("scale.ron", &format!("Graph(format: 1, nodes: {{\"Meet\": Stimulus(), {nodes}}}, edges: [{edges}])"))
}

/// So many Sentiments, which one Stimulus pushes and which each push one Emotion.
fn attachments(count: usize) -> Source {
    let nodes: String = (0..count).map(|index| format!("\"S{index}\": Sentiment(),\n")).collect();
    let edges = (0..count).map(|index| {
        format!(
            "Push(from: \"Meet\", to: \"S{index}\", weight: 0.1), Push(from: \"S{index}\", to: \"E\", weight: 0.001),\n"
        )
    });
    graph(&format!("\"E\": Emotion(), {nodes}"), &edges.collect::<String>())
}

fn populate(program: Program, count: usize) -> (World, Vec<Handle>) {
    let mut world = World::new(program, Tick::per_second(60)).unwrap();
    world.reserve(count).unwrap();
    let cast = (0..count).map(|id| world.spawn(Id(id as u64)).finish().unwrap()).collect();
    (world, cast)
}

fn run(mut world: World) {
    (0..60).for_each(|_| world.step());
    black_box(world);
}

fn characters(count: usize) -> impl Fn() {
    let program = Program::load(concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/mind_module/mind.ron")).unwrap();
    move || run(populate(program.clone(), count).0)
}

/// One chain of Emotions.
fn nodes(count: usize) -> impl Fn() {
    let nodes: String = (0..count).map(|index| format!("\"E{index}\": Emotion(),\n")).collect();
    let chain = (1..count).map(|index| format!("Push(from: \"E{}\", to: \"E{index}\", weight: 0.01),\n", index - 1));
    let source = graph(&nodes, &format!("Push(from: \"Meet\", to: \"E0\", weight: 1), {}", chain.collect::<String>()));
    move || run(populate(Program::read(&source).unwrap(), 64).0)
}

fn sentiments(count: usize) -> impl Fn() {
    let source = attachments(count);
    move || {
        let (mut world, cast) = populate(Program::read(&source).unwrap(), 1000);
        let meet = Event::new(world.program().stimulus("Meet").unwrap());
        for (index, who) in cast.iter().enumerate() {
            world.set_nearness(*who, cast[index ^ 1], 1.0).unwrap();
            world.send(meet.actor(cast[index ^ 1]).target(*who)).unwrap();
        }
        run(world);
    }
}

fn feelings(count: usize) -> impl Fn() {
    let program = Program::read(&attachments(1)).unwrap();
    move || {
        let (mut world, cast) = populate(program.clone(), 100);
        let (meet, sentiment) = (Event::new(program.stimulus("Meet").unwrap()), program.node("S0").unwrap());
        let things: Vec<Handle> = (0..count).map(|index| world.spawn_thing(scattered(index), &[]).unwrap()).collect();
        for who in cast {
            things.iter().for_each(|thing| _ = world.send(meet.actor(*thing).target(who)).unwrap());
            black_box(world.feelings(who, sentiment).unwrap().map(|(_, feeling)| feeling).sum::<f32>());
        }
        run(world);
    }
}

fn timeline(count: usize) -> impl Fn() {
    let entries = (0..count).map(|at| format!("Event(at: {at}, stimulus: \"Meet\", actor: \"A\", target: \"B\"),\n"));
    let head = format!("format: 1, graph: \"scale.ron\", tick: 1, duration: {count}, cast: {{\"A\": (), \"B\": ()}}");
    let text = format!("Scenario({head}, timeline: [{}])", entries.collect::<String>());
    let (scenario, mind) = (Source::new("scale.scenario.ron", &text), attachments(1));
    move || {
        let scene = Scene::read(&scenario, |_| Ok(mind.clone())).unwrap();
        let mut playback = Playback::new(&scene).unwrap();
        playback.run_to(scene.last_step());
        black_box(playback);
    }
}
