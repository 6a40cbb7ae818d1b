//! An event that a tool sends into a game.

use crate::Id;
use serde::{Deserialize, Serialize};

/// An event for [`Connection::fire`](super::Connection::fire), in the game's own names and ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "an event does nothing until it is fired"]
pub struct RemoteEvent {
    pub(super) stimulus: String,
    pub(super) actor: Option<u64>,
    pub(super) target: u64,
    pub(super) details: Vec<(String, Given)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Given {
    Subject(u64),
    Number(f32),
}

impl RemoteEvent {
    /// An event of a Stimulus, with no actor and no details.
    pub fn new(stimulus: &str, target: Id) -> Self {
        Self { stimulus: stimulus.to_owned(), actor: None, target: target.0, details: Vec::new() }
    }

    pub fn actor(self, actor: impl Into<Option<Id>>) -> Self {
        Self { actor: actor.into().map(|id| id.0), ..self }
    }

    /// Gives a detail its subject, or one more of its list.
    pub fn subject(mut self, detail: &str, subject: Id) -> Self {
        self.details.push((detail.to_owned(), Given::Subject(subject.0)));
        self
    }

    pub fn number(mut self, detail: &str, number: f32) -> Self {
        self.details.push((detail.to_owned(), Given::Number(number)));
        self
    }
}
