//! An input picks a game's graph, and the rest is what an editor says to the game.
#![no_main]

use affectgraph::attach::{Reply, fuzzing};
use affectgraph_fuzz::{
    Dice, mutate_a_piece,
    pipe::{self, Pipe},
    project, sow, stir,
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use std::sync::LazyLock;

static GAMES: LazyLock<Vec<affectgraph::World>> =
    LazyLock::new(|| project::PROGRAMS.iter().map(|(_, program)| stir::stirred(program, &mut Dice::of(&[]))).collect());

fuzz_target!(init: sow(|| project::for_each_program(pipe::visits)), |bytes: &[u8]| {
    let Some((program, requests)) = project::picked(bytes) else { return };
    let (dice, mut world) = (&mut Dice::of(bytes), GAMES[usize::from(bytes[0]) % GAMES.len()].clone());
    let replies = pipe::serve(&mut world, requests);
    stir::assert_finite(&world);
    if dice.below(8) == 0 {
        let mut editor = fuzzing::connect(Pipe::hearing(&replies));
        editor.edit(program).unwrap();
        // A second edit's answer is one that this editor did not ask for.
        while let Some(reply) = editor.poll().unwrap() {
            match reply {
                Reply::Recording(Ok(bytes)) => _ = affectgraph::lab::Recording::from_bytes(&bytes).unwrap(),
                Reply::Edited(_) => break,
                _ => {}
            }
        }
        stir::exercise(world, dice);
    }
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_a_piece(data, size, most, seed) });
