//! Shares the blocks of a tick among threads.

use crate::runtime::{
    storage::crowd::{BlockRange, Scratch},
    world::{World, context, stepping::run},
};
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

impl World {
    /// Returns false if there is too little work.
    pub(crate) fn run_on_threads(&mut self, ticks: u64) -> bool {
        let block_work = self.crowd.hot_width * ticks as usize;
        let is_worth_it = self.crowd.due.len() > 1 && self.crowd.due.len().saturating_mul(block_work) >= LEAST_WORK;
        let Some(pool) = self.machine.pool.as_deref().filter(|_| is_worth_it) else {
            return false;
        };
        let (helpers, context) = (pool.current_num_threads(), context!(self));
        self.helper_scratch.resize_with(helpers, Scratch::default);
        let (waiting, working) = (Mutex::new(BlockRange::of(&mut self.crowd)), AtomicUsize::new(helpers));
        // The caller works from the front and the others from the back, so that blocks stay in one core's cache.
        let work = |scratch: &mut Scratch, from_back: bool| {
            let next = || {
                let mut waiting = waiting.lock().ok()?;
                // Shares shrink, so that all threads finish together.
                let blocks = (waiting.blocks() / (2 * (helpers + 1))).max(LEAST_SHARE.div_ceil(block_work));
                if from_back { waiting.take_last(blocks) } else { waiting.take(blocks) }
            };
            while let Some(blocks) = next() {
                run(blocks, ticks, context, scratch);
            }
        };
        pool.in_place_scope(|scope| {
            for scratch in &mut self.helper_scratch {
                scope.spawn(|_| {
                    work(scratch, true);
                    working.fetch_sub(1, Ordering::Relaxed);
                });
            }
            work(&mut self.scratch, false);
            // The scope would sleep at once. The last few spins let the last helper leave its job.
            (0..SPINS).take_while(|_| working.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
            (0..8).for_each(|_| std::hint::spin_loop());
        });
        for scratch in &mut self.helper_scratch {
            self.scratch.transitions.append(&mut scratch.transitions);
        }
        true
    }
}
