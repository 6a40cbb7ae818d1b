//! The transport, the timeline and the list of scenarios.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Action, Claim, Entry, Scenario},
};
use affectgraph_editor::{Draft, Selection, SideTab, document::ScenarioDraft, project::Project};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Poke": Stimulus(), "Ire": Emotion(decay: Never)},
    edges: [Push(from: "Poke", to: "Ire", weight: 0.25)],
)"#;

/// Ire is 0.25 from 0:02 and 0.5 from 0:10.
const SCENARIO: &str = r#"Scenario(format: 1, name: "Pokes", graph: "mind.ron", duration: 20,
    cast: {"Ann": (), "Bo": ()},
    timeline: [
        Event(at: 2, stimulus: "Poke", target: "Ann"),
        Expect(at: 4, until: 6, who: "Ann", node: "Ire", between: (0.2, 0.3)),
        Event(at: 10, stimulus: "Poke", target: "Ann"),
    ],
)"#;

const FIRST_POKE: &str = "Event at 0:02: Poke to Ann";
const EXPECT: &str = "Expect at 0:04: Ann's Ire is between 0.2 and 0.3 until 0:06. Met";

fn editor() -> Driver {
    let mut draft = Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap());
    let scenario = Arc::new(Scenario::read(&Source::new("pokes.scenario.ron", SCENARIO)).unwrap());
    draft.scenarios.insert(0, ScenarioDraft { path: Some("pokes.scenario.ron".into()), scenario });
    let mut driver = Driver::on(draft);
    settle(&mut driver);
    driver
}

fn settle(driver: &mut Driver) {
    driver.0.step();
    while driver.app().studio.sim.is_busy() {
        std::thread::yield_now();
        driver.0.step();
    }
    driver.0.run_steps(2);
}

fn cursor(driver: &mut Driver) -> (u64, f32) {
    let sim = &driver.app().studio.sim;
    (sim.step(), sim.value("Ire").unwrap())
}

/// The place of a time on the ruler, going by the two events.
fn ruler(driver: &Driver, seconds: f32) -> Pos2 {
    let [two, ten] = [FIRST_POKE, "Event at 0:10: Poke to Ann"].map(|name| driver.rect(name).center().x);
    pos2(two + (ten - two) * (seconds - 2.0) / 8.0, driver.rect("Time").top() + 6.0)
}

