//! Skips ahead by averages, for a character whose steps stay short because something in it goes on oscillating.
//!
//! Steps are counted in bursts. After a burst, what oscillates is left where it is, and the rest moves on under the mean
//! of its forces.

use super::{absentee::Reading, flow::FlowKind, integrator::Integrator};
use crate::runtime::{Forces, decay_constant};

/// The bursts that are lived in full, which is enough for anything that settles.
const FULL_BURSTS: u32 = 12;
/// After this many, skips grow whatever they pass over, so that no absence takes long.
const CAREFUL_BURSTS: u32 = 256;
/// The share of its scale by which a skip may move a value.
const STRIDE: f64 = 0.01;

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

pub(super) struct Burst {
    number: u32,
    pub trials: usize,
    ticks: u64,
    courses: Vec<Course>,
    /// By flow: its forces, added up over the ticks.
    totals: Vec<Forces>,
    /// The length of the skip before it, in ticks.
    skipped: u64,
}

impl Burst {
    pub fn first(at: &Reading) -> Self {
        let course = |value: &f64| Course { first: *value, lowest: *value, highest: *value, travelled: 0.0 };
        let (courses, totals) = (at.values.iter().map(course).collect(), vec![Forces::default(); at.forces.len()]);
        Self { number: 1, trials: 0, ticks: 0, courses, totals, skipped: 0 }
    }

    pub fn add(&mut self, from: &Reading, to: &Reading) {
        let ticks = (to.now - from.now) as f64;
        self.ticks += to.now - from.now;
        for (total, (start, end)) in self.totals.iter_mut().zip(from.forces.iter().zip(&to.forces)) {
            *total = total.plus(start.toward(*end, (ticks - 1.0) / ticks / 2.0), ticks);
        }
        for (course, (old, new)) in self.courses.iter_mut().zip(from.values.iter().zip(&to.values)) {
            (course.lowest, course.highest) = (course.lowest.min(*new), course.highest.max(*new));
            course.travelled += (new - old).abs();
        }
    }

    pub fn is_over(&self) -> bool {
        self.trials >= 512 + 4 * self.totals.len()
    }
}

impl Integrator<'_> {
    /// Skips as far as a burst justifies, and returns the next one. The last ticks before `end` are always lived.
    pub fn skip_ahead(&mut self, burst: Burst, end: u64) -> Burst {
        let room = (end - self.at.now).saturating_sub(burst.ticks.saturating_mul(2));
        let overdue = libm::exp2(f64::from(burst.number.saturating_sub(CAREFUL_BURSTS)) / 4.0) - 1.0;
        let forced = ((burst.ticks as f64 * overdue) as u64).min(room);
        let deadline = self.absentee.next_deadline(&self.at, burst.ticks as f64 / 4.0);
        let mut ticks = burst.skipped.max(burst.ticks).saturating_mul(2).min(deadline - 1).min(room).max(forced);
        if burst.number < FULL_BURSTS || ticks == 0 {
            return Burst { number: burst.number + 1, ..Burst::first(&self.at) };
        }
        while self.try_skip(&burst, ticks) > STRIDE && ticks > forced.max(1) {
            ticks = (ticks / 2).max(forced);
        }
        self.accept(self.absentee.branches(&self.trial));
        Burst { number: burst.number + 1, skipped: ticks, ..Burst::first(&self.at) }
    }

    /// Leaves the end of a skip in `trial`. Returns the furthest that it moved a value which does not oscillate.
    fn try_skip(&mut self, burst: &Burst, ticks: u64) -> f64 {
        let (tick, at) = (self.absentee.env.tape.seconds, &self.at);
        let oscillates = |index: usize| burst.courses[index].oscillates(at.values[index]);
        let values = self.absentee.flows.iter().enumerate().map(|(index, flow)| {
            let mean = Forces::default().plus(burst.totals[index], 1.0 / burst.ticks as f64);
            // One that forgets more slowly than a burst lasts only ripples, on its way to its mean level.
            let forgotten = decay_constant(flow.decay, mean.pace) * tick * burst.ticks as f64;
            let is_slow = forgotten > 0.0 && forgotten < 1.0;
            match flow.kind {
                FlowKind::Level(_) | FlowKind::Feeling(..) if oscillates(index) && !is_slow => at.values[index],
                _ => flow.advance(at.values[index], mean, mean, ticks, tick),
            }
        });
        let values: Vec<f64> = values.collect();
        self.absentee.place(at, ticks, &values);
        self.absentee.read(at.now + ticks, &values, &mut self.trial);
        let steady = (0..at.values.len()).filter(|index| !oscillates(*index));
        steady.map(|index| (self.trial.values[index] - at.values[index]).abs() / self.scales[index]).fold(0.0, f64::max)
    }
}
