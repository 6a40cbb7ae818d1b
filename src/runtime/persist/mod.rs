//! Saving and loading, patches, and time spent away.

pub(crate) mod archetypes;
pub(crate) mod capture;
pub(crate) mod catch_up;
pub(crate) mod digest;
pub(crate) mod matching;
pub(crate) mod migration;
pub(crate) mod retune;
pub(crate) mod revival;
pub(crate) mod revive_minds;
pub(crate) mod rules;
pub(crate) mod snapshot;
pub(crate) mod stored;
