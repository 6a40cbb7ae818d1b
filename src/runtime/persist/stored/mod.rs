//! The bytes of snapshots and recordings. They name nodes, and hold nothing of a plan's layout.
//!
//! Players keep these files, so the types here are frozen: a change needs a new version and a migration from each
//! earlier one. `postcard` encodes fields in order and variants by index.

mod envelope;
mod inputs;
mod links;
mod state;
pub(crate) mod v1;

pub(crate) use envelope::{HEADER_BYTES, Kind, RECORD_HEAD_BYTES, damaged, decode};
pub(crate) use inputs::{
    Beginning, Given, RecordedCall, Section, StoredEvent, StoredSpawn, StoredTarget, history_after,
};
pub(crate) use links::{EventByName, Knower, Link};
pub(crate) use state::{
    MOST_COUNTED, Sort, State, StoredAim, StoredArchetype, StoredBinding, StoredChoiceState, StoredClock, StoredDecay,
    StoredExtras, StoredFeeling, StoredHistory, StoredMind, StoredMoment, StoredNode, StoredNotice, StoredPastEvent,
    StoredRecall, StoredRecord, StoredRules, StoredRun, StoredTally, StoredTelling, Values,
};
