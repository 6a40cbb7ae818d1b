//! What a world has to tell the game.

use crate::{
    Id, NodeId, StimulusId,
    compile::ChoiceIndex,
    runtime::{Environment, Handle, LabelTransition, PastEvent, Pick, Population},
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
    /// A Choice picked something, or was left with no pick. If the option performs an event, that has been felt,
    /// unless its target's world has [refused](crate::Worlds::step) it.
    Pick(Pick),
    /// A Stimulus's `when` turned true, and the character has felt the event.
    Trigger(Trigger),
    /// The world began a step with no subject [bound](crate::World::bind) to this one of
    /// [`Program::named`](crate::Program::named), so formulas read it as missing. It is posted once for each name.
    Unbound(usize),
}

/// An event that started itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// The world's tick count when it happened.
    pub tick: u64,
    /// Who felt it, as its target.
    pub who: Handle,
    /// Its kind.
    pub stimulus: StimulusId,
    /// The one of its `among` for whom it turned true, who was its actor.
    pub subject: Option<Id>,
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
    /// The event that tipped it, unless time or a write did.
    pub event: Option<PastEvent>,
    /// An index into that state's `lines`, if one was drawn. [`World::line`](crate::World::line) fills it in.
    pub line: Option<usize>,
}

impl Notice {
    /// The past event that it refers to.
    pub(crate) fn event(&self) -> Option<PastEvent> {
        match self {
            Self::Label(change) => change.event,
            Self::Pick(pick) => pick.record?.event,
            Self::Trigger(_) | Self::Unbound(_) => None,
        }
    }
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

    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Notice> + use<'_> {
        (self.was_drained, self.undrained_calls) = (true, 0);
        self.notices.drain(..)
    }

    /// Takes label changes, in the order in which they happened unless it is told to `sort` them by tick and id.
    /// `event` is the slot of the one that caused them, if any did.
    pub fn post(
        &mut self,
        changes: &mut Vec<LabelTransition>,
        sort: bool,
        event: u32,
        env: &Environment,
        population: &mut Population,
    ) {
        if sort {
            changes.sort_unstable_by_key(|change| (change.tick, change.id, change.label));
        }
        changes.drain(..).for_each(|change| self.post_change(change, event, env, population));
    }

    #[inline]
    pub fn post_change(&mut self, change: LabelTransition, event: u32, env: &Environment, population: &mut Population) {
        let LabelTransition { tick, id, key, label, from, to } = change;
        let (who, label) = (population.roster.handle(id, key), env.program.id(env.plan().labels[label].node));
        let event = population.roster.history.get(event).map(|event| event.as_seen_by(id, &env.program));
        let change = LabelChange { tick, who, label, from: from as usize, to: to as usize, event, line: None };
        self.push_with_line(Notice::Label(change), env, population);
    }

    pub fn post_pick(&mut self, row: usize, choice: ChoiceIndex, env: &Environment, population: &mut Population) {
        self.push_with_line(Notice::Pick(population.pick(row, choice, env)), env, population);
    }

    #[inline]
    pub fn push_with_line(&mut self, mut notice: Notice, env: &Environment, population: &mut Population) {
        if !env.plan().lines.is_empty() {
            population.draw_line(&mut notice, env);
        }
        self.push(notice, env, population);
    }

    #[inline]
    pub fn push(&mut self, notice: Notice, env: &Environment, population: &Population) {
        if self.notices.len() >= KEPT {
            self.drop_unwanted(1, env, population);
        }
        self.notices.push_back(notice);
    }

    /// Counts a call that passes time.
    #[inline]
    pub fn age(&mut self, env: &Environment, population: &Population) {
        self.undrained_calls = self.undrained_calls.saturating_add(1);
        if self.undrained_calls == PATIENCE + 1 && self.notices.len() > KEPT {
            self.drop_unwanted(0, env, population);
            self.notices.shrink_to_fit();
        }
    }

    fn drop_unwanted(&mut self, arriving: usize, env: &Environment, population: &Population) {
        let each = 4 * (env.plan().labels.len() + env.plan().choices.len());
        let usual = KEPT.max(population.crowd.minds.len().saturating_mul(each));
        let room = match self.undrained_calls {
            0..=PATIENCE if self.was_drained => return,
            0..=PATIENCE => usual.saturating_mul(FIRST_ALLOWANCE),
            _ => usual,
        };
        let excess = (self.notices.len() + arriving).saturating_sub(room);
        self.notices.drain(..excess);
        self.dropped += excess as u64;
    }
}
