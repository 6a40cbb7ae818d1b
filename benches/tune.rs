//! Spoils graphs' weights at random and times their repair: `cargo bench --features tune --bench tune`.

#[expect(dead_code, reason = "only its graphs are used")]
#[path = "../tests/engine/random.rs"]
mod random;

use affectgraph::{
    Program, Source, files,
    graph::{EdgeKind, Graph, NodeKind},
    lab::{
        Action, CastMember, Claim, Entry, EventEntry, Expect, Near, Playback, Scenario, Scene,
        tune::{Options, Tuner},
    },
};
use fastrand::Rng;
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use std::{
    path::Path,
    process::ExitCode,
    time::{Duration, Instant},
};

const SEEDS: u64 = 20;
const NEEDED: usize = 19;
const ALLOWED: Duration = Duration::from_secs(5);

/// `random` asks its crate for this.
fn graph(nodes: &str, edges: &str) -> Graph {
    Graph::read(&Source::new("random.ron", &format!("Graph(format: 1, nodes: {{{nodes}}}, edges: [{edges}])"))).unwrap()
}

fn main() -> ExitCode {
    // `cargo bench --features tune --bench tune -- alma` spoils that model, and no other.
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let met = match wanted.as_deref() {
        None => model("mind_module") & random_graphs(),
        Some("random") => random_graphs(),
        Some(name) => model(name),
    };
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn model(name: &str) -> bool {
    let mut paths = files::find_ron(Path::new(env!("CARGO_MANIFEST_DIR")).join("graphs").join(name)).unwrap();
    paths.retain(|path| path.to_string_lossy().ends_with(".scenario.ron"));
    let mut scenes: Vec<Scene> = paths.iter().map(|path| Scene::load(path).unwrap()).collect();
    scenes.retain(|scene| scene.scenario().graph == "mind.ron" && scene.scenario().background.is_empty());
    table(name, |rng| spoil(&scenes, rng).expect("some weights make the scenarios fail"))
}

fn random_graphs() -> bool {
    let mut runner = TestRunner::new(random::seeded(1));
    table("random core graphs", |rng| {
        loop {
            let graph = random::core_graph().new_tree(&mut runner).unwrap().current();
            if let Some(scenes) = spoil(&[boxed_scene(&graph, rng)], rng) {
                return scenes;
            }
        }
    })
}

fn table(title: &str, mut spoiled: impl FnMut(&mut Rng) -> Vec<Scene>) -> bool {
    println!("{title}\n  seed  failing  changes  seconds  CPU seconds  longest step, ms");
    let (mut times, mut repaired) = (Vec::new(), 0);
    for seed in 0..SEEDS {
        let (scenes, mut options) = (spoiled(&mut Rng::with_seed(seed)), Options::default());
        options.seed = seed;
        let (start, start_cpu) = (Instant::now(), cpu_seconds());
        let mut tuner = Tuner::new(&scenes, &options).unwrap();
        let (mut longest, mut is_done) = (Duration::ZERO, false);
        while !is_done {
            let start = Instant::now();
            is_done = tuner.step().is_some();
            longest = longest.max(start.elapsed());
        }
        let (time, cpu, outcome) = (start.elapsed(), cpu_seconds() - start_cpu, tuner.finish());
        let passes = failures(&on(&outcome.graph, &scenes)) == 0;
        println!(
            "  {seed:4}  {:7}  {:7}  {:7.2}  {cpu:11.2}  {:16.1}{}",
            failures(&scenes),
            outcome.changes.len(),
            time.as_secs_f64(),
            longest.as_secs_f64() * 1e3,
            if passes { "" } else { "  NOT MET" }
        );
        repaired += usize::from(passes && time <= ALLOWED);
        times.push(time);
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "  {repaired} of {SEEDS} pass within {ALLOWED:?}, and {NEEDED} must; median {median:.2?}, slowest {slowest:.2?}\n"
    );
    repaired >= NEEDED
}

/// This thread's time on a CPU, which a busy machine does not stretch. It is NaN except on Linux.
fn cpu_seconds() -> f64 {
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    text.split(' ').next().and_then(|nanoseconds| nanoseconds.parse().ok()).unwrap_or(f64::NAN) / 1e9
}

fn on(graph: &Graph, scenes: &[Scene]) -> Vec<Scene> {
    let program = Program::compile(graph).unwrap();
    scenes.iter().map(|scene| Scene::new(program.clone(), scene.scenario().clone()).unwrap()).collect()
}

fn failures(scenes: &[Scene]) -> usize {
    let play = |scene: &Scene| {
        let mut playback = Playback::new(scene).unwrap();
        playback.run_to(scene.last_step());
        playback.failures()
    };
    scenes.iter().map(play).sum()
}

/// Scales every Push by 0.4 to 2, with new draws until an expectation fails.
fn spoil(scenes: &[Scene], rng: &mut Rng) -> Option<Vec<Scene>> {
    assert_eq!(failures(scenes), 0, "there is an answer to find");
    let mut draw = || {
        let mut graph = scenes[0].program().graph().clone();
        for index in 0..scenes[0].program().graph().edges().len() {
            let edge = graph.edge_mut(index).unwrap();
            edge.weight *= if edge.kind == EdgeKind::Push { 0.4 + 1.6 * rng.f64() } else { 1.0 };
        }
        on(&graph, scenes)
    };
    (0..20).map(|_| draw()).find(|spoiled| failures(spoiled) > 0)
}

/// A minute of 12 events between two characters, with 20 boxes that are 6% of a range wide around what then happens.
fn boxed_scene(graph: &Graph, rng: &mut Rng) -> Scene {
    let names = |fits: fn(NodeKind) -> bool| -> Vec<&str> {
        graph.nodes().filter(|(_, node)| fits(node.kind())).map(|(name, _)| name).collect()
    };
    let (stimuli, feelings) =
        (names(|kind| kind == NodeKind::Stimulus), names(|kind| kind.is_dynamic() || kind == NodeKind::Sentiment));
    let (mut scenario, cast) = (Scenario::new("mind.ron"), ["Ann", "Bo"]);
    for (who, other) in [(cast[0], cast[1]), (cast[1], cast[0])] {
        let mut near = Near::default();
        (near.who, near.subject, near.nearness) = (who.into(), other.into(), 1.0);
        scenario.cast.insert(who, CastMember::default());
        scenario.timeline.push(Entry::new(0.0, Action::Near(near)));
    }
    for _ in 0..12 {
        let (mut event, actor) = (EventEntry::default(), rng.usize(..2));
        (event.actor, event.target) = (Some(cast[actor].into()), Some(cast[1 - actor].into()));
        (event.stimulus, event.intensity) = (stimuli[rng.usize(..stimuli.len())].into(), 0.2 + 0.6 * rng.f64());
        scenario.timeline.push(Entry::new(rng.u32(..50).into(), Action::Event(event)));
    }
    let program = Program::compile(graph).unwrap();
    let mut playback = Playback::new(&Scene::new(program.clone(), scenario.clone()).unwrap()).unwrap();
    for at in (1..=20).map(|count| f64::from(3 * count)) {
        let (who, node, mut expect) = (cast[rng.usize(..2)], feelings[rng.usize(..feelings.len())], Expect::default());
        playback.run_to(playback.scene().step_at(at));
        let value =
            f64::from(playback.world().get(playback.handle(who).unwrap(), program.node(node).unwrap()).unwrap());
        let half = 0.03 * graph.node(node).unwrap().range().unwrap().span();
        (expect.who, expect.node, expect.claim) = (who.into(), node.into(), Claim::Between(value - half, value + half));
        scenario.timeline.push(Entry::new(at, Action::Expect(expect)));
    }
    Scene::new(program, scenario).unwrap()
}
