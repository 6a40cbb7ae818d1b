//! Shares the blocks of a tick among threads.

use super::{Phase, tick_blocks};
use crate::runtime::{BlockRange, Context, Crowd, Scratch};
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering},
};

/// The least work that a thread takes at a time, in columns of one tick: about 1 µs.
const LEAST_SHARE: usize = 192;
/// The least work that is worth waking a thread for.
const LEAST_WORK: usize = 4096;
/// Some tens of microseconds, which is about what it costs to sleep and be woken.
const SPINS: usize = 1000;

/// Returns false if there is too little work.
pub(crate) fn tick_on_threads(crowd: &mut Crowd, phase: Phase, context: Context, own: &mut Scratch) -> bool {
    let ticks = if let Phase::Ticks(ticks) = phase { ticks } else { 1 };
    let block_work = crowd.hot_width * ticks as usize;
    let is_worth_it = crowd.due.len() > 1 && crowd.due.len().saturating_mul(block_work) >= LEAST_WORK;
    let Some(pool) = context.env.machine.pool.as_deref().filter(|_| is_worth_it) else {
        return false;
    };
    let helpers = pool.current_num_threads();
    let mut helper_scratch = std::mem::take(&mut own.helpers);
    helper_scratch.resize_with(helpers, Scratch::default);
    let (waiting, working) = (Mutex::new(BlockRange::of(crowd)), AtomicUsize::new(helpers));
    // The caller works from the front and the others from the back, so that blocks stay in one core's cache.
    let work = |scratch: &mut Scratch, from_back: bool| {
        let next = || {
            let mut waiting = waiting.lock().ok()?;
            // Shares shrink, so that all threads finish together.
            let blocks = (waiting.blocks() / (2 * (helpers + 1))).max(LEAST_SHARE.div_ceil(block_work));
            if from_back { waiting.take_last(blocks) } else { waiting.take(blocks) }
        };
        while let Some(blocks) = next() {
            tick_blocks(blocks, phase, context, scratch);
        }
    };
    pool.in_place_scope(|scope| {
        for scratch in &mut helper_scratch {
            scope.spawn(|_| {
                work(scratch, true);
                working.fetch_sub(1, Ordering::Relaxed);
            });
        }
        work(own, false);
        // The scope would sleep at once. The last few spins let the last helper leave its job.
        (0..SPINS).take_while(|_| working.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
        (0..8).for_each(|_| std::hint::spin_loop());
    });
    for scratch in &mut helper_scratch {
        own.transitions.append(&mut scratch.transitions);
        own.fired.append(&mut scratch.fired);
    }
    own.helpers = helper_scratch;
    true
}
