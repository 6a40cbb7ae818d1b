//! The values that are computed from others: formulas, fuzzy rules and Labels.

pub(crate) mod evaluate;
pub(crate) mod fuzzy;
pub(crate) mod labels;
pub(crate) mod upkeep;
pub(crate) mod wide;
