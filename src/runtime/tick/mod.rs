//! One tick of every Emotion, Mood and Drive.

mod clock;
pub(crate) mod kernel;
mod machine;
mod motion;
mod runs;
mod schedule;
mod step;
mod tape;
#[cfg(feature = "threads")]
pub(crate) mod threads;
mod timer;
mod vector;

pub use {clock::*, machine::*};
pub(crate) use {motion::*, runs::*, schedule::*, step::*, tape::*, timer::*, vector::*};
