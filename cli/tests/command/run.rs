//! `affectgraph run`.

use crate::common::{GRAPH, Project, SCENARIO, assert_has, table};
use std::{io::Read, process::Stdio};

fn failing() -> String {
    SCENARIO.replace("(0.39, 0.41)", "(0.9, 1)")
}

#[test]
fn the_summary_has_events_and_sparklines_and_no_colour_in_a_pipe() {
    let printed = Project::new().exits(0, &["run", "bite.scenario.ron"]);
    assert_has(&printed.out, &["Bite", "Ann", "Fear", "█", "▃", "0 → 0.2, peak 0.8", "1 of 1"]);
    assert!(!printed.out.contains('\u{1b}'));
    assert_eq!(printed.err, "");
}

#[test]
fn a_failed_expectation_exits_1_and_the_trace_is_still_whole() {
    let printed = Project::new().with("bite.scenario.ron", &failing()).exits(1, &["run", "bite.scenario.ron", "--csv"]);
    assert_has(&printed.err, &["bite.scenario.ron", "Fear", "found 0.4"]);
    assert_eq!(table(&printed.out).len(), 1 + 21);
}

#[test]
fn every_keeps_step_0_and_at_least_each_step() {
    let rows = |every| table(&Project::new().exits(0, &["run", "bite.scenario.ron", "--csv", "--every", every]).out);
    assert_eq!(rows("0.7").iter().map(|row| &row[0]).collect::<Vec<_>>(), ["time", "0", "0.7", "1.4"]);
    assert_eq!((rows("0.001").len(), rows("1e300").len()), (22, 2));
}

#[test]
fn bad_input_or_usage_exits_2_and_prints_only_a_message() {
    let project = Project::new().with("lost.ron", &SCENARIO.replace("mind.ron", "mnid.ron"));
    for (arguments, phrase) in [
        (&["run", "bite.senario.ron"][..], "did you mean \"bite.scenario.ron\"?"),
        (&["run", "lost.ron", "--csv"], "did you mean \"mind.ron\"?"),
        (&["run", "mind.ron"], "not a scenario"),
        (&["run", "bite.scenario.ron", "--csv", "--every", "-1"], "seconds"),
        (&["run", "bite.scenario.ron", "--plot", "mind.ron"], ".svg"),
        (&["run", "bite.scenario.ron", "lost.ron", "--csv"], "one scenario"),
        (&["run"], "Usage"),
    ] {
        let printed = project.exits(2, arguments);
        assert_has(&printed.err, &[phrase]);
        assert_eq!(printed.out, "");
    }
    assert_eq!(project.read("mind.ron"), GRAPH);
}

#[test]
fn a_folder_runs_as_a_test_suite_and_the_worst_status_wins() {
    let project = Project::new().with("again.ron", SCENARIO).with("level.ron", "Level(width: 3)");
    assert_has(&project.exits(0, &["run", "."]).out, &["2 passed, 0 failed"]);
    let project = project.with("again.ron", &failing());
    assert_has(&project.exits(1, &["run", "."]).out, &["FAILED", "1 passed, 1 failed"]);
    let project = project.with("cut.scenario.ron", "Scenario(format: 1,");
    assert_has(&project.exits(2, &["run", "."]).out, &["BROKEN", "1 passed, 2 failed"]);
    assert_has(&Project::empty().exits(2, &["run", "."]).err, &["holds no scenario"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let project = Project::new().with("long.ron", &SCENARIO.replace("duration: 2", "duration: 100000"));
    let mut command = project.command(&["run", "long.ron", "--csv"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn names_stay_text_in_svg_and_csv() {
    let (node, who) = ("<b>&amp;\"]]>, 恐れ", "=1+1<script>");
    let rename = |text: &str| text.replace("\"Fear\"", &format!("{node:?}")).replace("Ann", who);
    let project = Project::empty().with("mind.ron", &rename(GRAPH)).with("odd.ron", &rename(SCENARIO));
    let rows = table(&project.exits(0, &["run", "odd.ron", "--csv", "--plot", "odd.svg"]).out);
    assert_eq!((&*rows[0][2], &*rows[1][1]), (node, "'=1+1<script>"));
    let svg = project.read("odd.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    assert_has(&picture.descendants().filter_map(|part| part.text()).collect::<String>(), &[node, who]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_yet_to_be_written_stays_a_link() {
    let project = Project::new();
    let link = project.0.path().join("link.svg");
    std::os::unix::fs::symlink("plot.svg", &link).unwrap();
    project.exits(0, &["run", "bite.scenario.ron", "--plot", "link.svg"]);
    assert!(link.is_symlink() && project.read("plot.svg").starts_with("<svg"));
}
