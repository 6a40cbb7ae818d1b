//! Moves a world through time.

use super::{Context, World, context};
use crate::runtime::{
    eval::derived::{Refresh, refresh},
    relations::sums,
    storage::{
        block::Column,
        crowd::{Block, BlockRange, Scratch, SumSchedule},
        prefetch::Ahead,
    },
    tick::{clock::Tick, kernel},
};
use fearless_simd::{Simd, dispatch};
use std::time::Duration;

/// How many ticks run on a block before the next block. It bounds the label changes that wait to be sorted.
const BATCH: u64 = 256;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.step_by(1);
    }

    /// Runs this many ticks. It gives the same bits as single steps, and is faster for a large crowd.
    pub fn step_by(&mut self, ticks: u64) {
        self.age_outbox();
        let mut left = ticks;
        while left > 0 {
            // Choices read other minds, so with any of them the blocks have to keep in step.
            let chooses = !self.program.plan().choices.is_empty();
            let batch = if chooses { 1 } else { left.min(BATCH) };
            self.run(batch);
            if self.is_watching() {
                self.mirror_ticks(batch);
            }
            self.clock.now += batch;
            self.post_sorted();
            if chooses {
                self.choose();
            }
            left -= batch;
        }
        self.note_steps(ticks);
    }

    /// Runs the whole ticks that fit in a frame's time, keeps the remainder for the next call, and
    /// returns how many ran. Time beyond [`set_longest_advance`](Self::set_longest_advance) is dropped.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let ticks = self.clock.ticks_due(elapsed);
        self.step_by(ticks.into());
        ticks
    }

    /// Sets the most ticks that one [`advance`](Self::advance) runs, so that a long frame cannot cause
    /// a longer one. A new world allows a second's worth, and at least 8.
    pub fn set_longest_advance(&mut self, ticks: u32) {
        self.clock.longest_advance = ticks;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.clock.now
    }

    /// The length of a tick.
    pub fn tick_length(&self) -> Tick {
        self.clock.tick
    }

    fn run(&mut self, ticks: u64) {
        #[cfg(feature = "threads")]
        if self.run_on_threads(ticks) {
            return;
        }
        run(BlockRange::of(&mut self.crowd), ticks, context!(self), &mut self.scratch);
    }
}

pub(crate) fn run(blocks: BlockRange, ticks: u64, context: Context, scratch: &mut Scratch) {
    dispatch!(context.level, simd => run_blocks(simd, blocks, ticks, context, scratch));
}

#[inline(always)]
fn run_blocks<S: Simd>(simd: S, mut blocks: BlockRange, ticks: u64, mut context: Context, scratch: &mut Scratch) {
    let (start, tape) = (context.now, context.tape);
    scratch.aside.resize(tape.set_aside.len(), Column::ZERO);
    while let Some(mut block) = blocks.take_block() {
        for now in start + 1..start + ticks + 1 {
            context.now = now;
            kernel::tick(simd, tape, block.lanes.hot, &mut scratch.aside);
            tape.fetched.iter().for_each(|column| Ahead::of(block.lanes.hot).fetch(*column));
            if block.due.fading != 0 {
                kernel::fade_sums(context.level, tape, block.lanes.hot, block.lanes.cold, *block.due);
            }
            if !context.plan.steady_pushes.is_empty() {
                crate::runtime::relations::steady_push::apply(&mut block, &context, scratch);
            }
            if block.due.tick <= now {
                rebuild_due_sums(&mut block, &context);
            }
            if !context.plan.live.is_empty() {
                refresh(
                    &mut block.lanes,
                    block.minds,
                    Refresh::Tick,
                    &context,
                    &mut scratch.saved_block,
                    &mut scratch.transitions,
                );
            }
        }
    }
}

#[cold]
fn rebuild_due_sums(block: &mut Block, context: &Context) {
    *block.due = SumSchedule::NEVER;
    for (lane, mind) in block.minds.iter_mut().enumerate() {
        if mind.due <= context.now {
            sums::rebuild(mind, &mut block.lanes.one(lane), u64::MAX, context);
        }
        block.due.include(mind);
    }
}
