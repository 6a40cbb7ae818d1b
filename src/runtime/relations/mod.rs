//! What a character feels and remembers about others, and the cached sums of that.

mod feelings;
mod learning;
mod memories;
mod memory_fading;
mod neighbors;
mod pace;
mod rows;
mod steady_push;
mod steady_records;
pub(crate) mod sums;

pub use memories::*;
pub(crate) use {
    feelings::*, learning::*, memory_fading::*, neighbors::*, pace::*, rows::*, steady_push::*, steady_records::*,
};
