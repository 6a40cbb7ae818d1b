//! `affectgraph coverage`.

use crate::common::{Project, assert_has, words};
use serde_json::{Value, json};

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Bite": Stimulus(), "Nerves": Trait(value: 1), "Age": Trait(value: 1), "Fear": Emotion(decay: Never), "Pain": Emotion()},
    edges: [
        Push(from: "Bite", to: "Fear", weight: 0.4),
        Push(from: "Bite", to: "Pain", weight: 0.4),
        Gain(from: "Nerves", to: "Fear", weight: 1.5),
        Gain(from: "Age", to: "Fear", weight: 1.05),
    ])"#;

/// Fear is 0.4 × 1.5 × 1.05 = 0.63. With Nerves at 0.5 it is 0.21, and with Age at 0.95 it is 0.57.
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": ()}, timeline: [
    Event(at: 0, stimulus: "Bite", target: "Ann"),
    Expect(at: 1, who: "Ann", node: "Fear", between: (0.5, 0.7))])"#;

fn untested(project: &Project, named: &str) -> Value {
    let found: Value = serde_json::from_str(&project.exits(0, &["coverage", named, "--json"]).out).unwrap();
    found["untested"].as_array().unwrap().iter().map(|it| json!([it["kind"], it["from"], it["to"]])).collect()
}

#[test]
fn it_lists_the_flips_that_no_expectation_notices() {
    let project = Project::empty().with("mind.ron", GRAPH).with("a.scenario.ron", SCENARIO);
    for named in [".", "mind.ron", "a.scenario.ron"] {
        assert_eq!(untested(&project, named), json!([["Push", "Bite", "Pain"], ["Gain", "Age", "Fear"]]));
    }
    assert_has(&project.exits(0, &words("coverage .")).out, &["2 of 4 wires tested (50%)", "Bite → Pain"]);
    let project = project.with("b.scenario.ron", &SCENARIO.replace("0.5, 0.7", "0.6, 0.7"));
    assert_eq!(untested(&project, "."), json!([["Push", "Bite", "Pain"]]));
}

#[test]
fn an_expectation_that_fails_already_tests_nothing() {
    let project =
        Project::empty().with("mind.ron", GRAPH).with("a.scenario.ron", &SCENARIO.replace("0.5, 0.7", "0.9, 1"));
    let printed = project.exits(0, &words("coverage ."));
    assert_has(&(printed.out + &printed.err), &["0 of 4 wires", "fails 1 expectation already"]);
}

#[test]
fn a_graph_with_no_scenario_is_refused_with_the_remedy() {
    assert_has(&Project::empty().with("mind.ron", GRAPH).exits(2, &words("coverage mind.ron")).err, &["write one"]);
}
