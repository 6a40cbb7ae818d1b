//! A scenario's background: changing rooms and random events, which are drawn from its seed.

mod check;
mod draw;
mod format;

pub(super) use check::check;
pub(super) use draw::entries;

use crate::graph::Table;

/// What goes on around the timeline. A [`Scene`](crate::lab::Scene) draws it as `Near` and `Event` entries.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Background {
    /// Without them nobody is made near, and an event takes its actor and witnesses from the whole cast.
    pub rooms: Option<Rooms>,
    /// What happens to each character from time to time.
    pub events: Vec<RandomEvent>,
}

/// Groups that the cast is shuffled into. Those in one room are near one another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rooms {
    /// About how many characters share a room.
    pub size: u32,
    /// The seconds between two shuffles. The first is at the start.
    pub every: f64,
    /// How near those in one room are.
    pub nearness: f64,
    /// Things that are each put in one of the rooms at every shuffle.
    pub things: Vec<String>,
}

/// An event that happens to each character at random times.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomEvent {
    /// The Stimulus.
    pub stimulus: String,
    /// The mean of the seconds between two of them with the same target.
    pub every: f64,
    /// Whether another character of the target's room does it. It then never happens to one who is alone.
    pub actor: bool,
    /// Whether the other characters of the room see it.
    pub witnesses: bool,
    /// Scales every push.
    pub intensity: RandomNumber,
    /// How each of the Stimulus's `details` is drawn.
    pub details: Table<RandomDetail>,
}

/// A number that is drawn evenly between two ends. If they are equal, a file writes one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomNumber {
    /// The least that it can be.
    pub low: f64,
    /// The most that it can be.
    pub high: f64,
}

/// How a detail of a [`RandomEvent`] is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RandomDetail {
    /// One of these characters or things. A file may write a single one without its brackets.
    OneOf(Vec<String>),
    /// A number.
    Number(RandomNumber),
}

impl Background {
    /// Whether it has neither rooms nor events.
    pub fn is_empty(&self) -> bool {
        self.rooms.is_none() && self.events.is_empty()
    }

    pub(super) fn subjects_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let details = self.events.iter_mut().flat_map(|event| event.details.iter_mut());
        let listed = details.filter_map(|(_, detail)| match detail {
            RandomDetail::OneOf(names) => Some(names),
            RandomDetail::Number(_) => None,
        });
        self.rooms.iter_mut().map(|rooms| &mut rooms.things).chain(listed).flatten()
    }
}

impl Rooms {
    /// How many there are for this many characters: the nearest whole number, and the lower of two as near.
    fn count(&self, characters: usize) -> usize {
        let size = u64::from(self.size.max(1));
        ((characters as u64 + (size - 1) / 2) / size).max(1) as usize
    }
}

impl RandomNumber {
    /// Always this number.
    pub const fn exactly(number: f64) -> Self {
        Self { low: number, high: number }
    }
}

impl Default for Rooms {
    fn default() -> Self {
        Self { size: 4, every: 300.0, nearness: 1.0, things: Vec::new() }
    }
}

impl Default for RandomEvent {
    fn default() -> Self {
        let (stimulus, actor, witnesses, details) = Default::default();
        Self { stimulus, every: 60.0, actor, witnesses, intensity: RandomNumber::exactly(1.0), details }
    }
}
