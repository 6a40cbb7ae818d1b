//! Work on a thread of its own.

use affectgraph::lab::slices;
use std::{
    pin::pin,
    sync::Arc,
    thread::{self, JoinHandle},
};

/// Dropping it stops the work at the end of a slice.
pub struct Task<T> {
    thread: JoinHandle<Option<T>>,
    _wanted: Arc<()>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl AsyncFnOnce() -> Option<T> + Send + 'static) -> Self {
        let _wanted = Arc::new(());
        let wanted = Arc::downgrade(&_wanted);
        let thread = thread::spawn(move || {
            let mut work = pin!(work());
            std::iter::from_fn(|| (wanted.strong_count() > 0).then(|| slices::advance(work.as_mut())))
                .flatten()
                .next()?
        });
        Self { thread, _wanted }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// There is none if the work gave up or panicked.
    pub fn result(self) -> Option<T> {
        self.thread.join().ok()?
    }
}
