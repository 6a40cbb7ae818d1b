//! When characters decide, what they pick, and what a pick rules out.

pub(crate) mod claims;
pub(crate) mod picks;
pub(crate) mod proposals;
pub(crate) mod scoring;
pub(crate) mod tie_breaking;
pub(crate) mod turns;
