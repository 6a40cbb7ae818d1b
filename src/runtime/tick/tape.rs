//! Lowers a plan, for one length of tick, to the flat list of steps that the kernel runs.

use super::{Run, Tick, Timer, schedule};
use crate::{
    compile::{
        Derivation, DynamicIndex, DynamicPlan, Input, LabelIndex, Level, Limits, Plan, Relation, SentimentIndex,
        SentimentPlan, Slot, SumMask,
    },
    graph::Decay,
    runtime::fading_inputs,
};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::{collections::BTreeSet, f64::consts::LN_2};

#[derive(Debug)]
pub(crate) struct Tape {
    pub seconds: f64,
    /// The plan's hot columns, and then the carries and the laps of long timers.
    pub hot_columns: usize,
    pub runs: Vec<Run>,
    /// The columns that a tick reads, and that no step asks the cache for.
    pub fetched: Vec<u32>,
    pub fetched_cold: Vec<u32>,
    /// The columns whose old values are set aside for later steps to read.
    pub set_aside: FxHashMap<u32, u32>,
    pub fading_sums: Vec<FadingSum>,
    /// The share of a sum that fades in a tick.
    pub sum_fractions: IndexVec<SentimentIndex, f32>,
    /// The sums of Sentiments that can be other than 0 with no stored feeling toward a neighbour.
    pub always_summed: SumMask,
    /// The sums that depend on who is near, and those of Memories.
    pub near_sums: SumMask,
    pub memory_sums: SumMask,
    /// By trigger. See [`fading_inputs`].
    pub fading_inputs: Vec<Option<SumMask>>,
    /// The columns that keep what rounding would lose.
    pub carries: IndexVec<DynamicIndex, Option<u32>>,
    pub holds: IndexVec<DynamicIndex, Option<Timer>>,
    pub dwells: IndexVec<LabelIndex, Option<Timer>>,
}

/// An index past the end of any list, so that one bounds check also tests for it.
const NONE: u32 = u32::MAX;

/// Added to a place among the columns set aside, to tell it from a column of the block.
pub(crate) const ASIDE: u32 = 1 << 31;

