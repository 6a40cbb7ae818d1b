//! The tools' cases: the library calls behind `run`, `explain` and `matters`. Loading the files is not timed.

use crate::{Case, timed};
use affectgraph::{
    Source,
    lab::{Playback, Scene, matters, why},
};
use std::time::Duration;

pub const CASES: &[Case] = &[
    ("run: Near entries for one character", 1000, |count| run(&company(count, false))),
    ("explain: Near entries for one character", 1000, |count| explain(&company(count, false))),
    ("explain: the same, with a standing toward each", 100, |count| explain(&company(count, true))),
    ("run: overlapping Expect … until", 1000, |count| run(&expectations(count))),
    ("matters: a chain of nodes", 200, chain),
    ("matters: nodes side by side", 1000, side_by_side),
    ("matters: nodes that all move the value (n by n)", 100, all_matter),
];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| text(index) + ",\n").collect()
}

fn scene(nodes: &str, edges: &str, fields: &str) -> Scene {
    let graph = format!(r#"Graph(format: 1, nodes: {{"Meet": Stimulus(), {nodes}}}, edges: [{edges}])"#);
    let scenario = format!(r#"Scenario(format: 1, graph: "scale.ron", tick: 1, {fields})"#);
    Scene::read(&Source::new("scale.scenario.ron", &scenario), |_| Ok(Source::new("scale.ron", &graph)))
        .unwrap_or_else(|faults| panic!("{faults}"))
}

fn run(scene: &Scene) -> Duration {
    timed(|| {
        let mut playback = Playback::new(scene).unwrap();
        playback.run_to(scene.last_step());
        assert_eq!(playback.failures(), 0);
    })
}

/// So many things come near Ann, who likes each of them a little, by name or else by their tag.
fn company(count: usize, by_name: bool) -> Scene {
    let things = each(count, |index| format!(r#""T{index}": (tags: ["toy"])"#));
    let entries = each(count, |index| format!(r#"Near(at: 0, who: "Ann", subject: "T{index}", nearness: 0.5)"#));
    let standings =
        if by_name { each(count, |index| format!(r#""T{index}": 0.0001"#)) } else { r#""@toy": 0.0001"#.into() };
    let cast = format!(r#""Ann": (sentiments: {{"Liking": {{{standings}}}}})"#);
    scene(
        r#""Liking": Sentiment(), "Joy": Emotion(), "Face": Label(by: Bands(of: "Joy", from: {"Calm": 0, "Glad": 0.1}))"#,
        r#"Push(from: "Liking", to: "Joy", weight: 0.1)"#,
        &format!("duration: 60, cast: {{{cast}}}, things: {{{things}}}, timeline: [{entries}]"),
    )
}

fn explain(scene: &Scene) -> Duration {
    timed(|| {
        let mut playback = Playback::watching(scene, "Ann").unwrap();
        playback.run_to(scene.last_step());
        assert!(why::causes(&playback, "Ann", "Joy").unwrap()[0].label.ends_with("nearby"));
    })
}

/// One begins at each step, with bounds of its own, and all last to the end.
fn expectations(count: usize) -> Scene {
    let entries = each(count, |at| {
        format!(r#"Expect(at: {at}, until: {count}, who: "Ann", node: "Joy", between: (-{at}, {at}))"#)
    });
    scene(r#""Joy": Emotion()"#, "", &format!(r#"duration: {count}, cast: {{"Ann": ()}}, timeline: [{entries}]"#))
}

/// Ranks what moves `E0` after 60 ticks, among so many Emotions that all begin above 0.
fn rank(count: usize, edges: &str) -> Duration {
    let fields = r#"duration: 60, cast: {"Ann": ()}, timeline: [Event(at: 0, stimulus: "Meet", target: "Ann")]"#;
    let met = each(count, |index| format!(r#"Push(from: "Meet", to: "E{index}", weight: 0.1)"#));
    let scene = scene(&each(count, |index| format!(r#""E{index}": Emotion()"#)), &(met + edges), fields);
    timed(|| assert!(!matters(&scene, "Ann", "E0", None, scene.last_step()).unwrap().effects.is_empty()))
}

fn chain(count: usize) -> Duration {
    rank(count, &each(count - 1, |index| format!(r#"Push(from: "E{}", to: "E{index}", weight: 0.01)"#, index + 1)))
}

fn side_by_side(count: usize) -> Duration {
    rank(count, "")
}

/// Each of about 2 n weights is tried on a graph of n nodes.
fn all_matter(count: usize) -> Duration {
    rank(count, &each(count - 1, |index| format!(r#"Push(from: "E{}", to: "E0", weight: 0.0001)"#, index + 1)))
}
