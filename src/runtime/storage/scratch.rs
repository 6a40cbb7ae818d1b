//! Buffers that are reused from call to call, so that a steady frame allocates nothing.

use super::{Column, LANES, Relisting};
use crate::{
    Id,
    compile::{NodeIndex, PushIndex},
    runtime::{
        Appraised, Caused, FeelingPush, Fired, LabelTransition, Member, Neighbor, Observed, PendingPush, PerThread,
        ResolvedEvent, SubjectRef,
    },
};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Old values of columns, which later steps of a tick read.
    pub aside: Vec<Column>,
    /// The stacks of the formula interpreter, for a block and for one character.
    pub saved_block: Vec<[f32; LANES]>,
    pub saved_one: Vec<[f32; 1]>,
    pub pending: Vec<PendingPush>,
    pub appraised: Appraised,
    pub resolved: Option<Box<ResolvedEvent>>,
    /// A bit for the place of each subject who has witnessed the event in hand.
    pub witnessed: Vec<u64>,
    pub neighbors: Vec<Neighbor>,
    /// Changes of neighbours that the roster has yet to hear of.
    pub relistings: Vec<Relisting>,
    pub ids: Vec<Id>,
    /// The places in a backlog of this thread's tasks, and the Label changes that tasks have caused.
    pub tasks: Vec<u32>,
    pub caused: Vec<Caused>,
    pub feeling_pushes: Vec<FeelingPush>,
    /// The rates of the steady pushes that differ from one subject to the next, in the order in which they are applied.
    pub carried: VecDeque<f32>,
    /// The subjects that a total or a push goes over.
    pub members: Vec<Member>,
    pub subjects: Vec<SubjectRef>,
    /// The results of appraisals that a total over a list has set aside.
    pub outer_results: Vec<f32>,
    /// The Imprints whose `only` is 0 for the participant in hand.
    pub barred: Vec<PushIndex>,
    /// The subjects for which one character's `when`s are true.
    pub triggered: Vec<(NodeIndex, Id)>,
    /// The `when`s that have turned true, and have yet to fire.
    pub fired: Vec<Fired>,
    /// By slot, for a sweep of past events.
    pub marks: Vec<u8>,
    /// Label changes that have yet to be posted.
    pub transitions: Vec<LabelTransition>,
    /// What events have done, while the debugger observes them.
    pub observed: Option<Vec<Observed>>,
    /// One for each thread but the caller's.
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

impl PerThread for Scratch {
    fn helpers(&mut self) -> &mut Vec<Self> {
        &mut self.helpers
    }

    fn collect(&mut self, helper: &mut Self) {
        self.transitions.append(&mut helper.transitions);
        self.fired.append(&mut helper.fired);
        self.caused.append(&mut helper.caused);
        self.relistings.append(&mut helper.relistings);
    }
}
