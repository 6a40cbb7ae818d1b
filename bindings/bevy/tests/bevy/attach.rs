//! The editor's way in.

use crate::game::{GUARD, Game};
use bevy_affectgraph::{
    AttachPlugin, Id,
    affectgraph::attach::{Connection, RemoteEvent, games},
};

#[test]
fn the_editor_finds_a_graphs_world_and_fires_at_an_entity() {
    let home = tempfile::tempdir().unwrap();
    let (mut game, folder) = (Game::new(&[("guard.ron", GUARD)]), home.path().join("games"));
    game.app.add_plugins(AttachPlugin::new("Keep").listed_in(&folder));
    let graph = game.load("guard.ron");
    let guard = game.character(&graph, 7);
    game.until(|game| game.minds_mut().get(guard, "Fear").is_some());
    let [listed] = games(&folder).try_into().unwrap();
    assert_eq!(listed.name(), "Keep: guard.ron");
    let mut editor = Connection::open(&listed).unwrap();
    editor.fire(RemoteEvent::new("Bite", Id(7)));
    game.until(|game| editor.poll().is_ok() && game.minds_mut().get(guard, "Fear") == Some(0.5));
}
