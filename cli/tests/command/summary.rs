//! What `run` says has moved.

use crate::common::{GRAPH, Project, SCENARIO, assert_has};

const FACTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../graphs/recipes/factions");

/// The lines without their sparklines, and with their spacing squeezed.
fn plain(out: &str) -> String {
    let words = |line: &str| {
        Vec::from_iter(line.split_whitespace().filter(|word| !word.starts_with(|letter| ('▁'..='█').contains(&letter))))
            .join(" ")
    };
    out.lines().map(|line| words(line) + "\n").collect()
}

#[test]
fn feelings_toward_those_who_are_not_near_are_told() {
    // After eight days, 2^(−8/7) = 0.4529 is left of −30 and of 12.
    let out = plain(&Project::empty().exits(0, &["run", FACTIONS]).out);
    assert_has(
        &out,
        &["Guild\nReputation toward Player 0 → -", ", low -66\nReputation toward Squire 0 → -13.6, low -30\n"],
    );
    assert_has(&out, &["Gang\nReputation toward Player 0 → 5.4, peak 12\n", "Player\nnothing moved\n"]);
    assert_eq!(out.matches("nothing moved").count(), 1, "{out}");
    let history = Project::empty().exits(0, &["run", FACTIONS, "--history", "--who", "Guild"]).out;
    assert_has(&history, &["feels Reputation toward Player -66, Reputation toward Squire -30\n"]);
}

#[test]
fn a_feeling_starts_at_its_standing_and_a_lesson_is_told_by_its_tags() {
    let mind = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Dread": Sentiment(decay: Never, per: Tags)},
        edges: [Push(from: "Bite", to: "Dread", weight: 0.5)])"#;
    let scene = r#"Scenario(format: 1, graph: "mind.ron", duration: 1,
        cast: {"Ann": (sentiments: {"Dread": {"@dog": 0.25}})}, things: {"Rex": (tags: ["dog"])},
        timeline: [Event(at: 0, stimulus: "Bite", actor: "Rex", target: "Ann")])"#;
    let out = Project::empty().with("mind.ron", mind).with("s.ron", scene).exits(0, &["run", "s.ron"]).out;
    assert_has(&plain(&out), &["Dread toward @dog 0.25 → 0.75\n"]);
}

#[test]
fn a_sum_that_is_one_feeling_is_told_once() {
    let mind = GRAPH.replace("Emotion(", "Sentiment(");
    let scene = r#"Scenario(format: 1, graph: "mind.ron", duration: 1, cast: {"Ann": ()}, things: {"Rex": ()}, timeline: [
        Near(at: 0, who: "Ann", subject: "Rex", nearness: 1), Event(at: 0, stimulus: "Bite", actor: "Rex", target: "Ann")])"#;
    let out = Project::empty()
        .with("mind.ron", &mind.replace("HalfLife(1)", "Never"))
        .with("s.ron", scene)
        .exits(0, &["run", "s.ron"])
        .out;
    assert!(plain(&out).ends_with("\nAnn\nFear toward Rex 0 → 0.8\n"), "{out}");
}

#[test]
fn a_small_movement_is_not_called_nothing() {
    let project = Project::new().with("mind.ron", &GRAPH.replace("0.8", "0.0008"));
    assert_has(&plain(&project.exits(1, &["run", "bite.scenario.ron"]).out), &["Fear 0 → 0.0002, peak 0.0008\n"]);
}

#[test]
fn a_brief_peak_far_from_any_entry_is_seen() {
    // Tension passes 0.1234 once, and Jolt is 1 for a second on either side.
    let mind = r#"Graph(format: 1, nodes: {"On": Signal(), "Tension": Drive(range: (0, 10)),
            "Jolt": Formula(is: "if(abs(Tension - 0.1234) < 0.001, 1, 0)")},
        edges: [Push(from: "On", to: "Tension", weight: 0.001)])"#;
    let scene = r#"Scenario(format: 1, graph: "mind.ron", duration: 20000, cast: {"Ann": (values: {"On": 1})})"#;
    let out = Project::empty().with("mind.ron", mind).with("s.ron", scene).exits(0, &["run", "s.ron"]).out;
    assert_has(&plain(&out), &["Jolt 0 → 0, peak 1\n"]);
}

#[test]
fn rows_keep_to_true_time_when_every_is_no_whole_number_of_ticks() {
    let project = Project::new().with("s.ron", &SCENARIO.replace("duration: 2", "duration: 4, tick: 0.25"));
    let out = project.exits(0, &["run", "s.ron", "--csv", "--every", "0.8"]).out;
    let times = Vec::from_iter(out.lines().filter_map(|line| line.split(',').next()));
    assert_eq!(times, ["time", "0", "0.75", "1.5", "2.5", "3.25", "4"]);
}
