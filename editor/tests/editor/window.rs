//! The window as a user meets it: menus, keys, dialogs and the panels around the canvas.

use crate::files::saving::{Folder, GRAPH, set_weight, unsaved_work, weight};
use affectgraph::{
    graph::Graph,
    lab::{Crossing, Trigger},
};
use affectgraph_editor::{Draft, MainTab, Selection, app::App, platform::Recovery, simulation::UserBreakpoint};
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::{Harness, kittest::Queryable};
use std::{collections::HashMap, process::Command, time::Duration};

type Window = Harness<'static, App>;

/// A paused editor on the folder's graph.
fn window(folder: &Folder) -> Window {
    let mut window = Harness::builder().with_size([1366.0, 768.0]).with_max_steps(20).build_eframe(|creation| {
        let mut app = App::bare(&creation.egui_ctx, Draft::new(Graph::new()));
        app.open(&folder.path("mind.ron"));
        app.studio.sim.playing = false;
        app
    });
    window.run();
    window
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(4);
}

fn press(window: &mut Window, modifiers: Modifiers, key: Key) {
    window.key_press_modifiers(modifiers, key);
    window.run_steps(4);
}

fn answer(window: &mut Window, text: &str) {
    press(window, Modifiers::COMMAND, Key::A);
    window.event(Event::Text(text.into()));
    press(window, Modifiers::NONE, Key::Enter);
}

/// Presses the window's close button, and says whether the editor held it open.
pub fn refuses_to_close(window: &mut Window) -> bool {
    window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.step();
    let refused = window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
    window.run_steps(3);
    refused
}

#[test]
fn it_repaints_only_while_playing() {
    let folder = Folder::new();
    let mut window = window(&folder);
    let delay = |window: &Window| window.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    assert_eq!(delay(&window), Duration::MAX);
    press(&mut window, Modifiers::NONE, Key::Space);
    assert!(delay(&window) < Duration::from_millis(40));
    assert!(window.state().studio.sim.seconds() > 0.0);
    press(&mut window, Modifiers::NONE, Key::Space);
    assert_eq!(delay(&window), Duration::MAX);
}

#[test]
fn closing_with_changes_asks_first() {
    let folder = Folder::new();
    let mut window = window(&folder);
    assert!(!refuses_to_close(&mut window));
    set_weight(&mut window.state_mut().studio, 0.75);
    assert!(refuses_to_close(&mut window));
    assert!(window.state().title.starts_with('*'));
    click(&mut window, "Cancel");
    assert_eq!(folder.read("mind.ron"), GRAPH);
    assert!(refuses_to_close(&mut window));
    click(&mut window, "Save");
    assert_eq!(folder.read("mind.ron"), GRAPH.replace("0.50", "0.75"));
    assert!(!refuses_to_close(&mut window));
}

#[test]
fn a_shipped_model_opens_from_the_menu_and_saves_to_a_typed_path() {
    let folder = Folder::new();
    let mut window = window(&folder);
    set_weight(&mut window.state_mut().studio, 0.75);
    for label in ["Models", "Starter", "Don't save"] {
        click(&mut window, label);
    }
    press(&mut window, Modifiers::COMMAND, Key::S);
    answer(&mut window, folder.path("mind.ron").to_str().unwrap());
    window.get_by_label_contains("exists already");
    answer(&mut window, folder.path("new/mind.ron").to_str().unwrap());
    assert_eq!(window.state().title, "new/mind.ron - affectgraph");
    assert!(folder.read("new/mind.ron").contains("Starter"));
    assert_eq!(folder.read("mind.ron"), GRAPH);
}

#[test]
fn a_file_that_does_not_open_is_reported_and_the_work_stays() {
    let folder = Folder::new();
    folder.write("bad.ron", "Graph(\n  nodes: {");
    let mut window = window(&folder);
    press(&mut window, Modifiers::COMMAND, Key::O);
    answer(&mut window, folder.path("bad.ron").to_str().unwrap());
    window.get_by_label_contains("bad.ron:2");
    assert!(window.state().project.path().unwrap().ends_with("mind.ron"));
}

