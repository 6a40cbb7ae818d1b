//! The tags of subjects who have left, by which others go on feeling about them until they are forgotten.

use super::{Mind, Population, SubjectRef, TagSet};
use crate::{
    Id,
    compile::{Relation, SentimentIndex, Tag},
    runtime::{Context, FeelingEntry, StandingTarget, stored::StoredTarget},
};
use rustc_hash::FxHashSet;

/// So that a small world never sweeps.
const SPARE: usize = 256;

impl Population {
    pub(crate) fn note_departure(&mut self, subject: SubjectRef, context: &Context) {
        if subject.tags == TagSet::default() || context.plan.sentiments.is_empty() {
            return;
        }
        self.roster.departed.insert(subject.id, subject.tags);
        // A sweep visits every mind, so it waits for as many departures.
        if self.roster.departed.len() >= 2 * self.roster.departed_in_use + self.crowd.minds.len() + SPARE {
            self.sweep_departed(context);
        }
    }

    /// Drops those whose tags stir no feeling in anyone.
    fn sweep_departed(&mut self, context: &Context) {
        let minds = &self.crowd.minds;
        let archetypes: FxHashSet<_> = minds.iter().filter_map(|mind| mind.archetype).collect();
        let shared = archetypes.iter().flat_map(|index| &context.plan.archetypes[*index].standings);
        let standings = shared.chain(minds.iter().flat_map(|mind| &mind.tag_standings));
        let tags: FxHashSet<Tag> = standings.map(|((_, tag), _)| *tag).collect();
        let feelings = minds.iter().flat_map(|mind| &mind.feelings);
        let lessons =
            feelings.filter(|entry| context.plan.sentiments[entry.sentiment].per_tags && !entry.is_spent(context));
        let sets: FxHashSet<u32> = lessons.map(|entry| entry.tags.0).collect();
        let matters =
            |set: TagSet| sets.contains(&set.0) || context.tag_sets.tags(set).iter().any(|it| tags.contains(it));
        self.roster.departed.retain(|_, set| matters(*set));
        self.roster.departed_in_use = self.roster.departed.len();
    }

    /// A subject with its tags. If the world does not know those, they are the ones that a mind last saw.
    pub fn as_known_to(&self, mind: &Mind, relation: Relation, id: Id, context: &Context) -> SubjectRef {
        let is_unknown = self.roster.find(id).is_none() && !self.roster.departed.contains_key(&id);
        let entry = match relation {
            Relation::Sentiment(sentiment) if is_unknown => mind.entry_of(sentiment, id),
            Relation::Sentiment(_) | Relation::Memory(_) => None,
        };
        entry
            .filter(|entry| !entry.is_spent(context))
            .map_or_else(|| self.roster.reference(id), FeelingEntry::reference)
    }

    pub fn standing_target(
        &self,
        mind: &Mind,
        sentiment: SentimentIndex,
        toward: StoredTarget,
        context: &Context,
    ) -> StandingTarget {
        match toward {
            StoredTarget::Tag(tag) => StandingTarget::Tag(Tag(tag)),
            StoredTarget::Subject(id) => {
                StandingTarget::Subject(self.as_known_to(mind, Relation::Sentiment(sentiment), Id(id), context))
            }
        }
    }

    /// The ids and tags, in order, of everyone whom some characters know of, for a world in which they may be missing.
    pub(crate) fn acquaintances(&self, rows: &[usize]) -> Vec<(u64, u32)> {
        let known = rows.iter().map(|row| &self.crowd.minds[*row]).flat_map(|mind| {
            let (near, felt) = (mind.near.iter().map(|near| near.id), mind.feelings.iter().map(|entry| entry.subject));
            near.chain(felt).chain(mind.records.iter().filter_map(|record| record.subject))
        });
        let tagged = known.map(|id: Id| self.roster.reference(id)).filter(|other| other.tags != TagSet::default());
        let mut tagged: Vec<_> = tagged.map(|other| (other.id.0, other.tags.0)).collect();
        tagged.sort_unstable();
        tagged.dedup();
        tagged
    }
}
