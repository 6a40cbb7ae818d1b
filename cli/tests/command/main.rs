//! The `affectgraph` command, run as a user runs it.

mod common;
mod conformance;
mod run;
mod tools;
