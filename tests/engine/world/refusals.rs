//! A game's mistakes are errors that leave the world as it was.

use super::lifecycle::village;
use crate::Stage;
use affectgraph::{Error, Id, Tick, World};

macro_rules! assert_refused {
    ($world:ident, $error:pat, [$($call:expr),+ $(,)?]) => {$(
        let digest = $world.digest();
        let found = $call.map(drop);
        assert!(matches!(found, Err($error)), "{} gave {found:?}", stringify!($call));
        assert_eq!($world.digest(), digest, "{}", stringify!($call));
    )+};
}

#[test]
fn not_a_number() {
    let stage = village();
    let (ann, bo, dark, love) = (stage.ann, stage.bo, stage.node("Dark"), stage.node("Love"));
    let (gift, mut world) = (stage.event("Gift").actor(bo).target(ann), stage.world);
    assert_refused!(
        world,
        Error::NotANumber(_),
        [
            world.set(ann, dark, f32::NAN),
            world.set_all(dark, &[0.5, f32::NAN]),
            world.send(gift.intensity(f32::NAN)),
            world.send(gift.intensity(f32::INFINITY)),
            world.set_nearness(ann, bo, f32::NAN),
            world.set_neighbors(ann, &[(bo, 1.0), (ann, f32::NAN)]),
            world.set_standing(ann, love, bo, Some(f32::NAN)),
            world.spawn(Id(3)).with("Bold", f32::NAN).finish(),
            world.spawn(Id(3)).standing("Love", bo, f32::NAN).finish(),
        ]
    );
    world.set(ann, dark, f32::INFINITY).unwrap();
    assert_eq!(world.get(ann, dark), Ok(1.0));
}

#[test]
fn a_stale_or_foreign_handle() {
    let stage = village();
    let (ann, bo, dark, love) = (stage.ann, stage.bo, stage.node("Dark"), stage.node("Love"));
    let (gift, mut world) = (stage.event("Gift").actor(bo).target(ann), stage.world);
    let gone = world.spawn(Id(3)).finish().unwrap();
    world.despawn(gone).unwrap();
    world.spawn(Id(3)).finish().unwrap();
    for stale in [gone, village().ann] {
        assert_refused!(
            world,
            Error::StaleHandle,
            [
                world.get(stale, dark),
                world.set(stale, dark, 1.0),
                world.send(gift.actor(stale)),
                world.send(gift.target(stale)),
                world.send(gift.witnesses(&[stale])),
                world.set_nearness(ann, stale, 1.0),
                world.set_neighbors(ann, &[(bo, 1.0), (stale, 1.0)]),
                world.set_standing(stale, love, bo, Some(1.0)),
                world.despawn(stale),
            ]
        );
    }
}

#[test]
fn a_node_of_another_program() {
    let stage = village();
    let mut graph = stage.world.program().graph().clone();
    assert!(Stage::of(&graph).world.program().shares_ids_with(stage.world.program()));
    graph.rename_node("Calm", "Ease").unwrap();
    let other = Stage::of(&graph);
    let (ann, bo, mut world) = (stage.ann, stage.bo, stage.world);
    assert_refused!(
        world,
        Error::ForeignNode,
        [
            world.get(ann, other.node("Dark")),
            world.set(ann, other.node("Dark"), 1.0),
            world.set_all(other.node("Dark"), &[1.0, 1.0]),
            world.set_standing(ann, other.node("Love"), bo, Some(1.0)),
            world.send(other.event("Gift").actor(bo).target(ann)),
        ]
    );
}

#[test]
fn the_wrong_kind_name_length_or_id() {
    let stage = village();
    let [dark, calm, love, twice] = ["Dark", "Calm", "Love", "Twice"].map(|name| stage.node(name));
    let (ann, mut world) = (stage.ann, stage.world);
    let rock = world.spawn_thing(Id(3), &[]).unwrap();
    assert_refused!(
        world,
        Error::WrongKind { .. },
        [
            world.set(ann, calm, 1.0),
            world.set(ann, love, 1.0),
            world.set_all(twice, &[1.0, 1.0]),
            world.feeling(ann, dark, rock),
            world.state(ann, dark),
        ]
    );
    assert_refused!(
        world,
        Error::UnknownName { .. },
        [world.spawn(Id(4)).with("bold", 1.0).finish(), world.spawn(Id(4)).archetype("Thief").finish(),]
    );
    assert_refused!(
        world,
        Error::WrongLength { .. },
        [world.set_all(dark, &[1.0]), world.get_all(dark, &mut [0.0; 3])]
    );
    assert_refused!(world, Error::IdTaken(_), [world.spawn(Id(3)).finish(), world.spawn_thing(Id(1), &[])]);
    assert_refused!(world, Error::NotACharacter(_), [world.set(rock, dark, 1.0), world.set_nearness(rock, ann, 1.0)]);
    assert_refused!(world, Error::Full, [world.reserve(usize::MAX)]);
    assert_refused!(world, Error::Unavailable(_), [world.set_threads(0)]);
    for tick in [Tick::per_second(0), Tick::seconds(0.0), Tick::seconds(-1.0), Tick::seconds(f64::NAN)] {
        assert_eq!(World::new(world.program().clone(), tick).err(), Some(Error::BadTick));
    }
}
