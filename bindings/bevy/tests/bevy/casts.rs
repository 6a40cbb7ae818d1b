//! Entities that are spawned from a cast.

use crate::game::{GUARD, Game, logged};
use bevy_affectgraph::{Affect, Id, Mind, Named, Thing};

const PEOPLE: &str = r#"Cast(format: 1, characters: {
    "Ann": (values: {"Nerves": 0.75, "Dark": 1}, sentiments: {"Dread": {"Bo": 0.5, "Cy": 0.375, "@tool": 0.125}}),
    "Bo": (archetype: "Baker", tags: ["tall"]),
    "Di": (sentiments: {"Dread": {"player": 0.25}}),
}, things: {"Oven": (tags: ["tool"])})"#;

fn bakery() -> Game {
    let graph =
        GUARD.replace("format: 1,", r#"format: 1, named: ["player"], archetypes: {"Baker": (tags: ["baker"])},"#);
    Game::new(&[("guard.ron", &graph), ("people.cast.ron", PEOPLE)])
}

#[test]
fn entities_and_their_events_wait_for_the_cast_and_get_all_that_it_says() {
    let mut game = bakery();
    let (graph, cast) = (game.load("guard.ron"), game.server().load("people.cast.ron"));
    let ann = game.spawn(Mind::from_cast(graph.clone(), cast.clone(), "Ann").with("Dark", 0.25));
    let bo = game.spawn(Mind::from_cast(graph, cast.clone(), "Bo").id(Id(2)));
    let oven = game.spawn(Thing::from_cast(cast, "Oven"));
    game.send(Affect::new("Bite").actor(oven).target(ann));
    game.until(|game| game.minds().get(ann, "Fear") == Some(0.5));
    let minds = game.minds();
    assert_eq!(["Nerves", "Dark"].map(|node| minds.get(ann, node)), [Some(0.75), Some(0.25)]);
    assert_eq!([bo, oven].map(|other| minds.feeling(ann, "Dread", other)), [Some(0.5), Some(0.125 + 0.25)]);
    assert_eq!(minds.feeling_toward(ann, "Dread", Id::of_name("Cy")), Some(0.375));
    assert_eq!((minds.archetype(bo), minds.has_tag(bo, "tall")), (Some("Baker"), Some(true)));
    let (world, who) = minds.locate(ann).unwrap();
    assert_eq!((who.id(), world.name(who)), (Id::of_name("Ann"), Some("Ann")));
}

#[test]
fn a_standing_toward_the_player_waits_for_that_name_and_a_wrong_name_is_logged() {
    let mut game = bakery();
    let (graph, cast) = (game.load("guard.ron"), game.server().load("people.cast.ron"));
    let [di, typo, oven] =
        ["Di", "Annn", "Oven"].map(|name| game.spawn(Mind::from_cast(graph.clone(), cast.clone(), name)));
    game.until(|_| !logged("bind that name first").is_empty());
    let hero = game.spawn((Thing::new(), Named::new("player")));
    game.ticks(2);
    assert_eq!(game.minds().feeling(di, "Dread", hero), Some(0.25));
    assert_eq!([typo, oven].map(|who| game.minds().get(who, "Fear")), [None; 2]);
    assert_eq!(["Annn", "use Thing::from_cast"].map(|words| logged(words).len()), [1, 1]);
}
