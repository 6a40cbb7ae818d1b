//! The values that are computed from others: formulas, fuzzy rules and Labels.

pub(crate) mod chance;
mod derived;
pub(crate) mod double_precision;
pub(crate) mod fuzzy;
mod interpreter;
mod labels;
mod pools;
mod reader;
mod routine;
mod totals;
mod vectors;

pub(crate) use crate::compile::arithmetic::{larger, smaller, truth};
pub(crate) use {
    derived::*, double_precision::UNKNOWN, interpreter::*, labels::*, pools::*, reader::*, routine::*, totals::*,
};
