//! The engine's promises, on random graphs over the whole language.
//!
//! `AFFECTGRAPH_CASES=1000` runs that many cases of each, and `AFFECTGRAPH_CASES=7..8` only case 7.

mod absences;
mod accuracy;
mod cases;
mod departures;
mod findings;
mod gossip;
mod naming;
mod patches;
mod probes;
mod rates;
mod reasons;
mod rehearsal;
mod social;
mod variation;

pub use social::social_play;
