//! Caches each Sentiment's sum over those who are near, and each Memory's total, in a column that the tape fades.
//!
//! The tape adds `slope − sum × fraction` each tick. That is exact until a clamp or the end of a
//! linear decay bends the sum, and the character is then due for a rebuild.

use super::{Fading, NO_ROW, filed_under};
use crate::{
    compile::{ChangeMask, MemoryIndex, Relation, SentimentIndex, Slot, SumMask, flush_tiny},
    graph::Decay,
    runtime::{Context, Lanes, Mind, TagSet, bits, fetch},
};

/// A fading sum has no carry, so it is rebuilt before its rounding errors reach 0.01% of its range.
const MOST_TICKS: f64 = 1024.0;

/// While a half-life takes this share of a sum, a straight line stays within 0.001% of it.
const STRAIGHT_SHARE: f64 = 0.004;

/// Rebuilds some sums. Returns what changed.
pub(crate) fn rebuild(mind: &mut Mind, lane: &mut Lanes<1>, which: SumMask, context: &Context) -> ChangeMask {
    if which == SumMask::MAX {
        mind.due = u64::MAX;
    }
    let (which, relations) = (which & mind.felt, &context.plan.relations);
    if which == 0 {
        return 0;
    }
    let involved = Involved::of(mind, context);
    // The other sums were 0 and stay so, and their columns need not come into the cache.
    let (visited, mut changes) = (which & (mind.summed | involved.sentiments), 0);
    let is_cached =
        |it: &Relation| !matches!(it, Relation::Sentiment(index) if context.plan.sentiments[*index].rest.is_some());
    let each = || {
        bits(visited)
            .flat_map(|bit| (bit as usize..relations.len()).step_by(64))
            .map(|place| relations[place])
            .filter(is_cached)
    };
    each().for_each(|relation| fetch(lane.value(Slot::Hot(context.plan.sum(relation).column))));
    let was_sloped = mind.sloped;
    (mind.summed, mind.sloped) = (mind.summed & !which, mind.sloped & !which);
    for relation in each() {
        let plan = context.plan.sum(relation);
        let bit = plan.bit();
        let sum = match relation {
            _ if involved.sentiments & bit == 0 => Sum { value: 0.0, slope: 0.0, valid_for: None },
            Relation::Memory(index) => total_of_records(mind, index, context),
            Relation::Sentiment(index) if involved.with_everyone & bit == 0 => {
                sum_of_feelings(mind, index, involved.near, context)
            }
            Relation::Sentiment(index) => sum_of_feelings(mind, index, u64::MAX, context),
        };
        let cached = lane.value(Slot::Hot(plan.column));
        changes |= if *cached == sum.value { 0 } else { plan.changes };
        *cached = sum.value;
        if sum.slope != 0.0 || was_sloped & bit != 0 {
            *lane.value(Slot::Cold(plan.slope)) = sum.slope;
        }
        mind.sloped |= if sum.slope == 0.0 { 0 } else { bit };
        mind.summed |= if sum.slope == 0.0 && sum.value == 0.0 { 0 } else { bit };
        if let Some(ticks) = sum.valid_for {
            mind.due = mind.due.min(context.now + ticks.clamp(1.0, MOST_TICKS) as u64);
        }
    }
    changes
}

/// What can add anything to a character's sums. Most feelings are about those who are not near.
struct Involved {
    sentiments: SumMask,
    /// The Sentiments for which a neighbour counts even with no stored feeling.
    with_everyone: SumMask,
    /// A bit for the place of each neighbour who has a stored feeling. Places share the 64 bits.
    near: u64,
}

impl Involved {
    fn of(mind: &Mind, context: &Context) -> Self {
        let (mut sentiments, mut places, mut tagged) = (0, 0, false);
        for (place, near) in mind.near.iter().enumerate() {
            tagged |= near.tags != TagSet::default();
            for cell in mind.feelings.cells(near.row) {
                sentiments |= context.plan.sentiments[cell.sentiment].sum.bit();
                places |= 1 << (place % 64);
            }
        }
        let with_everyone =
            context.tape.always_summed | if tagged { mind.sentiments_with_tag_standings(context.plan) } else { 0 };
        Self { sentiments: sentiments | with_everyone, with_everyone, near: places }
    }
}

struct Sum {
    value: f32,
    slope: f32,
    /// In ticks, unless nothing in it fades.
    valid_for: Option<f64>,
}

