//! Stopping, saving and resuming a run, and replaying a recording.

use crate::common::{GRAPH, Project, SCENARIO, assert_has, table, words};
use affectgraph::{Event, Id, Program, Source, Tick, World, Worlds};
use std::fs;

fn saved() -> Project {
    let project = Project::new();
    let printed = project.exits(0, &words("run bite.scenario.ron --until 1 --save half"));
    assert_has(&printed.out, &["0:00 to 0:01 of 0:02", "0 → 0.4"]);
    project
}

/// In the first take Ann comes at 1 s and is bitten, and another second passes. The second take is one more.
fn recorded() -> (Project, Vec<u8>) {
    let program = Program::read(&Source::new("mind.ron", GRAPH)).unwrap();
    let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
    world.record();
    world.step();
    let ann = world.spawn(Id(1)).finish().unwrap();
    world.set_name(ann, "Ann").unwrap();
    world.send(Event::new(program.stimulus("Bite").unwrap()).target(ann)).unwrap();
    world.step();
    world.reload(program).unwrap();
    world.step();
    let (project, bytes) = (Project::new(), world.drain_recording());
    fs::write(project.0.path().join("game"), &bytes).unwrap();
    (project, bytes)
}

#[test]
fn a_resumed_trace_is_the_rest_of_the_straight_one() {
    let project = saved();
    let mut rows = table(&project.exits(0, &words("run bite.scenario.ron --csv")).out);
    assert_eq!(table(&project.exits(0, &words("run bite.scenario.ron --csv --until 1")).out), rows[..12]);
    rows.drain(1..11);
    assert_eq!(table(&project.exits(0, &words("run bite.scenario.ron --csv --resume half")).out), rows);
    assert_has(&project.exits(0, &words("run bite.scenario.ron --resume half --plot p.svg")).out, &["0.4 → 0.2"]);
    assert_has(&project.read("p.svg"), &["Fear"]);
    assert_has(&project.exits(2, &words("run bite.scenario.ron --resume half --until 0.5")).err, &["from 1 to 2"]);
    project.exits(0, &words("run bite.scenario.ron --resume half --save half"));
}

#[test]
fn a_patch_is_reported_and_no_other_file_is_saved_over() {
    let patched = GRAPH.replace("Fear", "Dread").replace("Emotion(", r#"Emotion(was: ["Fear"], "#);
    let project = saved().with("mind.ron", &patched).with("bite.scenario.ron", &SCENARIO.replace("Fear", "Dread"));
    assert_has(&project.exits(0, &words("run bite.scenario.ron --resume half")).err, &[r#"renamed "Fear" to "Dread""#]);
    assert_has(&project.exits(2, &words("run bite.scenario.ron --save mind.ron")).err, &["not a snapshot"]);
    assert_eq!(project.read("mind.ron"), patched);
    assert_has(&project.exits(2, &words("run half")).err, &["--resume"]);
}

#[test]
fn a_recording_is_played_and_explained() {
    let (project, bytes) = recorded();
    let project = project.with("mild.ron", &GRAPH.replace("0.8", "0.2"));
    let last = project.exits(0, &words("run game"));
    assert_has(&(last.err + &last.out), &["2 takes", "0.4 → 0.2"]);
    assert_eq!(
        table(&project.exits(0, &words("run game --take 1 --csv")).out)[1..],
        [["1", "Ann", "0.8"], ["2", "Ann", "0.4"]]
    );
    assert_has(&project.exits(2, &words("run game --take 3")).err, &["from 1 to 2"]);
    let what_if = project.exits(0, &words("explain game --take 1 --graph mild.ron --who Ann --node Fear --at 2"));
    assert_has(&what_if.out, &["is 0.1", "Bite at 0:01"]);
    assert_has(&project.exits(2, &words("explain game --take 1 --who Ann --node Fear --at 0")).err, &["not there"]);
    fs::write(project.0.path().join("game"), &bytes[..bytes.len() - 1]).unwrap();
    assert_has(&project.exits(0, &words("check game")).err, &["cut short"]);
}

#[test]
#[cfg(target_os = "linux")]
fn damage_is_reported_within_a_small_memory_cap() {
    let project = saved();
    project.exits(0, &words("check half"));
    let snapshot = fs::read(project.0.path().join("half")).unwrap();
    for (bytes, command) in [(snapshot, "run bite.scenario.ron --resume bad"), (recorded().1, "run bad")] {
        // The version, the top of a length, and a body.
        let flipped = [8, 23, 40].map(|at| [&bytes[..at], &[bytes[at] ^ 0x40], &bytes[at + 1..]].concat());
        for damaged in flipped.iter().map(Vec::as_slice).chain([&bytes[..50]]) {
            fs::write(project.0.path().join("bad"), damaged).unwrap();
            for command in [command, "check bad"] {
                let (status, messages) = project.limited("ulimit -v 200000", command);
                assert_eq!(status, Some(2), "{messages}");
                assert_has(&messages, &["bad", "use another copy"]);
            }
        }
    }
}

#[test]
fn a_save_of_several_worlds_is_checked_and_is_not_replaced_by_a_snapshot() {
    let (project, bytes) = (Project::new(), Worlds::new().save().to_bytes());
    let path = project.0.path().join("game");
    fs::write(&path, &bytes).unwrap();
    assert_has(&project.exits(0, &words("check game")).err, &["no faults"]);
    assert_has(&project.exits(2, &words("run game")).err, &["several worlds"]);
    project.exits(2, &words("run bite.scenario.ron --save game"));
    assert_eq!(fs::read(&path).unwrap(), bytes);
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    assert_has(&project.exits(2, &words("check game")).err, &["cut short"]);
}
