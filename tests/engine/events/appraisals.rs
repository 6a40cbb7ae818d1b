//! Appraisals, merge rules and relays, worked out by hand.

use crate::{Stage, assert_near};
use affectgraph::{Handle, Id};

const TABLE: &str = "Sentiment(range: (-1000, 1000), decay: Never)";
const SUM: &str = "Drive(range: (-1000, 1000))";

fn stand(stage: &mut Stage, who: Handle, sentiment: &str, toward: Handle, standing: f32) {
    stage.world.set_standing(who, stage.node(sentiment), toward, Some(standing)).unwrap();
}

/// What the target, the actor and a witness make of `formula` when Bo gives Ann a rose, at an intensity of 2.
fn appraised(formula: &str) -> [f32; 3] {
    let mut stage = Stage::new(
        &format!(
            r#""Gift": Stimulus(details: {{"item": Subject}}), "Theft": Stimulus(details: {{"loot": Subject}}),
            "Like": {TABLE}, "Joy": {SUM}, "Sum": {SUM}, "Loss": Formula(is: "Theft + 7"),
            "Judged": Formula(is: "0 * Gift + {formula}")"#
        ),
        r#"Push(from: "Gift", to: "Joy", weight: 50), Push(from: "Gift", to: "Like", weight: 50),
        Push(from: "Judged", to: "Sum", weight: 1)"#,
    );
    let (ann, bo, cy) = (stage.ann, stage.bo, stage.world.spawn(Id(3)).finish().unwrap());
    let rose = stage.world.spawn_thing(Id(4), &[]).unwrap();
    // Like is 10 × the id of whoever feels it, plus that of its subject.
    for who in [ann, bo, cy] {
        for toward in [ann, bo, cy, rose] {
            stand(&mut stage, who, "Like", toward, (10 * who.id().0 + toward.id().0) as f32);
        }
        stage.world.set(who, stage.node("Joy"), who.id().0 as f32).unwrap();
    }
    stage.world.set_nearness(cy, bo, 0.25).unwrap();
    let [item, loot] = ["item", "loot"].map(|name| [(stage.world.program().detail(name).unwrap(), rose.into())]);
    stage.world.send(stage.event("Theft").witnesses(&[ann, bo, cy]).details(&loot)).unwrap();
    stage.world.set_all(stage.node("Sum"), &[0.0; 3]).unwrap();
    stage.world.send(stage.event("Gift").actor(bo).target(ann).witnesses(&[cy]).intensity(2.0).details(&item)).unwrap();
    stage.world.step_by(3);
    [ann, bo, cy].map(|who| stage.world.get(who, stage.node("Sum")).unwrap())
}

#[test]
fn each_participant_reads_the_event_from_its_own_side() {
    for (formula, expected) in [
        ("Gift + 10 * Theft", [2.0, 2.0, 2.0]),
        ("Loss", [0.0, 0.0, 0.0]),
        ("Like", [12.0, 21.0, 32.0]),
        ("Like[other]", [12.0, 21.0, 32.0]),
        ("Like[actor]", [12.0, 22.0, 32.0]),
        ("Like[target]", [11.0, 21.0, 31.0]),
        ("Like[self]", [11.0, 22.0, 33.0]),
        ("Like[item] + Like[loot]", [14.0, 24.0, 34.0]),
        ("am(target) + 2 * am(actor) + 4 * am(item)", [1.0, 2.0, 0.0]),
        ("has(actor) + 2 * has(item) + 4 * has(loot)", [3.0, 3.0, 3.0]),
        ("near(actor) + near(target)", [0.0, 0.0, 0.25]),
        ("Joy", [1.0, 2.0, 3.0]),
    ] {
        assert_eq!(appraised(formula), expected, "{formula}");
    }
}

/// The event adds 100 to the target's Joy and Like before the others have their turn.
#[test]
fn anothers_mind_is_read_as_it_was_before_the_event() {
    for (formula, expected) in [
        ("target.Joy", 1.0),
        ("actor.Joy", 2.0),
        ("target.Like", 12.0),
        ("actor.Like", 21.0),
        ("target.Like[actor]", 12.0),
        ("actor.Like[item]", 24.0),
    ] {
        assert_eq!(appraised(formula), [expected; 3], "{formula}");
    }
}

