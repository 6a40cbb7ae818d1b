//! Reads graphs and scenarios from RON text, with source positions, and writes them back. `syntax` parses the text,
//! `read` turns syntax into values, `write` does the reverse, and `graph` lists the fields of a graph's file.

mod graph;
pub(crate) mod read;
pub(crate) mod schema;
mod source;
pub(crate) mod syntax;
pub(crate) mod write;

pub(crate) use source::STORED_MARK;
pub use source::{FileKind, Source};
