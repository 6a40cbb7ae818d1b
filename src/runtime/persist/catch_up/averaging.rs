//! Skips ahead by averages, for a character whose steps stay short because something in it goes on oscillating.
//!
//! Steps are counted in bursts. After a burst, what oscillates is left where it is, and what it feeds moves on under the
//! mean of its forces. The rest is integrated as in any other step.

use super::{
    absentee::Reading,
    flow::FlowKind,
    integrator::{Integrator, trend_between},
};
use crate::runtime::{Forces, decay_constant};

/// The bursts that are lived in full, which is enough for anything that settles.
const FULL_BURSTS: u32 = 12;
/// After this many, skips grow whatever they pass over, so that no absence takes long.
const CAREFUL_BURSTS: u32 = 256;
/// The share of its scale by which a skip may move a value.
const STRIDE: f64 = 0.01;
/// After this many trials, a skip ends with the next step that it keeps.
const MOST_TRIALS: u32 = 128;

/// The course of one value over a burst.
#[derive(Clone, Copy)]
struct Course {
    first: f64,
    lowest: f64,
    highest: f64,
    travelled: f64,
}

impl Course {
    fn oscillates(&self, last: f64) -> bool {
        let breadth = self.highest - self.lowest;
        self.travelled > 4.0 * breadth && (last - self.first).abs() < 0.9 * breadth
    }
}

fn distance(from: Forces, to: Forces) -> Forces {
    let Forces { rest, push, pace } = to.plus(from, -1.0);
    Forces { rest: rest.abs(), push: push.abs(), pace: pace.abs() }
}

pub(super) struct Burst {
    number: u32,
    pub trials: usize,
    ticks: u64,
    courses: Vec<Course>,
    /// By flow: its forces, added up over the ticks.
    totals: Vec<Forces>,
    /// By flow: its first forces, and the sum of the sizes of their changes.
    first_forces: Vec<Forces>,
    changes: Vec<Forces>,
    /// The length of the skip before it, in ticks.
    skipped: u64,
}

impl Burst {
    pub fn first(at: &Reading) -> Self {
        let course = |value: &f64| Course { first: *value, lowest: *value, highest: *value, travelled: 0.0 };
        let (courses, totals) = (at.values.iter().map(course).collect(), vec![Forces::default(); at.forces.len()]);
        let (first_forces, changes) = (at.forces.clone(), totals.clone());
        Self { number: 1, trials: 0, ticks: 0, courses, totals, first_forces, changes, skipped: 0 }
    }

    pub fn add(&mut self, from: &Reading, to: &Reading) {
        let ticks = (to.now - from.now) as f64;
        self.ticks += to.now - from.now;
        for (total, (start, end)) in self.totals.iter_mut().zip(from.forces.iter().zip(&to.forces)) {
            *total = total.plus(start.toward(*end, (ticks - 1.0) / ticks / 2.0), ticks);
        }
        for (sum, (start, end)) in self.changes.iter_mut().zip(from.forces.iter().zip(&to.forces)) {
            *sum = sum.plus(distance(*start, *end), 1.0);
        }
        for (course, (old, new)) in self.courses.iter_mut().zip(from.values.iter().zip(&to.values)) {
            (course.lowest, course.highest) = (course.lowest.min(*new), course.highest.max(*new));
            course.travelled += (new - old).abs();
        }
    }

    /// Whether a flow's forces have each gone one way, so that they need no averaging.
    fn is_smooth(&self, flow: usize, last: &Reading) -> bool {
        let (all, net) = (self.changes[flow], distance(self.first_forces[flow], last.forces[flow]));
        all.rest <= 1.1 * net.rest && all.push <= 1.1 * net.push && all.pace <= 1.1 * net.pace
    }

    pub fn is_over(&self) -> bool {
        self.trials >= 512 + 4 * self.totals.len()
    }
}

