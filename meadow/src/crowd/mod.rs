//! The third scene, without its drawing: a panic in a crowd, read in bulk.
//!
//! The game says who is near whom, and moves people. The graph decides who catches the fear, and for how long.

mod minds;
mod people;

pub use minds::Feelings;

use affectgraph::Error;
use eframe::egui::{Pos2, Vec2, vec2};
use minds::Minds;
use people::Person;
use std::time::{Duration, Instant};

/// How many people the scene has.
pub const PEOPLE: usize = 50_000;
/// The ground's size in metres.
pub const GROUND: Vec2 = vec2(320.0, 160.0);
/// How far a scare carries, in metres.
pub const SCARE_REACH: f32 = 6.0;
/// How far a calming voice carries, in metres.
pub const VOICE_REACH: f32 = 12.0;
pub const TICKS_PER_SECOND: u32 = 60;

/// Bodies and minds. Every list is in the order of `World::characters`, as bulk calls are.
pub struct Crowd {
    people: Vec<Person>,
    minds: Minds,
    ticks: u64,
}

impl Crowd {
    /// A calm crowd. The seed decides who stands where, and their personalities.
    pub fn new(seed: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let (people, archetypes): (Vec<_>, Vec<_>) = people::gather(seed).unzip();
        let mut minds = Minds::new(&archetypes, seed)?;
        // Everyone returns to their place after a panic, so their neighbours never change.
        for (index, person) in people.iter().enumerate() {
            minds.set_neighbors(index, person.neighbors.map(|(neighbor, _)| neighbor))?;
        }
        Ok(Self { people, minds, ticks: 0 })
    }

    /// Runs one tick, and returns how much of it was spent in the engine.
    pub fn step(&mut self) -> Result<Duration, Error> {
        self.ticks += 1;
        let stroll = Vec2::angled((self.ticks as f64 / f64::from(TICKS_PER_SECOND) * 0.5) as f32);
        let fears = &self.minds.feelings().fear;
        for (person, &fear) in self.people.iter_mut().zip(fears) {
            person.walk(fear, fears, stroll);
        }
        let start = Instant::now();
        self.minds.tick()?;
        Ok(start.elapsed())
    }

    /// Scares everyone within [`SCARE_REACH`].
    pub fn scare(&mut self, at: Pos2) -> Result<(), Error> {
        within(&self.people, at, SCARE_REACH).try_for_each(|index| self.minds.send(self.minds.scare, index))
    }

    /// Calms everyone within [`VOICE_REACH`].
    pub fn calm(&mut self, at: Pos2) -> Result<(), Error> {
        within(&self.people, at, VOICE_REACH).try_for_each(|index| self.minds.send(self.minds.calming_voice, index))
    }

    /// Where everyone stands.
    pub fn places(&self) -> impl Iterator<Item = Pos2> {
        self.people.iter().map(|person| person.place)
    }

    /// What everyone felt at the end of the last tick.
    pub fn feelings(&self) -> &Feelings {
        self.minds.feelings()
    }
}

fn within(people: &[Person], centre: Pos2, reach: f32) -> impl Iterator<Item = usize> {
    (0..people.len()).filter(move |&index| people[index].place.distance_sq(centre) <= reach * reach)
}
