//! RON text to document and back, with source positions.

mod graph;
pub(crate) mod read;
pub(crate) mod schema;
mod source;
pub(crate) mod syntax;
pub(crate) mod write;

pub(crate) use source::STORED_MARK;
pub use source::{FileKind, Source};
