//! The scene that the bindings are compared on. `bindings/scene/README.md` describes it.

use affectgraph::{Event, Id, Program, Tick, World};

#[test]
fn the_shared_scene_ends_with_its_digest() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::load("bindings/scene/mind.ron")?;
    let (shove, force, darkness) = (program.stimulus("Shove")?, program.detail("force")?, program.node("Darkness")?);
    let mut world = World::new(program, Tick::per_second(20))?;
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
    world.step_by(100);
    assert_eq!(format!("{:016x}", world.digest()), include_str!("../../bindings/scene/digest.txt").trim());
    Ok(())
}
