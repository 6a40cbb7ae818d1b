//! Files as people write them: their faults, their spellings, and the ones that ship.

mod backgrounds;
mod casts;
mod choices;
mod common;
mod errors;
mod findings;
mod includes;
mod incomplete;
mod judging;
mod limits;
mod remembering;
mod renamed;
mod scenarios;
mod shipped;
mod spellings;
mod subjects;
mod warnings;
mod weights;
