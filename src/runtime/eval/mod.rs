//! The values that are computed from others: formulas, fuzzy rules and Labels.

pub(crate) mod chance;
mod derived;
pub(crate) mod double_precision;
pub(crate) mod fuzzy;
mod interpreter;
mod labels;
mod reader;
mod totals;

pub(crate) use {derived::*, double_precision::UNKNOWN, interpreter::*, labels::*, reader::*, totals::*};
