//! A world as a whole: its life cycle, determinism, saves and limits.

mod batches;
mod equal_bits;
mod faults;
mod keeping;
mod lifecycle;
mod refusals;
mod soak;
