//! Work that is too long for a frame.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::JoinHandle,
};

/// Work on a thread of its own. Dropping the job asks the work to stop.
pub struct Job<T> {
    thread: Option<JoinHandle<Option<T>>>,
    progress: Arc<Progress>,
}

#[derive(Default)]
pub struct Progress {
    thousandths: AtomicU32,
    dropped: AtomicBool,
}

impl Progress {
    /// Reports progress from 0 to 1. It returns `None` if the job was dropped, and the work should then stop.
    pub fn report(&self, share: f64) -> Option<()> {
        self.thousandths.store((share * 1000.0) as u32, Relaxed);
        (!self.dropped.load(Relaxed)).then_some(())
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { thread: Some(std::thread::spawn(move || work(&shared))), progress }
    }

    pub fn progress(&self) -> f32 {
        self.progress.thousandths.load(Relaxed) as f32 / 1000.0
    }

    /// If the job in `slot` has ended, takes it out and returns its result.
    pub fn collect(slot: &mut Option<Self>) -> Option<T> {
        let mut job = slot.take_if(|job| job.thread.as_ref().is_none_or(JoinHandle::is_finished))?;
        job.thread.take()?.join().ok()?
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.dropped.store(true, Relaxed);
    }
}
