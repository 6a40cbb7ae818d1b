//! The order of work within a tick. Triggers fire and Choices decide after all of it.

use super::kernel;
use crate::runtime::{
    Ahead, Block, BlockRange, Column, Context, Environment, LANES, Population, Refresh, Scratch, SumSchedule,
    apply_steady_pushes, carry_steady_pushes, follow_paces, relations::sums, test_triggers,
};

/// Work that is done to each block by itself.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    /// This many ticks, starting from the context's.
    Ticks(u64),
    /// What is left of a tick once every mind has been published. It holds whether the blocks are the world's own.
    Follow(bool),
}

/// Runs some ticks and moves the clock. A graph whose nodes read other minds takes one, and then has to [`follow`].
pub(crate) fn tick_crowd(population: &mut Population, ticks: u64, env: &mut Environment, scratch: &mut Scratch) {
    run_phase(population, Phase::Ticks(ticks), env, scratch);
    env.clock.now += ticks;
    if env.plan().public.is_used() {
        population.roster.public.publish(&mut population.crowd, &env.plan().public, env.clock.now);
    }
}

pub(crate) fn follow(population: &mut Population, env: &Environment, scratch: &mut Scratch) {
    run_phase(population, Phase::Follow(true), env, scratch);
}

fn run_phase(
    Population { roster, crowd, .. }: &mut Population,
    phase: Phase,
    env: &Environment,
    scratch: &mut Scratch,
) {
    #[cfg(feature = "threads")]
    if super::threads::tick_on_threads(crowd, phase, env.context(roster), scratch) {
        return;
    }
    tick_blocks(BlockRange::of(crowd), phase, env.context(roster), scratch);
}

pub(crate) fn tick_blocks(mut blocks: BlockRange, phase: Phase, context: Context, scratch: &mut Scratch) {
    match phase {
        Phase::Ticks(ticks) => {
            fearless_simd::dispatch!(context.level, simd => run_blocks(simd, blocks, ticks, context, scratch))
        }
        Phase::Follow(is_crowd) => {
            while let Some(mut block) = blocks.take_block() {
                let row = context.roster.subjects.get(block.minds[0].key).and_then(|it| it.row).filter(|_| is_crowd);
                let near = row
                    .map(|row| &context.roster.public.near[row as usize / LANES])
                    .map(|near| (&near.turns[..], near.most));
                block.refresh_with(Refresh::Follow, near, &context, scratch);
                test_triggers(&mut block, &context, scratch);
            }
        }
    }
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
    let plan = context.plan;
    let looks_back = !plan.paced.is_empty() || plan.steady_pushes.iter().any(|steady| steady.toward.is_some());
    let has_triggers = !plan.triggers.is_empty() && !plan.public.is_used();
    while let Some(mut block) = blocks.take_block() {
        for now in start + 1..start + ticks + 1 {
            if looks_back {
                follow_paces(&mut block, &context.at(now - 1));
                carry_steady_pushes(&mut block, &context.at(now - 1), scratch);
            }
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
            if has_triggers {
                test_triggers(&mut block, &context, scratch);
            }
        }
    }
}

#[cold]
fn rebuild_due_sums(block: &mut Block, context: &Context) {
    *block.due = SumSchedule { edited: block.due.edited, ..SumSchedule::NEVER };
    for (lane, mind) in block.minds.iter_mut().enumerate() {
        if mind.due <= context.now {
            sums::rebuild(mind, &mut block.lanes.one(lane), u64::MAX, context);
        }
        block.due.include(mind);
    }
}
