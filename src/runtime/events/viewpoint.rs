//! An event as one participant sees it, and what formulas read in it.

use super::{ForeignKey, ResolvedEvent};
use crate::{
    compile::{Input, Relation, Whom},
    graph::Role,
    runtime::{Context, Peer, Reader, SubjectRef, bits, eval::chance},
};

/// It stands at one combination of the subjects of the event's lists.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub resolved: &'a ResolvedEvent,
    pub other: Option<SubjectRef>,
    /// Whether the actor is the target.
    pub is_reflexive: bool,
    /// Whether this is the actor's turn of one who has just had the target's.
    pub again: bool,
    /// The details that are lists, as bits, and the combination's number among theirs.
    pub lists: u64,
    pub combination: usize,
}

impl<'a> Viewpoint<'a> {
    #[inline]
    pub fn of(resolved: &'a ResolvedEvent, role: Role) -> Self {
        let other = if role == Role::Actor { resolved.target } else { resolved.actor };
        let is_reflexive = resolved.actor.zip(resolved.target).is_some_and(|(actor, target)| actor.id == target.id);
        Self { resolved, other, is_reflexive, again: is_reflexive && role == Role::Actor, lists: 0, combination: 0 }
    }

    fn count(&self, detail: u32) -> usize {
        self.resolved.subjects_of(detail).count()
    }

    /// How many combinations pass before the subject of a list changes.
    fn stride(&self, detail: u32) -> usize {
        bits(self.lists).take_while(|list| *list < detail).map(|list| self.count(list)).product()
    }

    /// One for each combination of the subjects of some lists.
    #[inline]
    pub fn combinations(self, lists: u64) -> impl Iterator<Item = Self> {
        (0..bits(lists).map(|detail| self.count(detail)).product()).map(move |combination| Self {
            lists,
            combination,
            ..self
        })
    }

    /// One for each subject of a list, while the other lists stay where they are.
    pub fn along(self, detail: u32) -> impl Iterator<Item = Self> {
        let (stride, count) = (self.stride(detail), self.count(detail));
        let later = self.combination / stride / if self.lists >> detail & 1 == 1 { count } else { 1 };
        (0..count).map(move |place| Self {
            lists: self.lists | 1 << detail,
            combination: self.combination % stride + stride * (place + count * later),
            ..self
        })
    }

    /// A subject that does not depend on the participant's mind.
    #[inline]
    pub fn shared_subject(&self, whom: Whom, context: &Context) -> Option<SubjectRef> {
        match whom {
            Whom::Actor => self.resolved.actor,
            Whom::Target => self.resolved.target,
            Whom::Other => self.other,
            Whom::Teller => self.resolved.teller,
            Whom::Detail(detail) if self.combination == 0 || self.lists >> detail & 1 == 0 => {
                self.resolved.subjects_of(detail).next()
            }
            Whom::Detail(detail) => {
                self.resolved.subjects_of(detail).nth(self.combination / self.stride(detail) % self.count(detail))
            }
            Whom::Named(index) => {
                let party = self.resolved.actor.or(self.resolved.target).map(|party| party.id);
                context.named(index, party).map(|id| context.roster.reference(id))
            }
            Whom::Me | Whom::Picked(_) | Whom::Record(_) | Whom::SameStimulus | Whom::All => None,
        }
    }

    #[inline]
    pub fn subject<'r>(&self, whom: Whom, reader: &Reader<'r>) -> Option<Peer<'r>> {
        match whom {
            Whom::Me | Whom::Picked(_) | Whom::Named(_) => reader.subject(whom, None),
            _ => self.shared_subject(whom, reader.context).map(Peer::from),
        }
    }

    /// The present subject of each of some lists.
    pub fn listed(&self, lists: u64, context: &Context) -> impl Iterator<Item = SubjectRef> {
        bits(lists).filter_map(|detail| self.shared_subject(Whom::Detail(detail), context))
    }

    pub fn foreign_key(&self, index: u32, reader: &Reader) -> ForeignKey {
        let (read, id) =
            (reader.context.plan.foreign[index as usize], |whom| Some(self.subject(whom, reader)?.reference.id));
        (index, id(read.whose), read.what.subjects().next().and_then(id))
    }

    /// Any input but an appraisal, in a formula that depends on these `lists`.
    #[inline(always)]
    pub fn read(&self, input: Input, lists: u64, reader: &Reader) -> f32 {
        let (resolved, Reader { mind, context, .. }) = (self.resolved, *reader);
        match input {
            Input::Own(slot) => reader.own(slot),
            Input::Number(detail) => resolved.numbers.get(detail as usize).copied().unwrap_or(0.0),
            Input::Intensity(node) if node == resolved.node => resolved.intensity,
            Input::Intensity(_) => 0.0,
            Input::Foreign(index) if resolved.foreign[index as usize].is_nan() => self.read_by_subjects(index, reader),
            Input::Foreign(index) => resolved.foreign[index as usize],
            Input::Feeling(Relation::Memory(index), Whom::SameStimulus) => {
                mind.total(index, context, |record| record.stimulus == Some(resolved.node))
            }
            Input::Random(salt) => chance::in_event(
                mind.id,
                mind.extras().draws,
                salt,
                self.listed(lists, context).map(|it| it.id),
                context.env,
            ),
            _ => reader.about(input, |whom| self.subject(whom, reader)),
        }
    }

    #[inline(never)]
    fn read_by_subjects(&self, index: u32, reader: &Reader) -> f32 {
        let values = &self.resolved.foreign_by_subjects;
        let found = values.binary_search_by_key(&self.foreign_key(index, reader), |(key, _)| *key);
        found.map_or(reader.context.plan.foreign[index as usize].blank, |at| values[at].1)
    }
}
