//! A world: a crowd of characters who run one program. It reads no clock and prints nothing.

mod block;
mod bulk;
mod clock;
mod crowd;
mod digest;
mod evaluate;
mod event;
mod kernel;
mod labels;
mod machine;
mod mind;
mod nearness;
mod observer;
mod outbox;
mod queries;
mod roster;
mod spawn;
mod stepping;
mod sums;
mod tape;
mod upkeep;
mod watch;
mod watch_inputs;
mod watch_twins;
mod world;

pub use clock::Tick;
pub(crate) use evaluate::{binary, unary};
pub use event::{Event, Outcome};
pub use machine::InstructionSet;
pub(crate) use observer::Observed;
pub use outbox::{LabelChange, Notice};
pub use queries::Toward;
pub use roster::{Handle, Id};
pub use spawn::Spawn;
pub use watch::{Cause, Explanation, Origin};
pub use world::World;
