//! Where characters and things are kept.

mod block;
mod block_range;
mod character;
mod crowd;
mod departed;
mod forgetting;
mod holders;
mod initial_values;
mod mind;
mod names;
mod near_columns;
mod pages;
mod population;
mod prefetch;
mod public;
mod retagging;
mod roster;
mod scratch;
mod stand_ins;
mod sum_schedule;
mod tags;
mod values;

pub use roster::*;
pub(crate) use {
    block::*, block_range::*, character::*, crowd::*, forgetting::*, holders::*, initial_values::*, mind::*,
    near_columns::*, pages::*, population::*, prefetch::*, public::*, retagging::Arrivals, scratch::*, stand_ins::*,
    sum_schedule::*, tags::*, values::*,
};
