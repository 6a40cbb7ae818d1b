//! Breakpoints, pins and axes follow a new name, and its undoing.

use crate::{debugger::stepping::cellar, driver::Driver, files::saving::Folder};
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Crossing, Trigger},
};
use affectgraph_editor::{
    Draft, Selection,
    app::{App, Command},
    panels::mood_map::Axes,
    simulation::UserBreakpoint,
};
use egui::{Key, Modifiers};

fn breakpoints<const N: usize>(who: &str, triggers: [Trigger; N]) -> Vec<UserBreakpoint> {
    triggers.map(|trigger| UserBreakpoint { enabled: true, trigger, who: Some(who.into()), toward: None }).into()
}

#[test]
fn a_node_and_a_character_are_followed() {
    let named = |who, node: &str, spelled, stimulus: &str| {
        let crosses = Trigger::Crosses { node: node.into(), level: 0.5, way: Crossing::Up };
        let holds = Trigger::Holds { formula: format!("{spelled} > Gloom") };
        breakpoints(who, [crosses, holds, Trigger::Fires { stimulus: stimulus.into() }])
    };
    let mut driver = cellar();
    let app = driver.app();
    app.studio.sim.breakpoints.list = named("Bo", "Fear", "Fear", "Bite");
    app.dock.plots.pinned.insert("Fear".into());
    app.dock.plots.others.insert("Bo".into());
    app.dock.mood_map.chosen = Some(Axes { label: None, nodes: ["Fear".into(), "Gloom".into()] });
    app.studio.rename_node("Fear", "Cold fear").unwrap();
    app.studio.rename_node("Bite", "Nip").unwrap();
    app.studio.selection = Selection::Subject("Bo".into());
    driver.0.run_steps(3);
    driver.press(Modifiers::NONE, Key::F2);
    driver.enter("Cy");
    let expect = |driver: &mut Driver, who, node, spelled, stimulus| {
        driver.0.run_steps(3);
        let app = driver.app();
        assert_eq!(app.studio.sim.breakpoints.list, named(who, node, spelled, stimulus));
        assert_eq!([&app.dock.plots.pinned, &app.dock.plots.others].map(Vec::from_iter), [[node], [who]]);
        assert_eq!(app.dock.mood_map.chosen.as_ref().unwrap().nodes[0], node);
    };
    expect(&mut driver, "Cy", "Cold fear", "`Cold fear`", "Nip");
    (0..2).for_each(|_| driver.app().run_command(Command::Undo));
    expect(&mut driver, "Bo", "Fear", "Fear", "Bite");
    driver.app().run_command(Command::Redo);
    expect(&mut driver, "Bo", "Cold fear", "`Cold fear`", "Nip");
}

#[test]
fn a_state_is_followed() {
    let graph = r#"Graph(format: 1, nodes: {"Itch": Emotion(),
        "Look": Label(by: Bands(of: "Itch", from: {"Calm": 0, "Sore": 0.2}))})"#;
    let named = |state: &str| {
        let holds = Trigger::Holds { formula: format!("Look is '{state}'") };
        breakpoints("Ann", [Trigger::Changes { label: "Look".into(), to: Some(state.into()) }, holds])
    };
    let mut driver = Driver::on(Draft::new(Graph::read(&Source::new("g.ron", graph)).unwrap()));
    driver.app().studio.sim.breakpoints.list = named("Sore");
    driver.app().studio.selection = Selection::node("Look");
    driver.0.run_steps(3);
    driver.click("State 2");
    driver.press(Modifiers::COMMAND, Key::A);
    driver.enter("Raw");
    assert_eq!(driver.app().studio.sim.breakpoints.list, named("Raw"));
}

#[test]
fn kept_breakpoints_have_the_names_that_were_saved() {
    for (saves, name) in [(true, "Prod"), (false, "Poke")] {
        let (folder, fires) =
            (Folder::new(), |name: &str| breakpoints("Ann", [Trigger::Fires { stimulus: name.into() }]));
        let mut app = App::bare(&egui::Context::default(), Draft::new(Graph::new()));
        app.open(&folder.path("mind.ron"));
        app.studio.sim.breakpoints.list = fires("Poke");
        app.studio.rename_node("Poke", "Prod").unwrap();
        app.studio.sync();
        if saves {
            app.run_command(Command::Save);
        }
        app.open(&folder.path("mind.ron"));
        assert_eq!(app.studio.sim.breakpoints.list, fires(name));
    }
}
