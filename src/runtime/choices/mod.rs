//! When characters decide, what they pick, and what a pick rules out.

pub(crate) mod picks;
pub(crate) mod proposals;
pub(crate) mod scoring;
pub(crate) mod turns;
