//! What feelings and records add to a cached sum, and how that goes on until one of them bends.

use super::{Cell, Fading, Feeling, MemoryTime, Record, filed_under};
use crate::{
    compile::{Relation, SentimentIndex, SumPlan, flush_tiny},
    graph::{Decay, Total},
    runtime::{Context, Mind, SubjectRef},
};

/// A fading sum has no carry, so it is rebuilt before its rounding errors reach 0.01% of its range.
const MOST_TICKS: f64 = 1024.0;

/// While a half-life takes this share of a sum, a straight line stays within 0.001% of it.
const STRAIGHT_SHARE: f64 = 0.004;

/// A sum before its clamp, split by how it changes with time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SumParts {
    /// What changes by `drift` in each second of the node's clock.
    pub level: f64,
    pub drift: f64,
    /// What a half-life takes.
    pub fading: f64,
    /// The live records of a Memory.
    pub count: f64,
}

/// Some terms of a sum, added up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    pub parts: SumParts,
    /// The ticks for which they go on as `parts` says, unless none of them fades.
    valid_for: Option<f64>,
}

impl Terms {
    pub fn of(parts: SumParts) -> Self {
        Self { parts, valid_for: None }
    }

    #[inline]
    fn expire(&mut self, ticks: f64) {
        self.valid_for = Some(self.valid_for.unwrap_or(MOST_TICKS).min(ticks));
    }

    /// The tick at which the sum has to be rebuilt.
    #[inline]
    pub fn due(&self, context: &Context) -> u64 {
        self.valid_for.map_or(u64::MAX, |ticks| context.now + ticks.max(1.0) as u64)
    }

    /// Adds the feeling toward a subject, who has these cells.
    #[inline]
    pub fn add_feeling(
        &mut self,
        mind: &Mind,
        sentiment: SentimentIndex,
        (other, cells): (SubjectRef, &[Cell]),
        nearness: f64,
        context: &Context,
    ) {
        let plan = &context.plan.sentiments[sentiment];
        let (feeling, seconds) =
            (mind.feeling_in(|| cells, sentiment, other, context), clock_seconds(mind, &plan.sum, context));
        let (value, Feeling { standing, learned }) = (feeling.value(plan), feeling);
        if learned == 0.0 || plan.decay == Decay::Never || seconds == 0.0 {
            return self.parts.level += nearness * value;
        }
        let ticks_until = |learned: f64, left: f64| seconds_until(plan.decay, learned, left) / seconds;
        let filed = (plan.hold_seconds > 0.0).then(|| filed_under(sentiment, other, context));
        let held = filed
            .and_then(|filed| mind.entry_of(sentiment, filed.id, context))
            .map_or(0.0, |entry| entry.hold_left(context));
        // A standing by tags leaves a sum over all when the learned part is gone.
        if plan.over_all && standing != 0.0 {
            let entry = mind.entry_of(sentiment, other.id, context).filter(|entry| entry.standing.is_none());
            entry.inspect(|entry| self.expire(ticks_until(learned.abs(), entry.faintest())));
        }
        if held > 0.0 {
            self.parts.level += nearness * value;
            self.expire(held / seconds + 1e-6);
        } else if value != standing + learned {
            self.parts.level += nearness * value;
            self.expire(ticks_until(learned, value - standing));
        } else if let Decay::Linear(rate) = plan.decay {
            self.parts.level += nearness * value;
            self.parts.drift -= nearness * learned.signum() * rate;
            self.expire(ticks_until(learned, 0.0));
        } else {
            self.parts.level += nearness * standing;
            self.parts.fading += nearness * learned;
            self.expire(MOST_TICKS);
        }
    }

    /// Adds some records. Returns whether all that they were made of is still live.
    #[inline]
    pub fn add_records<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Record>,
        fading: Fading,
        time: MemoryTime,
    ) -> bool {
        let (mut steady, mut is_whole) = (None::<f64>, true);
        for record in records {
            let remains = record.remains(fading, record.elapsed(time));
            is_whole &= remains.as_ref().map_or(0.0, |remains| remains.count) == record.count;
            let Some(remains) = remains else { continue };
            self.parts.level += f64::from(record.amount) * remains.shares;
            self.parts.drift += f64::from(record.amount) * remains.slope;
            self.parts.count += remains.count;
            steady = Some(steady.map_or(remains.steady, |steady| steady.min(remains.steady)));
        }
        steady.into_iter().for_each(|steady| self.expire(time.ticks_until(steady)));
        is_whole
    }

    /// The value of a sum's column, and its slope. A sum beyond its range is held at the limit until it is due back.
    #[inline]
    pub fn finish(&mut self, mind: &Mind, relation: Relation, context: &Context) -> (f32, f32) {
        let (sum, SumParts { fading, .. }) = (context.plan.sum(relation), self.parts);
        let ((level, drift), decay, fraction) = match relation {
            Relation::Memory(index) => (self.parts.total(context.plan.memories[index].fields.total), Decay::Never, 0.0),
            Relation::Sentiment(index) => {
                (self.parts.total(Total::Sum), context.plan.sentiments[index].decay, context.tape.sum_fractions[index])
            }
        };
        let (whole, seconds) = (level + fading, clock_seconds(mind, sum, context));
        let (value, excess) =
            (sum.limits.sanitize(whole as f32), whole - whole.clamp(sum.limits.low.into(), sum.limits.high.into()));
        let slope = match decay {
            // The tape knows no one's pace, so it follows the curve by short straight lines.
            Decay::HalfLife(half_life) if excess == 0.0 && fading != 0.0 && sum.clock.is_some() => {
                let fraction = -libm::expm1(-std::f64::consts::LN_2 * seconds / half_life);
                self.expire(STRAIGHT_SHARE / fraction);
                (-fading * fraction) as f32
            }
            Decay::HalfLife(_) if excess == 0.0 && fading != 0.0 => level as f32 * fraction,
            Decay::HalfLife(_) => {
                if excess != 0.0 && excess / fading > 0.0 && excess.abs() < fading.abs() {
                    self.expire(seconds_until(decay, fading, fading - excess) / seconds);
                }
                value * fraction
            }
            Decay::Linear(_) | Decay::Never if excess == 0.0 => (drift * seconds) as f32,
            Decay::Linear(_) | Decay::Never => {
                if excess * drift * seconds < 0.0 {
                    self.expire(-excess / (drift * seconds));
                }
                0.0
            }
        };
        (value, flush_tiny(slope))
    }
}

impl SumParts {
    /// The level and the drift of a Memory's total.
    #[inline]
    pub fn total(self, total: Total) -> (f64, f64) {
        match total {
            Total::Sum => (self.level, self.drift),
            Total::Mean => (self.level / self.count.max(1.0), self.drift / self.count.max(1.0)),
            Total::Count => (self.count, 0.0),
        }
    }
}

/// How far a node's clock moves in a tick.
#[inline]
fn clock_seconds(mind: &Mind, sum: &SumPlan, context: &Context) -> f64 {
    context.tape.seconds * mind.pace(sum)
}

/// How long a learned part takes to fade to what is `left`.
fn seconds_until(decay: Decay, learned: f64, left: f64) -> f64 {
    match decay {
        Decay::HalfLife(half_life) => libm::log2(learned / left) * half_life,
        Decay::Linear(rate) => (learned - left).abs() / rate,
        Decay::Never => f64::INFINITY,
    }
}