#[test]
fn a_conflict_offers_a_choice() {
    let folder = Folder::new();
    let mut window = window(&folder);
    set_weight(&mut window.state_mut().studio, 0.75);
    folder.write("mind.ron", &GRAPH.replace("0.50", "0.9"));
    press(&mut window, Modifiers::COMMAND, Key::S);
    click(&mut window, "Load theirs");
    assert_eq!(weight(&window.state().studio), 0.9);
    press(&mut window, Modifiers::COMMAND, Key::Z);
    assert_eq!(weight(&window.state().studio), 0.75);
    press(&mut window, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(weight(&window.state().studio), 0.9);
}

#[test]
fn a_crash_is_offered_and_later_edits_are_kept_in_turn() {
    let folder = Folder::new();
    let store = folder.path("recovery");
    drop(unsaved_work(&folder, &store));
    let mut window = window(&folder);
    window.state_mut().keep_recovery_in(store.clone());
    window.run_steps(3);
    click(&mut window, "Recover");
    assert_eq!(weight(&window.state().studio), 0.75);
    set_weight(&mut window.state_mut().studio, 0.125);
    window.run_steps(12);
    drop(window);
    let crash_backup = Recovery::crash_backup(&store).unwrap();
    assert_eq!(weight(&crash_backup.restore().unwrap().1), 0.125);
    crash_backup.discard();
    assert!(Recovery::crash_backup(&store).is_none());
}

#[test]
fn a_save_removes_the_recovery_file() {
    let folder = Folder::new();
    let mut window = window(&folder);
    window.state_mut().keep_recovery_in(folder.path("recovery"));
    set_weight(&mut window.state_mut().studio, 0.75);
    window.run_steps(12);
    press(&mut window, Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_dir(folder.path("recovery")).unwrap().count(), 0);
}

#[test]
fn a_button_fires_a_stimulus_at_the_chosen_character() {
    let folder = Folder::new();
    let mut window = window(&folder);
    click(&mut window, "Fire Poke at Ann");
    assert_eq!(window.state().studio.sim.value("Itch"), Some(0.5));
}

#[test]
fn keys_edit_the_graph_unless_they_are_being_typed() {
    let folder = Folder::new();
    let mut window = window(&folder);
    for label in ["Nodes", "Go to Ache", "Search nodes"] {
        click(&mut window, label);
    }
    press(&mut window, Modifiers::NONE, Key::Delete);
    press(&mut window, Modifiers::NONE, Key::Space);
    assert!(window.state().studio.graph().node("Ache").is_some() && !window.state().studio.sim.playing);
    click(&mut window, "Go to Ache");
    press(&mut window, Modifiers::NONE, Key::Delete);
    assert!(window.state().studio.graph().node("Ache").is_none());
}

#[test]
fn a_problem_jumps_to_its_edge_while_the_last_good_graph_runs() {
    let folder = Folder::new();
    let mut window = window(&folder);
    let studio = &mut window.state_mut().studio;
    let edge = studio.graph().edge(0).unwrap().edge.clone();
    studio.edit("wiring", |draft| draft.graph_mut().add_edge("Itch", "Poke", edge));
    studio.main_tab = MainTab::Weights;
    window.run();
    window.get_by_label("The last good graph is running.");
    click(&mut window, "1 error");
    window.get_by_label_contains("Error Itch to Poke").click();
    window.run();
    let studio = &window.state().studio;
    assert_eq!((&studio.selection, studio.main_tab), (&Selection::Edge(2), MainTab::Graph));
}

#[derive(Default)]
struct Settings(HashMap<String, String>);

impl eframe::Storage for Settings {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn breakpoints_come_back_with_their_graph_at_the_next_start() {
    let (folder, other, mut settings) = (Folder::new(), Folder::new(), Settings::default());
    let start = |settings: &Settings| {
        let mut app = App::bare(&egui::Context::default(), Draft::new(Graph::new()));
        app.load_settings(Some(settings));
        app.open(&folder.path("a.scenario.ron"));
        app
    };
    let crosses = |way| Trigger::Crosses { node: "Itch".into(), level: 0.3, way };
    let others = [
        Trigger::Changes { label: "Gone".into(), to: Some("Calm".into()) },
        Trigger::Fires { stimulus: "Poke".into() },
        Trigger::Fails,
        Trigger::Holds { formula: "Ache > 0".into() },
    ];
    let triggers = [Crossing::Up, Crossing::Down, Crossing::Either].map(crosses).into_iter().chain(others);
    let stop = |(index, trigger)| UserBreakpoint {
        enabled: index != 1,
        who: (index == 2).then(|| "Ann".into()),
        toward: (index == 2).then(|| "Bo".into()),
        trigger,
    };
    let breakpoints: Vec<_> = triggers.enumerate().map(stop).collect();

    let mut app = start(&settings);
    app.studio.sim.breakpoints.list = breakpoints.clone();
    eframe::App::save(&mut app, &mut settings);
    let mut app = start(&settings);
    assert_eq!(app.studio.sim.breakpoints.list, breakpoints);
    app.open(&other.path("mind.ron"));
    assert_eq!(app.studio.sim.breakpoints.list, []);
    app.open(&folder.path("mind.ron"));
    assert_eq!(app.studio.sim.breakpoints.list, breakpoints);
    app.studio.sim.breakpoints.list.clear();
    eframe::App::save(&mut app, &mut settings);
    assert_eq!(start(&settings).studio.sim.breakpoints.list, []);
}

#[test]
fn the_sheet_lists_keys_and_gestures() {
    let folder = Folder::new();
    let mut window = window(&folder);
    press(&mut window, Modifiers::NONE, Key::F1);
    window.get_by_label("Group in a frame");
    window.get_by_label("Drag from a node's right port");
    press(&mut window, Modifiers::NONE, Key::Escape);
    assert!(window.query_by_label("Group in a frame").is_none());
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    let folder = Folder::new();
    let editor = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affectgraph-editor"));
        command.env_clear().env("HOME", folder.path("home"));
        command
    };
    let refusal = |command: &mut Command| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(&mut editor()).contains("needs a display"));
    let text = refusal(editor().env("WAYLAND_DISPLAY", folder.path("no socket")));
    assert!(text.contains("check WAYLAND_DISPLAY") && text.contains("libwayland-client0"), "{text}");
    assert!(!text.contains(".rs"), "{text}");
    assert!(editor().arg("--help").output().unwrap().status.success());
}

