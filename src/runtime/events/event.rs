//! An event as a game describes it, and what comes of it.

use crate::{DetailId, NodeId, StimulusId, runtime::Handle};

/// One occurrence of a Stimulus.
#[derive(Clone, Copy, Debug)]
#[must_use = "an event does nothing until it is sent"]
pub struct Event<'a> {
    pub(crate) stimulus: StimulusId,
    pub(crate) intensity: f32,
    pub(crate) actor: Option<Handle>,
    pub(crate) target: Option<Handle>,
    pub(crate) witnesses: &'a [Handle],
    pub(crate) details: &'a [(DetailId, DetailValue)],
    /// The Choice that performs it, unless the game sends it.
    pub(crate) choice: Option<NodeId>,
    pub(crate) note: u64,
}

/// What an event gives for one of its details. A [`Handle`] or an `f32` converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DetailValue {
    /// A character or a thing.
    Subject(Handle),
    /// A number.
    Number(f32),
}

impl From<Handle> for DetailValue {
    fn from(subject: Handle) -> Self {
        Self::Subject(subject)
    }
}

impl From<f32> for DetailValue {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

/// What came of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its conditions hold.
    Allowed,
    /// The condition with this index in the Stimulus's `requires` does not hold, so nobody feels anything.
    /// [`World::condition`](crate::World::condition) gives its reason.
    Refused(usize),
}

impl<'a> Event<'a> {
    /// An event of intensity 1 that nobody takes part in yet.
    pub fn new(stimulus: StimulusId) -> Self {
        Self {
            stimulus,
            intensity: 1.0,
            actor: None,
            target: None,
            witnesses: &[],
            details: &[],
            choice: None,
            note: 0,
        }
    }

    /// Scales every push. It may be negative.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Who or what does it.
    pub fn actor(self, actor: impl Into<Option<Handle>>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    /// Whom or what it is done to.
    pub fn target(self, target: impl Into<Option<Handle>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Who sees it. Each counts once, and the actor and the target are skipped.
    pub fn witnesses(self, witnesses: &'a [Handle]) -> Self {
        Self { witnesses, ..self }
    }

    /// A number of the game's own, by which [`explain`](crate::World::explain) names the event. It changes nothing, and
    /// is not recorded.
    pub fn note(self, note: u64) -> Self {
        Self { note, ..self }
    }

    /// What the Stimulus's `details` ask for. A list of subjects is one entry for each, and a repeated one counts once.
    pub fn details(self, details: &'a [(DetailId, DetailValue)]) -> Self {
        Self { details, ..self }
    }
}

impl Outcome {
    /// Whether the event's conditions hold.
    pub fn is_allowed(self) -> bool {
        self == Self::Allowed
    }
}
