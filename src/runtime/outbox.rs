//! What a world has to tell the game.

use super::{Handle, World, upkeep::Relabelled};
use crate::NodeId;
use std::collections::VecDeque;

/// An outbox that nobody drains keeps this many notices, or four for each character if that is more.
const KEPT: usize = 1 << 16;

/// Something that happened inside a mind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A Label entered another state.
    Label(LabelChange),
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
    notices: VecDeque<Notice>,
    dropped: u64,
}

impl World {
    /// Takes the notices out of the outbox, oldest first. Those of one tick are ordered by id.
    pub fn drain_outbox(&mut self) -> impl ExactSizeIterator<Item = Notice> + use<'_> {
        self.outbox.notices.drain(..)
    }

    /// How many notices were dropped, oldest first, because the outbox was full. It holds 65,536,
    /// or four for each character if that is more.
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
        let room = KEPT.max(4 * self.crowd.minds.len());
        for Relabelled { tick, id, key, label, from, to } in self.scratch.relabelled.drain(..) {
            if self.outbox.notices.len() >= room {
                self.outbox.notices.pop_front();
                self.outbox.dropped += 1;
            }
            let (who, label) =
                (self.roster.handle(id, key), self.program.id(self.program.plan().labels[label as usize].node));
            self.outbox.notices.push_back(Notice::Label(LabelChange {
                tick,
                who,
                label,
                from: from as usize,
                to: to as usize,
            }));
        }
    }
}
