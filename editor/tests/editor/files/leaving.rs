//! No way of saving or leaving drops work in silence.

use crate::{
    driver::Hands,
    files::saving::{Folder, GRAPH, set_weight, weight},
    window::refuses_to_close,
};
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Scenario, Scene},
};
use affectgraph_editor::{
    app::Action,
    document::Draft,
    project::Recovery,
    studio::{Selection, View},
};
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

fn opened(folder: &Folder) -> Hands {
    let mut hands = Hands::on(Draft::new(Graph::new()));
    hands.app().open(&folder.path("mind.ron"));
    hands.app().studio.live.playing = false;
    hands.0.run_steps(3);
    hands
}

/// Types a new name for Ache, and stays in the field.
fn start_renaming(hands: &mut Hands) {
    hands.app().studio.selection = Selection::node("Ache");
    hands.press(Modifiers::NONE, Key::F2);
    hands.send(Event::Text("Hurt".into()));
}

#[test]
fn a_new_graphs_sandbox_is_asked_about_and_saved() {
    let folder = Folder::new();
    let mut hands = Hands::on(Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap()));
    hands.app().studio.fire("Poke");
    let expect = r#"Scenario(format: 1, graph: "g", duration: 1, cast: {"Ann": ()},
        timeline: [Expect(at: 0, who: "Ann", node: "Itch", between: (0.4, 0.6))])"#;
    let expect = Scenario::read(&Source::new("s.ron", expect)).unwrap().timeline.remove(0);
    hands.app().studio.record("adding an Expect", expect.action);
    let timeline = hands.app().studio.scenario().timeline.clone();
    assert_eq!(timeline.len(), 2);
    hands.app().act(Action::New);
    hands.0.run_steps(3);
    hands.click("Cancel");

    assert!(refuses_to_close(&mut hands.0));
    hands.click("Save");
    hands.0.run_steps(3);
    hands.press(Modifiers::COMMAND, Key::A);
    hands.enter(folder.path("new/mind.ron").to_str().unwrap());
    assert_eq!(Scene::load(folder.path("new/sandbox.scenario.ron")).unwrap().scenario().timeline, timeline);
}

/// On macOS the window gets this key, since there is no menu to take it.
#[test]
fn cmd_q_asks_about_unsaved_work_even_behind_another_dialog() {
    let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
    let folder = Folder::new();
    let mut hands = opened(&folder);
    set_weight(&mut hands.app().studio, 0.75);
    hands.press(cmd, Key::Q);
    hands.0.get_by_label("Save your changes?");
    hands.click("Cancel");

    hands.app().act(Action::About);
    hands.0.run_steps(3);
    let key = Event::Key { key: Key::Q, physical_key: None, pressed: true, repeat: false, modifiers: cmd };
    hands.0.input_mut().events.push(key);
    hands.0.step();
    assert!(hands.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close));
    assert!(refuses_to_close(&mut hands.0));
    hands.0.get_by_label("Save your changes?");
}

#[test]
fn an_exit_that_cannot_be_refused_leaves_the_last_edit_to_recover() {
    let folder = Folder::new();
    let mut hands = opened(&folder);
    hands.app().keep_recovery_in(folder.path("recovery"));
    hands.app().studio.switch_scenario(2);
    hands.app().studio.fire("Poke");
    eframe::App::on_exit(hands.app(), None);
    drop(hands);
    let (_, studio) = Recovery::orphan(&folder.path("recovery")).unwrap().restore().unwrap();
    assert_eq!((studio.scenario().name.as_str(), studio.scenario().timeline.len()), ("Sandbox", 1));
}

#[test]
fn work_that_was_given_up_is_not_offered_again() {
    let folder = Folder::new();
    let mut hands = opened(&folder);
    hands.app().keep_recovery_in(folder.path("recovery"));
    set_weight(&mut hands.app().studio, 0.75);
    assert!(refuses_to_close(&mut hands.0));
    hands.click("Don't save");
    eframe::App::on_exit(hands.app(), None);
    drop(hands);
    assert!(Recovery::orphan(&folder.path("recovery")).is_none());
}

#[test]
fn a_save_holds_what_is_being_typed() {
    let folder = Folder::new();
    let mut hands = opened(&folder);
    start_renaming(&mut hands);
    hands.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("mind.ron"), GRAPH.replace("Ache", "Hurt"));

    hands.app().studio.selection = Selection::Edge(0);
    hands.app().act(Action::Show(View::Weights));
    hands.0.run_steps(3);
    hands.send(Event::Text("0.75".into()));
    hands.press(Modifiers::COMMAND, Key::S);
    assert_eq!((weight(&hands.app().studio), hands.app().has_unsaved()), (0.75, false));
}

#[test]
fn leaving_asks_about_what_is_being_typed() {
    for key in [None, Some(Key::Q), Some(Key::N)] {
        let folder = Folder::new();
        let mut hands = opened(&folder);
        start_renaming(&mut hands);
        match key {
            Some(key) => hands.press(Modifiers::COMMAND, key),
            None => assert!(refuses_to_close(&mut hands.0)),
        }
        hands.0.get_by_label("Save your changes?");
        hands.click("Save");
        assert_eq!(folder.read("mind.ron"), GRAPH.replace("Ache", "Hurt"), "{key:?}");
    }
}
