//! Whatever loads must also run.

use crate::Dice;
use affectgraph::{
    Cast, Event, Handle, Id, Program, Tick, World,
    graph::{Detail, NodeKind},
    lab::{Playback, Recording, Scene, why},
};
use std::{hint::black_box, time::Duration};

/// The ids of those whom [`crowd`] spawns. The last is a thing.
pub const IDS: [Id; 4] = [Id(1), Id(2), Id(3), Id(4)];

pub fn run(program: &Program, dice: &mut Dice) {
    black_box(program.warnings().to_string());
    let tick = Tick::seconds(dice.pick(&[1e-6, 1.0 / 60.0, 0.1, 1.0, 1.0, 60.0, 1e7]));
    exercise(World::new(program.clone(), tick).unwrap(), dice);
}

/// A small world, a little way into a game.
pub fn stirred(program: &Program, dice: &mut Dice) -> World {
    let mut world = World::new(program.clone(), Tick::per_second(2)).unwrap();
    stir(&mut world, dice);
    world
}

/// Stirs a world, and checks that it goes on alike from its snapshot.
pub fn exercise(mut world: World, dice: &mut Dice) {
    assert_finite(&world);
    stir(&mut world, dice);
    assert_finite(&world);
    ask(&world, dice);
    let mut twin = restored(&world, world.tick_length());
    world.step_by(2);
    twin.step_by(2);
    // A clock beyond this is set back when it is restored.
    assert!(world.digest() == twin.digest() || world.ticks() > 1 << 60, "a snapshot goes on differently");
    let notices = Vec::from_iter(world.drain_outbox());
    black_box(Vec::from_iter(notices.iter().take(16).map(|notice| world.line(notice))));
    Vec::from_iter(world.characters()).into_iter().for_each(|who| world.despawn(who).unwrap());
    world.step();
}

/// The same for a world from an input, whose cached sums may contradict its feelings. It must still run. Equal bits are
/// asked for only at another tick, where the sums are worked out anew.
pub fn exercise_loaded(mut world: World, dice: &mut Dice) {
    assert_finite(&world);
    stir(&mut world, dice);
    assert_finite(&world);
    let tick = Tick::seconds(if world.tick_length().as_seconds() == 0.25 { 0.5 } else { 0.25 });
    exercise(restored(&world, tick), dice);
}

fn restored(world: &World, tick: Tick) -> World {
    let mut twin = World::new(world.program().clone(), tick).unwrap();
    twin.restore(&world.snapshot()).unwrap();
    twin
}

/// Asks for the reasons of a few values, as a tooltip does.
fn ask(world: &World, dice: &mut Dice) {
    let nodes = Vec::from_iter(world.program().nodes());
    for who in world.characters().take(2).filter(|_| !nodes.is_empty()) {
        let ((name, node), toward) = (dice.pick(&nodes), dice.pick(&[None, Some(IDS[0]), Some(IDS[1]), Some(IDS[3])]));
        let reasons = world.reasons(who, node, toward).map(|it| it.reasons).unwrap_or_default();
        assert!(reasons.iter().all(|reason| reason.amount.is_finite()), "{name}: {reasons:?}");
    }
}

/// Spawns the first of a cast that has been checked against the program, which must then take them.
pub fn run_cast(program: &Program, cast: &Cast, dice: &mut Dice) {
    let mut world = World::new(program.clone(), Tick::per_second(2)).unwrap();
    program.named().iter().for_each(|name| world.bind(name, IDS[1]).unwrap());
    cast.names().take(16).for_each(|name| _ = world.spawn_from(cast, name).unwrap());
    if dice.below(4) == 0 { exercise(world, dice) } else { assert_finite(&world) }
}

pub fn play(scene: &Scene, dice: &mut Dice) {
    let playback = begun(scene, dice);
    if dice.below(4) == 0 {
        exercise(playback.world().clone(), dice);
    }
}

pub fn replay(recording: &Recording, dice: &mut Dice) {
    for take in recording.takes() {
        let playback = begun(take, dice);
        if dice.below(4) == 0 {
            exercise_loaded(playback.world().clone(), dice);
        }
    }
}

/// Plays the start of a scene, since a long one is slow by right.
fn begun(scene: &Scene, dice: &mut Dice) -> Playback {
    let watched = scene.scenario().cast.names().next().filter(|_| dice.below(4) == 0);
    let mut playback = watched.map_or_else(|| Playback::new(scene), |who| Playback::watching(scene, who)).unwrap();
    playback.run_to(scene.last_step().min(100));
    black_box(playback.take_happenings());
    if let Some(who) = watched {
        for (node, _) in scene.program().nodes().filter(|_| dice.below(8) == 0) {
            black_box((why::causes(&playback, who, node).ok(), why::decision(&playback, who, node).ok()));
        }
    }
    assert_finite(playback.world());
    playback
}

