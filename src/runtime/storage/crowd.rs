//! The storage of all characters, and the views through which it is changed.

use super::{Character, Column, LANES, Lanes, Mind, NearTurns, Scratch, fetch};
use crate::{
    Error,
    compile::{Slot, SumMask},
    runtime::{Columns, Context, Reader, Refresh, hoist, refresh, stagger},
};

/// Rows are dense: the last character moves into the place of one who leaves.
#[derive(Clone, Debug)]
pub(crate) struct Crowd {
    pub hot: Vec<Column>,
    pub cold: Vec<Column>,
    pub hot_width: usize,
    pub cold_width: usize,
    /// By block.
    pub due: Vec<SumSchedule>,
    pub minds: Vec<Mind>,
    /// By row, apart from the minds so that finding who is due to choose reads little memory.
    pub stagger: Vec<u16>,
}

/// When the cached sums of a block have to be faded and rebuilt. It may ask for too much work, but never too little.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SumSchedule {
    /// The tick of the next rebuild.
    pub tick: u64,
    /// The sums that fade. A tick would leave the others as they are.
    pub fading: SumMask,
    /// Those whose slope column is not all 0.
    pub sloped: SumMask,
    /// A bit for each lane whose mind may have changed since it was last published.
    pub edited: u64,
}

impl SumSchedule {
    pub const NEVER: Self = Self { tick: u64::MAX, fading: 0, sloped: 0, edited: 0 };

    #[inline]
    pub fn include(&mut self, mind: &Mind) {
        self.tick = self.tick.min(mind.due);
        self.fading |= if mind.due == u64::MAX { 0 } else { mind.felt & mind.summed };
        self.sloped |= mind.felt & mind.sloped;
    }
}

impl Crowd {
    pub fn new(hot_width: usize, cold_width: usize) -> Self {
        // Blocks are found by splitting at a width, which cannot be 0.
        let (hot_width, cold_width) = (hot_width.max(1), cold_width.max(1));
        Self {
            hot: Vec::new(),
            cold: Vec::new(),
            hot_width,
            cold_width,
            due: Vec::new(),
            minds: Vec::new(),
            stagger: Vec::new(),
        }
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let blocks = (self.minds.len() + more).div_ceil(LANES) - self.due.len();
        let hot = self.hot.try_reserve(blocks * self.hot_width);
        hot.and(self.cold.try_reserve(blocks * self.cold_width))
            .and(self.minds.try_reserve(more))
            .and(self.stagger.try_reserve(more))
            .map_err(|_| Error::OutOfMemory)
    }

    /// An empty crowd of other widths, with room for the minds of some characters. This one gets room for their columns,
    /// which [`hand_over`](Self::hand_over) then passes on.
    pub fn successor(&mut self, hot_width: usize, cold_width: usize, characters: usize) -> Result<Self, Error> {
        let (mut next, blocks) = (Self::new(hot_width, cold_width), characters.div_ceil(LANES));
        let hot = self.hot.try_reserve((blocks * next.hot_width).saturating_sub(self.hot.len()));
        let cold = self.cold.try_reserve((blocks * next.cold_width).saturating_sub(self.cold.len()));
        hot.and(cold).and(next.minds.try_reserve(characters)).map_err(|_| Error::OutOfMemory)?;
        Ok(next)
    }

    /// Empties the crowd, gives the memory of its columns to its successor, and returns its minds.
    pub fn hand_over(&mut self, successor: &mut Self) -> Vec<Mind> {
        let Self { mut hot, mut cold, minds, .. } = std::mem::replace(self, Self::new(0, 0));
        hot.clear();
        cold.clear();
        (successor.hot, successor.cold) = (hot, cold);
        minds
    }

    /// Adds a character whose values are all 0, and returns its row.
    pub fn push(&mut self, mind: Mind) -> usize {
        let row = self.minds.len();
        self.stagger.push(stagger(mind.id));
        self.minds.push(mind);
        self.fit_blocks();
        let lane = self.character(row).lane;
        for column in lane.hot.iter_mut().chain(lane.cold) {
            column.0[row % LANES] = 0.0;
        }
        row
    }

