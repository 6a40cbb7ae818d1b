//! Said lines, retellings and skips.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Action, Scenario},
};
use affectgraph_editor::{Draft, Selection};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Theft": Stimulus(),
        "Crimes": Memory(hold: 600),
        "Talk": Choice(
            options: {"Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true, lasts: 2)},
            states: {"Tell": (lines: ["{subject}, watch out for {record.actor}."])},
        ),
    },
    edges: [Push(from: "Theft", to: "Crimes", weight: 0.5)])"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 30, cast: {"Bo": (), "Ann": (), "Grak": ()}, timeline: [
    Event(at: 1, stimulus: "Theft", actor: "Grak", target: "Ann"),
    Near(at: 5, who: "Ann", subject: "Bo", nearness: 1)])"#;

fn gossip() -> Driver {
    let mut draft = Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("s.ron", SCENARIO)).unwrap();
    Driver::on(draft)
}

#[test]
fn a_said_line_leads_to_its_record_and_its_retelling() {
    let mut driver = gossip();
    driver.click("Said");
    driver.click_at(driver.0.get_by_label_contains("Bo, watch out for Grak.").rect().center());
    driver.0.run_steps(3);
    let studio = &driver.app().studio;
    assert_eq!((&*studio.sim.who, &studio.selection), ("Ann", &Selection::node("Talk")));
    driver.0.get_by_label("Recalls Theft from Grak to Ann");
    driver.click("Step");
    driver.0.get_by_label("Ann tells Bo of it.");
}

#[test]
fn a_skip_is_added_and_its_length_decides_what_is_forgotten() {
    let mut driver = gossip();
    driver.app().studio.sim.who = "Ann".into();
    driver.app().studio.sim.pause_at(100);
    driver.click("Add to the timeline");
    driver.click("Add a Skip");
    let crimes_after = |driver: &mut Driver| {
        driver.app().studio.sim.pause_at(200);
        driver.0.run_steps(3);
        driver.app().studio.sim.value("Crimes").unwrap()
    };
    // The record is held for ten minutes, and a new Skip is of an hour.
    assert_eq!(crimes_after(&mut driver), 0.0);
    driver.click_at(driver.0.get_by_role_and_label(egui::Role::SpinButton, "Skips").rect().center());
    driver.press(Modifiers::COMMAND, Key::A);
    driver.enter("60");
    assert!(matches!(&driver.app().studio.scenario().timeline[2].action, Action::Skip(skip) if skip.seconds == 60.0));
    assert_eq!(crimes_after(&mut driver), 0.5);

    for (typed, seconds) in [("2,5 Days", 216_000.0), ("8h", 28_800.0), ("3 months", 28_800.0), ("1e2", 100.0)] {
        driver.click_at(driver.0.get_by_role_and_label(egui::Role::SpinButton, "Skips").rect().center());
        driver.press(Modifiers::COMMAND, Key::A);
        driver.enter(typed);
        let action = &driver.app().studio.scenario().timeline[2].action;
        assert!(matches!(action, Action::Skip(skip) if skip.seconds == seconds), "{typed}: {action}");
    }
}
