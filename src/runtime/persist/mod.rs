//! Saving and loading, patches, and time spent away.

pub(crate) mod catch_up;
pub(crate) mod changed_archetypes;
pub(crate) mod changed_rules;
pub(crate) mod digest;
pub(crate) mod hot_reload;
pub(crate) mod load;
pub(crate) mod load_columns;
pub(crate) mod load_minds;
pub(crate) mod migration;
pub(crate) mod renamed_nodes;
pub(crate) mod save;
pub(crate) mod snapshot;
pub(crate) mod stored;
