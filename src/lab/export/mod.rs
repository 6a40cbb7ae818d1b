//! Writes graphs and traces for other programs: CSV, SVG and DOT.

#[doc(hidden)]
pub(super) mod csv_feelings;
pub(super) mod csv_trace;
pub(super) mod dot;
pub(super) mod filter;
pub(super) mod map;
pub(super) mod plot;
pub(super) mod text;
