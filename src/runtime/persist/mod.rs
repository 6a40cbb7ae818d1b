//! Saving and loading, patches, and time spent away.

mod catch_up;
mod changed_archetypes;
mod changed_rules;
mod digest;
mod hot_reload;
mod load;
mod load_columns;
mod load_minds;
mod migration;
mod past_events;
mod renamed_nodes;
mod save;
mod snapshot;
pub(crate) mod stored;

pub(crate) use {
    catch_up::*, changed_archetypes::*, changed_rules::*, digest::*, hot_reload::*, load::*, load_columns::*,
    renamed_nodes::*, save::*,
};
pub use {migration::*, snapshot::*};
