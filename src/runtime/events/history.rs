//! The events that records and notices refer to. Each is stored once, however many minds remember it.

use super::{DetailValue, ResolvedEvent};
use crate::{
    DetailId, Id, Program, StimulusId,
    compile::NodeIndex,
    graph::Detail,
    runtime::{
        Context, Handle, fetch,
        stored::{Given, Knower},
    },
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The slot of a record that no event is behind.
pub(crate) const NO_EVENT: u32 = u32::MAX;
/// So that a small world seldom sweeps.
const SPARE: i64 = 256;
const UNLISTED: usize = 32;
/// With no step in between, this many events more wait for a sweep.
const OVERDUE: i64 = 1 << 20;

/// An event that made a record, or tipped a Label. [`World::details`](crate::World::details) has its details.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastEvent {
    /// It is the same for all who saw or heard of the event, in any world, and differs between two that are alike.
    pub id: u64,
    /// Its kind, unless a patch has dropped that.
    pub stimulus: Option<StimulusId>,
    /// Who or what did it.
    pub actor: Option<Id>,
    /// Whom or what it was done to.
    pub target: Option<Id>,
    /// Who told this character of it, if it was not there.
    pub teller: Option<Id>,
    /// Its strength.
    pub intensity: f32,
    /// What [`Event::note`](crate::Event::note) was given, or 0.
    pub note: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct KeptEvent {
    /// 0 in a free slot.
    pub id: u64,
    pub stimulus: Option<NodeIndex>,
    pub actor: Option<Id>,
    pub target: Option<Id>,
    pub intensity: f32,
    pub note: u64,
    /// By the index of each detail, with one entry for each subject of a list.
    pub details: Vec<(u32, Given)>,
    /// Those who saw it or have been told, each with its teller, sorted. It is kept only if the graph retells.
    pub known_to: Vec<(Id, Option<Id>)>,
}

impl KeptEvent {
    pub fn teller_of(&self, who: Id) -> Option<Id> {
        self.known_to.binary_search_by_key(&who, |(id, _)| *id).ok().and_then(|at| self.known_to[at].1)
    }

    /// Whether someone took part in it, or has been told.
    pub fn is_known_to(&self, who: Id) -> bool {
        [self.actor, self.target].contains(&Some(who))
            || self.known_to.binary_search_by_key(&who, |(id, _)| *id).is_ok()
    }

    pub fn tell(&mut self, listener: Id, teller: Option<Id>) {
        if let Err(at) = self.known_to.binary_search_by_key(&listener, |(id, _)| *id) {
            self.known_to.insert(at, (listener, teller));
        }
    }

    pub fn as_seen_by(&self, who: Id, program: &Program) -> PastEvent {
        let Self { id, actor, target, intensity, note, .. } = *self;
        let stimulus = self.stimulus.map(|node| StimulusId(program.id(node)));
        PastEvent { id, stimulus, actor, target, teller: self.teller_of(who), intensity, note }
    }

    /// Those of its details that its Stimulus still has, as it has them.
    pub fn details<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (DetailId, DetailValue)> {
        let plan = program.plan();
        let declared = self.stimulus.and_then(|node| plan.nodes[node].stimulus()).map(|it| &plan.stimuli[it].details);
        declared.into_iter().flatten().flat_map(move |(detail, kind)| {
            let values = self.details.iter().filter(move |(index, _)| index == detail).filter_map(move |(_, given)| {
                match (kind, given) {
                    (Detail::Number(_), Given::Number(number)) => Some(DetailValue::Number(*number)),
                    (Detail::Subject | Detail::Subjects, Given::Subject(id)) => Some(DetailValue::Id(Id(*id))),
                    _ => None,
                }
            });
            let values = values.take(if *kind == Detail::Subjects { usize::MAX } else { 1 });
            values.map(move |value| (DetailId(program.id(*detail)), value))
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    slots: Vec<KeptEvent>,
    free: Vec<u32>,
    by_id: FxHashMap<u64, u32>,
    /// The latest, which go into `by_id` together so that their cache misses overlap.
    unlisted: Vec<(u64, u32)>,
    /// A hash of every remembered event and import so far. Each id follows from it, so that two alike are told apart, even
    /// in two worlds.
    pub chain: u64,
    /// The same for the events that are kept only for a notice. A batch learns late which those are.
    pub notice_chain: u64,
    /// How many events, and people who know of one, may still be added before a sweep is due. It is saved, since a sweep forgets who knew of what.
    pub until_sweep: i64,
    /// Unless it is 0, the id under which another world has kept the event that comes next.
    pub next_id: u64,
}

/// The actor and the target in one word, for a hash.
#[inline]
fn parties(resolved: &ResolvedEvent) -> u64 {
    resolved.actor.map_or(0, |it| !it.id.0) ^ resolved.target.map_or(0, |it| it.id.0.rotate_left(32).wrapping_add(1))
}

impl History {
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&KeptEvent> {
        self.slots.get(slot as usize)
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut KeptEvent> {
        self.slots.get_mut(slot as usize)
    }

    /// [`NO_EVENT`] if it has none with this id.
    pub fn slot_of(&self, id: u64) -> u32 {
        let recent = || self.unlisted.iter().find(|(other, _)| *other == id).map(|(_, slot)| slot);
        self.by_id.get(&id).or_else(recent).copied().unwrap_or(NO_EVENT)
    }

    pub fn iter(&self) -> impl Iterator<Item = &KeptEvent> {
        self.slots.iter().filter(|event| event.id != 0)
    }

    #[inline]
    pub fn advance_chain(&mut self, words: [u64; 2]) {
        self.chain = xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), self.chain).max(1);
    }

    /// A blank event, in the memory of one that was swept if there is any.
    pub fn add(&mut self, id: u64) -> (u32, &mut KeptEvent) {
        let slot = self.free.pop().unwrap_or_else(|| {
            // Rare events would otherwise make it grow bit by bit, in frames that are minutes apart.
            if self.slots.is_empty() {
                self.slots.reserve(SPARE as usize + 1);
                self.free.reserve(SPARE as usize + 1);
                self.by_id.reserve(SPARE as usize + 1);
                self.unlisted.reserve(UNLISTED);
            }
            self.slots.push(KeptEvent::default());
            self.slots.len() as u32 - 1
        });
        if self.unlisted.len() == UNLISTED {
            self.by_id.extend(self.unlisted.drain(..));
        }
        self.unlisted.push((id, slot));
        self.free.last().into_iter().for_each(|next| fetch(&self.slots[*next as usize]));
        self.slots[slot as usize].id = id;
        (slot, &mut self.slots[slot as usize])
    }

    /// Stores an event that is happening and that records may refer to, and returns its slot.
    pub fn keep(&mut self, resolved: &ResolvedEvent, witnesses: &[Handle], program: &Program, now: u64) -> u32 {
        let seen = witnesses.iter().fold(0_u64, |sum, it| sum.wrapping_add(it.id().0));
        self.advance_chain([now << 20 ^ u64::from(resolved.node.raw()), parties(resolved) ^ seen.rotate_left(16)]);
        let given = std::mem::take(&mut self.next_id);
        let id = if given != 0 && self.slot_of(given) == NO_EVENT { given } else { self.chain };
        self.store(id, resolved, witnesses, program)
    }

    /// The slot of an event that a character of another world tells of. It is stored if it is new here.
    pub fn keep_as(&mut self, id: u64, resolved: &ResolvedEvent, program: &Program) -> u32 {
        match self.slot_of(id) {
            NO_EVENT => self.store(id, resolved, &[], program),
            slot => slot,
        }
    }

    pub fn add_knowers(&mut self, id: u64, knowers: &[Knower]) {
        let Some(event) = self.get_mut(self.slot_of(id)) else { return };
        let before = event.known_to.len();
        knowers.iter().for_each(|(who, teller)| event.tell(Id(*who), teller.map(Id)));
        self.until_sweep -= (event.known_to.len() - before) as i64;
    }

    fn store(&mut self, id: u64, resolved: &ResolvedEvent, witnesses: &[Handle], program: &Program) -> u32 {
        let [actor, target] = [resolved.actor, resolved.target].map(|party| party.map(|it| it.id));
        self.until_sweep -= 1;
        let (slot, event) = self.add(id);
        (event.stimulus, event.actor, event.target) = (Some(resolved.node), actor, target);
        (event.intensity, event.note) = (resolved.intensity, resolved.note);
        for (detail, kind) in &program.plan().stimuli[resolved.stimulus].details {
            match kind {
                Detail::Number(_) => event.details.push((*detail, Given::Number(resolved.numbers[*detail as usize]))),
                _ => event.details.extend(resolved.subjects_of(*detail).map(|it| (*detail, Given::Subject(it.id.0)))),
            }
        }
        if program.plan().retells {
            event.known_to.extend(witnesses.iter().map(|witness| (witness.id(), None)));
            event.known_to.sort_unstable();
            event.known_to.dedup();
            self.until_sweep -= witnesses.len() as i64;
        }
        slot
    }

    /// The slot of an event that has tipped a Label. It is kept for that, if no record could refer to it.
    pub fn slot_for_notice(&mut self, resolved: &ResolvedEvent, program: &Program) -> u32 {
        if resolved.kept != NO_EVENT {
            return resolved.kept;
        }
        let words = [self.notice_chain, resolved.node.raw().into(), parties(resolved)];
        self.notice_chain = xxh3_64(words.map(u64::to_le_bytes).as_flattened()).max(1);
        self.store(self.notice_chain, resolved, &[], program)
    }

    /// Sweeps wait for a step, so that a notice's details can be read until then.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.until_sweep < -SPARE
    }

    /// Whether it cannot wait for a step, once this many more events are kept.
    #[inline]
    pub fn is_overdue(&self, more: usize) -> bool {
        self.until_sweep - (more as i64) < -OVERDUE
    }

    /// Frees the events that are neither `remembered` by a character, nor `shown` by a copy of a mind, nor `noticed`.
    /// The last are ids, and the others slots.
    pub fn sweep(
        &mut self,
        remembered: impl Iterator<Item = u32>,
        shown: impl Iterator<Item = u32>,
        noticed: impl Iterator<Item = u64>,
        characters: usize,
        marks: &mut Vec<u8>,
    ) {
        const REMEMBERED: u8 = 2;
        self.by_id.extend(self.unlisted.drain(..));
        marks.clear();
        marks.resize(self.slots.len(), 0);
        // A sweep visits every mind and every record, so it waits for as many more.
        self.until_sweep = characters as i64;
        let by_id = &self.by_id;
        let shown = shown.chain(noticed.filter_map(|id| by_id.get(&id).copied()));
        for (slot, mark) in shown.map(|slot| (slot, 1)).chain(remembered.map(|slot| (slot, REMEMBERED))) {
            let Some(known) = marks.get_mut(slot as usize) else { continue };
            *known = mark;
            self.until_sweep += i64::from(mark == REMEMBERED);
        }
        for ((event, mark), slot) in self.slots.iter_mut().zip(&*marks).zip(0..).filter(|((event, _), _)| event.id != 0)
        {
            // What tools hold on to must not decide who can be told.
            if *mark != REMEMBERED {
                event.known_to.clear();
            }
            if *mark == 0 {
                self.by_id.remove(&std::mem::take(&mut event.id));
                event.details.clear();
                self.free.push(slot);
            }
        }
    }
}

impl Context<'_> {
    #[inline]
    pub fn event(&self, slot: u32) -> Option<&KeptEvent> {
        self.roster.history.get(slot)
    }
}
