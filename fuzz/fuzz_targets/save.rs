//! An input's first piece picks the graphs of two worlds, and each other piece is the body of a world's snapshot.
#![no_main]

use affectgraph::{Save, Snapshot, Tick, Worlds};
use affectgraph_fuzz::{
    Dice, joined, mutate_a_piece, pieces, project, sow, stir,
    stored::{SAVE, SNAPSHOT, bodies, sealed, with_snapshots_resealed},
    worlds,
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_a_piece(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let pieces = pieces(bytes);
    let (first, rest) = project::picked(pieces[0])?;
    let (second, list) = project::picked(rest)?;
    // What is left of the first piece tries the list of names, or the wrapping.
    let file = match list {
        [] => assembled(&pieces[1..]),
        _ if list.starts_with(SAVE) => list.to_vec(),
        _ => sealed(SAVE, 2, &[with_snapshots_resealed(list)]),
    };
    let (save, mut game) = (Save::from_bytes(&file).ok()?, worlds::pair([first, second]));
    if dice.below(4) == 0 {
        worlds::stir(&mut game, dice);
    }
    let before = game.digest();
    if let Err(error) = game.restore(&save) {
        assert_eq!(game.digest(), before, "it changed the worlds although {error}");
        return None;
    }
    worlds::stir(&mut game, dice);
    game.iter().for_each(|(_, world)| stir::assert_finite(world));
    let restored = |game: &Worlds| {
        let mut twin = worlds::pair_at([first, second], Tick::per_second(4));
        twin.restore(&Save::from_bytes(&game.save().to_bytes()).unwrap()).unwrap();
        twin
    };
    // The input's cached sums may contradict its feelings, and another tick has them worked out anew.
    let mut game = restored(&game);
    worlds::stir(&mut game, dice);
    let mut twin = restored(&game);
    game.step_by(2);
    twin.step_by(2);
    // A clock beyond this is set back when it is restored.
    let is_set_back = game.iter().any(|(_, world)| world.ticks() > 1 << 60);
    assert!(game.digest() == twin.digest() || is_set_back, "a save goes on differently");
    Some(())
}

fn assembled(snapshots: &[&[u8]]) -> Vec<u8> {
    let snapshots = snapshots.iter().map(|body| Snapshot::from_bytes(sealed(SNAPSHOT, 2, &[body])).unwrap());
    Save::from_iter(worlds::NAMES.into_iter().cycle().map(String::from).zip(snapshots)).to_bytes()
}

fn seeds() -> Vec<Vec<u8>> {
    let (small, mut seeds) = (Vec::from_iter(project::small()), Vec::new());
    for (first, program) in &small {
        let dice = &mut Dice::of(&[*first]);
        for (second, other) in [(*first, *program), dice.pick(&small)] {
            let (mut game, picks) = (worlds::pair([program, other]), [*first, second]);
            worlds::stir(&mut game, dice);
            let (file, snapshots) = (game.save().to_bytes(), Vec::from_iter(game.save()));
            let [a, b] = [0, 1].map(|at| bodies(snapshots[at].1.as_bytes()).concat());
            seeds.extend([joined(&[&picks, &a, &b]), joined(&[&picks, &a]), [&picks, bodies(&file)[0]].concat()]);
            seeds.push([&picks[..], &file].concat());
        }
    }
    seeds
}
