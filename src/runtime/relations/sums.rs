//! Caches each Sentiment's sum over those who are near, in a column that the tape fades.
//!
//! The tape adds `steer − sum × fraction` each tick. That is exact until a clamp or the end of a
//! linear decay bends the sum, and the character is then due for a rebuild.

use super::memory_fading::Fading;
use crate::{
    compile::{
        code::{Slot, flush_tiny},
        plan::ChangeMask,
    },
    graph::{Decay, Memory},
    runtime::{
        storage::{
            block::Lanes,
            mind::{Mind, bits, sentiment_bit},
            prefetch::fetch,
            roster::{SubjectRef, TagSet},
        },
        world::Context,
    },
};

/// A fading sum has no carry, so it is rebuilt before its rounding errors reach 0.01% of its range.
const MOST_TICKS: f64 = 1024.0;

/// Rebuilds the sums of the Sentiments in `which`, a set of [`sentiment_bit`]s. Returns what changed.
pub(crate) fn rebuild(mind: &mut Mind, lane: &mut Lanes<1>, which: u64, context: &Context) -> ChangeMask {
    if which == u64::MAX {
        mind.due = u64::MAX;
    }
    let (which, sentiments) = (which & mind.felt, &context.plan.sentiments);
    if which == 0 {
        return 0;
    }
    let involved = Involved::of(mind, context);
    // The other sums were 0 and stay so, and their columns need not come into the cache.
    let (visited, mut changes) = (which & (mind.summed | involved.sentiments), 0);
    let each = || bits(visited).flat_map(|bit| (bit..sentiments.len() as u32).step_by(64));
    each().for_each(|sentiment| fetch(lane.value(Slot::Hot(sentiments[sentiment as usize].column))));
    let was_steered = mind.steered;
    (mind.summed, mind.steered) = (mind.summed & !which, mind.steered & !which);
    for sentiment in each() {
        let (plan, bit) = (&sentiments[sentiment as usize], sentiment_bit(sentiment));
        let sum = match &plan.memory {
            _ if involved.sentiments & bit == 0 => Sum { value: 0.0, steer: 0.0, valid_for: None },
            Some(memory) => remembered(mind, sentiment, memory, context),
            None => {
                sum(mind, sentiment, if involved.with_everyone & bit == 0 { involved.near } else { u64::MAX }, context)
            }
        };
        let cached = lane.value(Slot::Hot(plan.column));
        changes |= if *cached == sum.value { 0 } else { plan.changes };
        *cached = sum.value;
        if sum.steer != 0.0 || was_steered & bit != 0 {
            *lane.value(Slot::Cold(plan.steer)) = sum.steer;
        }
        mind.steered |= if sum.steer == 0.0 { 0 } else { bit };
        mind.summed |= if sum.steer == 0.0 && sum.value == 0.0 { 0 } else { bit };
        if let Some(ticks) = sum.valid_for {
            mind.due = mind.due.min(context.now + ticks.clamp(1.0, MOST_TICKS) as u64);
        }
    }
    changes
}

/// What can add anything to a character's sums. Most feelings are about those who are not near.
struct Involved {
    sentiments: u64,
    /// The Sentiments for which a neighbour counts even with no tie.
    with_everyone: u64,
    /// A bit for the place of each neighbour who has a tie. Places share the 64 bits.
    near: u64,
}

impl Involved {
    fn of(mind: &Mind, context: &Context) -> Self {
        let (mut sentiments, mut places, mut tagged) = (0, 0, false);
        for (place, near) in mind.near.iter().enumerate() {
            tagged |= near.tags != TagSet::default();
            let first = mind.feelings.partition_point(|entry| entry.subject < near.id);
            for entry in mind.feelings[first..].iter().take_while(|entry| entry.subject == near.id) {
                sentiments |= sentiment_bit(entry.sentiment);
                places |= 1 << (place % 64);
            }
        }
        let mut with_everyone = context.tape.untied_sums;
        if tagged {
            let shared = mind.archetype.map_or(&[][..], |index| &context.plan.archetypes[index as usize].standings);
            shared
                .iter()
                .chain(&mind.tag_standings)
                .for_each(|((sentiment, _), _)| with_everyone |= sentiment_bit(*sentiment));
        }
        Self { sentiments: sentiments | with_everyone, with_everyone, near: places }
    }
}

