//! Chooses the length of each step, solves for its end, and takes it back if it was too long.

use super::{
    absentee::{Absentee, Reading},
    averaging::Burst,
    branches::Branches,
    flow::FlowKind,
    loop_solver::Anderson,
    shown::{Baseline, News},
};
use crate::{
    compile::FLUSH,
    runtime::{Forces, decay_constant},
};
use std::mem::take;

// These are shares of a value's scale.
/// How far a step may end from where the trend of its forces said that it would.
const TOLERANCE: f64 = 5e-4;
/// How far a value may move in a step. Both ends of a longer one could miss what happens between them.
const STRIDE: f64 = 0.05;
/// The same for a step in which something bends, as a share of the value itself.
const STRIDE_AT_A_BEND: f64 = 0.002;
/// Less than this is the rounding of `f32`.
const NOISE: f64 = 5e-7;

const MOST_GUESSES: usize = 12;
/// A triggered event counts as this many trials, so that one that never stops firing is averaged like any oscillation.
const TRIALS_OF_AN_EVENT: usize = 16;

/// A hold lasts, and a test such as `Fear > 0` is true, until a value is exactly 0. That moment comes out right only if
/// the value's errors shrink with it all the way.
fn error_scale(scale: f64, old: f64, new: f64) -> f64 {
    if old == 0.0 { scale } else { scale.min(10.0 * old.abs().max(new.abs()).max(FLUSH.into())) }
}

pub(super) fn trend_between(start: Forces, end: Forces, ticks: u64) -> Forces {
    Forces::default().plus(end.plus(start, -1.0), 1.0 / ticks as f64)
}

/// What an integrator has learned of a character, for the one that goes on after a stop.
pub(super) struct Progress {
    /// The length of the next step, in ticks.
    wanted: f64,
    burst: Burst,
    trends: Vec<Forces>,
    peaks: Vec<f64>,
}

impl Progress {
    /// The tick after an event is a real one, since a `when` may be false for that tick alone.
    pub fn note_event(&mut self) {
        self.wanted = 1.0;
        self.burst.trials += TRIALS_OF_AN_EVENT;
    }
}

pub(super) struct Integrator<'a> {
    /// The tick at which it stops. Its triggers and picks are left to the caller there, who has the others' news.
    pub end: u64,
    /// If it is to stop once others should be told of it: what they know, and how far it is from that.
    baseline: Option<Baseline>,
    pub news: News,
    pub absentee: Absentee<'a>,
    /// Where it is, and where the latest trial ended.
    pub at: Reading,
    pub trial: Reading,
    pub branches: Branches,
    /// By flow: the change of its forces in a tick.
    pub trends: Vec<Forces>,
    /// By value: the largest that it has been, and the size against which its errors are measured.
    peaks: Vec<f64>,
    pub scales: Vec<f64>,
    /// By flow: the scale of its errors in this step, which shrinks as it fades.
    error_scales: Vec<f64>,
    /// By flow: its value at the end of the step, as guessed and as that guess makes it.
    guess: Vec<f64>,
    image: Vec<f64>,
}

impl<'a> Integrator<'a> {
    pub fn new(mut absentee: Absentee<'a>, now: u64, end: u64, baseline: Option<Baseline>) -> Self {
        let mut at = Reading::default();
        absentee.read(now, &[], &mut at);
        let (flows, values) = (at.forces.len(), at.values.len());
        let mut integrator = Self {
            end,
            baseline,
            news: News::default(),
            branches: absentee.branches(&at),
            absentee,
            trial: at.clone(),
            at,
            trends: vec![Forces::default(); flows],
            peaks: vec![0.0; values],
            scales: vec![0.0; values],
            error_scales: vec![0.0; flows],
            guess: vec![0.0; flows],
            image: vec![0.0; flows],
        };
        integrator.absentee.keep(&integrator.at);
        integrator
    }

    /// Whether a trigger has to fire, or others have to be told, before it goes on.
    pub fn is_stopped(&self) -> bool {
        !self.absentee.scratch.fired.is_empty() || self.news.amount >= 1.0
    }

    pub fn run(&mut self, earlier: Option<Box<Progress>>) -> Box<Progress> {
        let (mut wanted, mut burst) = match earlier.map(|boxed| *boxed) {
            Some(Progress { wanted, burst, trends, peaks }) => {
                (self.trends, self.peaks) = (trends, peaks);
                (wanted, burst)
            }
            None => (1.0, Burst::first(&self.at)),
        };
        self.rescale();
        let mut deadline = self.absentee.next_deadline(&self.at, 0.0);
        while self.at.now < self.end && !self.is_stopped() {
            // A jump is crossed in one real tick, so that a longer step does not take it for a slope.
            let room = (deadline - 1).min(self.end - self.at.now);
            let length = (wanted as u64).min(room).max(1);
            let (excess, branches) = self.try_step(length);
            burst.trials += 1;
            if length > 1 && excess > 1.0 {
                wanted = length as f64 * (0.8 / excess).clamp(0.1, 0.5);
                continue;
            }
            let growth = (0.9 / excess).min(2.0);
            if room > 0 {
                self.note_trends();
                if length >= wanted as u64 || growth < 1.0 {
                    wanted = length as f64 * growth;
                }
            }
            burst.add(&self.at, &self.trial);
            self.accept(branches);
            if burst.is_over() && !self.is_stopped() {
                burst = self.skip_ahead(burst);
            }
            deadline = self.absentee.next_deadline(&self.at, 0.0);
        }
        Box::new(Progress { wanted, burst, trends: take(&mut self.trends), peaks: take(&mut self.peaks) })
    }

