//! Whom an option is scored for, what a score reads, and who gets a subject that two want.

use super::planning;
use crate::Stage;
use affectgraph::Id;

#[test]
fn near_offers_every_neighbour_but_oneself() {
    let mut stage = planning(r#"options: {"Go": (score: "near(target)", among: Near)}"#, "", "");
    stage.world.set_nearness(stage.ann, stage.ann, 1.0).unwrap();
    assert_eq!(stage.next(), "Nothing");
    // More than are scored at once, with the best one last.
    for id in 10..29 {
        stage.apple(id, [id as f32 / 32.0, 0.0]);
        assert_eq!(stage.next(), format!("Go {id}"));
    }
}

#[test]
fn known_offers_those_in_the_world_who_are_felt_about_or_remembered() {
    for node in ["Sentiment(decay: Linear(0.2))", "Memory(hold: 3)"] {
        let mut stage = planning(
            r#"options: {"Seek": (score: "1", among: Known("Past"))}"#,
            &format!(r#""Hit": Stimulus(), "Past": {node}"#),
            r#"Push(from: "Hit", to: "Past", weight: 0.5)"#,
        );
        stage.apple(3, [1.0, 0.0]);
        stage.world.send(stage.event("Hit").actor(stage.ann).target(stage.ann)).unwrap();
        assert_eq!(stage.next(), "Nothing");
        stage.send("Hit", 1.0);
        assert_eq!(stage.history(3), "Seek 2, Seek 2, Nothing", "{node}");
        stage.send("Hit", 1.0);
        stage.world.despawn(stage.bo).unwrap();
        assert_eq!(stage.next(), "Nothing");
    }
}

#[test]
fn picked_offers_the_subject_of_a_choice_that_is_later_in_the_file() {
    let goal = r#""Goal": Choice(options: {"Food": (score: "X * near(target)", among: Near), "Rest": (score: "Y")})"#;
    let mut stage = planning(r#"options: {"Walk": (score: "1", among: Picked("Goal"))}"#, goal, "");
    stage.apple(3, [0.5, 0.0]);
    stage.apple(4, [1.0, 0.0]);
    assert_eq!([(1.0, 0.0), (0.0, 1.0)].map(|(x, y)| stage.next_with(x, y)), ["Walk 4", "Nothing"]);
}

#[test]
fn a_score_reads_the_character_and_its_subject() {
    let nodes = r#""Hit": Stimulus(), "Liking": Sentiment(decay: Never), "Slights": Memory(),
        "Face": Label(by: Bands(of: "X", from: {"Low": 0, "High": 0.9})),
        "Goal": Choice(options: {"Meet": (score: "near(target)", among: Near)})"#;
    // For no subject, for Bo, and for an apple.
    for (score, expected) in [
        ("X", [Some(0.25), Some(0.25), Some(0.25)]),
        ("Liking", [Some(0.5 + 0.5 * 0.25), Some(0.5), Some(0.25)]),
        ("Slights", [Some(0.375), Some(0.375), Some(0.375)]),
        ("Goal is 'Meet'", [Some(1.0), Some(1.0), Some(1.0)]),
        ("Liking[target]", [None, Some(0.5), Some(0.25)]),
        ("Slights[target]", [None, Some(0.25), Some(0.125)]),
        ("near(target)", [None, Some(1.0), Some(0.5)]),
        ("target.X", [None, Some(0.75), Some(0.0)]),
        ("target.Liking", [None, Some(0.125), Some(0.0)]),
        ("target.Goal is 'Meet'", [None, Some(1.0), Some(0.0)]),
        ("target.Face is 'Low'", [None, Some(1.0), Some(0.0)]),
        ("Goal[target]", [None, Some(1.0), Some(0.0)]),
    ] {
        let alone = if expected[0].is_some() { score } else { "0" };
        let options = format!(r#"options: {{"Alone": (score: "{alone}"), "With": (score: "{score}", among: Near)}}"#);
        let mut stage = planning(&options, nodes, r#"Push(from: "Hit", to: "Slights", weight: 0.25)"#);
        let (Stage { ann, bo, .. }, [x, liking]) = (&stage, ["X", "Liking"].map(|name| stage.node(name)));
        let (ann, bo, apple) = (*ann, *bo, stage.apple(3, [0.5, 1.0]));
        for (who, toward, standing) in [(ann, bo, 0.5), (ann, apple, 0.25), (bo, ann, 0.125)] {
            stage.world.set_standing(who, liking, toward, Some(standing)).unwrap();
        }
        stage.world.set_nearness(ann, bo, 1.0).unwrap();
        stage.world.set(bo, x, 0.75).unwrap();
        stage.set("X", 0.25);
        stage.send("Hit", 1.0);
        stage.world.send(stage.event("Hit").actor(apple).target(ann).intensity(0.5)).unwrap();
        stage.world.watch(ann).unwrap();
        stage.world.step_by(2);
        let candidates = &stage.world.deliberation(ann, stage.node("Plan")).unwrap().unwrap().candidates;
        let found = [None, Some(Id(2)), Some(Id(3))]
            .map(|subject| candidates.iter().find(|candidate| candidate.subject == subject).unwrap().score);
        assert_eq!(found, expected.map(Option::unwrap_or_default), "{score}");
    }
}

#[test]
fn an_appraisal_asks_whom_a_pick_is_toward_and_finds_a_thing_in_no_state() {
    let nodes = r#""Hit": Stimulus(), "Face": Label(by: Bands(of: "X", from: {"Low": 0, "High": 0.9})),
        "Judged": Formula(is: "Hit * (Plan[actor] + 2 * (actor.Plan is 'Go') + 4 * (actor.Face is 'Low') + 8 * actor.Plan[target])")"#;
    let mut stage = planning(r#"options: {"Go": (score: "near(target)", among: Near)}"#, nodes, "");
    let (near, far) = (stage.apple(3, [1.0, 0.0]), stage.apple(4, [0.5, 0.0]));
    stage.world.set_nearness(stage.bo, stage.ann, 1.0).unwrap();
    stage.world.step();
    for (actor, expected) in [(Some(near), 1.0), (Some(far), 0.0), (Some(stage.bo), 14.0), (None, 0.0)] {
        stage.world.send(stage.event("Hit").actor(actor).target(stage.ann)).unwrap();
        assert_eq!(stage.get("Judged"), expected);
    }
}

#[test]
fn a_pick_outlives_its_subject_until_the_next_decision() {
    let mut stage = planning(r#"options: {"Eat": (score: "1", among: Near, lasts: 3)}"#, "", "");
    let apple = stage.apple(3, [1.0, 0.0]);
    stage.world.step();
    stage.world.despawn(apple).unwrap();
    assert_eq!(stage.history(3), "Eat 3, Eat 3, Nothing");
}

const EAT: &str =
    r#"options: {"Eat": (score: "near(target)", among: Near, exclusive: true), "Look": (score: "0.1", among: Near)}"#;

fn both(stage: &mut Stage) -> [String; 2] {
    [stage.next(), stage.picked(stage.bo, "Plan")]
}

#[test]
fn of_two_who_want_one_apple_at_once_the_keener_gets_it_and_the_other_decides_again() {
    for (nearness, expected) in
        [([0.5, 1.0], ["Look 3", "Eat 3"]), ([1.0, 0.5], ["Eat 3", "Look 3"]), ([1.0, 1.0], ["Eat 3", "Look 3"])]
    {
        let mut stage = planning(EAT, "", "");
        stage.apple(3, nearness);
        assert_eq!(both(&mut stage), expected);
    }
    let mut stage = planning(EAT, "", "");
    stage.apple(3, [0.5, 1.0]);
    stage.apple(4, [0.25, 0.25]);
    assert_eq!(both(&mut stage), ["Eat 4", "Eat 3"]);
}

#[test]
fn an_apple_is_kept_from_a_keener_latecomer_until_its_holder_lets_go_or_is_despawned() {
    for despawn in [false, true] {
        let mut stage = planning(EAT, "", "");
        let apple = stage.apple(3, [0.0, 0.5]);
        stage.world.step();
        stage.world.set_nearness(stage.ann, apple, 1.0).unwrap();
        assert_eq!(both(&mut stage), ["Look 3", "Eat 3"]);
        if despawn {
            stage.world.despawn(stage.bo).unwrap();
        } else {
            stage.world.set_nearness(stage.bo, apple, 0.0).unwrap();
            stage.world.step();
        }
        assert_eq!(stage.next(), "Eat 3");
    }
}

#[test]
fn a_subject_held_in_two_choices_is_free_only_when_both_let_go() {
    let guard = r#""Guard": Choice(options: {"Keep": (score: "Y", among: Near, exclusive: true)})"#;
    let mut stage = planning(r#"options: {"Eat": (score: "X", among: Near, exclusive: true)}"#, guard, "");
    stage.apple(3, [1.0, 1.0]);
    stage.world.set(stage.bo, stage.node("X"), 0.5).unwrap();
    assert_eq!([stage.next_with(1.0, 1.0), stage.picked(stage.ann, "Guard")], ["Eat 3", "Keep 3"]);
    for (y, bos) in [(1.0, "Nothing"), (0.0, "Eat 3")] {
        stage.next_with(0.0, y);
        assert_eq!(both(&mut stage), ["Nothing", bos]);
    }
}
