//! The numbers that a catch-up integrates, and how each moves over one step.

use crate::{
    compile::{DynamicIndex, Limits, MemoryIndex, SentimentIndex},
    graph::Decay,
    runtime::{FeelingPush, Forces, decay_constant},
};

/// A number that changes with time by forces which other numbers decide.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow {
    pub kind: FlowKind,
    pub decay: Decay,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum FlowKind {
    Level(DynamicIndex),
    /// A learned part that a Sentiment has a steady push into.
    Feeling(SentimentIndex, FeelingPush),
    /// The amount of the steady records that a step makes, in a Memory whose records last `life` seconds.
    Records {
        memory: MemoryIndex,
        life: f64,
    },
    /// The mean pace of one of the mind's clocks over a step. Its `push` is the pace.
    Clock {
        clock: u32,
        /// Whether it dates steady records, which a step spaces evenly.
        is_sampled: bool,
    },
}

impl Flow {
    /// Its value after some ticks, in which its forces change evenly from `start` to `end`.
    pub fn advance(&self, old: f64, start: Forces, end: Forces, ticks: u64, tick_seconds: f64) -> f64 {
        let (forces, seconds) = (self.effective(start, end, ticks as f64, tick_seconds), ticks as f64 * tick_seconds);
        let moved = |old| match ticks {
            1 => forces.tick(self.decay, old, seconds),
            _ => forces.span(self.decay, old, seconds),
        };
        match self.kind {
            FlowKind::Level(_) => moved(old).clamp(self.limits.low.into(), self.limits.high.into()),
            // It fades by its date, as any other feeling does.
            FlowKind::Feeling(..) if start.push == 0.0 => old,
            FlowKind::Feeling(_, push) => push.limit(old, moved),
            FlowKind::Records { .. } => forces.push,
            FlowKind::Clock { .. } => forces.push.max(0.0),
        }
    }

    /// The steady forces that have the same effect. The quicker a value forgets, the more the late ones count.
    fn effective(&self, start: Forces, end: Forces, ticks: f64, tick_seconds: f64) -> Forces {
        // A tick is moved by the forces from before it, so the last of them is one tick short of `end`.
        let last = (ticks - 1.0) / ticks;
        let rate = decay_constant(self.decay, (start.pace + end.pace) / 2.0) * tick_seconds;
        match (self.kind, self.decay) {
            _ if start == end || ticks == 1.0 => start,
            (FlowKind::Records { life, .. }, _) => {
                start.toward(end, last * (1.0 - (life / (ticks * tick_seconds * end.pace)).min(1.0) / 2.0))
            }
            (_, Decay::Linear(_)) => Forces { rest: start.toward(end, last).rest, ..start.toward(end, last / 2.0) },
            _ if rate * ticks < 1e-4 => start.toward(end, last / 2.0),
            _ => start.toward(end, 1.0 / (ticks * libm::expm1(-rate)) - 1.0 / libm::expm1(-rate * ticks)),
        }
    }

    /// A number that changes when its motion bends: at an end of its range, or where a push overcomes a linear decay.
    pub fn regime(&self, value: f64, forces: Forces, tick_seconds: f64) -> u8 {
        let (low, high) = match self.kind {
            FlowKind::Level(_) => (self.limits.low.into(), self.limits.high.into()),
            FlowKind::Feeling(_, push) => (push.low, push.high),
            FlowKind::Records { .. } | FlowKind::Clock { .. } => return 0,
        };
        let next = || forces.tick(self.decay, value, tick_seconds);
        let is_pinned = value <= low && next() < low || value >= high && next() > high;
        let overcomes = matches!(self.decay, Decay::Linear(rate) if forces.push.abs() > rate * forces.pace);
        u8::from(is_pinned) | u8::from(overcomes) << 1
    }
}
