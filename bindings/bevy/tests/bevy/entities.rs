//! The lives of entities in one graph.

use crate::game::{GUARD, Game, logged};
use bevy_affectgraph::{
    Affect, AffectgraphPlugin, Id, LabelChanged, Mind, MindGraph, MindSystems, Minds, Near, Thing, affectgraph::Tick,
};
use bevy_app::prelude::*;
use bevy_asset::Handle;
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_time::{Fixed, Time};

fn guards() -> (Game, Handle<MindGraph>) {
    let mut game = Game::new(&[("guard.ron", GUARD)]);
    let graph = game.load("guard.ron");
    (game, graph)
}

#[test]
fn what_is_done_before_the_graph_loads_is_kept() {
    let mut game = Game::new(&[]);
    let graph = game.reserve();
    let wolf = game.spawn(Thing::new().tag("wolf"));
    let mind = Mind::new(graph.clone()).with("Nerves", 0.75).standing("Dread", "wolf", 0.125);
    let ann = game.spawn((mind, Near(vec![(wolf, 0.5)])));
    game.send(Affect::new("Bite").actor(wolf).target(ann));
    game.minds_mut().set(ann, "Dark", 1.0);
    game.ticks(10);
    assert_eq!(game.minds().get(ann, "Fear"), None);

    game.provide(&graph, GUARD);
    game.ticks(1);
    let minds = game.minds();
    assert_eq!(["Nerves", "Dark", "Fear", "Dread"].map(|node| minds.get(ann, node).unwrap()), [0.75, 1.0, 0.5, 0.1875]);
    assert_eq!((minds.feeling(ann, "Dread", wolf), minds.state(ann, "Pose")), (Some(0.375), Some("Cowering")));
    assert!(minds.feelings(ann, "Dread").map(|(id, felt)| (minds.entity(id), felt)).eq([(Some(wolf), 0.375)]));
    let [LabelChanged { entity, label, from, to, .. }] = &game.take()[..] else { panic!("not one change") };
    assert_eq!((*entity, &**label, &**from, &**to), (ann, "Pose", "Easy", "Cowering"));
}

#[test]
fn a_million_events_wait_for_a_graph() {
    let mut game = Game::new(&[]);
    let graph = game.reserve();
    let [ann, bo, cy] = [1, 2, 3].map(|id| game.character(&graph, id));
    [ann, bo].into_iter().for_each(|who| game.send(Affect::new("Bite").target(who)));
    (1..1_000_000).for_each(|_| game.send(Affect::new("Bite").target(cy)));
    game.ticks(3);
    game.provide(&graph, GUARD);
    game.ticks(1);
    assert_eq!([ann, bo].map(|who| game.minds().get(who, "Fear")), [Some(0.0), Some(0.5)]);
    assert_eq!(logged("the oldest are dropped").len(), 1);
}

#[test]
fn a_thing_acts_however_briefly_it_lived_and_however_late_the_graph_loads() {
    for (life, wait) in [(0, 0), (0, 3), (2, 3)] {
        let mut game = Game::new(&[]);
        let graph = game.reserve();
        let (ann, arrow) = (game.character(&graph, 1), game.spawn(Thing::new().id(Id(3))));
        game.ticks(life);
        game.send(Affect::new("Bite").actor(arrow).target(ann));
        game.entity(arrow).despawn();
        game.ticks(wait);
        game.provide(&graph, GUARD);
        game.ticks(1);
        assert!(game.minds().feelings(ann, "Dread").eq([(Id(3), 0.25)]), "{life} {wait}");
        assert_eq!((game.world(&graph).handle(Id(3)), game.minds().entity(Id(3))), (None, None));
    }
}

#[test]
fn a_disabled_entity_has_its_mind_and_its_nearness() {
    #[derive(Component, Clone)]
    struct Asleep;
    fn check(disabling: impl Component + Clone) {
        let mut game = Game::new(&[("guard.ron", GUARD)]);
        game.app.world_mut().register_disabling_component::<Asleep>();
        let graph = game.load("guard.ron");
        let wolf = game.spawn((Thing::new().tag("wolf"), disabling.clone()));
        let ann = game.spawn((Mind::new(graph).standing("Dread", "wolf", 0.5), Near(vec![(wolf, 1.0)]), disabling));
        game.ticks(2);
        assert_eq!(game.minds().get(ann, "Dread"), Some(0.5));
        game.entity(ann).get_mut::<Near>().unwrap().0[0].1 = 0.5;
        game.ticks(2);
        game.entity(ann).remove::<(Disabled, Asleep)>();
        game.send(Affect::new("Bite").target(ann));
        game.ticks(1);
        assert_eq!(["Dread", "Fear"].map(|node| game.minds().get(ann, node)), [Some(0.25), Some(0.5)]);
    }
    check(Disabled);
    check(Asleep);
}

