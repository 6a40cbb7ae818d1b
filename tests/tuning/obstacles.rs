//! What is named when not everything can be met.

use crate::{BITE, NODES, between, scenes, tune};
use affectgraph::lab::{
    Scene,
    tune::{Obstacle, Options},
};

/// Each obstacle's sort, with the scenes and entries of its expectations.
fn obstacles(scenes: &[Scene]) -> Vec<(&'static str, Vec<(usize, usize)>)> {
    let describe = |obstacle: &Obstacle| {
        let sort = match obstacle {
            Obstacle::Disconnected(_) => "disconnected",
            Obstacle::OutOfReach(_) => "out of reach",
            _ => "conflict",
        };
        (sort, obstacle.expectations().iter().map(|place| (place.scene, place.entry)).collect())
    };
    tune(scenes, &Options::default()).obstacles.iter().map(describe).collect()
}

fn fear_and_joy(timelines: &[&[&str]]) -> Vec<Scene> {
    let nodes = format!(r#"{NODES}, "Joy": Emotion(), "Lonely": Emotion(), "Sum": Formula(is: "Fear + Joy")"#);
    scenes(
        &nodes,
        r#"Push(from: "Bite", to: "Fear", weight: 0.4), Push(from: "Bite", to: "Joy", weight: 0.4)"#,
        timelines,
    )
}

#[test]
fn a_contradiction_across_scenarios_is_named_without_bystanders() {
    let scenes = fear_and_joy(&[
        &[BITE, &between(0.0, "Joy", 0.7, 0.8), &between(0.0, "Fear", 0.3, 0.5), &between(0.0, "Fear", 0.0, 0.95)],
        &[BITE, &between(1.0, "Fear", 0.4, 0.45)],
    ]);
    assert_eq!(obstacles(&scenes), [("conflict", vec![(0, 2), (1, 1)])]);
}

#[test]
fn three_may_conflict_though_no_two_do() {
    let boxes = [("Fear", 0.3, 0.5), ("Joy", 0.3, 0.5), ("Sum", 1.2, 1.4)]
        .map(|(node, low, high)| between(0.0, node, low, high));
    assert_eq!(
        obstacles(&fear_and_joy(&[&[BITE, &boxes[0], &boxes[1], &boxes[2]]])),
        [("conflict", vec![(0, 1), (0, 2), (0, 3)])]
    );
}

#[test]
fn every_obstacle_is_named_in_one_run() {
    let scenes = fear_and_joy(&[
        &[BITE, &between(0.0, "Lonely", 0.5, 1.0), &between(0.0, "Joy", 0.1, 0.2), &between(0.0, "Joy", 0.6, 0.7)],
        // Two half-lives leave a quarter at most.
        &[BITE, &between(2.0, "Fear", 0.3, 1.0), &between(0.0, "Fear", 0.6, 0.7)],
        // Nobody bites here.
        &[&between(0.0, "Fear", 0.3, 1.0)],
    ]);
    let expected = [
        ("disconnected", vec![(0, 1)]),
        ("conflict", vec![(0, 2), (0, 3)]),
        ("out of reach", vec![(1, 1)]),
        ("disconnected", vec![(2, 0)]),
    ];
    assert_eq!(obstacles(&scenes), expected);
}

#[test]
fn claims_about_one_moment_contradict_but_not_those_around_an_event() {
    let lasting = r#"Expect(at: 0, until: 2, who: "Ann", node: "Fear", between: (0.1, 1))"#;
    let scenes = fear_and_joy(&[&[BITE, lasting, &between(1.0, "Fear", 0.0, 0.05)]]);
    assert_eq!(obstacles(&scenes), [("conflict", vec![(0, 1), (0, 2)])]);
    let scenes = fear_and_joy(&[&[&between(0.0, "Fear", 0.0, 0.05), BITE, &between(0.0, "Fear", 0.8, 0.85)]]);
    assert_eq!(obstacles(&scenes), []);
}
