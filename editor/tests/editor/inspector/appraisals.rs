//! The forms of Fuzzy nodes, Memories, details and appraisals.

use super::InspectorDriver;
use affectgraph::{
    graph::{Body, Detail, EdgeKind, Fuzzy, Merge, NodeKind, Over, Point, Role},
    lab::{Action, EventEntry, Given},
};
use affectgraph_editor::{Selection, studio::Studio};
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

impl InspectorDriver {
    fn judging(selection: Selection) -> Self {
        let mut form = Self::with(GRAPH, SCENARIO);
        form.select(selection);
        form
    }

    pub(super) fn does(&mut self, action: impl FnOnce(&mut Studio)) {
        action(self.0.state_mut());
        self.settle();
    }

    pub(super) fn add(&mut self, kind: NodeKind, name: &str, from: &str) {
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
    pub(super) fn assert_value(&self, node: &str, expected: f32) {
        self.assert_sound();
        let value = self.studio().sim.value(node).unwrap();
        assert!((value - expected).abs() < 1e-4, "{node} is {value}, not {expected}");
    }
}

#[test]
fn a_fuzzy_node_is_built_by_wires_and_ruled_on_a_grid() {
    let mut form = InspectorDriver::judging(Selection::Nothing);
    form.add(NodeKind::Fuzzy, "Alarm", "Health");
    form.assert_value("Alarm", 0.5);
    form.does(|studio| studio.connect("Light", "Alarm"));
    // The centroids of the triangles (0.5, 1, 1) and (0, 0, 0.5).
    form.assert_value("Alarm", 2.5 / 3.0);
    form.pick("Health is Middle and Light is High", "Low");
    form.assert_value("Alarm", 0.5 / 3.0);
    form.pick("Method", "Middle of maximum");
    form.assert_value("Alarm", 0.0);
    form.pick("Health is Low and Light is Low", "No rule");
    assert_eq!(form.fuzzy().rules.len(), 8);
    form.pick("Add an input", "Noise");
    form.pick("Noise in rule 1", "High");
    assert_eq!(form.fuzzy().rules[0].when.len(), 3);
    form.assert_sound();
}

#[test]
fn rules_follow_sets_and_inputs() {
    let mut form = InspectorDriver::judging(Selection::Nothing);
    form.add(NodeKind::Fuzzy, "Alarm", "Health");
    let first = form.fuzzy();
    form.pick("Add an input", "Light");
    form.click("Remove input Light");
    assert_eq!(form.fuzzy(), first);
    form.enter("Name of the set of Health", "Hurt");
    form.enter("Name of the set of the result", "Calm");
    form.pick("Input 1", "Noise");
    let rule = form.fuzzy().rules[0].clone();
    assert_eq!((rule.when.get("Noise").unwrap().as_str(), rule.then.as_str()), ("Hurt", "Calm"));
    form.click("Set High of Noise");
    form.click("Remove set High of Noise, with its rules");
    form.click("Add a set to the result");
    assert_eq!((form.fuzzy().rules.len(), form.fuzzy().sets.len()), (2, 4));
    form.assert_sound();
}

#[test]
fn dragging_a_corner_is_one_step_and_keeps_the_order() {
    let mut form = InspectorDriver::judging(Selection::Nothing);
    form.add(NodeKind::Fuzzy, "Alarm", "Health");
    form.drag("Top of Middle of the result", vec2(400.0, 0.0));
    assert_eq!(form.fuzzy().sets.get("Middle").unwrap().0, [0.0, 1.0, 1.0, 1.0]);
    form.assert_value("Alarm", 2.0 / 3.0);
    form.enter("Top of the set of the result", "0,25");
    form.drag("Start of Middle of the result", vec2(400.0, 0.0));
    assert_eq!(form.fuzzy().sets.get("Middle").unwrap().0, [0.25, 0.25, 1.0, 1.0]);
    assert_eq!(form.undo_all(), 4);
}

#[test]
fn a_memory_lists_its_records_and_is_expected_toward_a_subject() {
    let mut form = InspectorDriver::judging(Selection::Nothing);
    form.add(NodeKind::Memory, "Gifts", "Gift");
    form.click("Push from Gift to Gifts");
    form.pick("About", "item");
    assert!(form.says("leaves a record of 0.5 in Gifts about the item"));
    form.select(Selection::node("Gifts"));
    form.enter("Hold", "5");
    form.enter("Fade", "20");
    form.does(|studio| studio.sim.pause_at(150));
    // Five seconds into a fade of twenty.
    form.assert_value("Gifts", 0.375);
    assert!(form.says("Gift, about Ring"));
    form.enter("Steps", "2");
    form.assert_value("Gifts", 0.5);
    form.pick("Total", "Count");
    form.assert_value("Gifts", 1.0);
    form.select(Selection::Entry(0));
    form.pick("Kind", "Expect");
    form.pick("Node", "Gifts");
    form.pick("Toward", "Ring");
    form.assert_sound();
}

#[test]
fn an_appraisal_names_its_stimuli_and_only_pushes() {
    let mut form = InspectorDriver::judging(Selection::node("Delight"));
    assert!(form.says("Run by Gift") && !form.says("Run by Wave"));
    form.does(|studio| studio.connect("Delight", "Joy"));
    assert!(form.control("Gain").accesskit_node().is_disabled());
    assert!(form.says("A result of 1 for any participant moves Joy by 0.5"));
    form.pick("Acts on", "Target");
    form.pick("Merge", "Mean");
    assert!(form.says("for the target moves Joy halfway to 0.5"));
    let edge = form.studio().graph().edge(1).unwrap().edge.clone();
    assert_eq!((edge.on, edge.merge), (Some(Role::Target), Some(Merge::Mean)));
    form.does(|studio| studio.connect("Joy", "Cheer"));
    form.click("Relay");
    form.enter("Weight", "2");
    assert_eq!(form.studio().graph().edge(2).unwrap().edge.kind, EdgeKind::Relay);
    form.does(|studio| studio.sim.pause_at(60));
    form.assert_value("Joy", 0.125);
    form.assert_value("Cheer", 0.5);
}

#[test]
fn decay_options_are_set_and_outlast_a_change_of_kind() {
    let mut form = InspectorDriver::judging(Selection::node("Joy"));
    form.enter("Hold", "3");
    form.pick("Pace", "Health");
    form.pick("Merge", "Formula");
    form.type_over("Merge formula", "max(old, new)");
    form.pick("Kind", "Drive");
    let Body::Drive(drive) = form.body("Joy") else { panic!("not a Drive") };
    assert_eq!((drive.hold, drive.pace.as_deref()), (3.0, Some("Health")));
    assert_eq!(drive.merge, Merge::Formula("max(old, new)".into()));
    form.select(Selection::node("Taste"));
    form.pick("Over", "All it knows");
    assert!(matches!(form.body("Taste"), Body::Sentiment(taste) if taste.over == Over::All));
    form.assert_sound();
}

#[test]
fn formulas_edges_and_events_follow_a_detail() {
    let mut form = InspectorDriver::judging(Selection::node("Gift"));
    form.enter("Detail 1", "two words");
    assert!(form.says("one plain word"));
    form.enter("Detail 1", "present");
    assert!(matches!(form.body("Delight"), Body::Formula(formula) if formula.is == "event.worth * has(present)"));
    assert_eq!(form.studio().graph().edge(0).unwrap().edge.about.as_deref(), Some("present"));
    form.pick("Add a detail", "A new one");
    form.pick("Kind of detail1", "Subject");
    form.click("Remove detail virtues");
    assert_eq!(form.event(0).to_string(), "Gift from Bo to Ann (Ring; worth 0.5; Rose)");
    form.select(Selection::node("Wave"));
    form.pick("Add a detail", "worth");
    assert!(form.studio().graph().node("Wave").unwrap().details().eq([("worth", &Detail::Number(None))]));
    form.assert_sound();
}

#[test]
fn firing_repeats_the_latest_sound_details_and_selects_them() {
    let mut form = InspectorDriver::judging(Selection::node("Gift"));
    form.click("Fire");
    assert_eq!(form.studio().selection, Selection::Entry(0));
    assert_eq!(form.event(0).details, form.event(1).details);
    form.pick("Detail item", "Rose");
    form.enter("Detail worth", "2");
    form.pick("Add to virtues", "Bo");
    form.click("Remove Kindness from virtues");
    form.does(|studio| studio.fire("Gift"));
    assert_eq!(form.event(1).to_string(), "Gift from Bo to Ann (Rose; worth 2; Bo)");
    form.assert_sound();

    form.does(|studio| {
        studio.edit("spoiling", |draft| {
            let timeline = &mut draft.scenario_mut().timeline;
            timeline.truncate(1);
            let Action::Event(event) = &mut timeline[0].action else { panic!("no event") };
            event.details = [("item", Given::Subjects(vec!["Nobody".into()]))].into_iter().collect();
        });
        studio.fire("Gift");
    });
    assert_eq!(form.event(1).to_string(), "Gift from Bo to Ann (Rose; worth 1)");
    assert!(form.studio().sim.scenario_faults.iter().all(|fault| fault.timeline_entry() != Some(1)));
}

#[test]
fn a_removed_subject_leaves_the_details() {
    let mut form = InspectorDriver::judging(Selection::Subject("Kindness".into()));
    form.click("Remove Kindness");
    assert_eq!(form.event(0).details.get("virtues"), Some(&Given::Subjects(Vec::new())));
    form.assert_sound();
    form.select(Selection::Subject("Ring".into()));
    form.click("Remove Ring");
    assert!(form.studio().scenario().timeline.is_empty());
}

#[test]
fn completion_knows_events() {
    let mut form = InspectorDriver::judging(Selection::node("Delight"));
    form.type_over("Formula", "eve");
    form.press(Key::Tab);
    form.press(Key::Tab);
    form.type_on(" * Taste[");
    form.click("Insert item");
    form.type_on("] * nea");
    form.press(Key::Tab);
    form.click("Insert actor");
    form.type_on(") * wav");
    form.press(Key::Tab);
    let expected = "event.worth * Taste[item] * near(actor) * Wave";
    assert!(
        matches!(form.body("Delight"), Body::Formula(formula) if formula.is == expected),
        "{:?}",
        form.body("Delight")
    );
    form.assert_sound();
}
