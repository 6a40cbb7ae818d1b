//! The scene that the bindings are compared on. `bindings/scene/README.md` describes it.

use affectgraph::{Event, Id, Program, Snapshot, Tick, World, files};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

const HALFWAY: &str = "bindings/scene/halfway.snapshot";

fn empty() -> Fallible<World> {
    Ok(World::new(Program::load("bindings/scene/mind.ron")?, Tick::per_second(20))?)
}

fn halfway() -> Fallible<World> {
    let mut world = empty()?;
    let program = world.program();
    let (shove, force, darkness) = (program.stimulus("Shove")?, program.detail("force")?, program.node("Darkness")?);
    world.set_seed(7);
    let one = world.spawn(Id(1)).archetype("Villager").with("Nerves", 0.9).finish()?;
    let two = world.spawn(Id(2)).archetype("Villager").finish()?;
    let three = world.spawn(Id(3)).archetype("Villager").finish()?;
    let apple = world.spawn_thing(Id(10), &["apple"])?;
    for [who, first, second] in [[one, two, three], [two, one, three], [three, one, two]] {
        world.set_neighbors(who, &[(first, 0.5), (second, 0.5), (apple, 1.0)])?;
    }
    world.step_by(20);
    world.send(Event::new(shove).actor(two).target(one).witnesses(&[three]).details(&[(force, 1.5.into())]))?;
    world.step_by(40);
    world.set(three, darkness, 1.0)?;
    world.step_by(40);
    world.despawn(two)?;
    Ok(world)
}

#[track_caller]
fn assert_ends_with_the_digest(mut world: World) {
    world.step_by(100);
    assert_eq!(format!("{:016x}", world.digest()), include_str!("../../bindings/scene/digest.txt").trim());
}

#[test]
fn the_shared_scene_ends_with_its_digest() -> Fallible {
    assert_ends_with_the_digest(halfway()?);
    Ok(())
}

#[test]
fn the_shared_scene_saves_its_snapshot() -> Fallible {
    let is_same = halfway()?.snapshot().as_bytes() == Snapshot::open(HALFWAY)?.as_bytes();
    assert!(is_same, "if the engine has changed, run `cargo test --test engine -- --ignored write_halfway`");
    Ok(())
}

#[test]
fn the_shared_scene_goes_on_from_its_snapshot() -> Fallible {
    let mut world = empty()?;
    assert!(world.restore(&Snapshot::open(HALFWAY)?)?.is_empty());
    assert_ends_with_the_digest(world);
    Ok(())
}

#[test]
#[ignore = "rewrites the snapshot"]
fn write_halfway() -> Fallible {
    Ok(files::save(HALFWAY, halfway()?.snapshot().as_bytes())?)
}
