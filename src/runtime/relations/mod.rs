//! What a character feels and remembers about others, and the cached sums of that.

mod feelings;
mod learning;
mod long_memories;
mod memories;
mod memory_fading;
mod neighbors;
mod pace;
mod rows;
mod steady_push;
mod steady_records;
mod sum_parts;
pub(crate) mod sums;
mod tallies;

pub use memories::*;
pub(crate) use {
    feelings::*, learning::*, long_memories::*, memory_fading::*, neighbors::*, pace::*, rows::*, steady_push::*,
    steady_records::*, sum_parts::*, tallies::*,
};