    /// Gives an empty crowd the columns for the minds that were put into it. Their values are all 0.
    pub fn fit_minds(&mut self) {
        self.stagger.extend(self.minds.iter().map(|mind| stagger(mind.id)));
        self.fit_blocks();
        for (due, minds) in self.due.iter_mut().zip(self.minds.chunks(LANES)) {
            minds.iter().for_each(|mind| due.include(mind));
        }
    }

    /// Adds a copy of a character in another crowd of the same widths, and returns its row.
    pub fn push_copy(&mut self, from: &Self, row: usize) -> usize {
        let new = self.push(Mind::new(from.minds[row].id, from.minds[row].key, None, 0, 0));
        self.overwrite(new, from, row);
        new
    }

    /// Makes a character the same as its copy in another crowd.
    pub fn overwrite(&mut self, row: usize, from: &Self, from_row: usize) {
        self.minds[row].clone_from(&from.minds[from_row]);
        self.due[row / LANES].include(&self.minds[row]);
        let mut lane = self.character(row).lane;
        for slot in (0..from.hot_width as u32).map(Slot::Hot).chain((0..from.cold_width as u32).map(Slot::Cold)) {
            *lane.value(slot) = from.value(from_row, slot);
        }
    }

    /// Writes one column of every character. `value` is given a row.
    #[inline]
    pub fn fill(&mut self, slot: Slot, mut value: impl FnMut(usize) -> f32) {
        for (mut block, first) in self.blocks().zip((0..).step_by(LANES)) {
            let cells = &mut block.lanes.at(slot)[..block.minds.len()];
            cells.iter_mut().zip(first..).for_each(|(cell, row)| *cell = value(row));
        }
    }

    pub fn swap_remove(&mut self, row: usize) -> Mind {
        let last = self.minds.len() - 1;
        for (columns, width) in [(&mut self.hot, self.hot_width), (&mut self.cold, self.cold_width)] {
            for column in 0..width {
                columns[row / LANES * width + column].0[row % LANES] =
                    columns[last / LANES * width + column].0[last % LANES];
            }
        }
        self.due[row / LANES].include(&self.minds[last]);
        self.due[row / LANES].edited |= 1 << (row % LANES);
        self.stagger.swap_remove(row);
        let mind = self.minds.swap_remove(row);
        self.fit_blocks();
        mind
    }

    fn fit_blocks(&mut self) {
        let blocks = self.minds.len().div_ceil(LANES);
        self.hot.resize(blocks * self.hot_width, Column::ZERO);
        self.cold.resize(blocks * self.cold_width, Column::ZERO);
        self.due.resize(blocks, SumSchedule::NEVER);
    }

    #[inline]
    pub fn column(&self, block: usize, slot: Slot) -> &Column {
        match slot {
            Slot::Hot(column) => &self.hot[block * self.hot_width + column as usize],
            Slot::Cold(column) => &self.cold[block * self.cold_width + column as usize],
        }
    }

    #[inline]
    pub fn value(&self, row: usize, slot: Slot) -> f32 {
        self.column(row / LANES, slot).0[row % LANES]
    }

