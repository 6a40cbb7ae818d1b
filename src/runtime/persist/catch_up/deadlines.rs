//! The moments that a step must not pass over: where a timer, a record or a pick ends.

use super::{
    absentee::{Absentee, Reading},
    flow::FlowKind,
};
use crate::{
    compile::{ChoiceIndex, MemoryPlan},
    graph::{Memory, Total},
    runtime::{Context, Decider, Fading, MemoryTime, Round, Samples, ScoreScratch, Timer, Turns},
};

/// Of this many records, one more or less is not worth a step.
const MANY_RECORDS: f64 = 200.0;

/// Whether the total of a Memory's steady records stays level between one of them and the next, or nearly.
fn is_level(memory: &Memory, pace: f64, context: &Context) -> bool {
    let spacing = Samples::spacing(memory, context) * pace;
    let live = (memory.hold + memory.fade) / spacing;
    let is_whole = live >= 1.0 && (live - live.round()).abs() < 1e-6;
    let fades = memory.fade > 0.0 && memory.total != Total::Count;
    Samples::spacing(memory, context) <= context.tape.seconds
        || memory.stack > 0 && f64::from(memory.stack) * spacing <= memory.hold
        || memory.stack == 0 && live >= MANY_RECORDS
        || !fades && (is_whole || memory.total == Total::Mean && live >= 1.0)
}

impl Absentee<'_> {
    /// In how many ticks something will next have jumped. Timers that can start again count only if they last longer
    /// than `shortest` ticks, and so do the gaps between steady records.
    pub fn next_deadline(&self, at: &Reading, shortest: f64) -> u64 {
        let (context, mind) = (self.context_at(at.now), &self.crowd.minds[self.row]);
        let (Context { plan, tape, .. }, mut soonest) = (context, f64::INFINITY);
        let mut due_in = |ticks: f64| soonest = soonest.min(ticks);
        let left = |timer: Option<Timer>| self.ticks_left(timer.filter(|timer| timer.length() > shortest));
        for (hold, forces) in tape.holds.iter().zip(&at.forces) {
            if left(*hold) > 0.0 && forces.push == 0.0 {
                due_in(left(*hold).floor());
            }
        }
        tape.dwells.iter().map(|dwell| left(*dwell)).filter(|left| *left > 0.0).for_each(|left| due_in(left.ceil()));
        plan.choices.indices().filter_map(|choice| self.pick_end(choice, at.now)).for_each(&mut due_in);
        let is_renewed = |sentiment, subject| {
            self.flows.iter().zip(&at.forces).any(|(flow, forces)| match flow.kind {
                FlowKind::Feeling(into, push) => (into, push.filed.id) == (sentiment, subject) && forces.push != 0.0,
                _ => false,
            })
        };
        for entry in mind.entries(&context).filter(|entry| entry.learned != 0.0 && entry.hold_left(&context) > 0.0) {
            let sentiment = &plan.sentiments[entry.sentiment];
            let tick = tape.seconds * self.pace(&sentiment.sum);
            if sentiment.hold_seconds / tick > shortest && !is_renewed(entry.sentiment, entry.subject) {
                due_in((entry.hold_left(&context) / tick).ceil());
            }
        }
        for (index, MemoryPlan { fields: memory, phase, sum }) in plan.memories.iter_enumerated() {
            let time = MemoryTime { pace: self.pace(sum), ..mind.time_of(index, &context) };
            let ripples =
                !is_level(memory, time.pace, &context) && Samples::spacing(memory, &context) > shortest * tape.seconds;
            let records = mind.records_of(index).iter().filter(|record| ripples || record.stimulus.is_some());
            if records.clone().map(|record| record.count).sum::<f64>() < MANY_RECORDS {
                let remains = records.filter_map(|record| record.remains(Fading::of(memory), record.elapsed(time)));
                remains.for_each(|remains| due_in(time.ticks_until(remains.steady)));
            }
            let is_pushed = self.flows.iter().zip(&at.forces).any(|(flow, forces)| {
                matches!(flow.kind, FlowKind::Records { memory, .. } if memory == index) && forces.push != 0.0
            });
            if let Some(phase) = phase.filter(|_| ripples && is_pushed) {
                let latest = Samples::due(memory, self.value(phase), 0, &context);
                due_in(MemoryTime { pace: 1.0, ..time }.ticks_until(latest.spacing - latest.ago));
            }
        }
        soonest.max(1.0) as u64
    }

    fn decider(&self, choice: ChoiceIndex, now: u64) -> (Decider<'_>, Turns) {
        let round = Round::new(self.env, self.population, choice, now);
        (round.decider_in(self.crowd, self.row), round.turns)
    }

    /// In how many ticks a pick will end, if it is an act, or a goal that does not win as things are.
    pub fn pick_end(&self, choice: ChoiceIndex, now: u64) -> Option<f64> {
        self.crowd.minds[self.row].choices[choice].held?;
        let (decider, _) = self.decider(choice, now);
        let is_goal = decider.state.incumbent(decider.plan).is_some();
        if is_goal && decider.decide(&mut ScoreScratch::default()).is_some_and(|bid| bid.holds) {
            return None;
        }
        let bound = decider.state.bound_for(decider.plan, self.env.clock.tick, &decider.turn);
        Some(decider.turn.ticks_to_next(bound))
    }

    /// Ends the picks whose last turn fell in this tick. Returns whether there were any.
    pub fn end_picks(&mut self, now: u64) -> bool {
        let (context, mut any) = (self.context_at(now), false);
        for choice in context.plan.choices.indices() {
            if self.pick_end(choice, now).is_none() {
                continue;
            }
            let (decider, turns) = self.decider(choice, now);
            if !turns.includes(self.crowd.stagger[self.row]) || decider.is_bound() {
                continue;
            }
            let turn = decider.turn;
            self.crowd.character(self.row).set_pick(choice, None, &turn, &context, &mut self.scratch);
            any = true;
        }
        any
    }
}
