//! The lab: explanations, the debugger, rewinding and surveys.

mod background;
mod explaining;
mod long_runs;
mod long_timelines;
mod performed;
mod rewind;
mod social;
mod social_tools;
mod stepping;
mod survey;
mod why;
