//! How one value moves under its decay and a steady push, in `f64`. The kernel does the same for blocks.

use crate::graph::Decay;
use std::f64::consts::LN_2;

/// What acts on a value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Forces {
    /// The level that it decays toward.
    pub rest: f64,
    /// In units a second, after any gain.
    pub push: f64,
    /// What multiplies the speed of its decay.
    pub pace: f64,
}

/// The share of its distance from rest that a value loses in a second, at an instant.
pub(crate) fn decay_constant(decay: Decay, pace: f64) -> f64 {
    match decay {
        Decay::HalfLife(half_life) if pace > 0.0 => LN_2 / half_life * pace,
        Decay::HalfLife(_) | Decay::Linear(_) | Decay::Never => 0.0,
    }
}

/// How long a steady push counts for: the time, less what a half-life takes back within it.
pub(crate) fn push_seconds(decay: Decay, pace: f64, seconds: f64) -> f64 {
    let constant = decay_constant(decay, pace);
    if constant * seconds < 1e-12 { seconds } else { -libm::expm1(-constant * seconds) / constant }
}

impl Forces {
    /// Adds a multiple of others.
    pub fn plus(self, other: Self, times: f64) -> Self {
        let Self { rest, push, pace } = self;
        Self { rest: rest + other.rest * times, push: push + other.push * times, pace: pace + other.pace * times }
    }

    /// The forces a share of the way to others.
    pub fn toward(self, other: Self, share: f64) -> Self {
        self.plus(other.plus(self, -1.0), share)
    }

    /// A value after one tick, before its clamp.
    pub fn tick(self, decay: Decay, old: f64, seconds: f64) -> f64 {
        let counted = push_seconds(decay, self.pace, seconds);
        let pushed = old + self.push * counted;
        match decay {
            Decay::HalfLife(_) => {
                let lost = (decay_constant(decay, self.pace).min(f64::MAX) * counted).min(1.0);
                pushed + (self.rest - old) * if counted == 0.0 { 1.0 } else { lost }
            }
            Decay::Linear(rate) => {
                let stride = rate * seconds * self.pace;
                self.rest.max(pushed - stride).min(pushed + stride)
            }
            Decay::Never => pushed,
        }
    }

    /// A value after many short ticks, before its clamp.
    pub fn span(self, decay: Decay, old: f64, seconds: f64) -> f64 {
        let Decay::Linear(rate) = decay else { return self.tick(decay, old, seconds) };
        // A linear decay helps the push until the value is at rest, and works against it from there.
        let (rate, gap) = (rate * self.pace, self.rest - old);
        let closing = rate + self.push * gap.signum();
        if gap != 0.0 && closing * seconds < gap.abs() {
            return old + gap.signum() * closing * seconds;
        }
        let after = if gap == 0.0 { seconds } else { seconds - gap.abs() / closing };
        self.rest + (self.push - self.push.max(-rate).min(rate)) * after
    }
}
