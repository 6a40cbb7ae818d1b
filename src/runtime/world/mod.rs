//! The world itself, and the comings and goings of its subjects.

pub(crate) mod bulk;
pub(crate) mod nearness;
pub(crate) mod queries;
pub(crate) mod restore;
pub(crate) mod sending;
pub(crate) mod spawn;
pub(crate) mod stepping;

use super::{
    choices::{picks::Claims, proposals::ChoiceScratch},
    debug::{tracks::Tracks, twins::Watch},
    events::outbox::Outbox,
    persist::stored::RecordedCall,
    storage::{
        crowd::{Character, Crowd, Scratch},
        roster::{Handle, Roster, TagSets},
    },
    tick::{
        clock::{Clock, Tick},
        machine::Machine,
        tape::Tape,
    },
};
use crate::{
    Error, Id, Program,
    compile::plan::{Plan, Tag},
    limits,
};
use std::{fmt, sync::Arc};

/// A crowd of characters who run one [`Program`], and the things that they have feelings about.
///
/// The same calls at the same tick numbers give the same bits on any CPU and number of threads.
/// A call that returns an error changes nothing. A clone is a checkpoint: handles work in it too, and it goes on with
/// a recording.
#[derive(Clone)]
pub struct World {
    pub(crate) program: Program,
    pub(crate) tape: Arc<Tape>,
    pub(crate) clock: Clock,
    pub(crate) seed: u64,
    pub(crate) crowd: Crowd,
    pub(crate) roster: Roster,
    pub(crate) outbox: Outbox,
    pub(crate) machine: Machine,
    pub(crate) events_sent: u64,
    pub(crate) claims: Claims,
    pub(crate) choice_scratch: ChoiceScratch,
    pub(crate) recorder: Option<Box<Tracks>>,
    /// Empty unless the lab plays copies of one cast. The low half of an id is then an index into the cast's own ids.
    pub(crate) stand_ins: Arc<[Id]>,
    pub(crate) scratch: Scratch,
    pub(crate) watches: Vec<Watch>,
    #[cfg(feature = "attach")]
    pub(crate) guest: crate::runtime::debug::tool_slot::ToolSlot,
    /// One for each thread but the caller's.
    #[cfg(feature = "threads")]
    pub(crate) helper_scratch: Vec<Scratch>,
}

/// What work on a character needs to know of its world.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub plan: &'a Plan,
    pub tape: &'a Tape,
    pub tag_sets: &'a TagSets,
    pub now: u64,
    pub level: fearless_simd::Level,
}

impl Context<'_> {
    /// The ticks since another. That one wraps if it is from before the world began, in a character who came from elsewhere.
    #[inline]
    pub fn age(&self, tick: u64) -> u64 {
        self.now.wrapping_sub(tick)
    }
}

/// Borrows a world's [`Context`] by its fields, which leaves the crowd free to be changed.
macro_rules! context {
    ($world:expr) => {
        $crate::runtime::world::Context {
            plan: $world.program.plan(),
            tape: &$world.tape,
            tag_sets: &$world.roster.tag_sets,
            now: $world.clock.now,
            level: $world.machine.instructions.level,
        }
    };
}
pub(crate) use context;

impl World {
    /// An empty world at tick 0.
    pub fn new(program: Program, tick: Tick) -> Result<Self, Error> {
        tick.check()?;
        let tape = Arc::new(Tape::new(program.plan(), tick));
        Ok(Self {
            crowd: Crowd::new(tape.hot_columns, program.plan().cold_columns as usize),
            program,
            tape,
            clock: Clock::new(tick),
            seed: 0,
            roster: Roster::new(),
            outbox: Outbox::default(),
            machine: Machine::new(),
            events_sent: 0,
            claims: Claims::default(),
            choice_scratch: ChoiceScratch::default(),
            recorder: None,
            stand_ins: Arc::default(),
            scratch: Scratch::default(),
            watches: Vec::new(),
            #[cfg(feature = "attach")]
            guest: Default::default(),
            #[cfg(feature = "threads")]
            helper_scratch: Vec::new(),
        })
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Seeds the randomness of Choices, and the spread of archetypes for characters spawned from now on.
    /// A new world's seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.note_input(|| RecordedCall::Seed(seed));
        self.seed = seed;
    }

    /// What [`set_seed`](Self::set_seed) or a snapshot gave it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Makes room for this many more characters, so that spawning them moves no memory.
    pub fn reserve(&mut self, characters: usize) -> Result<(), Error> {
        if characters > limits::SUBJECTS - self.roster.keys.len() {
            return Err(Error::Full);
        }
        self.crowd.reserve(characters)?;
        self.roster.keys.try_reserve(characters).map_err(|_| Error::OutOfMemory)?;
        self.roster.subjects.try_reserve(characters).map_err(|_| Error::OutOfMemory)
    }

    /// Adds something that can be near, act and be felt about, but feels nothing itself. A character
    /// of another world appears in this one as a thing with the same id.
    pub fn spawn_thing(&mut self, id: Id, tags: &[&str]) -> Result<Handle, Error> {
        self.add_thing(id, tags.iter().map(|tag| Tag::new(tag)).collect())
    }

