//! Where characters and things are kept.

mod block;
mod character;
mod crowd;
mod departed;
mod initial_values;
mod mind;
mod names;
mod near_columns;
mod population;
mod prefetch;
mod public;
mod retagging;
mod roster;
mod scratch;
mod tags;
mod values;

pub use roster::*;
pub(crate) use {
    block::*, character::*, crowd::*, initial_values::*, mind::*, near_columns::*, population::*, prefetch::*,
    public::*, scratch::*, tags::*, values::*,
};
