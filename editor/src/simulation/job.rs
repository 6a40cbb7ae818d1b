//! Work that is too long for a frame.

use crate::platform;
use affectgraph::lab::slices;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

/// Work that goes on beside the frames, in [`slices`]. Dropping the job stops it at the end of a slice.
pub struct Job<T> {
    task: platform::Task<T>,
    progress: Progress,
}

#[derive(Clone, Default)]
pub struct Progress {
    thousandths: Arc<AtomicU32>,
}

impl Progress {
    /// Reports progress from 0 to 1, and ends a slice.
    pub async fn report(&self, share: f64) {
        self.thousandths.store((share * 1000.0) as u32, Relaxed);
        slices::pause().await;
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl AsyncFnOnce(&Progress) -> Option<T> + Send + 'static) -> Self {
        let progress = Progress::default();
        let shared = progress.clone();
        Self { task: platform::Task::start(async move || work(&shared).await), progress }
    }

    pub fn progress(&self) -> f32 {
        self.progress.thousandths.load(Relaxed) as f32 / 1000.0
    }

    /// If the job in `slot` has ended, takes it out and returns its result.
    pub fn collect(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|job| job.task.is_finished())?.task.result()
    }
}
