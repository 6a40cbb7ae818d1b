//! The C interface of affectgraph. `include/affectgraph.h` is generated from these comments and signatures.
//!
//! # Safety
//!
//! Every exported function has one contract, the rule for pointers at the top of the header: each is null or valid for
//! the size given, text ends with NUL, and no output overlaps another argument. Handles need no trust.

// The header follows this order.
mod status;

mod program;

mod nodes;

mod world;

mod subjects;

mod cast;

mod identity;

mod events;

mod values;

mod batches;

mod feelings;

mod outbox;

mod past_events;

mod lines;

mod reasons;

mod causes;

mod deliberation;

mod saving;

mod migration;

mod reloader;

mod attach;

mod worlds;

mod catalog;
mod description;
mod numbers;
mod pointers;
mod registry;
#[cfg(test)]
mod tests;