fn right_click(driver: &mut Driver, pos: Pos2) {
    driver.send(Event::PointerMoved(pos));
    for pressed in [true, false] {
        driver.send(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    driver.0.run_steps(2);
}

#[test]
fn buttons_and_keys_step_by_ticks_and_events_both_ways() {
    let mut driver = editor();
    for (button, expected) in [
        ("One tick back", (0, 0.0)),
        ("Next event", (20, 0.25)),
        ("One tick back", (19, 0.0)),
        ("One tick forward", (20, 0.25)),
        ("Next event", (100, 0.5)),
        ("Next event", (200, 0.5)),
        ("One tick forward", (200, 0.5)),
        ("Previous event", (100, 0.5)),
    ] {
        driver.click(button);
        assert_eq!(cursor(&mut driver), expected, "after {button}");
    }
    for (modifiers, key, expected) in [
        (Modifiers::NONE, Key::Comma, (99, 0.25)),
        (Modifiers::SHIFT, Key::Comma, (20, 0.25)),
        (Modifiers::NONE, Key::Period, (21, 0.25)),
        (Modifiers::SHIFT, Key::Period, (100, 0.5)),
    ] {
        driver.press(modifiers, key);
        assert_eq!(cursor(&mut driver), expected, "after {key:?}");
    }
    driver.click("Play");
    driver.click("One tick back");
    assert!(!driver.app().studio.sim.playing);
}

#[test]
fn the_ruler_scrubs_and_the_wheel_zooms_about_the_pointer() {
    let mut driver = editor();
    let (two, four, twelve) = (ruler(&driver, 2.0), ruler(&driver, 4.0), ruler(&driver, 12.0));
    driver.drag(four, twelve);
    assert_eq!(cursor(&mut driver), (120, 0.5));
    driver.send(Event::PointerMoved(two));
    let (unit, phase, source) = (MouseWheelUnit::Point, TouchPhase::Move, egui::MouseWheelSource::Wheel);
    driver.send(Event::MouseWheel { unit, delta: vec2(0.0, 90.0), phase, source, modifiers: Modifiers::NONE });
    driver.0.run_steps(40);
    driver.click_at(twelve);
    assert_eq!(cursor(&mut driver), (70, 0.25), "ten seconds from the pointer are now five");
}

#[test]
fn a_drag_moves_an_entry_with_its_span_and_is_one_step_to_undo() {
    let mut driver = editor();
    let (before, from) = (driver.app().studio.scenario(), driver.rect(EXPECT).center());
    driver.drag(from, pos2(ruler(&driver, 9.33).x, from.y));
    driver.rect("Expect at 0:09.3: Ann's Ire is between 0.2 and 0.3 until 0:11.3. Failed: found 0.5 at 0:10");
    assert_eq!(driver.app().studio.scenario().timeline[1].at, 9.3);
    assert_eq!(driver.app().studio.selection, Selection::Entry(1));
    assert_eq!(cursor(&mut driver).0, 0, "the drag does not scrub");
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.app().studio.scenario(), before);
    assert_eq!(driver.app().studio.document.undo_label(), None);
}

#[test]
fn entries_are_added_from_the_present_and_removed() {
    let mut driver = editor();
    driver.app().studio.selection = Selection::node("Ire");
    let at = ruler(&driver, 15.0);
    right_click(&mut driver, at);
    driver.click("Add an Expect");
    let added = driver.app().studio.scenario().timeline[3].clone();
    assert!(matches!(&added.action, Action::Expect(expect) if expect.claim == Claim::Between(0.45, 0.55)), "{added:?}");
    assert_eq!(added.at, 15.0);
    for kind in ["Add an Event", "Add a Set", "Add a Near"] {
        driver.click("Add to the timeline");
        driver.click(kind);
    }
    assert_eq!(driver.app().studio.sim.scene().unwrap().scenario().timeline.len(), 7, "all of them play");

    driver.click(EXPECT);
    driver.press(Modifiers::NONE, Key::Delete);
    let at = driver.rect(FIRST_POKE).center();
    right_click(&mut driver, at);
    driver.click("Remove");
    let times: Vec<f64> = driver.app().studio.scenario().timeline.iter().map(|entry| entry.at).collect();
    assert_eq!(times, [10.0, 15.0, 15.0, 15.0, 15.0]);
}

#[test]
fn the_list_turns_red_after_a_bad_edit_and_leads_to_the_failure() {
    let mut driver = editor();
    driver.click("Scenarios: 1 passed");
    driver.rect("Pokes: Passed its expectation");
    driver.app().studio.switch_scenario(1);
    driver.app().studio.edit("a weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = 0.4);
    settle(&mut driver);
    driver.rect("Scenarios: 1 failed");
    driver.click("Pokes: Failed at 0:04: expected that Ann's Ire is between 0.2 and 0.3 until 0:06, found 0.4");
    assert_eq!(cursor(&mut driver), (40, 0.4));
    assert_eq!(driver.app().studio.selection, Selection::Entry(1));
    driver.press(Modifiers::COMMAND, Key::Z);
    settle(&mut driver);
    driver.rect("Scenarios: 1 passed");
}

#[test]
fn thousands_of_entries_pile_up_and_one_at_fault_stays_on_top() {
    let mut driver = editor();
    driver.app().studio.edit("many", |draft| {
        let timeline = &mut draft.scenario_mut().timeline;
        let poke = timeline[0].action.clone();
        timeline.extend((0..5000).map(|index| Entry::new(f64::from(index) / 250.0, poke.clone())));
        let Action::Event(event) = &mut timeline[2500].action else { unreachable!() };
        event.stimulus = "Prod".into();
    });
    settle(&mut driver);
    let markers = driver.0.query_all_by_label_contains("Event at").count();
    assert!((100..300).contains(&markers), "{markers} markers");
    driver.0.get_by_label_contains("Prod to Ann. Left out");
}

#[test]
fn a_long_rerun_leaves_the_ui_thread_and_shows_progress() {
    let mut driver = editor();
    driver.app().studio.edit("a long life", |draft| draft.scenario_mut().duration = 5_000_000.0);
    driver.0.step();
    driver.rect("Rerunning");
    driver.click("Next event");
    assert_eq!(cursor(&mut driver), (20, 0.25), "the last run still answers");
    assert_eq!(driver.app().studio.sim.scene().unwrap().last_step(), 200);

    driver.app().studio.edit("a day", |draft| draft.scenario_mut().duration = 86_400.0);
    settle(&mut driver);
    assert_eq!(driver.app().studio.sim.scene().unwrap().last_step(), 864_000);
    assert!(driver.0.query_by_label("Rerunning").is_none());
}

#[test]
fn a_drag_does_not_cut_short_the_rerun_that_it_started() {
    let mut driver = editor();
    driver.app().studio.edit("an hour", |draft| draft.scenario_mut().duration = 3600.0);
    settle(&mut driver);
    driver.click("Next event");
    let runs = driver.app().studio.sim.runs();
    for weight in [0.3, 0.4] {
        driver.app().studio.edit("a weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = weight);
        driver.app().studio.sync();
    }
    settle(&mut driver);
    assert_eq!(driver.app().studio.sim.runs(), runs + 2);
    assert_eq!(cursor(&mut driver), (20, 0.4));
}

#[test]
fn an_expectation_leads_to_why() {
    let mut driver = Driver::on(Project::showcase().unwrap().1);
    let scenario = driver.app().studio.scenario();
    let is_late = |entry: &Entry| entry.at > 30.0 && entry.action.name() == "Expect";
    let index = scenario.timeline.iter().position(is_late).unwrap();
    let Action::Expect(expect) = &scenario.timeline[index].action else { unreachable!() };
    driver.app().studio.selection = Selection::Entry(index);
    driver.0.run_steps(3);
    driver.click("Ask why");
    let studio = &driver.app().studio;
    assert_eq!((studio.sim.seconds(), &studio.sim.who), (scenario.timeline[index].at, &expect.who));
    assert_eq!((&studio.selection, studio.side_tab), (&Selection::node(&expect.node), SideTab::Why));
}
