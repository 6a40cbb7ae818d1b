//! What a character feels and remembers about others, and the cached sums of that.

pub(crate) mod memories;
pub(crate) mod records;
pub(crate) mod seep;
pub(crate) mod sums;
