//! When characters decide, what they pick, and what a pick rules out.

mod claims;
mod picks;
mod proposals;
mod reading;
mod scoring;
mod tie_breaking;
mod turns;

pub use picks::*;
pub(crate) use {claims::*, proposals::*, reading::*, scoring::*, tie_breaking::*, turns::*};
