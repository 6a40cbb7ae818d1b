//! Hold, pace, sums over everyone and steady pushes into Sentiments, worked out by hand.

use crate::{Stage, assert_near};
use affectgraph::Id;

#[track_caller]
fn assert_course(stage: &mut Stage, node: &str, expected: &[f32]) {
    for value in expected {
        assert_near(stage.get(node), *value);
        stage.world.step();
    }
}

#[test]
fn a_hold_delays_decay_and_each_push_starts_it_again() {
    for kind in ["Emotion(", "Sentiment(over: All,"] {
        for (decay, fall) in [("HalfLife(1)", [0.5, 0.25]), ("Linear(0.25)", [0.75, 0.5])] {
            let mut stage = Stage::new(
                &format!(r#""Hit": Stimulus(), "Held": {kind} hold: 2, decay: {decay})"#),
                r#"Push(from: "Hit", to: "Held", weight: 0.5)"#,
            );
            stage.send("Hit", 1.0);
            assert_course(&mut stage, "Held", &[0.5, 0.5]);
            stage.send("Hit", 1.0);
            assert_course(&mut stage, "Held", &[1.0, 1.0, 1.0, fall[0], fall[1]]);
        }
    }
}

#[test]
fn a_hold_begins_when_a_steady_push_ends() {
    for kind in ["Emotion", "Sentiment"] {
        let mut stage = Stage::new(
            &format!(r#""Seen": Signal(value: 1), "Held": {kind}(hold: 2, decay: Linear(0.1))"#),
            r#"Push(from: "Seen", to: "Held", weight: 0.25)"#,
        );
        stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
        assert_course(&mut stage, "Held", &[0.0, 0.25]);
        stage.set("Seen", 0.0);
        assert_course(&mut stage, "Held", &[0.5, 0.5, 0.5, 0.4, 0.3]);
    }
}

#[test]
fn each_feeling_has_its_own_wait() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Held": Sentiment(hold: 2, decay: Linear(0.1), over: All)"#,
        r#"Push(from: "Hit", to: "Held", weight: 0.4)"#,
    );
    stage.send("Hit", 1.0);
    stage.world.step_by(2);
    stage.world.send(stage.event("Hit").actor(stage.ann).target(stage.ann)).unwrap();
    assert_course(&mut stage, "Held", &[0.8, 0.7, 0.6, 0.4, 0.2, 0.1, 0.0]);
}

#[test]
fn pace_multiplies_the_speed_of_decay() {
    for (pace, halving, linear) in
        [(1.0, 0.5, 0.75), (0.5, 0.5_f32.sqrt(), 0.875), (0.0, 1.0, 1.0), (-1.0, 1.0, 1.0), (9.0, 1.0 / 512.0, 0.0)]
    {
        let mut stage = Stage::new(
            r#""Calm": Signal(range: (-9, 9)), "Pace": Formula(is: "Calm"), "Halving": Mood(decay: HalfLife(1), pace: "Calm"),
            "Linear": Mood(decay: Linear(0.25), pace: "Pace"),
            "Bounded pace": Formula(is: "Calm", range: (0, 9)), "Bounded": Mood(decay: HalfLife(1), pace: "Bounded pace")"#,
            "",
        );
        [("Calm", pace), ("Halving", 1.0), ("Linear", 1.0), ("Bounded", 1.0)]
            .into_iter()
            .for_each(|(node, value)| stage.set(node, value));
        stage.world.step();
        assert_near(stage.get("Halving"), halving);
        assert_near(stage.get("Linear"), linear);
        assert_near(stage.get("Bounded"), halving);
    }
}

#[test]
fn over_all_sums_what_was_learned_and_standings_by_name_near_or_not() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Fear": Sentiment(range: (0, 10), decay: Never, over: All), "Twice": Formula(is: "2 * Fear")"#,
        r#"Push(from: "Hit", to: "Fear", weight: 1)"#,
    );
    let (ann, fear, rat) = (stage.ann, stage.node("Fear"), stage.world.spawn_thing(Id(3), &["rat"]).unwrap());
    stage.world.set_standing(ann, fear, "@rat", Some(4.0)).unwrap();
    stage.world.set_neighbors(ann, &[(rat, 1.0), (stage.bo, 0.5)]).unwrap();
    stage.world.set_standing(ann, fear, Id(9), Some(2.0)).unwrap();
    stage.send("Hit", 1.0);
    assert_eq!(stage.get("Twice"), 6.0);
    stage.world.send(stage.event("Hit").actor(rat).target(ann)).unwrap();
    stage.world.despawn(rat).unwrap();
    assert_eq!(stage.get("Twice"), 16.0);
    stage.world.forget(&[Id(3), Id(9)]);
    assert_eq!(stage.get("Twice"), 2.0);
}

#[test]
fn a_steady_push_reaches_each_neighbour_by_nearness_and_the_gain_toward_them() {
    let mut stage = Stage::new(
        r#""Cheer": Signal(value: 0.5), "Kin": Sentiment(decay: Never), "Bond": Sentiment(range: (0, 10), decay: Never),
        "Twice": Formula(is: "2 * Bond")"#,
        r#"Push(from: "Cheer", to: "Bond", weight: 0.2), Gain(from: "Kin", to: "Bond", weight: 3)"#,
    );
    let (ann, [cousin, far]) = (stage.ann, [3, 4].map(|id| stage.world.spawn_thing(Id(id), &["kin"]).unwrap()));
    stage.world.set_standing(ann, stage.node("Kin"), "@kin", Some(1.0)).unwrap();
    stage.world.set_neighbors(ann, &[(stage.bo, 1.0), (cousin, 0.5)]).unwrap();
    stage.world.step_by(10);
    for (toward, expected) in [(stage.bo, 1.0), (cousin, 1.5), (far, 0.0)] {
        assert_near(stage.world.feeling(ann, stage.node("Bond"), toward).unwrap(), expected);
    }
    assert_near(stage.get("Twice"), 3.5);
}
