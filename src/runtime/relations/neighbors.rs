//! Who is near a character.

use super::{NO_ROW, UNLINKED};
use crate::{
    Id,
    compile::{ChangeMask, Limits},
    runtime::{
        Character, Context, Key, Mind, PAGE_ENTRIES, Page, Pages, Refresh, Relisting, Scratch, Subject, SubjectRef,
        TagSet, fetch, joined,
    },
};
use std::slice;

pub(crate) const NEARNESS: Limits = Limits { low: 0.0, high: 1.0 };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbor {
    pub id: Id,
    pub tags: TagSet,
    pub key: Key,
    pub nearness: f32,
    /// The subject's row among the character's feelings, [`NO_ROW`] or [`UNLINKED`].
    pub row: u32,
}

impl Neighbor {
    #[inline]
    pub fn new(subject: &Subject, key: Key, nearness: f32) -> Self {
        Self { id: subject.id, tags: subject.tags, key, nearness: NEARNESS.sanitize(nearness), row: UNLINKED }
    }

    #[inline]
    pub fn reference(&self) -> SubjectRef {
        SubjectRef { id: self.id, tags: self.tags }
    }
}

/// Sorts a game's list by id. Of two entries for one subject the last counts, and those at a nearness of 0 go.
#[inline]
pub(crate) fn normalize_neighbors(neighbors: &mut Vec<Neighbor>) {
    // Until a neighbour is linked, this field is free to make the last of two entries sort first.
    neighbors.iter_mut().zip(0..).for_each(|(near, place)| near.row = u32::MAX - place);
    neighbors.sort_unstable_by_key(|near| joined(near.id.0, near.row.into()));
    neighbors.dedup_by_key(|near| near.id);
    neighbors.retain_mut(|near| {
        near.row = UNLINKED;
        near.nearness > 0.0
    });
}

impl Page for Vec<Neighbor> {
    #[inline]
    fn entries(&self) -> usize {
        self.len()
    }

    fn split(&mut self) -> (Id, Self) {
        let half = self.split_off(self.len() / 2);
        (half[0].id, half)
    }

    fn copy_from(&mut self, other: &Self) {
        self.clone_from(other);
    }
}

/// Sorted by id. Many are all [`UNLINKED`], since a new row would have to visit them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbors(Pages<Vec<Neighbor>>);

#[derive(Clone)]
pub(crate) struct NeighborIter<'a> {
    page: slice::Iter<'a, Neighbor>,
    later: &'a [(Id, Vec<Neighbor>)],
}

impl<'a> Iterator for NeighborIter<'a> {
    type Item = &'a Neighbor;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.page.len() == 0 {
            self.page = self.later.split_off_first()?.1.iter();
        }
        self.page.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.later.iter().fold(self.page.len(), |left, (_, page)| left + page.len());
        (left, Some(left))
    }
}

impl<'a> From<&'a [Neighbor]> for NeighborIter<'a> {
    fn from(near: &'a [Neighbor]) -> Self {
        Self { page: near.iter(), later: &[] }
    }
}

impl ExactSizeIterator for NeighborIter<'_> {}

impl NeighborIter<'_> {
    /// Whether a subject is yet to come.
    pub fn holds(&self, subject: Id) -> bool {
        let later = self.later[..self.later.partition_point(|(first, _)| *first <= subject)].last();
        later.map_or(self.page.as_slice(), |(_, page)| page).binary_search_by_key(&subject, |near| near.id).is_ok()
    }
}

impl Neighbors {
    #[inline(always)]
    pub fn iter(&self) -> NeighborIter<'_> {
        NeighborIter { page: self.0.first.iter(), later: self.0.later() }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Neighbor> {
        self.0.iter_mut().flatten()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.iter().len()
    }

    #[inline]
    pub fn is_paged(&self) -> bool {
        !self.0.is_single()
    }

    /// All of them, unless it is paged.
    #[inline]
    pub fn first_page(&self) -> &[Neighbor] {
        &self.0.first
    }

    #[inline]
    pub fn nth(&self, mut place: usize) -> Option<&Neighbor> {
        self.0.first.get(place).or_else(|| {
            self.0.iter().find_map(|page| {
                page.get(place).or_else(|| {
                    place -= page.len();
                    None
                })
            })
        })
    }

    #[inline]
    pub fn find(&self, subject: Id) -> Option<&Neighbor> {
        let page = self.0.of(subject);
        page.binary_search_by_key(&subject, |near| near.id).ok().map(|at| &page[at])
    }

    #[inline]
    pub fn fetch(&self) {
        fetch(self.first_page());
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from(&other.0);
    }

    /// Empties it, for the caller to fill in order.
    #[inline]
    pub fn refill(&mut self) -> &mut Vec<Neighbor> {
        let list = self.0.single();
        list.clear();
        list
    }

