//! The Step tab and breakpoints.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Scenario, Trigger},
};
use affectgraph_editor::{Draft, Selection};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

/// Bo bites Ann at step 20. Her Fear is then 0.8, and falls by 0.01 a tick.
pub fn cellar() -> Driver {
    let graph = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Fear": Emotion(decay: Linear(0.1)), "Pride": Emotion(),
        "Gloom": Mood(decay: Never), "Fatigue": Mood(decay: Never)}, edges: [
        Push(from: "Bite", to: "Fear", weight: 0.8), Push(from: "Fear", to: "Gloom", weight: 0.5),
        Push(from: "Gloom", to: "Fatigue", weight: 2), Push(from: "Bite", to: "Pride", weight: 0.3, on: Actor)])"#;
    let scenario = r#"Scenario(format: 1, graph: "g.ron", duration: 60, cast: {"Ann": (tags: []), "Bo": (tags: [])},
        timeline: [Event(at: 2, stimulus: "Bite", actor: "Bo", target: "Ann")])"#;
    let mut draft = Draft::new(Graph::read(&Source::new("g.ron", graph)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("s.ron", scenario)).unwrap();
    Driver::on(draft)
}

fn wires_at(driver: &mut Driver, step: u64) -> Vec<String> {
    driver.app().studio.sim.pause_at(step);
    driver.0.run_steps(2);
    let app = driver.app();
    let labels = app.side.step.wire_labels(&app.studio.sim, app.studio.side_tab);
    labels.into_iter().flatten().map(|text| text.clone().unwrap_or_default()).collect()
}

fn play_until_paused(driver: &mut Driver) -> u64 {
    for _ in 0..200 {
        driver.0.step();
        if !driver.app().studio.sim.playing {
            driver.0.step();
            return driver.app().studio.sim.step();
        }
    }
    panic!("it never paused");
}

#[test]
fn the_wave_moves_one_edge_a_tick_and_the_sum_adds_up() {
    let mut driver = cellar();
    assert!(wires_at(&mut driver, 20).is_empty());
    driver.click("Step");
    assert_eq!(wires_at(&mut driver, 19), ["", "", "", ""]);
    assert_eq!(wires_at(&mut driver, 20), ["+0.8", "+0.4/s", "", ""]);
    driver.app().studio.selection = Selection::node("Gloom");
    assert_eq!(wires_at(&mut driver, 21), ["", "+0.395/s", "+0.08/s", ""]);
    for line in ["Old value: 0.04", "Fear: +0.395", "Pushes: +0.0395", "Clamp: 0", "New value: 0.0795"] {
        driver.0.get_by_label(line);
    }
}

#[test]
fn an_event_is_stepped_through_its_participants() {
    let mut driver = cellar();
    driver.click("Step");
    wires_at(&mut driver, 20);
    driver.0.get_by_label("Fear: +0.8");
    driver.click("Next participant");
    assert_eq!(driver.app().studio.sim.who, "Bo");
    driver.0.get_by_label("Pride: +0.3");
    assert_eq!(wires_at(&mut driver, 20), ["", "", "", "+0.3"]);
    driver.click("Previous participant");
    driver.0.get_by_label("Ann, the target");
}

#[test]
fn playing_stops_exactly_on_a_hit_at_any_speed() {
    for speed in [10.0, 777.0] {
        let mut driver = cellar();
        driver.app().studio.selection = Selection::node("Gloom");
        ["Breakpoints", "Break when…", "Gloom rises to 1"].into_iter().for_each(|label| driver.click(label));
        (driver.app().studio.sim.speed, driver.app().studio.sim.playing) = (speed, true);
        // After n ticks Gloom is 0.04 n − 0.00025 n (n − 1): 0.9825 after 30, and past 1 after 31.
        assert_eq!(play_until_paused(&mut driver), 51);
        driver.0.get_by_label("Breakpoint 1 at 0:05.1: Ann's Gloom rises to 1");
    }
}

#[test]
fn run_to_next_chooses_whoever_was_hit_and_comes_back_from_a_miss() {
    let mut driver = cellar();
    ["Breakpoints", "Add a breakpoint", "A formula becomes true"].into_iter().for_each(|label| driver.click(label));
    driver.app().studio.sim.breakpoints.list[0].trigger = Trigger::Holds { formula: "Prdie > 0".into() };
    driver.0.run_steps(2);
    driver.0.get_by_label_contains("Prdie");
    driver.app().studio.sim.breakpoints.list[0].trigger = Trigger::Holds { formula: "Pride > 0".into() };
    driver.click("Enable breakpoint 1");
    assert!(!driver.app().studio.sim.breakpoints.any_armed());
    driver.click("Enable breakpoint 1");
    driver.click("Run to next");
    assert_eq!((play_until_paused(&mut driver), driver.app().studio.sim.who.as_str()), (20, "Bo"));
    driver.click("Run to next");
    assert_eq!(play_until_paused(&mut driver), 20);
    driver.0.get_by_label_contains("No breakpoint is hit");
    driver.click("Remove breakpoint 1");
    assert!(driver.app().studio.sim.breakpoints.list.is_empty());
}

