//! Drops the sets of tags that nothing uses any more, since a game may make up new tags for ever.

use super::roster::{TagSet, TagSets};
use crate::runtime::world::World;

/// So that a small world with a few dozen tags never sweeps.
const SPARE_SETS: usize = 256;

impl World {
    /// Call it where no [`TagSet`] is held outside the roster and the minds, since those that stay get new numbers.
    pub(crate) fn sweep_tag_sets(&mut self) {
        // A sweep visits every subject, so it waits for as many new sets.
        let roster = &mut self.roster;
        if roster.tag_sets.len() < 2 * roster.tag_sets_in_use + roster.subjects.len() + SPARE_SETS {
            return;
        }
        let old = std::mem::replace(&mut roster.tag_sets, TagSets::new());
        let mut numbers = vec![None; old.len()];
        let mut keep = |set: &mut TagSet| {
            *set = *numbers[set.0 as usize].get_or_insert_with(|| roster.tag_sets.intern(old.tags(*set).to_vec()));
        };
        roster.subjects.values_mut().for_each(|subject| keep(&mut subject.other.tags));
        roster.departed.values_mut().for_each(&mut keep);
        let twins = self.watches.iter_mut().flat_map(|watch| &mut watch.twins.minds);
        for mind in self.crowd.minds.iter_mut().chain(twins) {
            keep(&mut mind.own_tags);
            mind.near.iter_mut().for_each(|near| keep(&mut near.tags));
            mind.feelings.iter_mut().for_each(|entry| keep(&mut entry.tags));
        }
        roster.tag_sets_in_use = roster.tag_sets.len();
    }
}
