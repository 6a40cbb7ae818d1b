//! Caches each Sentiment's sum over those who are near, and each Memory's total, in a column that the tape fades.
//!
//! The tape adds `slope − sum × fraction` each tick. That is exact until a clamp or the end of a
//! linear decay bends the sum, and the character is then due for a rebuild.

use super::{Fading, MANY_TERMS, Terms, cell_among};
use crate::{
    compile::{ChangeMask, MemoryIndex, Relation, SentimentIndex, Slot, SumMask},
    runtime::{Context, Lanes, Mind, TagSet, bits},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tallies {
    Trust,
    Renew,
}

/// Rebuilds some sums. Returns what changed.
pub(crate) fn rebuild(
    mind: &mut Mind,
    lane: &mut Lanes<1>,
    which: SumMask,
    tallies: Tallies,
    context: &Context,
) -> ChangeMask {
    let (which, relations) = (which & mind.felt, &context.plan.relations);
    let is_trusting = tallies == Tallies::Trust && !mind.extras().tallies.is_empty();
    if which == mind.felt && !is_trusting {
        mind.due = u64::MAX;
    }
    if which == 0 {
        return 0;
    }
    let involved = Involved::of(mind, which, context);
    // The other sums were 0 and stay so, and their columns need not come into the cache.
    let (visited, was_sloped, mut changes) = (which & (mind.summed | involved.sums), mind.sloped, 0);
    (mind.summed, mind.sloped) = (mind.summed & !which, mind.sloped & !which);
    for place in bits(visited).flat_map(|bit| (bit as usize..relations.len()).step_by(64)) {
        let relation = relations[place];
        if matches!(relation, Relation::Sentiment(index) if context.plan.sentiments[index].rest.is_some()) {
            continue;
        }
        let plan = context.plan.sum(relation);
        let (bit, mut value, mut slope) = (plan.bit(), 0.0, 0.0);
        if involved.sums & bit != 0 {
            let tallied = if is_trusting { mind.tally(relation, context) } else { None };
            let mut terms =
                tallied.map_or_else(|| add_up(mind, relation, involved.with_everyone & bit != 0, context), Terms::of);
            (value, slope) = terms.finish(mind, relation, context);
            mind.due = mind.due.min(terms.due(context));
        }
        let cached = lane.value(Slot::Hot(plan.column));
        changes |= if *cached == value { 0 } else { plan.changes };
        *cached = value;
        if slope != 0.0 || was_sloped & bit != 0 {
            *lane.value(Slot::Cold(plan.slope)) = slope;
        }
        mind.sloped |= if slope == 0.0 { 0 } else { bit };
        mind.summed |= if slope == 0.0 && value == 0.0 { 0 } else { bit };
    }
    changes
}

/// What can add anything to a character's sums. Most feelings are about those who are not near.
struct Involved {
    sums: SumMask,
    /// The Sentiments for which a neighbour counts even with no stored feeling.
    with_everyone: SumMask,
}

impl Involved {
    #[inline]
    fn of(mind: &Mind, which: SumMask, context: &Context) -> Self {
        if mind.near.first_page().len() > MANY_TERMS || mind.near.is_paged() || !mind.extras().tallies.is_empty() {
            return Self { sums: SumMask::MAX, with_everyone: SumMask::MAX };
        }
        let (Context { plan, tape, .. }, mut sums, mut tagged) = (context, 0, false);
        if which & tape.near_sums != 0 {
            for near in mind.near.first_page() {
                tagged |= near.tags != TagSet::default();
                mind.feelings
                    .cells_near(near)
                    .iter()
                    .for_each(|cell| sums |= plan.sentiments[cell.sentiment].sum.bit());
            }
        }
        // One pass over the records is quicker than a search for each of many Memories.
        if (which & tape.memory_sums).count_ones() > 3 && mind.records.len() <= MANY_TERMS {
            mind.records.iter().for_each(|record| sums |= plan.memories[record.memory].sum.bit());
        } else {
            sums |= tape.memory_sums;
        }
        let with_everyone = tape.always_summed | if tagged { mind.sentiments_with_tag_standings(plan) } else { 0 };
        Self { sums: sums | with_everyone, with_everyone }
    }
}

/// Visits each term of a sum, and leaves it with a tally if there are many.
#[inline]
fn add_up(mind: &mut Mind, relation: Relation, with_everyone: bool, context: &Context) -> Terms {
    let (terms, is_long) = match relation {
        Relation::Memory(index) => add_records(mind, index, context),
        Relation::Sentiment(index) => add_feelings(mind, index, with_everyone, context),
    };
    if is_long {
        mind.set_tally(relation, terms.parts, context)
    } else {
        mind.drop_tally(relation)
    }
    terms
}

fn add_records(mind: &mut Mind, index: MemoryIndex, context: &Context) -> (Terms, bool) {
    let (mut terms, fading) = (Terms::default(), Fading::of(&context.plan.memories[index].fields));
    let mut records = mind.records_of(index);
    if !terms.add_records(records.iter(), fading, mind.time_of(index, context)) {
        mind.drop_gone(index, fading, context);
        records = mind.records_of(index);
    }
    (terms, records.len() > MANY_TERMS && records.iter().filter(|record| !record.is_blank()).count() > MANY_TERMS)
}

fn add_feelings(mind: &Mind, sentiment: SentimentIndex, with_everyone: bool, context: &Context) -> (Terms, bool) {
    let (mut terms, mut count) = (Terms::default(), 0);
    if context.plan.sentiments[sentiment].over_all {
        for (subject, cells) in mind.feelings.rows() {
            if cell_among(cells, sentiment).is_some_and(|cell| !mind.entry_in(subject, cell, context).is_spent(context))
            {
                terms.add_feeling(mind, sentiment, (subject, cells), 1.0, context);
                count += 1;
            }
        }
    } else {
        for near in mind.near.iter() {
            let cells = mind.feelings.cells_near(near);
            if with_everyone || cell_among(cells, sentiment).is_some() {
                terms.add_feeling(mind, sentiment, (near.reference(), cells), near.nearness.into(), context);
            }
            count += 1;
        }
    }
    (terms, count > MANY_TERMS)
}
