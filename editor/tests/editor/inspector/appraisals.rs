//! The forms of Fuzzy nodes, Memories, details and appraisals.

use super::Desk;
use affectgraph::{
    graph::{Body, Detail, EdgeKind, Fuzzy, Merge, NodeKind, Over, Point, Role},
    lab::{Action, EventEntry, Given},
};
use affectgraph_editor::studio::{Selection, Studio};
use egui::{Key, vec2};
use egui_kittest::kittest::NodeT;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Health": Signal(value: 0.5),
        "Light": Signal(value: 1),
        "Noise": Signal(),
        "Gift": Stimulus(details: {"item": Subject, "worth": Number, "virtues": Subjects}),
        "Wave": Stimulus(),
        "Taste": Sentiment(range: (-1, 1), decay: Never),
        "Delight": Formula(is: "event.worth * has(item)"),
        "Joy": Emotion(decay: Never),
        "Cheer": Mood(decay: Never),
    },
    edges: [Push(from: "Delight", to: "Taste", weight: 0.5, about: "item")],
)"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 60,
    cast: {"Ann": (), "Bo": ()},
    things: {"Rose": (), "Ring": (), "Kindness": ()},
    timeline: [
        Event(at: 5, stimulus: "Gift", actor: "Bo", target: "Ann", details: {"item": "Ring", "worth": 0.5, "virtues": ["Kindness"]}),
    ],
)"#;

impl Desk {
    fn judging(selection: Selection) -> Self {
        let mut desk = Self::with(GRAPH, SCENARIO);
        desk.select(selection);
        desk
    }

    fn does(&mut self, action: impl FnOnce(&mut Studio)) {
        action(self.0.state_mut());
        self.settle();
    }

    fn add(&mut self, kind: NodeKind, name: &str, from: &str) {
        self.does(|studio| drop(studio.add_node(kind, name, Point::default(), Some(from)).unwrap()));
    }

    fn fuzzy(&self) -> Fuzzy {
        let Body::Fuzzy(fuzzy) = self.body("Alarm") else { panic!("not a Fuzzy") };
        fuzzy
    }

    fn event(&self, index: usize) -> EventEntry {
        let Action::Event(event) = self.studio().scenario().timeline[index].action.clone() else { panic!("no event") };
        event
    }

    #[track_caller]
    fn assert_value(&self, node: &str, expected: f32) {
        self.assert_sound();
        let value = self.studio().live.value(node).unwrap();
        assert!((value - expected).abs() < 1e-4, "{node} is {value}, not {expected}");
    }
}

#[test]
fn a_fuzzy_node_is_built_by_wires_and_ruled_on_a_grid() {
    let mut desk = Desk::judging(Selection::Nothing);
    desk.add(NodeKind::Fuzzy, "Alarm", "Health");
    desk.assert_value("Alarm", 0.5);
    desk.does(|studio| studio.connect("Light", "Alarm"));
    // The centroids of the triangles (0.5, 1, 1) and (0, 0, 0.5).
    desk.assert_value("Alarm", 2.5 / 3.0);
    desk.pick("Health is Middle and Light is High", "Low");
    desk.assert_value("Alarm", 0.5 / 3.0);
    desk.pick("Method", "Middle of maximum");
    desk.assert_value("Alarm", 0.0);
    desk.pick("Health is Low and Light is Low", "No rule");
    assert_eq!(desk.fuzzy().rules.len(), 8);
    desk.pick("Add an input", "Noise");
    desk.pick("Noise in rule 1", "High");
    assert_eq!(desk.fuzzy().rules[0].when.len(), 3);
    desk.assert_sound();
}

