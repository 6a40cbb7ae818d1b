//! Lowers a plan, for one length of tick, to the flat list of steps that the kernel runs.

use crate::{
    Tick,
    compile::{
        code::Limits,
        plan::{DynamicPlan, Level, Plan},
    },
    graph::Decay,
};
use std::{f64::consts::LN_2, ops::Range};

#[derive(Debug)]
pub(crate) struct Tape {
    pub seconds: f64,
    /// The plan's hot columns, and then the carries.
    pub hot_columns: usize,
    pub steps: Vec<Step>,
    /// How many columns of a later block each step asks the cache for.
    pub fetched_each_step: usize,
    pub terms: Vec<Term>,
    /// The columns whose new values wait aside until every step has read the old ones.
    pub deferred: Vec<u32>,
    pub fading_sums: Vec<FadingSum>,
    /// By Sentiment: the share of a sum that fades in a tick.
    pub sum_fractions: Vec<f32>,
    /// By dynamic node.
    pub carries: Vec<Option<u32>>,
    /// By Label.
    pub dwell_ticks: Vec<f32>,
}

/// One tick of one Emotion, Mood or Drive.
#[derive(Debug)]
pub(crate) struct Step {
    pub column: u32,
    /// Its index in `deferred`, unless it is written in place.
    pub aside: Option<u32>,
    pub terms: Range<usize>,
    pub gain: Option<u32>,
    pub pace: Option<u32>,
    /// The column that counts down, and the ticks that it starts from.
    pub hold: Option<(u32, f32)>,
    pub rest: Level,
    pub law: Law,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub column: u32,
    /// The edge's weight, scaled to one tick.
    pub weight: f32,
}

/// How a value returns to rest. A carry column keeps what rounding would lose from small steps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Law {
    /// The usual Emotion: a half-life toward 0, which is also its low end. Keeps this share.
    Fade {
        kept: f32,
    },
    /// Closes this share of the distance.
    HalfLife {
        fraction: f32,
        carry: Option<u32>,
    },
    /// Closes at most this much of the distance.
    Linear {
        stride: f32,
        carry: u32,
    },
    Never {
        carry: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FadingSum {
    pub bit: u64,
    pub column: u32,
    pub fraction: f32,
    pub limits: Limits,
}

/// The share of the distance to rest that a half-life closes in a tick.
fn fraction(half_life: f64, seconds: f64) -> f64 {
    -libm::expm1(-LN_2 * seconds / half_life)
}

/// Whether plain steps could stall further from rest than 0.01% of the range.
fn stalls(limits: Limits, fraction: f64) -> bool {
    let largest = limits.low.abs().max(limits.high.abs());
    f64::from(largest - largest.next_down()) / 2.0 / fraction > 1e-4 * f64::from(limits.high - limits.low)
}

impl Tape {
    pub fn new(plan: &Plan, tick: Tick) -> Self {
        let seconds = tick.as_seconds();
        let sum_fraction =
            |decay| if let Decay::HalfLife(half_life) = decay { fraction(half_life, seconds) as f32 } else { 0.0 };
        let fading = plan.sentiments.iter().zip(0..).filter(|(sentiment, _)| sentiment.decay != Decay::Never);

        let mut tape = Self {
            seconds,
            hot_columns: plan.hot_columns as usize,
            steps: Vec::with_capacity(plan.dynamics.len()),
            fetched_each_step: 0,
            terms: Vec::new(),
            deferred: Vec::new(),
            fading_sums: fading
                .map(|(sum, index)| FadingSum {
                    bit: super::mind::sentiment_bit(index),
                    column: sum.column,
                    fraction: sum_fraction(sum.decay),
                    limits: sum.limits,
                })
                .collect(),
            sum_fractions: plan.sentiments.iter().map(|sentiment| sum_fraction(sentiment.decay)).collect(),
            carries: vec![None; plan.dynamics.len()],
            dwell_ticks: plan
                .labels
                .iter()
                .map(|label| label.dwell.map_or(0.0, |(_, dwell)| tick.countdown(dwell)))
                .collect(),
        };
        for (index, in_place) in schedule(plan) {
            tape.add_step(index, &plan.dynamics[index], in_place);
        }
        tape.fetched_each_step = tape.hot_columns.div_ceil(tape.steps.len().max(1));
        tape
    }

    fn add_step(&mut self, index: usize, node: &DynamicPlan, in_place: bool) {
        let seconds = self.seconds;
        let mut carry = || {
            self.hot_columns += 1;
            *self.carries[index].insert(self.hot_columns as u32 - 1)
        };
        let (law, push_seconds) = match node.decay {
            Decay::HalfLife(half_life) => {
                let fraction = fraction(half_life, seconds);
                let braked = node.pace.is_some() || node.hold.is_some();
                let law = match ((braked || stalls(node.limits, fraction)).then(carry), node.rest) {
                    (None, Level::Shared(0.0)) if node.limits.low == 0.0 => Law::Fade { kept: (1.0 - fraction) as f32 },
                    (carry, _) => Law::HalfLife { fraction: fraction as f32, carry },
                };
                (law, fraction * half_life / LN_2)
            }
            Decay::Linear(rate) => (Law::Linear { stride: (rate * seconds) as f32, carry: carry() }, seconds),
            Decay::Never => (Law::Never { carry: carry() }, seconds),
        };
        let first = self.terms.len();
        self.terms.extend(
            node.pushes.iter().map(|(column, weight)| Term { column: *column, weight: (weight * push_seconds) as f32 }),
        );
        let aside = (!in_place).then(|| {
            self.deferred.push(node.column);
            self.deferred.len() as u32 - 1
        });
        let hold = node.hold.map(|(timer, hold)| (timer, Tick::seconds(seconds).countdown(hold)));
        let DynamicPlan { column, pace, gain, rest, limits, .. } = *node;
        self.steps.push(Step { column, aside, terms: first..self.terms.len(), gain, pace, hold, rest, law, limits });
    }
}

/// Orders the dynamic nodes so that most are written after their last reader, and so can be written
/// in place. Only a loop makes one wait aside.
fn schedule(plan: &Plan) -> Vec<(usize, bool)> {
    let mut owner = vec![None; plan.hot_columns as usize];
    for (index, node) in plan.dynamics.iter().enumerate() {
        owner[node.column as usize] = Some(index);
    }
    let sources = |index: usize| {
        let owners = plan.dynamics[index].pushes.iter().filter_map(|(column, _)| owner[*column as usize]);
        owners.filter(move |source| *source != index)
    };
    let count = plan.dynamics.len();
    let mut readers_left = vec![0_u32; count];
    for source in (0..count).flat_map(sources) {
        readers_left[source] += 1;
    }
    let mut free: Vec<usize> = (0..count).rev().filter(|index| readers_left[*index] == 0).collect();
    // A node with many readers and many sources is on many loops, so setting it aside frees the most.
    let mut busiest: Vec<usize> = (0..count).collect();
    busiest.sort_by_cached_key(|index| std::cmp::Reverse(readers_left[*index] as usize * sources(*index).count()));
    let (mut done, mut order, mut unblocked) = (vec![false; count], Vec::with_capacity(count), busiest.into_iter());
    while let Some(index) = free.pop().or_else(|| unblocked.find(|index| !done[*index])) {
        done[index] = true;
        order.push((index, readers_left[index] == 0));
        for source in sources(index) {
            readers_left[source] -= 1;
            if readers_left[source] == 0 && !done[source] {
                free.push(source);
            }
        }
    }
    order
}
