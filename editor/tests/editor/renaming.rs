//! Breakpoints, pins and axes follow a new name, and its undoing.

use crate::{debugger::stepping::cellar, driver::Hands, files::saving::Folder};
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Crossing, Trigger},
};
use affectgraph_editor::{
    app::{Action, App},
    document::Draft,
    panels::mood_map::Axes,
    simulation::Stop,
    studio::Selection,
};
use egui::{Key, Modifiers};

fn stops<const N: usize>(who: &str, triggers: [Trigger; N]) -> Vec<Stop> {
    triggers.map(|trigger| Stop { enabled: true, trigger, who: Some(who.into()) }).into()
}

#[test]
fn a_node_and_a_character_are_followed() {
    let named = |who, node: &str, spelled, stimulus: &str| {
        let crosses = Trigger::Crosses { node: node.into(), level: 0.5, way: Crossing::Up };
        let holds = Trigger::Holds { formula: format!("{spelled} > Gloom") };
        stops(who, [crosses, holds, Trigger::Fires { stimulus: stimulus.into() }])
    };
    let mut hands = cellar();
    let app = hands.app();
    app.studio.live.stops.list = named("Bo", "Fear", "Fear", "Bite");
    app.dock.plots.pinned.insert("Fear".into());
    app.dock.plots.others.insert("Bo".into());
    app.dock.mood_map.chosen = Some(Axes { label: None, nodes: ["Fear".into(), "Gloom".into()] });
    app.studio.rename_node("Fear", "Cold fear").unwrap();
    app.studio.rename_node("Bite", "Nip").unwrap();
    app.studio.selection = Selection::Subject("Bo".into());
    hands.0.run_steps(3);
    hands.press(Modifiers::NONE, Key::F2);
    hands.enter("Cy");
    let expect = |hands: &mut Hands, who, node, spelled, stimulus| {
        hands.0.run_steps(3);
        let app = hands.app();
        assert_eq!(app.studio.live.stops.list, named(who, node, spelled, stimulus));
        assert_eq!([&app.dock.plots.pinned, &app.dock.plots.others].map(Vec::from_iter), [[node], [who]]);
        assert_eq!(app.dock.mood_map.chosen.as_ref().unwrap().nodes[0], node);
    };
    expect(&mut hands, "Cy", "Cold fear", "`Cold fear`", "Nip");
    (0..2).for_each(|_| hands.app().act(Action::Undo));
    expect(&mut hands, "Bo", "Fear", "Fear", "Bite");
    hands.app().act(Action::Redo);
    expect(&mut hands, "Bo", "Cold fear", "`Cold fear`", "Nip");
}

#[test]
fn a_state_is_followed() {
    let graph = r#"Graph(format: 1, nodes: {"Itch": Emotion(),
        "Look": Label(by: Bands(of: "Itch", from: {"Calm": 0, "Sore": 0.2}))})"#;
    let named = |state: &str| {
        let holds = Trigger::Holds { formula: format!("Look is '{state}'") };
        stops("Ann", [Trigger::Changes { label: "Look".into(), to: Some(state.into()) }, holds])
    };
    let mut hands = Hands::on(Draft::new(Graph::read(&Source::new("g.ron", graph)).unwrap()));
    hands.app().studio.live.stops.list = named("Sore");
    hands.app().studio.selection = Selection::node("Look");
    hands.0.run_steps(3);
    hands.click("State 2");
    hands.press(Modifiers::COMMAND, Key::A);
    hands.enter("Raw");
    assert_eq!(hands.app().studio.live.stops.list, named("Raw"));
}

#[test]
fn kept_breakpoints_have_the_names_that_were_saved() {
    for (saves, name) in [(true, "Prod"), (false, "Poke")] {
        let (folder, fires) = (Folder::new(), |name: &str| stops("Ann", [Trigger::Fires { stimulus: name.into() }]));
        let mut app = App::bare(&egui::Context::default(), Draft::new(Graph::new()));
        app.open(&folder.path("mind.ron"));
        app.studio.live.stops.list = fires("Poke");
        app.studio.rename_node("Poke", "Prod").unwrap();
        app.studio.sync();
        if saves {
            app.act(Action::Save);
        }
        app.open(&folder.path("mind.ron"));
        assert_eq!(app.studio.live.stops.list, fires(name));
    }
}
