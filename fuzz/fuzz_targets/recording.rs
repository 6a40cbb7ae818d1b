//! An input has four pieces for each take: a graph, a snapshot's body, the names and the inputs.
#![no_main]

use affectgraph::{Id, Tick, World, lab::Recording};
use affectgraph_fuzz::{
    Dice, joined, mutate_a_piece, pieces, project, sow, stir,
    stored::{RECORDING, SNAPSHOT, bodies, sealed, with_snapshots_resealed},
    worlds,
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use xxhash_rust::xxh3::xxh3_64_with_seed;

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let dice = &mut Dice::of(bytes);
    // A whole file tries the wrapping.
    let file = if bytes.starts_with(RECORDING) { bytes.to_vec() } else { assembled(bytes, dice) };
    if let Ok(recording) = Recording::from_bytes(&file) {
        stir::replay(&recording, dice);
    }
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_a_piece(data, size, most, seed) });

fn assembled(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut records = Vec::new();
    for [graph, snapshot, names, inputs] in pieces(input).as_chunks().0 {
        let beginning = postcard::to_allocvec(&(0_u32, graph, sealed(SNAPSHOT, 2, &[snapshot]))).unwrap();
        records.push([&beginning, *names].concat());
        records.push(postcard::to_allocvec(&(1_u32, with_snapshots_resealed(inputs))).unwrap());
    }
    if let Some(last) = records.last().filter(|_| dice.below(8) == 0).cloned() {
        // The game rolls back to one of the records, and makes its last calls again.
        let kept = &records[..dice.below(records.len() + 1)];
        let history = kept.iter().fold(0, |history, body| xxh3_64_with_seed(body, history).max(1));
        records.extend([postcard::to_allocvec(&(2_u32, history)).unwrap(), last]);
    }
    sealed(RECORDING, 2, &records)
}

fn taken_apart(file: &[u8]) -> Vec<u8> {
    let mut pieces: Vec<Vec<u8>> = Vec::new();
    for body in bodies(file).into_iter().filter(|body| body[0] < 2) {
        match postcard::take_from_bytes::<(u32, &[u8])>(body).unwrap() {
            ((0, graph), rest) => {
                let (snapshot, names) = postcard::take_from_bytes::<&[u8]>(rest).unwrap();
                pieces.extend([graph.to_vec(), bodies(snapshot).concat(), names.to_vec(), Vec::new()]);
            }
            ((_, inputs), _) => pieces.last_mut().unwrap().extend(inputs),
        }
    }
    joined(&Vec::from_iter(pieces.iter().map(Vec::as_slice)))
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::from_iter(project::fixtures(".recording").into_iter().flat_map(|it| [taken_apart(&it), it]));
    for (_, program) in project::small() {
        let mut game = worlds::pair([program; 2]);
        game.iter_mut().for_each(|(_, world)| world.record());
        worlds::stir(&mut game, &mut Dice::of(&[]));
        seeds.extend(game.iter_mut().map(|(_, world)| taken_apart(&world.drain_recording())));
        for seed in 0..2 {
            let (dice, mut world) = (&mut Dice::of(&[seed]), World::new(program.clone(), Tick::per_second(2)).unwrap());
            world.record();
            stir::stir(&mut world, dice);
            let ann = world.handle(stir::IDS[0]).unwrap();
            world.set_name(ann, "Ann").unwrap();
            world.catch_up(&[ann], std::time::Duration::from_secs(9)).unwrap();
            let away = world.export(&[ann]).unwrap();
            world.despawn(ann).unwrap();
            world.forget(&[Id(1)]);
            world.set_seed(7);
            world.import(&away).unwrap();
            program.nodes().take(1).for_each(|(_, node)| _ = world.set_all(node, &[0.5; 3]));
            if seed == 1 {
                world.restore(&world.snapshot()).unwrap();
            }
            stir::stir(&mut world, dice);
            seeds.push(taken_apart(&world.drain_recording()));
        }
    }
    seeds
}