#[test]
fn keys_leave_the_selection_alone_while_a_menu_is_open() {
    let mut driver = cellar();
    driver.app().studio.selection = Selection::node("Gloom");
    ["Breakpoints", "Break when…"].into_iter().for_each(|label| driver.click(label));
    driver.press(Modifiers::NONE, Key::Delete);
    driver.press(Modifiers::NONE, Key::Escape);
    assert!(driver.0.query_by_label("Gloom rises to 1").is_none());
    assert_eq!(driver.app().studio.selection, Selection::node("Gloom"));
    driver.press(Modifiers::NONE, Key::Escape);
    assert_eq!(driver.app().studio.selection, Selection::Nothing);
}

/// Bo gives Ann a rose at step 20.
fn courtship() -> Driver {
    let graph = r#"Graph(format: 1, nodes: {"Gift": Stimulus(details: {"item": Subject, "worth": Number(1)}),
        "Delight": Formula(is: "am(target) * event.worth"), "Thrift": Formula(is: "am(actor) * Gift"),
        "Joy": Emotion(), "Cheer": Mood(), "Gifts": Memory(hold: 10)}, edges: [
        Push(from: "Delight", to: "Joy", weight: 0.8), Relay(from: "Joy", to: "Cheer", weight: 0.5),
        Push(from: "Delight", to: "Gifts", weight: 0.2), Push(from: "Delight", to: "Gifts", weight: 0.6, about: "item")])"#;
    let scenario = r#"Scenario(format: 1, graph: "g.ron", duration: 60, cast: {"Ann": (), "Bo": ()}, things: {"Rose": ()},
        timeline: [Event(at: 2, stimulus: "Gift", actor: "Bo", target: "Ann", details: {"item": "Rose", "worth": 0.5})])"#;
    let mut draft = Draft::new(Graph::read(&Source::new("g.ron", graph)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("s.ron", scenario)).unwrap();
    Driver::on(draft)
}

#[test]
fn an_appraisal_shows_its_numbers_and_its_wires_carry_only_in_the_event() {
    let mut driver = courtship();
    driver.click("Step");
    assert_eq!(wires_at(&mut driver, 20), ["+0.4", "+0.2", "+0.1", "+0.3"]);
    for line in ["Delight: 0.5", "event.worth: 0.5", "Gifts about Rose: +0.3", "Cheer: +0.2"] {
        driver.0.get_by_label(line);
    }
    assert!(driver.0.query_by_label("Thrift: 0").is_none());
    driver.click("1 came to 0");
    driver.0.run_steps(20);
    driver.0.get_by_label("am(actor): 0");
    driver.app().studio.selection = Selection::node("Gifts");
    assert_eq!(wires_at(&mut driver, 30), ["", "", "", ""]);
    driver.0.get_by_label("Gift, about Bo: +0.1");
    driver.click("Feelings");
    driver.0.get_by_label_contains("Ann remembers in Gifts: Gift, about Rose, 0.30, 0:09 left");
}

#[test]
fn why_lights_the_way_from_an_event_to_its_appraisal() {
    let mut driver = courtship();
    driver.app().studio.selection = Selection::node("Delight");
    driver.app().studio.sim.pause_at(50);
    driver.click("Why");
    driver.0.run_steps(5);
    driver.0.get_by_label("event.worth: 0.5");
    driver.click("Gift (Rose) from Bo at 0:02: +0.50");
    assert_eq!(driver.app().studio.highlight.as_ref().unwrap().reads, [("Gift".to_owned(), "Delight".to_owned())]);
}

#[test]
fn a_cell_changes_only_the_edge_about_its_own_subject() {
    let mut driver = courtship();
    driver.app().studio.selection = Selection::Edge(3);
    driver.click("Weights");
    driver.enter("0.9");
    let graph = driver.app().studio.graph();
    let edges: Vec<_> = graph.edges().skip(2).map(|link| (link.edge.weight, link.edge.about.as_deref())).collect();
    assert_eq!(edges, [(0.2, None), (0.9, Some("item"))]);
}
