//! One tick of every Emotion, Mood and Drive.

mod clock;
mod cpu;
pub(crate) mod kernel;
mod motion;
mod packed_steps;
mod schedule;
mod step;
mod tape;
#[cfg(feature = "threads")]
mod thread_pool;
mod threads;
mod timer;
mod vector;

pub use {clock::*, cpu::*};
pub(crate) use {motion::*, packed_steps::*, schedule::*, step::*, tape::*, threads::*, timer::*, vector::*};
