//! What goes into minds, and what comes out.

use crate::{Line, MindGraph, PastEvent, Record, components::Text};
use affectgraph::{Id, Migration};
use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use std::{borrow::Cow, sync::Arc};

/// A character or a thing. An `Entity` converts to it, and so does an [`Id`], which may be of one who is dead or away.
/// The plugin gives it as an entity if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// An entity with a `Mind` or a `Thing`.
    Entity(Entity),
    /// Whoever has or had this id.
    Id(Id),
}

impl From<Entity> for Subject {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Id> for Subject {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

/// One occurrence of a Stimulus. It is felt in the next tick, in each world that has the Stimulus and the mind of a
/// participant. While a participant's graph is loading, it waits.
#[derive(Message, Clone, Debug)]
#[must_use = "it does nothing until it is written"]
pub struct Affect {
    pub(crate) stimulus: Text,
    pub(crate) intensity: f32,
    pub(crate) note: u64,
    pub(crate) actor: Option<Subject>,
    pub(crate) target: Option<Subject>,
    pub(crate) witnesses: Vec<Entity>,
    pub(crate) details: Vec<(Text, Detail)>,
}

/// What an event gave for a detail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// A character or a thing.
    Subject(Subject),
    /// A number.
    Number(f32),
}

impl Affect {
    /// An event of intensity 1 that nobody takes part in yet.
    pub fn new(stimulus: impl Into<Cow<'static, str>>) -> Self {
        let stimulus = stimulus.into();
        Self {
            stimulus,
            intensity: 1.0,
            note: 0,
            actor: None,
            target: None,
            witnesses: Vec::new(),
            details: Vec::new(),
        }
    }

    /// Scales every push. It may be negative.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// A number of the game's own, such as a quest's id, which comes back as [`PastEvent::note`].
    pub fn note(self, note: u64) -> Self {
        Self { note, ..self }
    }

    /// Who or what does it.
    pub fn actor(self, actor: Entity) -> Self {
        Self { actor: Some(actor.into()), ..self }
    }

    /// The same by id, for one who may be dead or away.
    pub fn actor_id(self, actor: Id) -> Self {
        Self { actor: Some(actor.into()), ..self }
    }

    /// Whom or what it is done to.
    pub fn target(self, target: Entity) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// The same by id, for one who may be dead or away.
    pub fn target_id(self, target: Id) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Adds some who see it, in any order.
    pub fn witnesses(mut self, witnesses: impl IntoIterator<Item = Entity>) -> Self {
        self.witnesses.extend(witnesses);
        self
    }

    /// Gives a detail that is a number.
    pub fn number(mut self, detail: impl Into<Cow<'static, str>>, number: f32) -> Self {
        self.details.push((detail.into(), Detail::Number(number)));
        self
    }

    /// Gives a detail that is a subject, or one more of a list of them.
    pub fn subject(mut self, detail: impl Into<Cow<'static, str>>, subject: Entity) -> Self {
        self.details.push((detail.into(), Detail::Subject(subject.into())));
        self
    }

    /// The same by id, for one who may be dead or away.
    pub fn subject_id(mut self, detail: impl Into<Cow<'static, str>>, subject: Id) -> Self {
        self.details.push((detail.into(), Detail::Subject(subject.into())));
        self
    }

    pub(crate) fn participants(&self) -> impl Iterator<Item = Subject> {
        self.target.into_iter().chain(self.actor).chain(self.witnesses.iter().copied().map(Subject::Entity))
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.details.iter().filter_map(|(_, detail)| match detail {
            Detail::Subject(subject) => Some(*subject),
            Detail::Number(_) => None,
        })
    }
}

/// A condition refused an [`Affect`], or what a Choice performed on a character of another graph. Nobody felt it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The Stimulus.
    pub stimulus: Cow<'static, str>,
    /// Who would have done it, if that one has an entity.
    pub actor: Option<Entity>,
    /// Whom it would have been done to, likewise.
    pub target: Option<Entity>,
    /// The condition's `reason`, or its formula if it gives none.
    pub reason: String,
}

/// A Label entered another state.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabelChanged {
    /// Whose Label it is.
    pub entity: Entity,
    /// Which Label.
    pub label: Arc<str>,
    /// The state that it left.
    pub from: Arc<str>,
    /// The state that it entered.
    pub to: Arc<str>,
    /// The event that tipped it, unless time or a write did.
    pub event: Option<PastEvent>,
    /// What the character says, if that state has `lines`.
    pub line: Option<Line>,
}

/// A Choice picked something, or was left with no pick. If the option performs an event, that has been felt,
/// unless the target's graph has [`Refused`] it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// Whose Choice it is.
    pub entity: Entity,
    /// Which Choice.
    pub choice: Arc<str>,
    /// The option, or the Choice's `otherwise`.
    pub state: Arc<str>,
    /// Whom or what it is toward, unless that one is gone.
    pub subject: Option<Entity>,
    /// That one's id, even if it is gone.
    pub subject_id: Option<Id>,
    /// The record that its option recalls.
    pub record: Option<Record>,
    /// What the character says, if that state has `lines`.
    pub line: Option<Line>,
}

/// A Stimulus's `when` became true, and the character has felt the event.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triggered {
    /// Whose `when` it is.
    pub entity: Entity,
    /// Which Stimulus.
    pub stimulus: Arc<str>,
    /// Whom or what it fired for, if it has an `among` and that one is not gone.
    pub subject: Option<Entity>,
    /// That one's id, even if it is gone.
    pub subject_id: Option<Id>,
}

/// A world's state was fitted to a reloaded graph, or replaced by [`Minds::restore`](crate::Minds::restore).
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Migrated {
    /// Whose world it is. After a reload, any `NodeId` of it has to be looked up again.
    pub graph: AssetId<MindGraph>,
    /// What could not be carried over as it was.
    pub migration: Migration,
}