#[test]
fn despawning_or_removing_the_component_ends_a_subject_but_not_feelings_toward_it() {
    let (mut game, graph) = guards();
    let (ann, bo, arrow) = (game.character(&graph, 1), game.character(&graph, 2), game.spawn(Thing::new().id(Id(3))));
    game.ticks(1);
    game.send(Affect::new("Bite").actor(arrow).target(ann));
    game.entity(arrow).despawn();
    game.entity(bo).remove::<Mind>();
    game.ticks(1);
    assert_eq!([1, 2, 3].map(|id| game.world(&graph).handle(Id(id)).is_some()), [true, false, false]);
    assert_eq!((game.minds().id(bo), game.minds().entity(Id(3))), (None, None));
    assert!(game.minds().feelings(ann, "Dread").eq([(Id(3), 0.25)]));
}

#[test]
fn a_new_mind_or_a_new_owner_of_an_id_starts_afresh() {
    let (mut game, graph) = guards();
    let (ann, bo) = (game.character(&graph, 1), game.character(&graph, 2));
    game.send(Affect::new("Bite").target(ann).witnesses([bo]));
    game.ticks(1);
    game.entity(ann).insert(Mind::new(graph.clone()).id(Id(1)).standing("Dread", Id(2), 0.5));
    game.entity(bo).despawn();
    let heir = game.character(&graph, 2);
    game.ticks(1);
    assert_eq!([ann, heir].map(|who| game.minds().get(who, "Fear")), [Some(0.0); 2]);
    assert_eq!(game.minds().feeling(ann, "Dread", heir), Some(0.5));
}

#[test]
fn nearness_follows_its_component_and_waits_for_its_subjects() {
    let (mut game, graph) = guards();
    let wolf = game.spawn(());
    let ann = game.spawn((Mind::new(graph).standing("Dread", "wolf", 0.5), Near(vec![(wolf, 1.0)])));
    let dread = |game: &mut Game| {
        game.ticks(1);
        game.minds().get(ann, "Dread").unwrap()
    };
    assert_eq!(dread(&mut game), 0.0);
    game.entity(wolf).insert(Thing::new().tag("wolf"));
    assert_eq!(dread(&mut game), 0.5);
    game.entity(ann).get_mut::<Near>().unwrap().0[0].1 = 0.5;
    assert_eq!(dread(&mut game), 0.25);
    game.entity(ann).remove::<Near>();
    assert_eq!(dread(&mut game), 0.0);
}

#[test]
fn each_mistake_is_logged_once_and_harms_nobody_else() {
    let (mut game, graph) = guards();
    let (ann, twin) = (game.character(&graph, 4242), game.character(&graph, 4242));
    let (misfit, rock) = (game.spawn(Mind::new(graph.clone()).archetype("Nobleman")), game.spawn(()));
    for _ in 0..3 {
        game.send(Affect::new("Bitte").target(ann));
        game.send(Affect::new("Bite").target(ann).intensity(f32::NAN));
        game.send(Affect::new("Bite").actor(rock).target(ann).witnesses([misfit]).number("depth", 1.0).intensity(0.5));
        game.entity(ann).insert(Near(vec![(ann, f32::NAN)]));
        game.minds_mut().set(ann, "Darck", 1.0);
        game.ticks(1);
        assert_eq!(game.minds().get(ann, "Feer"), None);
    }
    assert_eq!([ann, twin, misfit, rock].map(|who| game.minds().get(who, "Fear")), [Some(0.75), None, None, None]);
    for words in
        ["id 4242", "Nobleman", "Bitte", "the intensity", "has no Mind", "depth", "the nearness", "Darck", "Feer"]
    {
        assert_eq!(logged(words).len(), 1, "{words}");
    }
    assert!(logged("Feer")[0].starts_with("guard.ron") && logged("Feer")[0].contains("Fear"));

    App::new().add_plugins(AffectgraphPlugin::default()).update();
    assert_eq!(logged("add AffectgraphPlugin after").len(), 1);
}

#[test]
fn a_world_ticks_at_the_fixed_timestep_and_keeps_time_when_that_changes() {
    let (mut game, graph) = guards();
    game.app.insert_resource(Time::<Fixed>::from_hz(60.0));
    game.character(&graph, 1);
    game.ticks(6);
    assert_eq!((game.world(&graph).tick_length(), game.world(&graph).ticks()), (Tick::per_second(60), 6));
    game.app.world_mut().resource_mut::<Time<Fixed>>().set_timestep_hz(10.0);
    game.ticks(2);
    assert_eq!(game.world(&graph).ticks(), 18);
}

#[test]
fn systems_ordered_around_the_sets_see_an_event_through_in_one_tick() {
    #[derive(Resource)]
    struct Seen(Vec<Option<f32>>);
    fn bite(guard: Single<Entity, With<Mind>>, mut affects: MessageWriter<Affect>) {
        affects.write(Affect::new("Bite").target(*guard));
    }
    fn look(guard: Single<Entity, With<Mind>>, minds: Res<Minds>, mut seen: ResMut<Seen>) {
        seen.0.push(minds.get(*guard, "Fear"));
    }
    let (mut game, graph) = guards();
    game.character(&graph, 1);
    game.app.insert_resource(Seen(Vec::new()));
    game.app.add_systems(FixedUpdate, (look.after(MindSystems::Step), bite.before(MindSystems::Deliver)));
    game.ticks(2);
    assert_eq!(game.app.world().resource::<Seen>().0, [Some(0.5), Some(1.0)]);
}
