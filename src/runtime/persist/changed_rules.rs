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
        let range = [limits.low, limits.high];
        match relation {
            Relation::Sentiment(index) => {
                let SentimentPlan { decay, hold_seconds: hold, over_all, per_tags, .. } = plan.sentiments[index];
                let decay = match decay {
                    Decay::HalfLife(seconds) => StoredDecay::HalfLife(seconds),
                    Decay::Linear(rate) => StoredDecay::Linear(rate),
                    Decay::Never => StoredDecay::Never,
                };
                Self { range, hold, decay, total: over_all.into(), per_tags }
            }
            Relation::Memory(index) => {
                let Memory { hold, fade, fade_steps, total, .. } = plan.memories[index].fields;
                Self {
                    range,
                    hold,
                    decay: StoredDecay::Fade { seconds: fade, steps: fade_steps },
                    total: total as u8,
                    per_tags: false,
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
            holders.entry(subject.reference.tags.0).or_default().push(subject.reference.id);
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
        for entry in
            self.feelings.iter_mut().filter(|entry| entry.sentiment == sentiment && entry.tags != TagSet::default())
        {
            lessons.extend((entry.learned != 0.0).then_some(*entry));
            entry.learned = 0.0;
        }
        lessons.sort_by_key(|entry| entry.tags.0);
        for alike in lessons.chunk_by(|a, b| a.tags == b.tags) {
            let filed = filed_under(sentiment, SubjectRef { id: alike[0].subject, tags: alike[0].tags }, context);
            let entry = self.entry(sentiment, filed, context);
            entry.learned = alike.iter().map(|entry| entry.learned).sum::<f64>() / alike.len() as f64;
            entry.written =
                alike.iter().map(|entry| entry.written).min_by_key(|tick| context.age(*tick)).unwrap_or(entry.written);
        }
    }

    /// Copies what was filed under a set of tags to those who have them.
    pub(crate) fn share_out_lessons(&mut self, sentiment: SentimentIndex, holders: &TagHolders, context: &Context) {
        let is_filed =
            |subject, tags| tags != TagSet::default() && subject == Id::of_tag_hashes(context.tag_sets.tags(tags));
        let lessons: Vec<_> = self
            .feelings
            .extract_if(.., |entry| entry.sentiment == sentiment && is_filed(entry.subject, entry.tags))
            .collect();
        for lesson in lessons {
            let near = self.near.iter().filter(|near| near.tags == lesson.tags).map(|near| near.id);
            let known = self.feelings.iter().filter(|entry| (entry.sentiment, entry.tags) == (sentiment, lesson.tags));
            let few = holders.0.get(&lesson.tags.0).into_iter().flatten().copied();
            for id in near.chain(known.map(|entry| entry.subject)).chain(few).collect::<Vec<_>>() {
                let entry = self.entry(sentiment, SubjectRef { id, tags: lesson.tags }, context);
                (entry.learned, entry.written) = (lesson.learned, lesson.written);
            }
        }
    }

    /// Clamps its standings to a new range, and keeps each feeling where the old range had it, as far as the new one
    /// allows. Returns how many standings and feelings had to move.
    pub(crate) fn fit_feelings(&mut self, sentiment: SentimentIndex, old: &StoredRules, context: &Context) -> usize {
        let (limits, [low, high], mut moved) = (context.plan.sentiments[sentiment].sum.limits, old.range, 0);
        let parts = |mind: &Self, index: usize| {
            let entry = &mind.feelings[index];
            let is_shared = old.per_tags && entry.tags != TagSet::default();
            let filed = if is_shared { Id::of_tag_hashes(context.tag_sets.tags(entry.tags)) } else { entry.subject };
            let learned = mind.entry_of(sentiment, filed).map_or(0.0, |entry| entry.learned);
            (mind.standing(sentiment, entry.reference(), context), learned, is_shared)
        };
        let own = (0..self.feelings.len()).filter(|index| self.feelings[*index].sentiment == sentiment);
        let before: Vec<_> = own.map(|index| (index, parts(self, index))).filter(|(_, parts)| parts.1 != 0.0).collect();
        let by_id =
            self.feelings.iter_mut().filter(|entry| entry.sentiment == sentiment).flat_map(|entry| &mut entry.standing);
        let by_tag =
            self.tag_standings.iter_mut().filter(|((of, _), _)| *of == sentiment).map(|(_, standing)| standing);
        for standing in by_id.chain(by_tag) {
            moved += usize::from(limits.sanitize(*standing) != *standing);
            *standing = limits.sanitize(*standing);
        }
        let clamp = |feeling: f64| feeling.clamp(limits.low.into(), limits.high.into());
        for (index, (old_standing, learned, is_shared)) in before {
            let (felt, standing) = ((old_standing + learned).max(low.into()).min(high.into()), parts(self, index).0);
            // A part that several subjects share cannot be fitted to each of them, so it stays as it is.
            let kept = clamp(if is_shared { standing + learned } else { felt });
            moved += usize::from(kept != felt);
            if !is_shared && kept != standing + learned {
                self.feelings[index].learned = kept - standing;
            }
        }
        moved
    }
}
