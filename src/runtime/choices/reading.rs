//! What an option's formulas read: the character, its subject, and the record that it recalls.

use super::{Aim, Decider};
use crate::{
    Id,
    compile::{Code, Input, RecordSubject, Whom},
    runtime::{
        Context, Details, LocalStack, MemoryRecord, Peer, Reader, Record, SubjectRef, Verdict, evaluate, read_live,
        truth,
    },
};

/// The record that an option is scored for, if it recalls.
#[derive(Clone, Copy)]
pub(crate) struct Topic<'a> {
    pub record: Option<&'a Record>,
    /// Its place among the live records of its Memory, from 1.
    pub number: u64,
}

impl Topic<'_> {
    pub const NONE: Self = Self { record: None, number: 0 };

    /// Each record has its own luck.
    #[inline]
    pub fn salt(self, salt: u64) -> u64 {
        salt.wrapping_add(self.number << 40)
    }
}

impl<'a> Decider<'a> {
    fn topic(&self, aim: Aim) -> Topic<'a> {
        let records =
            self.option(aim).recall.into_iter().flat_map(|memory| self.mind.recallable(memory, &self.context));
        let found = records.zip(1..).find(|((_, key), _)| *key == aim.record);
        found.map_or(Topic::NONE, |((record, _), number)| Topic { record: Some(record), number })
    }

    /// The record that an aim recalls, as a game sees it.
    pub fn recalled(&self, aim: Aim) -> Option<MemoryRecord> {
        let record = self.topic(aim).record?;
        self.mind.describe_recalled(record, self.reader().pace(record.memory), &self.context)
    }

    #[inline]
    fn subject<'r>(&self, whom: Whom, topic: Topic, it: Option<Peer<'r>>, reader: &Reader<'r>) -> Option<Peer<'r>> {
        let Whom::Record(part) = whom else { return reader.subject(whom, it) };
        let event = || self.context.event(topic.record?.event);
        let id = match part {
            RecordSubject::Actor => event()?.actor,
            RecordSubject::Target => event()?.target,
            RecordSubject::Subject => topic.record?.subject,
            RecordSubject::Teller => event()?.teller_of(self.mind.id),
        };
        id.map(|id| reader.peer(id))
    }

    #[inline]
    pub(super) fn read<'r>(
        &self,
        input: Input,
        option: u32,
        topic: Topic,
        it: Option<Peer<'r>>,
        reader: &Reader<'r>,
    ) -> f32 {
        let subject = |whom| self.subject(whom, topic, it, reader);
        let record = || self.mind.describe_recalled(topic.record?, 1.0, &self.context);
        match input {
            Input::Own(slot) => reader.own(slot),
            Input::Foreign(index) => {
                let read = self.context.plan.foreign[index as usize];
                // One who is catching up reads the others at the world's time.
                let context = self.context.at(self.context.now.min(self.env.clock.now));
                read_live(read, subject, (None, &[]), &self.population.crowd, &context).unwrap_or(read.blank)
            }
            Input::Random(salt) => {
                let salt = self.plan.options[option as usize].salt.wrapping_add(u64::from(salt) + 1);
                self.draw(topic.salt(salt), it.map(|peer| peer.reference.id))
            }
            Input::RecordAmount => record().map_or(0.0, |record| record.amount),
            Input::RecordAge => record().map_or(0.0, |record| record.age_seconds as f32),
            Input::RecordIs(stimulus) => truth(topic.record.is_some_and(|record| record.stimulus == Some(stimulus))),
            _ => reader.about(input, subject),
        }
    }

    /// Runs one of an option's formulas for one aim.
    pub fn run(&self, code: &Code, aim: Aim) -> f32 {
        let (reader, topic) = (self.reader(), self.topic(aim));
        let it = aim.subject.map(|id| reader.peer(id));
        evaluate(code, &mut LocalStack::new(), |input| [self.read(input, aim.option, topic, it, &reader)])[0]
    }

    /// A subject of an option's `with`.
    pub fn subject_given(&self, whom: Whom, aim: Aim) -> Option<SubjectRef> {
        let reader = self.reader();
        self.subject(whom, self.topic(aim), aim.subject.map(|id| reader.peer(id)), &reader).map(|peer| peer.reference)
    }

    /// Why a record cannot be retold to someone.
    pub(super) fn bars_telling(&self, record: &Record, listener: Id) -> Option<Verdict> {
        let event = self.context.event(record.event).filter(|event| event.stimulus.is_some());
        let Some((event, subject)) = event.zip(self.context.roster.find(listener)) else {
            return Some(Verdict::NoSubject);
        };
        let Some(row) = subject.row() else {
            let stimulus = event.stimulus.map_or("", |node| self.env.program.name_at(node));
            return match self.env.stand_ins.feels(listener, stimulus) {
                true => event.is_known_to(listener).then_some(Verdict::AlreadyKnown),
                false => Some(Verdict::NoSubject),
            };
        };
        // It may have seen the event before the graph retold any, and so before anyone noted who did.
        let holds =
            || self.population.crowd.minds[row].records_of(record.memory).iter().any(|it| it.event == record.event);
        (event.is_known_to(listener) || holds()).then_some(Verdict::AlreadyKnown)
    }
}

/// The event that a bid would perform.
pub(crate) struct Performing<'a>(pub &'a Decider<'a>, pub Aim);

impl Details for Performing<'_> {
    fn number(&self, detail: u32) -> Option<f32> {
        let Self(decider, aim) = *self;
        let (_, code) = decider.option(aim).numbers_given.iter().find(|(index, _)| *index == detail)?;
        Some(decider.run(code, aim))
    }

    fn subject(&self, detail: u32, _: &Context) -> Option<SubjectRef> {
        let Self(decider, aim) = *self;
        let (_, whom) = decider.option(aim).subjects_given.iter().find(|(index, _)| *index == detail)?;
        decider.subject_given(*whom, aim)
    }
}
