//! Which option wins, and for how long.

use super::planning;
use crate::Stage;
use affectgraph::{Id, Notice, Tick, World};

const A_OR_B: &str = r#"options: {"A": (score: "X"), "B": (score: "Y")}"#;

#[test]
fn the_best_option_above_zero_wins() {
    let mut stage = planning(&format!(r#"{A_OR_B}, otherwise: "Idle""#), "", "");
    assert_eq!(stage.world.program().states(stage.node("Plan")).unwrap(), ["A", "B", "Idle"]);
    stage.set("X", 1.0);
    assert_eq!((stage.picked(stage.ann, "Plan").as_str(), stage.get("Plan")), ("Idle", 2.0));
    let picks = [(0.5, 0.25), (0.25, 0.5), (0.0, 0.0)].map(|(x, y)| stage.next_with(x, y));
    assert_eq!(picks, ["A", "B", "Idle"]);
}

#[test]
fn a_score_that_is_negative_or_no_number_is_closed() {
    let options = r#"options: {"A": (score: "X - 1"), "B": (score: "X / Y"), "C": (score: "sqrt(X - 1)")}"#;
    assert_eq!(planning(&format!("{options}, commitment: 2, randomness: 2"), "", "").next(), "Nothing");
}

#[test]
fn a_tie_goes_to_the_present_pick_then_the_earlier_option_then_the_lower_id() {
    let mut stage = planning(A_OR_B, "", "");
    assert_eq!([(0.5, 0.5), (0.0, 0.5), (0.5, 0.5)].map(|(x, y)| stage.next_with(x, y)), ["A", "B", "B"]);

    // The third option shares the first one's subjects, so it is scored before the second.
    let options = r#"options: {"A": (score: "X", among: Near), "B": (score: "Y"), "C": (score: "Y", among: Near)}"#;
    let mut stage = planning(options, "", "");
    stage.apple(9, [1.0, 0.0]);
    stage.apple(7, [1.0, 0.0]);
    assert_eq!([(0.0, 1.0), (0.0, 0.0), (1.0, 1.0)].map(|(x, y)| stage.next_with(x, y)), ["B", "Nothing", "A 7"]);
    stage.apple(5, [1.0, 0.0]);
    assert_eq!(stage.next(), "A 7");
}

#[test]
fn commitment_keeps_a_pick_until_it_is_clearly_beaten_or_closed() {
    let mut stage = planning(&format!("{A_OR_B}, commitment: 0.25"), "", "");
    let picks = [(0.5, 0.25), (0.5, 0.75), (0.5, 0.8), (0.125, 0.0)].map(|(x, y)| stage.next_with(x, y));
    assert_eq!(picks, ["A", "A", "B", "A"]);
}

#[test]
fn an_act_is_kept_for_its_time_whatever_the_scores_and_then_has_no_commitment() {
    let mut stage = planning(r#"options: {"A": (score: "X", lasts: 3), "B": (score: "Y")}, commitment: 0.5"#, "", "");
    assert_eq!(stage.next_with(1.0, 0.0), "A");
    assert_eq!([(0.0, 1.0), (0.0, 1.0), (0.5, 0.75)].map(|(x, y)| stage.next_with(x, y)), ["A", "A", "B"]);
}

#[test]
fn an_act_ends_at_the_first_turn_after_its_time() {
    let mut stage = planning(r#"options: {"A": (score: "1", lasts: 5, max_in_a_row: 1)}, every: 4"#, "", "");
    assert_eq!(stage.history(20).matches('A').count(), 8);
}

#[test]
fn a_cooldown_runs_from_the_end_and_holds_toward_anyone() {
    let mut stage = planning(r#"options: {"A": (score: "1", lasts: 2, cooldown: 3)}"#, "", "");
    assert_eq!(stage.history(8), "A, A, Nothing, Nothing, Nothing, A, A, Nothing");

    let mut stage = planning(r#"options: {"A": (score: "near(target)", among: Near, cooldown: 2)}"#, "", "");
    let first = stage.apple(3, [0.5, 0.0]);
    assert_eq!(stage.next(), "A 3");
    stage.apple(4, [1.0, 0.0]);
    assert_eq!(stage.next(), "A 3", "a change of subject would end it");
    stage.world.despawn(first).unwrap();
    assert_eq!(stage.history(3), "Nothing, Nothing, A 4");
}

#[test]
fn only_another_pick_ends_a_row_of_repeats() {
    let mut stage = planning(r#"options: {"A": (score: "X", lasts: 1, max_in_a_row: 2), "B": (score: "Y")}"#, "", "");
    stage.set("X", 1.0);
    assert_eq!(stage.history(5), "A, A, Nothing, Nothing, Nothing");
    stage.set("Y", 0.5);
    assert_eq!(stage.history(4), "B, A, A, B");

    let mut stage =
        planning(r#"options: {"A": (score: "near(target)", among: Near, lasts: 1, max_in_a_row: 2)}"#, "", "");
    stage.apple(3, [1.0, 0.0]);
    stage.apple(4, [0.5, 0.0]);
    assert_eq!(stage.history(6), "A 3, A 3, A 4, A 3, A 3, A 4");
}

#[test]
fn a_choice_of_higher_priority_ends_even_an_act_which_then_cools_down() {
    let plan = r#"options: {"A": (score: "1", lasts: 9, cooldown: 3)}, yields_to: ["Reflex"]"#;
    let mut stage = planning(plan, r#""Reflex": Choice(options: {"Duck": (score: "X")})"#, "");
    let picks = [0.0, 1.0, 0.0, 0.0, 0.0].map(|x| stage.next_with(x, 0.0));
    assert_eq!(picks, ["A", "Nothing", "Nothing", "Nothing", "A"]);
}

#[test]
fn a_chain_of_priorities_settles_in_one_tick_and_binds_all_below() {
    let others = r#""Urge": Choice(options: {"Itch": (score: "Y")}, yields_to: ["Reflex"]),
        "Reflex": Choice(options: {"Duck": (score: "X")})"#;
    for yields_to in [r#""Urge""#, r#""Urge", "Reflex""#] {
        let mut stage = planning(&format!(r#"options: {{"A": (score: "1")}}, yields_to: [{yields_to}]"#), others, "");
        let states = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)]
            .map(|(x, y)| format!("{} {}", stage.next_with(x, y), stage.picked(stage.ann, "Urge")));
        assert_eq!(states, ["A Nothing", "Nothing Itch", "Nothing Nothing", "Nothing Itch", "A Nothing"]);
    }
}

#[test]
fn formulas_labels_and_later_choices_follow_a_pick_in_the_same_tick() {
    let nodes = r#""Effort": Formula(is: "table(Plan, 'A': 0.25, 'B': 0.5, else: -1) + (Plan is 'B')"),
        "Look": Label(by: Bands(of: "Effort", from: {"Slack": -1, "Busy": 0})),
        "Echo": Choice(options: {"Yes": (score: "Plan is 'B'")})"#;
    let mut stage = planning(A_OR_B, nodes, "");
    assert_eq!(stage.get("Effort"), -1.0);
    stage.next_with(0.0, 1.0);
    assert_eq!((stage.get("Effort"), stage.get("Look"), stage.picked(stage.ann, "Echo").as_str()), (1.5, 1.0, "Yes"));
}

/// A world of ten ticks a second with the stage's graph and these characters.
fn crowd(stage: &Stage, seed: u64, ids: impl Iterator<Item = u64>) -> World {
    let mut world = World::new(stage.world.program().clone(), Tick::per_second(10)).unwrap();
    world.set_seed(seed);
    ids.for_each(|id| _ = world.spawn(Id(id)).finish().unwrap());
    world
}

/// The tick, id and state of each pick.
fn picks(mut world: World, ticks: u64) -> Vec<(u64, u64, usize)> {
    world.step_by(ticks);
    let plain = |notice| if let Notice::Pick(it) = notice { Some((it.tick, it.who.id().0, it.state)) } else { None };
    world.drain_outbox().filter_map(plain).collect()
}

#[test]
fn each_character_decides_exactly_once_a_period_and_the_turns_are_spread() {
    for (every, period) in [(0.0, 1), (0.1, 1), (0.3, 3), (0.7, 7)] {
        let stage = planning(&format!(r#"options: {{"A": (score: "1", lasts: 0.1)}}, every: {every}"#), "", "");
        let picks = picks(crowd(&stage, 0, 0..700), 3 * period);
        for id in 0..700 {
            let ticks: Vec<u64> = picks.iter().filter(|pick| pick.1 == id).map(|pick| pick.0).collect();
            assert_eq!(ticks, [ticks[0], ticks[0] + period, ticks[0] + 2 * period]);
        }
        for tick in 1..=period {
            let count = picks.iter().filter(|pick| pick.0 == tick).count() as u64;
            assert!(count.abs_diff(700 / period) < 50, "{count} decide at tick {tick} of {period}");
        }
    }
}

#[test]
fn chance_follows_the_seed_and_not_the_order_of_spawning() {
    let options = r#""A": (score: "1", lasts: 0.1), "B": (score: "0.75", lasts: 0.1), "C": (score: "0.5", lasts: 0.1)"#;
    let stage = planning(&format!("options: {{{options}}}, randomness: 0.5, every: 0"), "", "");
    let first = picks(crowd(&stage, 1, 0..100), 40);
    assert_eq!(first, picks(crowd(&stage, 1, (0..100).rev()), 40));
    assert_ne!(first, picks(crowd(&stage, 2, 0..100), 40));
    // B needs half of the most luck more than A, which has a chance of 1/8: 500 of 4,000, with a deviation of 21.
    let count = |state| first.iter().filter(|pick| pick.2 == state).count();
    assert!(count(1).abs_diff(500) < 80, "{}", count(1));
    assert_eq!((first.len(), count(2)), (4000, 0));
}

#[test]
fn a_second_choice_does_not_jump_ahead_of_a_keener_first_one() {
    let nodes = r#""Taste": Sentiment(), "Plan": Choice(options: {"Eat": (score: "Taste", among: Near, exclusive: true)}, every: 0)"#;
    let mut world = World::new(Stage::new(nodes, "").world.program().clone(), Tick::per_second(1)).unwrap();
    let apples = [10, 11].map(|id| (world.spawn_thing(Id(id), &[]).unwrap(), 1.0));
    let cast = [(1, 0.9, 0.0), (2, 0.8, 0.1), (3, 0.0, 0.5)].map(|(id, first, second)| {
        let who =
            world.spawn(Id(id)).standing("Taste", Id(10), first).standing("Taste", Id(11), second).finish().unwrap();
        world.set_neighbors(who, &apples).unwrap();
        who
    });
    world.step();
    let plan = world.program().node("Plan").unwrap();
    assert_eq!(cast.map(|who| world.pick(who, plan).unwrap().subject), [Some(Id(10)), None, Some(Id(11))]);
}
