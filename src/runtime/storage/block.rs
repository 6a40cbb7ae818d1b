//! Characters are stored 64 to a block, with one column of `f32` for each value.

use super::Mind;
use crate::{
    compile::Slot,
    runtime::{Columns, Context, Reader},
};

pub(crate) const LANES: usize = 64;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Column(pub [f32; LANES]);

impl Column {
    pub const ZERO: Self = Self([0.0; LANES]);
}

/// `N` neighbouring lanes of a block: all of them, or one character's.
pub(crate) struct Lanes<'a, const N: usize> {
    pub hot: &'a mut [Column],
    pub cold: &'a mut [Column],
    pub first: usize,
}

impl<const N: usize> Lanes<'_, N> {
    #[inline(always)]
    pub fn at(&mut self, slot: Slot) -> &mut [f32; N] {
        let column = match slot {
            Slot::Hot(column) => &mut self.hot[column as usize],
            Slot::Cold(column) => &mut self.cold[column as usize],
        };
        let first = if N == LANES { 0 } else { self.first % LANES };
        column.0[first..].first_chunk_mut().expect("lanes lie within a block")
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> &[f32; N] {
        let column = match slot {
            Slot::Hot(column) => &self.hot[column as usize],
            Slot::Cold(column) => &self.cold[column as usize],
        };
        let first = if N == LANES { 0 } else { self.first % LANES };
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
}
