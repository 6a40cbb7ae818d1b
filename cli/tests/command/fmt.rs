//! `affectgraph fmt`.

use crate::common::{GRAPH, Project, assert_has};
use std::{fs, time::SystemTime};

#[test]
fn check_only_reports_and_a_tidy_file_is_not_written_again() {
    let project = Project::new().with("mind.ron", &format!("{GRAPH}  // mine")).with("other.ron", "Keys( a:1 )");
    assert_has(&project.exits(1, &["fmt", "--check", "."]).err, &["mind.ron: not tidy", "2 files: 2 not tidy"]);
    assert!(project.read("mind.ron").starts_with(GRAPH));

    project.exits(0, &["fmt", "."]);
    assert_has(&project.read("mind.ron"), &["\n        \"Bite\": Stimulus(),\n", "\n) // mine\n"]);
    assert_eq!(project.read("other.ron"), "Keys( a:1 )");
    project.exits(0, &["fmt", "--check", "."]);
    project.exits(0, &["run", "bite.scenario.ron"]);

    let path = project.0.path().join("mind.ron");
    fs::File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project.exits(0, &["fmt", "mind.ron"]);
    assert_eq!(fs::metadata(path).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_the_others_are_still_tidied() {
    for (broken, cause) in [(GRAPH.replace("])", "]"), "never closed"), (GRAPH.replace("0.8", "0,8"), "write 0.8")] {
        let project = Project::new().with("mind.ron", &broken);
        let printed = project.exits(2, &["fmt", "mind.ron", "bite.scenario.ron"]);
        assert_has(&printed.err, &["mind.ron:", cause, "1 tidied, 1 left alone"]);
        assert_eq!(project.read("mind.ron"), broken);
    }
}
