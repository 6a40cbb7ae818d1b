//! The events that records keep, what an option reads of a record that it recalls, and retelling.

use super::{Event, Reference, memories::Record};
use affectgraph::graph::Role;
use std::rc::Rc;

/// An event that has happened.
pub struct Past<'g> {
    /// It tells two events that are alike apart.
    pub number: u64,
    pub event: Event<'g>,
    /// By the world's clock.
    pub time: f64,
}

/// A live record, as an option that recalls it sees it.
#[derive(Clone, Copy)]
pub struct Recalled<'r> {
    pub record: &'r Record<'r>,
    pub amount: f64,
    /// Among the live records of its Memory, from 1.
    pub place: u64,
}

impl<'g> Reference<'g> {
    pub(super) fn happen(&mut self, event: &Event<'g>) -> Rc<Past<'g>> {
        Rc::new(Past { number: self.next_number(), event: event.clone(), time: self.now() })
    }

    /// Who told a character of an event, unless it was there.
    pub fn teller(&self, who: u64, past: &Past) -> Option<u64> {
        self.told.get(&(past.number, who)).copied()
    }

    /// `record.actor` and the like, by the word after the dot.
    pub(super) fn subject_of_record(&self, who: u64, record: &Record, word: &str) -> Option<u64> {
        let past = record.past.as_deref();
        let (feature, subject) = match word {
            "actor" => ("record.actor", past?.event.actor),
            "target" => ("record.target", past?.event.target),
            "teller" => ("record.teller", self.teller(who, past?)),
            "subject" => ("record.subject", record.subject),
            _ => panic!("a record has no {word}"),
        };
        self.notes.used(feature, subject.is_some());
        subject
    }

    /// `record.amount` or `record.age`, by the word after the dot.
    pub(super) fn number_of_record(&self, recalled: Recalled, word: &str) -> f64 {
        let (feature, number) = match word {
            "amount" => ("record.amount", recalled.amount),
            "age" => ("record.age", self.now() - recalled.record.time),
            _ => panic!("a record has no {word}"),
        };
        self.notes.used(feature, number != 0.0);
        number
    }

    pub(super) fn can_hear(&self, listener: u64, record: &Record) -> bool {
        let Some(past) = &record.past else { return false };
        let bars = [
            ("no news for a thing", !self.minds.contains_key(&listener)),
            ("no news for a party", [past.event.actor, past.event.target].contains(&Some(listener))),
            ("no news for a witness", past.event.witnesses.contains(&listener)),
            ("no news twice", self.teller(listener, past).is_some()),
        ];
        bars.into_iter().find(|(_, holds)| *holds).inspect(|(feature, _)| self.notes.used(feature, true)).is_none()
    }

    pub(super) fn retell(&mut self, past: &Rc<Past<'g>>, teller: u64, listener: u64) {
        self.notes.used("retell", true);
        self.notes.used("news at second hand", self.teller(teller, past).is_some());
        self.notes.used("news that a condition would refuse", !self.clone().unnoted().allows(&past.event));
        Rc::make_mut(&mut self.told).insert((past.number, listener), teller);
        self.notes.used("five tellings", self.told.len() >= 5);
        self.take_part(past, &self.clone(), listener, Role::Witness);
    }

    /// A copy whose notes count for nothing.
    fn unnoted(self) -> Self {
        Self { notes: Rc::default(), ..self }
    }
}
