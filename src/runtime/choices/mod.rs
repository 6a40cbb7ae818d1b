//! When characters decide, what they pick, and what a pick rules out.

mod claims;
mod deciding;
mod picks;
mod proposals;
mod ranking;
mod reading;
mod scoring;
mod tie_breaking;
mod turns;

pub use picks::*;
pub(crate) use {claims::*, deciding::*, proposals::*, ranking::*, reading::*, scoring::*, tie_breaking::*, turns::*};
