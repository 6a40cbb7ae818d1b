//! The editor attached to a world that the test serves.

use crate::driver::Driver;
use affectgraph::{Event, Handle, Id, Program, Source, Tick, World, graph::Graph};
use affectgraph_editor::{Draft, Selection, SideTab, app::Command, game::GraphSync};
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use std::{fs, path::PathBuf, thread, time::Duration};

const LIVE: &str = "Live. Your edits";

/// Nothing fades, so a bite adds just its weight.
const MIND: &str = r#"// Keep this comment.
Graph(format: 1, nodes: {
    "Bite": Stimulus(),
    "Dark": Signal(),
    "Fear": Emotion(decay: Never),
    "Plan": Choice(options: {"Flee": (score: "Fear"), "Doze": (score: "0.1")}),
}, edges: [Push(from: "Bite", to: "Fear", weight: 0.8)])"#;

pub struct Pair {
    pub driver: Driver,
    pub world: World,
    pub rex: Handle,
    home: tempfile::TempDir,
}

fn program(text: &str) -> Program {
    Program::read(&Source::new("mind.ron", text)).unwrap()
}

impl Pair {
    fn attached(open: Option<&str>) -> Self {
        Self::running(MIND, open)
    }

    /// The editor has the second text open as a file, or else a new graph.
    pub fn running(mind: &str, open: Option<&str>) -> Self {
        let mut world = World::new(program(mind), Tick::per_second(10)).unwrap();
        let (rex, wolf) = (world.spawn(Id(1)).finish().unwrap(), world.spawn_thing(Id(2), &[]).unwrap());
        world.set_name(rex, "Rex").and(world.set_name(wolf, "Wolf")).unwrap();
        let driver = Driver::on(Draft::new(Graph::new()));
        let mut pair = Self { driver, world, rex, home: tempfile::tempdir().unwrap() };
        if let Some((text, file)) = open.zip(Some(pair.file())) {
            fs::write(&file, text).unwrap();
            pair.driver.app().open(&file);
        }
        pair.driver.app().game_list.folder = Some(pair.home.path().join("games"));
        pair.driver.app().run_command(Command::Attach);
        pair.driver.0.run_steps(3);
        assert!(pair.shows("No game is listening"));
        pair.until_shown("Den (process");
        pair.driver.0.run_steps(3);
        pair.driver.click("Attach");
        pair.until(|pair| pair.driver.app().studio.sim.character_name() == "Rex" && pair.seen("Fear").is_some());
        pair
    }

    fn file(&self) -> PathBuf {
        self.home.path().join("mind.ron")
    }

    /// Runs frames of both. The limit only keeps a failure from hanging.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..3000 {
            self.world.serve_editor_in(&self.home.path().join("games"), "Den").unwrap();
            self.driver.0.step();
            if done(self) {
                return self.driver.0.run_steps(2);
            }
            thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened: {:?}", self.driver.texts());
    }

    fn shows(&self, words: &str) -> bool {
        self.driver.says(words)
    }

    #[track_caller]
    pub fn until_shown(&mut self, words: &str) {
        self.until(|pair| pair.shows(words));
    }

    fn seen(&mut self, node: &str) -> Option<f32> {
        self.driver.app().studio.sim.value(node)
    }

    /// The editor's, and the game's.
    fn weights(&mut self) -> [f64; 2] {
        [&*self.driver.app().studio.graph(), self.world.program().graph()].map(|it| it.edge(0).unwrap().edge.weight)
    }

    fn set_weight(&mut self, weight: f64) {
        self.driver.app().studio.edit("weight", |draft| draft.graph_mut().edge_mut(0).unwrap().weight = weight);
    }
}

#[test]
fn the_games_graph_opens_and_its_character_is_fired_at_plotted_and_explained() {
    let mut pair = Pair::attached(None);
    assert!(pair.driver.app().studio.graph().names().eq(["Bite", "Dark", "Fear", "Plan"]) && pair.shows(LIVE));
    pair.world.step_by(30);
    pair.driver.click("Actor");
    pair.driver.click("Wolf");
    pair.driver.click("Fire Bite at Rex");
    pair.driver.app().studio.set_value("Dark", 0.5);
    pair.until(|pair| (pair.seen("Fear"), pair.seen("Dark")) == (Some(0.8), Some(0.5)));
    assert!(!pair.driver.app().has_unsaved() && pair.driver.app().studio.scenario().timeline.is_empty());

    pair.world.step_by(20);
    let studio = &mut pair.driver.app().studio;
    (studio.selection, studio.side_tab) = (Selection::node("Fear"), SideTab::Why);
    pair.until_shown("Bite from Wolf at 0:03");
    pair.driver.click("Bite from Wolf at 0:03: +0.80");
    assert_eq!(pair.driver.app().studio.highlight.as_ref().unwrap().edges, [0]);
    let past: Vec<_> = pair.driver.app().studio.sim.past("Fear").collect();
    assert!(past[0] == (50, 0.8) && past.last() == Some(&(0, 0.0)) && pair.shows("Live plot of Fear"), "{past:?}");
    pair.driver.app().studio.selection = Selection::node("Plan");
    pair.until_shown("behind Flee");
}

