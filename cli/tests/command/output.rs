//! What the command writes: files that it must not replace, closed pipes, and CSV for spreadsheets.

use crate::common::{GRAPH, Project, SCENARIO, assert_has, words};
use std::fs;

/// The status and the messages of a command whose reader has gone before it starts.
fn unread(project: &Project, line: &str) -> (Option<i32>, String) {
    let writer = std::io::pipe().unwrap().1;
    let output = project.command(&words(line)).stdout(writer).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn no_option_replaces_a_file_of_another_kind() {
    let project = Project::new();
    project.exits(0, &words("run bite.scenario.ron --save slot1"));
    let path = |name: &str| project.0.path().join(name);
    let snapshot = fs::read(path("slot1")).unwrap();
    for bytes in [&snapshot[..], GRAPH.as_bytes(), SCENARIO.as_bytes(), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"] {
        for line in [
            "run bite.scenario.ron --plot slot1",
            "run bite.scenario.ron --plot slot.svg",
            "run bite.scenario.ron --save slot2",
            "run bite.scenario.ron --csv --output slot.csv",
            "survey bite.scenario.ron --csv --output slot.csv",
            "weights mind.ron --output slot.csv",
            "weights mind.ron --output slot1",
        ] {
            if bytes == snapshot && line.contains("--save") {
                continue;
            }
            let name = line.rsplit(' ').next().unwrap();
            fs::write(path(name), bytes).unwrap();
            let printed = project.exits(2, &words(line));
            assert_has(&printed.err, &[&format!("{name} is not")]);
            assert_eq!((printed.out.as_str(), &fs::read(path(name)).unwrap()[..]), ("", bytes), "{line}");
        }
    }
}

#[test]
fn an_option_replaces_its_own_kind_but_not_what_another_has_just_written() {
    let project = Project::new();
    for _ in 0..2 {
        project.exits(0, &words("run bite.scenario.ron --csv --output t.csv --plot picture --save slot"));
    }
    project.exits(2, &words("run bite.scenario.ron --save both --plot both"));
    project.exits(0, &words("run bite.scenario.ron --resume both"));
}

#[test]
fn a_closed_pipe_costs_no_file_and_hides_no_verdict() {
    // The trace is longer than any buffer, and the expectation comes at its end.
    let late = SCENARIO.replace("duration: 2", "duration: 1000").replace("(at: 1,", "(at: 1000,");
    for form in ["", " --csv", " --history"] {
        let project = Project::new().with("late.ron", &late);
        let (status, messages) = unread(&project, &format!("run late.ron{form} --plot p.svg --save end"));
        assert_eq!(status, Some(1), "{form}");
        assert_has(&messages, &["late.ron:3", "Saved end at 16:40"]);
        assert!(project.read("p.svg").ends_with("</svg>\n"));
        assert_eq!(unread(&project, &format!("run late.ron{form}")).0, Some(1), "{form}");
    }
    let locked = GRAPH.replace("0.8", "0.1, locked: true");
    let project = Project::new().with("mind.ron", &locked).with("again.ron", SCENARIO);
    for line in ["run .", "tune ."] {
        assert_eq!(unread(&project, line).0, Some(1), "{line}");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_changes_are_still_made_and_told() {
    let project = Project::new().with("w.csv", "Push,Fear\nBite,0.3\n");
    for line in [
        "dot mind.ron",
        "weights mind.ron",
        "survey bite.scenario.ron",
        "survey bite.scenario.ron --csv",
        "survey bite.scenario.ron --json",
        "survey bite.scenario.ron --person 0",
        "explain bite.scenario.ron --who Ann --node Fear --at 1",
        "matters bite.scenario.ron --who Ann --node Fear --at 1",
    ] {
        assert_eq!(unread(&project, line), (Some(0), String::new()), "{line}");
    }
    for (line, weight) in [("weights mind.ron --import w.csv --write", "0.3"), ("tune . --write", "0.8")] {
        assert_has(&unread(&project, line).1, &["Wrote 1 change"]);
        assert_eq!(project.read("mind.ron"), GRAPH.replace("0.8", weight));
    }
}

#[test]
fn a_save_that_fails_costs_neither_the_plot_nor_the_report_of_a_failure() {
    let project = Project::new().with("mind.ron", &GRAPH.replace("0.8", "0.2"));
    let printed = project.exits(2, &words("run bite.scenario.ron --save nowhere/slot --plot p.svg"));
    assert_has(&printed.err, &["found 0.1", "nowhere"]);
    assert!(project.read("p.svg").starts_with("<svg"));
}

#[test]
fn every_table_goes_to_a_file_with_a_byte_order_mark_and_weights_come_back() {
    let french = |text: &str| text.replace("Fear", "Colère");
    let project = Project::empty().with("mind.ron", &french(GRAPH)).with("s.ron", &french(SCENARIO));
    for line in ["run s.ron --csv", "survey s.ron --csv", "weights mind.ron"] {
        let plain = project.exits(0, &words(line)).out;
        assert!(plain.contains("Colère") && !plain.contains('\u{FEFF}'));
        assert_eq!(project.exits(0, &words(&format!("{line} --output t.csv"))).out, "");
        assert_eq!(project.read("t.csv"), format!("\u{FEFF}{plain}"));
    }
    let edited = project.read("t.csv").replace("0.8", "0.5").replace('\n', "\r\n");
    let project = project.with("t.csv", &edited);
    project.exits(0, &words("weights mind.ron --import t.csv --write"));
    assert_eq!(project.read("mind.ron"), french(GRAPH).replace("0.8", "0.5"));
    for line in ["run s.ron", "run s.ron --history", "survey s.ron --json", "weights mind.ron --import t.csv"] {
        project.exits(2, &words(&format!("{line} --output other.csv")));
    }
}