#[test]
fn rules_follow_sets_and_inputs() {
    let mut desk = Desk::judging(Selection::Nothing);
    desk.add(NodeKind::Fuzzy, "Alarm", "Health");
    let first = desk.fuzzy();
    desk.pick("Add an input", "Light");
    desk.click("Remove input Light");
    assert_eq!(desk.fuzzy(), first);
    desk.enter("Name of the set of Health", "Hurt");
    desk.enter("Name of the set of the result", "Calm");
    desk.pick("Input 1", "Noise");
    let rule = desk.fuzzy().rules[0].clone();
    assert_eq!((rule.when.get("Noise").unwrap().as_str(), rule.then.as_str()), ("Hurt", "Calm"));
    desk.click("Set High of Noise");
    desk.click("Remove set High of Noise, with its rules");
    desk.click("Add a set to the result");
    assert_eq!((desk.fuzzy().rules.len(), desk.fuzzy().sets.len()), (2, 4));
    desk.assert_sound();
}

#[test]
fn dragging_a_corner_is_one_step_and_keeps_the_order() {
    let mut desk = Desk::judging(Selection::Nothing);
    desk.add(NodeKind::Fuzzy, "Alarm", "Health");
    desk.drag("Top of Middle of the result", vec2(400.0, 0.0));
    assert_eq!(desk.fuzzy().sets.get("Middle").unwrap().0, [0.0, 1.0, 1.0, 1.0]);
    desk.assert_value("Alarm", 2.0 / 3.0);
    desk.enter("Top of the set of the result", "0,25");
    desk.drag("Start of Middle of the result", vec2(400.0, 0.0));
    assert_eq!(desk.fuzzy().sets.get("Middle").unwrap().0, [0.25, 0.25, 1.0, 1.0]);
    assert_eq!(desk.undo_all(), 4);
}

#[test]
fn a_memory_lists_its_records_and_is_expected_toward_a_subject() {
    let mut desk = Desk::judging(Selection::Nothing);
    desk.add(NodeKind::Memory, "Gifts", "Gift");
    desk.click("Push from Gift to Gifts");
    desk.pick("About", "item");
    assert!(desk.says("leaves a record of 0.5 in Gifts about the item"));
    desk.select(Selection::node("Gifts"));
    desk.enter("Hold", "5");
    desk.enter("Fade", "20");
    desk.does(|studio| studio.live.stop_at(150));
    // Five seconds into a fade of twenty.
    desk.assert_value("Gifts", 0.375);
    assert!(desk.says("Gift, about Ring"));
    desk.enter("Steps", "2");
    desk.assert_value("Gifts", 0.5);
    desk.pick("Total", "Count");
    desk.assert_value("Gifts", 1.0);
    desk.select(Selection::Entry(0));
    desk.pick("Kind", "Expect");
    desk.pick("Node", "Gifts");
    desk.pick("Toward", "Ring");
    desk.assert_sound();
}

#[test]
fn an_appraisal_names_its_stimuli_and_only_pushes() {
    let mut desk = Desk::judging(Selection::node("Delight"));
    assert!(desk.says("Run by Gift") && !desk.says("Run by Wave"));
    desk.does(|studio| studio.connect("Delight", "Joy"));
    assert!(desk.control("Gain").accesskit_node().is_disabled());
    assert!(desk.says("A result of 1 for any participant moves Joy by 0.5"));
    desk.pick("Acts on", "Target");
    desk.pick("Merge", "Mean");
    assert!(desk.says("for the target moves Joy halfway to 0.5"));
    let edge = desk.studio().graph().edge(1).unwrap().edge.clone();
    assert_eq!((edge.on, edge.merge), (Some(Role::Target), Some(Merge::Mean)));
    desk.does(|studio| studio.connect("Joy", "Cheer"));
    desk.click("Relay");
    desk.enter("Weight", "2");
    assert_eq!(desk.studio().graph().edge(2).unwrap().edge.kind, EdgeKind::Relay);
    desk.does(|studio| studio.live.stop_at(60));
    desk.assert_value("Joy", 0.125);
    desk.assert_value("Cheer", 0.5);
}

