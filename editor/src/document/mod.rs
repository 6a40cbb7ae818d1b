//! What the designer is editing, and its history.

pub mod details;
mod draft;
pub mod formula_text;
mod history;
pub mod includes;
pub mod renames;

pub use draft::{Draft, ScenarioDraft};
pub use history::Document;
