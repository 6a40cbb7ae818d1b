//! The scene that the bindings are compared on. `bindings/scene/README.md` describes it.

use crate::game::Game;
use bevy_affectgraph::{Affect, AffectgraphPlugin, Id, Mind, MindGraph, Near, Picked, Thing};
use bevy_asset::Handle;
use bevy_ecs::prelude::*;

pub fn orchard() -> Game {
    Game::with(
        &[("orchard.ron", include_str!("../../../scene/mind.ron"))],
        AffectgraphPlugin::default().with_seed(7),
        true,
    )
}

pub fn assert_digest(game: &Game, graph: &Handle<MindGraph>) {
    assert_eq!(game.world(graph).ticks(), 200);
    assert_eq!(format!("{:016x}", game.world(graph).digest()), include_str!("../../../scene/digest.txt").trim());
}

/// Spawns the characters in this order, and returns them by id.
pub fn cast(game: &mut Game, graph: &Handle<MindGraph>, order: [u64; 3]) -> [Entity; 3] {
    let (apple, mut cast) = (game.spawn(Thing::new().id(Id(10)).tag("apple")), [Entity::PLACEHOLDER; 3]);
    for id in order {
        let mind = Mind::new(graph.clone()).id(Id(id)).archetype("Villager");
        cast[id as usize - 1] = game.spawn(if id == 1 { mind.with("Nerves", 0.9) } else { mind });
    }
    for who in cast {
        let others = cast.into_iter().filter(|other| *other != who).map(|other| (other, 0.5));
        game.entity(who).insert(Near(others.chain([(apple, 1.0)]).collect()));
    }
    cast
}

/// From tick 1, which the world runs as it begins, to tick 50.
pub fn first_part(game: &mut Game, graph: &Handle<MindGraph>, [one, two, three]: [Entity; 3]) {
    game.until(|game| game.minds().world(graph).is_some());
    game.ticks(19);
    game.send(Affect::new("Shove").actor(two).target(one).witnesses([three]).number("force", 1.5));
    game.ticks(30);
}

/// From tick 51.
pub fn second_part(game: &mut Game, [_, two, three]: [Entity; 3]) {
    game.ticks(9);
    game.minds_mut().set(three, "Darkness", 1.0);
    game.ticks(40);
    game.entity(two).despawn();
    game.ticks(100);
}

#[test]
fn the_shared_scene_ends_with_its_digest_in_any_order_of_spawning() {
    for order in [[1, 2, 3], [3, 1, 2]] {
        let mut game = orchard();
        let graph = game.server().load("orchard.ron");
        let cast = cast(&mut game, &graph, order);
        first_part(&mut game, &graph, cast);
        assert!(game.world(&graph).characters().map(|who| who.id().0).eq([1, 2, 3]));
        game.ticks(1);
        second_part(&mut game, cast);
        assert_digest(&game, &graph);
    }
}

#[test]
fn a_pick_names_its_entities() {
    let mut game = orchard();
    let graph = game.load("orchard.ron");
    let apple = game.spawn(Thing::new().tag("apple"));
    let ann = game.spawn((Mind::new(graph).archetype("Villager"), Near(vec![(apple, 1.0)])));
    let mut picks = Vec::new();
    game.until(|game| {
        picks = game.take::<Picked>();
        !picks.is_empty()
    });
    let Picked { entity, choice, state, subject, .. } = &picks[0];
    assert_eq!((*entity, &**choice, &**state, *subject), (ann, "Plan", "Eat", Some(apple)));
    assert_eq!((game.minds().state(ann, "Plan"), game.minds().pick_subject(ann, "Plan")), (Some("Eat"), Some(apple)));
}
