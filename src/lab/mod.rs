//! Tools built on the runtime: scenarios, their playback, traces and pictures. It needs the `lab` feature.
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

mod backdrop;
mod breakpoint;
mod check;
mod csv_feelings;
mod csv_trace;
mod delivery;
mod dot;
mod ensemble;
mod filter;
mod firing;
mod inflow;
mod knob;
mod map;
mod matters;
mod picked;
mod playback;
mod plot;
mod probe;
mod reach;
mod recording;
mod records;
mod replay;
mod resume;
mod scenario;
mod scene;
mod spelling;
mod staging;
pub mod survey;
mod text;
mod trace;
#[cfg(feature = "tune")]
pub mod tune;
mod variants;
pub mod weights;
pub mod why;
mod working;

pub use breakpoint::{Breakpoint, Crossing, Hit, Trigger};
pub use csv_feelings::{FeelingRow, feelings_to_csv};
pub use csv_trace::CsvTrace;
pub use delivery::{Appraised, Delivery, Impact};
pub use dot::to_dot;
pub use filter::TraceFilter;
pub use firing::{Clause, Firing};
pub use inflow::{Inflow, Intake};
pub use knob::Knob;
pub use map::{MapAxis, map_to_svg};
pub use matters::{Effect, Ranking, matters};
pub use picked::Picked;
pub use playback::{Happening, Incident, Playback};
pub use plot::trace_to_svg;
pub use recording::Recording;
pub use records::NamedRecord;
pub use replay::Replay;
pub use scenario::{Action, CastMember, Claim, Entry, EventEntry, Expect, Given, Near, Scenario, Set, Thing};
pub use scene::Scene;
pub use text::{clock, percent, short_number};
pub use trace::Trace;
pub use working::{Motion, Sum, Term, Working};
