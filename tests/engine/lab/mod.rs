//! The lab: explanations, the debugger, rewinding and surveys.

mod explaining;
mod performed;
mod rewind;
mod stepping;
mod survey;
mod why;
