//! Looks inside a playback, as a debugger does: breakpoints, and the arithmetic of each tick and each event.

pub(super) mod arithmetic;
pub(super) mod breakpoint;
pub(super) mod deliveries;
pub(super) mod feelings;
pub(super) mod formula;
pub(super) mod fuzzy_rules;
pub(super) mod memories;
pub(super) mod picks;
pub(super) mod relationships;
pub(super) mod scope;
pub(super) mod steady_pushes;
pub(super) mod subjects;
