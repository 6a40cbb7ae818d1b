//! Logs each mistake once, since a system repeats it in every frame.

use std::{
    collections::BTreeSet,
    fmt::Display,
    sync::{Mutex, PoisonError},
};

const MOST: usize = 256;

#[derive(Default)]
pub(crate) struct Complaints(Mutex<BTreeSet<String>>);

impl Complaints {
    pub fn log(&self, message: impl Display) {
        let mut logged = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < MOST && logged.insert(message.to_string()) {
            log::error!("{message}");
            if logged.len() == MOST {
                log::error!("that makes {MOST} errors about minds; no more are logged until a graph is reloaded");
            }
        }
    }

    /// The value, unless there is an error to log.
    pub fn check<T>(&self, place: impl Display, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.log(format_args!("{place}: {error}"))).ok()
    }
}
