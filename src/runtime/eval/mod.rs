//! The values that are computed from others: formulas, fuzzy rules and Labels.

pub(crate) mod derived;
pub(crate) mod double_precision;
pub(crate) mod fuzzy;
pub(crate) mod interpreter;
pub(crate) mod labels;
