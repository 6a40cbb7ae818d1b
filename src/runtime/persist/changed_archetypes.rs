//! What becomes of saved characters whose archetype has changed, gone or come back.

use super::{Changed, Matching};
use crate::{
    Id, Program,
    compile::{ArchetypePlan, Plan, SentimentIndex, Tag},
    runtime::{
        Roster, TagSet, TagSets,
        stored::{Sort, State, StoredArchetype},
    },
};
use rustc_hash::FxHashMap;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Default)]
pub(crate) struct ArchetypeChanges {
    /// By saved mind: the tags that it has whatever its archetype.
    pub own_tags: Vec<TagSet>,
    /// The new tags of those whose archetype gives others than it did.
    pub retagged: FxHashMap<Id, TagSet>,
    pub changed: BTreeSet<Changed>,
}

impl ArchetypeChanges {
    /// Also tells the roster whose archetype is missing. `tag_sets` is by saved set.
    pub fn find(
        state: &State,
        matching: &Matching,
        tag_sets: &[TagSet],
        program: &Program,
        roster: &mut Roster,
        all_sets: &mut TagSets,
    ) -> Self {
        let (mut found, plan) = (Self::default(), program.plan());
        let names: Vec<Arc<str>> = state.archetypes.iter().map(|saved| saved.name.as_str().into()).collect();
        // Many characters are alike in all that matters here.
        let mut known = FxHashMap::default();
        for mind in &state.minds {
            let (old_tags, own_tags) = (tag_sets[mind.tags as usize], mind.own_tags.map(|own| tag_sets[own as usize]));
            let saved = mind.archetype.map(|index| index as usize).filter(|index| *index < names.len());
            let (Some(saved), Some(heir)) = (saved, matching.archetype(mind.archetype)) else {
                roster.lost_archetypes.extend(saved.map(|saved| (Id(mind.id), names[saved].clone())));
                found.own_tags.push(own_tags.unwrap_or(old_tags));
                continue;
            };
            let lacked = mind.extras.as_ref().map_or(&[][..], |extras| &extras.lacked_tags);
            let (own, all) = *known.entry((saved, mind.tags, mind.own_tags, lacked)).or_insert_with(|| {
                let (saved, heir) = (&state.archetypes[saved], &plan.archetypes[heir]);
                let own: Vec<Tag> = match own_tags {
                    Some(own) => all_sets.tags(own).to_vec(),
                    None => all_sets.tags(old_tags).iter().copied().filter(|it| !heir.tags.contains(it)).collect(),
                };
                let all = all_sets
                    .intern(heir.tags.iter().filter(|tag| !lacked.contains(&tag.0)).chain(&own).copied().collect());
                let name = || saved.name.clone();
                found.changed.extend(saved.is_missing.then(|| Changed::Regained(name())));
                found.changed.extend((all != old_tags).then(|| Changed::Tags(name())));
                found
                    .changed
                    .extend((!keeps_standings(saved, heir, matching, plan)).then(|| Changed::Standings(name())));
                (all_sets.intern(own), all)
            });
            found.own_tags.push(own);
            found.retagged.extend((all != old_tags).then_some((Id(mind.id), all)));
        }
        found
    }
}

/// Sentiments that are new or gone are reported as such, and do not count here.
fn keeps_standings(saved: &StoredArchetype, heir: &ArchetypePlan, matching: &Matching, plan: &Plan) -> bool {
    let Some(standings) = &saved.standings else { return true };
    let inherited = standings.iter().filter_map(|(node, tag, standing)| {
        Some(((plan.nodes[matching.node(*node, Sort::Sentiment)?].sentiment()?, Tag(*tag)), *standing))
    });
    let mut inherited: Vec<_> = inherited.collect();
    inherited.sort_by_key(|(key, _)| *key);
    let is_old = |sentiment: SentimentIndex| matching.sources[plan.sentiments[sentiment].sum.node].is_some();
    heir.standings.iter().filter(|((sentiment, _), _)| is_old(*sentiment)).eq(&inherited)
}
