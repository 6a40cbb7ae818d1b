//! Lets several Python threads share a value. The lock is never waited for with the GIL held.

use crate::fault::{Fallible, Fault, detached, guarded};
use pyo3::Python;
use std::sync::{Mutex, MutexGuard};

pub struct Lock<T>(Mutex<T>);

impl<T: Send> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// For a brief call, which keeps the GIL unless it has to wait.
    pub fn brief<R: Send>(&self, py: Python<'_>, call: impl FnOnce(&mut T) -> Fallible<R> + Send) -> Fallible<R> {
        match self.0.try_lock() {
            Ok(mut value) => guarded(move || call(&mut value)),
            Err(_) => self.long(py, call),
        }
    }

    /// For a call during which other Python threads should run.
    pub fn long<R: Send>(&self, py: Python<'_>, call: impl FnOnce(&mut T) -> Fallible<R> + Send) -> Fallible<R> {
        detached(py, || call(&mut *self.wait()?))
    }

    /// Taking the GIL back from a busy thread costs milliseconds, so it is kept for little work.
    pub fn either<R: Send>(
        &self,
        py: Python<'_>,
        is_long: bool,
        call: impl FnOnce(&mut T) -> Fallible<R> + Send,
    ) -> Fallible<R> {
        if is_long { self.long(py, call) } else { self.brief(py, call) }
    }

    /// Only for a caller that has released the GIL.
    pub fn wait(&self) -> Fallible<MutexGuard<'_, T>> {
        self.0
            .lock()
            .map_err(|_| Fault::internal("an earlier call hit a bug and left this half changed; make a new one"))
    }
}
