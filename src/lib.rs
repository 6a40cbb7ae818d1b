//! A node-graph engine for game characters' feelings.
//!
//! A designer wires traits, emotions, sentiments and moods into a weighted graph and saves it as
//! RON. A game loads it as a [`Program`] and runs it in a [`World`], for one character or a million.
//!
//! ```
//! use affectgraph::{Event, Id, Program, Tick, World};
//! # let frame_time = std::time::Duration::from_millis(100);
//!
//! let program = Program::load("graphs/mind_module/mind.ron")?;
//! let (joke, mood) = (program.stimulus("Joke")?, program.node("Outer mood")?);
//! let mut world = World::new(program, Tick::per_second(30))?;
//! let ann = world.spawn(Id(7)).with("Cheerfulness", 0.9).finish()?;
//! world.send(Event::new(joke).target(ann))?;
//! world.advance(frame_time);
//! assert!(world.get(ann, mood)? > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Tools build and edit minds through [`graph`], and play scenarios through `lab`, which needs the feature of that name.
#![warn(missing_docs, clippy::print_stdout, clippy::print_stderr)]

#[cfg(feature = "attach")]
pub mod attach;
mod cast;
mod compile;
mod diagnostic;
mod error;
pub mod files;
mod format;
pub mod graph;
mod id;
mod includes;
#[cfg(feature = "lab")]
pub mod lab;
pub mod limits;
mod load;
#[cfg(feature = "hot-reload")]
mod reloader;
mod runtime;
mod worlds;

pub use cast::{Cast, CastMember, Thing};
pub use compile::{DetailId, NodeId, Program, StimulusId};
pub use diagnostic::{Diagnostic, DiagnosticKind, Diagnostics, Severity};
pub use error::Error;
pub use format::{FileKind, Source};
pub use id::Id;
#[cfg(feature = "hot-reload")]
#[doc(hidden)]
pub use reloader::FileWatcher;
#[cfg(feature = "hot-reload")]
pub use reloader::Reloader;
pub use runtime::{
    Candidate, Cause, Changed, Deliberation, DetailValue, Dropped, Event, Explanation, Handle, InstructionSet,
    LabelChange, Line, LineValue, MemoryRecord, Migration, Notice, Origin, Outcome, PastEvent, Pick, Reason,
    ReasonKind, Reasons, Snapshot, Spawn, Tick, Toward, Trigger, Verdict, World,
};
pub use worlds::{Refusal, Save, SharedEvent, Worlds};

/// Runs the Rust examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/casts.md")]
#[doc = include_str!("../docs/several-graphs.md")]
#[doc = include_str!("../docs/remembering.md")]
#[doc = include_str!("../docs/saves.md")]
#[doc = include_str!("../docs/recordings.md")]
#[doc = include_str!("../docs/relationships.md")]
#[doc = include_str!("../docs/rumours.md")]
#[doc = include_str!("../docs/recipes/colony.md")]
struct Manual;
