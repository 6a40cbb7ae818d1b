//! The views through which a crowd is changed: one block, or the share of them that one thread has.

use super::{Character, Column, Crowd, LANES, Lanes, Mind, NearTurns, Scratch, SumSchedule, Widths, cell_of, fetch};
use crate::{
    compile::Slot,
    runtime::{Context, Divisible, Refresh, compute_all, refresh},
};
use std::ops::Range;

pub(crate) struct Block<'a> {
    pub lanes: Lanes<'a, LANES>,
    pub minds: &'a mut [Mind],
    pub due: &'a mut SumSchedule,
}

impl Block<'_> {
    pub fn character(&mut self, lane: usize) -> Character<'_> {
        self.due.note_edit(lane);
        Character { lane: self.lanes.one(lane), mind: &mut self.minds[lane], block_due: self.due }
    }

    pub fn hoist(&mut self, context: &Context, scratch: &mut Scratch) {
        compute_all(&context.plan.hoisted, &mut self.lanes, context, &mut scratch.saved_block);
    }

    #[inline(always)]
    pub fn refresh(&mut self, reason: Refresh, context: &Context, scratch: &mut Scratch) {
        self.refresh_with(reason, None, context, scratch);
    }

    #[inline(always)]
    pub fn refresh_with(&mut self, reason: Refresh, near: NearTurns<LANES>, context: &Context, scratch: &mut Scratch) {
        refresh(
            &mut self.lanes,
            (self.minds, near),
            reason,
            context,
            &mut scratch.saved_block,
            &mut scratch.members,
            &mut scratch.transitions,
        );
    }
}

/// Some neighbouring blocks. Its methods take rows of the whole crowd.
pub(crate) struct BlockRange<'a> {
    hot: &'a mut [Column],
    cold: &'a mut [Column],
    pub due: &'a mut [SumSchedule],
    pub minds: &'a mut [Mind],
    widths: Widths,
    first_row: usize,
}

impl<'a> BlockRange<'a> {
    #[inline(always)]
    pub fn of(Crowd { hot, cold, widths, due, minds, .. }: &'a mut Crowd) -> Self {
        Self { hot, cold, due, minds, widths: *widths, first_row: 0 }
    }

    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.minds.len()
    }

    #[inline(always)]
    pub fn take_block(&mut self) -> Option<Block<'a>> {
        let Self { hot, cold, due, minds, .. } = self.take_first(1)?;
        Some(Block { lanes: Lanes { hot, cold, first: 0 }, minds, due: &mut due[0] })
    }

    #[inline(always)]
    pub fn into_character(self, row: usize) -> Character<'a> {
        let (row, Self { hot, cold, due, minds, widths, .. }) = (row - self.first_row, self);
        let (block, first) = (row / LANES, row % LANES);
        due[block].note_edit(first);
        let (hot, cold) =
            (&mut hot[block * widths.hot..][..widths.hot], &mut cold[block * widths.cold..][..widths.cold]);
        Character { lane: Lanes { hot, cold, first }, mind: &mut minds[row], block_due: &mut due[block] }
    }

    #[inline(always)]
    pub fn character(&mut self, row: usize) -> Character<'_> {
        let Self { hot, cold, due, minds, widths, first_row } = self;
        BlockRange { hot, cold, due, minds, widths: *widths, first_row: *first_row }.into_character(row)
    }

    #[inline]
    pub fn mind(&self, row: usize) -> &Mind {
        &self.minds[row - self.first_row]
    }

    /// Asks the cache for a character's mind, and for some of its values.
    #[inline]
    pub fn fetch(&self, row: usize, slots: &[Slot]) {
        let block = (row - self.first_row) / LANES;
        fetch(self.mind(row));
        fetch(&self.due[block].edited);
        let (hot, cold) = (&self.hot[block * self.widths.hot..], &self.cold[block * self.widths.cold..]);
        for slot in slots {
            let (column, lane) = cell_of(*slot, row);
            fetch(&if let Slot::Hot(_) = slot { hot } else { cold }[column].0[lane]);
        }
    }
}

impl Divisible for BlockRange<'_> {
    #[inline(always)]
    fn parts(&self) -> usize {
        self.due.len()
    }

    #[inline(always)]
    fn take_first(&mut self, blocks: usize) -> Option<Self> {
        let blocks = Some(blocks.min(self.due.len())).filter(|blocks| *blocks > 0)?;
        let (minds, first_row) = (self.minds.len().min(blocks * LANES), self.first_row);
        self.first_row += minds;
        Some(Self {
            hot: self.hot.split_off_mut(..blocks * self.widths.hot)?,
            cold: self.cold.split_off_mut(..blocks * self.widths.cold)?,
            due: self.due.split_off_mut(..blocks)?,
            minds: self.minds.split_off_mut(..minds)?,
            widths: self.widths,
            first_row,
        })
    }
}
