//! Snapshots and recordings.

use crate::{
    game::{GUARD, Game},
    scene,
};
use bevy_affectgraph::{Affect, Id, Migrated, Mind, Thing, affectgraph::Snapshot};

#[test]
fn a_save_restored_in_another_app_ends_with_the_same_digest() {
    let mut game = scene::orchard();
    let graph = game.load("orchard.ron");
    let cast = scene::cast(&mut game, &graph, [1, 2, 3]);
    scene::first_part(&mut game, &graph, cast);
    let bytes = game.world(&graph).snapshot().into_bytes();

    let mut game = scene::orchard();
    let graph = game.server().load("orchard.ron");
    game.minds_mut().restore(&graph, Snapshot::from_bytes(bytes).unwrap());
    let cast = scene::cast(&mut game, &graph, [2, 3, 1]);
    game.until(|game| game.take::<Migrated>().pop().is_some_and(|restored| restored.migration.is_empty()));
    scene::second_part(&mut game, cast);
    scene::assert_digest(&game, &graph);
}

#[test]
fn a_restore_keeps_minds_for_late_entities_and_starts_the_unsaved_afresh() {
    let mut game = Game::new(&[("guard.ron", GUARD)]);
    let graph = game.load("guard.ron");
    let ann = game.character(&graph, 1);
    game.send(Affect::new("Bite").target(ann));
    game.ticks(1);
    let save = game.world(&graph).snapshot();
    let (bo, _) = (game.character(&graph, 2), game.spawn(Thing::new().id(Id(3))));
    game.send(Affect::new("Bite").target(bo).witnesses([ann]));
    game.ticks(1);
    assert_eq!([ann, bo].map(|who| game.minds().get(who, "Fear")), [Some(0.625), Some(0.5)]);

    game.entity(ann).despawn();
    game.minds_mut().restore(&graph, save);
    game.ticks(3);
    let ann = game.character(&graph, 1);
    game.ticks(1);
    assert_eq!([ann, bo].map(|who| game.minds().get(who, "Fear")), [Some(0.5), Some(0.0)]);
    assert!(game.world(&graph).handle(Id(3)).is_some());
}

#[test]
fn the_world_is_open_for_bulk_access_and_recording_and_knows_names() {
    let mut game = Game::new(&[("guard.ron", GUARD)]);
    let graph = game.load("guard.ron");
    let (bo, ann) = (game.character(&graph, 2), game.character(&graph, 1));
    game.entity(ann).insert(bevy_ecs::name::Name::new("Ann"));
    game.ticks(1);
    let mut minds = game.minds_mut();
    let world = minds.world_mut(&graph).unwrap();
    world.record();
    world.set_all(world.program().node("Dark").unwrap(), &[0.25, 0.75]).unwrap();
    world.drain_recording();
    game.send(Affect::new("Bite").target(ann));
    game.ticks(1);
    assert_eq!([ann, bo].map(|who| game.minds().get(who, "Dark")), [Some(0.25), Some(0.75)]);
    let (world, handle) = game.minds().locate(ann).unwrap();
    assert_eq!(world.name(handle), Some("Ann"));
    assert!(!game.minds_mut().world_mut(&graph).unwrap().drain_recording().is_empty());
}

#[test]
fn a_stranger_with_a_saved_entitys_bits_inherits_neither_mind_nor_grudge() {
    let start = || {
        let mut game = Game::new(&[("guard.ron", GUARD)]);
        let graph = game.load("guard.ron");
        let cast = [game.character(&graph, 1), game.spawn(Mind::new(graph.clone()))];
        (game, graph, cast)
    };
    let (mut game, graph, [ann, bandit]) = start();
    game.send(Affect::new("Bite").actor(bandit).target(ann));
    game.send(Affect::new("Bite").target(bandit));
    game.ticks(1);
    let save = game.world(&graph).snapshot();
    let felt = |game: &Game, other| (game.minds().get(other, "Fear"), game.minds().feeling(ann, "Dread", other));
    game.minds_mut().restore(&graph, save.clone());
    game.ticks(1);
    assert_eq!(felt(&game, bandit), (Some(0.5), Some(0.25)));

    let (mut later, graph, cast @ [_, stranger]) = start();
    assert_eq!(cast, [ann, bandit]);
    later.minds_mut().restore(&graph, save);
    later.ticks(1);
    assert_eq!((later.minds().get(ann, "Fear"), felt(&later, stranger)), (Some(0.5), (Some(0.0), Some(0.0))));
}
