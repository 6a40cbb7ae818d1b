//! The `affectgraph` command, run as a user runs it.

mod background;
mod cast;
mod common;
mod conformance;
mod coverage;
mod explain;
mod fmt;
mod history;
mod includes;
mod output;
mod pictures;
mod remembering;
mod run;
mod saves;
mod social;
mod summary;
mod survey;
mod tools;
mod tune;
mod weights;
