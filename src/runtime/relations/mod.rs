//! What a character feels and remembers about others, and the cached sums of that.

mod feelings;
mod memories;
mod memory_fading;
mod neighbors;
mod steady_push;
mod steady_records;
pub(crate) mod sums;

pub use memories::*;
pub(crate) use {feelings::*, memory_fading::*, neighbors::*, steady_push::*, steady_records::*};
