//! The storage of all characters.

use super::{Block, BlockRange, Character, Column, LANES, Mind, Scratch, SumSchedule, Widths, cell_of, fetch};
use crate::{
    Error,
    compile::Slot,
    runtime::{Columns, Context, Reader, Refresh, stagger},
};

/// Rows are dense: the last character moves into the place of one who leaves.
#[derive(Clone, Debug)]
pub(crate) struct Crowd {
    pub hot: Vec<Column>,
    pub cold: Vec<Column>,
    pub widths: Widths,
    /// By block.
    pub due: Vec<SumSchedule>,
    pub minds: Vec<Mind>,
    /// By row, apart from the minds so that finding who is due to choose reads little memory.
    pub stagger: Vec<u16>,
}

impl Crowd {
    pub fn new(widths: Widths) -> Self {
        Self { hot: Vec::new(), cold: Vec::new(), widths, due: Vec::new(), minds: Vec::new(), stagger: Vec::new() }
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let blocks = (self.minds.len() + more).div_ceil(LANES) - self.due.len();
        let hot = self.hot.try_reserve(blocks * self.widths.hot);
        hot.and(self.cold.try_reserve(blocks * self.widths.cold))
            .and(self.minds.try_reserve(more))
            .and(self.due.try_reserve(blocks))
            .and(self.stagger.try_reserve(more))
            .map_err(|_| Error::OutOfMemory)
    }

    /// An empty crowd of other widths, with room for the minds of some characters. This one gets room for their columns,
    /// which [`hand_over`](Self::hand_over) then passes on.
    pub fn successor(&mut self, widths: Widths, characters: usize) -> Result<Self, Error> {
        let (mut next, blocks) = (Self::new(widths), characters.div_ceil(LANES));
        let hot = self.hot.try_reserve((blocks * next.widths.hot).saturating_sub(self.hot.len()));
        let cold = self.cold.try_reserve((blocks * next.widths.cold).saturating_sub(self.cold.len()));
        hot.and(cold).and(next.minds.try_reserve(characters)).map_err(|_| Error::OutOfMemory)?;
        Ok(next)
    }

    /// Empties the crowd, gives the memory of its columns to its successor, and returns its minds.
    pub fn hand_over(&mut self, successor: &mut Self) -> Vec<Mind> {
        let Self { mut hot, mut cold, minds, .. } = std::mem::replace(self, Self::new(self.widths));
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
        self.due[row / LANES].replace(row % LANES, &self.minds[row]);
        self.widths.slots().for_each(|slot| *self.value_mut(row, slot) = 0.0);
        row
    }

    /// Gives an empty crowd the columns for the minds that were put into it. Their values are all 0.
    pub fn fit_minds(&mut self) {
        self.stagger.extend(self.minds.iter().map(|mind| stagger(mind.id)));
        self.fit_blocks();
        for (due, minds) in self.due.iter_mut().zip(self.minds.chunks(LANES)) {
            minds.iter().enumerate().for_each(|(lane, mind)| due.include(lane, mind));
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
        self.due[row / LANES].replace(row % LANES, &self.minds[row]);
        from.widths.slots().for_each(|slot| *self.value_mut(row, slot) = from.value(from_row, slot));
    }

    /// Writes one column of every character. `value` is given a row.
    #[inline]
    pub fn fill(&mut self, slot: Slot, mut value: impl FnMut(usize) -> f32) {
        if let Slot::Tiled(_) = slot {
            return (0..self.minds.len()).for_each(|row| *self.value_mut(row, slot) = value(row));
        }
        for (mut block, first) in self.blocks().zip((0..).step_by(LANES)) {
            let cells = &mut block.lanes.at(slot)[..block.minds.len()];
            cells.iter_mut().zip(first..).for_each(|(cell, row)| *cell = value(row));
        }
    }

    pub fn swap_remove(&mut self, row: usize) -> Mind {
        let last = self.minds.len() - 1;
        self.widths.slots().for_each(|slot| *self.value_mut(row, slot) = self.value(last, slot));
        self.due[row / LANES].replace(row % LANES, &self.minds[last]);
        self.due[last / LANES].vacate(last % LANES);
        self.stagger.swap_remove(row);
        let mind = self.minds.swap_remove(row);
        self.fit_blocks();
        mind
    }

    fn fit_blocks(&mut self) {
        let blocks = self.minds.len().div_ceil(LANES);
        self.hot.resize(blocks * self.widths.hot, Column::ZERO);
        self.cold.resize(blocks * self.widths.cold, Column::ZERO);
        self.due.resize(blocks, SumSchedule::NEVER);
    }

    #[inline(always)]
    fn column_at(&self, block: usize, slot: Slot, column: usize) -> &Column {
        match slot {
            Slot::Hot(_) => &self.hot[block * self.widths.hot + column],
            Slot::Cold(_) | Slot::Tiled(_) => &self.cold[block * self.widths.cold + column],
        }
    }

    /// Not of a tile.
    #[inline]
    pub fn column(&self, block: usize, slot: Slot) -> &Column {
        self.column_at(block, slot, cell_of(slot, 0).0)
    }

    #[inline(always)]
    fn cell(&self, row: usize, slot: Slot) -> &f32 {
        let (column, lane) = cell_of(slot, row);
        &self.column_at(row / LANES, slot, column).0[lane]
    }

    #[inline]
    pub fn value(&self, row: usize, slot: Slot) -> f32 {
        *self.cell(row, slot)
    }

    /// Reads one value of some characters into a column. A lane with no row gets `blank`. Not of a tile.
    #[inline]
    pub fn gather(&self, slot: Slot, rows: impl Iterator<Item = Option<usize>>, blank: f32, into: &mut Column) {
        let (columns, width) =
            if let Slot::Hot(_) = slot { (&self.hot, self.widths.hot) } else { (&self.cold, self.widths.cold) };
        let columns = &columns[cell_of(slot, 0).0..];
        for (value, row) in into.0.iter_mut().zip(rows) {
            *value = row.map_or(blank, |row| columns[row / LANES * width].0[row % LANES]);
        }
    }

    #[inline]
    fn value_mut(&mut self, row: usize, slot: Slot) -> &mut f32 {
        let (column, lane) = cell_of(slot, row);
        match slot {
            Slot::Hot(_) => &mut self.hot[row / LANES * self.widths.hot + column].0[lane],
            Slot::Cold(_) | Slot::Tiled(_) => &mut self.cold[row / LANES * self.widths.cold + column].0[lane],
        }
    }

    #[inline]
    pub fn fetch_value(&self, row: usize, slot: Slot) {
        fetch(self.cell(row, slot));
    }

    #[inline]
    pub fn character(&mut self, row: usize) -> Character<'_> {
        BlockRange::of(self).into_character(row)
    }

    #[inline]
    pub fn reader<'r>(&'r self, row: usize, context: &'r Context) -> Reader<'r> {
        let (hot, cold) = (&self.hot[row / LANES * self.widths.hot..], &self.cold[row / LANES * self.widths.cold..]);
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
