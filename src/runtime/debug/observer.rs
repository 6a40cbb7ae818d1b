//! Notes what events do, for the debugger. A world has no observer unless the lab gives it one.

use crate::{
    Error, Id, NodeId,
    graph::Role,
    runtime::{events::appraise::PendingPush, storage::roster::Handle, world::World},
};

#[derive(Clone, Debug)]
pub(crate) enum Observed {
    /// An event turns to a part. Every event begins with its target, even if that has no mind.
    Turn(Option<Id>, Role),
    /// The next event is a Choice's, of the Stimulus at this position.
    Performed { stimulus: u32, actor: Option<Id>, target: Option<Id>, witnesses: Vec<Id> },
    /// An appraisal was worked out, from these values of its terms.
    Appraised { index: u32, subjects: Vec<Id>, terms: Vec<f32>, value: f32 },
    /// A push was written.
    Push { pending: PendingPush, before: f32, after: f32 },
    /// Steady pushes went into one feeling, or made one record. `amount` counts for `seconds`.
    SteadyPush { who: Id, into: u32, toward: Option<Id>, nearness: f32, amount: f32, seconds: f64, before: f32 },
}

impl World {
    /// The ticks for which an Emotion, a Mood or a Drive is still kept from decaying.
    pub(crate) fn ticks_held(&self, who: Handle, node: NodeId) -> Result<f64, Error> {
        let (row, node) = (self.roster.row(who)?, self.program.resolve(node)?);
        let hold = node.kind.is_dynamic().then(|| self.tape.holds[node.index as usize]).flatten();
        Ok(hold.map_or(0.0, |timer| timer.left(|slot| self.crowd.value(row, slot))))
    }

    pub(crate) fn observe(&mut self) {
        self.scratch.observed = Some(Vec::new());
    }

    pub(crate) fn observed(&self) -> &[Observed] {
        self.scratch.observed.as_deref().unwrap_or_default()
    }
}
