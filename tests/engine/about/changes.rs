//! `only`, `Set`, `Scale` and `pace`.

use crate::{Stage, assert_near};
use affectgraph::Id;

#[test]
fn set_and_scale_count_a_result_of_zero_and_relay_their_change() {
    for (merge, result, fear, tension) in [("Set", 0.0, 0.0, -0.8), ("Set", 0.9, 0.9, 0.1), ("Scale", 0.25, 0.2, -0.6)]
    {
        let mut stage = Stage::new(
            r#""Calm": Stimulus(), "Result": Formula(is: "Calm"), "Fear": Drive(rest: 0.8), "Tension": Drive(range: (-1, 1))"#,
            &format!(
                r#"Push(from: "Result", to: "Fear", weight: 1, merge: {merge}), Relay(from: "Fear", to: "Tension", weight: 1)"#
            ),
        );
        stage.send("Calm", result);
        assert_near(stage.get("Fear"), fear);
        assert_near(stage.get("Tension"), tension);
    }
}

#[test]
fn scale_keeps_a_standing_and_set_covers_it() {
    for (edge, bo, other) in [
        ("merge: Scale", 0.5, 0.8),
        (r#"merge: Scale, about: "all""#, 0.5, 0.4),
        ("merge: Set", 0.5, 0.8),
        (r#"merge: Set, about: "all""#, 0.5, 0.5),
    ] {
        let mut stage = Stage::new(
            r#""Peace": Stimulus(), "Grudge": Sentiment(decay: Never, over: All, range: (0, 2))"#,
            &format!(r#"Push(from: "Peace", to: "Grudge", weight: 0.5, {edge})"#),
        );
        stage.stand("Grudge", stage.bo, 0.2);
        [2, 7]
            .into_iter()
            .for_each(|id| stage.world.set_feeling(stage.ann, stage.node("Grudge"), Id(id), 0.8).unwrap());
        stage.send("Peace", 1.0);
        assert_near(stage.feeling("Grudge"), bo);
        assert_near(stage.get("Grudge"), bo + other);
    }
}

#[test]
fn only_is_read_from_before_the_event_on_each_kind_of_edge() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Anger": Drive(), "Shock": Drive(), "Grudge": Sentiment(decay: Never)"#,
        r#"Push(from: "Hit", to: "Anger", weight: 0.5, only: "Anger == 0"), Push(from: "Hit", to: "Anger", weight: 0.25, only: "Anger > 0"),
        Relay(from: "Anger", to: "Shock", weight: 1, only: "Anger > 0"), Imprint(from: "Anger", to: "Grudge", weight: 1, above: 0.1, only: "Anger == 0")"#,
    );
    for expected in [(0.5, 0.0, 0.5), (0.75, 0.25, 0.5)] {
        stage.send("Hit", 1.0);
        assert_eq!((stage.get("Anger"), stage.get("Shock"), stage.feeling("Grudge")), expected);
    }
}

#[test]
fn a_pace_runs_a_hold_and_a_fade_faster_or_stops_them() {
    // Its clock reads 2, 4, 4, 4 and 5 seconds.
    for (node, course) in [
        ("Sentiment(over: All, decay: HalfLife(1),", [1.0, 0.25, 0.25, 0.25, 0.125]),
        ("Sentiment(over: All, decay: Linear(0.25),", [1.0, 0.5, 0.5, 0.5, 0.25]),
        ("Memory(fade: 4,", [1.0, 0.5, 0.5, 0.5, 0.25]),
    ] {
        let mut stage = Stage::new(
            &format!(r#""Hit": Stimulus(), "Pace": Signal(range: (-1, 2)), "Hurt": {node} hold: 2, pace: "Pace")"#),
            r#"Push(from: "Hit", to: "Hurt", weight: 1)"#,
        );
        stage.world.step_by(7);
        stage.send("Hit", 1.0);
        for (pace, value) in [2.0, 2.0, 0.0, -1.0, 1.0].into_iter().zip(course) {
            stage.set("Pace", pace);
            stage.world.step();
            stage.world.restore(&stage.world.snapshot()).unwrap();
            assert_near(stage.get("Hurt"), value);
            assert_near(stage.feeling("Hurt"), value);
        }
    }
}

#[test]
fn a_gain_does_not_turn_forgiveness_into_harm() {
    let mut stage = Stage::new(
        r#""Snub": Stimulus(), "Sorry": Stimulus(), "Touchy": Trait(value: 1), "Slights": Memory(range: (0, 10), hold: 60)"#,
        r#"Push(from: "Snub", to: "Slights", weight: 1), Push(from: "Sorry", to: "Slights", weight: 0.5, merge: Scale),
        Gain(from: "Touchy", to: "Slights", weight: 3)"#,
    );
    stage.send("Snub", 1.0);
    stage.send("Sorry", 1.0);
    assert_eq!(stage.get("Slights"), 1.5);
}
