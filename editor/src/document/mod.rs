//! What the designer is editing, and its history.

pub mod casts;
pub mod details;
pub mod draft;
pub mod formula_terms;
pub mod formula_text;
mod history;
pub mod includes;
pub mod lines;
pub mod named;
mod names;
mod queries;
pub mod selection;
pub mod timeline;

pub use draft::ScenarioDraft;
pub use formula_text::Scope;
pub use history::Document;
pub use names::{NameKind, Rename, Renames, free_name, rename_key};
pub use queries::*;
