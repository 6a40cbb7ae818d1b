//! Characters who leave a world, age, and come back.

use crate::{
    assert_near,
    fixtures::{bitten, empty},
    get, node, program, set, state,
    stirring::{idle, shipped, stirred, worst_error},
    who, world,
};
use affectgraph::{Error, Id, Tick, World};
use std::time::Duration;

fn pass(world: &mut World, seconds: u64) {
    world.catch_up(&[who(world, 1)], Duration::from_secs(seconds)).unwrap();
}

#[test]
fn an_import_keeps_its_ages_and_the_neighbours_who_are_there() {
    let (mut home, _) = bitten();
    let (ann, digest) = (home.export(&[who(&home, 1)]).unwrap(), home.digest());
    assert!(matches!(home.import(&ann), Err(Error::IdTaken(Id(1)))) && home.digest() == digest);
    for (neighbor, dread) in [(None, 0.0), (Some("wolf"), 0.375), (Some("sheep"), 0.25)] {
        let mut world = empty();
        neighbor.map(|tag| world.spawn_thing(Id(9), &[tag]).unwrap());
        world.import(&ann).unwrap();
        assert_near(get(&world, "Dread"), dread);
        world.step_by(56);
        assert_eq!(get(&world, "Wounds"), 2.0);
        world.step();
        assert_eq!(get(&world, "Wounds"), 0.0);
    }
}

#[test]
fn an_import_gives_up_a_subject_that_another_has_claimed() {
    let (mut world, _) = bitten();
    let ann = world.export(&[who(&world, 1)]).unwrap();
    world.despawn(who(&world, 1)).unwrap();
    let rival = world.spawn(Id(3)).archetype("Guard").finish().unwrap();
    world.set_nearness(rival, who(&world, 9), 1.0).unwrap();
    world.step();
    world.import(&ann).unwrap();
    assert_eq!((state(&world, "Plan"), world.state(rival, node(&world, "Plan")).unwrap()), ("Nothing", "Watch"));
}

#[test]
fn a_catch_up_ages_one_character_and_tells_of_its_labels_once() {
    let (mut world, _) = bitten();
    world.drain_outbox().count();
    pass(&mut world, 6);
    assert_near(get(&world, "Fear"), 0.05);
    assert_near(get(&world, "Dread"), 0.125 + 0.0625);
    assert_eq!(world.drain_outbox().len(), 1);
    assert_eq!((state(&world, "Face"), world.ticks()), ("Calm", 5));
    world.step_by(50);
    assert_eq!(get(&world, "Wounds"), 2.0);
    world.step();
    assert_eq!(get(&world, "Wounds"), 0.0);
    world.catch_up(&[who(&world, 1)], Duration::MAX).unwrap();
    assert_eq!(["Fear", "Gloom", "Dread"].map(|name| get(&world, name)), [0.0, 0.0, 0.125]);
}

#[test]
fn days_pass_for_slow_nodes_and_steady_pushes() {
    let nodes = r#""One": Signal(value: 1), "Grief": Mood(decay: HalfLife(86400)), "Hunger": Drive(), "Trust": Sentiment(decay: Never)"#;
    let edges = r#"Push(from: "One", to: "Hunger", weight: 1e-6), Push(from: "One", to: "Trust", weight: 2e-6)"#;
    let mut world = world(program(nodes, edges));
    let friend = world.spawn_thing(Id(2), &[]).unwrap();
    world.set_nearness(who(&world, 1), friend, 1.0).unwrap();
    set(&mut world, "Grief", 0.8);
    pass(&mut world, 3 * 86_400);
    [("Grief", 0.1), ("Hunger", 0.2592), ("Trust", 0.5184)]
        .into_iter()
        .for_each(|(name, value)| assert_near(get(&world, name), value));
}

#[test]
fn a_loop_that_settles_in_short_ticks_settles_in_long_ones() {
    // A = 0.5 − 2 B and B = 2 A give A = 0.1. Over three days, Tally gathers 0.2592 of that, ten times over.
    let nodes = r#""A": Mood(rest: 0.5, decay: HalfLife(60)), "B": Mood(decay: HalfLife(60)), "Tally": Drive()"#;
    let edges = r#"Rest(from: "B", to: "A", weight: -2), Rest(from: "A", to: "B", weight: 2), Push(from: "A", to: "Tally", weight: 1e-5)"#;
    let mut world = world(program(nodes, edges));
    pass(&mut world, 3 * 86_400);
    assert_near(get(&world, "A"), 0.1);
    assert!((get(&world, "Tally") - 0.2592).abs() < 0.001, "{}", get(&world, "Tally"));
}

#[test]
fn every_shipped_model_catches_up_close_to_real_ticks() {
    let mut misses = Vec::new();
    // Under a steady signal the panic recipe oscillates for ever, and a catch-up does not keep the phase.
    for (name, program) in shipped().into_iter().filter(|(name, _)| name != "panic") {
        let (world, _) = stirred(&idle(&program), Tick::per_second(4), 5, 12);
        let errors = [60, 3600].map(|seconds| (seconds, worst_error(&world, seconds)));
        misses.extend(errors.iter().filter(|(_, (error, _))| *error > 0.02).map(|miss| format!("{name}: {miss:?}")));
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
