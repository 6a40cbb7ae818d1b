//! Who is near whom. Each subject also lists those who have it near, so that a despawn need not search the crowd.

use super::NO_ROW;
use crate::{
    Id,
    compile::Limits,
    runtime::{Key, Mind, Population, Subject, SubjectRef, TagSet, joined},
};
use slotmap::SlotMap;
use std::hint::black_box;

pub(crate) const NEARNESS: Limits = Limits { low: 0.0, high: 1.0 };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbor {
    pub id: Id,
    pub tags: TagSet,
    pub key: Key,
    pub nearness: f32,
    /// This character's entry in the subject's `near_to`.
    pub listed_at: u32,
    /// The subject's row among the character's feelings.
    pub row: u32,
}

impl Neighbor {
    /// One that is not listed yet.
    pub fn new(subject: &Subject, key: Key, nearness: f32) -> Self {
        let SubjectRef { id, tags } = subject.reference;
        Self { id, tags, key, nearness: NEARNESS.sanitize(nearness), listed_at: 0, row: NO_ROW }
    }

    pub fn reference(&self) -> SubjectRef {
        SubjectRef { id: self.id, tags: self.tags }
    }
}

/// Sorts a game's list by id. Of two entries for one subject the last counts, and those at a nearness of 0 go.
#[inline]
pub(crate) fn normalize_neighbors(neighbors: &mut Vec<Neighbor>) {
    // Until a neighbour is listed, this field is free to make the last of two entries sort first.
    neighbors.iter_mut().zip(0..).for_each(|(near, place)| near.listed_at = u32::MAX - place);
    neighbors.sort_unstable_by_key(|near| joined(near.id.0, near.listed_at.into()));
    neighbors.dedup_by_key(|near| near.id);
    neighbors.retain(|near| near.nearness > 0.0);
}

impl Mind {
    /// Points each neighbour at its row again.
    #[inline]
    pub fn link_neighbors(&mut self) {
        self.near.iter_mut().for_each(|near| near.row = self.feelings.find(near.id));
    }

    pub fn nearness(&self, subject: Id) -> f32 {
        self.find_near(subject).map_or(0.0, |index| self.near[index].nearness)
    }

    #[inline]
    pub fn has_neighbors<'a>(&self, wanted: impl IntoIterator<Item = &'a Neighbor>) -> bool {
        let key = |near: &Neighbor| (near.id, near.nearness);
        self.near.iter().map(key).eq(wanted.into_iter().map(key))
    }
}

impl Population {
    pub fn set_nearness(&mut self, row: usize, neighbor: Neighbor) {
        let (mind, subject) = (&mut self.crowd.minds[row], &mut self.roster.subjects[neighbor.key]);
        match (mind.find_near(neighbor.id), neighbor.nearness > 0.0) {
            (Ok(index), true) => mind.near[index].nearness = neighbor.nearness,
            (Ok(index), false) => _ = subject.near_to.remove(mind.near.remove(index).listed_at as usize),
            (Err(index), true) => {
                mind.near.insert(index, Neighbor { listed_at: subject.near_to.insert(mind.key) as u32, ..neighbor })
            }
            (Err(_), false) => {}
        }
    }

    /// `wanted` is normalized.
    pub fn set_neighbors(&mut self, row: usize, wanted: &mut [Neighbor]) {
        let mind = &mut self.crowd.minds[row];
        if wanted.iter().map(|near| near.id).eq(mind.near.iter().map(|near| near.id)) {
            mind.near.iter_mut().zip(wanted).for_each(|(old, new)| old.nearness = new.nearness);
        } else {
            mind.feelings.fetch();
            relist(mind, wanted, &mut self.roster.subjects);
        }
    }
}

/// Puts `wanted`, which is sorted, in the place of a character's neighbours, and tells those who come and go.
fn relist(mind: &mut Mind, wanted: &mut [Neighbor], subjects: &mut SlotMap<Key, Subject>) {
    // In a large crowd each of these lists is a cache miss. In loops this short, the CPU waits for them all at once.
    for near in &mind.near {
        black_box(subjects[near.key].near_to.contains(near.listed_at as usize));
    }
    for near in &*wanted {
        let near_to = &subjects[near.key].near_to;
        black_box(near_to.contains(near_to.vacant_key()));
    }
    let mut former = mind.near.iter().peekable();
    for near in &mut *wanted {
        while let Some(gone) = former.next_if(|old| old.id < near.id) {
            subjects[gone.key].near_to.remove(gone.listed_at as usize);
        }
        near.listed_at = match former.next_if(|old| old.id == near.id) {
            Some(old) => old.listed_at,
            None => subjects[near.key].near_to.insert(mind.key) as u32,
        };
    }
    former.for_each(|gone| _ = subjects[gone.key].near_to.remove(gone.listed_at as usize));
    mind.near.clear();
    mind.near.extend_from_slice(wanted);
}
