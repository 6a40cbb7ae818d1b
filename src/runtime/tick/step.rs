//! The order of work within a tick. Triggers fire and Choices decide after all of it.

use super::kernel;
use crate::{
    compile::SumMask,
    runtime::{
        Ahead, Block, BlockRange, Column, Context, Environment, LANES, Population, Refresh, Scratch, Tape,
        apply_steady_pushes, bits, carry_steady_pushes, fetch, follow_paces,
        relations::sums::{self, Tallies},
        test_triggers,
    },
};

/// The least work that a thread takes at a time, in columns of one tick: about 1 µs.
const LEAST_SHARE: usize = 192;
/// The least work that is worth waking a thread for.
const LEAST_WORK: usize = 4096;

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
    let (context, ticks) = (env.context(roster), if let Phase::Ticks(ticks) = phase { ticks } else { 1 });
    let block_work = crowd.widths.hot * ticks as usize;
    let least = (crowd.due.len().saturating_mul(block_work) >= LEAST_WORK).then(|| LEAST_SHARE.div_ceil(block_work));
    env.machine
        .share(BlockRange::of(crowd), least, scratch, |blocks, scratch| tick_blocks(blocks, phase, context, scratch));
}

pub(crate) fn tick_blocks(mut blocks: BlockRange, phase: Phase, context: Context, scratch: &mut Scratch) {
    match phase {
        Phase::Ticks(ticks) => {
            fearless_simd::dispatch!(context.level, simd => run_blocks(simd, blocks, ticks, context, scratch))
        }
        Phase::Follow(is_crowd) => {
            while let Some(mut block) = blocks.take_block() {
                let row = context.roster.subjects.get(block.minds[0].key).and_then(|it| it.row()).filter(|_| is_crowd);
                let near =
                    row.map(|row| &context.roster.public.near[row / LANES]).map(|near| (&near.turns[..], near.most));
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
        if !plan.relations.is_empty() {
            fetch_due_minds(&blocks, start + 1, tape);
        }
        for now in start + 1..start + ticks + 1 {
            if looks_back {
                follow_paces(&mut block, &context.at(now - 1));
                carry_steady_pushes(&mut block, &context.at(now - 1), scratch);
            }
            context.now = now;
            kernel::tick(simd, tape, block.lanes.hot, &mut scratch.aside);
            tape.fetched.iter().for_each(|column| Ahead::of(block.lanes.hot).fetch(*column));
            tape.fetched_cold.iter().for_each(|column| Ahead::of(block.lanes.cold).fetch(*column));
            if block.due.fading != 0 {
                kernel::fade_sums(context.level, tape, block.lanes.hot, block.lanes.cold, block.due);
            }
            if !context.plan.steady_pushes.is_empty() {
                apply_steady_pushes(&mut block, &context, scratch);
            }
            if block.due.tick <= now {
                let lanes = block.due.due_lanes(now);
                rebuild_sums(&mut block, lanes, &context);
                block.due.move_on(block.minds, now);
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

/// Asks the cache for the minds that will be due two blocks on, and for the lists of those in the next block.
#[inline(always)]
fn fetch_due_minds(later: &BlockRange, now: u64, tape: &Tape) {
    for (block, due) in later.due.iter().enumerate().take(2) {
        if due.tick <= now {
            for mind in bits(due.due_lanes(now)).filter_map(|lane| later.minds.get(block * LANES + lane as usize)) {
                if block == 0 {
                    mind.fetch_lists(mind.felt, mind.felt & tape.near_sums != 0, tape)
                } else {
                    fetch(mind)
                }
            }
        }
    }
    later.due.get(3).into_iter().for_each(|due| fetch(&due.tick));
}

#[inline(never)]
fn rebuild_sums(block: &mut Block, lanes: u64, context: &Context) {
    for lane in bits(lanes).map(|lane| lane as usize) {
        sums::rebuild(&mut block.minds[lane], &mut block.lanes.one(lane), SumMask::MAX, Tallies::Renew, context);
        block.due.include(lane, &block.minds[lane]);
    }
}
