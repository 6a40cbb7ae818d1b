//! Tools built on the runtime: it plays scenarios and recordings, explains values, surveys populations, tunes weights,
//! and writes tables and pictures. It needs the `lab` feature.
//!
//! ```
//! use affectgraph::lab::{Playback, Scene};
//!
//! let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
//! let mut playback = Playback::new(&scene)?;
//! playback.run_to(scene.last_step());
//! assert_eq!(playback.failures(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod casts;
mod coverage;
mod export;
#[doc(hidden)]
pub mod frame;
#[doc(hidden)]
mod inspect;
pub mod lines;
mod links;
mod named_event;
mod nearness;
mod placeholders;
mod playback;
mod scenario;
mod sensitivity;
mod sheet;
#[doc(hidden)]
pub mod slices;
pub mod survey;
#[cfg(feature = "tune")]
pub mod tune;
pub mod weights;
pub mod why;

pub use crate::{CastMember, Thing};
pub use coverage::{Coverage, coverage};
pub use export::{csv_trace::CsvTrace, dot::to_dot, filter::TraceFilter, plot::trace_to_svg};
pub use named_event::NamedEvent;
pub use playback::{Happening, Incident, Playback, replay::Replay, trace::Trace};
pub use scenario::{
    Action, Claim, Entry, EventEntry, Expect, Given, LeaveEntry, Near, Scenario, Set, SkipEntry, TagEntry,
    background::{Background, RandomDetail, RandomEvent, RandomNumber, Rooms},
    recording::Recording,
    scene::Scene,
};
pub use sensitivity::{Effect, Ranking, knob::Knob, matters};

use export::text::csv_text;
use playback::{
    copies::SceneCopies,
    expectation::{Test, value_or_feeling},
    weight_variants::{WeightVariants, most_copies},
};
#[cfg(feature = "tune")]
use sensitivity::upstream::Upstream;

// The editor and the command share these. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub use coverage::coverage_in_slices;
#[doc(hidden)]
pub use export::{
    csv_feelings::{FeelingRow, feelings_to_csv},
    map::{MapAxis, map_to_svg},
    text::{clock, percent, short_number},
};
#[doc(hidden)]
pub use inspect::{
    arithmetic::{Motion, Sum, Term, Working},
    breakpoint::{Breakpoint, Crossing, Hit, Trigger},
    deliveries::{Appraised, Delivery, Impact},
    feelings::Feelings,
    formula::term_value,
    fuzzy_rules::{Clause, Firing},
    memories::NamedRecord,
    picks::Picked,
    relationships::{Holder, Relationships, Rumour, directed_nodes},
    steady_pushes::{Inflow, Intake},
};
#[doc(hidden)]
pub use placeholders::{check_line, rename_placeholder, usable_placeholders};
#[doc(hidden)]
pub use sensitivity::matters_in_slices;
#[doc(hidden)]
pub use sheet::{from_clipboard, to_clipboard};
