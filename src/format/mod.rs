//! RON text to document and back, with source positions.

mod align;
mod blank;
mod choice;
pub(crate) mod codec;
mod encoding;
mod graph;
mod judging;
mod layout;
mod literal;
mod locate;
mod parser;
mod patch;
pub(crate) mod reading;
mod seams;
mod source;
pub(crate) mod spelled;
pub(crate) mod syntax;
mod tidy;
pub(crate) mod writing;

pub(crate) use source::STORED_MARK;
pub use source::{FileKind, Source};
