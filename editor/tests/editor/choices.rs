//! Choices on the canvas and in the debugger.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::{Among, Choice, EdgeKind, Graph, NodeKind, Point},
    lab::{Action, Claim, Scenario},
};
use affectgraph_editor::{
    Draft, Selection, SideTab,
    nodes::connection,
    panels::canvas::geometry::{GraphGeometry, WireKind},
};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

pub const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Hunger": Drive(rest: 1), "Warmth": Trait(value: 0.5), "Fear": Emotion(decay: Never), "Joy": Emotion(decay: Never),
        "Bang": Stimulus(), "Eat": Stimulus(),
        "Relish": Formula(is: "Eat * am(actor) * Hunger"),
        "Plan": Choice(every: 0.1, commitment: 0.05, options: {
            "Eat": (score: "Hunger * near(target)", among: Near, perform: "Eat", witnessed: true, lasts: 2),
            "Wander": (score: "0.2"),
        }),
        "Full": Formula(is: "Plan is 'Eat'"), "Liking": Sentiment(), "Gift": Stimulus(details: {"item": Subject}),
    },
    edges: [
        Push(from: "Eat", to: "Hunger", weight: -0.9, on: Actor), Push(from: "Bang", to: "Fear", weight: 0.3),
        Push(from: "Relish", to: "Joy", weight: 0.5), Push(from: "Relish", to: "Warmth", weight: 0.1)])"#;

/// Ann wanders, finds fruit at step 10, and eats the nearer at step 11 while Bo looks on. Her Hunger is then 0.1.
pub const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 10,
    cast: {"Ann": (), "Bo": (values: {"Hunger": 0}), "Cy": ()}, things: {"Apple": (), "Pear": ()},
    timeline: [
        Near(at: 0, who: "Bo", subject: "Ann", nearness: 1),
        Near(at: 1, who: "Ann", subject: "Apple", nearness: 0.8),
        Near(at: 1, who: "Ann", subject: "Pear", nearness: 0.4),
        Expect(at: 2, who: "Ann", node: "Plan", is: "Eat", toward: "Apple"),
    ])"#;

fn meal(step: u64, selected: &str) -> Driver {
    let mut draft = Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap());
    *draft.scenario_mut() = Scenario::read(&Source::new("s.ron", SCENARIO)).unwrap();
    let mut driver = Driver::on(draft);
    driver.app().studio.sim.pause_at(step);
    driver.app().studio.selection = Selection::node(selected);
    driver.0.run_steps(3);
    driver
}

fn choice(driver: &mut Driver, name: &str) -> Choice {
    driver.0.run_steps(3);
    assert!(!driver.app().studio.sim.graph_faults.has_errors(), "{}", driver.app().studio.sim.graph_faults);
    driver.app().studio.graph().node(name).unwrap().choice().unwrap().clone()
}

#[test]
fn wires_build_a_choice_that_runs() {
    let mut driver = meal(0, "Plan");
    driver.app().studio.add_node(NodeKind::Choice, "Reflex", Point::new(0.0, 0.0), Some("Fear")).unwrap();
    for (from, to) in [("Liking", "Reflex"), ("Reflex", "Bang"), ("Reflex", "Plan")] {
        driver.app().studio.connect(from, to);
    }
    let reflex = choice(&mut driver, "Reflex");
    assert_eq!((reflex.states(), reflex.performs()), (vec!["Wait", "Fear", "Liking", "Bang", "Nothing"], vec!["Bang"]));
    assert_eq!(reflex.options.get("Liking").unwrap().among, Among::Near);
    assert_eq!(choice(&mut driver, "Plan").yields_to, ["Reflex"]);

    let graph = driver.app().studio.graph();
    let picture = GraphGeometry::of(&graph);
    let wire = |from, to| {
        let ends = picture.card(&graph, from).zip(picture.card(&graph, to));
        picture.wires.iter().find(|wire| Some((wire.from, wire.to)) == ends).map(|wire| wire.kind.clone())
    };
    assert!(wire("Fear", "Reflex") == Some(WireKind::Read) && wire("Reflex", "Bang") == Some(WireKind::Performs));
    for (from, to, reason) in [
        ("Bang", "Plan", "between events"),
        ("Hunger", "Plan", "already"),
        ("Plan", "Eat", "already"),
        ("Fear", "Gift", "a detail"),
        ("Plan", "Reflex", "each other"),
        ("Plan", "Joy", "not a number"),
    ] {
        assert!(connection(&graph, from, to).unwrap_err().contains(reason), "{from} to {to}");
    }
}

#[test]
fn only_events_can_be_wired_into_a_trait() {
    let mut driver = meal(0, "Warmth");
    for (from, kind) in [("Bang", EdgeKind::Push), ("Joy", EdgeKind::Relay)] {
        driver.app().studio.connect(from, "Warmth");
        let graph = driver.app().studio.graph();
        let link = graph.edges().next_back().unwrap();
        assert_eq!((link.from, link.edge.kind, link.edge.weight), (from, kind, 0.05));
    }
    assert!(connection(&driver.app().studio.graph(), "Full", "Warmth").unwrap_err().contains("only an event"));
}

#[test]
fn a_pick_on_the_timeline_leads_to_every_score() {
    let mut driver = meal(90, "Joy");
    driver.click("Plan at 0:01.1: Eat · Apple");
    assert_eq!(driver.app().studio.sim.step(), 11);
    for text in [
        "Plan is Eat · Apple",
        "Eat · Apple: 0.8",
        "Eat · Pear: 0.4",
        "0.4 behind Apple",
        "Wander: 0.25",
        "commitment +0.05",
        "near(target) 0.8",
    ] {
        driver.0.get_by_label(text);
    }
    let term = driver.0.get_all_by_label("Hunger 1").next().unwrap().rect().center();
    driver.click_at(term);
    driver.0.get_by_label("Hunger is 1.00");
}

#[test]
fn a_performed_event_is_a_cause_with_a_moment_and_pushes() {
    let mut driver = meal(90, "Joy");
    driver.press(Modifiers::NONE, Key::W);
    driver.click("Eat to Apple at 0:01.1: +0.50");
    assert_eq!(driver.app().studio.sim.step(), 11);
    (driver.app().studio.side_tab, driver.app().studio.selection) = (SideTab::Step, Selection::node("Plan"));
    driver.0.run_steps(3);
    for text in ["Ann chose to do it.", "Relish: 1", "Warmth: +0.1", "State: Eat · Apple", "Eat · Pear: 0.4"] {
        driver.0.get_by_label(text);
    }
}

#[test]
fn a_choice_is_plotted_as_a_band_with_its_expectations() {
    let mut driver = meal(0, "Plan");
    let band = &driver.app().dock.plots.figure.bands[0];
    let picks: Vec<_> = (0..band.states.len()).map(|index| (band.states[index].0, band.text(index))).collect();
    let expected = [(0.0, "Nothing"), (0.1, "Wander"), (1.1, "Eat · Apple"), (3.1, "Wander")];
    assert_eq!(picks, expected.map(|(at, text)| (at, text.to_owned())));
    assert!(band.boxes[0].met);
}

#[test]
fn a_new_expectation_takes_the_pick_with_its_subject() {
    let mut driver = meal(25, "Plan");
    driver.click("Add to the timeline");
    driver.click("Add an Expect");
    let Action::Expect(expect) = driver.app().studio.scenario().timeline[4].action.clone() else { panic!() };
    assert_eq!((expect.claim, expect.toward.as_deref()), (Claim::Is("Eat".into()), Some("Apple")));
}