#[test]
fn the_inspector_says_whether_an_expectation_is_met() {
    let starter = affectgraph_models::Model::named("starter").unwrap();
    let mut driver = crate::driver::Driver::on(affectgraph_editor::project::Project::shipped(starter).unwrap().1);
    driver.app().studio.selection = Selection::Entry(1);
    driver.settle();
    driver.assert_says("It is met.");
    // Her temper doubles the insult's weight.
    driver.app().studio.edit("weight", |draft| draft.graph_mut().edge_mut(2).unwrap().weight = 0.25);
    driver.settle();
    driver.assert_says("It fails: found 0.5");
}

#[test]
fn a_scenario_with_a_misspelt_tag_plays_and_has_a_warning() {
    let read = |text| affectgraph::Source::new("test", text);
    let mut draft = Draft::new(
        affectgraph::graph::Graph::read(&read(r#"Graph(format: 1, nodes: {"Trust": Sentiment()})"#)).unwrap(),
    );
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 1,
        cast: {"Ann": (sentiments: {"Trust": {"@strangr": 0.5}}), "Bo": (tags: ["stranger"])})"#;
    draft.scenarios[0].scenario = affectgraph::lab::Scenario::read(&read(scenario)).unwrap().into();
    let mut driver = crate::driver::Driver::on(draft);
    driver.app().run_command(affectgraph_editor::app::Command::Problems);
    driver.settle();
    driver.assert_says(r#"one looks for "strangr"; spell them alike"#);
    assert!(driver.app().studio.sim.playback().is_some());
}
