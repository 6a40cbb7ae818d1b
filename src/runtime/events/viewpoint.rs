//! An event as one participant sees it, and what formulas read in it.

use super::ResolvedEvent;
use crate::{
    compile::{Input, Relation, Whom},
    graph::{Role, formula::Question},
    runtime::{Context, Mind, SubjectRef, TagSet, bits, truth},
};

/// It stands at one combination of the subjects of the event's lists.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub resolved: &'a ResolvedEvent,
    pub other: Option<SubjectRef>,
    /// Whether this is the actor's turn of one who has just had the target's.
    pub again: bool,
    /// The participant's own tags.
    pub tags: TagSet,
    /// The details that are lists, as bits, and the combination's number among theirs.
    pub lists: u64,
    pub combination: usize,
}

impl<'a> Viewpoint<'a> {
    pub fn of(resolved: &'a ResolvedEvent, role: Role) -> Self {
        let other = if role == Role::Actor { resolved.target } else { resolved.actor };
        let again = role == Role::Actor && resolved.actor == resolved.target;
        Self { resolved, other, again, tags: TagSet::default(), lists: 0, combination: 0 }
    }

    #[inline]
    pub fn subject(&self, whom: Whom, mind: &Mind) -> Option<SubjectRef> {
        match whom {
            Whom::Actor => self.resolved.actor,
            Whom::Target => self.resolved.target,
            Whom::Other => self.other,
            Whom::Me => Some(SubjectRef { id: mind.id, tags: self.tags }),
            Whom::SameStimulus => None,
            Whom::Detail(detail) if self.lists >> detail & 1 == 0 => self.resolved.subjects_of(detail).next(),
            Whom::Detail(detail) => {
                let count = |detail| self.resolved.subjects_of(detail).count();
                let earlier: usize = bits(self.lists).take_while(|list| *list < detail).map(count).product();
                self.resolved.subjects_of(detail).nth(self.combination / earlier % count(detail))
            }
        }
    }

    /// The present subject of each of some lists.
    pub fn listed(&self, lists: u64, mind: &Mind) -> impl Iterator<Item = SubjectRef> {
        bits(lists).filter_map(|detail| self.subject(Whom::Detail(detail), mind))
    }

    /// Any input but a column or an appraisal.
    #[inline(always)]
    pub fn read(&self, input: Input, mind: &Mind, context: &Context) -> f32 {
        match input {
            Input::Number(detail) => self.resolved.numbers[detail as usize],
            Input::Foreign(index) => self.resolved.foreign[index as usize],
            Input::Intensity(node) if node == self.resolved.node => self.resolved.intensity,
            Input::Feeling(Relation::Memory(index), Whom::SameStimulus) => {
                mind.total(index, context, |record| record.stimulus == Some(self.resolved.node))
            }
            Input::Feeling(relation, whom) => mind.toward(relation, self.subject(whom, mind), context),
            Input::Chosen(choice, whom) => truth(mind.has_picked(choice, self.subject(whom, mind))),
            Input::Party(question, whom) => self.subject(whom, mind).map_or(0.0, |subject| match question {
                Question::Am => truth(subject.id == mind.id),
                Question::Has => 1.0,
                Question::Near => mind.nearness(subject.id),
            }),
            _ => 0.0,
        }
    }
}
