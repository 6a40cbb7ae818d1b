//! Each kind of node and its fields, against hand calculations.

mod drift;
mod formulas;
mod fuzzy;
mod holding;
mod labels;
mod learning;
mod memories;
