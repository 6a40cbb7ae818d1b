//! Conditions on stimuli, and the sentiments that strong emotions leave.

use crate::{Stage, assert_near};
use affectgraph::{Id, Outcome};

fn spell() -> Stage {
    Stage::new(
        r#""Energy": Drive(rest: 1), "Ward": Signal(), "Pain": Emotion(), "Love": Sentiment(),
        "Hex": Stimulus(requires: [
            (that: "Energy >= 0.75", reason: "too tired"),
            (that: "target.Ward < 0.5", reason: "warded"),
            (that: "Love < 0.5", reason: "too fond"),
            (that: "target.Love < 0.5", reason: "too trusting"),
        ])"#,
        r#"Push(from: "Hex", to: "Energy", weight: -0.5, on: Actor), Push(from: "Hex", to: "Pain", weight: 0.25)"#,
    )
}

#[test]
fn a_refused_event_changes_nothing_and_has_a_reason() {
    let mut stage = spell();
    assert_eq!(stage.send("Hex", 1.0), Outcome::Allowed);
    assert_eq!(stage.get("Pain"), 0.25);
    let digest = stage.world.digest();
    let outcome = stage.send("Hex", 1.0);
    assert_eq!((outcome, stage.world.digest()), (Outcome::Refused(0), digest));
    let hex = stage.world.program().stimulus("Hex").unwrap();
    assert_eq!(stage.world.condition(hex, outcome).unwrap().reason, "too tired");
}

#[test]
fn conditions_read_the_target_and_the_feelings_between_the_two() {
    let mut stage = spell();
    let (ann, bo, love) = (stage.ann, stage.bo, stage.node("Love"));
    let hex = stage.event("Hex").actor(bo).target(ann);
    stage.world.set_standing(bo, love, Id(99), Some(1.0)).unwrap();
    assert_eq!(stage.world.allows(hex), Ok(Outcome::Allowed));
    stage.world.set_standing(ann, love, bo, Some(1.0)).unwrap();
    assert_eq!(stage.world.allows(hex), Ok(Outcome::Refused(3)));
    stage.world.set_standing(bo, love, ann, Some(1.0)).unwrap();
    assert_eq!(stage.world.allows(hex), Ok(Outcome::Refused(2)));
    stage.set("Ward", 1.0);
    assert_eq!(stage.world.allows(hex), Ok(Outcome::Refused(1)));
}

#[test]
fn conditions_on_an_actor_do_not_bind_a_thing() {
    let mut stage = spell();
    let idol = stage.world.spawn_thing(Id(3), &[]).unwrap();
    let hex = stage.event("Hex").actor(idol).target(stage.ann);
    assert_eq!(stage.world.send(hex), Ok(Outcome::Allowed));
    stage.set("Ward", 1.0);
    assert_eq!(stage.world.send(hex), Ok(Outcome::Refused(1)));
}

fn fright(above: &str) -> Stage {
    Stage::new(
        r#""Bite": Stimulus(), "Fear": Emotion(), "Timid": Trait(), "Dread": Sentiment(decay: HalfLife(10))"#,
        &format!(
            r#"Push(from: "Bite", to: "Fear", weight: 1), Gain(from: "Timid", to: "Dread", weight: 2),
            Imprint(from: "Fear", to: "Dread", weight: 0.4, {above})"#
        ),
    )
}

#[test]
fn an_imprint_needs_a_rise_to_its_level_and_someone_to_blame() {
    let mut stage = fright("above: 0.5");
    stage.world.set_nearness(stage.ann, stage.bo, 0.5).unwrap();
    stage.send("Bite", 0.25);
    assert_eq!(stage.feeling("Dread"), 0.0);
    stage.send("Bite", 0.5);
    assert_near(stage.feeling("Dread"), 0.4 * 0.75);
    stage.send("Bite", -0.1);
    stage.world.send(stage.event("Bite").target(stage.ann)).unwrap();
    assert_near(stage.get("Dread"), 0.15);
    stage.world.step_by(10);
    assert_near(stage.feeling("Dread"), 0.15);
    assert_near(stage.get("Dread"), 0.075);
}

#[test]
fn an_imprint_starts_at_nine_tenths_and_takes_gains() {
    let mut stage = fright("");
    stage.set("Timid", 0.5);
    stage.send("Bite", 0.89);
    assert_eq!(stage.feeling("Dread"), 0.0);
    stage.send("Bite", 0.5);
    assert_near(stage.feeling("Dread"), 0.4 * 1.5);
}

#[test]
fn a_sum_leaves_its_limit_on_time() {
    // Two feelings of 1 add up to 2, which takes ten seconds to fall to the limit.
    for (decay, halfway) in [("HalfLife(10)", 0.5_f32.sqrt()), ("Linear(0.05)", 0.5)] {
        let nodes = format!(r#""Gift": Stimulus(), "Love": Sentiment(decay: {decay})"#);
        let mut stage = Stage::new(&nodes, r#"Push(from: "Gift", to: "Love", weight: 1)"#);
        for giver in [stage.ann, stage.bo] {
            stage.world.set_nearness(stage.ann, giver, 1.0).unwrap();
            stage.world.send(stage.event("Gift").actor(giver).target(stage.ann)).unwrap();
        }
        stage.world.step_by(9);
        assert_eq!(stage.get("Love"), 1.0);
        stage.world.step_by(6);
        assert_near(stage.get("Love"), halfway);
    }
}
