//! A scenario's rooms and random events.

use super::InspectorDriver;
use affectgraph::lab::{RandomDetail, RandomNumber};
use affectgraph_editor::Selection;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Gift": Stimulus(details: {"item": Subject, "worth": Number(1)}), "Gifts": Emotion(range: (0, 1000), decay: Never)},
    edges: [Push(from: "Gift", to: "Gifts", weight: 1)])"#;
const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 100,
    cast: {"Ann": (), "Bo": ()}, things: {"Rose": (), "Book": ()})"#;

fn with_gifts() -> InspectorDriver {
    let mut form = InspectorDriver::with(GRAPH, SCENARIO);
    form.click("The cast moves between rooms");
    form.pick("Put a thing in a room", "Rose");
    form.pick("Add a random event", "Gift");
    form.enter("Time between random event 1", "1 s");
    form.pick("Add to item", "Book");
    form.enter("worth of random event 1 to", "3");
    form
}

#[test]
fn a_background_is_made_without_typing_ron_and_plays() {
    let mut form = with_gifts();
    form.assert_sound();
    let worth = form.studio().scenario().background.events[0].details.get("worth").cloned();
    assert_eq!(worth, Some(RandomDetail::Number(RandomNumber { low: 1.0, high: 3.0 })));
    form.does(|studio| studio.sim.pause_at(1000));
    // A Poisson count with a mean of 100 has a spread of 10.
    assert!((60.0..140.0).contains(&form.studio().sim.value("Gifts").unwrap()));
    form.undo_all();
    assert!(form.studio().scenario().background.is_empty());
}

#[test]
fn it_follows_renames_and_removals_and_a_fault_in_it_stops_nothing_else() {
    let mut form = with_gifts();
    form.select(Selection::node("Gift"));
    form.enter("Detail 1", "present");
    form.does(|studio| studio.edit("removing", |draft| draft.remove_subject("Rose")));
    form.assert_sound();
    let present = form.studio().scenario().background.events[0].details.get("present").cloned();
    assert_eq!(present, Some(RandomDetail::OneOf(vec!["Book".into()])));
    form.does(|studio| studio.delete_selection());
    assert!(form.studio().sim.scenario_faults.has_errors() && form.studio().sim.value("Gifts") == Some(0.0));
}
