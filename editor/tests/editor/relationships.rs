//! Feelings about someone in the whole window: their wires, Why toward a subject, triggers, and those who leave.

use crate::driver::Driver;
use affectgraph::{Source, graph::Graph, lab::Scenario};
use affectgraph_editor::{
    Draft, Selection, SideTab,
    panels::canvas::geometry::{GraphGeometry, WireKind},
    project::Project,
    simulation::Skip,
    studio::Studio,
};
use egui::Event;
use egui_kittest::kittest::Queryable;

/// It has every field that is about someone.
pub const GRAPH: &str = r#"Graph(format: 1, named: ["player"],
    nodes: {
        "Patience": Signal(value: 1),
        "Insult": Stimulus(),
        "Apology": Stimulus(),
        "Slander": Stimulus(details: {"rival": Subject, "spite": Number, "hearers": Subjects}),
        "Snap": Stimulus(when: "Opinion < -0.5", among: Known("Grudge")),
        "Anger": Emotion(decay: Never),
        "Grudge": Memory(range: (0, 2), hold: 100, pace: "Patience", description: "Wrongs that still sting"),
        "Liking": Sentiment(range: (-1, 1), decay: Never, pace: "Patience"),
        "Opinion": Formula(over: Remembered("Grudge"), total: Min),
        "Shame": Formula(is: "1 + Liking[it]", over: Listed("hearers"), total: Mean),
        "Echo": Formula(is: "Rival.Anger + Opinion[player]"),
        "Stance": Label(by: Bands(of: "Opinion", from: {"Foe": -2, "Friend": -0.5})),
        "Rival": Choice(options: {"Hate": (score: "Grudge[it]", among: Remembered("Grudge"))}),
        "Plan": Choice(by: Lottery(2), options: {
            "Talk": (score: "0.5", among: Near, perform: "Slander", with: {"rival": "Rival", "spite": "Anger"}, lasts: 5),
        }),
    },
    edges: [
        Push(from: "Insult", to: "Grudge", weight: 0.4),
        Push(from: "Insult", to: "Grudge", weight: 0.2, only: "Anger > 0.9"),
        Push(from: "Apology", to: "Grudge", weight: 0, merge: Scale, about: "all"),
        Push(from: "Apology", to: "Liking", weight: 0, merge: Set, about: "Rival"),
        Push(from: "Shame", to: "Anger", weight: 0.1),
        Push(from: "Snap", to: "Anger", weight: 0.5),
        Rest(from: "Grudge", to: "Opinion", weight: -1),
        Rest(from: "Liking", to: "Opinion", weight: 1),
    ],
)"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 20, named: {"player": "Bo"},
    cast: {"Ann": (), "Bo": (), "Cy": (tags: ["orc"])},
    timeline: [
        Event(at: 1, stimulus: "Insult", actor: "Bo", target: "Ann"),
        Event(at: 2, stimulus: "Insult", actor: "Cy", target: "Ann", intensity: 0.5),
        Event(at: 4, stimulus: "Insult", actor: "Bo", target: "Ann"),
        Tag(at: 6, who: "Cy", tag: "orc", has: false),
        Set(at: 8, who: "Ann", node: "Liking", toward: "Cy", value: 0.5),
        Leave(at: 10, who: "Bo"),
        Expect(at: 12, who: "Ann", node: "Stance", toward: "Cy", is: "Friend"),
    ],
)"#;

