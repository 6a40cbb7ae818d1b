//! What the designer is editing, and its history.

pub mod clipboard;
mod draft;
pub mod details;
pub mod edits;
pub mod fuzzy;
mod history;
pub mod includes;

pub use draft::{Draft, ScenarioDraft};
pub use history::Document;
