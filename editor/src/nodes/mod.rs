//! Each kind of node.

pub mod choice;
pub mod choice_edits;
pub mod fuzzy;
pub mod label;
pub mod memory;
pub mod merge;
pub mod stimulus;
pub mod wire;
