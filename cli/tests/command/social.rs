//! Feelings about someone, through the command.

use crate::common::{Project, assert_has, table, words};
use std::{fs, path::Path};

fn case(name: &str) -> Project {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/social").join(name);
    let read = |file| fs::read_to_string(folder.join(file)).unwrap();
    Project::empty().with("mind.ron", &read("mind.ron")).with("s.ron", &read("case.scenario.ron"))
}

fn printed(project: &Project, line: &str) -> String {
    project.exits(0, &words(line)).out
}

#[test]
fn triggers_are_told_and_explained() {
    let project = case("meeting");
    assert_has(&printed(&project, "run s.ron"), &["0:01.1  Meet is triggered in Ann by Bo"]);
    assert_eq!(printed(&project, "run s.ron --history").matches("is triggered").count(), 3);
    let answer = printed(&project, "explain s.ron --who Ann --node Meet --toward Bo --at 2");
    assert_has(&answer, &["holds   when near(it) > 0.5", "near(it) is 1"]);
}

#[test]
fn an_opinion_is_explained_toward_its_subject() {
    let explain =
        |node| printed(&case("opinion"), &format!("explain s.ron --who Ann --toward Bo --at 21 --node {node}"));
    assert_has(&explain("Opinion"), &["is -35", "Insult from Bo at 0:10", "10  standing", "-30  Appeal (-1.5 × 20)"]);
    assert_has(&explain("Appeal"), &["is -1.5", "Bo's Charm is 0.5", "tagged(it, 'outlaw') is 1"]);
    assert_has(&explain("Stance"), &["Ann's Stance toward Bo at 0:21 is Foe", "Ann's Opinion toward Bo is -35"]);
    let json: serde_json::Value = serde_json::from_str(&explain("Opinion --json")).unwrap();
    let amounts = json["parts"].as_array().unwrap().iter().map(|part| part["amount"].as_f64().unwrap());
    assert_eq!(Vec::from_iter(amounts), [10.0, -15.0, -30.0, 0.0]);
}

#[test]
fn one_who_leaves_has_no_more_rows_or_history_and_a_run_resumes_without_them() {
    let project = case("mourning");
    let rows = table(&printed(&project, "run s.ron --csv --every 1 --who Bo"));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row[0])), ["time", "0", "1"]);
    let history = printed(&project, "run s.ron --history --plot p.svg");
    assert_has(&history, &["Love toward Bo is set to 0.8", "loses sight of Bo", "sees Death to Bo"]);
    assert!(history.contains("leaves") && !history.contains("gets Death"), "{history}");
    printed(&project, "run s.ron --until 2.5 --save half");
    assert_has(&printed(&project, "run s.ron --resume half"), &["6 of 6 expectations met", "is not there at the end"]);
    assert_has(
        &printed(&project, "explain s.ron --who Ann --node Longing --toward Bo --at 3"),
        &["is 0.8", "setting Love"],
    );
}

#[test]
fn a_record_at_a_pace_of_0_has_no_time_left_to_show() {
    let project = case("forgiving");
    let scenario = project.read("s.ron").replace(r#""Ann": ()"#, r#""Ann": (values: {"Letting go": 0})"#);
    let answer = printed(&project.with("s.ron", &scenario), "explain s.ron --who Ann --node Slights --at 10");
    assert_has(&answer, &["Insult, about Bo: -2, kept at pace 0"]);
}

#[test]
fn a_bench_gives_neighbours_to_a_graph_that_reads_them() {
    assert_has(&printed(&case("company"), "bench mind.ron --characters 20 --json"), &[r#""neighbors":8"#]);
    assert_has(&printed(&case("forgiving"), "bench mind.ron --characters 20 --json"), &[r#""neighbors":0"#]);
}