    /// Whether it is too large to stay in the cache, so that asking for memory early pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.minds.len() > 4096
    }

    #[inline]
    pub fn fetch_value(&self, row: usize, slot: Slot) {
        fetch(&self.column(row / LANES, slot).0[row % LANES]);
    }

    #[inline]
    pub fn character(&mut self, row: usize) -> Character<'_> {
        let block = row / LANES;
        self.due[block].edited |= 1 << (row % LANES);
        let hot = &mut self.hot[block * self.hot_width..][..self.hot_width];
        let cold = &mut self.cold[block * self.cold_width..][..self.cold_width];
        Character {
            lane: Lanes { hot, cold, first: row % LANES },
            mind: &mut self.minds[row],
            block_due: &mut self.due[block],
        }
    }

    #[inline]
    pub fn reader<'r>(&'r self, row: usize, context: &'r Context) -> Reader<'r> {
        let (hot, cold) = (&self.hot[row / LANES * self.hot_width..], &self.cold[row / LANES * self.cold_width..]);
        Reader::new(Columns::Live { hot, cold, lane: row % LANES }, &self.minds[row], context)
    }

    /// Brings what depends on subjects up to date in everyone.
    pub fn follow_subjects(&mut self, context: &Context, scratch: &mut Scratch) {
        if context.roster.has_news && super::retagging::caches_sum_over_all(context.plan) {
            (0..self.minds.len()).for_each(|row| self.character(row).follow_tags(context, scratch));
        }
        if context.plan.subject_changes != 0 {
            self.blocks()
                .for_each(|mut block| block.refresh(Refresh::Write(context.plan.subject_changes), context, scratch));
        }
    }

    /// Every block, with its minds and its `due`.
    #[inline(always)]
    pub fn blocks(&mut self) -> impl Iterator<Item = Block<'_>> {
        let mut rest = BlockRange::of(self);
        std::iter::from_fn(move || rest.take_block())
    }
}

pub(crate) struct Block<'a> {
    pub lanes: Lanes<'a, LANES>,
    pub minds: &'a mut [Mind],
    pub due: &'a mut SumSchedule,
}

impl Block<'_> {
    pub fn character(&mut self, lane: usize) -> Character<'_> {
        self.due.edited |= 1 << lane;
        Character { lane: self.lanes.one(lane), mind: &mut self.minds[lane], block_due: self.due }
    }

    pub fn hoist(&mut self, context: &Context, scratch: &mut Scratch) {
        hoist(&mut self.lanes, context, &mut scratch.saved_block);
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

/// Some neighbouring blocks.
pub(crate) struct BlockRange<'a> {
    hot: &'a mut [Column],
    cold: &'a mut [Column],
    due: &'a mut [SumSchedule],
    minds: &'a mut [Mind],
    widths: (usize, usize),
}

impl<'a> BlockRange<'a> {
    pub fn of(crowd: &'a mut Crowd) -> Self {
        let widths = (crowd.hot_width, crowd.cold_width);
        Self { hot: &mut crowd.hot, cold: &mut crowd.cold, due: &mut crowd.due, minds: &mut crowd.minds, widths }
    }

    /// Splits off up to this many blocks from the front.
    #[inline(always)]
    pub fn take(&mut self, blocks: usize) -> Option<Self> {
        let blocks = Some(blocks.min(self.due.len())).filter(|blocks| *blocks > 0)?;
        let minds = self.minds.len().min(blocks * LANES);
        Some(Self {
            hot: self.hot.split_off_mut(..blocks * self.widths.0)?,
            cold: self.cold.split_off_mut(..blocks * self.widths.1)?,
            due: self.due.split_off_mut(..blocks)?,
            minds: self.minds.split_off_mut(..minds)?,
            widths: self.widths,
        })
    }

    #[cfg(feature = "threads")]
    pub fn blocks(&self) -> usize {
        self.due.len()
    }

    /// Splits off up to this many blocks from the back.
    #[cfg(feature = "threads")]
    pub fn take_last(&mut self, blocks: usize) -> Option<Self> {
        match self.take(self.due.len().saturating_sub(blocks)) {
            Some(front) => Some(std::mem::replace(self, front)),
            None => self.take(blocks),
        }
    }

    #[inline(always)]
    pub fn take_block(&mut self) -> Option<Block<'a>> {
        let Self { hot, cold, due, minds, .. } = self.take(1)?;
        Some(Block { lanes: Lanes { hot, cold, first: 0 }, minds, due: &mut due[0] })
    }
}
