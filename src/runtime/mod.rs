//! A world: a crowd of characters who run one program. It reads no clock and prints nothing.

mod choices;
mod command;
mod context;
mod debug;
mod eval;
mod events;
mod persist;
mod relations;
mod storage;
mod tick;
mod world;

// Each subsystem is within reach of the others by one short path.
use {choices::*, command::*, context::*, debug::*, eval::*, events::*, persist::*, relations::*, storage::*, tick::*};

pub use choices::Pick;
pub use debug::{Candidate, Cause, Deliberation, Explanation, Origin, Reason, ReasonKind, Reasons, Verdict};
pub use events::{DetailValue, Event, LabelChange, Line, LineValue, Notice, Outcome, PastEvent, Trigger};
pub(crate) use persist::stored;
pub use persist::{Changed, Dropped, Migration, Snapshot};
pub use relations::MemoryRecord;
pub use storage::Handle;
pub use tick::{InstructionSet, Tick};
pub(crate) use world::{LocalEvent, Outgoing, Performed, Told};
pub use world::{Spawn, Toward, World};
#[cfg(feature = "lab")]
pub(crate) use {
    debug::{Observed, replay::replay},
    eval::double_precision::{binary, unary},
    persist::Matching,
    tick::{Forces, push_seconds},
};
