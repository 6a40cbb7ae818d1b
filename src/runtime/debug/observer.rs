//! Notes what events do, for the debugger. A world has no observer unless the lab gives it one.

use crate::{
    DetailId, DetailValue, Id,
    compile::{AppraisalIndex, NodeIndex, PushIndex, Relation},
    graph::Role,
    runtime::PendingPush,
};

#[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only the lab reads them"))]
#[derive(Clone, Debug)]
pub(crate) enum Observed {
    /// An event turns to a part. Every event begins with its target, even if that has no mind.
    Turn(Option<Id>, Role),
    /// The next event is of this Stimulus, and is a Choice's, has started itself, or is being told to its one witness.
    Performed {
        stimulus: NodeIndex,
        actor: Option<Id>,
        target: Option<Id>,
        witnesses: Vec<Id>,
        details: Vec<(DetailId, DetailValue)>,
        triggered: bool,
        teller: Option<Id>,
    },
    /// An appraisal was worked out, from these values of its terms.
    Appraised { index: AppraisalIndex, subjects: Vec<Id>, terms: Vec<f32>, value: f32 },
    /// An edge was stopped by its `only`.
    Stopped(PushIndex),
    /// A push was written.
    Push { pending: PendingPush, before: f32, after: f32 },
    /// Steady pushes went into one feeling, or made one record. `amount` counts for `seconds`.
    SteadyPush { who: Id, into: Relation, toward: Option<Id>, nearness: f32, amount: f32, seconds: f64, before: f32 },
}
