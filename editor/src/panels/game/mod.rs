//! The panels that show a running game in place of the scenario.

pub mod plots;
pub mod why;
