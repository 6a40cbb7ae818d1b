//! An event for several worlds, and why one did not take it.

use crate::{DetailValue, Id};

/// One occurrence of a Stimulus, by names and ids, so that every graph can make sense of it. Its calls are those of an
/// [`Event`](crate::Event), and anyone in it may be dead or away.
#[derive(Clone, Copy, Debug)]
#[must_use = "an event does nothing until it is sent"]
pub struct SharedEvent<'a> {
    pub(super) stimulus: &'a str,
    pub(super) intensity: f32,
    pub(super) note: u64,
    pub(super) actor: Option<Id>,
    pub(super) target: Option<Id>,
    pub(super) witnesses: &'a [Id],
    pub(super) details: &'a [(&'a str, DetailValue)],
}

impl<'a> SharedEvent<'a> {
    /// An event of intensity 1 that nobody takes part in yet.
    pub fn new(stimulus: &'a str) -> Self {
        Self { stimulus, intensity: 1.0, note: 0, actor: None, target: None, witnesses: &[], details: &[] }
    }

    /// Scales every push. It may be negative.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// A number of the game's own, which a record of the event keeps.
    pub fn note(self, note: u64) -> Self {
        Self { note, ..self }
    }

    /// Who or what does it.
    pub fn actor(self, actor: impl Into<Option<Id>>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    /// Whom or what it is done to.
    pub fn target(self, target: impl Into<Option<Id>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Who sees it.
    pub fn witnesses(self, witnesses: &'a [Id]) -> Self {
        Self { witnesses, ..self }
    }

    /// Its details by name. Each graph gets those that its Stimulus has.
    pub fn details(self, details: &'a [(&'a str, DetailValue)]) -> Self {
        Self { details, ..self }
    }

    pub(super) fn participants(&self) -> impl Iterator<Item = Id> {
        self.target.into_iter().chain(self.actor).chain(self.witnesses.iter().copied())
    }
}

/// A world refused an event, so nobody felt it in any world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// The name of that world.
    pub world: String,
    /// The Stimulus.
    pub stimulus: String,
    /// Who would have done it.
    pub actor: Option<Id>,
    /// Whom it would have been done to.
    pub target: Option<Id>,
    /// The condition's `reason`, or its formula if it gives none.
    pub reason: String,
    /// Whether it was no condition, but an event of a Choice that does not fit that world's Stimulus. `reason` then says
    /// what to mend, and the other worlds have felt the event.
    pub is_fault: bool,
}
