//! Draws the entries of a checked background.
//!
//! Each shuffle and each event has luck of its own, which comes from positions and not from names. So a rename, another
//! tick, a longer run or one more random event at the end of the list leaves the rest as it was.

use super::{RandomDetail, RandomEvent, RandomNumber, Rooms};
use crate::{
    Tick,
    lab::{Action, Entry, EventEntry, Given, Near, Scenario},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The entries, in the order of their times.
pub(in crate::lab::scenario) fn entries(scenario: &Scenario) -> Vec<Entry> {
    if scenario.background.is_empty() || scenario.cast.is_empty() {
        return Vec::new();
    }
    let mut drawing = Drawing::new(scenario);
    for (at, occasion, luck) in occasions(scenario) {
        match occasion {
            Occasion::Shuffle(rooms) => drawing.shuffle(at, rooms, luck),
            Occasion::Event(event, target) => drawing.event(at, event, target, luck),
        }
    }
    drawing.entries
}

/// A stream of random numbers that is the same on every platform.
#[derive(Clone, Copy)]
struct Luck {
    key: u64,
    drawn: u64,
}

impl Luck {
    /// Another stream, which depends only on this one's key and on the number.
    fn branch(self, number: usize) -> Self {
        Self { key: xxh3_64_with_seed(&(!(number as u64)).to_le_bytes(), self.key), drawn: 0 }
    }

    /// From 0 up to, but not including, 1.
    fn unit(&mut self) -> f64 {
        self.drawn += 1;
        (xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.key) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        ((self.unit() * count as f64) as usize).min(count - 1)
    }

    /// It is rounded to a hundredth of the range or less, so that the entry is easy to read.
    fn number(&mut self, RandomNumber { low, high }: RandomNumber) -> f64 {
        let exact = low + (high - low) * self.unit();
        let scale = libm::pow(10.0, (2.0 - libm::log10(high - low).floor()).clamp(0.0, 30.0));
        ((exact * scale).round() / scale).clamp(low, high) + 0.0
    }
}

enum Occasion<'a> {
    Shuffle(&'a Rooms),
    /// With its target's position in the cast.
    Event(&'a RandomEvent, usize),
}

/// When each shuffle and each event is, in order. An event at the time of a shuffle comes after it.
fn occasions(scenario: &Scenario) -> Vec<(f64, Occasion<'_>, Luck)> {
    let (luck, mut all) = (Luck { key: scenario.seed.into(), drawn: 0 }, Vec::new());
    if let Some(rooms) = &scenario.background.rooms {
        let times = (0..).map(|count| (count, count as f64 * rooms.every));
        let times = times.take_while(|(count, at)| *count == 0 || *at < scenario.duration);
        all.extend(times.map(|(count, at)| (at, Occasion::Shuffle(rooms), luck.branch(0).branch(count))));
    }
    for (index, event) in scenario.background.events.iter().enumerate() {
        for target in 0..scenario.cast.len() {
            let (mut luck, mut at) = (luck.branch(1 + index).branch(target), 0.0);
            for count in 0.. {
                // Exponential waits make a Poisson process, in which every moment is as likely as any other.
                at -= event.every * libm::log(1.0 - luck.unit());
                if at >= scenario.duration {
                    break;
                }
                all.push((at, Occasion::Event(event, target), luck.branch(count)));
            }
        }
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

/// Subjects are known by their positions in [`Scenario::subjects`].
struct Drawing<'a> {
    scenario: &'a Scenario,
    names: Vec<&'a str>,
    /// The step at which each subject leaves. Drawn entries come after the written ones of their step.
    departures: Vec<u64>,
    /// The subjects of each room, in order.
    rooms: Vec<Vec<usize>>,
    /// The room of each subject. There is none until the first shuffle.
    room_of: Vec<Option<usize>>,
    entries: Vec<Entry>,
}

impl<'a> Drawing<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let names = Vec::from_iter(scenario.subjects());
        let (mut departures, room_of) = (vec![u64::MAX; names.len()], vec![None; names.len()]);
        for entry in &scenario.timeline {
            if let Action::Leave(leave) = &entry.action
                && let Some(who) = scenario.position(&leave.who)
            {
                departures[who] = departures[who].min(Tick::seconds(scenario.tick).ticks_in(entry.at));
            }
        }
        let rooms = vec![Vec::from_iter(0..scenario.cast.len())];
        Self { scenario, names, departures, rooms, room_of, entries: Vec::new() }
    }

    fn is_there(&self, subject: usize, at: f64) -> bool {
        Tick::seconds(self.scenario.tick).ticks_in(at) < self.departures[subject]
    }

    fn add(&mut self, at: f64, action: Action) {
        self.entries.push(Entry { is_drawn: true, ..Entry::new(at, action) });
    }

    fn shuffle(&mut self, at: f64, rooms: &Rooms, mut luck: Luck) {
        let mut cast = Vec::from_iter((0..self.scenario.cast.len()).filter(|who| self.is_there(*who, at)));
        (1..cast.len()).for_each(|last| cast.swap(last, luck.below(last + 1)));
        let count = rooms.count(cast.len());
        let mut places = Vec::from_iter(cast.iter().enumerate().map(|(place, who)| (*who, place % count)));
        let things = rooms.things.iter().filter_map(|name| Some((self.scenario.position(name)?, luck.below(count))));
        places.extend(things.filter(|(thing, _)| self.is_there(*thing, at)));
        places.sort_unstable();

        let old_rooms = std::mem::replace(&mut self.rooms, vec![Vec::new(); count]);
        let old_room_of = self.room_of.clone();
        self.room_of.fill(None);
        for (subject, room) in places {
            self.room_of[subject] = Some(room);
            self.rooms[room].push(subject);
        }
        cast.sort_unstable();
        for who in cast {
            let (old, new) = (old_room_of[who], self.room_of[who]);
            let parted = old.iter().flat_map(|room| &old_rooms[*room]);
            let parted = parted.filter(|other| self.room_of[**other].is_some() && self.room_of[**other] != new);
            let met = new.iter().flat_map(|room| &self.rooms[*room]);
            let met = met.filter(|other| **other != who && (old.is_none() || old_room_of[**other] != old));
            let changes = parted.map(|other| (*other, 0.0)).chain(met.map(|other| (*other, rooms.nearness)));
            for (other, nearness) in Vec::from_iter(changes) {
                let [who, subject] = [who, other].map(|subject| self.names[subject].to_owned());
                self.add(at, Action::Near(Near { who, subject, nearness }));
            }
        }
    }

    fn event(&mut self, at: f64, event: &RandomEvent, target: usize, mut luck: Luck) {
        if !self.is_there(target, at) {
            return;
        }
        let room = &self.rooms[self.room_of[target].unwrap_or(0)];
        let room = &room[..room.partition_point(|subject| *subject < self.scenario.cast.len())];
        let is_company = |other: &usize| *other != target && self.is_there(*other, at);
        let mut actor = None;
        if event.actor {
            // The first that fits in a few draws, so that a large cast is not gone through for every event.
            let mut luck = luck.branch(0);
            actor = (0..8).map(|_| room[luck.below(room.len())]).find(is_company).or_else(|| {
                let company = Vec::from_iter(room.iter().copied().filter(is_company));
                (!company.is_empty()).then(|| company[luck.below(company.len())])
            });
            if actor.is_none() {
                return;
            }
        }
        let name = |subject: usize| self.names[subject].to_owned();
        let others = room.iter().copied().take_while(|_| event.witnesses).filter(is_company);
        let witnesses = others.filter(|other| Some(*other) != actor).map(name).collect();
        let intensity = luck.number(event.intensity);
        let details = event.details.iter().map(|(name, detail)| match detail {
            RandomDetail::Number(number) => (name, Given::Number(luck.number(*number))),
            RandomDetail::OneOf(names) => (name, Given::Subjects(vec![names[luck.below(names.len())].clone()])),
        });
        let (stimulus, details) = (event.stimulus.clone(), details.collect());
        let (actor, target) = (actor.map(name), Some(name(target)));
        self.add(at, Action::Event(EventEntry { stimulus, actor, target, witnesses, intensity, details }));
    }
}
