//! `check`, `dot`, `new` and `bench`.

use crate::common::{GRAPH, Project, assert_has};

#[test]
fn check_reports_each_fault_of_a_folder_once() {
    let printed = Project::new().with("mind.ron", &GRAPH.replace("0.8", "0,8")).exits(2, &["check", "."]);
    assert_has(&printed.err, &["mind.ron:3:52", "write 0.8", "1 error"]);
    assert_eq!(printed.out, "");
}

#[test]
fn a_warning_does_not_fail_check() {
    let project = Project::empty().with("mind.ron", r#"Graph(format: 1, nodes: {"Joy": Emotion()})"#);
    assert_has(&project.exits(0, &["check", "mind.ron"]).err, &["warning:", "mind.ron:1:26"]);
}

#[test]
fn dot_draws_each_edge_and_escapes_names() {
    let project = Project::empty().with("mind.ron", &GRAPH.replace("Fear", r#"Say \"boo\"\\"#));
    let dot = project.exits(0, &["dot", "mind.ron"]).out;
    assert_has(&dot, &["digraph", "Bite", r#"Say \"boo\"\\"#, "0.8"]);
    assert_eq!(dot.matches(" -> ").count(), 1);
}

#[test]
fn whatever_new_writes_runs_and_passes() {
    let project = Project::empty();
    project.exits(0, &["new", "my game/minds"]);
    assert_has(&project.exits(0, &["check", "my game"]).err, &["no faults"]);
    project.exits(0, &["run", "my game/minds"]);
    project.exits(0, &["new", "copy", "--from", "mind_module"]);
    assert_has(&project.exits(0, &["run", "copy/teresa.scenario.ron"]).out, &["Teresa"]);
}

#[test]
fn new_replaces_nothing_and_lists_the_models() {
    let project = Project::new();
    assert_has(&project.exits(2, &["new", "."]).err, &["exists already"]);
    assert_eq!(project.read("mind.ron"), GRAPH);
    assert_has(&project.exits(2, &["new", "other", "--from", "nothing"]).err, &["mind_module"]);
    assert!(!project.0.path().join("other").exists());
}

#[test]
fn bench_prints_json_and_refuses_an_empty_crowd() {
    let project = Project::new();
    let printed = project.exits(0, &["bench", "mind.ron", "--characters", "100", "--threads", "2", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&printed.out).unwrap();
    assert!(report["ns_per_character_tick"].as_f64().unwrap() > 0.0);
    assert_eq!((report["characters"].as_u64(), report["threads"].as_u64()), (Some(100), Some(2)));
    project.exits(2, &["bench", "mind.ron", "--characters", "0"]);
    project.exits(2, &["bench", "mind.ron", "--threads", "0"]);
}

#[test]
fn bench_splits_a_frame_into_its_parts() {
    let project = Project::new();
    let bench = |status, options: &str| {
        project.exits(status, &Vec::from_iter("bench mind.ron".split(' ').chain(options.split(' '))))
    };
    let report = |options: &str| -> serde_json::Value {
        serde_json::from_str(&bench(0, &format!("--frame --json {options}")).out).unwrap()
    };
    let crowd = report("--characters 250 --threads 2 --search 600");
    assert_eq!((&crowd["events_per_frame"], &crowd["neighbors"]), (&3.0.into(), &8.into()));
    for part in ["neighbors", "events", "step", "reads"] {
        assert!((0.0..=crowd["ms_per_frame"].as_f64().unwrap()).contains(&crowd["ms"][part].as_f64().unwrap()));
    }
    assert_eq!(crowd["costs"]["complete"], true);
    let loner = report("--characters 1 --search 0");
    assert!(loner["neighbors"] == 0 && loner["costs"].is_null());
    assert_has(&bench(0, "--frame --characters 9 --search 1e-12").out, &["a frame of 9 characters", "ran out of time"]);
    assert_has(&bench(2, "--search 5").err, &["--frame"]);
    assert_has(&bench(2, "--frame --search -1").err, &["from 0 up"]);
}

#[test]
fn a_graph_that_no_game_sends_events_to_has_frames_too() {
    let graph = r#"Graph(format: 1, nodes: {"Fear": Emotion(), "Panic": Stimulus(when: "Fear > 2")})"#;
    let printed =
        Project::new().with("mind.ron", graph).exits(0, &["bench", "mind.ron", "--frame", "--characters", "5"]);
    assert_has(&printed.out, &["sends 0 events, and drains 0.0 notices"]);
}

#[test]
#[cfg(target_os = "linux")]
fn bench_says_when_memory_runs_out() {
    let (status, messages) = Project::new().limited("ulimit -v 200000", "bench mind.ron --characters 10000000");
    assert_eq!(status, Some(2), "{messages}");
    assert_has(&messages, &["not enough memory"]);
}

#[test]
#[cfg(target_os = "linux")]
fn new_leaves_nothing_behind_when_it_fails() {
    let count = |project: &Project| std::fs::read_dir(project.0.path()).unwrap().count();
    // No file may have more than 512 bytes.
    let project = Project::empty();
    let (status, messages) = project.limited("trap '' XFSZ; ulimit -f 1", "new game/minds --from alma");
    assert_eq!((status, count(&project)), (Some(2), 0), "{messages}");
    // The graph is written before its parts, whose folder cannot be made.
    let project = project.with("parts", "mine");
    let printed = project.exits(2, &["new", ".", "--from", "alma"]);
    assert_eq!((count(&project), &*project.read("parts"), printed.err.contains("Wrote")), (1, "mine", false));
}

#[test]
fn new_completes_what_was_interrupted() {
    let project = Project::empty();
    project.exits(0, &["new", "."]);
    assert_has(&project.exits(2, &["new", "."]).err, &["exists already"]);
    std::fs::remove_file(project.0.path().join("mind.ron")).unwrap();
    project.exits(0, &["new", "."]);
    project.exits(0, &["run", "."]);
}
