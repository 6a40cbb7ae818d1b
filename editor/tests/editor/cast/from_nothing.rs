//! What a new user makes from an empty graph, with the pointer and the keyboard alone.

use crate::driver::Driver;
use affectgraph::{
    graph::Graph,
    lab::{Action, Claim, Scene},
};
use affectgraph_editor::{Draft, app::Command, project::Project};
use egui::{Event, Key, Modifiers, pos2};
use std::fs;

impl Driver {
    fn add_node(&mut self, typed: &str, x: f32, y: f32) {
        self.double_click_at(pos2(x, y));
        self.enter(typed);
    }

    fn wire(&mut self, from: &str, to: &str) {
        self.drag(self.rect(from).right_center(), self.rect(to).center());
        self.settle();
    }

    fn fire(&mut self, stimulus: &str, step: u64) {
        self.pause_at(step);
        self.click(&format!("Fire {stimulus} once"));
        self.pause_at(step);
    }

    fn select(&mut self, card: &str) {
        self.click_at(self.rect(card).lerp_inside(egui::vec2(0.2, 0.25)));
        self.settle();
    }
}

fn guard() -> Driver {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    driver.add_node("stim Insult", 260.0, 200.0);
    driver.add_node("sentiment Grudge", 620.0, 200.0);
    driver.wire("Stimulus Insult", "Sentiment Grudge");
    driver
}

#[test]
fn a_guards_grudge_against_bo_shows_at_once() {
    let mut driver = guard();
    driver.fire("Insult", 20);
    driver.assert_says("Unfold Grudge toward Bo, 0.50");
    driver.select("Sentiment Grudge");
    driver.assert_says("Reason +0.50");
    driver.assert_says("Grudge toward Bo  0.50");
    driver.click("Why");
    driver.settle();
    driver.assert_says("Insult from Bo at 0:02: +0.50");

    driver.click("Timeline");
    driver.pick("Add a row", "Add an Expect");
    let Action::Expect(expect) = driver.app().studio.scenario().timeline[1].action.clone() else { panic!("no Expect") };
    assert_eq!((expect.toward.as_deref(), expect.claim), (Some("Bo"), Claim::Between(0.45, 0.55)));
}

#[test]
fn a_companion_says_what_she_has_not_forgiven_and_leaves_for_good() {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    for (typed, y) in [("stim Theft", 100.0), ("stim Insult", 200.0), ("stim Apology", 300.0)] {
        driver.add_node(typed, 240.0, y);
    }
    driver.add_node("memory Wrongs", 560.0, 200.0);
    driver.type_over("Hold", "3 days");
    driver.add_node("choice Party", 840.0, 200.0);
    for stimulus in ["Theft", "Insult", "Apology"] {
        driver.wire(&format!("Stimulus {stimulus}"), "Memory Wrongs");
    }
    driver.pick("Merge", "Scale");
    driver.type_over("Weight", "0");
    driver.wire("Memory Wrongs", "Choice Party");
    driver.type_over("Option 2", "Leave");
    driver.reach("Settings of Leave");
    driver.pick("Memory of Leave", "Wrongs");
    driver.type_over("Leave lasts", "for good");
    driver.type_over("Score of Leave", "record.amount * (Wrongs > 0.9)");
    driver.pick("Give a state a line", "Leave");
    driver.send(Event::Text("I have not forgiven the {record.stimulus}, {record.actor}.".into()));

    // The theft is forgiven, so it takes two insults, and the second apology comes too late.
    for (stimulus, step) in [("Theft", 10), ("Apology", 20), ("Insult", 30), ("Insult", 50), ("Apology", 70)] {
        driver.fire(stimulus, step);
    }
    for (step, state, wrongs) in [(45, "Wait", 0.5), (60, "Leave", 1.0), (600, "Leave", 0.0)] {
        driver.pause_at(step);
        let sim = &driver.app().studio.sim;
        assert_eq!((sim.state("Party"), sim.shown_value("Wrongs")), (Some(state), Some(wrongs)), "at step {step}");
    }
    driver.click("Relationships");
    driver.assert_says("Ann says: I have not forgiven the Insult, Bo.");
}

#[test]
fn thirty_characters_are_pasted_from_a_sheet_and_a_second_scenario_uses_them() {
    let (mut driver, folder) = (guard(), tempfile::tempdir().unwrap());
    let rows = (1..=30).map(|it| format!("Guard {it}\twatch\t0,{it:02}\r\n"));
    driver.click("Cast sheet");
    driver.send(Event::Paste(format!("name\ttags\tgrudge: Bo\r\n{}", String::from_iter(rows))));
    driver.reach("Apply 30 rows");
    driver.reach("Share this cast");
    driver.app().run_command(Command::NewScenario);
    driver.enter("Night watch");
    driver.settle();
    assert_eq!(driver.app().studio.scenario().name, "Night watch");
    assert!(driver.app().studio.sim.ghost().is_none(), "the other scenario's run is no ghost of this one");
    driver.pick("Character", "Guard 30");
    driver.pick("Toward whom", "Bo");
    driver.click("Graph");
    driver.pause_at(0);
    driver.select("Sentiment Grudge");
    driver.assert_says("Grudge toward Bo  0.30");

    driver.press(Modifiers::COMMAND, Key::S);
    let graph = folder.path().join("mind.ron");
    driver.type_over("Path", graph.to_str().unwrap());
    let (_, reopened) = Project::open(&graph).unwrap();
    assert_eq!((reopened.casts.len(), reopened.scenarios.len()), (1, 2));
    for path in reopened.scenarios.iter().map(|it| folder.path().join(it.path.as_ref().unwrap())) {
        assert!(!fs::read_to_string(&path).unwrap().contains("Guard"), "the cast is kept once");
        assert_eq!(Scene::load(&path).unwrap().scenario().cast.len(), 32);
    }
}
