//! Each field of a Memory, worked out by hand.

use crate::{Stage, assert_near};
use affectgraph::{Error, Id, limits};

fn remembering(fields: &str) -> Stage {
    Stage::new(
        &format!(
            r#""Hit": Stimulus(), "Kick": Stimulus(), "Past": Memory({fields}), "Twice": Formula(is: "2 * Past"),
            "Alike": Formula(is: "0 * (Hit + Kick) + Past[stimulus]"), "Theirs": Formula(is: "0 * Hit + Past[actor]")"#
        ),
        r#"Push(from: "Hit", to: "Past", weight: 1), Push(from: "Kick", to: "Past", weight: 1)"#,
    )
}

/// The value now and after each tick, which its readers must keep up with.
#[track_caller]
fn assert_course(stage: &mut Stage, expected: &[f32]) {
    for value in expected {
        assert_near(stage.get("Past"), *value);
        assert_near(stage.get("Twice"), 2.0 * value);
        assert_near(stage.feeling("Past"), *value);
        stage.world.step();
    }
}

fn amounts(stage: &Stage) -> Vec<f32> {
    stage.world.memories(stage.ann, stage.node("Past")).unwrap().map(|record| record.amount).collect()
}

#[test]
fn a_record_holds_and_then_ends_fades_or_steps_down() {
    for (fields, course) in [
        ("hold: 3", &[1.0, 1.0, 1.0, 0.0, 0.0][..]),
        ("hold: 0.01", &[1.0, 0.0]),
        ("hold: 2, fade: 4", &[1.0, 1.0, 1.0, 0.75, 0.5, 0.25, 0.0, 0.0]),
        ("hold: 0, fade: 2", &[1.0, 0.5, 0.0, 0.0]),
        ("hold: 1, fade: 6, fade_steps: 2", &[1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.0]),
        ("hold: 0, fade: 3, total: Count", &[1.0, 1.0, 1.0, 0.0]),
    ] {
        let mut stage = remembering(fields);
        stage.send("Hit", 1.0);
        assert_course(&mut stage, course);
    }
}

#[test]
fn the_total_is_a_sum_a_mean_or_a_count() {
    for (total, course) in [("Sum", [5.0, 1.0, 0.0]), ("Mean", [2.5, 1.0, 0.0]), ("Count", [2.0, 1.0, 0.0])] {
        let mut stage = remembering(&format!("range: (0, 10), hold: 0, fade: 2, total: {total}"));
        stage.send("Hit", 6.0);
        stage.world.step();
        stage.send("Kick", 2.0);
        assert_course(&mut stage, &course);
    }
}

#[test]
fn a_sum_beyond_the_range_waits_at_its_end() {
    for sign in [1.0, -1.0] {
        let mut stage = remembering("hold: 0, fade: 5");
        stage.send("Hit", sign * 2.0);
        assert_course(&mut stage, &[1.0, 1.0, 1.0, 0.8, 0.4, 0.0].map(|value| sign * value));
    }
    // As the older record fades, the sum rises out of the range.
    let mut stage = remembering("hold: 4, fade: 4");
    stage.send("Hit", -2.0);
    stage.world.step_by(4);
    stage.send("Hit", 2.0);
    assert_course(&mut stage, &[0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0]);
}

#[test]
fn a_stack_and_repeats_count_one_stimulus_and_subject() {
    let mut stage = remembering("range: (0, 100), stack: 2");
    for (stimulus, intensity) in [("Hit", 1.0), ("Kick", 2.0), ("Hit", 3.0), ("Hit", 4.0)] {
        stage.send(stimulus, intensity);
    }
    stage.world.send(stage.event("Hit").target(stage.ann).intensity(5.0)).unwrap();
    assert_eq!(amounts(&stage), [2.0, 3.0, 4.0, 5.0]);
    stage.send("Hit", 1.0);
    assert_eq!((stage.get("Alike"), stage.get("Theirs")), (12.0, 9.0), "both are from before the push");

    let mut stage = remembering("range: (0, 100), repeat_scale: 0.5, hold: 5");
    for stimulus in ["Hit", "Hit", "Kick", "Hit"] {
        stage.send(stimulus, 8.0);
    }
    assert_eq!(amounts(&stage), [8.0, 4.0, 8.0, 2.0]);
    stage.world.step_by(5);
    stage.send("Hit", 8.0);
    assert_eq!(amounts(&stage), [8.0]);
}

