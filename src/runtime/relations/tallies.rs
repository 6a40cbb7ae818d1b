//! A sum of many terms keeps a tally, so that a change in one of them does not visit the others.

use super::{SumParts, Terms};
use crate::{
    Id,
    compile::{Relation, SentimentIndex, SumMask},
    graph::Decay,
    runtime::{Context, Mind},
};

/// A sum with more terms has a tally.
pub(crate) const MANY_TERMS: usize = 128;

/// A difference of less than this share of its sides is what rounding has left.
const RESIDUE: f64 = 1e-9;

/// It holds until the mind is due, and is then worked out anew.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningSum {
    pub relation: Relation,
    /// As they were at `date`, which is in ticks of the node's clock.
    pub parts: SumParts,
    pub date: f64,
}

impl Mind {
    /// The parts that a sum has now, if it has a tally.
    #[inline]
    pub fn tally(&self, relation: Relation, context: &Context) -> Option<SumParts> {
        let RunningSum { parts, date, .. } = *self.extras().tallies.iter().find(|tally| tally.relation == relation)?;
        let seconds = (self.date(context.plan.sum(relation), context) - date) * context.tape.seconds;
        let kept = match relation {
            Relation::Sentiment(index) => match context.plan.sentiments[index].decay {
                Decay::HalfLife(half_life) => libm::exp2(-seconds.max(0.0) / half_life),
                Decay::Linear(_) | Decay::Never => 1.0,
            },
            Relation::Memory(_) => 1.0,
        };
        Some(SumParts { level: parts.level + parts.drift * seconds, fading: parts.fading * kept, ..parts })
    }

    pub fn set_tally(&mut self, relation: Relation, parts: SumParts, context: &Context) {
        let (place, date) = (context.plan.sum(relation).place, self.date(context.plan.sum(relation), context));
        let (tallies, tally) = (&mut self.extras_mut().tallies, RunningSum { relation, parts, date });
        match tallies.binary_search_by_key(&place, |tally| context.plan.sum(tally.relation).place) {
            Ok(at) => tallies[at] = tally,
            Err(at) => tallies.insert(at, tally),
        }
    }

    #[inline]
    pub fn drop_tally(&mut self, relation: Relation) {
        if !self.extras().tallies.is_empty() {
            self.extras_mut().tallies.retain(|tally| tally.relation != relation);
        }
    }

    /// Puts some terms into a sum's tally, if it has one, in the place of others.
    pub(super) fn adjust_tally(&mut self, relation: Relation, old: Terms, new: Terms, context: &Context) {
        let Some(parts) = self.tally(relation, context) else { return };
        let replace = |part: fn(&SumParts) -> f64| {
            let (all, old, new) = (part(&parts), part(&old.parts), part(&new.parts));
            Some(all - old + new).filter(|sum| sum.abs() > RESIDUE * all.abs().max(old.abs())).unwrap_or(0.0)
        };
        let (level, drift, fading) = (replace(|it| it.level), replace(|it| it.drift), replace(|it| it.fading));
        let count = parts.count - old.parts.count + new.parts.count;
        self.set_tally(relation, SumParts { level, drift, fading, count }, context);
        self.due = self.due.min(new.due(context));
    }

    /// Changes what is stored toward one subject, or its nearness, and keeps the tallies of some Sentiments true.
    #[inline]
    pub fn change_subject<T>(
        &mut self,
        id: Id,
        which: SumMask,
        context: &Context,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let tallied = self.extras().tallies.iter().filter_map(|tally| match tally.relation {
            Relation::Sentiment(index) if context.plan.sentiments[index].sum.bit() & which != 0 => Some(index),
            Relation::Sentiment(_) | Relation::Memory(_) => None,
        });
        if self.extras().tallies.is_empty() {
            return change(self);
        }
        let before: smallvec::SmallVec<[_; 32]> = tallied.map(|index| (index, self.term(index, id, context))).collect();
        let result = change(self);
        for (index, old) in before {
            self.adjust_tally(Relation::Sentiment(index), old, self.term(index, id, context), context);
        }
        result
    }

    /// The same for a change of feelings. With `per: Tags` that may be one toward many subjects.
    #[inline]
    pub fn change_feelings(&mut self, id: Id, which: SumMask, context: &Context, change: impl FnOnce(&mut Self)) {
        if !self.extras().tallies.is_empty() {
            let is_shared = |index: SentimentIndex| {
                context.plan.sentiments[index].per_tags && context.plan.sentiments[index].sum.bit() & which != 0
            };
            self.extras_mut()
                .tallies
                .retain(|tally| !matches!(tally.relation, Relation::Sentiment(index) if is_shared(index)));
        }
        self.change_subject(id, which, context, change);
    }

    /// What one subject adds to a Sentiment's sum.
    fn term(&self, sentiment: SentimentIndex, id: Id, context: &Context) -> Terms {
        let weighted = if context.plan.sentiments[sentiment].over_all {
            self.entry_of(sentiment, id, context)
                .filter(|entry| !entry.is_spent(context))
                .map(|entry| (entry.reference(), 1.0))
        } else {
            self.near.find(id).map(|near| (near.reference(), near.nearness.into()))
        };
        let mut term = Terms::default();
        if let Some((subject, nearness)) = weighted {
            term.add_feeling(self, sentiment, (subject, self.feelings.cells(id)), nearness, context);
        }
        term
    }
}
