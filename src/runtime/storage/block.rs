//! Characters are stored 64 to a block, with one column of `f32` for each value.

use super::Mind;
use crate::{
    compile::{Plan, Slot, TILE},
    runtime::{Columns, Context, Reader, Tape},
};

pub(crate) const LANES: usize = 64;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Column(pub [f32; LANES]);

impl Column {
    pub const ZERO: Self = Self([0.0; LANES]);

    /// A bit for each lane that is above a level.
    #[inline]
    pub fn above(&self, level: f32) -> u64 {
        lanes_where(|lane| self.0[lane] > level)
    }
}

/// A bit for each lane that passes a test.
#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> u64 {
    // Flags in bytes become vector code, and a product then packs eight of them at a time.
    let flags: [u8; LANES] = std::array::from_fn(|lane| test(lane).into());
    let packed =
        flags.as_chunks().0.iter().map(|flags| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    packed.rev().fold(0, |lanes, eight| lanes << 8 | eight)
}

/// Where a block has one character's value: a hot or a cold column, and a place in that.
#[inline(always)]
pub(crate) fn cell_of(slot: Slot, lane: usize) -> (usize, usize) {
    match slot {
        Slot::Hot(column) | Slot::Cold(column) => (column as usize, lane % LANES),
        Slot::Tiled(place) => {
            let cell = lane % LANES * TILE as usize + (place % TILE) as usize;
            ((place - place % TILE) as usize + cell / LANES, cell % LANES)
        }
    }
}

/// How many columns a block has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Widths {
    pub hot: usize,
    pub cold: usize,
    tiled: u32,
}

impl Widths {
    pub fn of(plan: &Plan, tape: &Tape) -> Self {
        // Blocks are found by splitting at a width, which cannot be 0.
        Self { hot: tape.hot_columns.max(1), cold: plan.cold_columns.max(1) as usize, tiled: plan.tiled_columns }
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        let cold = (0..self.tiled).map(Slot::Tiled).chain((self.tiled..self.cold as u32).map(Slot::Cold));
        (0..self.hot as u32).map(Slot::Hot).chain(cold)
    }
}

/// `N` neighbouring lanes of a block: all of them, or one character's.
pub(crate) struct Lanes<'a, const N: usize> {
    pub hot: &'a mut [Column],
    pub cold: &'a mut [Column],
    pub first: usize,
}

impl<const N: usize> Lanes<'_, N> {
    #[inline(always)]
    fn place(&self, slot: Slot) -> (usize, usize) {
        debug_assert!(N == 1 || !matches!(slot, Slot::Tiled(_)), "a tile has no column for a value");
        if N == LANES { (cell_of(slot, 0).0, 0) } else { cell_of(slot, self.first) }
    }

    #[inline(always)]
    pub fn at(&mut self, slot: Slot) -> &mut [f32; N] {
        let (column, first) = self.place(slot);
        let column = if let Slot::Hot(_) = slot { &mut self.hot[column] } else { &mut self.cold[column] };
        column.0[first..].first_chunk_mut().expect("lanes lie within a block")
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> &[f32; N] {
        let (column, first) = self.place(slot);
        let column = if let Slot::Hot(_) = slot { &self.hot[column] } else { &self.cold[column] };
        column.0[first..].first_chunk().expect("lanes lie within a block")
    }

    #[inline(always)]
    pub fn reader<'r>(&'r self, lane: usize, mind: &'r Mind, context: &'r Context) -> Reader<'r> {
        Reader::new(Columns::Live { hot: self.hot, cold: self.cold, lane: self.first + lane }, mind, context)
    }

    #[inline(always)]
    pub fn one(&mut self, lane: usize) -> Lanes<'_, 1> {
        Lanes { hot: self.hot, cold: self.cold, first: self.first + lane }
    }
}

impl Lanes<'_, 1> {
    #[inline(always)]
    pub fn value(&mut self, slot: Slot) -> &mut f32 {
        &mut self.at(slot)[0]
    }

    /// Writes values that lie together in a tile.
    #[inline(always)]
    pub fn write_tile(&mut self, place: u32, values: &[f32]) {
        let (column, first) = cell_of(Slot::Tiled(place), self.first);
        self.cold[column].0[first..][..values.len()].copy_from_slice(values);
    }
}
