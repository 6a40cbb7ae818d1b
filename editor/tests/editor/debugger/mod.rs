//! The panels that show a run.

mod plots;
mod said;
pub mod stepping;
mod timeline;
mod why;
