//! The Why tab.

use crate::driver::Driver;
use affectgraph::{Source, graph::Graph, lab::Scenario};
use affectgraph_editor::{Draft, Selection};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Insult": Stimulus(), "Hug": Stimulus(requires: [(that: "Anger < 0.5", reason: "too angry")]),
        "Anger": Emotion(decay: Never), "Shame": Emotion(),
        "Face": Label(by: Bands(of: "Anger", from: {"Calm": 0, "Furious": 0.5})),
    },
    edges: [Push(from: "Insult", to: "Shame", weight: 0.2), Push(from: "Insult", to: "Anger", weight: 0.75)])"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 30, cast: {"Ann": (), "Grak": ()}, timeline: [
    Event(at: 12, stimulus: "Insult", actor: "Grak", target: "Ann"),
    Event(at: 20, stimulus: "Hug", actor: "Ann", target: "Grak")])"#;

/// At 0:20, with the tab open.
fn asking(graph: &str) -> Driver {
    let mut draft = Draft::new(Graph::read(&Source::new("mind.ron", graph)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("s.ron", SCENARIO)).unwrap();
    let mut driver = Driver::on(draft);
    driver.app().studio.sim.pause_at(200);
    driver.press(Modifiers::NONE, Key::W);
    driver
}

#[test]
fn a_label_leads_to_its_input_to_the_event_and_back() {
    let mut driver = asking(GRAPH);
    driver.click("Ask why: Face");
    driver.0.get_by_label("Face is Furious");
    driver.click("Ask why: Anger");
    driver.click("Insult from Grak at 0:12: +0.75");
    let studio = &driver.app().studio;
    assert_eq!((studio.sim.step(), &studio.highlight.as_ref().unwrap().edges[..]), (120, &[1][..]));
    driver.0.get_by_label("For Ann at 0:20");

    // The bars follow an edit of an edge on the path.
    driver.click("Select this edge: Insult to Anger");
    driver.app().studio.edit("weight", |draft| draft.graph_mut().edge_mut(1).unwrap().weight = 0.6);
    driver.0.run_steps(3);
    driver.0.get_by_label("Insult from Grak at 0:12: +0.60");

    driver.click("Back");
    let studio = &driver.app().studio;
    assert_eq!((studio.sim.step(), &studio.selection, &studio.highlight), (200, &Selection::node("Anger"), &None));
    driver.click("Back");
    assert_eq!(driver.app().studio.selection, Selection::node("Face"));
}

#[test]
fn a_refused_event_shows_its_condition_and_links_to_whoever_it_read() {
    let mut driver = asking(GRAPH);
    (driver.app().studio.sim.who, driver.app().studio.selection) = ("Grak".into(), Selection::Entry(1));
    driver.0.run_steps(3);
    driver.0.get_by_label("Hug is refused");
    driver.0.get_by_label("Fails: too angry");
    driver.click("Ask why: Ann's Anger");
    driver.0.get_by_label("Insult from Grak at 0:12: +0.75");
}

/// The view by wire is worked out on another thread.
fn wait_for(driver: &mut Driver, label: &str) {
    for _ in 0..3000 {
        if driver.0.query_by_label(label).is_some() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        driver.0.step();
    }
    driver.0.get_by_label(label);
}

#[test]
fn paths_that_cancel_show_apart_by_wire() {
    let mut driver = asking(
        r#"Graph(format: 1,
        nodes: {"Insult": Stimulus(), "Hug": Stimulus(), "Pride": Formula(is: "Insult"),
            "Anger": Emotion(range: (-1, 1), decay: Never)},
        edges: [Push(from: "Insult", to: "Anger", weight: 0.5), Push(from: "Pride", to: "Anger", weight: -0.4)])"#,
    );
    driver.click("Ask why: Anger");
    driver.0.get_by_label("Insult from Grak at 0:12: +0.10");
    driver.click("By wire");
    wait_for(&mut driver, "Push from Insult: +0.50");
    assert!(driver.0.query_by_label("Insult from Grak at 0:12: +0.10").is_none());

    // A bar selects its edge, and the bars follow an edit of it.
    driver.click("Push from Pride: −0.40");
    assert_eq!(driver.app().studio.selection, Selection::Edge(1));
    driver.app().studio.edit("weight", |draft| draft.graph_mut().edge_mut(1).unwrap().weight = -0.2);
    wait_for(&mut driver, "Push from Pride: −0.20");
    driver.click("By origin");
    driver.0.get_by_label("Insult from Grak at 0:12: +0.30");
}
