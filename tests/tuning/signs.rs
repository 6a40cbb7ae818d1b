//! A weight whose sign is a slip.

use crate::{BITE, between, scenes, tune};
use affectgraph::{
    Program, files,
    lab::{
        Scene,
        tune::{Adjustment, Options},
    },
};

fn listed(changes: &[Adjustment]) -> Vec<(&str, f64)> {
    changes.iter().map(|change| (change.label.as_str(), change.new)).collect()
}

#[test]
fn a_reversed_sign_in_the_mind_module_is_put_back() {
    let paths = files::find_ron("graphs/mind_module").unwrap();
    let scenes = paths.iter().filter_map(|path| Scene::load(path).ok());
    // The stories are enough, and the scenarios with large casts would take a minute.
    let scenes = Vec::from_iter(scenes.filter(|scene| scene.scenario().cast.len() <= 4));
    assert_is_put_back(&scenes, "Sadness", "Inner mood", -2.0);
    let teresa = [Scene::load("graphs/mind_module/teresa.scenario.ron").unwrap()];
    assert_is_put_back(&teresa, "Sadness", "Inner mood", -2.0);
    // Inverting the Gain from Depression to Joy would meet Teresa's expectations too.
    assert_is_put_back(&teresa, "Hug", "Sadness", -0.15);
}

#[track_caller]
fn assert_is_put_back(scenes: &[Scene], from: &str, to: &str, weight: f64) {
    let mut graph = scenes[0].program().graph().clone();
    let index = graph.edges().find(|link| (link.from, link.to) == (from, to)).unwrap().index;
    graph.edge_mut(index).unwrap().weight = -weight;
    let program = Program::compile(&graph).unwrap();
    let spoiled = Vec::from_iter(scenes.iter().map(|it| Scene::new(program.clone(), it.scenario().clone()).unwrap()));
    let outcome = tune(&spoiled, &Options::default());
    assert_eq!(listed(&outcome.changes), [(&*format!("Push: {from} → {to}"), weight)]);
    assert!(outcome.is_reversal() && outcome.graph == *scenes[0].program().graph());
}

/// Cheer is the sum of the two weights, and each box is about that.
fn cheer(bite: &str, bark: &str, boxes: &[(f64, f64)]) -> Vec<Scene> {
    let nodes = r#""Bite": Stimulus(), "Bark": Stimulus(), "Cheer": Mood()"#;
    let edges =
        format!(r#"Push(from: "Bite", to: "Cheer", weight: {bite}), Push(from: "Bark", to: "Cheer", weight: {bark})"#);
    let boxes = Vec::from_iter(boxes.iter().map(|(low, high)| between(0.0, "Cheer", *low, *high)));
    scenes(nodes, &edges, &[&[BITE, r#"Event(at: 0, stimulus: "Bark", target: "Ann")"#, &boxes.join(",")]])
}

const LOW: [(f64, f64); 2] = [(-0.6, -0.39), (-0.7, -0.3)];

#[test]
fn a_lock_or_bounds_say_that_a_sign_is_meant() {
    let outcome = tune(&cheer("0.4", "-0.1", &LOW), &Options::default());
    assert_eq!(listed(&outcome.changes), [("Push: Bite → Cheer", -0.4)]);
    for meant in ["0.4, locked: true", "0.4, bounds: (0, 1)"] {
        let outcome = tune(&cheer(meant, "-0.1", &LOW), &Options::default());
        assert!(outcome.is_met() && outcome.reversals.is_empty(), "{outcome:?}");
    }
}

#[test]
fn a_sign_is_only_named_if_there_is_one_failure_or_a_mild_change_will_do() {
    let outcome = tune(&cheer("0.4", "-0.1", &LOW[..1]), &Options::default());
    assert_eq!((outcome.is_reversal(), listed(&outcome.reversals)), (false, vec![("Push: Bite → Cheer", -0.4)]));
    // 0.8 − 0.1 is in the boxes, and so is 0.6 + 0.1.
    let outcome = tune(&cheer("0.8", "0.1", &[(0.6, 0.71), (0.5, 0.75)]), &Options::default());
    assert_eq!(listed(&outcome.changes), [("Push: Bite → Cheer", 0.6)]);
    assert_eq!(listed(&outcome.reversals), [("Push: Bark → Cheer", -0.1)]);
}

#[test]
fn a_gain_that_is_upside_down_is_put_back() {
    // A Gain of 4 makes 0.8 of the push of 0.2, and one of 0.25 makes 0.05.
    let nodes = r#""Bite": Stimulus(), "Temper": Trait(value: 1), "Cheer": Mood()"#;
    let edges = r#"Push(from: "Bite", to: "Cheer", weight: 0.2), Gain(from: "Temper", to: "Cheer", weight: 0.25)"#;
    let boxes = [between(0.0, "Cheer", 0.79, 0.81), between(0.0, "Cheer", 0.7, 0.9)].join(",");
    let outcome = tune(&scenes(nodes, edges, &[&[BITE, &boxes]]), &Options::default());
    assert_eq!(listed(&outcome.changes), [("Gain: Temper → Cheer", 4.0)]);
}
