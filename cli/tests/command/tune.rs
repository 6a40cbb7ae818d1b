//! `tune` and `matters`.

use crate::common::{GRAPH, Project, SCENARIO, assert_has};
use serde_json::Value;

/// The scenario needs a weight from 0.78 to 0.82.
const WEAK: &str = r#"// A timid mind.
Graph(
    format: 1,
    nodes: {"Bite": Stimulus(), "Fear": Emotion(decay: HalfLife(1))},
    edges: [
        Push(from: "Bite", to: "Fear", weight: 0.3), // a guess
    ],
)
"#;

#[test]
fn tune_prints_a_diff_and_writes_only_on_request() {
    let project = Project::new().with("mind.ron", WEAK);
    let printed = project.exits(0, &["tune", "bite.scenario.ron"]);
    let push =
        |sign, weight| format!("\n{sign}        Push(from: \"Bite\", to: \"Fear\", weight: {weight}), // a guess\n");
    assert_has(&printed.out, &["--- mind.ron\n+++ mind.ron\n@@ -5,3 +5,3 @@\n", &push('-', 0.3), &push('+', 0.8)]);
    assert_has(&printed.err, &["1 change would meet", "--write"]);
    assert_eq!(project.read("mind.ron"), WEAK);

    project.exits(0, &["tune", ".", "--write"]);
    assert_eq!(project.read("mind.ron"), WEAK.replace("0.3", "0.8"));
    project.exits(0, &["run", "bite.scenario.ron"]);
    let again = project.exits(0, &["tune", ".", "--write"]);
    assert_eq!((again.out.as_str(), project.read("mind.ron")), ("", WEAK.replace("0.3", "0.8")));
    assert_has(&again.err, &["No changes"]);
}

#[test]
fn an_included_edge_becomes_an_override() {
    let whole = r#"Graph(format: 1, includes: [(file: "part.ron")], nodes: {})"#;
    let project = Project::new().with("part.ron", WEAK).with("mind.ron", whole);
    project.exits(0, &["tune", "bite.scenario.ron", "--write"]);
    assert_has(&project.read("mind.ron"), &[r#"Push(from: "Bite", to: "Fear", weight: 0.8)"#]);
    assert_eq!(project.read("part.ron"), WEAK);
    project.exits(0, &["run", "bite.scenario.ron"]);
}

#[test]
fn what_cannot_be_met_is_named_and_nothing_is_written() {
    let project =
        Project::new().with("mind.ron", WEAK).with("calm.scenario.ron", &SCENARIO.replace("0.39, 0.41", "0, 0.1"));
    let printed = project.exits(1, &["tune", "bite.scenario.ron", "calm.scenario.ron", "--write"]);
    assert_has(
        &printed.out,
        &["conflict", "bite.scenario.ron:3 at 0:01: Ann's Fear is between 0.39 and 0.41", "calm.scenario.ron:3"],
    );
    assert_eq!(project.read("mind.ron"), WEAK);

    let project = project.with("mind.ron", &WEAK.replace("0.3", "0.5, locked: true"));
    let printed = project.exits(1, &["tune", "bite.scenario.ron"]);
    assert_has(&printed.out, &["unreachable", "bite.scenario.ron:3"]);
    assert_has(&printed.err, &["--decays"]);
    // 0.5 × 2^(−1/3) is 0.397.
    assert_has(&project.exits(0, &["tune", "bite.scenario.ron", "--decays", "--seed", "3"]).out, &["HalfLife(3)"]);
}

#[test]
fn tune_refuses_bad_input() {
    let project =
        Project::new().with("other.ron", GRAPH).with("other.scenario.ron", &SCENARIO.replace("mind.ron", "other.ron"));
    assert_has(&project.exits(2, &["tune", "."]).err, &["mind.ron", "other.ron", "one graph"]);
    project.exits(2, &["tune", "mind.ron"]);
    project.exits(2, &["tune", "missing.ron"]);
    let project = project.with("idle.ron", r#"Scenario(format: 1, graph: "mind.ron", duration: 1, cast: {"Ann": ()})"#);
    assert_has(&project.exits(2, &["tune", "idle.ron"]).err, &["no expectations", "Expect"]);
}

#[test]
fn matters_ranks_as_text_and_as_json() {
    let (project, ask) = (Project::new(), ["matters", "bite.scenario.ron", "--who", "Ann", "--node", "Fear", "--at"]);
    let printed = project.exits(0, &[&ask[..], &["1"]].concat());
    assert_has(&printed.out, &["Ann's Fear at 0:01 is 0.4\n", "-0.0400  +0.0400", "Push: Bite → Fear (0.8)"]);
    let json: Value = serde_json::from_str(&project.exits(0, &[&ask[..], &["1", "--json"]].concat()).out).unwrap();
    assert_eq!((&json["effects"][0]["edge"], &json["effects"][0]["setting"]), (&0.into(), &0.8.into()));
    assert_eq!(["kind", "from", "to"].map(|key| &json["effects"][0][key]), ["Push", "Bite", "Fear"]);
    assert!((json["effects"][0]["less"].as_f64().unwrap() + 0.04).abs() < 1e-6);
    assert_has(&project.exits(2, &[&ask[..], &["9"]].concat()).err, &["outside the scenario"]);
}

#[test]
fn a_piped_diff_has_the_files_own_bytes() {
    let (first, last) =
        ("\u{FEFF}Graph(format: 1, nodes: {\"Bite\": Stimulus(), \"Fear\": Emotion(decay: HalfLife(1))},\r\n", "])");
    let edge = |weight| format!("edges: [Push(from: \"Bite\", to: \"Fear\", weight: {weight})\r\n");
    let project = Project::new().with("mind.ron", &format!("{first}{}{last}", edge(0.3)));
    let lines = format!(" {first}-{}+{} {last}\n\\ No newline at end of file\n", edge(0.3), edge(0.8));
    let expected = format!("--- mind.ron\n+++ mind.ron\n@@ -1,3 +1,3 @@\n{lines}");
    assert_eq!(project.exits(0, &["tune", "bite.scenario.ron"]).out, expected);
}

#[test]
fn tune_says_that_one_sign_explains_every_failure() {
    let twice = SCENARIO.replace("])", r#", Expect(at: 2, who: "Ann", node: "Fear", between: (0.19, 0.21))])"#);
    let project = Project::new().with("mind.ron", &GRAPH.replace("0.8", "-0.8"));
    let once = project.exits(1, &["tune", ".", "--write"]);
    assert_has(
        &once.err,
        &["One sign would explain every failure, if it is a slip: Push: Bite → Fear, from -0.8 to 0.8"],
    );
    let project = project.with("bite.scenario.ron", &twice);
    let printed = project.exits(0, &["tune", ".", "--write"]);
    assert_has(&printed.err, &["One sign explains every failure: Push: Bite → Fear, from -0.8 to 0.8"]);
    assert_eq!(project.read("mind.ron"), GRAPH);
}
