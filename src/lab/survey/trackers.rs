//! Tracks one node over a run, for each person of a batch.

use super::{
    setup::NumberNode,
    tally::{Measure, TimeSpent},
};

/// The statistics of a node that holds a number. Each list is indexed by person, so that the loops vectorise.
#[derive(Clone, Debug)]
pub(super) struct ValueTracker {
    latest: Vec<f32>,
    /// How many readings in a row have given `latest`. A node that stands still costs only a comparison.
    repeats: u32,
    lowest: Vec<f32>,
    highest: Vec<f32>,
    sum: Vec<f64>,
    /// How many readings were at the low and at the high end of the range.
    at_limit: [Vec<u32>; 2],
    limits: [f32; 2],
    readings: u32,
}

impl ValueTracker {
    pub fn new(values: &[f32], number: &NumberNode) -> Self {
        let [latest, lowest, highest] = [(); 3].map(|()| values.to_vec());
        let (sum, at_limit) = (vec![0.0; values.len()], [(); 2].map(|()| vec![0; values.len()]));
        Self { latest, repeats: 0, lowest, highest, sum, at_limit, limits: number.limits, readings: 0 }
    }

    pub fn read(&mut self, values: &[f32]) {
        // Without an early exit, the loop is vectorised.
        if values.iter().zip(&self.latest).fold(0, |bits, (new, old)| bits | (new.to_bits() ^ old.to_bits())) != 0 {
            self.count_latest();
            self.latest.copy_from_slice(values);
        }
        self.repeats += 1;
    }

    fn count_latest(&mut self) {
        let repeats = std::mem::take(&mut self.repeats);
        self.readings += repeats;
        let extremes = self.lowest.iter_mut().zip(&mut self.highest);
        for (((lowest, highest), sum), value) in extremes.zip(&mut self.sum).zip(&self.latest) {
            *lowest = if *value < *lowest { *value } else { *lowest };
            *highest = if *value > *highest { *value } else { *highest };
            *sum += f64::from(*value) * f64::from(repeats);
        }
        for (counts, limit) in self.at_limit.iter_mut().zip(self.limits).filter(|(_, limit)| !limit.is_nan()) {
            for (count, value) in counts.iter_mut().zip(&self.latest) {
                *count += if *value == limit { repeats } else { 0 };
            }
        }
    }

    pub fn add_to(mut self, values: &mut [Vec<f32>; 4], stuck: &mut [TimeSpent; 2], first_person: usize) {
        self.count_latest();
        for (stuck, counts) in stuck.iter_mut().zip(&self.at_limit) {
            for (count, person) in counts.iter().zip(first_person..).filter(|(count, _)| **count > self.readings / 2) {
                stuck.add(person, 0, (*count).into());
            }
        }
        values[Measure::Mean as usize].extend(self.sum.iter().map(|sum| (sum / f64::from(self.readings)) as f32));
        values[Measure::Highest as usize].extend(self.highest);
        values[Measure::Lowest as usize].extend(self.lowest);
        values[Measure::Final as usize].extend(self.latest);
    }
}

/// The time that each person spends in each state of a Label or a Choice.
#[derive(Clone, Debug)]
pub(super) struct StateTracker {
    /// Each person's current state, and the step at which it began.
    held: Vec<(usize, u64)>,
    /// For each person and state, the step at which it was first entered and the steps spent in it.
    spent: Vec<Option<(u32, u32)>>,
    /// For each state, whether another member of the cast has entered it.
    pub others: Vec<bool>,
}

impl StateTracker {
    pub fn new(initial_states: &[f32], states: usize) -> Self {
        let held = initial_states.iter().map(|state| (*state as usize, 0)).collect();
        Self { held, spent: vec![None; initial_states.len() * states], others: vec![false; states] }
    }

    pub fn enter(&mut self, copy: usize, state: usize, step: u64) {
        let (left, since) = std::mem::replace(&mut self.held[copy], (state, step));
        self.spent[copy * self.others.len() + left].get_or_insert((since as u32, 0)).1 += (step - since) as u32;
    }

    pub fn add_to(
        mut self,
        time_in_state: &mut [TimeSpent],
        finals: &mut Vec<u16>,
        first_person: usize,
        last_step: u64,
    ) {
        finals.extend(self.held.iter().map(|(state, _)| *state as u16));
        (0..self.held.len()).for_each(|copy| self.enter(copy, 0, last_step + 1));
        for (spent, person) in self.spent.chunks(time_in_state.len()).zip(first_person..) {
            for (time, spent) in time_in_state.iter_mut().zip(spent) {
                spent.iter().for_each(|(entered, steps)| time.add(person, (*entered).into(), (*steps).into()));
            }
        }
    }
}
