//! The threads that help the caller's. Handing work to them allocates nothing.

use super::{Divisible, PerThread};
use micropool::ThreadPoolBuilder;
use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{Mutex, mpsc},
    thread,
};

/// Some tens of microseconds, which is about what it costs to sleep and be woken.
const SPINS: usize = 4000;

pub(crate) struct ThreadPool {
    /// It is there until the drop.
    pool: Option<micropool::ThreadPool>,
    process: u32,
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        if self.is_forked() {
            // Joining threads that only the parent has would panic.
            std::mem::forget(self.pool.take());
        }
    }
}

impl std::fmt::Debug for ThreadPool {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} helpers", self.pool().num_threads())
    }
}

impl ThreadPool {
    pub fn start(helpers: usize) -> std::io::Result<Self> {
        // The pool cannot report a thread that does not start, so they are started first and wait for their job.
        let start = |index| {
            let (sender, job) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
            let builder = thread::Builder::new().name(format!("affectgraph-{index}"));
            Ok((sender, builder.spawn(move || job.recv().into_iter().for_each(|job| job()))?))
        };
        let mut threads = (0..helpers).map(start).collect::<std::io::Result<Vec<_>>>()?;
        let builder = ThreadPoolBuilder::default().num_threads(helpers).idle_spin_cycles(SPINS);
        let builder = builder.spawn_handler(move |_, job| {
            let (sender, thread) = threads.pop().expect("there is a thread for each helper");
            sender.send(job).expect("the thread waits for its job");
            thread
        });
        Ok(Self { pool: Some(builder.build()), process: std::process::id() })
    }

    /// The child of a fork, such as Python's `multiprocessing` makes, has the pool but none of its threads.
    pub fn is_forked(&self) -> bool {
        std::process::id() != self.process
    }

    fn pool(&self) -> &micropool::ThreadPool {
        self.pool.as_ref().expect("only the drop takes the pool")
    }

    pub fn share<W: Divisible, S: PerThread>(
        &self,
        whole: W,
        least: usize,
        own: &mut S,
        work: impl Fn(W, &mut S) + Sync,
    ) {
        let (mut helpers, waiting, panic) = (std::mem::take(own.helpers()), Mutex::new(whole), Mutex::new(None));
        helpers.resize_with(self.pool().num_threads(), S::default);
        // The caller works from the front and the others from the back, so that memory stays in one core's cache.
        let next = |from_back: bool| {
            let mut waiting = waiting.lock().ok()?;
            // Shares shrink, so that all threads finish together.
            let (left, threads) = (waiting.parts(), self.pool().num_threads() + 1);
            let parts = (left / (2 * threads)).max(least);
            match waiting.take_first(if from_back { left.saturating_sub(parts) } else { 0 }) {
                Some(front) => Some(std::mem::replace(&mut *waiting, front)),
                None => waiting.take_first(parts),
            }
        };
        // A panic in the pool would abort the process, so it is carried out of there.
        let run = |scratch: &mut S, from_back: bool| {
            let shares =
                AssertUnwindSafe(|| std::iter::from_fn(|| next(from_back)).for_each(|share| work(share, scratch)));
            catch_unwind(shares)
                .err()
                .into_iter()
                .zip(panic.lock())
                .for_each(|(cause, mut first)| *first = Some(cause));
        };
        // The caller runs the second job of a pair.
        self.pool().join(|| self.each(&mut helpers, &|scratch| run(scratch, true)), || run(own, false));
        if let Ok(Some(cause)) = panic.into_inner() {
            resume_unwind(cause);
        }
        helpers.iter_mut().for_each(|helper| own.collect(helper));
        *own.helpers() = helpers;
    }

    fn each<S: Send>(&self, all: &mut [S], work: &(impl Fn(&mut S) + Sync)) {
        if let [only] = all {
            return work(only);
        }
        let (first, second) = all.split_at_mut(all.len() / 2);
        self.pool().join(|| self.each(first, work), || self.each(second, work));
    }
}
