//! Tuning, and ranking what matters. Every expected number is worked out by hand.

mod answers;
mod coverage;
mod matters;
mod obstacles;
mod signs;
mod states;
mod subjects;

use affectgraph::{
    Program, Source,
    graph::Graph,
    lab::{
        Playback, Scene,
        tune::{Options, Tuned, Tuner},
    },
};

const NODES: &str = r#""Bite": Stimulus(), "Fear": Emotion(decay: HalfLife(1))"#;
const BITE: &str = r#"Event(at: 0, stimulus: "Bite", target: "Ann")"#;

/// One scene of ten seconds, with Ann and Bo, for each timeline.
fn scenes(nodes: &str, edges: &str, timelines: &[&[&str]]) -> Vec<Scene> {
    let graph = Source::new("mind.ron", &format!("Graph(format: 1, nodes: {{{nodes}}}, edges: [{edges}])"));
    let scene = |timeline: &&[&str]| {
        let fields = r#"format: 1, graph: "mind.ron", duration: 10, cast: {"Ann": (), "Bo": ()}"#;
        let text = format!("Scenario({fields}, timeline: [{}])", timeline.join(","));
        Scene::read(&Source::new("test.scenario.ron", &text), |_| Ok(graph.clone()))
            .unwrap_or_else(|faults| panic!("{faults}"))
    };
    timelines.iter().map(scene).collect()
}

fn between(at: f64, node: &str, low: f64, high: f64) -> String {
    format!(r#"Expect(at: {at}, who: "Ann", node: "{node}", between: ({low}, {high}))"#)
}

fn allowing(allow: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    allow(&mut options);
    options
}

fn play(graph: &Graph, scene: &Scene, step: u64) -> Playback {
    let scene = Scene::new(Program::compile(graph).unwrap(), scene.scenario().clone()).unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(step);
    playback
}

/// What is said to be met is played once more.
#[track_caller]
fn tune(scenes: &[Scene], options: &Options) -> Tuned {
    let outcome = Tuner::new(scenes, options).unwrap().finish();
    let failures: usize = scenes.iter().map(|scene| play(&outcome.graph, scene, scene.last_step()).failures()).sum();
    assert_eq!(outcome.is_met(), failures == 0, "{:?}", outcome.obstacles);
    if !outcome.is_met() {
        assert!(outcome.changes.is_empty() && outcome.graph == *scenes[0].program().graph());
    }
    outcome
}

#[track_caller]
fn assert_changes(scenes: &[Scene], options: &Options, expected: &[(&str, f64)]) {
    let outcome = tune(scenes, options);
    assert_eq!(outcome.obstacles, []);
    assert_eq!(outcome.changes.iter().map(|change| (change.label.as_str(), change.new)).collect::<Vec<_>>(), expected);
}
