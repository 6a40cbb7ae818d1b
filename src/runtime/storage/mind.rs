//! The part of a character that does not fit in columns: who is near, and what it feels about whom.

use super::{Key, SubjectRef, TagSet, fetch};
use crate::{
    Id,
    compile::{ArchetypeIndex, ChoiceIndex, SumMask, TagStandings},
    runtime::{ChoiceState, Context, FeelingEntry, Moment, Neighbor, Record},
};
use index_vec::IndexSlice;

#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub id: Id,
    pub key: Key,
    pub archetype: Option<ArchetypeIndex>,
    /// The tags that it has whatever its archetype.
    pub own_tags: TagSet,
    /// The Sentiments and Memories that may hold anything.
    pub felt: SumMask,
    /// Those whose cached sum or its slope may not be 0.
    pub summed: SumMask,
    /// Those whose slope may not be 0.
    pub sloped: SumMask,
    /// The tick at which the sums over `near` must be rebuilt.
    pub due: u64,
    /// Sorted by id.
    pub near: Vec<Neighbor>,
    /// Sorted by subject and Sentiment.
    pub feelings: Vec<FeelingEntry>,
    /// Oldest first.
    pub records: Vec<Record>,
    /// Its own, which take the place of its archetype's toward the same tag.
    pub tag_standings: TagStandings,
    pub choices: Box<IndexSlice<ChoiceIndex, [ChoiceState]>>,
}

/// The bits that are set, lowest first.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        bit
    })
}

/// Sorts as the pair does, and compares without a branch.
#[inline(always)]
pub(crate) fn joined(major: u64, minor: u64) -> u128 {
    u128::from(major) << 64 | u128::from(minor)
}

impl Mind {
    pub fn new(id: Id, key: Key, archetype: Option<ArchetypeIndex>, choices: usize, now: u64) -> Self {
        Self {
            id,
            key,
            archetype,
            own_tags: TagSet::default(),
            felt: 0,
            summed: u64::MAX,
            sloped: u64::MAX,
            due: u64::MAX,
            near: Vec::new(),
            feelings: Vec::new(),
            records: Vec::new(),
            tag_standings: Vec::new(),
            choices: vec![ChoiceState { since: Moment { tick: now, early: 0.0 }, ..ChoiceState::default() }; choices]
                .into_iter()
                .collect(),
        }
    }

    #[inline]
    pub fn fetch_lists(&self) {
        fetch(&self.feelings[..]);
        fetch(&self.near[..]);
        fetch(&self.records[..]);
    }

    pub fn find_near(&self, subject: Id) -> Result<usize, usize> {
        self.near.binary_search_by_key(&subject, |near| near.id)
    }

    /// Makes everything that has a date older by this many ticks.
    pub fn turn_back(&mut self, ticks: u64) {
        let picks =
            self.choices.iter_mut().flat_map(|it| it.ended.iter_mut().map(|(_, end)| end).chain([&mut it.since]));
        let picks = picks.map(|moment| &mut moment.tick);
        let records = self.records.iter_mut().map(|record| &mut record.written);
        let written = self.feelings.iter_mut().map(|entry| &mut entry.written).chain(records);
        let due = Some(&mut self.due).filter(|due| **due != u64::MAX);
        picks.chain(written).chain(due).for_each(|tick| *tick = tick.wrapping_sub(ticks));
    }

    pub fn has_picked(&self, choice: ChoiceIndex, subject: Option<SubjectRef>) -> bool {
        subject.is_some_and(|other| self.choices[choice].held.is_some_and(|aim| aim.subject == Some(other.id)))
    }

    /// `ids` is sorted. Returns whether a sum may have changed.
    pub fn forget(&mut self, ids: &[Id], context: &Context) -> bool {
        let listed = |id: Id| ids.binary_search(&id).is_ok();
        // Whether a spent entry is still stored is an accident, so it must not decide when sums are rebuilt.
        let feelings = self.feelings.extract_if(.., |entry| listed(entry.subject));
        let feelings = feelings.filter(|entry| !entry.is_spent(context)).count();
        feelings + self.records.extract_if(.., |record| record.subject.is_some_and(listed)).count() > 0
    }
}
