//! What a world has to tell the game.

use crate::{
    NodeId,
    runtime::{choices::picks::Pick, eval::derived::LabelTransition, storage::roster::Handle, world::World},
};
use std::collections::VecDeque;

/// An outbox that nobody drains keeps this many notices, or four for each Label and Choice of each character.
const KEPT: usize = 1 << 16;
/// The calls that pass time, with no drain among them, after which the game is taken not to want its notices.
const PATIENCE: u32 = 4096;
/// Until its first drain it keeps this many times as many, so that one very long step cannot fill the memory.
const FIRST_ALLOWANCE: usize = 64;

/// Something that happened inside a mind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A Label entered another state.
    Label(LabelChange),
    /// A Choice picked something, or was left with no pick. If the option performs an event, that has been felt.
    Pick(Pick),
}

/// A Label's change of state. The states are indices into [`Program::states`](crate::Program::states).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabelChange {
    /// The world's tick count when it happened.
    pub tick: u64,
    /// Whose Label it is.
    pub who: Handle,
    /// Which Label.
    pub label: NodeId,
    /// The state that it left.
    pub from: usize,
    /// The state that it entered.
    pub to: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outbox {
    pub notices: VecDeque<Notice>,
    pub dropped: u64,
    was_drained: bool,
    /// The calls that have passed time since it was last drained.
    undrained_calls: u32,
}

impl Outbox {
    /// Whether the game drains it is a habit of the game's, and stays.
    pub fn replace(&mut self, notices: VecDeque<Notice>, dropped: u64) {
        (self.notices, self.dropped) = (notices, dropped);
    }
}

impl World {
    /// Takes the notices out of the outbox, oldest first. A tick gives its label changes by id,
    /// and then its picks, Choice by Choice and the highest score first.
    pub fn drain_outbox(&mut self) -> impl ExactSizeIterator<Item = Notice> + use<'_> {
        (self.outbox.was_drained, self.outbox.undrained_calls) = (true, 0);
        self.outbox.notices.drain(..)
    }

    /// How many notices were dropped, oldest first, because nobody drained the outbox. A game that drains it in each frame
    /// loses none. After 4,096 calls that pass time and no drain, it keeps the latest 65,536, or four for each Label and
    /// Choice of each character if that is more.
    pub fn dropped_notices(&self) -> u64 {
        self.outbox.dropped
    }

    /// Moves the label changes of the call that is ending into the outbox.
    #[inline]
    pub(crate) fn post(&mut self) {
        if !self.scratch.transitions.is_empty() {
            self.post_changes();
        }
    }

    /// The same, for work that met the characters in the order in which they are stored.
    pub(crate) fn post_sorted(&mut self) {
        self.scratch.transitions.sort_unstable_by_key(|change| (change.tick, change.id, change.label));
        self.post();
    }

    fn post_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.scratch.transitions);
        for LabelTransition { tick, id, key, label, from, to } in changes.drain(..) {
            let (who, label) =
                (self.roster.handle(id, key), self.program.id(self.program.plan().labels[label as usize].node));
            self.tell(Notice::Label(LabelChange { tick, who, label, from: from as usize, to: to as usize }));
        }
        self.scratch.transitions = changes;
    }

    #[inline]
    pub(crate) fn tell(&mut self, notice: Notice) {
        if self.outbox.notices.len() >= KEPT {
            self.drop_unwanted_notices(1);
        }
        self.outbox.notices.push_back(notice);
    }

    /// Counts a call that passes time.
    #[inline]
    pub(crate) fn age_outbox(&mut self) {
        self.outbox.undrained_calls = self.outbox.undrained_calls.saturating_add(1);
        if self.outbox.undrained_calls == PATIENCE + 1 && self.outbox.notices.len() > KEPT {
            self.drop_unwanted_notices(0);
            self.outbox.notices.shrink_to_fit();
        }
    }

    fn drop_unwanted_notices(&mut self, arriving: usize) {
        let (plan, outbox) = (self.program.plan(), &mut self.outbox);
        let usual = KEPT.max(self.crowd.minds.len().saturating_mul(4 * (plan.labels.len() + plan.choices.len())));
        let room = match outbox.undrained_calls {
            0..=PATIENCE if outbox.was_drained => return,
            0..=PATIENCE => usual.saturating_mul(FIRST_ALLOWANCE),
            _ => usual,
        };
        let excess = (outbox.notices.len() + arriving).saturating_sub(room);
        outbox.notices.drain(..excess);
        outbox.dropped += excess as u64;
    }
}
