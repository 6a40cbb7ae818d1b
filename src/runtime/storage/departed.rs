//! The tags of subjects who have left, by which others go on feeling about them until they are forgotten.

use super::{Mind, Population, SubjectRef, TagSet};
use crate::{
    Id,
    compile::Tag,
    runtime::{Context, Environment, FeelingEntry, StandingTarget, stored::StoredTarget},
};
use rustc_hash::FxHashSet;

/// So that a small world never sweeps.
const SPARE: usize = 256;

impl Population {
    pub(crate) fn note_departure(&mut self, subject: SubjectRef, env: &Environment) {
        if subject.tags == TagSet::default() || env.plan().sentiments.is_empty() && env.plan().tested_tags.is_empty() {
            return;
        }
        self.roster.departed.insert(subject.id, subject.tags);
        // A sweep visits every mind, so it waits for as many departures.
        if self.roster.departed.len() >= 2 * self.roster.departed_in_use + self.crowd.minds.len() + SPARE {
            self.sweep_departed(env);
        }
    }

    /// Drops those whose tags stir no feeling in anyone, and are tested by no formula.
    fn sweep_departed(&mut self, env: &Environment) {
        let (minds, context) = (&self.crowd.minds, &env.context(&self.roster));
        let archetypes: FxHashSet<_> = minds.iter().filter_map(Mind::archetype).collect();
        let shared = archetypes.iter().flat_map(|index| &context.plan.archetypes[*index].standings);
        let standings = shared.chain(minds.iter().flat_map(|mind| &mind.extras().tag_standings));
        let tags: FxHashSet<Tag> =
            standings.map(|((_, tag), _)| *tag).chain(context.plan.tested_tags.iter().copied()).collect();
        let feelings = minds.iter().flat_map(|mind| mind.entries(context));
        // Without the entry, such a mind would go back to the tags that it last saw.
        let is_outdated = |entry: &FeelingEntry| {
            self.roster.departed.get(&entry.subject).is_some_and(|set| *set != entry.tags) && !entry.is_spent(context)
        };
        let outdated: FxHashSet<Id> = feelings.clone().filter(is_outdated).map(|entry| entry.subject).collect();
        let lessons =
            feelings.filter(|entry| context.plan.sentiments[entry.sentiment].per_tags && !entry.is_spent(context));
        let sets: FxHashSet<u32> = lessons.map(|entry| entry.tags.0).collect();
        let matters = |set: TagSet| sets.contains(&set.0) || env.tag_sets.tags(set).iter().any(|it| tags.contains(it));
        self.roster.departed.retain(|id, set| matters(*set) || outdated.contains(id));
        self.roster.departed_in_use = self.roster.departed.len();
    }

    /// The ids and tags, in order, of everyone whom some characters know of, for a world in which they may be missing.
    pub(crate) fn acquaintances(&self, rows: &[usize]) -> Vec<(u64, u32)> {
        let known = rows.iter().map(|row| &self.crowd.minds[*row]).flat_map(|mind| {
            let (near, felt) =
                (mind.near.iter().map(|near| near.id), mind.feelings.all_cells().map(|(subject, _)| subject.id));
            near.chain(felt).chain(mind.records.iter().filter_map(|record| record.subject))
        });
        let tagged = known.map(|id: Id| self.roster.reference(id)).filter(|other| other.tags != TagSet::default());
        let mut tagged: Vec<_> = tagged.map(|other| (other.id.0, other.tags.0)).collect();
        tagged.sort_unstable();
        tagged.dedup();
        tagged
    }
}

impl Mind {
    /// The tags that a subject had when this mind last wrote a feeling that it still has toward it.
    pub fn tags_seen(&self, id: Id, context: &Context) -> Option<TagSet> {
        let (subject, cells) = self.feelings.row(id)?;
        cells.iter().any(|cell| !self.entry_in(subject, cell, context).is_spent(context)).then_some(subject.tags)
    }

    /// A subject with its tags. If the world does not know those, they are the ones that this mind last saw.
    pub fn known(&self, id: Id, context: &Context) -> SubjectRef {
        let present = context.roster.find(id).map(|subject| subject.tags);
        let tags =
            present.or_else(|| context.roster.departed.get(&id).copied()).or_else(|| self.tags_seen(id, context));
        SubjectRef { id, tags: tags.unwrap_or_default() }
    }

    pub fn standing_target(&self, toward: StoredTarget, context: &Context) -> StandingTarget {
        match toward {
            StoredTarget::Tag(tag) => StandingTarget::Tag(Tag(tag)),
            StoredTarget::Subject(id) => StandingTarget::Subject(self.known(Id(id), context)),
        }
    }
}
