//! The whole language, worked out plainly from the manual: in `f64`, by name, with no cache, cut-off or lazy fading.
//!
//! It calls none of the engine's logic. Where the manual leaves an order open, it takes the same one as the engine. It
//! draws no luck, so a Choice's `randomness` and an archetype's `spread` are left out. Subjects go by their ids.

mod appraisals;
mod cast;
mod choices;
mod conditions;
mod curves;
mod events;
mod feelings;
mod formulas;
mod fuzzy;
mod labels;
mod memories;
mod notes;
mod rules;
mod syntax;
mod ticks;
mod values;

pub use events::Event;
pub use feelings::Toward;

use affectgraph::graph::Graph;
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
    /// The characters and things that are in the world.
    present: BTreeSet<u64>,
    /// Tags outlive a despawn.
    tags: BTreeMap<u64, BTreeSet<&'g str>>,
    minds: BTreeMap<u64, Mind<'g>>,
}

/// All that a character keeps, by node.
#[derive(Clone, Default)]
struct Mind<'g> {
    /// Traits, Signals, dynamic nodes, and the latest results of appraisals.
    values: BTreeMap<&'g str, f64>,
    held_until: BTreeMap<&'g str, f64>,
    near: BTreeMap<u64, f64>,
    feelings: BTreeMap<&'g str, feelings::Feelings<'g>>,
    /// The oldest comes first.
    records: BTreeMap<&'g str, Vec<memories::Record<'g>>>,
    labels: BTreeMap<&'g str, labels::State<'g>>,
    choices: BTreeMap<&'g str, choices::State<'g>>,
}

impl<'g> Reference<'g> {
    /// The graph must be one that compiles.
    pub fn new(graph: &'g Graph, tick: f64) -> Self {
        let (rules, notes) = (Rc::new(rules::Rules::new(graph)), Rc::default());
        Self { rules, notes, tick, ticks: 0, present: BTreeSet::new(), tags: BTreeMap::new(), minds: BTreeMap::new() }
    }

    fn now(&self) -> f64 {
        self.ticks as f64 * self.tick
    }

    fn mind_mut(&mut self, who: u64) -> &mut Mind<'g> {
        self.minds.get_mut(&who).unwrap()
    }

    fn characters(&self) -> Vec<u64> {
        self.minds.keys().copied().collect()
    }
}

fn reached(now: f64, moment: f64) -> bool {
    now >= moment - INSTANT
}
