//! Several graphs at once.

use crate::game::{GUARD, Game, logged};
use bevy_affectgraph::{Affect, Id, Mind, Near, Picked, Refused, Thing, affectgraph::Save};

const WOLF: &str = r#"Graph(format: 1, nodes: {
    "Bite": Stimulus(requires: [(that: "Full < 0.5", reason: "not hungry")]),
    "Howl": Stimulus(details: {"at": Subject}),
    "Full": Emotion(decay: Never),
    "Plan": Choice(options: {"Attack": (score: "near(target)", among: Near, perform: "Bite")}),
}, edges: [
    Push(from: "Bite", to: "Full", weight: 0.75, on: Actor),
    Push(from: "Howl", to: "Full", weight: 0.25, on: Actor),
], archetypes: {"Grey": (tags: ["wolf"])})"#;

#[test]
fn a_character_is_a_thing_in_other_worlds_and_an_event_reaches_both() {
    let mut game = Game::new(&[("forest/guard.ron", GUARD)]);
    let (guards, wolves) = (game.load("forest/guard.ron"), game.reserve());
    let ann = game.spawn(Mind::new(guards.clone()).id(Id(1)).standing("Dread", "wolf", 0.125));
    let wolf = game.spawn(Mind::new(wolves.clone()).id(Id(2)).archetype("Grey"));
    game.send(Affect::new("Bite").actor(wolf).target(ann));
    game.ticks(3);
    assert_eq!(game.minds().get(ann, "Fear"), Some(0.0));

    game.provide(&wolves, WOLF);
    game.ticks(1);
    assert_eq!((game.minds().feeling(ann, "Dread", wolf), game.minds().get(wolf, "Full")), (Some(0.375), Some(0.75)));
    assert!(game.minds().worlds().all(|(_, world)| world.characters().len() == 1 && world.handle(Id(1)).is_some()));

    game.send(Affect::new("Bite").actor(wolf).target(ann));
    game.ticks(1);
    let [Refused { stimulus, actor, target, reason, .. }] = &game.take()[..] else { panic!("not one refusal") };
    assert_eq!((&**stimulus, *actor, *target, &**reason), ("Bite", Some(wolf), Some(ann), "not hungry"));
    assert_eq!(game.minds().get(ann, "Fear"), Some(0.5));

    game.send(Affect::new("Howl").actor(wolf).witnesses([ann]).subject("at", ann));
    game.ticks(1);
    assert_eq!(game.minds().get(wolf, "Full"), Some(1.0));
    assert_eq!(logged("Howl"), [""; 0]);

    game.entity(wolf).despawn();
    game.ticks(1);
    assert_eq!([&guards, &wolves].map(|graph| game.world(graph).handle(Id(2))), [None; 2]);
}

#[test]
fn what_a_choice_performs_is_felt_by_a_target_of_another_graph() {
    let mut game = Game::new(&[("guard.ron", GUARD), ("wolf.ron", WOLF)]);
    let (guards, wolves) = (game.load("guard.ron"), game.load("wolf.ron"));
    let ann = game.character(&guards, 1);
    let wolf = game.spawn((Mind::new(wolves), Near(vec![(ann, 1.0)])));
    game.until(|game| game.take::<Picked>().iter().any(|pick| pick.subject == Some(ann)));
    game.ticks(20);
    assert_eq!((game.minds().feeling(ann, "Dread", wolf), game.minds().get(wolf, "Full")), (Some(0.25), Some(0.75)));
}

#[test]
fn what_a_choice_performs_is_witnessed_in_other_graphs() {
    for (witnessed, fear) in [("true", 0.125), ("false", 0.0)] {
        let wolf = WOLF.replace("perform:", &format!("witnessed: {witnessed}, perform:"));
        let mut game = Game::new(&[("guard.ron", GUARD), ("wolf.ron", &wolf)]);
        let (guards, wolves) = (game.load("guard.ron"), game.load("wolf.ron"));
        let sheep = game.spawn(Thing::new());
        let wolf = game.spawn((Mind::new(wolves), Near(vec![(sheep, 1.0)])));
        let (near, far) =
            (game.spawn((Mind::new(guards.clone()), Near(vec![(wolf, 0.5)]))), game.character(&guards, 1));
        game.until(|game| game.minds().get(wolf, "Full") == Some(0.75));
        assert_eq!([near, far].map(|who| game.minds().get(who, "Fear")), [Some(fear), Some(0.0)]);
    }
}

#[test]
fn what_a_choice_performs_is_felt_by_nobody_if_the_targets_graph_refuses_it() {
    let armoured =
        GUARD.replace("Stimulus()", r#"Stimulus(requires: [(that: "target.Nerves > 0.9", reason: "steady")])"#);
    let mut game = Game::new(&[("guard.ron", &armoured), ("wolf.ron", WOLF)]);
    let (guards, wolves) = (game.load("guard.ron"), game.load("wolf.ron"));
    let ann = game.character(&guards, 1);
    let wolf = game.spawn((Mind::new(wolves), Near(vec![(ann, 1.0)])));
    game.until(|game| game.minds().state(wolf, "Plan") == Some("Attack"));
    let [Refused { actor, target, reason, .. }] = &game.take()[..] else { panic!("not one refusal") };
    assert_eq!((*actor, *target, &**reason), (Some(wolf), Some(ann), "steady"));
    assert_eq!((game.minds().get(ann, "Fear"), game.minds().get(wolf, "Full")), (Some(0.0), Some(0.0)));
}

#[test]
fn one_save_holds_every_graph() {
    let start = || {
        let mut game = Game::new(&[("guard.ron", GUARD), ("wolf.ron", WOLF)]);
        let folk = [("guard.ron", 1), ("wolf.ron", 2)].map(|(path, id)| game.character(&game.server().load(path), id));
        game.until(|game| folk.iter().all(|who| game.minds().locate(*who).is_some()));
        (game, folk)
    };
    let (mut game, [ann, wolf]) = start();
    game.send(Affect::new("Bite").actor(wolf).target(ann));
    game.ticks(1);
    let bytes = game.minds().save().to_bytes();

    let (mut game, [ann, wolf]) = start();
    let server = game.server().clone();
    game.minds_mut().restore_all(Save::from_bytes(&bytes).unwrap(), &server);
    game.ticks(1);
    assert_eq!((game.minds().feeling(ann, "Dread", wolf), game.minds().get(wolf, "Full")), (Some(0.25), Some(0.75)));
}
