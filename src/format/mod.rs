//! RON text to document and back, with source positions.

pub(crate) mod codec;
mod encoding;
mod graph;
mod layout;
mod locate;
mod parser;
pub(crate) mod reading;
mod source;
pub(crate) mod syntax;

pub use source::{FileKind, Source};
