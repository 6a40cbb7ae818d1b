//! An input picks a graph, and the rest is the body of a snapshot, of a world or of some characters.
#![no_main]

use affectgraph::{Program, Snapshot, Tick, World};
use affectgraph_fuzz::{
    Dice, project, sow, stir,
    stored::{SNAPSHOT, bodies, sealed},
};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: sow(|| project::for_each_program(seeds)), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let (program, body) = project::picked(bytes)?;
    // With no mending it tries the wrapping.
    let version = dice.pick(&[1, 2, 2, 2]);
    let snapshot =
        Snapshot::from_bytes(body).or_else(|_| Snapshot::from_bytes(sealed(SNAPSHOT, version, &[body]))).unwrap();
    let mut world = World::new(program.clone(), Tick::seconds(dice.pick(&[0.5, 0.5, 0.5, 1.0, 1e-6, 1e7]))).unwrap();
    world.spawn(affectgraph::Id(99)).finish().unwrap();
    if dice.below(4) == 0 {
        world.spawn_thing(stir::IDS[0], &["wolf"]).unwrap();
    }
    let before = world.digest();
    match if dice.below(4) == 0 { world.import(&snapshot) } else { world.restore(&snapshot) } {
        Ok(_) => stir::exercise_loaded(world, dice),
        Err(error) => assert_eq!(world.digest(), before, "it changed the world although {error}"),
    }
    Some(())
}

fn seeds(program: &Program) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for seed in 0..3 {
        let world = stir::stirred(program, &mut Dice::of(&[seed]));
        let some = world.export(&Vec::from_iter(world.characters().take(1))).unwrap();
        seeds.extend([world.snapshot(), some].map(|snapshot| bodies(snapshot.as_bytes()).concat()));
    }
    let fits = |file: &Vec<u8>| {
        let mut world = World::new(program.clone(), Tick::per_second(1)).unwrap();
        world.restore(&Snapshot::from_bytes(&file[..]).unwrap()).is_ok_and(|migration| migration.is_empty())
    };
    for file in project::fixtures(".snapshot").into_iter().filter(fits) {
        seeds.extend([bodies(&file).concat(), file]);
    }
    seeds
}