    /// Returns whether the subject is near.
    pub fn retag(&mut self, subject: SubjectRef) -> bool {
        let page = self.0.of_mut(subject.id);
        page.binary_search_by_key(&subject.id, |near| near.id).map(|at| page[at].tags = subject.tags).is_ok()
    }

    /// Adds, changes or removes one. Returns whether it was near.
    fn set(&mut self, neighbor: Neighbor) -> bool {
        let page = self.0.shortened(neighbor.id);
        let found = page.binary_search_by_key(&neighbor.id, |near| near.id);
        match (found, neighbor.nearness > 0.0) {
            (Ok(at), true) => page[at].nearness = neighbor.nearness,
            (Ok(at), false) => _ = page.remove(at),
            (Err(at), true) => page.insert(at, neighbor),
            (Err(_), false) => {}
        }
        if page.len() > PAGE_ENTRIES {
            page.iter_mut().for_each(|near| near.row = UNLINKED);
        }
        found.is_ok()
    }

    /// Those who may point at rows.
    #[inline]
    fn linked(&mut self) -> &mut [Neighbor] {
        if self.0.is_single() && self.0.first.len() <= PAGE_ENTRIES { &mut self.0.first } else { &mut [] }
    }

    #[inline]
    pub(super) fn follow_new_row(&mut self, subject: Id, row: u32) {
        for near in self.linked() {
            let moved = near.row + u32::from(near.id > subject && near.row != NO_ROW && near.row != UNLINKED);
            near.row = if near.id == subject { row } else { moved };
        }
    }
}

impl Mind {
    /// Points each neighbour at its row again.
    #[inline]
    pub fn link_neighbors(&mut self) {
        self.near.linked().iter_mut().for_each(|near| near.row = self.feelings.link(near.id));
    }

    #[inline]
    pub fn nearness(&self, subject: Id) -> f32 {
        self.near.find(subject).map_or(0.0, |near| near.nearness)
    }

    #[inline]
    pub fn has_neighbors<'a>(&self, wanted: impl IntoIterator<Item = &'a Neighbor>) -> bool {
        let key = |near: &Neighbor| (near.id, near.nearness);
        self.near.iter().map(key).eq(wanted.into_iter().map(key))
    }
}

impl Character<'_> {
    /// Asks the cache for what a change of neighbours touches.
    #[inline]
    pub fn fetch_for_neighbors(&self, context: &Context) {
        self.mind.near.fetch();
        self.mind.feelings.fetch_rows();
        self.fetch_sums(context.tape.near_sums, context);
    }

    pub fn set_nearness(&mut self, neighbor: Neighbor, context: &Context, scratch: &mut Scratch) {
        let (sums, is_near) = (context.tape.near_sums, neighbor.nearness > 0.0);
        let was_near = self.mind.change_subject(neighbor.id, sums, context, |mind| mind.near.set(neighbor));
        if was_near != is_near && context.roster.holders.is_kept {
            scratch.relistings.push(Relisting { subject: neighbor.key, holder: self.mind.key, is_near });
        }
        self.mind.link_neighbors();
        let changes = self.update_sums(sums, context);
        self.neighbors_changed(changes, context, scratch);
    }

    /// `wanted` is normalized.
    pub fn set_neighbors(&mut self, wanted: &[Neighbor], context: &Context, scratch: &mut Scratch) {
        if context.roster.holders.is_kept {
            list_changes(self.mind, wanted, &mut scratch.relistings);
        }
        self.mind.near.refill().extend_from_slice(wanted);
        self.mind.link_neighbors();
        let changes = self.rebuild_sums(context.tape.near_sums, context);
        self.neighbors_changed(changes, context, scratch);
    }

    #[inline]
    fn neighbors_changed(&mut self, changes: ChangeMask, context: &Context, scratch: &mut Scratch) {
        self.block_due.is_regrouped = true;
        if context.roster.has_news {
            self.follow_tags(context, scratch);
        }
        self.refresh(Refresh::Write(changes | context.plan.subject_changes), context, scratch);
    }
}

/// Lists who comes and goes when `wanted`, which is sorted, takes the place of a character's neighbours.
fn list_changes(mind: &Mind, wanted: &[Neighbor], changes: &mut Vec<Relisting>) {
    let change = |near: &Neighbor, is_near| Relisting { subject: near.key, holder: mind.key, is_near };
    let mut former = mind.near.iter().peekable();
    for near in wanted {
        while let Some(gone) = former.next_if(|old| old.id < near.id) {
            changes.push(change(gone, false));
        }
        if former.next_if(|old| old.id == near.id).is_none() {
            changes.push(change(near, true));
        }
    }
    changes.extend(former.map(|gone| change(gone, false)));
}
