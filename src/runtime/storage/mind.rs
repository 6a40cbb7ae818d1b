//! The part of a character that does not fit in columns: who is near, and what it feels about whom.

use super::{Key, SubjectRef, TagSet, fetch};
use crate::{
    Id,
    compile::{ArchetypeIndex, ChoiceIndex, Footprint, NodeIndex, SumMask, Tag, TagStandings},
    runtime::{
        Cell, ChoiceState, Context, Moment, Neighbors, PacedClock, Record, RecordIndex, Rows, RunningSum, Said, Tape,
    },
};
use index_vec::IndexSlice;

/// It is three cache lines, of which a decision about nobody reads the first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Mind {
    pub id: Id,
    pub key: Key,
    /// Past the end of the graph's for none, which saves the bytes of an `Option`.
    archetype: u32,
    /// The tags that it has whatever its archetype.
    pub own_tags: TagSet,
    /// The Sentiments and Memories that may hold anything.
    pub felt: SumMask,
    /// The tick at which its sums must be rebuilt.
    pub due: u64,
    extras: Option<Box<Extras>>,
    pub choices: Box<IndexSlice<ChoiceIndex, [ChoiceState]>>,
    pub near: Neighbors,
    /// Grouped by Memory, and then oldest first. One that was heard is as old as its event. A long Memory has blanks.
    pub records: Vec<Record>,
    /// The sums whose cached value or slope may not be 0.
    pub summed: SumMask,
    /// Those whose slope may not be 0.
    pub sloped: SumMask,
    pub feelings: Rows,
}

/// What most minds lack, and so take no room for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// Its own, which take the place of its archetype's toward the same tag.
    pub tag_standings: TagStandings,
    /// The tags of its archetype that were taken from it. Sorted.
    pub lacked_tags: Vec<Tag>,
    /// By [`SumPlan::clock`](crate::compile::SumPlan::clock). Those at the end may be missing.
    pub clocks: Vec<PacedClock>,
    /// The stimuli whose `when` was true for a subject a tick ago, with that subject. Sorted.
    pub triggered: Vec<(NodeIndex, Id)>,
    /// How many events it has taken part in that can draw a random number.
    pub draws: u64,
    /// Sorted by node and state.
    pub said: Vec<Said>,
    /// Of its sums that have many terms.
    pub tallies: Vec<RunningSum>,
    /// Of some of its Memories that have many records.
    pub indices: Vec<RecordIndex>,
    /// How many of the world's arrivals it has looked for among its feelings, if those are many.
    pub arrivals_seen: u64,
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
            archetype: archetype.map_or(u32::MAX, ArchetypeIndex::raw),
            own_tags: TagSet::default(),
            felt: 0,
            summed: u64::MAX,
            sloped: u64::MAX,
            due: u64::MAX,
            near: Neighbors::default(),
            feelings: Rows::default(),
            records: Vec::new(),
            extras: None,
            choices: vec![ChoiceState { since: Moment { tick: now, early: 0.0 }, ..ChoiceState::default() }; choices]
                .into_iter()
                .collect(),
        }
    }

    #[inline]
    pub fn archetype(&self) -> Option<ArchetypeIndex> {
        (self.archetype != u32::MAX).then(|| self.archetype.into())
    }

    pub fn set_archetype(&mut self, archetype: Option<ArchetypeIndex>) {
        self.archetype = archetype.map_or(u32::MAX, ArchetypeIndex::raw);
    }

    #[inline]
    pub fn extras(&self) -> &Extras {
        static NONE: Extras = Extras {
            tag_standings: Vec::new(),
            lacked_tags: Vec::new(),
            clocks: Vec::new(),
            triggered: Vec::new(),
            draws: 0,
            said: Vec::new(),
            tallies: Vec::new(),
            indices: Vec::new(),
            arrivals_seen: 0,
        };
        self.extras.as_deref().unwrap_or(&NONE)
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Copies what other minds can read of another, in the memory that it has.
    pub fn show(&mut self, other: &Self) {
        (self.id, self.key, self.archetype, self.felt) = (other.id, other.key, other.archetype, other.felt);
        self.near.copy_from(&other.near);
        self.feelings.copy_from(&other.feelings);
        self.replace_records(&other.records);
        self.choices.iter_mut().zip(other.choices.iter()).for_each(|(own, other)| own.held = other.held);
        if self.extras.is_some() || other.extras.is_some() {
            self.extras_mut().tag_standings.clone_from(&other.extras().tag_standings);
            self.extras_mut().clocks.clone_from(&other.extras().clocks);
        }
    }

    /// Asks the cache for the lists behind some Sentiments and Memories.
    #[inline]
    pub fn fetch_lists(&self, sums: SumMask, with_near: bool, tape: &Tape) {
        if with_near {
            self.near.fetch();
        }
        if sums & !tape.memory_sums != 0 {
            self.feelings.fetch();
        }
        if sums & tape.memory_sums != 0 {
            fetch(&self.records[..]);
        }
    }

    #[inline]
    pub fn fetch_footprint(&self, footprint: &Footprint, tape: &Tape) {
        let with_near = footprint.reads_near || footprint.written & tape.near_sums != 0;
        self.fetch_lists(footprint.read & self.felt | footprint.written, with_near, tape);
        footprint.picks.iter().for_each(|choice| fetch(&self.choices[*choice].held));
    }

    /// Makes everything that has a date older by this many ticks, or younger if the count has wrapped below 0.
    pub fn turn_back(&mut self, ticks: u64, context: &Context) {
        let is_unpaced = |cell: &&mut Cell| context.plan.sentiments[cell.sentiment].sum.clock.is_none();
        self.feelings.cells_mut().filter(is_unpaced).for_each(|cell| cell.written -= ticks as i64 as f64);
        let tallies = self.extras.iter_mut().flat_map(|it| &mut it.tallies);
        tallies
            .filter(|it| context.plan.sum(it.relation).clock.is_none())
            .for_each(|it| it.date -= ticks as i64 as f64);
        let picks =
            self.choices.iter_mut().flat_map(|it| it.ended.iter_mut().map(|(_, end)| end).chain([&mut it.since]));
        let picks = picks.map(|moment| &mut moment.tick);
        let records = self.records.iter_mut().map(|record| &mut record.written);
        let written = self.extras.iter_mut().flat_map(|it| &mut it.clocks).map(|clock| &mut clock.since).chain(records);
        let due = Some(&mut self.due).filter(|due| **due != u64::MAX);
        picks.chain(written).chain(due).for_each(|tick| *tick = tick.wrapping_sub(ticks));
    }

    pub fn has_picked(&self, choice: ChoiceIndex, subject: Option<SubjectRef>) -> bool {
        subject.is_some_and(|other| self.choices[choice].held.is_some_and(|aim| aim.subject == Some(other.id)))
    }
}
