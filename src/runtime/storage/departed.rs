//! The tags of subjects who have left, by which others go on feeling about them until they are forgotten.

use super::roster::{SubjectRef, TagSet};
use crate::{
    Id,
    compile::plan::Tag,
    runtime::world::{World, context},
};
use rustc_hash::FxHashSet;

/// So that a small world never sweeps.
const SPARE: usize = 256;

impl World {
    pub(crate) fn note_departure(&mut self, subject: SubjectRef) {
        if subject.tags == TagSet::default() || self.program.plan().sentiments.iter().all(|it| it.memory.is_some()) {
            return;
        }
        self.roster.departed.insert(subject.id, subject.tags);
        // A sweep visits every mind, so it waits for as many departures.
        if self.roster.departed.len() >= 2 * self.roster.departed_in_use + self.crowd.minds.len() + SPARE {
            self.sweep_departed();
        }
    }

    /// Drops those whose tags stir no feeling in anyone.
    fn sweep_departed(&mut self) {
        let (context, minds) = (context!(self), &self.crowd.minds);
        let archetypes: FxHashSet<_> = minds.iter().filter_map(|mind| mind.archetype).collect();
        let shared = archetypes.iter().flat_map(|index| &context.plan.archetypes[*index as usize].standings);
        let standings = shared.chain(minds.iter().flat_map(|mind| &mind.tag_standings));
        let tags: FxHashSet<Tag> = standings.map(|((_, tag), _)| *tag).collect();
        let feelings = minds.iter().flat_map(|mind| &mind.feelings);
        let lessons = feelings
            .filter(|entry| context.plan.sentiments[entry.sentiment as usize].per_tags && !entry.is_spent(&context));
        let sets: FxHashSet<u32> = lessons.map(|entry| entry.tags.0).collect();
        let matters =
            |set: TagSet| sets.contains(&set.0) || context.tag_sets.tags(set).iter().any(|it| tags.contains(it));
        self.roster.departed.retain(|_, set| matters(*set));
        self.roster.departed_in_use = self.roster.departed.len();
    }

    /// The ids and tags, in order, of everyone whom some characters know of, for a world in which they may be missing.
    pub(crate) fn acquaintances(&self, rows: &[usize]) -> Vec<(u64, u32)> {
        let known = rows.iter().map(|row| &self.crowd.minds[*row]).flat_map(|mind| {
            let (near, felt) = (mind.near.iter().map(|near| near.id), mind.feelings.iter().map(|entry| entry.subject));
            near.chain(felt).chain(mind.records.iter().filter_map(|record| record.subject))
        });
        let tagged = known.map(|id: Id| self.other(id)).filter(|other| other.tags != TagSet::default());
        let mut tagged: Vec<_> = tagged.map(|other| (other.id.0, other.tags.0)).collect();
        tagged.sort_unstable();
        tagged.dedup();
        tagged
    }
}
