//! The panels that show a running game in place of the scenario.

pub mod event_setup;
pub mod plots;
pub mod why;
