//! Reads and writes one character.

use super::{World, context};
use crate::{
    Error, Id, NodeId, Program,
    compile::{
        code::Slot,
        plan::{ChangeMask, NodePlan, Tag},
    },
    graph::NodeKind,
    runtime::{
        eval::derived::Refresh,
        events::appraise::feeling,
        persist::stored::{RecordedCall, StoredTarget},
        storage::{
            block::Lanes,
            roster::{Handle, SubjectRef},
        },
        tick::tape::Tape,
    },
};

/// Whom a standing is toward. A `&str` converts to a tag; an [`Id`] or a [`Handle`] to a subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Toward<'a> {
    /// Everyone with this tag. A leading `@` is optional.
    Tag(&'a str),
    /// One character or thing.
    Subject(Id),
}

impl Toward<'_> {
    pub(crate) fn stored(self) -> StoredTarget {
        match self {
            Self::Tag(tag) => StoredTarget::Tag(Tag::new(tag).0),
            Self::Subject(id) => StoredTarget::Subject(id.0),
        }
    }
}

impl<'a> From<&'a str> for Toward<'a> {
    fn from(tag: &'a str) -> Self {
        Self::Tag(tag)
    }
}

impl From<Id> for Toward<'_> {
    fn from(id: Id) -> Self {
        Self::Subject(id)
    }
}

impl From<Handle> for Toward<'_> {
    fn from(handle: Handle) -> Self {
        Self::Subject(handle.id())
    }
}

pub(crate) fn number(value: f32, what: &'static str) -> Result<f32, Error> {
    if value.is_nan() { Err(Error::NotANumber(what)) } else { Ok(value) }
}

pub(crate) fn settable(program: &Program, node: NodeId) -> Result<&NodePlan, Error> {
    program.expect(
        node,
        "a node that can be set (a Signal, an Emotion, a Mood, a Drive or an uncomputed Trait)",
        |node| node.settable,
    )
}

/// Writes values that are not NaN, and returns what has to be refreshed.
#[inline(always)]
pub(crate) fn write<const N: usize>(lanes: &mut Lanes<N>, node: &NodePlan, values: &[f32], tape: &Tape) -> Refresh {
    let limits = node.limits;
    for (cell, value) in lanes.at(node.slot).iter_mut().zip(values) {
        *cell = limits.sanitize(*value);
    }
    if let Some(carry) = node.kind.is_dynamic().then(|| tape.carries[node.index as usize]).flatten() {
        *lanes.at(Slot::Hot(carry)) = [0.0; N];
    }
    Refresh::Write(if node.kind == NodeKind::Trait { ChangeMask::MAX } else { node.changes })
}

impl World {
    /// A node's value. A Sentiment's is the sum over those who are near; a Label's or a Choice's is
    /// the index of its state.
    #[inline]
    pub fn get(&self, who: Handle, node: NodeId) -> Result<f32, Error> {
        let node = self.program.resolve(node)?;
        Ok(self.shown(node, self.crowd.value(self.roster.row(who)?, node.slot)))
    }

    /// The name of the state that a Label or a Choice is in.
    pub fn state(&self, who: Handle, node: NodeId) -> Result<&str, Error> {
        Ok(&self.program.states(node)?[self.get(who, node)? as usize])
    }

    /// Sets a Trait, a Signal, an Emotion, a Mood or a Drive. The value is clamped to the node's range.
    pub fn set(&mut self, who: Handle, node: NodeId, value: f32) -> Result<(), Error> {
        let (id, node, value) = (node, *settable(&self.program, node)?, number(value, "the value")?);
        let row = self.roster.row(who)?;
        self.note_input(|| RecordedCall::Set { who: who.id().0, node: id.position, value });
        if self.is_watching() {
            self.mirror_set(Some(row), id, |_| value);
        }
        self.change(row, |character, context, scratch| {
            let cause = write(&mut character.lane, &node, &[value], context.tape);
            if node.kind == NodeKind::Trait {
                character.hoist(context, scratch);
            }
            character.refresh(cause, context, scratch);
        });
        self.post();
        Ok(())
    }

    /// What a character feels toward a subject, near or not. Toward one that was despawned, a feeling
    /// lasts until [`forget`](Self::forget). For a Memory, it is the total of the records about the subject.
    pub fn feeling(&self, who: Handle, sentiment: NodeId, toward: impl Into<Id>) -> Result<f32, Error> {
        let node = self.sentiment_or_memory(sentiment)?;
        Ok(self.feeling_at(self.roster.row(who)?, node.index, toward.into()))
    }

