//! Where characters and things are kept.

pub(crate) mod block;
pub(crate) mod crowd;
pub(crate) mod departed;
pub(crate) mod mind;
pub(crate) mod prefetch;
pub(crate) mod roster;
pub(crate) mod tag_sweep;
