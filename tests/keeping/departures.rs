//! Feelings toward those who have left.

use crate::{node, program, who};
use affectgraph::{Id, Tick, World};

/// Character 1 dislikes orcs, and has character 2, who is one, near.
fn feud() -> World {
    let mut world = World::new(program(r#""Liking": Sentiment(range: (-1, 1))"#, ""), Tick::per_second(1)).unwrap();
    let ann = world.spawn(Id(1)).standing("Liking", "@orc", -0.8).finish().unwrap();
    let orc = world.spawn(Id(2)).tag("orc").finish().unwrap();
    world.set_nearness(ann, orc, 1.0).unwrap();
    world
}

fn liking(world: &World) -> f32 {
    world.feeling(who(world, 1), node(world, "Liking"), Id(2)).unwrap()
}

#[test]
fn a_standing_by_tags_outlives_its_subject_until_it_is_forgotten() {
    let mut world = feud();
    world.despawn(who(&world, 2)).unwrap();
    for id in 3..2000 {
        let passer_by = world.spawn_thing(Id(id), &[&format!("tag {id}")]).unwrap();
        world.despawn(passer_by).unwrap();
    }
    let digest = world.digest();
    world.restore(&world.snapshot()).unwrap();
    assert_eq!((liking(&world), world.digest()), (-0.8, digest));
    world.forget(&[Id(2)]);
    assert_eq!(liking(&world), 0.0);
}

#[test]
fn an_exported_character_remembers_the_tags_of_those_it_knew() {
    let (home, mut abroad) = (feud(), World::new(feud().program().clone(), Tick::per_second(1)).unwrap());
    abroad.import(&home.export(&[who(&home, 1)]).unwrap()).unwrap();
    assert_eq!(liking(&abroad), -0.8);
}
