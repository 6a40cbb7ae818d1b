//! Follows one node for each person of a batch.

use super::{
    brief::Number,
    tally::{Measure, Stay},
};

/// Each list is by person, so that a reading is a few vector loops.
#[derive(Clone, Debug)]
pub(super) struct Gauge {
    latest: Vec<f32>,
    lowest: Vec<f32>,
    highest: Vec<f32>,
    sum: Vec<f32>,
    /// The readings at the low and at the high end of the range.
    at_limit: [Vec<u32>; 2],
    readings: u32,
}

impl Gauge {
    pub fn new(values: &[f32]) -> Self {
        let [latest, lowest, highest] = [(); 3].map(|()| values.to_vec());
        let (sum, at_limit) = (vec![0.0; values.len()], [(); 2].map(|()| vec![0; values.len()]));
        Self { latest, lowest, highest, sum, at_limit, readings: 0 }
    }

    /// Only the evenly spaced readings count toward a mean.
    pub fn read(&mut self, values: &[f32], number: &Number, counts: bool) {
        self.latest.copy_from_slice(values);
        for ((lowest, highest), value) in self.lowest.iter_mut().zip(&mut self.highest).zip(values) {
            *lowest = if *value < *lowest { *value } else { *lowest };
            *highest = if *value > *highest { *value } else { *highest };
        }
        if counts {
            self.readings += 1;
            self.sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            for (counts, limit) in self.at_limit.iter_mut().zip(number.limits).filter(|(_, limit)| !limit.is_nan()) {
                counts.iter_mut().zip(values).for_each(|(count, value)| *count += u32::from(*value == limit));
            }
        }
    }

    pub fn add_to(self, values: &mut [Vec<f32>; 4], stuck: &mut [Stay; 2], first_person: usize) {
        for (stuck, counts) in stuck.iter_mut().zip(&self.at_limit) {
            for (count, person) in counts.iter().zip(first_person..).filter(|(count, _)| 2 * **count > self.readings) {
                stuck.add(person, 0, (*count).into());
            }
        }
        // The bounds keep rounding from moving the mean of a node that stands still.
        let mean = |copy: usize| (self.sum[copy] / self.readings as f32).clamp(self.lowest[copy], self.highest[copy]);
        values[Measure::Mean as usize].extend((0..self.sum.len()).map(mean));
        values[Measure::Highest as usize].extend(self.highest);
        values[Measure::Lowest as usize].extend(self.lowest);
        values[Measure::Final as usize].extend(self.latest);
    }
}

/// The time that each person spends in each state of a Label or a Choice.
#[derive(Clone, Debug)]
pub(super) struct Stopwatch {
    /// By person: the state, and the step at which it began.
    held: Vec<(usize, u64)>,
    /// By person and state: the step of the first entry, and the steps spent.
    spent: Vec<Option<(u32, u32)>>,
    /// By state: whether another of the cast has entered it.
    pub others: Vec<bool>,
}

impl Stopwatch {
    pub fn new(born_in: &[f32], states: usize) -> Self {
        let held = born_in.iter().map(|state| (*state as usize, 0)).collect();
        Self { held, spent: vec![None; born_in.len() * states], others: vec![false; states] }
    }

    pub fn enter(&mut self, copy: usize, state: usize, step: u64) {
        let (left, since) = std::mem::replace(&mut self.held[copy], (state, step));
        self.spent[copy * self.others.len() + left].get_or_insert((since as u32, 0)).1 += (step - since) as u32;
    }

    pub fn add_to(mut self, stays: &mut [Stay], finals: &mut Vec<u16>, first_person: usize, last_step: u64) {
        finals.extend(self.held.iter().map(|(state, _)| *state as u16));
        (0..self.held.len()).for_each(|copy| self.enter(copy, 0, last_step + 1));
        for (spent, person) in self.spent.chunks(stays.len()).zip(first_person..) {
            for (stay, spent) in stays.iter_mut().zip(spent) {
                spent.iter().for_each(|(entered, steps)| stay.add(person, (*entered).into(), (*steps).into()));
            }
        }
    }
}
