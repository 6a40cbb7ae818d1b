//! Lets days pass for some characters, in steps that are as long as their values allow.
//!
//! A step of one tick is a real tick. A longer one supposes that what acts on each value changes evenly, and is taken
//! back if its result shows otherwise.

mod absence;
mod absentee;
mod averaging;
mod branches;
mod deadlines;
mod flow;
mod integrator;
mod loop_solver;
mod real_ticks;
mod shown;

pub(crate) use absence::Absence;
