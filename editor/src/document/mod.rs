//! What the designer is editing, and its history.

pub(crate) mod choice;
pub mod clipboard;
pub mod details;
mod draft;
pub mod edits;
pub mod fuzzy;
mod history;
pub mod includes;
pub mod renames;
pub mod wiring;

pub use draft::{Draft, ScenarioDraft};
pub use history::Document;
