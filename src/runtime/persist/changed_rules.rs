//! The rules by which a Sentiment or a Memory reads what it stores, and what keeps its values when a patch changes them.

use crate::{
    Id,
    compile::{Plan, Relation, SentimentIndex, SentimentPlan},
    graph::{Decay, Memory},
    limits::MAGNITUDE,
    runtime::{
        Context, Fading, Mind, Subject, SubjectRef, TagSet, faded, filed_under,
        stored::{StoredDecay, StoredRules},
    },
};
use rustc_hash::FxHashMap;

/// What was learned about a set of tags is copied to at most this many subjects, so that a patch cannot fill the memory.
const MOST_HEIRS: usize = 256;
/// A forged number of steps must not make a run of records take long to add up.
const MOST_STEPS: u32 = 1 << 16;

/// Keeps a forged time or rate from being negative, infinite or NaN.
fn sanitize_time(number: f64) -> f64 {
    if number > 0.0 { number.min(MAGNITUDE) } else { 0.0 }
}

impl StoredRules {
    pub(crate) fn of(plan: &Plan, relation: Relation) -> Self {
        let limits = plan.sum(relation).limits;
        let (range, is_paced) = ([limits.low, limits.high], plan.sum(relation).clock.is_some());
        match relation {
            Relation::Sentiment(index) => {
                let SentimentPlan { decay, hold_seconds: hold, over_all, per_tags, .. } = plan.sentiments[index];
                let decay = match decay {
                    Decay::HalfLife(seconds) => StoredDecay::HalfLife(seconds),
                    Decay::Linear(rate) => StoredDecay::Linear(rate),
                    Decay::Never => StoredDecay::Never,
                };
                Self { range, hold, decay, total: over_all.into(), per_tags, is_paced }
            }
            Relation::Memory(index) => {
                let Memory { hold, fade, fade_steps, total, .. } = plan.memories[index].fields;
                Self {
                    range,
                    hold,
                    decay: StoredDecay::Fade { seconds: fade, steps: fade_steps },
                    total: total as u8,
                    per_tags: false,
                    is_paced,
                }
            }
        }
    }

    pub(crate) fn fading(&self) -> Fading {
        match self.decay {
            StoredDecay::Fade { seconds, steps } => {
                Fading { hold: sanitize_time(self.hold), fade: sanitize_time(seconds), steps: steps.min(MOST_STEPS) }
            }
            _ => Fading { hold: sanitize_time(self.hold), fade: 0.0, steps: 0 },
        }
    }

    /// What is left of a learned part that is this many seconds old.
    pub(crate) fn learned_after(&self, learned: f64, seconds: f64) -> f64 {
        let decay = match self.decay {
            StoredDecay::HalfLife(seconds) => Decay::HalfLife(sanitize_time(seconds)),
            StoredDecay::Linear(rate) => Decay::Linear(sanitize_time(rate)),
            StoredDecay::Never | StoredDecay::Fade { .. } => Decay::Never,
        };
        faded(learned, decay, seconds - sanitize_time(self.hold))
    }
}

/// The subjects who have each set of tags, for the sets that few have.
pub(crate) struct TagHolders(FxHashMap<u32, Vec<Id>>);

impl TagHolders {
    pub fn of<'a>(subjects: impl Iterator<Item = &'a Subject>) -> Self {
        let mut holders = FxHashMap::<u32, Vec<Id>>::default();
        for subject in subjects {
            holders.entry(subject.tags.0).or_default().push(subject.id);
        }
        holders.retain(|_, ids| ids.len() <= MOST_HEIRS);
        Self(holders)
    }
}

// The entries of the Sentiment in each of these have been dated so that `learned` is what they hold now.
impl Mind {
    /// Files the mean of what was learned about those with the same tags under those tags.
    pub(crate) fn pool_lessons(&mut self, sentiment: SentimentIndex, context: &Context) {
        let mut lessons = Vec::new();
        self.retain_feelings(context, |entry, cell| {
            if entry.sentiment == sentiment && entry.tags != TagSet::default() {
                lessons.extend((cell.learned != 0.0).then_some((entry.reference(), *cell)));
                cell.learned = 0.0;
            }
            true
        });
        lessons.sort_by_key(|(subject, _)| subject.tags.0);
        for alike in lessons.chunk_by(|a, b| a.0.tags == b.0.tags) {
            let cell = self.cell_mut(sentiment, filed_under(sentiment, alike[0].0, context), context);
            cell.learned = alike.iter().map(|(_, cell)| cell.learned).sum::<f64>() / alike.len() as f64;
            cell.written = alike.iter().map(|(_, cell)| cell.written).fold(f64::MIN, f64::max);
        }
    }

