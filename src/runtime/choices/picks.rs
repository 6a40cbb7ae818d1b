//! What each character has picked, and what that rules out.

use super::{Moment, Turn};
use crate::{
    Id, NodeId,
    compile::{ChoiceIndex, ChoicePlan, OptionPlan},
    runtime::{
        Character, Context, Environment, Handle, MemoryRecord, Mind, Population, Record, Refresh, Scratch, Tick,
    },
};

/// The state of a character's Choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The world's tick count when it began.
    pub tick: u64,
    /// Whose it is.
    pub who: Handle,
    /// Which Choice.
    pub choice: NodeId,
    /// An index into [`Program::states`](crate::Program::states). The last state is that of no pick.
    pub state: usize,
    /// Whom or what it is toward. That one may have been despawned since.
    pub subject: Option<Id>,
    /// The record that its option recalls, while that is live.
    pub record: Option<MemoryRecord>,
    /// In a notice: an index into the state's `lines`, if one was drawn. [`World::line`](crate::World::line) fills it in.
    pub line: Option<usize>,
}

/// An option with its subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub option: u32,
    pub subject: Option<Id>,
    /// The [key](Mind::recallable) of the record that it recalls, or 0.
    pub record: u64,
}

impl Aim {
    /// What is counted for `max_in_a_row`.
    fn without_record(self) -> Self {
        Self { record: 0, ..self }
    }

    /// The record that it recalls, while that is live.
    pub fn record<'a>(self, plan: &ChoicePlan, mind: &'a Mind, context: &Context) -> Option<&'a Record> {
        mind.recallable(plan.options[self.option as usize].recall?, context)
            .find_map(|(record, key)| (key == self.record).then_some(record))
    }
}

/// One Choice in one mind. Most turns read only the first two fields.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct ChoiceState {
    pub held: Option<Aim>,
    /// When `held` last changed.
    pub since: Moment,
    /// The latest pick, even if it has ended, and how often in a row it was made.
    pub latest: Option<(Aim, u32)>,
    /// Options, each with when it last ended, while that may still matter. Sorted.
    pub ended: Vec<(u32, Moment)>,
}

impl ChoiceState {
    /// The pick that would go on if it won again. One that `lasts` has to be picked anew.
    pub fn incumbent(&self, plan: &ChoicePlan) -> Option<Aim> {
        self.held.filter(|aim| plan.options[aim.option as usize].lasts == 0.0)
    }

    /// The ticks from a turn until the pick may change. It is not above 0 if it may then.
    #[inline]
    pub fn bound_for(&self, plan: &ChoicePlan, tick: Tick, turn: &Turn) -> f64 {
        match self.held.map_or(0.0, |aim| plan.options[aim.option as usize].lasts) {
            0.0 => f64::NEG_INFINITY,
            lasts => turn.until(self.since, lasts / tick.as_seconds()),
        }
    }

    /// The same until an option may start. One that is held would have to end first.
    pub fn cooling_for(&self, option: u32, plan: &ChoicePlan, tick: Tick, turn: &Turn) -> f64 {
        let cooldown = plan.options[option as usize].cooldown;
        let ended = match self.held {
            _ if cooldown == 0.0 => None,
            Some(aim) if aim.option == option => Some(turn.first_after(self.bound_for(plan, tick, turn))),
            _ => self.ended.iter().find(|(other, _)| *other == option).map(|(_, ended)| *ended),
        };
        ended.map_or(f64::NEG_INFINITY, |ended| turn.until(ended, cooldown / tick.as_seconds()))
    }

    pub fn is_worn_out(&self, aim: Aim, option: &OptionPlan) -> bool {
        option.max_in_a_row > 0
            && self.latest.is_some_and(|(latest, count)| latest == aim.without_record() && count >= option.max_in_a_row)
    }

    pub fn change(&mut self, next: Option<Aim>, plan: &ChoicePlan, tick: Tick, turn: &Turn) {
        let bound = self.bound_for(plan, tick, turn);
        let cooling = next.map_or(bound, |aim| self.cooling_for(aim.option, plan, tick, turn));
        let (end, start) = (turn.first_after(bound), turn.first_after(bound.max(cooling)));
        if let Some(Aim { option, .. }) = self.held.filter(|aim| plan.options[aim.option as usize].cooldown > 0.0) {
            match self.ended.binary_search_by_key(&option, |(option, _)| *option) {
                Ok(index) => self.ended[index].1 = end,
                Err(index) => self.ended.insert(index, (option, end)),
            }
        }
        if let Some(aim) = next.map(Aim::without_record) {
            let before = self.latest.filter(|(latest, _)| *latest == aim).map_or(0, |(_, count)| count);
            self.latest = Some((aim, before.saturating_add(1)));
        }
        (self.held, self.since) = (next, start);
    }

    pub fn state(&self, plan: &ChoicePlan) -> usize {
        self.held.map_or(plan.options.len(), |aim| aim.option as usize)
    }

    /// The subject that its pick keeps from others.
    pub fn claim(&self, plan: &ChoicePlan) -> Option<Id> {
        self.held.filter(|aim| plan.options[aim.option as usize].exclusive)?.subject
    }
}

impl Character<'_> {
    /// Changes the pick of a Choice, at a turn.
    pub fn set_pick(
        &mut self,
        choice: ChoiceIndex,
        aim: Option<Aim>,
        turn: &Turn,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.mind.choices[choice].change(aim, &context.plan.choices[choice], context.tick(), turn);
        self.show_pick(choice, context, scratch);
    }

    /// Brings a Choice's column, and what reads that, up to date with its pick.
    pub fn show_pick(&mut self, choice: ChoiceIndex, context: &Context, scratch: &mut Scratch) {
        let plan = &context.plan.choices[choice];
        let node = &context.plan.nodes[plan.node];
        *self.lane.value(node.slot) = self.mind.choices[choice].state(plan) as f32;
        self.refresh(Refresh::Write(node.changes | context.plan.subject_changes), context, scratch);
    }
}

impl Population {
    pub fn pick(&self, row: usize, choice: ChoiceIndex, env: &Environment) -> Pick {
        let (mind, plan) = (&self.crowd.minds[row], &env.plan().choices[choice]);
        let (state, context) = (&mind.choices[choice], &env.context(&self.roster));
        let record = state.held.and_then(|aim| aim.record(plan, mind, context));
        Pick {
            tick: if state.since.tick > env.clock.now { 0 } else { state.since.tick },
            who: self.roster.handle(mind.id, mind.key),
            choice: env.program.id(plan.node),
            state: state.state(plan),
            subject: state.held.and_then(|aim| aim.subject),
            record: record.and_then(|record| {
                mind.describe_recalled(record, self.crowd.reader(row, context).pace(record.memory), context)
            }),
            line: None,
        }
    }
}