#[test]
fn a_thing_has_no_mind_to_read_and_one_in_both_parts_is_pushed_once() {
    let mut stage = Stage::new(
        &format!(
            r#""Hit": Stimulus(), "Size": Trait(value: 1), "Judged": Formula(is: "Hit + 10 * actor.Size"), "All": {SUM}, "Own": {SUM}"#
        ),
        r#"Push(from: "Judged", to: "All", weight: 1), Push(from: "Judged", to: "Own", weight: 1, on: Actor)"#,
    );
    stage.world.send(stage.event("Hit").actor(stage.ann).target(stage.ann)).unwrap();
    assert_eq!((stage.get("All"), stage.get("Own")), (11.0, 11.0));
    let rock = stage.world.spawn_thing(Id(3), &[]).unwrap();
    stage.world.send(stage.event("Hit").actor(rock).target(stage.ann)).unwrap();
    assert_eq!((stage.get("All"), stage.get("Own"), stage.get("Judged")), (12.0, 11.0, 1.0));
}

#[test]
fn a_list_is_judged_for_each_subject_and_two_for_each_pair() {
    let mut stage = Stage::new(
        &format!(
            r#""Raid": Stimulus(details: {{"crimes": Subjects, "victims": Subjects}}), "Worth": {TABLE}, "Pity": {TABLE},
            "Harm": Formula(is: "Crime * Worth[victims]"), "Crime": Formula(is: "Scale * Worth[crimes]"),
            "Scale": Formula(is: "2 * Raid"), "Once": {SUM}, "Each": {SUM}, "Pairs": {SUM}"#
        ),
        r#"Push(from: "Scale", to: "Once", weight: 1), Push(from: "Crime", to: "Each", weight: 1),
        Push(from: "Harm", to: "Pairs", weight: 1), Push(from: "Harm", to: "Pity", weight: 1, about: "victims"),
        Push(from: "Harm", to: "Pity", weight: -1, about: "actor")"#,
    );
    let (ann, [crimes, victims]) =
        (stage.ann, ["crimes", "victims"].map(|name| stage.world.program().detail(name).unwrap()));
    let given = [(victims, 5), (crimes, 3), (victims, 7), (crimes, 4), (victims, 11)].map(|(detail, id)| {
        let thing = stage.world.spawn_thing(Id(id), &[]).unwrap();
        stand(&mut stage, ann, "Worth", thing, id as f32);
        (detail, thing.into())
    });
    let raid = stage.event("Raid").actor(stage.bo).target(ann);
    stage.world.send(raid.details(&given)).unwrap();
    assert_eq!(["Once", "Each", "Pairs"].map(|name| stage.get(name)), [2.0, 14.0, 14.0 * 23.0]);
    let pity: Vec<_> = stage.world.feelings(ann, stage.node("Pity")).unwrap().collect();
    assert_eq!(pity, [(Id(2), -322.0), (Id(5), 70.0), (Id(7), 98.0), (Id(11), 154.0)]);
    // One crime and no victims.
    stage.world.send(raid.details(&given[1..2])).unwrap();
    assert_eq!(["Once", "Each", "Pairs"].map(|name| stage.get(name)), [4.0, 20.0, 322.0]);
}

#[test]
fn a_result_of_0_merges_nothing_and_leaves_no_record() {
    let mut stage = Stage::new(
        r#""Hit": Stimulus(), "Hard": Formula(is: "Hit > 1"), "Pain": Emotion(merge: Mean), "Blows": Memory(total: Count)"#,
        r#"Push(from: "Hard", to: "Pain", weight: 1), Push(from: "Hard", to: "Blows", weight: 1)"#,
    );
    stage.set("Pain", 0.5);
    stage.send("Hit", 1.0);
    assert_eq!((stage.get("Pain"), stage.get("Blows")), (0.5, 0.0));
    stage.send("Hit", 2.0);
    assert_eq!((stage.get("Pain"), stage.get("Blows")), (0.75, 1.0));
}