#[test]
fn a_dragged_weight_reaches_the_game_and_the_open_file() {
    let mut pair = Pair::attached(Some(MIND));
    pair.until(|pair| pair.driver.0.query_by_label("Push from Bite to Fear, weight").is_some());
    pair.driver.0.run_steps(40);
    let pill = pair.driver.rect("Push from Bite to Fear, weight").center();
    pair.driver.drag(pill, pill - vec2(80.0, 0.0));
    pair.until(|pair| pair.weights() == [0.6; 2]);
    pair.driver.press(Modifiers::COMMAND, Key::S);
    let saved = fs::read_to_string(pair.file()).unwrap();
    assert!(saved.contains("weight: 0.6") && saved.contains("Keep this comment"), "{saved}");
    pair.driver.press(Modifiers::COMMAND, Key::Z);
    pair.until(|pair| pair.weights() == [0.8; 2]);

    pair.driver.app().studio.rename_node("Dark", "Night").unwrap();
    pair.until_shown("needs a hot reload");
    assert!(pair.world.program().node("Dark").is_ok());
    pair.driver.app().run_command(Command::Undo);
    pair.until_shown(LIVE);
}

#[test]
fn neither_graph_replaces_the_other_until_the_user_says_which() {
    let mut pair = Pair::attached(Some(&MIND.replace("0.8", "0.3")));
    assert!(pair.shows("edits are not sent") && pair.weights() == [0.3, 0.8]);
    pair.driver.click("Take the game's");
    pair.until_shown(LIVE);
    assert!(pair.weights() == [0.8; 2] && pair.driver.app().project.path().is_some());

    pair.world.reload(program(&MIND.replace("0.8", "0.1"))).unwrap();
    pair.until_shown("edits are not sent");
    pair.driver.click("Send mine");
    pair.until(|pair| pair.weights() == [0.8; 2]);
}

#[test]
fn a_lost_connection_is_shown_and_loses_no_edit() {
    let mut pair = Pair::attached(Some(MIND));
    pair.driver.0.run_steps(100);
    assert!(pair.shows("not answering"));
    pair.world.stop_serving_editor();
    pair.until_shown("The connection is lost");
    pair.set_weight(0.5);
    pair.driver.click("Attach again");
    pair.until_shown("edits are not sent");
    pair.driver.click("Send mine");
    pair.until(|pair| pair.weights() == [0.5; 2]);
    pair.until(|pair| pair.driver.app().studio.sim.game.as_ref().unwrap().graph_sync == GraphSync::InSync);
    pair.driver.click("Detach");
    let fear = pair.world.program().node("Fear").unwrap();
    pair.until(|pair| pair.world.explain(pair.rex, fear).is_err());
    assert_eq!(pair.driver.app().studio.sim.character_name(), "Ann");
}

#[test]
fn a_character_is_found_in_a_crowd_and_its_leaving_is_told() {
    let mut pair = Pair::attached(None);
    (10..20_000).for_each(|id| _ = pair.world.spawn(Id(id)).finish().unwrap());
    let zed = pair.world.spawn(Id(20_000)).with("Fear", 0.5).finish().unwrap();
    pair.world.set_name(zed, "Zed").unwrap();
    let picker = pair.driver.0.get_by_role_and_label(egui::Role::ComboBox, "Character").rect();
    pair.driver.click_at(picker.center());
    pair.until_shown("#58");
    pair.driver.send(egui::Event::Text("ze".into()));
    pair.until_shown("Zed");
    pair.driver.click("Zed");
    pair.until(|pair| pair.seen("Fear") == Some(0.5));
    pair.world.despawn(zed).unwrap();
    pair.until_shown("Zed has left the game");
}

#[test]
fn rewinding_opens_what_happened_and_leads_back() {
    let mut pair = Pair::attached(Some(MIND));
    pair.world.step_by(10);
    pair.world.send(Event::new(pair.world.program().stimulus("Bite").unwrap()).target(pair.rex)).unwrap();
    pair.world.step_by(10);
    pair.driver.click("Rewind");
    pair.until_shown("Back to Den");
    for (step, fear) in [(5, 0.0), (15, 0.8)] {
        pair.driver.app().studio.sim.pause_at(step);
        assert_eq!((pair.seen("Fear"), pair.driver.app().studio.sim.character_name()), (Some(fear), "Rex"));
    }
    pair.driver.click("Back to Den");
    pair.until_shown(LIVE);
    assert!(pair.driver.app().project.path().is_some_and(|path| path.ends_with("mind.ron")));
}
