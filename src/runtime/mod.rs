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

pub use choices::picks::Pick;
pub use debug::deliberation::{Candidate, Deliberation, Verdict};
pub use debug::explain::{Cause, Explanation, Origin};
#[cfg(feature = "lab")]
pub(crate) use debug::observer::Observed;
#[cfg(feature = "lab")]
pub(crate) use debug::replay::replay;
#[cfg(feature = "lab")]
pub(crate) use eval::double_precision::{binary, unary};
pub use events::event::{DetailValue, Event, Outcome};
pub use events::outbox::{LabelChange, Notice};
pub use persist::migration::{Changed, Dropped, Migration};
#[cfg(feature = "lab")]
pub(crate) use persist::renamed_nodes::Matching;
pub use persist::snapshot::Snapshot;
pub(crate) use persist::stored;
pub use relations::memories::MemoryRecord;
pub use storage::roster::Handle;
pub use tick::clock::Tick;
pub use tick::machine::InstructionSet;
#[cfg(feature = "lab")]
pub(crate) use tick::motion::{Forces, push_seconds};
pub use world::World;
pub use world::relations::Toward;
pub use world::spawn::Spawn;
