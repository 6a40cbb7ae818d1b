//! The results of a survey: values, distributions, shares of states, and CSV.

use super::{Measure, PassRate, Share, Survey};
use crate::lab::{csv_text, export::csv_trace::io_error};
use std::io;

/// How one measure of a node is spread over the people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// The least value that anyone has.
    pub low: f32,
    /// The greatest value that anyone has.
    pub high: f32,
    /// Half of them have no more than this.
    pub median: f32,
    /// The 5th percentile.
    pub p5: f32,
    /// The 95th percentile. Nine in ten people are between `p5` and this.
    pub p95: f32,
    /// How many fall in each equal part of the way from `low` to `high`. If all are equal, they are in the middle.
    pub bins: Vec<usize>,
}

impl Distribution {
    /// The bin that a value falls in.
    pub fn bin_of(&self, value: f32) -> usize {
        let share = if self.low < self.high { (value - self.low) / (self.high - self.low) } else { 0.5 };
        ((share * self.bins.len() as f32) as usize).min(self.bins.len() - 1)
    }
}

impl Survey {
    /// The nodes with a number that moved in anyone's run, in the graph's order.
    pub fn moved(&self) -> impl Iterator<Item = &str> {
        let numbers = self.setup.numbers.iter().zip(&self.tally.values);
        let moved = numbers.filter(|(_, values)| values[Measure::Lowest as usize] != values[Measure::Highest as usize]);
        moved.map(|(number, _)| self.setup.name(number.node))
    }

    /// A measure of a node for each person. It is `None` for a node without a number, and for an appraisal.
    pub fn values(&self, node: &str, measure: Measure) -> Option<&[f32]> {
        Some(&self.tally.values[self.setup.number(node)?][measure as usize])
    }

    /// The same as a histogram with at least one bin, once anyone has been played.
    pub fn distribution(&self, node: &str, measure: Measure, bins: usize) -> Option<Distribution> {
        let mut values = self.values(node, measure)?.to_vec();
        let last = values.len().checked_sub(1)?;
        let [low, high, median, p5, p95] = [0, last, last / 2, last / 20, last - last / 20]
            .map(|rank| *values.select_nth_unstable_by(rank, f32::total_cmp).1);
        let mut distribution = Distribution { low, high, median, p5, p95, bins: vec![0; bins.max(1)] };
        for value in values {
            let bin = distribution.bin_of(value);
            distribution.bins[bin] += 1;
        }
        Some(distribution)
    }

    /// Each Label and Choice, with the use of each of its states.
    pub fn shares(&self) -> impl Iterator<Item = (&str, Vec<Share<'_>>)> {
        let steps = self.played().max(1) as f64 * (self.setup.last_reading + 1) as f64;
        self.setup.state_nodes.iter().zip(&self.tally.time_in_state).map(move |((node, _), time_in_state)| {
            let states = self.scene().program().states(*node).unwrap_or_default().iter().zip(time_in_state);
            let shares = states.map(|(state, time)| Share {
                state,
                fraction: time.total as f64 / steps,
                people: time.people,
                example: time.example,
            });
            (self.setup.name(*node), shares.collect())
        })
    }

    /// The state of a person's Label or Choice at the last step.
    pub fn final_state(&self, node: &str, person: usize) -> Option<&str> {
        let program = self.scene().program();
        let index = self.setup.state_node_at(program.graph().position(node)?)?;
        let state = *self.tally.final_states[index].get(person)?;
        Some(&program.states(self.setup.state_nodes[index].0).ok()?[usize::from(state)])
    }

    /// One for each Expect, in the timeline's order.
    pub fn pass_rates(&self) -> &[PassRate] {
        &self.tally.pass_rates
    }

    /// Writes a row for each person: its number, its personality, each measure of each node that moved, and its
    /// final states.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let measured = self.moved().flat_map(|node| Measure::ALL.iter().map(move |measure| (node, *measure)));
        let measured: Vec<_> = measured.map(|(node, measure)| (node, measure, self.values(node, measure))).collect();
        let state_nodes: Vec<&str> = self.setup.state_nodes.iter().map(|(node, _)| self.setup.name(*node)).collect();
        let header = ["person"].into_iter().chain(self.varied()).map(csv_text);
        let header = header.chain(measured.iter().map(|(node, measure, _)| format!("{} {node}", measure.name())));
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(header.chain(state_nodes.iter().map(|node| format!("final {node}")))).map_err(io_error)?;
        for person in 0..self.played() {
            let row = [person.to_string()].into_iter().chain(self.personality(person).map(|(_, it)| it.to_string()));
            let row = row.chain(measured.iter().filter_map(|(.., values)| Some((*values)?[person].to_string())));
            let states = state_nodes.iter().filter_map(|node| self.final_state(node, person).map(csv_text));
            writer.write_record(row.chain(states)).map_err(io_error)?;
        }
        writer.flush()
    }
}
