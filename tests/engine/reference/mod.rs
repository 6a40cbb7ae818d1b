//! The whole language, worked out plainly from the manual: in `f64`, by name, with no cache, cut-off or lazy fading.
//!
//! It calls none of the engine's logic. Where the manual leaves an order open, it takes the same one as the engine. Its
//! hashes of chance are the engine's too, and a Choice's `randomness` and an archetype's `spread` are left out.
//! Subjects go by their ids.

mod appraisals;
mod cast;
mod chance;
mod choices;
mod conditions;
mod curves;
mod events;
mod feelings;
mod formulas;
mod fuzzy;
mod hearsay;
mod labels;
mod memories;
mod notes;
mod published;
mod reading;
mod rules;
mod subjects;
mod syntax;
mod ticks;
mod triggers;
mod values;

pub use events::Event;
pub use feelings::Toward;
pub use memories::Record;

use affectgraph::graph::{Graph, Profile};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// Moments closer than this many seconds are the same, since few times are exact in binary.
const INSTANT: f64 = 1e-9;

/// A world. A clone shares its notes.
#[derive(Clone)]
pub struct Reference<'g> {
    rules: Rc<rules::Rules<'g>>,
    pub notes: Rc<notes::Notes>,
    tick: f64,
    ticks: u64,
    pub seed: u64,
    cast: Rc<cast::Cast<'g>>,
    /// Whether anyone has come, gone or changed their tags since the last tick began.
    has_news: bool,
    minds: BTreeMap<u64, Rc<Mind<'g>>>,
    published: Rc<published::Published<'g>>,
    /// The events that have started themselves, as their character, Stimulus and subject.
    pub triggered: Rc<Vec<(u64, &'g str, Option<u64>)>>,
    /// Each teller, by the number of the event and the listener.
    told: Rc<BTreeMap<(u64, u64), u64>>,
    /// How many events and records have been given a number.
    numbered: u64,
}

/// All that a character keeps, by node.
#[derive(Clone, Default)]
struct Mind<'g> {
    archetype: Option<&'g Profile>,
    /// Traits, Signals, dynamic nodes, and the latest results of appraisals.
    values: BTreeMap<&'g str, f64>,
    held_until: BTreeMap<&'g str, f64>,
    near: BTreeMap<u64, f64>,
    feelings: BTreeMap<&'g str, feelings::Feelings<'g>>,
    /// The oldest comes first.
    records: BTreeMap<&'g str, Vec<memories::Record<'g>>>,
    labels: BTreeMap<&'g str, labels::State<'g>>,
    choices: BTreeMap<&'g str, choices::State<'g>>,
    /// The seconds by which `pace` has put a node's clock ahead of the world's.
    ahead: BTreeMap<&'g str, f64>,
    /// Each `when` that was true at the end of the last tick, with its subject.
    aroused: BTreeSet<(&'g str, Option<u64>)>,
    /// How many events that can draw a number it has felt.
    draws: u64,
    /// Only in a copy that is published, or read in the middle of a tick: whole values that do not follow their inputs.
    stood: BTreeMap<&'g str, f64>,
}

impl<'g> Reference<'g> {
    /// The graph must be one that compiles.
    pub fn new(graph: &'g Graph, tick: f64) -> Self {
        let (rules, notes) = (Rc::new(rules::Rules::new(graph)), Rc::default());
        let (cast, minds, published, triggered, told, numbered) = Default::default();
        Self {
            rules,
            notes,
            tick,
            ticks: 0,
            seed: 0,
            cast,
            has_news: false,
            minds,
            published,
            triggered,
            told,
            numbered,
        }
    }

    pub fn stimuli_reaching(&self, appraisal: &str) -> Vec<&'g str> {
        self.rules.graph.names().filter(|name| self.rules.reaches(name, appraisal)).collect()
    }

    fn next_number(&mut self) -> u64 {
        self.numbered += 1;
        self.numbered
    }

    pub fn now(&self) -> f64 {
        self.ticks as f64 * self.tick
    }

    /// The time by which a Sentiment or a Memory holds and fades.
    fn clock(&self, who: u64, name: &str) -> f64 {
        self.now() + self.minds[&who].ahead.get(name).unwrap_or(&0.0)
    }

    fn mind_mut(&mut self, who: u64) -> &mut Mind<'g> {
        Rc::make_mut(self.minds.get_mut(&who).unwrap())
    }

    fn characters(&self) -> Vec<u64> {
        self.minds.keys().copied().collect()
    }
}

fn reached(now: f64, moment: f64) -> bool {
    now >= moment - INSTANT
}
