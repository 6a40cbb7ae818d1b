//! Small cases, calculated by hand, of faults that the random plays have found.

use crate::{Stage, assert_near, graph, read};
use affectgraph::{Changed, Handle, Id, Program};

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

#[test]
fn a_pick_has_the_record_that_won_among_two_of_one_event_and_subject() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Hurt": Formula(is: "Hit"), "Wrongs": Memory(range: (0, 9)),
        "Sigh": Stimulus(details: {"depth": Number}), "Depth": Formula(is: "event.depth"), "Relief": Drive(range: (0, 9)),
        "Brood": Choice(options: {"On": (score: "record.amount", recall: "Wrongs", perform: "Sigh", with: {"depth": "record.amount"})})"#,
        r#"Push(from: "Hit", to: "Wrongs", weight: 1), Push(from: "Hurt", to: "Wrongs", weight: 3, on: Target),
        Push(from: "Depth", to: "Relief", weight: 1)"#,
    );
    stage.send("Hit", 1.0);
    stage.world.step_by(3);
    assert_near(stage.world.pick(stage.ann, stage.node("Brood")).unwrap().record.unwrap().amount, 3.0);
    assert_near(stage.get("Relief"), 3.0);
}

#[test]
fn a_recalled_steady_record_has_its_own_amount() {
    let mut stage = Stage::new(
        r#""Cold": Signal(value: 0.5), "Chills": Memory(range: (0, 99)),
        "Brood": Choice(options: {"On": (score: "record.amount", recall: "Chills"), "Off": (score: "0.75")}),
        "Note": Choice(options: {"On": (score: "1", recall: "Chills")})"#,
        r#"Push(from: "Cold", to: "Chills", weight: 1)"#,
    );
    stage.world.step_by(5);
    assert_near(stage.get("Chills"), 2.5);
    assert_eq!(stage.world.state(stage.ann, stage.node("Brood")).unwrap(), "Off");
    assert_near(stage.world.pick(stage.ann, stage.node("Note")).unwrap().record.unwrap().amount, 0.5);
}

#[test]
fn a_heard_record_ages_by_a_pace_that_the_news_has_changed() {
    for pace in ["Haste", "Named"] {
        let mut stage = Stage::new(
            &format!(
                r#""Theft": Stimulus(), "Haste": Drive(rest: 1, range: (0, 9)), "Named": Formula(is: "Haste"),
                "Crimes": Memory(hold: 100, pace: "{pace}"),
                "Talk": Choice(options: {{"Tell": (score: "1", among: Near, recall: "Crimes", retell: true)}})"#
            ),
            r#"Push(from: "Theft", to: "Haste", weight: 1, on: Witness), Push(from: "Theft", to: "Crimes", weight: 1, on: Witness)"#,
        );
        stage.world.send(stage.event("Theft").witnesses(&[stage.bo])).unwrap();
        stage.world.set_nearness(stage.bo, stage.ann, 1.0).unwrap();
        stage.world.step();
        // Had Ann been there, her pace would have been 2 for that second too.
        let record = stage.world.memories(stage.ann, stage.node("Crimes")).unwrap().next().unwrap();
        assert_eq!(record.seconds_left, 49.0, "with a pace of {pace}");
    }
}

#[test]
fn a_sum_over_all_notices_the_tags_of_a_newcomer_it_knew_by_id() {
    let ways: [fn(&mut Stage, Handle); 6] = [
        |stage, orc| stage.world.bind("foe", orc.id()).unwrap(),
        |stage, orc| {
            stage.world.despawn(orc).unwrap();
            stage.world.bind("foe", Id(9)).unwrap();
            stage.world.spawn_thing(Id(9), &["orc", "tall"]).unwrap();
        },
        |stage, orc| stage.world.set_nearness(stage.ann, orc, 1.0).unwrap(),
        |stage, orc| stage.world.set_neighbors(stage.ann, &[(orc, 1.0)]).unwrap(),
        |stage, _| _ = stage.send("Wave", 1.0),
        |stage, _| {
            stage.world.restore(&stage.world.snapshot()).unwrap();
            stage.world.step();
        },
    ];
    for way in ways {
        let mut stage = Stage::of(&read(
            r#"named: ["foe"], nodes: {"Wave": Stimulus(), "Dread": Sentiment(decay: Never, over: All)}"#,
        ));
        stage.world.set_standing(stage.ann, stage.node("Dread"), "orc", Some(0.5)).unwrap();
        stage.world.set_feeling(stage.ann, stage.node("Dread"), Id(9), 0.25).unwrap();
        let orc = stage.world.spawn_thing(Id(9), &["orc"]).unwrap();
        way(&mut stage, orc);
        assert_near(stage.get("Dread"), 0.75);
    }
}

#[test]
fn a_set_of_tags_counts_in_a_sum_over_all_as_a_stranger_who_has_them() {
    let mut stage = Stage::new(
        r#""Look": Formula(is: "0.25 * tagged(it, 'apple') + 0.125 * near(it)"), "Taste": Sentiment(per: Tags, over: All)"#,
        r#"Rest(from: "Look", to: "Taste", weight: 1)"#,
    );
    let apple = stage.world.spawn_thing(Id(9), &["apple"]).unwrap();
    stage.world.set_nearness(stage.ann, apple, 1.0).unwrap();
    // Of this, 0.5 is learned.
    stage.world.set_feeling(stage.ann, stage.node("Taste"), apple, 0.875).unwrap();
    assert_near(stage.get("Taste"), 0.75);
}

#[test]
fn a_pick_does_not_refuse_its_own_event() {
    let mut stage = Stage::new(
        r#""Eat": Stimulus(requires: [(that: "Plan is 'Nothing'", reason: "busy")]), "Meals": Drive(),
        "Plan": Choice(options: {"Eat": (score: "1", perform: "Eat")})"#,
        r#"Push(from: "Eat", to: "Meals", weight: 0.25, on: Actor)"#,
    );
    stage.world.step_by(3);
    assert_eq!(stage.world.state(stage.ann, stage.node("Plan")).unwrap(), "Eat");
    assert_near(stage.get("Meals"), 0.25);
}

#[test]
fn one_who_is_imported_is_seen_as_at_the_export() {
    let mut stage = Stage::new(
        r#""Joy": Signal(value: 0.5), "Around": Formula(is: "it.Joy"), "Further": Formula(is: "it.Around[all]")"#,
        "",
    );
    stage.world.set_nearness(stage.bo, stage.bo, 1.0).unwrap();
    let away = stage.world.export(&[stage.bo]).unwrap();
    stage.world.despawn(stage.bo).unwrap();
    stage.world.import(&away).unwrap();
    stage.world.set_nearness(stage.ann, stage.world.handle(stage.bo.id()).unwrap(), 1.0).unwrap();
    assert_near(stage.get("Further"), 0.5);
}

#[test]
fn a_pool_that_an_event_has_emptied_stays_at_exactly_0() {
    // Rounding drops a part of some of these steps, and adds a part to others.
    for ticks in 1..9 {
        let mut stage = Stage::new(
            r#""Tap": Signal(value: 1), "Spill": Stimulus(), "Pool": Drive()"#,
            r#"Push(from: "Tap", to: "Pool", weight: 0.1), Push(from: "Spill", to: "Pool", weight: -2)"#,
        );
        stage.world.step_by(ticks);
        stage.set("Tap", 0.0);
        stage.send("Spill", 1.0);
        stage.world.step();
        assert_eq!(stage.get("Pool"), 0.0, "after {ticks} ticks");
    }
}
