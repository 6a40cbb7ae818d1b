//! No way of saving or leaving drops work in silence.

use crate::{
    driver::Driver,
    files::saving::{Folder, GRAPH, set_weight, weight},
    window::refuses_to_close,
};
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Scenario, Scene},
};
use affectgraph_editor::{Draft, MainTab, Selection, app::Command, platform::Recovery};
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

fn opened(folder: &Folder) -> Driver {
    let mut driver = Driver::on(Draft::new(Graph::new()));
    driver.app().open(&folder.path("mind.ron"));
    driver.app().studio.sim.playing = false;
    driver.0.run_steps(3);
    driver
}

/// Types a new name for Ache, and stays in the field.
fn start_renaming(driver: &mut Driver) {
    driver.app().studio.selection = Selection::node("Ache");
    driver.press(Modifiers::NONE, Key::F2);
    driver.send(Event::Text("Hurt".into()));
}

#[test]
fn a_new_graphs_sandbox_is_asked_about_and_saved() {
    let folder = Folder::new();
    let mut driver = Driver::on(Draft::new(Graph::read(&Source::new("mind.ron", GRAPH)).unwrap()));
    driver.app().studio.fire("Poke");
    let expect = r#"Scenario(format: 1, graph: "g", duration: 1, cast: {"Ann": ()},
        timeline: [Expect(at: 0, who: "Ann", node: "Itch", between: (0.4, 0.6))])"#;
    let expect = Scenario::read(&Source::new("s.ron", expect)).unwrap().timeline.remove(0);
    driver.app().studio.record("adding an Expect", expect.action);
    let timeline = driver.app().studio.scenario().timeline.clone();
    assert_eq!(timeline.len(), 2);
    driver.app().run_command(Command::New);
    driver.0.run_steps(3);
    driver.click("Cancel");

    assert!(refuses_to_close(&mut driver.0));
    driver.click("Save");
    driver.0.run_steps(3);
    driver.press(Modifiers::COMMAND, Key::A);
    driver.enter(folder.path("new/mind.ron").to_str().unwrap());
    assert_eq!(Scene::load(folder.path("new/sandbox.scenario.ron")).unwrap().scenario().timeline, timeline);
}

/// On macOS the window gets this key, since there is no menu to take it.
#[test]
fn cmd_q_asks_about_unsaved_work_even_behind_another_dialog() {
    let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
    let folder = Folder::new();
    let mut driver = opened(&folder);
    set_weight(&mut driver.app().studio, 0.75);
    driver.press(cmd, Key::Q);
    driver.0.get_by_label("Save your changes?");
    driver.click("Cancel");

    driver.app().run_command(Command::About);
    driver.0.run_steps(3);
    let key = Event::Key { key: Key::Q, physical_key: None, pressed: true, repeat: false, modifiers: cmd };
    driver.0.input_mut().events.push(key);
    driver.0.step();
    assert!(driver.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close));
    assert!(refuses_to_close(&mut driver.0));
    driver.0.get_by_label("Save your changes?");
}

#[test]
fn an_exit_that_cannot_be_refused_leaves_the_last_edit_to_recover() {
    let folder = Folder::new();
    let mut driver = opened(&folder);
    driver.app().keep_recovery_in(folder.path("recovery"));
    driver.app().studio.switch_scenario(2);
    driver.app().studio.fire("Poke");
    eframe::App::on_exit(driver.app(), None);
    drop(driver);
    let (_, studio) = Recovery::crash_backup(&folder.path("recovery")).unwrap().restore().unwrap();
    assert_eq!((studio.scenario().name.as_str(), studio.scenario().timeline.len()), ("Sandbox", 1));
}

#[test]
fn work_that_was_given_up_is_not_offered_again() {
    let folder = Folder::new();
    let mut driver = opened(&folder);
    driver.app().keep_recovery_in(folder.path("recovery"));
    set_weight(&mut driver.app().studio, 0.75);
    assert!(refuses_to_close(&mut driver.0));
    driver.click("Don't save");
    eframe::App::on_exit(driver.app(), None);
    drop(driver);
    assert!(Recovery::crash_backup(&folder.path("recovery")).is_none());
}

#[test]
fn a_save_holds_what_is_being_typed() {
    let folder = Folder::new();
    let mut driver = opened(&folder);
    start_renaming(&mut driver);
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("mind.ron"), GRAPH.replace("Ache", "Hurt"));

    driver.app().studio.selection = Selection::Edge(0);
    driver.app().run_command(Command::Show(MainTab::Weights));
    driver.0.run_steps(3);
    driver.send(Event::Text("0.75".into()));
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!((weight(&driver.app().studio), driver.app().has_unsaved()), (0.75, false));
}

#[test]
fn leaving_asks_about_what_is_being_typed() {
    for key in [None, Some(Key::Q), Some(Key::N)] {
        let folder = Folder::new();
        let mut driver = opened(&folder);
        start_renaming(&mut driver);
        match key {
            Some(key) => driver.press(Modifiers::COMMAND, key),
            None => assert!(refuses_to_close(&mut driver.0)),
        }
        driver.0.get_by_label("Save your changes?");
        driver.click("Save");
        assert_eq!(folder.read("mind.ron"), GRAPH.replace("Ache", "Hurt"), "{key:?}");
    }
}
