//! What the fuzz targets share.

pub mod bundles;
pub mod pipe;
pub mod project;
pub mod stir;
pub mod stored;
pub mod text;
pub mod worlds;

use affectgraph::Diagnostics;
use std::{env, fs, hint::black_box, path::Path};
use xxhash_rust::xxh3::xxh3_64;

/// Choices that follow from an input, so that it always replays alike.
pub struct Dice(u64);

impl Dice {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        self.0 as usize % count
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// Writes a target's first corpus, if the variable `SEEDS` names a folder.
pub fn sow(seeds: impl FnOnce() -> Vec<Vec<u8>>) {
    let Some(folder) = env::var_os("SEEDS") else { return };
    for seed in seeds() {
        fs::write(Path::new(&folder).join(format!("seed-{:016x}", xxh3_64(&seed))), seed).unwrap();
    }
}

/// What was read. A refusal has to hold an error, and to print.
pub fn accepted<T>(read: Result<T, Diagnostics>) -> Option<T> {
    read.map_err(|faults| {
        assert!(faults.has_errors(), "refused with no error");
        black_box(faults.to_string());
    })
    .ok()
}

/// Parts an input in place of lengths, which most mutations would break.
const SEAM: &[u8] = b"\n~~\n";

pub fn pieces(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(at) = bytes.windows(SEAM.len()).position(|window| window == SEAM) {
        pieces.push(&bytes[..at]);
        bytes = &bytes[at + SEAM.len()..];
    }
    pieces.push(bytes);
    pieces
}

pub fn joined(pieces: &[&[u8]]) -> Vec<u8> {
    pieces.join(SEAM)
}

/// A mutator that gives each piece the same chance, so that a graph's long text does not take them all.
pub fn mutate_a_piece(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let (mut dice, input) = (Dice::of(&seed.to_le_bytes()), data[..size].to_vec());
    let mut pieces = pieces(&input);
    if pieces.len() == 1 || dice.below(8) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let at = dice.below(pieces.len());
    let mut piece = [pieces[at], &[0; 64]].concat();
    let length = libfuzzer_sys::fuzzer_mutate(&mut piece, pieces[at].len(), pieces[at].len() + 64);
    pieces[at] = &piece[..length];
    put(&joined(&pieces), &mut data[..most])
}

fn put(mutant: &[u8], data: &mut [u8]) -> usize {
    let length = mutant.len().min(data.len());
    data[..length].copy_from_slice(&mutant[..length]);
    length
}