/// One tick of one Emotion, Mood or Drive.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub column: u32,
    /// Where its old values are set aside, or [`NONE`] if no later step reads them.
    pub aside: u32,
    pub terms: Box<[Term]>,
    /// The column that multiplies its pushes, or [`NONE`].
    pub gain: u32,
    /// The decay of one tick. Each [`DecayLaw`] says in what form.
    pub rate: f32,
    /// The columns of the next block that it asks the cache for.
    pub fetched: [u32; 2],
    pub pace: Option<u32>,
    pub hold: Option<Timer>,
    pub rest: Level,
    pub law: DecayLaw,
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
pub(crate) enum DecayLaw {
    /// The usual Emotion: a half-life toward 0, which is also its low end. The rate is the share that it keeps.
    Fade,
    /// The rate is the share of the distance that it closes.
    HalfLife,
    /// A half-life that is too long for plain steps.
    Slow {
        carry: u32,
    },
    /// A half-life with a pace or a hold. The rate is the natural logarithm of what a tick divides the distance by.
    Braked {
        carry: u32,
    },
    /// The rate is the distance that a tick closes.
    Linear {
        carry: u32,
    },
    Never {
        carry: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FadingSum {
    pub bit: SumMask,
    pub column: u32,
    pub slope: u32,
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
        let sum_fraction = |plan: &SentimentPlan| match plan.decay {
            Decay::HalfLife(half_life) if plan.sum.clock.is_none() => fraction(half_life, seconds) as f32,
            _ => 0.0,
        };
        let fading = plan.relations.iter().filter_map(|relation| {
            let fraction = match *relation {
                Relation::Sentiment(index) if plan.sentiments[index].decay == Decay::Never => return None,
                Relation::Sentiment(index) if plan.sentiments[index].rest.is_some() => return None,
                Relation::Sentiment(index) => sum_fraction(&plan.sentiments[index]),
                Relation::Memory(_) => 0.0,
            };
            let sum = plan.sum(*relation);
            Some(FadingSum { bit: sum.bit(), column: sum.column, slope: sum.slope, fraction, limits: sum.limits })
        });
        let unnamed = plan.sentiments.iter().filter(|it| it.over_all || it.per_tags).map(|it| &it.sum);
        let mut tape = Self {
            seconds,
            hot_columns: plan.hot_columns as usize,
            runs: Vec::new(),
            fetched: Vec::new(),
            fetched_cold: cold_reads(plan),
            set_aside: FxHashMap::default(),
            fading_sums: fading.collect(),
            sum_fractions: plan.sentiments.iter().map(sum_fraction).collect(),
            always_summed: unnamed.fold(0, |mask, sum| mask | sum.bit()),
            near_sums: plan.sentiments.iter().filter(|it| !it.over_all).fold(0, |mask, it| mask | it.sum.bit()),
            memory_sums: plan.memories.iter().fold(0, |mask, it| mask | it.sum.bit()),
            fading_inputs: fading_inputs(plan),
            carries: vec![None; plan.dynamics.len()].into(),
            holds: IndexVec::new(),
            dwells: IndexVec::new(),
        };
        tape.holds = plan.dynamics.iter().map(|node| tape.timer(node.hold)).collect();
        tape.dwells = plan.labels.iter().map(|label| tape.timer(label.dwell)).collect();
        let order = schedule(plan).into_iter();
        let mut steps: Vec<Step> =
            order.map(|(index, is_read_later)| tape.step(index, &plan.dynamics[index], is_read_later)).collect();
        tape.fetched = share_out_fetching(plan, tape.hot_columns, &mut steps);
        tape.runs = Run::all(&steps);
        tape
    }

    fn add_column(&mut self) -> u32 {
        self.hot_columns += 1;
        self.hot_columns as u32 - 1
    }

    fn timer(&mut self, planned: Option<(u32, f64)>) -> Option<Timer> {
        let tick = Tick::seconds(self.seconds);
        planned.map(|(column, seconds)| Timer::new(column, tick.span(seconds), || self.add_column()))
    }

    fn step(&mut self, index: usize, node: &DynamicPlan, is_read_later: bool) -> Step {
        let (seconds, hold) = (self.seconds, self.holds[index]);
        let mut carry = || {
            let column = self.add_column();
            *self.carries[index].insert(column)
        };
        let (law, rate, push_seconds) = match node.decay {
            Decay::HalfLife(half_life) if node.pace.is_some() || hold.is_some() => {
                (DecayLaw::Braked { carry: carry() }, LN_2 * seconds / half_life, seconds)
            }
            Decay::HalfLife(half_life) => {
                let fraction = fraction(half_life, seconds);
                let (law, rate) = match node.rest {
                    _ if stalls(node.limits, fraction) => (DecayLaw::Slow { carry: carry() }, fraction),
                    Level::Shared(0.0) if node.limits.low == 0.0 => (DecayLaw::Fade, 1.0 - fraction),
                    _ => (DecayLaw::HalfLife, fraction),
                };
                (law, rate, fraction * half_life / LN_2)
            }
            Decay::Linear(rate) => (DecayLaw::Linear { carry: carry() }, rate * seconds, seconds),
            Decay::Never => (DecayLaw::Never { carry: carry() }, 0.0, seconds),
        };
        let term = |(column, weight): &(u32, f64)| Term {
            column: self.set_aside.get(column).map_or(*column, |place| ASIDE + place),
            weight: (weight * push_seconds) as f32,
        };
        let terms = node.pushes.iter().map(term).collect();
        let place = self.set_aside.len() as u32;
        let aside = if is_read_later { *self.set_aside.entry(node.column).or_insert(place) } else { NONE };
        let DynamicPlan { column, pace, gain, rest, limits, .. } = *node;
        let (gain, rate) = (gain.unwrap_or(NONE), rate as f32);
        Step { column, aside, terms, gain, rate, fetched: [column; 2], pace, hold, rest, law, limits }
    }
}

/// The cold columns that Formulas and steady records read in every tick.
fn cold_reads(plan: &Plan) -> Vec<u32> {
    let computed = plan.derived.iter().filter_map(|derived| match &derived.work {
        Derivation::Compute(computed) if derived.each_tick => Some(computed),
        _ => None,
    });
    let read = computed
        .flat_map(|it| it.code.inputs())
        .filter_map(|it| if let Input::Own(slot) = it { Some(slot) } else { None });
    let slots = read.chain(plan.memories.iter().filter_map(|memory| memory.phase));
    let columns = slots.filter_map(|slot| if let Slot::Cold(column) = slot { Some(column) } else { None });
    BTreeSet::from_iter(columns).into_iter().collect()
}

/// Spreads the columns that every tick reads over the steps, in the order of memory. A sum is one of them only if
/// something reads it, and the kernel fetches those that fade.
/// Returns those that are left over.
fn share_out_fetching(plan: &Plan, hot_columns: usize, steps: &mut [Step]) -> Vec<u32> {
    let mut read = vec![true; hot_columns];
    plan.relations.iter().for_each(|relation| read[plan.sum(*relation).column as usize] = false);
    for term in steps.iter().flat_map(|step| &step.terms).filter(|term| term.column < ASIDE) {
        read[term.column as usize] = true;
    }
    for live in plan.derived.iter().filter(|live| live.each_tick) {
        let Derivation::Compute(computed) = &live.work else { continue };
        for input in computed.code.inputs() {
            if let Input::Own(Slot::Hot(column)) = input {
                read[column as usize] = true;
            }
        }
    }
    let mut columns = (0..).zip(read).filter_map(|(column, read)| read.then_some(column));
    steps.iter_mut().flat_map(|step| &mut step.fetched).zip(&mut columns).for_each(|(place, column)| *place = column);
    columns.collect()
}
