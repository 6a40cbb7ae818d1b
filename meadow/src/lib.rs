//! Meadow: a small game, written against the public API alone.

pub mod app;
pub mod art;
pub mod crowd;
pub mod crowd_view;
pub mod field;
pub mod field_view;
