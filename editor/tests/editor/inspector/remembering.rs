//! Options that recall and retell, and the lines of states.

use super::InspectorDriver;
use affectgraph::graph::{Among, ChoiceOption};
use affectgraph_editor::Selection;
use egui::Key;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Theft": Stimulus(details: {"worth": Number(1)}),
        "Shame": Stimulus(details: {"culprit": Subject}),
        "Crimes": Memory(hold: 600),
        "Manner": Label(
            by: Bands(of: "Crimes", from: {"Calm": 0, "Wary": 0.2}),
            states: {"Wary": (lines: ["{ record.worth } coins, {{record.worth}}!", "Hm.", "Well."])},
        ),
        "Talk": Choice(options: {
            "Tell": (score: "0.5"),
            "Brood": (score: "record.amount * (record is 'Theft')", recall: "Crimes"),
        }),
    },
    edges: [Push(from: "Theft", to: "Crimes", weight: 0.4)],
)"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 10, cast: {"Ann": (), "Bo": ()})"#;

fn at(node: &str, fold: &str) -> InspectorDriver {
    let mut form = InspectorDriver::with(GRAPH, SCENARIO);
    form.select(Selection::node(node));
    form.click(fold);
    form.0.run_steps(10);
    form
}

fn option(form: &InspectorDriver, state: &str) -> ChoiceOption {
    form.studio().graph().node("Talk").unwrap().choice().unwrap().options.get(state).unwrap().clone()
}

fn lines(form: &InspectorDriver, node: &str) -> Vec<String> {
    form.studio().graph().lines().filter(|line| line.node == node).map(|line| line.text.to_owned()).collect()
}

#[test]
fn an_option_is_made_to_recall_and_retell() {
    let mut form = at("Talk", "Settings of Tell");
    form.pick("Memory of Tell", "Crimes");
    form.click("Tell retells");
    form.pick("Stimulus of Tell", "Shame");
    form.pick("Detail culprit of Tell", "record.actor");
    form.type_over("Score of Tell", "reco");
    form.press(Key::Tab);
    form.press(Key::Tab);
    form.type_on(" * (record is ");
    form.press(Key::Tab);
    form.type_on(")");
    form.assert_sound();
    let tell = option(&form, "Tell");
    assert_eq!((tell.recall.as_deref(), tell.retell, &tell.among), (Some("Crimes"), true, &Among::Near));
    assert_eq!(tell.score, "record.amount * (record is 'Theft')");
    assert_eq!(tell.with.get("culprit").unwrap(), "record.actor");

    form.pick("Memory of Tell", "No Memory");
    assert!(!option(&form, "Tell").retell);
    assert!(form.says("only an option that recalls") && !form.says("Make record a named subject"));
    form.undo_all();
    assert_eq!(option(&form, "Tell"), ChoiceOption::new("0.5"));
}

#[test]
fn a_line_is_written_with_the_placeholders_that_its_state_can_fill() {
    let mut form = at("Talk", "Give a state a line");
    form.click("Brood");
    form.0.run_steps(10);
    assert!(form.says("Talk/Brood/1") && form.says("It can use {self}, {record.actor}"));
    form.type_over("Line 1 of Brood", "Oh, {subject}");
    assert!(
        form.says("no subject to fill {subject} from; add among: Near") && form.studio().sim.graph_faults.has_errors()
    );
    form.type_over("Line 1 of Brood", "Oh, {");
    assert!(form.says("this { is never closed; add a }"));
    form.type_over("Line 1 of Brood", "Oh, ");
    form.pick("Insert in line 1 of Brood", "{record.actor}");
    form.click("Add a line to Brood");
    form.type_over("Line 2 of Brood", "Alas.");
    form.assert_sound();
    assert_eq!(lines(&form, "Talk"), ["Oh, {record.actor}", "Alas."]);
    form.undo_all();
    assert!(lines(&form, "Talk").is_empty());
}

#[test]
fn removing_a_line_keeps_the_keys_of_later_ones() {
    let mut form = at("Manner", "Lines of Wary");
    form.click("Remove line 1 of Wary");
    assert_eq!(lines(&form, "Manner"), ["", "Hm.", "Well."]);
    form.click("Remove line 3 of Wary");
    assert_eq!(lines(&form, "Manner"), ["", "Hm."]);
}

#[test]
fn renames_reach_recall_record_tests_and_placeholders() {
    let mut form = InspectorDriver::with(GRAPH, SCENARIO);
    form.select(Selection::node("Theft"));
    form.enter("Detail 1", "price");
    form.does(|studio| studio.rename_node("Theft", "Robbery").unwrap());
    form.does(|studio| studio.rename_node("Crimes", "Wrongs").unwrap());
    form.assert_sound();
    let brood = option(&form, "Brood");
    assert_eq!((&*brood.score, brood.recall.as_deref()), ("record.amount * (record is 'Robbery')", Some("Wrongs")));
    assert_eq!(lines(&form, "Manner")[0], "{record.price} coins, {{record.worth}}!");
}

#[test]
fn deleting_what_an_option_or_a_line_names_is_a_fault_of_its_node() {
    for (deleted, at_fault) in [("Crimes", "Talk"), ("Theft", "Talk"), ("Theft", "Manner")] {
        let mut form = InspectorDriver::with(GRAPH, SCENARIO);
        form.select(Selection::node(deleted));
        form.does(|studio| studio.delete_selection());
        let faults = &form.studio().sim.graph_faults;
        assert!(faults.iter().any(|fault| fault.node() == Some(at_fault)), "without {deleted}: {faults}");
    }
}