    /// Takes the trends from the latest trial.
    pub fn note_trends(&mut self) {
        for (trend, (start, end)) in self.trends.iter_mut().zip(self.at.forces.iter().zip(&self.trial.forces)) {
            *trend = trend_between(*start, *end, self.trial.now - self.at.now);
        }
    }

    /// Moves on to the end of the latest trial.
    pub fn accept(&mut self, branches: Branches) {
        std::mem::swap(&mut self.at, &mut self.trial);
        self.branches = branches;
        let (Absentee { env, population, crowd, row, scratch, .. }, now) = (&mut self.absentee, self.at.now);
        if now < self.end {
            crowd.character(*row).test_triggers(&env.context(&population.roster).at(now), scratch);
        }
        if now < self.end && scratch.fired.is_empty() && self.absentee.end_picks(now) {
            let levels = self.at.values.clone();
            self.absentee.read(self.at.now, &levels, &mut self.at);
            self.branches = self.absentee.branches(&self.at);
        }
        self.absentee.keep(&self.at);
        self.news = self.news_at(now);
        self.rescale();
    }

    fn news_at(&self, now: u64) -> News {
        self.baseline.as_ref().map_or(News::default(), |baseline| baseline.news(&self.absentee, now))
    }

    /// `trial` is the reading before `at`.
    fn rescale(&mut self) {
        for (index, limits) in self.absentee.limits().enumerate() {
            let (size, span) = (self.at.values[index].abs(), f64::from(limits.high) - f64::from(limits.low));
            self.peaks[index] = self.peaks[index].max(size);
            // A value may use a small part of a wide range, and be magnified by a weight.
            let mut scale = (10.0 * self.peaks[index]).clamp(1e-3 * span.min(1.0), span);
            // Long steps would smother a loop that is taking off from almost nothing.
            let before = self.trial.values[index].abs();
            if before > 0.0 && size > before && size == self.peaks[index] {
                scale = scale.min(40.0 * size);
            }
            self.scales[index] = match self.absentee.flows.get(index).map(|flow| flow.kind) {
                Some(FlowKind::Records { .. }) => scale.max(size),
                Some(FlowKind::Clock { is_sampled: true, .. }) => 0.3 * (size + 0.01 * self.peaks[index]).max(1e-3),
                _ => scale,
            };
        }
    }

    /// Leaves the end of a step in `trial`. Returns about how many times too long it was.
    fn try_step(&mut self, ticks: u64) -> (f64, Branches) {
        let Some(error) = self.solve(ticks, &[]) else { return (4.0, self.branches) };
        let (mut stride, mut relative) = (0.0_f64, 0.0_f64);
        for ((old, new), scale) in self.at.values.iter().zip(&self.trial.values).zip(&self.scales) {
            let moved = (new - old).abs();
            stride = stride.max(moved / scale);
            relative = relative.max(moved / scale.min(old.abs().max(new.abs()) + 1e-3 * scale));
        }
        let (excess, branches) = (error.max(stride / STRIDE), self.absentee.branches(&self.trial));
        let passed_over = (branches.starts, branches.events) != (self.branches.starts, self.branches.events)
            || self.news_at(self.trial.now).amount > 2.0
            || branches.bends != self.branches.bends && relative > STRIDE_AT_A_BEND;
        (if passed_over { excess.max(1.6) } else { excess }, branches)
    }

    /// Finds the end of a step whose forces lead to that same end, but for the flows whose end is `given`. Returns about
    /// how many times too long the step is, by how far that end is from the prediction.
    pub fn solve(&mut self, ticks: u64, given: &[Option<f64>]) -> Option<f64> {
        let Self { absentee, at, trial, trends, scales, error_scales, guess, image, .. } = self;
        absentee.take_ranges(at);
        let (tick, given) = (absentee.env.tape.seconds, |index: usize| given.get(index).copied().flatten());
        for (index, flow) in absentee.flows.iter().enumerate() {
            let (start, mut end) = (at.forces[index], at.forces[index].plus(trends[index], ticks as f64));
            end.pace = end.pace.max(0.0);
            guess[index] = given(index).unwrap_or_else(|| flow.advance(at.values[index], start, end, ticks, tick));
            error_scales[index] = error_scale(scales[index], at.values[index], guess[index]);
        }
        let (prediction, mut anderson) = (guess.clone(), Anderson::default());
        for tried in 1..=MOST_GUESSES {
            absentee.place(at, ticks, guess);
            absentee.read(at.now + ticks, guess, trial);
            if ticks == 1 {
                return Some(0.0);
            }
            let (mut is_solved, mut error) = (true, 0.0_f64);
            for (index, flow) in absentee.flows.iter().enumerate() {
                let (start, scale) = (at.forces[index], error_scales[index]);
                image[index] = given(index)
                    .unwrap_or_else(|| flow.advance(at.values[index], start, trial.forces[index], ticks, tick));
                let allowed = match tried {
                    1 => 0.0,
                    MOST_GUESSES => TOLERANCE / 5.0,
                    // A loop of quick values can be slow, and it magnifies their errors by as much.
                    _ => TOLERANCE / 5.0 / (1.0 + decay_constant(flow.decay, start.pace) * tick * ticks as f64),
                };
                let noise = NOISE * scale.max(image[index].abs());
                is_solved &= (image[index] - guess[index]).abs() <= (allowed * scale).max(noise);
                error = error.max(((image[index] - prediction[index]).abs() - noise) / scale);
            }
            if is_solved {
                return Some((error / TOLERANCE).sqrt());
            }
            anderson.improve(guess, image, error_scales);
            if !guess.iter().all(|value| value.is_finite()) {
                break;
            }
        }
        None
    }
}
