//! Whether a Stimulus's conditions allow an event.

use super::{DetailValue, Event, Outcome, Parties};
use crate::{
    compile::{Input, Limits, Relation, Whom},
    graph::Detail,
    runtime::{Context, Crowd, Peer, SubjectRef, UNKNOWN, eval::double_precision, evaluate, fact, read_live},
};
use std::cell::Cell;

/// What an event gives for its details, by index.
pub(crate) trait Details {
    fn number(&self, detail: u32) -> Option<f32>;
    fn subject(&self, detail: u32, context: &Context) -> Option<SubjectRef>;
}

impl Details for Event<'_> {
    fn number(&self, detail: u32) -> Option<f32> {
        let DetailValue::Number(number) = self.given(detail)? else { return None };
        Some(Limits::WIDEST.sanitize(number))
    }

    fn subject(&self, detail: u32, context: &Context) -> Option<SubjectRef> {
        Some(context.roster.reference(self.given(detail)?.subject()?.id()))
    }
}

impl Parties {
    /// Judges the conditions from the one with index `first` on. What they read in a party who is absent or has no mind
    /// is unknown, as is a detail that is not given, and only a known falsehood refuses.
    #[inline]
    pub fn judge(
        &self,
        first: usize,
        details: &dyn Details,
        crowd: &Crowd,
        context: &Context,
        saved: &mut Vec<[f32; 1]>,
    ) -> Outcome {
        let conditions = &context.plan.stimuli[self.stimulus].conditions[first..];
        let failed = conditions.iter().position(|code| {
            let is_known = Cell::new(true);
            let value = evaluate(code, saved, |input| {
                [self.read(input, details, crowd, context).unwrap_or_else(|| {
                    is_known.set(false);
                    0.0
                })]
            });
            let read = |input| self.read(input, details, crowd, context).unwrap_or(UNKNOWN);
            if is_known.get() { value == [0.0] } else { double_precision::evaluate(code, read, |_| {}) == Some(0.0) }
        });
        failed.map_or(Outcome::Allowed, |index| Outcome::Refused(first + index))
    }

    /// `None` if it is unknown.
    fn read(&self, input: Input, details: &dyn Details, crowd: &Crowd, context: &Context) -> Option<f32> {
        if let Input::Own(slot) = input {
            return self.actor.row.map(|row| crowd.value(row, slot));
        }
        let reader = self.actor.row.map(|row| crowd.reader(row, context));
        let subject = |whom| match whom {
            Whom::Actor | Whom::Me => self.actor.reference.map(Peer::from),
            Whom::Target | Whom::Other => self.target.reference.map(Peer::from),
            Whom::Detail(detail) => details.subject(detail, context).map(Peer::from),
            Whom::Named(index) => {
                let party = self.actor.reference.or(self.target.reference).map(|party| party.id);
                Some(context.roster.reference(context.named(index, party)?).into())
            }
            Whom::Picked(_) => reader?.subject(whom, None),
            Whom::Teller | Whom::Record(_) | Whom::SameStimulus | Whom::All => None,
        };
        let is_unknown = |whom| match whom {
            Whom::Detail(_) => subject(whom).is_none(),
            _ => matches!(whom, Whom::Picked(_)) && reader.is_none(),
        };
        let stimulus = &context.plan.stimuli[self.stimulus];
        match input {
            Input::Number(detail) => details.number(detail).or_else(|| {
                let (_, Detail::Number(usual)) = stimulus.details.iter().find(|(index, _)| *index == detail)? else {
                    return None;
                };
                usual.map(|usual| usual as f32)
            }),
            Input::Foreign(index) => {
                let read =
                    Some(context.plan.foreign[index as usize]).filter(|read| !read.subjects().any(is_unknown))?;
                let blank = Some(read.blank).filter(|_| !matches!(read.whose, Whom::Target | Whom::Other));
                read_live(read, subject, (Some(self.node), &[self.actor, self.target]), crowd, context).or(blank)
            }
            Input::Feeling(Relation::Memory(index), Whom::SameStimulus) => {
                Some(reader?.mind.total(index, context, |record| record.stimulus == Some(self.node)))
            }
            _ if input.subjects().any(is_unknown) => None,
            _ => fact(input, subject, context).or_else(|| Some(reader?.about(input, subject))),
        }
    }
}
