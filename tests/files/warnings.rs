//! Each warning fires on one side of its boundary and not on the other.

use crate::common::{assert_faults, graph, program};

/// Puts each of two values in place of `?`.
#[track_caller]
fn assert_boundary(nodes: &str, edges: &str, [surprising, sound]: [&str; 2], line: usize, phrase: &str) {
    let with = |value| program(&graph(nodes, edges).replace('?', value)).unwrap();
    assert_faults(with(surprising).warnings(), &[(line, phrase)]);
    assert_faults(with(sound).warnings(), &[]);
}

#[test]
fn a_steady_push_that_pins_its_target() {
    // Half of the signal settles at 0.5 × w × 300 / ln 2, which passes 1 at w = 0.00462.
    let edge = r#"Push(from: "Sun", to: "Cheer", weight: ?)"#;
    assert_boundary(r#""Sun": Signal(), "Cheer": Mood()"#, edge, ["0.0047", "0.0046"], 4, "pinned at 1");
}

#[test]
fn a_push_too_weak_for_a_linear_decay() {
    let nodes = r#""Noise": Signal(), "Alarm": Emotion(decay: Linear(0.1))"#;
    assert_boundary(nodes, r#"Push(from: "Noise", to: "Alarm", weight: ?)"#, ["0.09", "0.11"], 4, "can never move");
}

#[test]
fn a_rest_edge_into_a_node_that_never_decays() {
    let nodes = r#""Cold": Signal(), "Hunger": Drive(decay: ?)"#;
    let edge = r#"Rest(from: "Cold", to: "Hunger", weight: 0.5)"#;
    assert_boundary(nodes, edge, ["Never", "HalfLife(9000)"], 4, "does nothing");
}

#[test]
fn a_gain_from_a_wide_source() {
    let nodes = r#""Health": Signal(range: (0, 100)), "Hit": Stimulus(), "Fear": Emotion()"#;
    let edges = r#"Push(from: "Hit", to: "Fear", weight: 0.2), Gain(from: "Health", to: "Fear", weight: ?)"#;
    assert_boundary(nodes, edges, ["1.5", "1.005"], 4, "try 1.005");
}

#[test]
fn a_loop_that_sustains_itself() {
    // The loop's gain is w × 10 / ln 2, which passes 1 at w = 0.0693.
    let edges = r#"Push(from: "Hit", to: "Rage", weight: 0.2), Push(from: "Rage", to: "Rage", weight: ?)"#;
    let nodes = r#""Hit": Stimulus(), "Rage": Emotion()"#;
    assert_boundary(nodes, edges, ["0.07", "0.069"], 4, "never calms");
    assert_boundary(nodes, edges, ["0.07", "-5"], 4, "never calms");
}

#[test]
fn a_node_that_nothing_can_move() {
    let edge = r#"?(from: "Nerve", to: "Fear", weight: 0.5)"#;
    assert_boundary(r#""Nerve": Trait(), "Fear": Emotion()"#, edge, ["Gain", "Rest"], 2, "can move \"Fear\"");
}

#[test]
fn a_node_that_is_named_as_a_column_of_the_trace() {
    assert_boundary(r#""?": Signal()"#, "", ["time", "Time"], 2, "would have two");
    assert_boundary(r#""character": ?()"#, "", ["Trait", "Stimulus"], 2, "would have two");
}
