//! Sets of tags. Each distinct set is stored once, and a subject holds its number.

use super::{Mind, Population};
use crate::{Id, compile::Tag};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

impl Id {
    /// The id under which a Sentiment with `per: Tags` lists what it has learned about subjects with just these tags.
    pub fn of_tags(tags: &[&str]) -> Self {
        let mut tags: Vec<Tag> = tags.iter().map(|tag| Tag::new(tag)).collect();
        tags.sort_unstable();
        tags.dedup();
        Self::of_tag_hashes(&tags)
    }

    pub(crate) fn of_tag_hashes(tags: &[Tag]) -> Self {
        // Inverted, so that it is not the id of a scenario's subject who has a tag's name.
        Self(!tags.iter().fold(0_u64, |sum, tag| sum.wrapping_add(tag.0)))
    }
}

/// One of the distinct sets of tags in a world. The default is the empty set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TagSet(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct TagSets {
    sets: IndexSet<Box<[Tag]>, FxBuildHasher>,
    /// How many the last sweep kept.
    in_use: usize,
}

impl TagSets {
    pub fn new() -> Self {
        Self { sets: [Box::default()].into_iter().collect(), in_use: 0 }
    }

    pub fn intern(&mut self, mut tags: Vec<Tag>) -> TagSet {
        tags.sort_unstable();
        tags.dedup();
        TagSet(self.sets.insert_full(tags.into()).0 as u32)
    }

    pub fn all(&self) -> impl Iterator<Item = &[Tag]> {
        self.sets.iter().map(|tags| &tags[..])
    }

    pub fn tags(&self, set: TagSet) -> &[Tag] {
        &self.sets[set.0 as usize]
    }

    /// Drops the sets that nothing uses, since a game may make up new tags for ever. Those that stay get new numbers, so
    /// every [`TagSet`] must be in the population or among the twins.
    pub fn sweep<'a>(&mut self, population: &'a mut Population, twins: impl Iterator<Item = &'a mut Mind>) {
        /// So that a small world with a few dozen tags never sweeps.
        const SPARE: usize = 256;
        // A sweep visits every subject, so it waits for as many new sets.
        let Population { roster, crowd, .. } = population;
        if self.sets.len() + roster.tag_names.len() < 2 * self.in_use + roster.subjects.len() + SPARE {
            return;
        }
        let standings = crowd.minds.iter().flat_map(|mind| &mind.extras().tag_standings);
        let named: FxHashSet<Tag> = standings.map(|((_, tag), _)| *tag).collect();
        let old = std::mem::replace(self, Self::new());
        let mut numbers = vec![None; old.sets.len()];
        let mut keep = |set: &mut TagSet| {
            *set = *numbers[set.0 as usize].get_or_insert_with(|| self.intern(old.tags(*set).to_vec()));
        };
        roster.subjects.values_mut().for_each(|subject| keep(&mut subject.tags));
        roster.departed.values_mut().for_each(&mut keep);
        for mind in crowd.minds.iter_mut().chain(roster.public.minds.iter_mut().flatten()).chain(twins) {
            keep(&mut mind.own_tags);
            mind.near.iter_mut().for_each(|near| keep(&mut near.tags));
            mind.feelings.tags_mut().for_each(&mut keep);
        }
        roster.tag_names.retain(|tag, _| named.contains(tag));
        self.in_use = self.sets.len() + roster.tag_names.len();
    }
}
