//! What is the same for every character of a world.

use crate::{
    Id, Program,
    compile::{Plan, Tag},
    runtime::{Clock, Machine, Roster, StandIns, TagSet, TagSets, Tape, Tick},
};
use std::sync::Arc;

/// The part of a world that work on its characters only reads.
#[derive(Clone)]
pub(crate) struct Environment {
    pub program: Program,
    pub tape: Arc<Tape>,
    pub clock: Clock,
    pub seed: u64,
    pub tag_sets: TagSets,
    pub machine: Machine,
    /// Empty unless the lab plays copies of one cast. The low half of an id is then an index into the cast's own ids.
    pub original_ids: Arc<[Id]>,
    /// Someone in the copy that the lab's next event is for, in case that event has no actor and no target.
    pub in_copy: Id,
    pub stand_ins: StandIns,
}

impl Environment {
    #[inline]
    pub fn plan(&self) -> &Plan {
        self.program.plan()
    }

    #[inline]
    pub fn context<'a>(&'a self, roster: &'a Roster) -> Context<'a> {
        let (now, level) = (self.clock.now, self.machine.instructions.level);
        Context { env: self, roster, plan: self.plan(), tape: &self.tape, now, level }
    }

    /// The id that decides a subject's luck and turns.
    #[inline]
    pub fn chance_id(&self, id: Id) -> Id {
        self.original_ids.get(id.0 as u32 as usize).copied().unwrap_or(id)
    }
}

/// An [`Environment`] and who is in it, at one tick, as the hot paths take it.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub env: &'a Environment,
    pub roster: &'a Roster,
    pub plan: &'a Plan,
    pub tape: &'a Tape,
    pub now: u64,
    pub level: fearless_simd::Level,
}

impl Context<'_> {
    /// The ticks since another. That one wraps if it is from before the world began, in a character who came from elsewhere.
    #[inline]
    pub fn age(&self, tick: u64) -> u64 {
        self.now.wrapping_sub(tick)
    }

    #[inline]
    pub fn tags(&self, set: TagSet) -> &[Tag] {
        self.env.tag_sets.tags(set)
    }

    /// Whom a name is bound to. Among copies of one cast, that is the one in the same copy as `reader`.
    #[inline]
    pub fn named(&self, index: u32, reader: Option<Id>) -> Option<Id> {
        let bound = self.roster.named[index as usize].subject?;
        let copy = || reader.unwrap_or(self.env.in_copy).0 >> 32 << 32;
        Some(if self.env.original_ids.is_empty() { bound } else { Id(copy() | bound.0) })
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.roster.is_large()
    }

    pub fn tick(&self) -> Tick {
        Tick::seconds(self.tape.seconds)
    }

    pub fn at(&self, now: u64) -> Self {
        Self { now, ..*self }
    }
}
