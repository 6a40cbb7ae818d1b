//! The expectations whose `until` has not passed yet. Those that read the same thing share one reading in each step.

use super::expectation::{Test, value_or_feeling};
use crate::{Id, NodeId, StimulusId, World};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub(super) struct OpenExpectations {
    /// By a number that rises in the order in which they were opened.
    all: BTreeMap<u64, Open>,
    opened: u64,
    /// The last step and the number of each.
    ends: BTreeSet<(u64, u64)>,
    by_reading: FxHashMap<Reading, Bounds>,
}

#[derive(Clone, Debug)]
struct Open {
    entry: usize,
    until: u64,
    reading: Reading,
    low: i32,
    high: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Reading {
    who: Id,
    toward: Option<Id>,
    of: Quantity,
}

/// A claim that is not about a number reads as 1 while it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Quantity {
    Number(NodeId),
    Is(NodeId, usize),
    Allowed(StimulusId, bool),
}

/// The ends of the claims about one reading, each as its [`rank`] with its claim's number.
#[derive(Clone, Debug, Default)]
struct Bounds {
    lows: BTreeSet<(i32, u64)>,
    highs: BTreeSet<(i32, u64)>,
}

/// An integer that sorts as the number does.
fn rank(number: f32) -> i32 {
    let magnitude = number.abs().to_bits() as i32;
    if number < 0.0 { -magnitude } else { magnitude }
}

impl Reading {
    fn take(self, world: &World) -> Option<f32> {
        let who = world.handle(self.who)?;
        let test = match self.of {
            Quantity::Number(node) => return value_or_feeling(world, who, node, self.toward).ok(),
            Quantity::Is(node, state) => Test::Is { node, state },
            Quantity::Allowed(stimulus, wanted) => Test::Allowed { stimulus, wanted },
        };
        test.holds(world, who, self.toward).ok().map(f32::from)
    }
}

impl OpenExpectations {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn open(&mut self, entry: usize, until: u64, test: Test, who: Id, toward: Option<Id>) {
        let (of, low, high) = match test {
            Test::Between { node, low, high } => (Quantity::Number(node), low, high),
            Test::Is { node, state } => (Quantity::Is(node, state), 1.0, 1.0),
            Test::Allowed { stimulus, wanted } => (Quantity::Allowed(stimulus, wanted), 1.0, 1.0),
        };
        let (reading, low, high, number) = (Reading { who, toward, of }, rank(low), rank(high), self.opened);
        self.opened += 1;
        let bounds = self.by_reading.entry(reading).or_default();
        bounds.lows.insert((low, number));
        bounds.highs.insert((high, number));
        self.ends.insert((until, number));
        self.all.insert(number, Open { entry, until, reading, low, high });
    }

    /// Takes out those that end by this step or do not hold now. It gives each one's entry and last step, oldest first.
    pub fn take_decided(&mut self, world: &World, step: u64) -> Vec<(usize, u64)> {
        let mut decided = BTreeSet::from_iter(self.ends.range(..=(step, u64::MAX)).map(|(_, number)| *number));
        for (reading, Bounds { lows, highs }) in &self.by_reading {
            // What cannot be read meets no claim.
            let value = reading.take(world).map_or(i32::MIN, rank);
            let too_low = lows.iter().rev().take_while(|(low, _)| value < *low);
            let too_high = highs.iter().take_while(|(high, _)| value > *high);
            decided.extend(too_low.chain(too_high).map(|(_, number)| *number));
        }
        decided.into_iter().filter_map(|number| self.close(number)).collect()
    }

    fn close(&mut self, number: u64) -> Option<(usize, u64)> {
        let Open { entry, until, reading, low, high } = self.all.remove(&number)?;
        self.ends.remove(&(until, number));
        let bounds = self.by_reading.get_mut(&reading)?;
        bounds.lows.remove(&(low, number));
        bounds.highs.remove(&(high, number));
        if bounds.lows.is_empty() {
            self.by_reading.remove(&reading);
        }
        Some((entry, until))
    }
}
