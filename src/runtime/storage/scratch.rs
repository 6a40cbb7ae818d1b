//! Buffers that are reused from call to call, so that a steady frame allocates nothing.

use super::{Column, LANES};
use crate::{
    compile::Input,
    runtime::{Appraised, FeelingPush, LabelTransition, Neighbor, Observed, PendingPush, ResolvedEvent},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Old values of columns, which later steps of a tick read.
    pub aside: Vec<Column>,
    /// The stacks of the formula interpreter, for a block and for one character.
    pub saved_block: Vec<[f32; LANES]>,
    pub saved_one: Vec<[f32; 1]>,
    pub pending: Vec<PendingPush>,
    pub appraised: Appraised,
    /// The feelings that one participant's appraisals have read so far.
    pub felt: Vec<(Input, f32)>,
    pub resolved: ResolvedEvent,
    pub neighbors: Vec<Neighbor>,
    pub feeling_pushes: Vec<FeelingPush>,
    /// Label changes that have yet to be posted.
    pub transitions: Vec<LabelTransition>,
    /// What events have done, while the debugger observes them.
    pub observed: Option<Vec<Observed>>,
    /// One for each thread but the caller's.
    #[cfg(feature = "threads")]
    pub helpers: Vec<Scratch>,
}

impl Scratch {
    #[inline]
    pub fn observe(&mut self, what: impl FnOnce() -> Observed) {
        if let Some(observed) = &mut self.observed {
            observed.push(what());
        }
    }
}
