//! A past event, in names.

use super::{EventEntry, Given};
use crate::{DetailValue, Id, MemoryRecord, PastEvent, World, graph::Table};
use std::fmt;

/// A [`PastEvent`] with names for its ids. It is displayed as `Theft from Rogue to Miller, told by Ann`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NamedEvent {
    /// Its kind, unless a patch has dropped that.
    pub stimulus: Option<String>,
    /// Who or what did it.
    pub actor: Option<String>,
    /// Whom or what it was done to.
    pub target: Option<String>,
    /// Who told the character of it, if it was not there.
    pub teller: Option<String>,
    /// What was given for its Stimulus's `details`.
    pub details: Table<Given>,
}

impl NamedEvent {
    pub(crate) fn of(world: &World, event: &PastEvent, name: impl Fn(Id) -> String) -> Self {
        let (program, mut details) = (world.program(), Table::default());
        for (detail, value) in world.details(event) {
            let Some((detail, _)) = program.plan().details.at(detail.0.position as usize) else { continue };
            let subject = value.subject().map(|subject| name(subject.id()));
            match (value, details.get_mut(detail)) {
                (DetailValue::Number(number), _) => drop(details.insert(detail, Given::Number(number.into()))),
                (_, Some(Given::Subjects(names))) => names.extend(subject),
                _ => drop(details.insert(detail, Given::Subjects(Vec::from_iter(subject)))),
            }
        }
        let [actor, target, teller] = [event.actor, event.target, event.teller].map(|id| id.map(&name));
        let stimulus = event.stimulus.map(|stimulus| program.name_at(stimulus.0.position).to_owned());
        Self { stimulus, actor, target, teller, details }
    }
}

impl fmt::Display for NamedEvent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { stimulus, actor, target, teller, details } = self.clone();
        let stimulus = stimulus.unwrap_or_else(|| "an event".into());
        EventEntry { stimulus, actor, target, details, ..EventEntry::default() }.fmt(out)?;
        teller.iter().try_for_each(|teller| write!(out, ", told by {teller}"))
    }
}

/// A record's event in words or, if it has none, what made it.
pub(super) fn describe_record(world: &World, record: &MemoryRecord, name: impl Fn(Id) -> String) -> String {
    let Some(event) = &record.event else {
        let maker = record.stimulus.map_or("steady push", |stimulus| world.program().name_at(stimulus.0.position));
        return record.subject.map_or(maker.to_owned(), |subject| format!("{maker}, about {}", name(subject)));
    };
    NamedEvent::of(world, event, name).to_string()
}
