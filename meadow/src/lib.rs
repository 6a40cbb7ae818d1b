//! Meadow: a small game, written against the public API alone.

pub mod art;
