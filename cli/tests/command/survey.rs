//! `survey`.

use crate::common::{Project, assert_has, table};
use serde_json::{Value, json};

/// A bite gives 0.25 × (1 + 2 × Nerves) of Fear, so nobody is Frozen, and fills Pain.
const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Nerves": Trait(value: 0.5), "Bite": Stimulus(), "Fear": Drive(), "Pain": Drive(),
        "Face": Label(by: Bands(of: "Fear", from: {"Calm": 0, "=Scared": 0.5, "Frozen": 0.9}))},
    edges: [Push(from: "Bite", to: "Fear", weight: 0.25), Gain(from: "Nerves", to: "Fear", weight: 3),
        Push(from: "Bite", to: "Pain", weight: 2)])"#;

const BITE: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": ()}, timeline: [
    // Ouch.
    Event(at: 0.5, stimulus: "Bite", target: "Ann"),
    Expect(at: 1, who: "Ann", node: "Face", is: "Calm")])"#;

const QUIET: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": ()})"#;

fn project() -> Project {
    Project::empty().with("mind.ron", GRAPH).with("bite.scenario.ron", BITE).with("quiet.scenario.ron", QUIET)
}

#[test]
fn one_scenario_gives_histograms_shares_and_findings() {
    let out = project().exits(0, &["survey", "bite.scenario.ron", "--measure", "final"]).out;
    assert_has(&out, &["10000 people in Ann's place, with Nerves drawn", "Each person's final value", "median 0."]);
    assert_has(&out, &["1 for everyone", "reached by 100%", "0 of 1 hold for everyone", "Outliers"]);
    assert_has(&out, &["Pain is stuck at 1 in 100% of people", "Face is never Frozen"]);
}

#[test]
fn a_state_is_reached_if_any_scenario_of_the_graph_reaches_it() {
    let project = project();
    assert_has(&project.exits(0, &["survey", "quiet.scenario.ron"]).out, &["Face is never =Scared, Frozen"]);
    let place = format!("in .{}bite", std::path::MAIN_SEPARATOR);
    assert_has(&project.exits(0, &["survey", "."]).out, &["2 scenarios", "Face is never Frozen", &place]);
    let all: Value = serde_json::from_str(&project.exits(0, &["survey", ".", "--json", "--people", "50"]).out).unwrap();
    assert_eq!(all["graphs"][0]["unreached"], json!({"Face": ["Frozen"]}));
    assert_eq!(all["graphs"][0]["stuck"][0]["node"], "Pain");
    assert_eq!(all["surveys"][0]["nodes"]["Pain"]["final"]["median"], 1.0);
    assert_eq!(all["surveys"][0]["states"]["Face"][0]["people"], 50);
}

#[test]
fn a_persons_scenario_plays_as_the_table_says() {
    let (project, survey) = (project(), ["survey", "bite.scenario.ron", "--seed", "3"]);
    let rows = table(&project.exits(0, &[&survey[..], &["--csv", "--people", "40"]].concat()).out);
    assert_eq!(rows[0][..6], ["person", "Nerves", "mean Fear", "highest Fear", "lowest Fear", "final Fear"]);
    assert!(rows.iter().any(|row| row[10] == "'=Scared"));
    let calm = rows.iter().find(|row| row[10] == "Calm").unwrap();
    let text = project.exits(0, &[&survey[..], &["--person", calm[0].as_str()]].concat()).out;
    assert_has(&text, &["// Ouch."]);
    let trace = table(&project.with("one.ron", &text).exits(0, &["run", "one.ron", "--csv"]).out);
    assert_eq!(trace.last().unwrap()[2..4], [calm[1].clone(), calm[5].clone()]);
}

#[test]
fn bad_requests_are_explained() {
    let project = project();
    assert_has(&project.exits(2, &["survey", "bite.scenario.ron", "--who", "Anne"]).err, &["did you mean \"Ann\""]);
    assert_has(&project.exits(2, &["survey", "bite.scenario.ron", "--people", "0"]).err, &["from 1 to"]);
    assert_has(&project.exits(2, &["survey", "bite.scenario.ron", "--people", "99999999999"]).err, &["from 1 to"]);
    assert_has(&project.exits(2, &["survey", ".", "--csv"]).err, &["take one scenario"]);
}

#[test]
fn a_state_that_was_reached_never_reads_as_none_of_the_time() {
    let face = r#""Face": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Pale": 0.01})), "Bite""#;
    let project = Project::new().with("mind.ron", &crate::common::GRAPH.replacen("\"Bite\"", face, 1));
    assert_has(&project.exits(0, &["survey", "bite.scenario.ron"]).out, &["Calm   <0.1%"]);
}

#[test]
fn a_brief_peak_in_a_long_run_is_seen_and_weighed_by_its_length() {
    // Clock gains 1/1024 a step, exactly, so Jolt is 1 in one of the 10,000 steps.
    let mind = r#"Graph(format: 1, nodes: {"On": Signal(), "Clock": Drive(range: (0, 10)),
            "Jolt": Formula(is: "if(Clock * 1024 == 7, 1, 0)")},
        edges: [Push(from: "On", to: "Clock", weight: 0.0009765625)])"#;
    let scene =
        r#"Scenario(format: 1, graph: "mind.ron", duration: 9999, tick: 1, cast: {"Ann": (values: {"On": 1})})"#;
    let out = Project::empty().with("mind.ron", mind).with("s.ron", scene).exits(0, &["survey", "s.ron", "--json"]).out;
    let jolt = &serde_json::from_str::<Value>(&out).unwrap()["surveys"][0]["nodes"]["Jolt"];
    assert_eq!([&jolt["highest"]["median"], &jolt["mean"]["median"]], [1.0, 0.0001]);
}
