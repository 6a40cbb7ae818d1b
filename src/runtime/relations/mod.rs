//! What a character feels and remembers about others, and the cached sums of that.

pub(crate) mod feelings;
pub(crate) mod memories;
pub(crate) mod memory_fading;
pub(crate) mod neighbors;
pub(crate) mod steady_push;
pub(crate) mod steady_records;
pub(crate) mod sums;
