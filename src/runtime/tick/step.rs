//! The order of work within a tick. Choices come after all of it.

use super::kernel;
use crate::runtime::{
    Ahead, Block, BlockRange, Column, Context, Crowd, Environment, Refresh, Scratch, SumSchedule, apply_steady_pushes,
    relations::sums,
};

/// Runs some ticks, starting from the environment's clock, which it does not move.
pub(crate) fn tick_crowd(crowd: &mut Crowd, ticks: u64, env: &Environment, scratch: &mut Scratch) {
    #[cfg(feature = "threads")]
    if super::threads::tick_on_threads(crowd, ticks, env, scratch) {
        return;
    }
    tick_blocks(BlockRange::of(crowd), ticks, env.context(), scratch);
}

pub(crate) fn tick_blocks(blocks: BlockRange, ticks: u64, context: Context, scratch: &mut Scratch) {
    fearless_simd::dispatch!(context.level, simd => run_blocks(simd, blocks, ticks, context, scratch));
}

#[inline(always)]
fn run_blocks<S: fearless_simd::Simd>(
    simd: S,
    mut blocks: BlockRange,
    ticks: u64,
    mut context: Context,
    scratch: &mut Scratch,
) {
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
                apply_steady_pushes(&mut block, &context, scratch);
            }
            if block.due.tick <= now {
                rebuild_due_sums(&mut block, &context);
            }
            if !context.plan.derived.is_empty() {
                block.refresh(Refresh::Tick, &context, scratch);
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