#[test]
fn each_merge_rule_holds_on_a_mood_a_sentiment_and_an_edge() {
    for (rule, old, push, expected) in [
        ("Add", 0.5, 0.25, 0.75),
        ("Max", 0.5, 0.25, 0.5),
        ("Max", 0.5, -0.75, -0.75),
        ("Max", 0.5, 3.0, 2.0),
        ("Mean", 0.5, -0.25, 0.125),
        ("Saturating", 0.5, 1.0, 1.25),
        ("Saturating", -0.5, -0.5, -0.75),
        ("Saturating", 0.5, -0.75, -0.25),
        (r#"Formula("sqrt(old ^ 2 + new ^ 2)")"#, 0.3, 0.4, 0.5),
        (r#"Formula("old - 10 * new")"#, 0.5, 0.5, -1.0),
    ] {
        let mut stage = Stage::new(
            &format!(
                r#""Hit": Stimulus(), "Mood": Mood(range: (-1, 2), merge: {rule}),
                "Bond": Sentiment(range: (-1, 2), merge: {rule}), "Edge": Mood(range: (-1, 2), merge: Formula("0"))"#
            ),
            &format!(
                r#"Push(from: "Hit", to: "Mood", weight: 1), Push(from: "Hit", to: "Bond", weight: 1),
                Push(from: "Hit", to: "Edge", weight: 1, merge: {rule})"#
            ),
        );
        let (ann, bo) = (stage.ann, stage.bo);
        stand(&mut stage, ann, "Bond", bo, old);
        stage.set("Mood", old);
        stage.set("Edge", old);
        stage.send("Hit", push);
        for found in [stage.get("Mood"), stage.feeling("Bond"), stage.get("Edge")] {
            assert_near(found, expected);
        }
    }
}

#[test]
fn pushes_are_written_in_turn_and_steady_ones_always_add() {
    let mut stage = Stage::new(
        r#""Judged": Formula(is: "2 * Hit + Digits"), "Hit": Stimulus(), "Drip": Signal(value: 1), "Pain": Emotion(),
        "Digits": Drive(range: (0, 1000), merge: Formula("10 * old + new"))"#,
        r#"Relay(from: "Pain", to: "Digits", weight: 3), Push(from: "Judged", to: "Digits", weight: 1),
        Push(from: "Hit", to: "Pain", weight: 1), Push(from: "Hit", to: "Digits", weight: 1),
        Push(from: "Drip", to: "Digits", weight: 1)"#,
    );
    stage.send("Hit", 1.0);
    assert_eq!(stage.get("Digits"), 123.0);
    stage.world.step();
    assert_eq!(stage.get("Digits"), 124.0);
}

#[test]
fn a_relay_passes_an_events_push_after_gain_and_before_the_clamp_and_only_once() {
    let mut stage = Stage::new(
        &format!(
            r#""Win": Stimulus(), "Vain": Trait(value: 1), "Pride": Emotion(merge: Max), "Glow": {SUM}, "Echo": {SUM},
            "Wins": Memory(range: (0, 100))"#
        ),
        r#"Push(from: "Win", to: "Pride", weight: 1.5), Gain(from: "Vain", to: "Pride", weight: 2),
        Relay(from: "Pride", to: "Glow", weight: -0.5), Gain(from: "Vain", to: "Glow", weight: 3),
        Relay(from: "Pride", to: "Wins", weight: 2), Relay(from: "Glow", to: "Echo", weight: 1),
        Push(from: "Vain", to: "Pride", weight: 0.01)"#,
    );
    stage.send("Win", 1.0);
    assert_eq!(stage.get("Pride"), 1.0);
    stage.world.step_by(5);
    assert_eq!((stage.get("Glow"), stage.get("Echo"), stage.feeling("Wins")), (-4.5, 0.0, 6.0));
}
