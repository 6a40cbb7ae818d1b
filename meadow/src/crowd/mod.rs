//! The second scene, without its drawing: a panic in a crowd, through bulk reads and writes.
//!
//! The game averages fear over the ground and moves people. The graph decides who catches the fear, and for how long.

mod grid;
mod minds;
mod people;

pub use minds::{Feelings, Minds};

use affectgraph::Error;
use eframe::egui::{Pos2, Vec2, vec2};
use grid::Grid;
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
    grid: Grid,
    fear_nearby: Vec<f32>,
    ticks: u64,
}

impl Crowd {
    /// A calm crowd. The seed decides who stands where, and their personalities.
    pub fn new(seed: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let (people, archetypes): (Vec<_>, Vec<_>) = people::gather(seed).unzip();
        let minds = Minds::new(&archetypes, seed)?;
        Ok(Self { fear_nearby: vec![0.0; people.len()], people, minds, grid: Grid::new(), ticks: 0 })
    }

    /// Runs one tick, and returns how much of it was spent in the engine.
    pub fn step(&mut self) -> Result<Duration, Error> {
        self.ticks += 1;
        let stroll = Vec2::angled((self.ticks as f64 / f64::from(TICKS_PER_SECOND) * 0.5) as f32);
        let fears = &self.minds.feelings().fear;
        self.grid.average(self.people.iter().map(|person| person.place).zip(fears.iter().copied()));
        for ((person, &fear), nearby) in self.people.iter_mut().zip(fears).zip(&mut self.fear_nearby) {
            let (level, slope) = self.grid.sample(person.place);
            *nearby = level;
            person.walk(fear, -slope, stroll);
        }
        let start = Instant::now();
        self.minds.tick(&self.fear_nearby)?;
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
