//! Puts one world's events, records, reasons and lines in terms of entities and names.

use crate::{
    Detail, Line, LineValue, PastEvent, Reason, ReasonKind, Reasons, Record, Subject, crowd::Names, roster::Roster,
};
use affectgraph::{self as library, DetailValue, Id, MemoryRecord, Notice, StimulusId, World};
use std::sync::Arc;

pub(crate) struct Translator<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub names: &'a mut Names,
}

impl Translator<'_> {
    fn subject(&self, id: Id) -> Subject {
        self.roster.entities.get(&id).map_or(Subject::Id(id), |entity| Subject::Entity(*entity))
    }

    fn stimulus(&mut self, stimulus: StimulusId) -> Arc<str> {
        self.names.of_stimulus(self.world.program(), stimulus)
    }

    pub fn event(&mut self, event: library::PastEvent) -> PastEvent {
        let (library::PastEvent { id, intensity, note, .. }, world) = (event, self.world);
        let [actor, target, teller] = [event.actor, event.target, event.teller].map(|id| Some(self.subject(id?)));
        let stimulus = event.stimulus.map(|stimulus| self.stimulus(stimulus));
        let details = world.details(&event).filter_map(|(detail, value)| {
            let value = match value {
                DetailValue::Id(id) => Detail::Subject(self.subject(id)),
                DetailValue::Number(number) => Detail::Number(number),
                _ => return None,
            };
            Some((self.names.of_detail(world.program(), detail), value))
        });
        PastEvent { id, stimulus, actor, target, teller, intensity, note, details: details.collect() }
    }

    pub fn record(&mut self, record: MemoryRecord) -> Record {
        Record {
            stimulus: record.stimulus.map(|stimulus| self.stimulus(stimulus)),
            subject: record.subject.map(|id| self.subject(id)),
            event: record.event.map(|event| self.event(event)),
            amount: record.amount,
            age_seconds: record.age_seconds,
            seconds_left: record.seconds_left,
        }
    }

    pub fn reasons(&mut self, whole: library::Reasons) -> Reasons {
        let reasons = whole.reasons.into_iter().map(|reason| Reason {
            amount: reason.amount,
            node: self.names.of(self.world.program(), reason.node).0.clone(),
            toward: reason.toward.map(|id| self.subject(id)),
            kind: match reason.kind {
                library::ReasonKind::Record(record) => ReasonKind::Record(self.record(record)),
                library::ReasonKind::Standing(tag) => ReasonKind::Standing(tag),
                library::ReasonKind::Learned => ReasonKind::Learned,
                library::ReasonKind::Base => ReasonKind::Base,
                library::ReasonKind::Limit => ReasonKind::Limit,
                _ => ReasonKind::Node,
            },
        });
        Reasons { value: whole.value, reasons: reasons.collect() }
    }

    pub fn line(&mut self, notice: &Notice) -> Option<Line> {
        let library::Line { key, text, values, .. } = self.world.line(notice)?;
        let values = values.into_iter().filter_map(|(placeholder, value)| {
            let value = match value {
                library::LineValue::Subject(id) => LineValue::Subject(self.subject(id)),
                library::LineValue::Number(number) => LineValue::Number(number),
                library::LineValue::Stimulus(stimulus) => LineValue::Stimulus(self.stimulus(stimulus)),
                _ => return None,
            };
            Some((placeholder, value))
        });
        Some(Line { key, text, values: values.collect() })
    }
}
