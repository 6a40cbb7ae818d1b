//! `run` and `survey` on a long scenario with a background.

use crate::common::{Project, assert_has, words};
use serde_json::{Value, json};

/// The first bite, which all but surely comes within a minute, leaves its target sore for good.
fn project() -> Project {
    let graph = r#"Graph(format: 1, nodes: {
        "Bite": Stimulus(), "Pain": Drive(), "Nerves": Trait(),
        "Face": Label(by: Bands(of: "Pain", from: {"Calm": 0, "Sore": 0.5})),
        "Plan": Choice(options: {"Play": (score: "0.5 - Pain")}),
    }, edges: [Push(from: "Bite", to: "Pain", weight: 1), Gain(from: "Nerves", to: "Pain", weight: 2)])"#;
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 600, tick: 1, cast: {"Ann": (), "Bo": ()},
        background: (rooms: (size: 2, every: 60), events: [(stimulus: "Bite", every: 5, actor: true)]), timeline: [
        Event(at: 7, stimulus: "Bite", target: "Bo"),
        Expect(at: 600, who: "Ann", node: "Face", is: "Calm")])"#;
    Project::empty().with("mind.ron", graph).with("day.scenario.ron", scenario)
}

#[test]
fn the_summary_tells_what_was_written_and_sums_up_the_rest() {
    let printed = project().exits(1, &words("run day.scenario.ron"));
    assert_has(
        &printed.out,
        &["0:07   Bite to Bo", "Drawn from seed 0", "0 → 1", "Face  Sore 9", "1 of 1 expectation"],
    );
    assert!(printed.out.lines().count() < 25 && !printed.out.contains("near"), "{}", printed.out);
}

#[test]
fn another_seed_draws_another_run_and_failures_keep_their_lines() {
    let project = project();
    let history = |seed: &str| project.exits(1, &words(&format!("run day.scenario.ron --history{seed}")));
    assert_eq!(history("").out, history(" --seed 0").out);
    assert_ne!(history("").out, history(" --seed 1").out);
    assert_has(&history(" --seed 1").err, &["day.scenario.ron:4"]);
}

#[test]
fn a_survey_flags_what_the_cast_settles_into() {
    let project = project();
    let everyone = "100% of people and 100% of the rest of the cast";
    let lines = [format!("{everyone} are mostly idle"), format!("Face stays Sore in {everyone}")];
    assert_has(&project.exits(0, &words("survey day.scenario.ron")).out, &["200 people", &lines[0], &lines[1]]);
    let all: Value = serde_json::from_str(&project.exits(0, &words("survey day.scenario.ron --json")).out).unwrap();
    let idle = json!({"scenario": "day.scenario.ron", "share": 1.0, "others": 1.0, "person": 0});
    assert_eq!(all["graphs"][0]["idle"], json!([idle]));
    assert_eq!(all["graphs"][0]["one_state"][0]["state"], "Sore");
    // Pain is reported once, as stuck.
    assert_eq!((&all["graphs"][0]["stuck"][0]["node"], &all["graphs"][0]["pinned"]), (&json!("Pain"), &json!([])));
    let person = project.exits(0, &words("survey day.scenario.ron --person 3")).out;
    assert!(person.contains("background") && !person.contains("Near("));
}
