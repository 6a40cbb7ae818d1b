//! The transport, the timeline and the list of scenarios.

use crate::driver::Hands;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Action, Claim, Entry, Scenario},
};
use affectgraph_editor::{
    document::{Draft, ScenarioDraft},
    project::Project,
    studio::{Selection, Side},
};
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

fn editor() -> Hands {
    let mut draft = Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap());
    let scenario = Arc::new(Scenario::read(&Source::new("pokes.scenario.ron", SCENARIO)).unwrap());
    draft.scenarios.insert(0, ScenarioDraft { path: Some("pokes.scenario.ron".into()), scenario });
    let mut hands = Hands::on(draft);
    settle(&mut hands);
    hands
}

fn settle(hands: &mut Hands) {
    hands.0.step();
    while hands.app().studio.live.is_busy() {
        std::thread::yield_now();
        hands.0.step();
    }
    hands.0.run_steps(2);
}

fn cursor(hands: &mut Hands) -> (u64, f32) {
    let live = &hands.app().studio.live;
    (live.step(), live.value("Ire").unwrap())
}

/// The place of a time on the ruler, going by the two events.
fn ruler(hands: &Hands, seconds: f32) -> Pos2 {
    let [two, ten] = [FIRST_POKE, "Event at 0:10: Poke to Ann"].map(|name| hands.rect(name).center().x);
    pos2(two + (ten - two) * (seconds - 2.0) / 8.0, hands.rect("Time").top() + 6.0)
}

fn right_click(hands: &mut Hands, pos: Pos2) {
    hands.send(Event::PointerMoved(pos));
    for pressed in [true, false] {
        hands.send(Event::PointerButton { pos, button: PointerButton::Secondary, pressed, modifiers: Modifiers::NONE });
    }
    hands.0.run_steps(2);
}

#[test]
fn buttons_and_keys_step_by_ticks_and_events_both_ways() {
    let mut hands = editor();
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
        hands.click(button);
        assert_eq!(cursor(&mut hands), expected, "after {button}");
    }
    for (modifiers, key, expected) in [
        (Modifiers::NONE, Key::Comma, (99, 0.25)),
        (Modifiers::SHIFT, Key::Comma, (20, 0.25)),
        (Modifiers::NONE, Key::Period, (21, 0.25)),
        (Modifiers::SHIFT, Key::Period, (100, 0.5)),
    ] {
        hands.press(modifiers, key);
        assert_eq!(cursor(&mut hands), expected, "after {key:?}");
    }
    hands.click("Play");
    hands.click("One tick back");
    assert!(!hands.app().studio.live.playing);
}

#[test]
fn the_ruler_scrubs_and_the_wheel_zooms_about_the_pointer() {
    let mut hands = editor();
    let (two, four, twelve) = (ruler(&hands, 2.0), ruler(&hands, 4.0), ruler(&hands, 12.0));
    hands.drag(four, twelve);
    assert_eq!(cursor(&mut hands), (120, 0.5));
    hands.send(Event::PointerMoved(two));
    let (unit, phase, source) = (MouseWheelUnit::Point, TouchPhase::Move, egui::MouseWheelSource::Wheel);
    hands.send(Event::MouseWheel { unit, delta: vec2(0.0, 90.0), phase, source, modifiers: Modifiers::NONE });
    hands.0.run_steps(40);
    hands.click_at(twelve);
    assert_eq!(cursor(&mut hands), (70, 0.25), "ten seconds from the pointer are now five");
}

#[test]
fn a_drag_moves_an_entry_with_its_span_and_is_one_step_to_undo() {
    let mut hands = editor();
    let (before, from) = (hands.app().studio.scenario(), hands.rect(EXPECT).center());
    hands.drag(from, pos2(ruler(&hands, 9.33).x, from.y));
    hands.rect("Expect at 0:09.3: Ann's Ire is between 0.2 and 0.3 until 0:11.3. Failed: found 0.5 at 0:10");
    assert_eq!(hands.app().studio.scenario().timeline[1].at, 9.3);
    assert_eq!(hands.app().studio.selection, Selection::Entry(1));
    assert_eq!(cursor(&mut hands).0, 0, "the drag does not scrub");
    hands.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(hands.app().studio.scenario(), before);
    assert_eq!(hands.app().studio.document.undo_label(), None);
}