#[test]
fn decay_options_are_set_and_outlast_a_change_of_kind() {
    let mut desk = Desk::judging(Selection::node("Joy"));
    desk.enter("Hold", "3");
    desk.pick("Pace", "Health");
    desk.pick("Merge", "Formula");
    desk.type_over("Merge formula", "max(old, new)");
    desk.pick("Kind", "Drive");
    let Body::Drive(drive) = desk.body("Joy") else { panic!("not a Drive") };
    assert_eq!((drive.hold, drive.pace.as_deref()), (3.0, Some("Health")));
    assert_eq!(drive.merge, Merge::Formula("max(old, new)".into()));
    desk.select(Selection::node("Taste"));
    desk.pick("Over", "All it knows");
    assert!(matches!(desk.body("Taste"), Body::Sentiment(taste) if taste.over == Over::All));
    desk.assert_sound();
}

#[test]
fn formulas_edges_and_events_follow_a_detail() {
    let mut desk = Desk::judging(Selection::node("Gift"));
    desk.enter("Detail 1", "two words");
    assert!(desk.says("one plain word"));
    desk.enter("Detail 1", "present");
    assert!(matches!(desk.body("Delight"), Body::Formula(formula) if formula.is == "event.worth * has(present)"));
    assert_eq!(desk.studio().graph().edge(0).unwrap().edge.about.as_deref(), Some("present"));
    desk.pick("Add a detail", "A new one");
    desk.pick("Kind of detail1", "Subject");
    desk.click("Remove detail virtues");
    assert_eq!(desk.event(0).to_string(), "Gift from Bo to Ann (Ring; worth 0.5; Rose)");
    desk.select(Selection::node("Wave"));
    desk.pick("Add a detail", "worth");
    assert!(desk.studio().graph().node("Wave").unwrap().details().eq([("worth", &Detail::Number(None))]));
    desk.assert_sound();
}

#[test]
fn firing_repeats_the_latest_sound_details_and_selects_them() {
    let mut desk = Desk::judging(Selection::node("Gift"));
    desk.click("Fire");
    assert_eq!(desk.studio().selection, Selection::Entry(0));
    assert_eq!(desk.event(0).details, desk.event(1).details);
    desk.pick("Detail item", "Rose");
    desk.enter("Detail worth", "2");
    desk.pick("Add to virtues", "Bo");
    desk.click("Remove Kindness from virtues");
    desk.does(|studio| studio.fire("Gift"));
    assert_eq!(desk.event(1).to_string(), "Gift from Bo to Ann (Rose; worth 2; Bo)");
    desk.assert_sound();

    desk.does(|studio| {
        studio.edit("spoiling", |draft| {
            let timeline = &mut draft.scenario_mut().timeline;
            timeline.truncate(1);
            let Action::Event(event) = &mut timeline[0].action else { panic!("no event") };
            event.details = [("item", Given::Subjects(vec!["Nobody".into()]))].into_iter().collect();
        });
        studio.fire("Gift");
    });
    assert_eq!(desk.event(1).to_string(), "Gift from Bo to Ann (Rose; worth 1)");
    assert!(desk.studio().live.scenario_faults.iter().all(|fault| fault.timeline_entry() != Some(1)));
}

#[test]
fn a_removed_subject_leaves_the_details() {
    let mut desk = Desk::judging(Selection::Subject("Kindness".into()));
    desk.click("Remove Kindness");
    assert_eq!(desk.event(0).details.get("virtues"), Some(&Given::Subjects(Vec::new())));
    desk.assert_sound();
    desk.select(Selection::Subject("Ring".into()));
    desk.click("Remove Ring");
    assert!(desk.studio().scenario().timeline.is_empty());
}

#[test]
fn completion_knows_events() {
    let mut desk = Desk::judging(Selection::node("Delight"));
    desk.type_over("Formula", "eve");
    desk.press(Key::Tab);
    desk.press(Key::Tab);
    desk.type_on(" * Taste[");
    desk.click("Insert item");
    desk.type_on("] * nea");
    desk.press(Key::Tab);
    desk.press(Key::Tab);
    desk.type_on(") * wav");
    desk.press(Key::Tab);
    let expected = "event.worth * Taste[item] * near(actor) * Wave";
    assert!(
        matches!(desk.body("Delight"), Body::Formula(formula) if formula.is == expected),
        "{:?}",
        desk.body("Delight")
    );
    desk.assert_sound();
}
