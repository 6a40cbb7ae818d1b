//! Files as people write them: their faults, their spellings, and the ones that ship.

mod incomplete;
mod common;
mod errors;
mod includes;
mod judging;
mod shipped;
mod spellings;
mod warnings;
mod weights;