    #[inline]
    pub(crate) fn sentiment_or_memory(&self, node: NodeId) -> Result<&NodePlan, Error> {
        let fits = |node: &NodePlan| matches!(node.kind, NodeKind::Sentiment | NodeKind::Memory);
        self.program.expect(node, "a Sentiment or a Memory", fits)
    }

    /// The feelings of one Sentiment toward each subject that the character has learned about or has a
    /// standing toward by id, in order of id. With `per: Tags`, what is learned is under [`Id::of_tags`].
    pub fn feelings(&self, who: Handle, sentiment: NodeId) -> Result<impl Iterator<Item = (Id, f32)>, Error> {
        let (row, sentiment, context) = (self.roster.row(who)?, self.sentiment(sentiment)?.index, context!(self));
        let feelings = self.crowd.minds[row]
            .feelings
            .iter()
            .filter(move |entry| entry.sentiment == sentiment && !entry.is_spent(&context));
        Ok(feelings.map(move |entry| (entry.subject, self.feeling_at(row, sentiment, entry.subject))))
    }

    /// Sets where a feeling rests, clamped to the Sentiment's range. `None` removes the character's own entry.
    pub fn set_standing<'t>(
        &mut self,
        who: Handle,
        sentiment: NodeId,
        toward: impl Into<Toward<'t>>,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        self.place_standing(who, sentiment, toward.into().stored(), standing)
    }

    pub(crate) fn place_standing(
        &mut self,
        who: Handle,
        sentiment: NodeId,
        toward: StoredTarget,
        standing: Option<f32>,
    ) -> Result<(), Error> {
        let (row, node) = (self.roster.row(who)?, *self.sentiment(sentiment)?);
        let standing = standing
            .map(|standing| number(standing, "the standing"))
            .transpose()?
            .map(|standing| node.limits.sanitize(standing));
        self.note_input(|| RecordedCall::Standing { who: who.id().0, node: sentiment.position, toward, standing });
        let context = context!(self);
        match toward {
            StoredTarget::Tag(tag) => self.crowd.minds[row].set_tag_standing(node.index, Tag(tag), standing),
            StoredTarget::Subject(id) => {
                let other = self.remembered(row, node.index, Id(id));
                self.crowd.minds[row].entry(node.index, other, &context).standing = standing;
            }
        }
        if self.is_watching() {
            self.mirror_standing(row, node.index, toward, standing);
        }
        self.change(row, |character, context, scratch| character.feelings_changed(context, scratch));
        self.post();
        Ok(())
    }

    pub(crate) fn sentiment(&self, node: NodeId) -> Result<&NodePlan, Error> {
        self.program.expect(node, "a Sentiment", |node| node.kind == NodeKind::Sentiment)
    }

    /// A Label's column holds a cell, and several cells may be one state.
    #[inline]
    pub(crate) fn shown(&self, node: &NodePlan, stored: f32) -> f32 {
        match node.kind {
            NodeKind::Label => self.program.plan().labels[node.index as usize].state_of_cell[stored as usize] as f32,
            _ => stored,
        }
    }

    pub(crate) fn other(&self, id: Id) -> SubjectRef {
        let departed = || SubjectRef { id, tags: self.roster.departed.get(&id).copied().unwrap_or_default() };
        self.roster.find(id).map_or_else(departed, |subject| subject.other)
    }

    /// A subject with its tags, or with those that the character remembers if it is gone.
    pub(crate) fn remembered(&self, row: usize, sentiment: u32, id: Id) -> SubjectRef {
        let mind = &self.crowd.minds[row];
        let entry = mind.find_feeling(sentiment, id).ok().map(|index| &mind.feelings[index]);
        let is_unknown = || self.roster.find(id).is_none() && !self.roster.departed.contains_key(&id);
        match entry.filter(|entry| is_unknown() && !entry.is_spent(&context!(self))) {
            Some(entry) => SubjectRef { id, tags: entry.tags },
            None => self.other(id),
        }
    }

    fn feeling_at(&self, row: usize, sentiment: u32, toward: Id) -> f32 {
        feeling(&self.crowd.minds[row], sentiment, Some(self.remembered(row, sentiment, toward)), &context!(self))
    }
}
