//! Every tool on graphs that include other files.

use crate::common::{GRAPH, Project, assert_has};
use affectgraph_models::MODELS;

const OUTER: &str = r#"Graph(format: 1, includes: [(file: "part.ron")], nodes: {}, edges: [])"#;

fn project() -> Project {
    Project::empty().with("mind.ron", OUTER).with("part.ron", GRAPH)
}

#[test]
fn every_shipped_model_works_by_itself() {
    for model in MODELS {
        let project = Project::empty();
        project.exits(0, &["new", "copy", "--from", model.name.trim_start_matches("recipes/")]);
        assert_has(&project.exits(0, &["check", "copy"]).err, &["no faults"]);
        project.exits(0, &["run", "copy"]);
    }
}

#[test]
fn weights_and_dot_show_what_is_included() {
    assert_eq!(project().exits(0, &["weights", "mind.ron"]).out, "Push,Fear\nBite,0.8\n");
    assert_has(&project().exits(0, &["dot", "mind.ron"]).out, &["Bite", " -> ", "0.8"]);
}

#[test]
fn an_import_overrides_an_included_edge_and_cannot_remove_it() {
    let project = project().with("less.csv", "Push,Fear\nBite,0.25\n").with("none.csv", "Push,Fear\nBite,\n");
    let refuses = || {
        let before = project.read("mind.ron");
        let printed = project.exits(2, &["weights", "mind.ron", "--import", "none.csv", "--write"]);
        assert_has(&printed.err, &["comes from an included file"]);
        assert_eq!(project.read("mind.ron"), before);
    };
    refuses();
    project.exits(0, &["weights", "mind.ron", "--import", "less.csv", "--write"]);
    assert_eq!(project.exits(0, &["weights", "mind.ron"]).out, "Push,Fear\nBite,0.25\n");
    assert_eq!(project.read("part.ron"), GRAPH);
    refuses();
}

#[test]
fn an_import_names_a_missing_include_with_its_line() {
    let project = Project::empty().with("mind.ron", OUTER).with("w.csv", "Push,Fear\nBite,0.25\n");
    assert_has(&project.exits(2, &["weights", "mind.ron", "--import", "w.csv"]).err, &["part.ron", "mind.ron:1:"]);
}

#[test]
fn a_part_is_warned_of_only_if_it_is_named_or_nothing_includes_it() {
    let project = project().with("part.ron", r#"Graph(format: 1, nodes: {"Joy": Emotion()})"#);
    assert_has(&project.exits(0, &["check", "."]).err, &["no faults"]);
    assert_has(&project.exits(0, &["check", "mind.ron", "part.ron"]).err, &["1 warning"]);
    assert_has(&project.with("mind.ron", GRAPH).exits(0, &["check", "."]).err, &["1 warning"]);
}

#[test]
fn a_scenario_has_warnings_of_its_own() {
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 1,
        cast: {"Ann": (sentiments: {"Dread": {"@spider": 1}})}, things: {"Web": (tags: ["Spider"])})"#;
    let graph = r#"Graph(format: 1, nodes: {"Dread": Sentiment()})"#;
    let project = Project::empty().with("mind.ron", graph).with("web.scenario.ron", scenario);
    for command in ["check", "run"] {
        assert_has(&project.exits(0, &[command, "web.scenario.ron"]).err, &["web.scenario.ron:2:", r#"tag "Spider""#]);
    }
}
