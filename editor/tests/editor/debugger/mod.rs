//! The panels that show a run.

mod plots;
pub mod stepping;
mod timeline;
mod why;
