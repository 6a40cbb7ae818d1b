//! The totals over the people who have been played.

use super::{
    long_run::{Cases, Symptom},
    setup::Setup,
};
use std::collections::BTreeMap;

/// One number for what a node did in a person's run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// Its average over the run.
    #[default]
    Mean,
    /// Its peak.
    Highest,
    /// Its trough.
    Lowest,
    /// Its value at the last step.
    Final,
}

impl Measure {
    /// Every measure.
    pub const ALL: &[Self] = &[Self::Mean, Self::Highest, Self::Lowest, Self::Final];

    /// A word that can stand before a node's name.
    pub fn name(self) -> &'static str {
        ["mean", "highest", "lowest", "final"][self as usize]
    }
}

/// Where to look for something: one person's run, and a moment in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// The person's number, as [`Survey::scenario_of`](super::Survey::scenario_of) takes it.
    pub person: usize,
    /// The step of that person's run.
    pub step: u64,
}

/// How much a state of a Label or a Choice is used.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share<'a> {
    /// The state's name.
    pub state: &'a str,
    /// The share of all the people's steps that were spent in it.
    pub fraction: f64,
    /// How many of them entered it, however briefly.
    pub people: usize,
    /// The person who spent longest in it, with the step at which that person first entered it.
    pub example: Option<Sighting>,
}

/// How the people fared with an Expect, which may be about another of the cast.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassRate {
    /// Its index in the timeline.
    pub entry: usize,
    /// For how many of them it held.
    pub met: usize,
    /// The first person for whom it did not, with the step.
    pub failure: Option<Sighting>,
}

/// The outer index of each list is a node's index in the [`Setup`].
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub people: usize,
    /// For each node and measure, every person's value.
    pub values: Vec<[Vec<f32>; 4]>,
    /// For each node, the people who are stuck at its low end and at its high end.
    pub stuck: Vec<[TimeSpent; 2]>,
    pub time_in_state: Vec<Vec<TimeSpent>>,
    /// For each node and state, whether another member of the cast entered it.
    pub others: Vec<Vec<bool>>,
    /// For each node, every person's state at the last step.
    pub final_states: Vec<Vec<u16>>,
    pub pass_rates: Vec<PassRate>,
    pub symptoms: BTreeMap<Symptom, Cases>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeSpent {
    pub people: usize,
    pub total: u64,
    longest: u64,
    /// The person who spent longest there, and the step at which they arrived.
    pub example: Option<Sighting>,
}

impl TimeSpent {
    pub fn add(&mut self, person: usize, step: u64, length: u64) {
        (self.people, self.total) = (self.people + 1, self.total + length);
        if self.example.is_none() || length > self.longest {
            (self.longest, self.example) = (length, Some(Sighting { person, step }));
        }
    }
}

impl Tally {
    pub fn new(setup: &Setup) -> Self {
        Self {
            people: 0,
            symptoms: BTreeMap::new(),
            values: vec![Default::default(); setup.numbers.len()],
            stuck: vec![Default::default(); setup.numbers.len()],
            time_in_state: setup.state_nodes.iter().map(|(_, states)| vec![TimeSpent::default(); *states]).collect(),
            others: setup.state_nodes.iter().map(|(_, states)| vec![false; *states]).collect(),
            final_states: vec![Vec::new(); setup.state_nodes.len()],
            pass_rates: setup.expects.iter().map(|entry| PassRate { entry: *entry, met: 0, failure: None }).collect(),
        }
    }
}
