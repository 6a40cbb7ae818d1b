//! The course of each feeling toward a subject, in bounded memory, for plots.

use super::{
    Playback,
    extremes::{Extremes, Point},
    trace::Presence,
};
use crate::{Id, NodeId, lab::Feelings};
use std::collections::BTreeMap;

/// About the most samples that all the lines hold together.
const BUDGET: u64 = 500_000;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The value before the entries of the first step.
    pub start: f32,
    pub points: Vec<Point>,
    extremes: Extremes,
    latest: Point,
}

impl Line {
    /// A line that is flat at `start` for as long as the character has been present so far.
    fn new(start: f32, presences: &[Presence], now: u64) -> Self {
        let ends =
            presences.iter().flat_map(|presence| [*presence.start(), *presence.end().min(&now.saturating_sub(1))]);
        let has_past = |step: &u64| *step < now && presences.iter().any(|presence| presence.contains(step));
        let mut points = Vec::from_iter(ends.filter(has_past).map(|step| (step, start)));
        points.dedup();
        Self { start, points, extremes: Extremes::NONE, latest: (now, start) }
    }

    /// Makes a sample of the latest reading.
    fn keep(&mut self) {
        let previous = self.points.last().copied();
        if previous.is_none_or(|(step, _)| step < self.latest.0) {
            self.points.extend(self.extremes.take_beyond(previous.unwrap_or(self.latest).1, self.latest.1));
            self.points.push(self.latest);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FeelingLines {
    pub feelings: Feelings,
    /// By position in the cast.
    pub cast: Vec<BTreeMap<(NodeId, Id), Line>>,
    /// The world before the entries of the first step.
    before: Playback,
    last: u64,
    kept: u64,
}

impl FeelingLines {
    pub fn new(before: Playback, characters: usize, last: u64) -> Self {
        let feelings = Feelings::new(before.scene());
        Self { feelings, cast: vec![BTreeMap::new(); characters], before, last, kept: 0 }
    }

    /// Reads a step that `presences` covers already. The more lines there are, the fewer samples each keeps.
    pub fn follow(&mut self, playback: &Playback, presences: &[Vec<Presence>], is_sample: bool) {
        let (now, count) = (playback.step(), self.cast.iter().map(BTreeMap::len).sum::<usize>() as u64);
        let spacing = self.last.saturating_mul(count) / BUDGET;
        let is_due = now == self.last || is_sample && now - self.kept >= spacing;
        if is_due {
            self.kept = now;
        }
        for ((lines, presences), name) in
            self.cast.iter_mut().zip(presences).zip(playback.scene().scenario().cast.names())
        {
            let Some(presence) = presences.last().filter(|presence| presence.contains(&now)) else {
                lines.values_mut().for_each(Line::keep);
                continue;
            };
            let has_arrived = *presence.start() == now;
            let read = |line: &mut Line, felt: Option<f32>| {
                line.latest = (now, felt.unwrap_or(line.latest.1));
                line.extremes.read(line.latest);
                if is_due || has_arrived {
                    line.keep();
                }
            };
            let who = (name, has_arrived && presences.len() == 1);
            self.feelings.follow([&self.before, playback], who, lines, |start| Line::new(start, presences, now), read);
        }
    }
}