pub fn draft() -> Draft {
    let mut draft = Draft::new(Graph::read(&Source::new("graph", GRAPH)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("scenario", SCENARIO)).unwrap();
    draft
}

pub fn quarrel(step: u64, node: &str) -> Driver {
    let mut driver = Driver::on(draft());
    let studio = &mut driver.app().studio;
    assert!(!studio.sim.graph_faults.has_errors(), "{}", studio.sim.graph_faults);
    assert!(!studio.sim.scenario_faults.has_errors(), "{}", studio.sim.scenario_faults);
    studio.sim.pause_at(step);
    studio.selection = Selection::node(node);
    driver.0.run_steps(4);
    driver
}

#[test]
fn every_way_of_reading_has_a_wire() {
    let graph = draft().graph;
    let picture = GraphGeometry::of(&graph);
    let reads = picture.wires.iter().filter(|wire| matches!(wire.kind, WireKind::Read | WireKind::ReadByEdge(_)));
    let mut reads =
        Vec::from_iter(reads.map(|it| format!("{}>{}", picture.cards[it.from].name, picture.cards[it.to].name)));
    reads.sort();
    let expected = "Anger>Echo Anger>Grudge Anger>Plan Grudge>Rival Grudge>Snap Liking>Shame Opinion>Echo \
        Opinion>Snap Opinion>Stance Patience>Grudge Patience>Liking Rival>Echo Rival>Liking Rival>Plan";
    assert_eq!(reads.join(" "), expected);
}

#[test]
fn a_card_shows_its_description_on_hover() {
    let mut driver = quarrel(0, "Anger");
    driver.send(Event::PointerMoved(driver.rect("Memory Grudge").center_top() + egui::vec2(0.0, 4.0)));
    driver.0.run_steps(60);
    driver.assert_says("Wrongs that still sting");
}

#[test]
fn why_explains_a_value_toward_one_subject() {
    let mut driver = quarrel(50, "Stance");
    driver.assert_says("Stance toward Cy: Friend");
    driver.click("Why Stance toward Bo");
    driver.assert_says("Stance toward Bo is Foe");
    driver.click("Ask why: Opinion toward Bo");
    driver.assert_says("Opinion toward Bo is −0.80");
    driver.assert_says("Insult from Bo at 0:04: −0.40");
    assert!(driver.0.query_by_label_contains("Insult from Cy at 0:02: −0.20").is_none());
    driver.click("Explain toward");
    driver.0.run_steps(3);
    driver.0.query_all_by_label("Cy").next_back().unwrap().click();
    driver.0.run_steps(4);
    driver.assert_says("Insult from Cy at 0:02: −0.20");
    driver.click("Back");
    driver.assert_says("Stance toward Bo is Foe");
}

#[test]
fn a_trigger_shows_on_the_timeline_and_in_the_debugger() {
    let mut driver = quarrel(40, "Anger");
    // The second insult is at 0:04, and the next tick ends with the formula true.
    driver.app().studio.sim.skip(Skip::NextEvent);
    assert_eq!(driver.app().studio.sim.step(), 41);
    driver.app().studio.sim.pause_at(0);
    driver.click("Trigger at 0:04.1: Snap from Bo to Ann");
    driver.0.run_steps(3);
    assert_eq!((driver.app().studio.sim.step(), driver.app().studio.side_tab), (41, SideTab::Why));
    driver.assert_says("Ask why: Ann's Opinion toward Bo");
    driver.click("Step");
    driver.assert_says("It started itself");
    driver.assert_says("Anger: +0.5");
    driver.app().studio.selection = Selection::node("Opinion");
    driver.app().studio.sim.pause_at(40);
    driver.0.run_steps(3);
    driver.assert_says("Grudge: skipped");
    driver.pick("Toward whom", "All together");
    driver.assert_says("Only the lowest counts");
}

#[test]
fn one_who_has_left_has_no_values_but_is_still_a_subject() {
    let mut driver = quarrel(150, "Opinion");
    driver.assert_says("Opinion toward Bo: −0.80");
    driver.click("Fire Insult at Ann");
    driver.assert_says("Opinion toward Bo: −1.20");
    driver.app().studio.sim.who = "Bo".into();
    driver.0.run_steps(4);
    driver.assert_says("Bo is not there at this moment");
    assert_eq!(driver.app().studio.sim.presence("Bo"), Some(&[0..=99][..]));
}

#[test]
fn the_sandbox_binds_a_graph_s_names_and_is_not_saved_for_that() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mind.ron");
    std::fs::write(&path, GRAPH).unwrap();
    let (mut project, draft) = Project::open(&path).unwrap();
    let mut studio = Studio::new(draft);
    assert_eq!(
        (studio.scenario().named.get("player").unwrap().as_str(), studio.sim.scenario_faults.has_errors()),
        ("Bo", false)
    );
    project.save(&mut studio).unwrap();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
