//! What a restore, an import or a reload could not carry over as it was.

use crate::{
    pointers::*,
    status::*,
    world::{AgWorld, read},
};
use affectgraph::{Changed, Dropped, Migration};
use std::ffi::c_char;

/// How many things could not be carried over as they were. ag_migration_entries lists them.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgMigration {
    /// Nodes that were found by their `was`.
    pub renamed: u32,
    /// Nodes, states and archetypes that the program lacks.
    pub dropped: u32,
    /// Nodes that start as in a new character.
    pub defaulted: u32,
    /// Nodes whose range no longer holds some values.
    pub clamped: u32,
    /// New rules that moved something saved, such as the tags of an archetype.
    pub changed: u64,
    pub reserved: [u64; 1],
}

/// One of the AG_MIGRATION values.
pub type AgMigrationKind = u32;

/// A node was found by its `was`. The second name is its new one.
pub const AG_MIGRATION_RENAMED: AgMigrationKind = 1;
/// A node is gone, with all that it held.
pub const AG_MIGRATION_DROPPED_NODE: AgMigrationKind = 2;
/// A Label or a Choice has lost the state that has the second name.
pub const AG_MIGRATION_DROPPED_STATE: AgMigrationKind = 3;
/// An archetype is gone.
pub const AG_MIGRATION_DROPPED_ARCHETYPE: AgMigrationKind = 4;
/// A node starts as in a new character.
pub const AG_MIGRATION_DEFAULTED: AgMigrationKind = 5;
/// A node's new range moved `count` values.
pub const AG_MIGRATION_CLAMPED: AgMigrationKind = 6;
/// A Sentiment has another `per`, so what was learned was pooled or shared out.
pub const AG_MIGRATION_CHANGED_PER: AgMigrationKind = 7;
/// A Sentiment or a Memory has another total.
pub const AG_MIGRATION_CHANGED_TOTAL: AgMigrationKind = 8;
/// The characters of an archetype have other tags.
pub const AG_MIGRATION_CHANGED_TAGS: AgMigrationKind = 9;
/// The characters of an archetype have other standings.
pub const AG_MIGRATION_CHANGED_STANDINGS: AgMigrationKind = 10;
/// An archetype that had been dropped is back, and its characters have it again.
pub const AG_MIGRATION_REGAINED: AgMigrationKind = 11;
/// Some picks of a Choice were given up.
pub const AG_MIGRATION_CHANGED_PICKS: AgMigrationKind = 12;

/// One thing that could not be carried over as it was.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgMigrationEntry {
    pub kind: AgMigrationKind,
    pub reserved: u32,
    /// How many values were clamped, or else 0.
    pub count: u64,
}

impl From<&Migration> for AgMigration {
    fn from(Migration { renamed, dropped, defaulted, clamped, changed, .. }: &Migration) -> Self {
        let [renamed, dropped, defaulted, clamped] =
            [renamed.len(), dropped.len(), defaulted.len(), clamped.len()].map(|count| count as u32);
        Self { renamed, dropped, defaulted, clamped, changed: changed.len() as u64, reserved: [0] }
    }
}

/// What the world's latest restore, import or reload could not carry over, as text for a log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_migration_report(
    world: AgWorld,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    read(world, |hosted| unsafe { give_text(&hosted.migration.to_string(), text, capacity, length) })
}

/// The same as a list, in the order of the report's lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_migration_entries(
    world: AgWorld,
    items: *mut AgMigrationEntry,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    read(world, |hosted| unsafe { give_list(entries(&hosted.migration).map(|it| it.0), items, capacity, count) })
}

/// The node or the archetype that one of those entries is about. What was renamed or dropped has its saved name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_migration_name(
    world: AgWorld,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(nth(entries(&hosted.migration), index, "the migration")?.1, text, capacity, length) }
    })
}

/// That entry's second name: a renamed node's new one, or a dropped state's. It is empty for any other kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_migration_second_name(
    world: AgWorld,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(nth(entries(&hosted.migration), index, "the migration")?.2, text, capacity, length) }
    })
}

/// Each entry, with its two names.
fn entries(migration: &Migration) -> impl Iterator<Item = (AgMigrationEntry, &str, &str)> + Clone {
    let of = |kind| AgMigrationEntry { kind, ..AgMigrationEntry::default() };
    let renamed = migration.renamed.iter().map(move |(old, new)| (of(AG_MIGRATION_RENAMED), &old[..], &new[..]));
    let dropped = migration.dropped.iter().map(move |dropped| match dropped {
        Dropped::Node(name) => (of(AG_MIGRATION_DROPPED_NODE), &name[..], ""),
        Dropped::State { node, state } => (of(AG_MIGRATION_DROPPED_STATE), &node[..], &state[..]),
        Dropped::Archetype(name) => (of(AG_MIGRATION_DROPPED_ARCHETYPE), &name[..], ""),
        _ => (of(0), "", ""),
    });
    let defaulted = migration.defaulted.iter().map(move |name| (of(AG_MIGRATION_DEFAULTED), &name[..], ""));
    let clamped = migration.clamped.iter().map(move |(name, count)| {
        (AgMigrationEntry { count: *count as u64, ..of(AG_MIGRATION_CLAMPED) }, &name[..], "")
    });
    let changed = migration.changed.iter().map(move |changed| match changed {
        Changed::Per(name) => (of(AG_MIGRATION_CHANGED_PER), &name[..], ""),
        Changed::Total(name) => (of(AG_MIGRATION_CHANGED_TOTAL), &name[..], ""),
        Changed::Tags(name) => (of(AG_MIGRATION_CHANGED_TAGS), &name[..], ""),
        Changed::Standings(name) => (of(AG_MIGRATION_CHANGED_STANDINGS), &name[..], ""),
        Changed::Regained(name) => (of(AG_MIGRATION_REGAINED), &name[..], ""),
        Changed::Picks(name) => (of(AG_MIGRATION_CHANGED_PICKS), &name[..], ""),
        _ => (of(0), "", ""),
    });
    renamed.chain(dropped).chain(defaulted).chain(clamped).chain(changed)
}