fn total_of_records(mind: &mut Mind, index: MemoryIndex, context: &Context) -> Sum {
    let plan = &context.plan.memories[index];
    mind.drop_gone(index, Fading::of(&plan.fields), context);
    let (all, limits) = (mind.recall(index, context, |_| true), plan.sum.limits);
    let excess = all.value - all.value.clamp(limits.low.into(), limits.high.into());
    let back = if excess * all.slope < 0.0 { -excess / all.slope } else { MOST_TICKS };
    let slope = if excess == 0.0 { flush_tiny(all.slope as f32) } else { 0.0 };
    Sum { value: limits.sanitize(all.value as f32), slope, valid_for: all.steady.map(|steady| steady.min(back)) }
}

/// `places` has a bit for each neighbour to count.
fn sum_of_feelings(mind: &Mind, sentiment: SentimentIndex, places: u64, context: &Context) -> Sum {
    let plan = &context.plan.sentiments[sentiment];
    let seconds = context.tape.seconds * mind.pace(&plan.sum);
    let ticks_until = |learned: f64, left: f64| match plan.decay {
        Decay::HalfLife(half_life) => libm::log2(learned / left) * half_life / seconds,
        Decay::Linear(rate) => (learned - left).abs() / rate / seconds,
        Decay::Never => f64::INFINITY,
    };
    let (mut steady, mut fading, mut falling, mut valid_for) = (0.0, 0.0, 0.0, None::<f64>);
    let mut expire = |ticks: f64| valid_for = Some(valid_for.unwrap_or(MOST_TICKS).min(ticks));
    let near = mind.near.iter().enumerate().filter(|(place, _)| !plan.over_all && places >> (place % 64) & 1 == 1);
    let near = near.map(|(_, near)| (near.reference(), near.row, f64::from(near.nearness)));
    let known = plan.over_all.then(|| mind.entries_of(sentiment, context)).into_iter().flatten();
    for (other, row, nearness) in near.chain(known.map(|entry| (entry.reference(), NO_ROW, 1.0))) {
        let row = || if plan.over_all { mind.feelings.find(other.id) } else { row };
        let feeling = mind.feeling_in(row, sentiment, other, context);
        let filed = (plan.hold_seconds > 0.0).then(|| filed_under(sentiment, other, context));
        let entry = filed.and_then(|filed| mind.entry_of(sentiment, filed.id, context));
        let (value, held) = (feeling.value(plan), entry.map_or(0.0, |entry| entry.hold_left(context)));
        let is_still = feeling.learned == 0.0 || plan.decay == Decay::Never || seconds == 0.0;
        // A standing by tags leaves a sum over all when the learned part is gone.
        if plan.over_all && feeling.standing != 0.0 && !is_still {
            let entry = mind.entry_of(sentiment, other.id, context).filter(|entry| entry.standing.is_none());
            entry.inspect(|entry| expire(ticks_until(feeling.learned.abs(), entry.faintest())));
        }
        if is_still {
            steady += nearness * value;
        } else if held > 0.0 {
            steady += nearness * value;
            expire(held / seconds + 1e-6);
        } else if value != feeling.standing + feeling.learned {
            steady += nearness * value;
            expire(ticks_until(feeling.learned, value - feeling.standing));
        } else {
            steady += nearness * feeling.standing;
            fading += nearness * feeling.learned;
            falling += nearness * feeling.learned.signum();
            expire(if let Decay::Linear(_) = plan.decay { ticks_until(feeling.learned, 0.0) } else { MOST_TICKS });
        }
    }
    let whole = steady + fading;
    let value = plan.sum.limits.sanitize(whole as f32);
    // A sum beyond its range is held at the limit until it is due back.
    let excess = whole - whole.clamp(plan.sum.limits.low.into(), plan.sum.limits.high.into());
    let fraction = context.tape.sum_fractions[sentiment];
    let slope = match plan.decay {
        Decay::Linear(rate) if excess == 0.0 => (-falling * rate * seconds) as f32,
        Decay::Linear(_) => {
            if excess * falling > 0.0 {
                expire(ticks_until(excess / falling, 0.0));
            }
            0.0
        }
        // The tape knows no one's pace, so it follows the curve by short straight lines.
        Decay::HalfLife(half_life) if excess == 0.0 && fading != 0.0 && plan.sum.clock.is_some() => {
            let fraction = -libm::expm1(-std::f64::consts::LN_2 * seconds / half_life);
            expire(STRAIGHT_SHARE / fraction);
            (-fading * fraction) as f32
        }
        _ if excess == 0.0 && fading != 0.0 => steady as f32 * fraction,
        _ => {
            if excess != 0.0 && excess / fading > 0.0 && excess.abs() < fading.abs() {
                expire(ticks_until(fading, fading - excess));
            }
            value * fraction
        }
    };
    Sum { value, slope: flush_tiny(slope), valid_for }
}
