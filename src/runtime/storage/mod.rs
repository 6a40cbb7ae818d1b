//! Where characters and things are kept.

pub(crate) mod block;
pub(crate) mod character;
pub(crate) mod crowd;
pub(crate) mod departed;
pub(crate) mod initial_values;
pub(crate) mod mind;
pub(crate) mod population;
pub(crate) mod prefetch;
pub(crate) mod roster;
pub(crate) mod scratch;
pub(crate) mod tags;
pub(crate) mod values;