    /// Copies what was filed under a set of tags to those who have them.
    pub(crate) fn share_out_lessons(&mut self, sentiment: SentimentIndex, holders: &TagHolders, context: &Context) {
        let mut lessons = Vec::new();
        self.retain_feelings(context, |entry, cell| {
            let is_filed =
                entry.tags != TagSet::default() && entry.subject == Id::of_tag_hashes(context.tags(entry.tags));
            lessons.extend((entry.sentiment == sentiment && is_filed).then_some((entry.tags, *cell)));
            entry.sentiment != sentiment || !is_filed
        });
        for (tags, lesson) in lessons {
            let near = self.near.iter().filter(|near| near.tags == tags).map(|near| near.id);
            let known =
                self.feelings.all_cells().filter(|(subject, cell)| (cell.sentiment, subject.tags) == (sentiment, tags));
            let few = holders.0.get(&tags.0).into_iter().flatten().copied();
            for id in near.chain(known.map(|(subject, _)| subject.id)).chain(few).collect::<Vec<_>>() {
                let cell = self.cell_mut(sentiment, SubjectRef { id, tags }, context);
                (cell.learned, cell.written) = (lesson.learned, lesson.written);
            }
        }
    }

    /// Clamps its standings to a new range, and keeps each feeling where the old range had it, as far as the new one
    /// allows. Returns how many standings and feelings had to move.
    pub(crate) fn fit_feelings(&mut self, sentiment: SentimentIndex, old: &StoredRules, context: &Context) -> usize {
        let plan = &context.plan.sentiments[sentiment];
        let (limits, [low, high], mut moved) = (plan.sum.limits, old.range, 0);
        let standing = |mind: &Self, subject| mind.feeling(sentiment, subject, context).standing;
        let parts = |subject: SubjectRef| {
            let is_shared = old.per_tags && subject.tags != TagSet::default();
            let filed = if is_shared { Id::of_tag_hashes(context.tags(subject.tags)) } else { subject.id };
            (
                standing(self, subject),
                self.entry_of(sentiment, filed, context).map_or(0.0, |entry| entry.learned),
                is_shared,
            )
        };
        // With Rest edges a learned part may lie beyond the range on purpose.
        let own = self.feelings.all_cells().filter(|(_, cell)| cell.sentiment == sentiment && plan.rest.is_none());
        let before: Vec<_> =
            own.map(|(subject, _)| (subject, parts(subject))).filter(|(_, parts)| parts.1 != 0.0).collect();
        let mut fit = |standing: f32| {
            moved += usize::from(limits.sanitize(standing) != standing);
            limits.sanitize(standing)
        };
        for cell in self.feelings.cells_mut().filter(|cell| cell.sentiment == sentiment) {
            cell.set_standing(cell.standing().map(&mut fit));
        }
        if !self.extras().tag_standings.is_empty() {
            let by_tag = self.extras_mut().tag_standings.iter_mut().filter(|((of, _), _)| *of == sentiment);
            by_tag.for_each(|(_, standing)| *standing = fit(*standing));
        }
        let clamp = |feeling: f64| feeling.clamp(limits.low.into(), limits.high.into());
        for (subject, (old_standing, learned, is_shared)) in before {
            let (felt, standing) = ((old_standing + learned).max(low.into()).min(high.into()), standing(self, subject));
            // A part that several subjects share cannot be fitted to each of them, so it stays as it is.
            let kept = clamp(if is_shared { standing + learned } else { felt });
            moved += usize::from(kept != felt);
            if !is_shared && kept != standing + learned {
                self.cell_mut(sentiment, subject, context).learned = kept - standing;
            }
        }
        moved
    }
}