impl Integrator<'_> {
    /// Skips as far as a burst justifies, and returns the next one. The last ticks before the end are always lived.
    pub fn skip_ahead(&mut self, burst: Burst) -> Burst {
        let room = (self.end - self.at.now).saturating_sub(burst.ticks.saturating_mul(2));
        let overdue = libm::exp2(f64::from(burst.number.saturating_sub(CAREFUL_BURSTS)) / 4.0) - 1.0;
        let forced = ((burst.ticks as f64 * overdue) as u64).min(room);
        let wanted = burst.skipped.max(burst.ticks).saturating_mul(2).min(room);
        let start = self.at.clone();
        // A trigger would stop a careful skip, and the forced one would never come.
        if burst.number >= FULL_BURSTS && (forced == 0 || self.absentee.env.plan().triggers.is_empty()) {
            self.skip_carefully(&burst, &start, start.now + wanted);
        }
        if self.at.now < start.now + forced {
            let ticks = start.now + forced - self.at.now;
            let values = (0..start.forces.len()).map(|flow| self.averaged(&burst, &start, flow, ticks));
            let values: Vec<f64> = values.collect();
            self.absentee.place(&self.at, ticks, &values);
            self.absentee.read(self.at.now + ticks, &values, &mut self.trial);
            self.accept(self.absentee.branches(&self.trial));
        }
        Burst { number: burst.number + 1, skipped: self.at.now - start.now, ..Burst::first(&self.at) }
    }

    /// Steps from `start`, where a burst ended, toward `end`, until the burst's means may be out of date.
    fn skip_carefully(&mut self, burst: &Burst, start: &Reading, end: u64) {
        let smooth: Vec<bool> = (0..start.forces.len()).map(|flow| burst.is_smooth(flow, start)).collect();
        for (trend, (first, last)) in self.trends.iter_mut().zip(burst.first_forces.iter().zip(&start.forces)) {
            *trend = trend_between(*first, *last, burst.ticks);
        }
        let (mut wanted, mut is_last) = (u64::MAX, false);
        let mut deadline = self.absentee.next_deadline(&self.at, burst.ticks as f64 / 4.0);
        for tried in 1.. {
            let ticks = wanted.min(deadline - 1).min(end - self.at.now);
            if ticks == 0 {
                return;
            }
            let given = |flow: usize| (!smooth[flow]).then(|| self.averaged(burst, start, flow, ticks));
            let given: Vec<Option<f64>> = (0..smooth.len()).map(given).collect();
            let excess = self.solve(ticks, &given).unwrap_or(4.0);
            // A push that starts or stops may start a timer, whose very tick matters.
            let is_switched = |flow: usize| (self.at.forces[flow].push == 0.0) != (self.trial.forces[flow].push == 0.0);
            let branches = self.absentee.branches(&self.trial);
            let is_rough = excess > 1.0
                || branches.events != self.branches.events
                || (0..smooth.len()).any(|flow| smooth[flow] && is_switched(flow));
            let mut steady = (0..start.values.len()).filter(|at| !burst.courses[*at].oscillates(start.values[*at]));
            let is_far = steady.any(|at| (self.trial.values[at] - start.values[at]).abs() > STRIDE * self.scales[at]);
            is_last |= is_far && (!is_rough || ticks == 1) || tried >= MOST_TRIALS;
            if ticks > 1 && (is_rough || is_far) {
                wanted = ticks / 2;
                continue;
            }
            self.note_trends();
            self.accept(branches);
            if is_last || self.is_stopped() {
                return;
            }
            wanted = (ticks as f64 * (0.9 / excess).clamp(1.0, 2.0)).ceil() as u64;
            deadline = self.absentee.next_deadline(&self.at, burst.ticks as f64 / 4.0);
        }
    }

    /// A flow's value some ticks from now, under its mean forces in a burst that ended at `start`.
    fn averaged(&self, burst: &Burst, start: &Reading, index: usize, ticks: u64) -> f64 {
        let (tick, flow, value) = (self.absentee.env.tape.seconds, &self.absentee.flows[index], self.at.values[index]);
        let mean = Forces::default().plus(burst.totals[index], 1.0 / burst.ticks as f64);
        // One that forgets more slowly than a burst lasts only ripples, on its way to its mean level.
        let forgotten = decay_constant(flow.decay, mean.pace) * tick * burst.ticks as f64;
        let stays = burst.courses[index].oscillates(start.values[index]) && !(forgotten > 0.0 && forgotten < 1.0);
        match flow.kind {
            FlowKind::Level(_) | FlowKind::Feeling(..) if stays => value,
            _ => flow.advance(value, mean, mean, ticks, tick),
        }
    }
}
