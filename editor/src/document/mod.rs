//! What the designer is editing, and its history.

pub mod clipboard;
mod draft;
pub mod edits;
mod history;

pub use draft::{Draft, ScenarioDraft};
pub use history::Document;
