//! Graphs as assets.

use crate::game::{GUARD, Game, logged};
use bevy_affectgraph::{Affect, AffectgraphPlugin, LabelChanged, Migrated, Mind, MindGraph};
use bevy_asset::{Handle, LoadState};
use bevy_ecs::prelude::*;

fn including(file: &str) -> String {
    format!(r#"Graph(format: 1, includes: [(file: "{file}")], nodes: {{}})"#)
}

/// `folder/mind.ron` includes `parts/middle.ron`, which includes `parts/fear.ron`.
fn nested(mind: &'static str, fear: &str) -> (Game, Entity) {
    let (outer, middle) = (including("../parts/middle.ron"), including("fear.ron"));
    let mut game = Game::new(&[(mind, &outer), ("parts/middle.ron", &middle), ("parts/fear.ron", fear)]);
    let ann = game.spawn(Mind::new(game.server().load(mind)));
    game.send(Affect::new("Bite").target(ann));
    (game, ann)
}

fn failure(game: &mut Game, graph: &Handle<MindGraph>) -> String {
    game.until(|game| game.server().load_state(graph).is_failed());
    let LoadState::Failed(error) = game.server().load_state(graph) else { unreachable!() };
    error.to_string()
}

#[test]
fn a_change_to_a_nested_include_reloads_and_keeps_the_state() {
    let (mut game, ann) = nested("renaming/mind.ron", GUARD);
    game.until(|game| !game.take::<LabelChanged>().is_empty());
    let renamed = GUARD.replace("\"Fear\"", "\"Fright\"").replace("Emotion(", "Emotion(was: [\"Fear\"], ");
    game.write("parts/fear.ron", &renamed.replace("weight: 0.5", "weight: -0.25"));
    let mut migrated = Vec::new();
    game.until(|game| {
        migrated = game.take::<Migrated>();
        !migrated.is_empty()
    });
    assert_eq!(migrated[0].migration.renamed, [("Fear".into(), "Fright".into())]);
    assert!(logged("reloaded renaming/mind.ron")[0].contains("Fright"));
    assert_eq!(game.minds().get(ann, "Fright"), Some(0.5));

    game.send(Affect::new("Bite").target(ann));
    game.ticks(1);
    assert_eq!(game.minds().get(ann, "Fright"), Some(0.25));
    assert_eq!(&*game.take::<LabelChanged>()[0].to, "Easy");
}

#[test]
fn a_broken_file_leaves_the_old_program_running_until_it_is_mended() {
    let (mut game, ann) = nested("breaking/mind.ron", GUARD);
    game.until(|game| game.minds().get(ann, "Fear").is_some());
    game.write("breaking/mind.ron", "Graph(format: 1, nodes: {");
    game.until(|_| !logged("breaking/mind.ron is broken").is_empty());
    game.send(Affect::new("Bite").target(ann).intensity(0.5));
    game.ticks(5);
    assert_eq!(game.minds().get(ann, "Fear"), Some(0.75));
    let [complaint] = &logged("breaking/mind.ron is broken")[..] else { panic!("not logged once") };
    assert!(complaint.contains("breaking/mind.ron:1:"), "{complaint}");

    game.write("breaking/mind.ron", &GUARD.replace("\"Dark\"", "\"Light\""));
    game.until(|game| !game.take::<Migrated>().is_empty());
    assert_eq!(["Fear", "Light"].map(|node| game.minds().get(ann, node)), [Some(0.75), Some(0.0)]);
}

#[test]
fn mending_an_include_starts_a_graph_that_never_loaded() {
    let (mut game, ann) = nested("stillborn/mind.ron", &GUARD.replace("to: \"Dread\"", "to: \"Dred\""));
    game.until(|_| !logged("stillborn/mind.ron is broken").is_empty());
    assert!(logged("stillborn/mind.ron is broken")[0].contains("parts/fear.ron:9:"));
    game.write("parts/fear.ron", GUARD);
    game.until(|game| game.minds().get(ann, "Fear") == Some(0.5));
}

#[test]
fn a_mind_that_did_not_fit_is_tried_again_after_a_reload() {
    let mut game = Game::new(&[("guard.ron", GUARD)]);
    let graph = game.load("guard.ron");
    let ann = game.spawn(Mind::new(graph).with("Gloom", 0.5));
    game.ticks(1);
    assert_eq!(game.minds().get(ann, "Fear"), None);
    game.write("guard.ron", &GUARD.replace("\"Dark\"", "\"Gloom\""));
    game.until(|game| game.minds().get(ann, "Gloom") == Some(0.5));
}

#[test]
fn without_watching_a_broken_graph_fails_to_load() {
    let files = [("lost.ron", &*including("gone.ron")), ("far.ron", &*including("../outside.ron"))];
    let mut game = Game::with(&files, AffectgraphPlugin::default(), false);
    for (file, cause) in [("lost.ron", "includes gone.ron, which cannot be read"), ("far.ron", "outside the assets")] {
        let graph = game.server().load(file);
        let error = failure(&mut game, &graph);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_loop_of_includes_does_not_become_a_loop_of_assets() {
    let mut game = Game::new(&[("a.ron", &including("b.ron")), ("b.ron", &including("a.ron"))]);
    let graphs = ["a.ron", "b.ron"].map(|file| game.server().load(file));
    graphs.iter().for_each(|graph| assert!(failure(&mut game, graph).contains("form a loop")));
    game.write("a.ron", GUARD);
    game.until(|game| game.server().is_loaded(&graphs[0]));
}

#[test]
fn other_ron_files_are_left_to_other_loaders() {
    let mut game = Game::new(&[("level.ron", GUARD), ("guard.mind.ron", GUARD)]);
    let [level, guard] = ["level.ron", "guard.mind.ron"].map(|file| game.server().load_builder().load_untyped(file));
    game.until(|game| game.server().load_state(&level).is_failed() && game.server().is_loaded(&guard));
}
