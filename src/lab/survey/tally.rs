//! What is kept of the people who have been played.

use super::setup::Setup;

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
    /// Who, as [`Survey::scenario_of`](super::Survey::scenario_of) takes it.
    pub person: usize,
    /// When.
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

/// Its lists follow those of the [`Setup`].
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub people: usize,
    /// By node, measure and person.
    pub values: Vec<[Vec<f32>; 4]>,
    /// By node, for its low and high end: the people who stay there, counting readings.
    pub stuck: Vec<[TimeSpent; 2]>,
    /// By node and state, counting steps.
    pub time_in_state: Vec<Vec<TimeSpent>>,
    /// By node and state: whether anyone else of the cast entered it.
    pub others: Vec<Vec<bool>>,
    /// By node and person.
    pub final_states: Vec<Vec<u16>>,
    pub pass_rates: Vec<PassRate>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeSpent {
    pub people: usize,
    pub total: u64,
    longest: u64,
    /// Who stayed longest, with a step of that stay.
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
            values: vec![Default::default(); setup.numbers.len()],
            stuck: vec![Default::default(); setup.numbers.len()],
            time_in_state: setup.state_nodes.iter().map(|(_, states)| vec![TimeSpent::default(); *states]).collect(),
            others: setup.state_nodes.iter().map(|(_, states)| vec![false; *states]).collect(),
            final_states: vec![Vec::new(); setup.state_nodes.len()],
            pass_rates: setup.expects.iter().map(|entry| PassRate { entry: *entry, met: 0, failure: None }).collect(),
        }
    }
}
