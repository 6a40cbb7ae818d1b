//! Picks as events and as notices.

use super::planning;
use crate::Stage;
use affectgraph::{Error, Id, Notice, Origin};

const NODES: &str = r#""Poke": Stimulus(details: {"force": Number(2), "tools": Subjects}),
    "Felt": Formula(is: "am(target) * event.force"), "Poked": Drive(range: (0, 9999), decay: Never),
    "Poking": Drive(range: (0, 9999), decay: Never), "Seen": Drive(range: (0, 9999), decay: Never)"#;
const EDGES: &str = r#"Push(from: "Felt", to: "Poked", weight: 0.5), Push(from: "Poke", to: "Poking", weight: 1, on: Actor),
    Push(from: "Poke", to: "Seen", weight: 1, on: Witness)"#;

/// Ann and Bo are near each other.
fn meet(mut stage: Stage) -> Stage {
    stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
    stage.world.set_nearness(stage.bo, stage.ann, 1.0).unwrap();
    stage
}

fn poking(fields: &str) -> Stage {
    meet(planning(&format!(r#"options: {{"Go": (perform: "Poke", {fields})}}"#), NODES, EDGES))
}

#[test]
fn a_goal_is_performed_once_and_an_act_each_time() {
    for (fields, by_ann, to_bo) in
        [("among: Near", 1.0, 1.0), ("among: Near, lasts: 2", 3.0, 3.0), ("lasts: 1", 6.0, 0.0)]
    {
        let mut stage = poking(&format!(r#"score: "X", {fields}"#));
        stage.set("X", 1.0);
        stage.world.step_by(6);
        let poked = stage.world.get(stage.bo, stage.node("Poked")).unwrap();
        assert_eq!((stage.get("Poking"), poked, stage.get("Poked")), (by_ann, to_bo, 0.0), "{fields}");
    }
}

#[test]
fn a_seen_event_is_witnessed_by_those_who_have_the_actor_near() {
    for (seen, expected) in [(true, 1.0), (false, 0.0)] {
        let mut stage = poking(&format!(r#"score: "X * (near(target) == 1)", among: Near, witnessed: {seen}"#));
        let [sees_ann, seen_by_ann] = [3, 4].map(|id| stage.world.spawn(Id(id)).finish().unwrap());
        for (who, subject) in [(sees_ann, stage.ann), (stage.ann, seen_by_ann), (stage.ann, stage.ann)] {
            stage.world.set_nearness(who, subject, 0.25).unwrap();
        }
        assert_eq!(stage.next_with(1.0, 0.0), "Go 2");
        let found =
            [sees_ann, seen_by_ann, stage.ann, stage.bo].map(|who| stage.world.get(who, stage.node("Seen")).unwrap());
        assert_eq!(found, [expected, 0.0, 0.0, 0.0]);
    }
}

#[test]
fn a_condition_bars_a_new_pick_but_does_not_end_a_goal() {
    let options = r#"options: {"Go": (score: "X", among: Near, perform: "Hug"), "Wait": (score: "0.1")}"#;
    let mut stage = meet(planning(options, r#""Hug": Stimulus(requires: [(that: "Y > target.Y")])"#, ""));
    assert_eq!([0.0, 1.0, 0.0].map(|y| stage.next_with(1.0, y)), ["Wait", "Go 2", "Go 2"]);
}

#[test]
fn one_whose_condition_an_earlier_event_broke_decides_again() {
    let mut stage = meet(planning(
        r#"options: {"Go": (score: "X", among: Near, perform: "Shout"), "Wait": (score: "0.1")}"#,
        r#""Shout": Stimulus(requires: [(that: "Fear < 0.5")]), "Fear": Emotion(decay: Never)"#,
        r#"Push(from: "Shout", to: "Fear", weight: 1)"#,
    ));
    stage.world.set(stage.bo, stage.node("X"), 1.0).unwrap();
    assert_eq!([stage.next_with(0.5, 0.0), stage.picked(stage.bo, "Plan")], ["Wait", "Go 1"]);
    assert_eq!(stage.world.get(stage.bo, stage.node("Fear")).unwrap(), 0.0);
}

#[test]
fn everyone_scores_against_the_same_world() {
    let mut stage = poking(r#"score: "1 - Poked", among: Near"#);
    assert_eq!([stage.next(), stage.picked(stage.bo, "Plan")], ["Go 2", "Go 1"]);
    assert_eq!(stage.next(), "Nothing");
}

#[test]
fn two_who_answer_each_other_forever_take_turns() {
    let mut stage = poking(r#"score: "X + Poked - Poking", among: Near, lasts: 0.001"#);
    stage.set("X", 1.0);
    assert_eq!(stage.history(4), "Go 2, Nothing, Go 2, Nothing");
    stage.world.step_by(996);
    assert_eq!((stage.get("Poking"), stage.get("Poked")), (500.0, 500.0));
}

#[test]
fn the_outbox_has_a_ticks_labels_and_then_its_picks_by_choice_and_keenness() {
    let nodes = r#""Reflex": Choice(options: {"Duck": (score: "Y")}), "Age": Drive(range: (0, 9), decay: Never),
        "Life": Label(by: Bands(of: "Age", from: {"Young": 0, "Old": 0.1}))"#;
    let plan = r#"options: {"Go": (score: "X", among: Near)}, yields_to: ["Reflex"]"#;
    let mut stage = meet(planning(plan, nodes, r#"Push(from: "X", to: "Age", weight: 1)"#));
    stage.world.set(stage.bo, stage.node("X"), 1.0).unwrap();
    for y in [0.0, 0.0, 1.0] {
        stage.next_with(0.5, y);
    }
    let program = stage.world.program().clone();
    let state = |node, state: usize| program.states(node).unwrap()[state].clone();
    let describe = |notice| match notice {
        Notice::Label(it) => (it.tick, it.who.id().0, state(it.label, it.to), None),
        Notice::Pick(it) => (it.tick, it.who.id().0, state(it.choice, it.state), it.subject),
        other => panic!("unexpected {other:?}"),
    };
    let expected = [
        (1, 1, "Old", None),
        (1, 2, "Old", None),
        (1, 2, "Go", Some(Id(1))),
        (1, 1, "Go", Some(Id(2))),
        (3, 1, "Duck", None),
        (3, 1, "Nothing", None),
    ];
    let found: Vec<_> = stage.world.drain_outbox().map(describe).collect();
    assert_eq!(found, expected.map(|(tick, id, state, subject)| (tick, id, state.to_owned(), subject)));
}

#[test]
fn pick_gives_the_latest_notice_and_refuses_what_is_no_choice() {
    let mut stage = poking(r#"score: "X", among: Near"#);
    let plan = stage.node("Plan");
    stage.world.step();
    stage.set("X", 1.0);
    stage.world.step_by(3);
    let pick = stage.world.pick(stage.ann, plan).unwrap();
    assert_eq!((pick.tick, pick.who, pick.choice, pick.state, pick.subject), (2, stage.ann, plan, 0, Some(Id(2))));
    assert!(stage.world.drain_outbox().eq([Notice::Pick(pick)]));

    let thing = stage.apple(3, [0.0; 2]);
    assert!(stage.world.pick(thing, plan).is_err());
    assert!(stage.world.pick(stage.ann, stage.node("X")).unwrap_err().to_string().contains("a Choice"));
    assert!(stage.world.set(stage.ann, plan, 1.0).is_err());
    assert!(matches!(stage.world.deliberation(stage.ann, plan), Err(Error::NotWatched(Id(1)))));
}

#[test]
fn performed_events_are_origins_beside_the_games_own() {
    let mut stage = poking(r#"score: "X", among: Near, lasts: 1"#);
    stage.world.watch(stage.ann).unwrap();
    stage.world.set(stage.bo, stage.node("X"), 1.0).unwrap();
    stage.world.step_by(2);
    stage.send("Poke", 1.0);
    let explanation = stage.world.explain(stage.ann, stage.node("Poked")).unwrap();
    let mut found: Vec<_> = (explanation.causes.iter())
        .map(|cause| match cause.origin {
            Origin::Event { tick, number, actor, choice, .. } => (tick, choice.is_none(), number, actor, cause.amount),
            other => panic!("unexpected {other:?}"),
        })
        .collect();
    found.sort_by_key(|cause| (cause.0, cause.1));
    let bo = Some(Id(2));
    assert_eq!(found, [(1, false, 0, bo, 1.0), (2, false, 1, bo, 1.0), (2, true, 2, bo, 1.0)]);
    assert_eq!((stage.get("Poked"), explanation.remainder), (3.0, 0.0));
    assert!(stage.world.explain(stage.ann, stage.node("Plan")).is_err());
}
