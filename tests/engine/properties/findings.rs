//! Small cases, calculated by hand, of faults that the random plays have found.

use crate::{Stage, assert_near, graph, read};
use affectgraph::{Changed, Id, Program};

#[test]
fn a_feeling_is_set_on_what_its_rests_have_become_earlier_in_the_event() {
    for source in ["Joy", "Cheer", "Memories"] {
        let mut stage = Stage::new(
            r#""Gift": Stimulus(), "Joy": Emotion(), "Gifts": Memory(), "Cheer": Formula(is: "Joy"),
            "Memories": Formula(is: "Gifts"), "Opinion": Sentiment(range: (-1, 1))"#,
            &format!(
                r#"Push(from: "Gift", to: "Joy", weight: 0.5), Push(from: "Gift", to: "Gifts", weight: 0.5),
                Push(from: "Gift", to: "Opinion", weight: 0.2, merge: Set), Rest(from: "{source}", to: "Opinion", weight: 1)"#
            ),
        );
        stage.send("Gift", 1.0);
        assert_near(stage.feeling("Opinion"), 0.2);
    }
}

#[test]
fn a_steady_feeling_is_not_lost_when_a_newcomer_needs_room() {
    let mut stage = Stage::new(
        r#""On": Signal(value: 1), "Habit": Sentiment(range: (0, 9), decay: Linear(50), hold: 0.25)"#,
        r#"Push(from: "On", to: "Habit", weight: 0.1)"#,
    );
    // Without the push it would fade within a tick. Each newcomer is pushed first, by its lower id.
    for id in (80..100).rev() {
        let thing = stage.world.spawn_thing(Id(id), &[]).unwrap();
        stage.world.set_nearness(stage.ann, thing, 1.0).unwrap();
        stage.world.step();
    }
    assert_near(stage.world.feeling(stage.ann, stage.node("Habit"), Id(99)).unwrap(), 2.0);
}

#[test]
fn a_pace_counts_in_the_tick_of_the_first_steady_push() {
    let mut stage = Stage::new(
        r#""Two": Signal(value: 2, range: (0, 2)), "Habit": Sentiment(decay: Linear(0.1), pace: "Two"),
        "Log": Memory(hold: 0, fade: 10, every: 0.75, pace: "Two")"#,
        r#"Push(from: "Two", to: "Habit", weight: 0.25), Push(from: "Two", to: "Log", weight: 0.5)"#,
    );
    stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
    stage.world.step();
    assert_near(stage.feeling("Habit"), 0.5 - 2.0 * 0.1);
    assert_near(stage.get("Log"), 1.0 - 2.0 * 0.25 / 10.0);
}

#[test]
fn a_tag_that_was_taken_does_not_come_back_after_a_despawn() {
    for other_tag in [false, true] {
        let mut stage = Stage::new(
            r#""Hit": Stimulus(), "Dread": Sentiment(decay: Never)"#,
            r#"Push(from: "Hit", to: "Dread", weight: 0.1)"#,
        );
        stage.world.set_standing(stage.ann, stage.node("Dread"), "outlaw", Some(0.5)).unwrap();
        stage.world.set_tag(stage.bo, "outlaw", true).unwrap();
        stage.world.set_tag(stage.bo, "tall", other_tag).unwrap();
        stage.send("Hit", 1.0);
        stage.world.set_tag(stage.bo, "outlaw", false).unwrap();
        stage.world.despawn(stage.bo).unwrap();
        // So many departures make the world drop the tags that stir no feeling.
        for id in 100..700 {
            let thing = stage.world.spawn_thing(Id(id), &["leaf"]).unwrap();
            stage.world.despawn(thing).unwrap();
        }
        assert_near(stage.feeling("Dread"), 0.1);
    }
}

#[test]
fn a_patch_reports_a_narrower_range_of_a_sentiment_with_rests() {
    let nodes = |high| format!(r#""Warmth": Trait(value: 0.8), "Opinion": Sentiment(range: (0, {high}))"#);
    let edges = r#"Rest(from: "Warmth", to: "Opinion", weight: 1)"#;
    let mut stage = Stage::new(&nodes(1.0), edges);
    let migration = stage.world.reload(Program::compile(&graph(&nodes(0.5), edges)).unwrap()).unwrap();
    assert_near(stage.feeling("Opinion"), 0.5);
    assert_eq!(migration.changed, [Changed::Total("Opinion".into())]);
}

#[test]
fn a_when_that_reads_a_subject_is_still_true_after_a_load() {
    let mut stage = Stage::of(&read(
        r#"named: ["player"], nodes: {"Meet": Stimulus(when: "near(player) > 0.5"), "Joy": Drive()},
        edges: [Push(from: "Meet", to: "Joy", weight: 0.25)]"#,
    ));
    stage.world.bind("player", stage.bo.id()).unwrap();
    stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
    let (digest, snapshot) = (stage.world.digest(), stage.world.snapshot());
    stage.world.restore(&snapshot).unwrap();
    assert_eq!(stage.world.digest(), digest);
    stage.world.step_by(3);
    assert_near(stage.get("Joy"), 0.25);
}

#[test]
fn steady_pushes_keep_a_sentiment_within_its_capacity() {
    let mut stage = Stage::new(
        r#""On": Signal(value: 1), "Habit": Sentiment(decay: Linear(50), hold: 0.25, capacity: 1)"#,
        r#"Push(from: "On", to: "Habit", weight: 0.1)"#,
    );
    let thing = stage.world.spawn_thing(Id(3), &[]).unwrap();
    stage.world.set_neighbors(stage.ann, &[(stage.bo, 1.0), (thing, 1.0)]).unwrap();
    stage.world.step_by(2);
    assert_eq!(stage.world.feelings(stage.ann, stage.node("Habit")).unwrap().count(), 1);
}

#[test]
fn appraisals_push_in_the_order_of_the_file_where_one_scales() {
    let mut stage = Stage::new(
        r#""Gift": Stimulus(), "First": Formula(is: "Gift * Weight"), "Second": Formula(is: "Gift"),
        "Weight": Formula(is: "0.8"), "Joy": Emotion()"#,
        r#"Push(from: "First", to: "Joy", weight: 1), Push(from: "Second", to: "Joy", weight: 0.5, merge: Scale)"#,
    );
    stage.send("Gift", 1.0);
    assert_near(stage.get("Joy"), 0.4);
}

#[test]
fn a_reload_of_the_same_graph_changes_no_bit_while_a_total_is_behind() {
    let mut stage = Stage::new(
        r#""Liking": Sentiment(), "Outlaws": Formula(is: "tagged(it, 'outlaw')", over: Known("Liking"))"#,
        "",
    );
    stage.world.set_feeling(stage.ann, stage.node("Liking"), stage.bo, 0.5).unwrap();
    stage.world.set_tag(stage.bo, "outlaw", true).unwrap();
    let digest = stage.world.digest();
    stage.world.reload(stage.world.program().clone()).unwrap();
    assert_eq!(stage.world.digest(), digest);
    stage.world.step();
    assert_near(stage.get("Outlaws"), 1.0);
}
