//! An event as a game describes it, and what comes of it.

use crate::{
    DetailId, Id, NodeId, StimulusId,
    runtime::{Handle, Roster},
};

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
    /// Whether its Stimulus's `when` started it, in which case only its target feels it.
    pub(crate) is_triggered: bool,
    pub(crate) hearsay: Option<Hearsay>,
    pub(crate) note: u64,
}

/// Makes an event the retelling of an earlier one, which only its witness feels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearsay {
    pub teller: Id,
    /// The earlier event's slot in the history, and its tick by the teller's record.
    pub event: u32,
    pub written: u64,
}

/// What an event gives for one of its details. A [`Handle`], an [`Id`] or an `f32` converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DetailValue {
    /// A character or a thing.
    Subject(Handle),
    /// A number.
    Number(f32),
    /// A character or a thing by its id, which may be of one who is dead or away.
    Id(Id),
}

impl DetailValue {
    pub(crate) fn subject(self) -> Option<Handle> {
        match self {
            Self::Subject(handle) => Some(handle),
            Self::Id(id) => Some(Handle::by_id(id)),
            Self::Number(_) => None,
        }
    }
}

impl From<Id> for DetailValue {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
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
            is_triggered: false,
            hearsay: None,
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

    /// Who or what does it, by id. That one may be dead or away, and then feels nothing.
    pub fn actor_id(self, actor: Id) -> Self {
        self.actor(Handle::by_id(actor))
    }

    /// Whom or what it is done to, by id. That one may be dead or away, and then feels nothing.
    pub fn target_id(self, target: Id) -> Self {
        self.target(Handle::by_id(target))
    }

    /// Who sees it. Each counts once, and the actor and the target are skipped.
    pub fn witnesses(self, witnesses: &'a [Handle]) -> Self {
        Self { witnesses, ..self }
    }

    /// A number of the game's own, by which [`explain`](crate::World::explain) names the event. A record of the event
    /// keeps it. It changes nothing, and a recording does not hold it.
    pub fn note(self, note: u64) -> Self {
        Self { note, ..self }
    }

    /// What the Stimulus's `details` ask for. A list of subjects is one entry for each, and a repeated one counts once.
    pub fn details(self, details: &'a [(DetailId, DetailValue)]) -> Self {
        Self { details, ..self }
    }

    /// Whether the game sent it, and no Choice, `when` or teller.
    pub(crate) fn is_the_games(&self) -> bool {
        self.choice.is_none() && !self.is_triggered && self.hearsay.is_none()
    }

    /// The first value for the detail with this index.
    pub(crate) fn given(&self, detail: u32) -> Option<DetailValue> {
        self.details.iter().find(|(id, _)| id.0.position == detail).map(|(_, value)| *value)
    }

    #[inline]
    pub(crate) fn has_party_by_id(&self) -> bool {
        self.actor.is_some_and(Handle::is_by_id) || self.target.is_some_and(Handle::is_by_id)
    }

    /// The same event, with the handles of those who are named by id and are in the world.
    pub(crate) fn with_handles(self, roster: &Roster) -> Self {
        let found = |it: Handle| if it.is_by_id() { roster.find_handle(it.id()).unwrap_or(it) } else { it };
        Self { actor: self.actor.map(found), target: self.target.map(found), ..self }
    }
}

impl Outcome {
    /// Whether the event's conditions hold.
    pub fn is_allowed(self) -> bool {
        self == Self::Allowed
    }
}
