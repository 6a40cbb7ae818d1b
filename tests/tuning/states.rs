//! Expectations of Labels, conditions and Choices.

use crate::{BITE, allowing, assert_changes, scenes, tune};
use affectgraph::lab::{Scene, tune::Options};

const FEAR: &str = "Push: Bite → Fear";

/// A bite leaves Fear at 0.2 and Anger at 0.5, for good. Only Fear's weight may change.
fn bitten(node: &str, lock: &str, claim: &str) -> Vec<Scene> {
    let nodes = format!(r#""Bite": Stimulus(), "Fear": Drive(), "Anger": Drive(), {node}"#);
    let edges = format!(
        r#"Push(from: "Bite", to: "Fear", weight: 0.2{lock}), Push(from: "Bite", to: "Anger", weight: 0.5, locked: true)"#
    );
    scenes(&nodes, &edges, &[&[BITE, &format!(r#"Expect(at: 1, who: "Ann", node: "It", {claim})"#)]])
}

#[test]
fn every_sort_of_label_is_steered_into_its_state() {
    for (rule, weight) in [
        (r#"Bands(of: "Fear", from: {"No": 0, "Yes": 0.65, "Past": 0.9})"#, 0.7),
        (r#"Bands(of: "Fear", from: {"No": 0, "Yes": 0.65}), hysteresis: 0.1"#, 0.8),
        (r#"Grid(x: "Fear", y: "Anger", rows: [["a", "b", "Yes"], ["c", "Yes", "d"], ["e", "f", "g"]])"#, 0.4),
        (r#"Nearest(of: ["Fear", "Anger"], points: {"No": [0.1, 0.5], "Yes": [1, 0.5]})"#, 0.6),
        (
            r#"Strongest(of: {"No": (node: "Anger", from: 0.1), "Yes": (node: "Fear", from: 0.1)}, otherwise: "Calm")"#,
            0.6,
        ),
        (r#"Strongest(of: {"No": (node: "Fear", from: 0.105)}, otherwise: "Yes")"#, 0.1),
    ] {
        let scenes = bitten(&format!(r#""It": Label(by: {rule})"#), "", r#"is: "Yes""#);
        assert_changes(&scenes, &Options::default(), &[(FEAR, weight)]);
    }
}

#[test]
fn a_band_moves_only_on_request() {
    let scenes = bitten(r#""It": Label(by: Bands(of: "Anger", from: {"No": 0, "Yes": 0.85}))"#, "", r#"is: "Yes""#);
    assert!(!tune(&scenes, &Options::default()).is_met());
    assert_changes(&scenes, &allowing(|options| options.thresholds = true), &[("Threshold of It: Yes", 0.5)]);
}

#[test]
fn conditions_are_made_to_hold_or_to_fail() {
    let face = r#""Face": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Pale": 0.55}))"#;
    for (condition, allowed, weight) in [
        ("Fear > Anger + 0.15", true, 0.7),
        ("Fear < 0.75 and Anger > 0.1", false, 0.8),
        ("not (2 * Fear <= 0.7 or Anger > 0.9)", true, 0.4),
        ("Face is 'Pale'", true, 0.6),
        ("Face is not 'Pale'", false, 0.6),
        ("target.Fear + 0.105 > Fear", true, 0.1),
    ] {
        let node = format!(r#"{face}, "It": Stimulus(requires: [(that: "{condition}", reason: "no")])"#);
        let scenes = bitten(&node, "", &format!(r#"toward: "Bo", allowed: {allowed}"#));
        assert_changes(&scenes, &Options::default(), &[(FEAR, weight)]);
    }
}

#[test]
fn a_choice_is_steered_by_its_scores() {
    // Only a narrow window picks Hide, which random jumps alone would hardly find.
    let node = r#""It": Choice(options: {
        "Fight": (score: "Anger"), "Hide": (score: "0.5002 - abs(Fear - 0.77) / 10")})"#;
    assert_changes(&bitten(node, "", r#"is: "Hide""#), &Options::default(), &[(FEAR, 0.77)]);
    assert!(!tune(&bitten(node, ", locked: true", r#"is: "Hide""#), &Options::default()).is_met());
}