struct Sum {
    value: f32,
    steer: f32,
    /// In ticks, unless nothing in it fades.
    valid_for: Option<f64>,
}

fn remembered(mind: &mut Mind, index: u32, memory: &Memory, context: &Context) -> Sum {
    mind.drop_gone(index, Fading::of(memory), context);
    let (all, limits) = (mind.recall(index, memory, context, |_| true), context.plan.sentiments[index as usize].limits);
    let excess = all.value - all.value.clamp(limits.low.into(), limits.high.into());
    let back = if excess * all.slope < 0.0 { -excess / all.slope } else { MOST_TICKS };
    let steer = if excess == 0.0 { flush_tiny(all.slope as f32) } else { 0.0 };
    Sum { value: limits.sanitize(all.value as f32), steer, valid_for: all.steady.map(|steady| steady.min(back)) }
}

/// `places` has a bit for each neighbour to count.
fn sum(mind: &Mind, sentiment: u32, places: u64, context: &Context) -> Sum {
    let plan = &context.plan.sentiments[sentiment as usize];
    let seconds = context.tape.seconds;
    let ticks_until = |learned: f64, left: f64| match plan.decay {
        Decay::HalfLife(half_life) => libm::log2(learned / left) * half_life / seconds,
        Decay::Linear(rate) => (learned - left).abs() / rate / seconds,
        Decay::Never => f64::INFINITY,
    };
    let (mut steady, mut fading, mut falling, mut valid_for) = (0.0, 0.0, 0.0, None::<f64>);
    let mut expire = |ticks: f64| valid_for = Some(valid_for.unwrap_or(MOST_TICKS).min(ticks));
    let near = mind
        .near
        .iter()
        .enumerate()
        .filter(|(place, _)| !plan.over_all && places >> (place % 64) & 1 == 1)
        .map(|(_, near)| (SubjectRef { id: near.id, tags: near.tags }, f64::from(near.nearness)));
    let feelings = if plan.over_all { &mind.feelings[..] } else { &[] }
        .iter()
        .filter(|entry| entry.sentiment == sentiment && !entry.is_spent(context));
    for (other, nearness) in near.chain(feelings.map(|entry| (SubjectRef { id: entry.subject, tags: entry.tags }, 1.0)))
    {
        let feeling = mind.feeling(sentiment, other, context);
        let entry = (plan.hold_seconds > 0.0).then(|| mind.lesson(sentiment, other, context)).flatten();
        let (value, held) = (feeling.value(plan), entry.map_or(0.0, |entry| entry.hold_left(context)));
        if feeling.learned == 0.0 || plan.decay == Decay::Never {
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
    let value = plan.limits.sanitize(whole as f32);
    // A sum beyond its range is held at the limit until it is due back.
    let excess = whole - whole.clamp(plan.limits.low.into(), plan.limits.high.into());
    let fraction = context.tape.sum_fractions[sentiment as usize];
    let steer = match plan.decay {
        Decay::Linear(rate) if excess == 0.0 => (-falling * rate * seconds) as f32,
        Decay::Linear(_) => {
            if excess * falling > 0.0 {
                expire(ticks_until(excess / falling, 0.0));
            }
            0.0
        }
        _ if excess == 0.0 && fading != 0.0 => steady as f32 * fraction,
        _ => {
            if excess != 0.0 && excess / fading > 0.0 && excess.abs() < fading.abs() {
                expire(ticks_until(fading, fading - excess));
            }
            value * fraction
        }
    };
    Sum { value, steer: flush_tiny(steer), valid_for }
}