    pub(crate) fn add_thing(&mut self, id: Id, tags: Vec<Tag>) -> Result<Handle, Error> {
        self.roster.check_vacant(id)?;
        self.note_input(|| RecordedCall::SpawnThing { id: id.0, tags: tags.iter().map(|tag| tag.0).collect() });
        Ok(self.roster.add(id, tags, None))
    }

    /// Removes a character or a thing. It is no longer near anyone, but others keep their feelings toward its id,
    /// those by its tags too, until [`forget`](Self::forget).
    pub fn despawn(&mut self, handle: Handle) -> Result<(), Error> {
        let departing = self.roster.subject(handle)?.other;
        self.note_input(|| RecordedCall::Despawn(handle.id().0));
        self.unwatch(handle);
        let near_to: Vec<_> = self.roster.subjects[handle.key].near_to.iter().map(|(_, key)| *key).collect();
        for key in near_to.into_iter().filter(|key| *key != handle.key) {
            let row = self.roster.subjects[key].row.expect("only characters have anyone near");
            self.change(row as usize, |character, context, scratch| {
                character.mind.near.retain(|near| near.key != handle.key);
                character.feelings_changed(context, scratch);
            });
            if self.is_watching() {
                self.mirror_nearness(row as usize);
            }
        }
        self.post_sorted();
        if let Some(row) = self.roster.subjects[handle.key].row {
            let mind = self.crowd.swap_remove(row as usize);
            for (choices, plan) in mind.choices.iter().zip(&self.program.plan().choices) {
                self.claims.release(choices.claim(plan));
            }
            for near in mind.near {
                self.roster.subjects[near.key].near_to.remove(near.listed_at as usize);
            }
            if let Some(moved) = self.crowd.minds.get(row as usize) {
                self.roster.subjects[moved.key].row = Some(row);
            }
        }
        self.roster.subjects.remove(handle.key);
        self.roster.keys.remove(&handle.id());
        self.roster.names.remove(&handle.id());
        self.roster.lost_archetypes.remove(&handle.id());
        self.note_departure(departing);
        self.sweep_tag_sets();
        Ok(())
    }

    /// Purges what everyone has learned and remembers about these ids, their standings toward them by id, and the tags
    /// of those who are gone.
    /// It visits the whole crowd, so pass many ids at a time.
    pub fn forget(&mut self, ids: &[Id]) {
        self.note_input(|| RecordedCall::Forget(ids.iter().map(|id| id.0).collect()));
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.iter().for_each(|id| _ = self.roster.departed.remove(id));
        if self.is_watching() {
            self.mirror_forgetting(&ids);
        }
        for row in 0..self.crowd.minds.len() {
            if self.crowd.minds[row].forget(&ids, &context!(self)) {
                self.change(row, |character, context, scratch| character.feelings_changed(context, scratch));
            }
        }
        self.post_sorted();
    }

    /// The handle of the character or thing with this id.
    pub fn handle(&self, id: Id) -> Option<Handle> {
        self.roster.keys.get(&id).map(|key| self.roster.handle(id, *key))
    }

    /// Every thing, in order of id.
    pub fn things(&self) -> impl ExactSizeIterator<Item = Handle> {
        let things = self.roster.subjects.iter().filter(|(_, subject)| subject.row.is_none());
        let mut things: Vec<Handle> = things.map(|(key, subject)| self.roster.handle(subject.other.id, key)).collect();
        things.sort_unstable_by_key(|thing| thing.id());
        things.into_iter()
    }

    /// Whether a character or a thing has a tag, of its own or from its archetype. A leading `@` is optional.
    pub fn has_tag(&self, subject: Handle, tag: &str) -> Result<bool, Error> {
        Ok(self.roster.tag_sets.tags(self.roster.subject(subject)?.other.tags).contains(&Tag::new(tag)))
    }

    /// Whether the handle's subject is still in this world.
    pub fn contains(&self, handle: Handle) -> bool {
        self.roster.subject(handle).is_ok()
    }

    /// The id that decides a subject's luck and turns.
    #[inline]
    pub(crate) fn chance_id(&self, id: Id) -> Id {
        self.stand_ins.get(id.0 as u32 as usize).copied().unwrap_or(id)
    }

    /// The memory that the crowd's values take, which is most of a clone.
    pub(crate) fn column_bytes(&self) -> usize {
        let crowds = self.watches.iter().map(|watch| &watch.twins).chain([&self.crowd]);
        crowds.map(|it| size_of_val(&it.hot[..]) + size_of_val(&it.cold[..]) + size_of_val(&it.minds[..])).sum()
    }

    #[inline]
    pub(crate) fn change<T>(
        &mut self,
        row: usize,
        change: impl FnOnce(&mut Character, &Context, &mut Scratch) -> T,
    ) -> T {
        change(&mut self.crowd.character(row), &context!(self), &mut self.scratch)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("World");
        fields
            .field("program", &self.program)
            .field("ticks", &self.clock.now)
            .field("characters", &self.crowd.minds.len());
        fields.finish_non_exhaustive()
    }
}
