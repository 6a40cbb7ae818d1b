//! Meadow: a small game, written against the public API alone.
//!
//! This library is the inside of the program, exposed for its tests and benchmarks. Any release may change it.

pub mod app;
pub mod art;
pub mod crowd;
pub mod crowd_view;
pub mod field;
pub mod field_view;
mod play;
pub mod village;
pub mod village_view;