fn crowd(world: &mut World, dice: &mut Dice) -> Vec<Handle> {
    let program = world.program().clone();
    let archetypes = Vec::from_iter(program.graph().archetypes.names().map(Some).chain([None]));
    let mut cast = Vec::from_iter(world.characters().take(3));
    for id in IDS {
        cast.push(match (world.handle(id), dice.pick(&archetypes)) {
            (Some(there), _) => there,
            _ if id == IDS[3] => world.spawn_thing(id, &["wolf", "food"]).unwrap(),
            (_, Some(archetype)) => world.spawn(id).archetype(archetype).finish().unwrap(),
            (_, None) => world.spawn(id).finish().unwrap(),
        });
    }
    cast
}

/// Makes each sort of call. Some are refused, as one that names a thing for a character.
pub fn stir(world: &mut World, dice: &mut Dice) {
    let (program, cast) = (world.program().clone(), crowd(world, dice));
    let (nodes, stimuli) = (Vec::from_iter(program.nodes()), Vec::from_iter(program.stimuli()));
    for who in &cast {
        _ = world.set_neighbors(*who, &Vec::from_iter(cast.iter().filter(|it| *it != who).map(|it| (*it, 0.5))));
    }
    for name in program.named().iter().take(4) {
        world.bind(name, dice.pick(&[None, Some(IDS[1]), Some(IDS[1]), Some(IDS[3]), Some(Id(77))])).unwrap();
    }
    if dice.below(4) == 0 {
        _ = world.watch(cast[0]);
    }
    for _ in 0..16 {
        let (who, other) = (dice.pick(&cast), dice.pick(&cast));
        let number = dice.pick(&[0.0, 0.3, 0.7, 1.0, 1.0, -1.0, 1e-18, 1e15, -1e15]);
        match dice.below(13) {
            0..=5 if !stimuli.is_empty() => {
                let (name, stimulus) = dice.pick(&stimuli);
                let given = |(name, kind): (&str, &Detail)| {
                    let is_number = matches!(kind, Detail::Number(_));
                    (program.detail(name).unwrap(), if is_number { number.into() } else { dice.pick(&cast).into() })
                };
                let details = Vec::from_iter(program.graph().node(name).unwrap().details().map(given));
                let (witnesses, actor) = ([dice.pick(&cast)], Some(other).filter(|_| dice.below(8) > 0));
                let event = Event::new(stimulus).actor(actor).target(who).witnesses(&witnesses[..dice.below(2)]);
                _ = world.send(event.details(&details).intensity(dice.pick(&[1.0, 1.0, number])));
            }
            6 | 7 if !nodes.is_empty() => {
                let (name, node) = dice.pick(&nodes);
                match program.graph().kind(name) {
                    Some(NodeKind::Sentiment) if dice.below(2) == 0 => _ = world.set_feeling(who, node, other, number),
                    Some(NodeKind::Sentiment) => _ = world.set_standing(who, node, other, Some(number)),
                    _ if program.graph().is_settable(name) => _ = world.set(who, node, number),
                    _ => {}
                }
            }
            8 => _ = world.set_nearness(who, other, number),
            9 if dice.below(16) == 0 => {
                _ = world.catch_up(&[who], Duration::from_secs_f64(world.tick_length().as_seconds() * 100.0));
            }
            9 if dice.below(16) == 0 => {
                _ = world.skip(std::time::Duration::from_secs_f64(world.tick_length().as_seconds() * 100.0))
            }
            10 if dice.below(2) == 0 => _ = world.set_tag(who, dice.pick(&["wolf", "outlaw"]), number > 0.0),
            10 => {
                let archetypes = Vec::from_iter(program.graph().archetypes.names().map(Some).chain([None]));
                _ = world.set_archetype(who, dice.pick(&archetypes));
            }
            _ => world.step_by(2),
        }
    }
}

pub fn assert_finite(world: &World) {
    let program = world.program();
    for (name, node) in program.nodes() {
        let kind = program.graph().kind(name).unwrap();
        for who in world.characters().take(8) {
            let mut numbers = vec![world.get(who, node).unwrap()];
            match kind {
                NodeKind::Sentiment => numbers.extend(world.feelings(who, node).unwrap().map(|(_, it)| it)),
                NodeKind::Memory => numbers.extend(world.memories(who, node).unwrap().map(|it| it.amount)),
                NodeKind::Label | NodeKind::Choice => _ = world.state(who, node).unwrap(),
                _ => {}
            }
            assert!(numbers.iter().all(|number| number.is_finite()), "{name}: {numbers:?}");
        }
    }
}
