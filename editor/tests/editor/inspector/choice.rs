//! The form of a Choice, and the fields that came with it.

use super::InspectorDriver;
use crate::choices::{GRAPH, SCENARIO};
use affectgraph::{
    graph::{Among, Body, Choice, Per},
    lab::{Action, Claim, Expect},
};
use affectgraph_editor::Selection;
use egui::Key;

fn at(selection: Selection) -> InspectorDriver {
    let mut form = InspectorDriver::with(
        &GRAPH.replace(
            r#""Liking":"#,
            r#""Reflex": Choice(options: {"Duck": (score: "Fear * (Plan is 'Eat')")}), "Liking":"#,
        ),
        SCENARIO,
    );
    form.select(selection);
    form
}

fn choice(form: &InspectorDriver, name: &str) -> Choice {
    assert!(!form.studio().sim.graph_faults.has_errors(), "{}", form.studio().sim.graph_faults);
    form.studio().graph().node(name).unwrap().choice().unwrap().clone()
}

fn expectation(form: &InspectorDriver) -> Expect {
    let Action::Expect(expect) = form.studio().scenario().timeline[3].action.clone() else { panic!() };
    expect
}

#[test]
fn every_field_is_edited_without_ron() {
    let mut form = at(Selection::node("Plan"));
    form.click("Add an option");
    form.enter("Option 3", "Shout");
    form.click("Settings of Shout");
    form.0.run_steps(10);
    form.pick("Subjects of Shout", "Those known");
    form.pick("Stimulus of Shout", "Bang");
    form.click("Shout is witnessed");
    form.click("Shout is exclusive");
    form.type_over("Score of Shout", "nea");
    form.press(Key::Tab);
    form.press(Key::Tab);
    form.type_on(") * Liking[");
    form.press(Key::Tab);
    form.type_on("]");
    for (field, text) in [
        ("Shout lasts", "1.5"),
        ("Cooldown of Shout", "4"),
        ("Repeats of Shout", "2"),
        ("Every", "0.5"),
        ("Commitment", "0.2"),
        ("Randomness", "0.1"),
        ("Otherwise", "Idle"),
    ] {
        form.enter(field, text);
    }
    form.pick("Yield to a Choice", "Reflex");
    form.click("Move Shout up");
    form.click("Remove option Wander");
    form.click("Colour and meta of Shout");
    form.enter("Red", "7");
    let plan = choice(&form, "Plan");
    let shout = plan.options.get("Shout").unwrap();
    assert_eq!(
        (plan.states(), plan.every, plan.commitment, plan.randomness),
        (vec!["Eat", "Shout", "Idle"], 0.5, 0.2, 0.1)
    );
    assert_eq!((&*shout.score, &shout.among), ("near(it) * Liking[it]", &Among::Known("Liking".into())));
    assert_eq!((shout.perform.as_deref(), shout.witnessed, shout.exclusive), (Some("Bang"), true, true));
    assert_eq!((shout.lasts, shout.cooldown, shout.max_in_a_row), (1.5, 4.0, 2));
    assert_eq!((&*plan.yields_to[0], plan.states.get("Shout").unwrap().color.unwrap()[0]), ("Reflex", 7));
}

#[test]
fn a_renamed_option_is_followed_by_formulas_scores_and_expectations() {
    let mut form = at(Selection::node("Plan"));
    form.enter("Option 1", "Nothing");
    assert!(form.says("Not changed"));
    form.enter("Option 1", "Dine");
    form.click("Move Dine down");
    assert_eq!(choice(&form, "Plan").states(), ["Wander", "Dine", "Nothing"]);
    assert_eq!(choice(&form, "Reflex").options.get("Duck").unwrap().score, "Fear * (Plan is 'Dine')");
    assert!(matches!(form.body("Full"), Body::Formula(formula) if formula.is == "Plan is 'Dine'"));
    assert_eq!(expectation(&form).claim, Claim::Is("Dine".into()));
}

#[test]
fn an_expectation_names_a_state_and_a_subject() {
    let mut form = at(Selection::Entry(3));
    form.pick("Node", "Reflex");
    form.pick("Toward", "Pear");
    let expect = expectation(&form);
    assert_eq!((expect.claim, expect.toward.as_deref()), (Claim::Is("Duck".into()), Some("Pear")));
}

#[test]
fn a_sentiment_learns_by_tags_and_has_a_capacity() {
    let mut form = at(Selection::node("Liking"));
    form.pick("Learns per", "Set of tags");
    form.enter("Capacity", "12");
    assert!(matches!(form.body("Liking"), Body::Sentiment(it) if (it.per, it.capacity) == (Per::Tags, 12)));
}
