//! The form of a Choice, and the fields that came with it.

use super::Desk;
use crate::choices::{GRAPH, SCENARIO};
use affectgraph::{
    graph::{Among, Body, Choice, Per},
    lab::{Action, Claim, Expect},
};
use affectgraph_editor::studio::Selection;
use egui::Key;

fn at(selection: Selection) -> Desk {
    let mut desk = Desk::with(
        &GRAPH.replace(
            r#""Liking":"#,
            r#""Reflex": Choice(options: {"Duck": (score: "Fear * (Plan is 'Eat')")}), "Liking":"#,
        ),
        SCENARIO,
    );
    desk.select(selection);
    desk
}

fn choice(desk: &Desk, name: &str) -> Choice {
    assert!(!desk.studio().live.graph_faults.has_errors(), "{}", desk.studio().live.graph_faults);
    desk.studio().graph().node(name).unwrap().choice().unwrap().clone()
}

fn expectation(desk: &Desk) -> Expect {
    let Action::Expect(expect) = desk.studio().scenario().timeline[3].action.clone() else { panic!() };
    expect
}

#[test]
fn every_field_is_edited_without_ron() {
    let mut desk = at(Selection::node("Plan"));
    desk.click("Add an option");
    desk.enter("Option 3", "Shout");
    desk.click("Settings of Shout");
    desk.0.run_steps(10);
    desk.pick("Subjects of Shout", "Those known");
    desk.pick("Stimulus of Shout", "Bang");
    desk.click("Shout is witnessed");
    desk.click("Shout is exclusive");
    desk.type_over("Score of Shout", "nea");
    desk.press(Key::Tab);
    desk.type_on(" * Liking[");
    desk.press(Key::Tab);
    desk.type_on("]");
    for (field, text) in [
        ("Shout lasts", "1.5"),
        ("Cooldown of Shout", "4"),
        ("Repeats of Shout", "2"),
        ("Every", "0.5"),
        ("Commitment", "0.2"),
        ("Randomness", "0.1"),
        ("Otherwise", "Idle"),
    ] {
        desk.enter(field, text);
    }
    desk.pick("Yield to a Choice", "Reflex");
    desk.click("Move Shout up");
    desk.click("Remove option Wander");
    desk.click("Colour and meta of Shout");
    desk.enter("Red", "7");
    let plan = choice(&desk, "Plan");
    let shout = plan.options.get("Shout").unwrap();
    assert_eq!(
        (plan.states(), plan.every, plan.commitment, plan.randomness),
        (vec!["Eat", "Shout", "Idle"], 0.5, 0.2, 0.1)
    );
    assert_eq!((&*shout.score, &shout.among), ("near(target) * Liking[target]", &Among::Known("Liking".into())));
    assert_eq!((shout.perform.as_deref(), shout.witnessed, shout.exclusive), (Some("Bang"), true, true));
    assert_eq!((shout.lasts, shout.cooldown, shout.max_in_a_row), (1.5, 4.0, 2));
    assert_eq!((&*plan.yields_to[0], plan.states.get("Shout").unwrap().color.unwrap()[0]), ("Reflex", 7));
}

#[test]
fn a_renamed_option_is_followed_by_formulas_scores_and_expectations() {
    let mut desk = at(Selection::node("Plan"));
    desk.enter("Option 1", "Nothing");
    assert!(desk.says("Not changed"));
    desk.enter("Option 1", "Dine");
    desk.click("Move Dine down");
    assert_eq!(choice(&desk, "Plan").states(), ["Wander", "Dine", "Nothing"]);
    assert_eq!(choice(&desk, "Reflex").options.get("Duck").unwrap().score, "Fear * (Plan is 'Dine')");
    assert!(matches!(desk.body("Full"), Body::Formula(formula) if formula.is == "Plan is 'Dine'"));
    assert_eq!(expectation(&desk).claim, Claim::Is("Dine".into()));
}

#[test]
fn an_expectation_names_a_state_and_a_subject() {
    let mut desk = at(Selection::Entry(3));
    desk.pick("Node", "Reflex");
    desk.pick("Toward", "Pear");
    let expect = expectation(&desk);
    assert_eq!((expect.claim, expect.toward.as_deref()), (Claim::Is("Duck".into()), Some("Pear")));
}

#[test]
fn a_sentiment_learns_by_tags_and_has_a_capacity() {
    let mut desk = at(Selection::node("Liking"));
    desk.pick("Learns per", "Set of tags");
    desk.enter("Capacity", "12");
    assert!(matches!(desk.body("Liking"), Body::Sentiment(it) if (it.per, it.capacity) == (Per::Tags, 12)));
}