#[test]
fn one_more_push_does_not_shrink_a_full_stack() {
    let mut stage = remembering("range: (0, 100), stack: 3, repeat_scale: 0.5");
    for total in [8.0, 12.0, 14.0, 14.0, 14.0, 14.0, 14.0] {
        stage.send("Hit", 8.0);
        assert_eq!(stage.get("Past"), total);
    }
}

#[test]
fn past_the_limit_the_two_faintest_neighbours_are_pooled() {
    let mut stage = remembering("");
    for number in 0..=limits::RECORDS {
        stage.send("Hit", 1.0 + number as f32);
    }
    assert_eq!((amounts(&stage).len(), &amounts(&stage)[..3]), (limits::RECORDS + 1, &[1.5, 1.5, 3.0][..]));
}

#[test]
fn steady_pushes_are_recorded_every_so_often_unless_they_come_to_0() {
    let mut stage = Stage::new(
        r#""Sun": Signal(value: 1), "Rain": Signal(value: 0.25), "Past": Memory(range: (0, 10), every: 3, hold: 7),
        "Twice": Formula(is: "2 * Past")"#,
        r#"Push(from: "Sun", to: "Past", weight: 1), Push(from: "Rain", to: "Past", weight: -1)"#,
    );
    stage.world.step_by(6);
    assert_eq!((amounts(&stage), stage.get("Twice")), (vec![0.75, 0.75], 3.0));
    stage.set("Rain", 1.0);
    stage.world.step_by(4);
    assert_eq!((amounts(&stage), stage.get("Twice")), (vec![0.75], 1.5));
}

#[test]
fn records_are_listed_outlive_their_subject_and_can_be_forgotten() {
    let mut stage = remembering("hold: 2, fade: 4");
    stage.send("Hit", 0.5);
    stage.world.step_by(3);
    stage.world.send(stage.event("Kick").target(stage.ann).intensity(0.25)).unwrap();
    stage.world.despawn(stage.bo).unwrap();
    let [hit, kick] = ["Hit", "Kick"].map(|name| stage.world.program().stimulus(name).ok());
    let listed = stage.world.memories(stage.ann, stage.node("Past")).unwrap();
    let listed: Vec<_> =
        listed.map(|it| (it.stimulus, it.subject, it.amount, it.age_seconds, it.seconds_left)).collect();
    assert_eq!(listed, [(hit, Some(Id(2)), 0.375, 3.0, 3.0), (kick, None, 0.25, 0.0, 6.0)]);
    stage.world.forget(&[Id(2)]);
    assert_eq!((amounts(&stage), stage.get("Twice")), (vec![0.25], 0.5));
    stage.world.step();
    assert_eq!(stage.get("Past"), 0.25);
    assert!(matches!(stage.world.memories(stage.ann, stage.node("Twice")).err(), Some(Error::WrongKind { .. })));
}

#[test]
fn a_sentiment_scales_steady_records_by_its_sum() {
    let mut stage = Stage::new(
        r#""On": Signal(value: 1), "Dread": Sentiment(), "Past": Memory()"#,
        r#"Push(from: "On", to: "Past", weight: 0.1), Gain(from: "Dread", to: "Past", weight: 3)"#,
    );
    stage.world.set_standing(stage.ann, stage.node("Dread"), stage.bo, Some(1.0)).unwrap();
    stage.world.set_nearness(stage.ann, stage.bo, 0.5).unwrap();
    stage.world.step();
    assert_near(stage.get("Past"), 0.1 * (1.0 + 2.0 * 0.5));
}
