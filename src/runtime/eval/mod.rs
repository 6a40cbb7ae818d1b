//! The values that are computed from others: formulas, fuzzy rules and Labels.

mod derived;
pub(crate) mod double_precision;
pub(crate) mod fuzzy;
mod interpreter;
mod labels;

pub(crate) use {derived::*, double_precision::UNKNOWN, interpreter::*, labels::*};