#[test]
fn entries_are_added_from_the_present_and_removed() {
    let mut hands = editor();
    hands.app().studio.selection = Selection::node("Ire");
    let at = ruler(&hands, 15.0);
    right_click(&mut hands, at);
    hands.click("Add an Expect");
    let added = hands.app().studio.scenario().timeline[3].clone();
    assert!(matches!(&added.action, Action::Expect(expect) if expect.claim == Claim::Between(0.45, 0.55)), "{added:?}");
    assert_eq!(added.at, 15.0);
    for kind in ["Add an Event", "Add a Set", "Add a Near"] {
        hands.click("Add to the timeline");
        hands.click(kind);
    }
    assert_eq!(hands.app().studio.live.scene().unwrap().scenario().timeline.len(), 7, "all of them play");

    hands.click(EXPECT);
    hands.press(Modifiers::NONE, Key::Delete);
    let at = hands.rect(FIRST_POKE).center();
    right_click(&mut hands, at);
    hands.click("Remove");
    let times: Vec<f64> = hands.app().studio.scenario().timeline.iter().map(|entry| entry.at).collect();
    assert_eq!(times, [10.0, 15.0, 15.0, 15.0, 15.0]);
}

#[test]
fn the_list_turns_red_after_a_bad_edit_and_leads_to_the_failure() {
    let mut hands = editor();
    hands.click("Scenarios: 1 passed");
    hands.rect("Pokes: Passed its expectation");
    hands.app().studio.switch_scenario(1);
    hands.app().studio.edit("a weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = 0.4);
    settle(&mut hands);
    hands.rect("Scenarios: 1 failed");
    hands.click("Pokes: Failed at 0:04: expected that Ann's Ire is between 0.2 and 0.3 until 0:06, found 0.4");
    assert_eq!(cursor(&mut hands), (40, 0.4));
    assert_eq!(hands.app().studio.selection, Selection::Entry(1));
    hands.press(Modifiers::COMMAND, Key::Z);
    settle(&mut hands);
    hands.rect("Scenarios: 1 passed");
}

#[test]
fn thousands_of_entries_pile_up_and_one_at_fault_stays_on_top() {
    let mut hands = editor();
    hands.app().studio.edit("many", |draft| {
        let timeline = &mut draft.scenario_mut().timeline;
        let poke = timeline[0].action.clone();
        timeline.extend((0..5000).map(|index| Entry::new(f64::from(index) / 250.0, poke.clone())));
        let Action::Event(event) = &mut timeline[2500].action else { unreachable!() };
        event.stimulus = "Prod".into();
    });
    settle(&mut hands);
    let markers = hands.0.query_all_by_label_contains("Event at").count();
    assert!((100..300).contains(&markers), "{markers} markers");
    hands.0.get_by_label_contains("Prod to Ann. Left out");
}

#[test]
fn a_long_rerun_leaves_the_ui_thread_and_shows_progress() {
    let mut hands = editor();
    hands.app().studio.edit("a long life", |draft| draft.scenario_mut().duration = 5_000_000.0);
    hands.0.step();
    hands.rect("Rerunning");
    hands.click("Next event");
    assert_eq!(cursor(&mut hands), (20, 0.25), "the last run still answers");
    assert_eq!(hands.app().studio.live.scene().unwrap().last_step(), 200);

    hands.app().studio.edit("a day", |draft| draft.scenario_mut().duration = 86_400.0);
    settle(&mut hands);
    assert_eq!(hands.app().studio.live.scene().unwrap().last_step(), 864_000);
    assert!(hands.0.query_by_label("Rerunning").is_none());
}

#[test]
fn a_drag_does_not_cut_short_the_rerun_that_it_started() {
    let mut hands = editor();
    hands.app().studio.edit("an hour", |draft| draft.scenario_mut().duration = 3600.0);
    settle(&mut hands);
    hands.click("Next event");
    let runs = hands.app().studio.live.runs();
    for weight in [0.3, 0.4] {
        hands.app().studio.edit("a weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = weight);
        hands.app().studio.sync();
    }
    settle(&mut hands);
    assert_eq!(hands.app().studio.live.runs(), runs + 2);
    assert_eq!(cursor(&mut hands), (20, 0.4));
}

#[test]
fn an_expectation_leads_to_why() {
    let mut hands = Hands::on(Project::showcase().unwrap().1);
    let scenario = hands.app().studio.scenario();
    let is_late = |entry: &Entry| entry.at > 30.0 && entry.action.name() == "Expect";
    let index = scenario.timeline.iter().position(is_late).unwrap();
    let Action::Expect(expect) = &scenario.timeline[index].action else { unreachable!() };
    hands.app().studio.selection = Selection::Entry(index);
    hands.0.run_steps(3);
    hands.click("Ask why");
    let studio = &hands.app().studio;
    assert_eq!((studio.live.seconds(), &studio.live.who), (scenario.timeline[index].at, &expect.who));
    assert_eq!((&studio.selection, studio.side), (&Selection::node(&expect.node), Side::Why));
}
