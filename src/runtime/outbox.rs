//! What a world has to tell the game.

use super::{Handle, Pick, World, upkeep::Relabelled};
use crate::NodeId;
use std::collections::VecDeque;

/// An outbox that nobody drains keeps this many notices, or four for each character or Label if that is more.
const KEPT: usize = 1 << 16;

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
}

impl World {
    /// Takes the notices out of the outbox, oldest first. A tick gives its label changes by id,
    /// and then its picks, Choice by Choice and the highest score first.
    pub fn drain_outbox(&mut self) -> impl ExactSizeIterator<Item = Notice> + use<'_> {
        self.outbox.notices.drain(..)
    }

    /// How many notices were dropped, oldest first, because the outbox was full. It holds 65,536,
    /// or four for each character or for each Label if that is more.
    pub fn dropped_notices(&self) -> u64 {
        self.outbox.dropped
    }

    /// Moves the label changes of the call that is ending into the outbox.
    #[inline]
    pub(crate) fn post(&mut self) {
        if !self.scratch.relabelled.is_empty() {
            self.post_changes();
        }
    }

    /// The same, for work that met the characters in the order in which they are stored.
    pub(crate) fn post_sorted(&mut self) {
        self.scratch.relabelled.sort_unstable_by_key(|change| (change.tick, change.id, change.label));
        self.post();
    }

    fn post_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.scratch.relabelled);
        for Relabelled { tick, id, key, label, from, to } in changes.drain(..) {
            let (who, label) =
                (self.roster.handle(id, key), self.program.id(self.program.plan().labels[label as usize].node));
            self.tell(Notice::Label(LabelChange { tick, who, label, from: from as usize, to: to as usize }));
        }
        self.scratch.relabelled = changes;
    }

    #[inline]
    pub(super) fn tell(&mut self, notice: Notice) {
        if self.outbox.notices.len() >= KEPT.max(4 * self.crowd.minds.len().max(self.program.plan().labels.len())) {
            self.outbox.notices.pop_front();
            self.outbox.dropped += 1;
        }
        self.outbox.notices.push_back(notice);
    }
}
