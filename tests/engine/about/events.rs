//! Events that start themselves, and what options and conditions can say about details.

use crate::Stage;
use affectgraph::{Id, Notice, Outcome};

fn triggers(stage: &mut Stage) -> Vec<(u64, u64, Option<Id>)> {
    let trigger =
        |notice| if let Notice::Trigger(it) = notice { Some((it.tick, it.who.id().0, it.subject)) } else { None };
    stage.world.drain_outbox().filter_map(trigger).collect()
}

#[test]
fn a_trigger_fires_once_for_each_rise_and_a_save_does_not_fire_it_again() {
    let mut stage = Stage::new(
        r#""Meet": Stimulus(when: "near(it) > 0.5", among: Near), "Dusk": Stimulus(when: "Dark"), "Dark": Signal(), "Joy": Drive()"#,
        r#"Push(from: "Meet", to: "Joy", weight: 0.25), Push(from: "Meet", to: "Joy", weight: 0.5, on: Actor)"#,
    );
    stage.set("Dark", 1.0);
    for nearness in [0.25, 1.0, 0.75, 0.0, 1.0] {
        stage.meet(stage.bo, nearness);
        stage.world.step();
        stage.world.restore(&stage.world.snapshot()).unwrap();
    }
    assert_eq!(triggers(&mut stage), [(1, 1, None), (2, 1, Some(Id(2))), (5, 1, Some(Id(2)))]);
    assert_eq!((stage.get("Joy"), stage.world.get(stage.bo, stage.node("Joy"))), (0.5, Ok(0.0)));
}

#[test]
fn triggers_that_set_each_other_off_take_turns() {
    let mut stage = Stage::new(
        r#""Lamp": Drive(), "On": Stimulus(when: "Lamp == 0"), "Off": Stimulus(when: "Lamp == 1")"#,
        r#"Push(from: "On", to: "Lamp", weight: 1, merge: Set), Push(from: "Off", to: "Lamp", weight: 0, merge: Set)"#,
    );
    stage.world.step_by(101);
    assert_eq!((triggers(&mut stage).len(), stage.get("Lamp")), (2 * 101, 1.0));
}

#[test]
fn an_option_is_closed_while_its_details_are_missing_or_refused() {
    let mut stage = Stage::with_player(
        r#""Spite": Signal(), "Hurt": Sentiment(decay: Never),
        "Curse": Stimulus(details: {"rival": Subject, "force": Number}, requires: [(that: "event.force > 0.5")]),
        "Felt": Formula(is: "event.force"),
        "Plan": Choice(options: {"Curse": (score: "1", perform: "Curse", with: {"rival": "player", "force": "2 * Spite"})})"#,
        r#"Push(from: "Felt", to: "Hurt", weight: 1, about: "rival")"#,
    );
    assert_eq!(stage.world.allows(stage.event("Curse").actor(stage.ann)), Ok(Outcome::Allowed));
    for (player, spite, state) in
        [(None, 0.4, "Nothing"), (Some(Id(7)), 0.1, "Nothing"), (Some(Id(7)), 0.4, "Curse"), (None, 0.4, "Nothing")]
    {
        stage.world.bind("player", player).unwrap();
        stage.set("Spite", spite);
        stage.world.step();
        assert_eq!(stage.world.state(stage.ann, stage.node("Plan")), Ok(state));
    }
    assert_eq!(stage.toward("Hurt", Id(7)), 0.8);
}

#[test]
fn a_lottery_draws_among_the_best_in_proportion() {
    let options = r#""A": (score: "1", lasts: 1), "B": (score: "3", lasts: 1), "C": (score: "0.9", lasts: 1)"#;
    let mut stage = Stage::new(&format!(r#""Plan": Choice(options: {{{options}}}, by: Lottery(2), every: 1)"#), "");
    let mut picks = [0; 3];
    for _ in 0..4000 {
        stage.world.step();
        picks[stage.get("Plan") as usize] += 1;
    }
    // Four standard deviations are 110.
    assert!((890..1110).contains(&picks[0]) && picks[2] == 0, "{picks:?}");
}

#[test]
fn alike_events_in_one_tick_draw_different_numbers() {
    let mut stage = Stage::new(
        r#""Try": Stimulus(), "Wins": Drive(range: (0, 10000))"#,
        r#"Push(from: "Try", to: "Wins", weight: 1, only: "random() < 0.25")"#,
    );
    (0..4000).for_each(|_| _ = stage.send("Try", 1.0));
    assert!((890.0..1110.0).contains(&stage.get("Wins")), "{}", stage.get("Wins"));
}

#[test]
fn the_dead_are_remembered_but_not_known() {
    let mut stage = Stage::new(
        r#""Love": Sentiment(decay: Never), "Loss": Stimulus(when: "not present(it)", among: Remembered("Love")),
        "Plan": Choice(options: {"Visit": (score: "1", among: Known("Love")), "Mourn": (score: "0.5", among: Remembered("Love"))})"#,
        "",
    );
    stage.stand("Love", stage.bo, 1.0);
    stage.world.step();
    assert_eq!(stage.world.state(stage.ann, stage.node("Plan")), Ok("Visit"));
    stage.world.despawn(stage.bo).unwrap();
    stage.world.step_by(2);
    let pick = stage.world.pick(stage.ann, stage.node("Plan")).unwrap();
    assert_eq!((pick.state, pick.subject, triggers(&mut stage)), (1, Some(Id(2)), vec![(2, 1, Some(Id(2)))]));
}
