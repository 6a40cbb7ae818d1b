//! One tick of every Emotion, Mood and Drive.

pub(crate) mod clock;
pub(crate) mod kernel;
pub(crate) mod machine;
pub(crate) mod motion;
pub(crate) mod runs;
pub(crate) mod schedule;
pub(crate) mod step;
pub(crate) mod tape;
#[cfg(feature = "threads")]
pub(crate) mod threads;
pub(crate) mod timer;
pub(crate) mod vector;
