//! Moves a world through time. A step is a tick of every character, then the triggers, and then a round of each Choice.

use super::{Performed, World};
use crate::{
    DetailId, StimulusId,
    compile::ChoiceIndex,
    runtime::{
        Aim, ChoiceScratch, Command, DetailValue, Event, Fired, Handle, Hearsay, Notice, Outcome, Proposal, Round,
        Tick, Trigger, Turn,
    },
};
use std::time::Duration;

/// How many ticks run on a block before the next block. It bounds the label changes that wait to be sorted.
const BATCH: u64 = 256;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.step_by(1);
    }

    /// Runs this many ticks. It gives the same bits as single steps, and is faster for a large crowd.
    pub fn step_by(&mut self, ticks: u64) {
        self.execute(Command::Step(ticks));
    }

    /// Runs the whole ticks that fit in a frame's time, keeps the remainder for the next call, and
    /// returns how many ran. Time beyond [`set_longest_advance`](Self::set_longest_advance) is dropped.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// assert_eq!(world.advance(std::time::Duration::from_millis(100)), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let ticks = self.env.clock.ticks_due(elapsed);
        self.step_by(ticks.into());
        ticks
    }

    /// Sets the most ticks that one [`advance`](Self::advance) runs, so that a long frame cannot cause
    /// a longer one. A new world allows a second's worth, and at least 8.
    pub fn set_longest_advance(&mut self, ticks: u32) {
        self.env.clock.longest_advance = ticks;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.env.clock.now
    }

    /// The length of a tick.
    pub fn tick_length(&self) -> Tick {
        self.env.clock.tick
    }

    #[inline(never)]
    pub(super) fn run_steps(&mut self, mut left: u64) {
        self.outbox.age(&self.env, &self.population);
        if left > 0 && !self.population.roster.named.is_empty() {
            self.report_unbound();
        }
        if left > 0 && self.population.roster.has_news {
            self.execute(Command::FollowNews);
        }
        let plan = self.env.plan();
        let follows = plan.public.is_used();
        // Whatever reads other minds or starts events needs the blocks to keep in step.
        let longest = if follows || !plan.choices.is_empty() || !plan.triggers.is_empty() { 1 } else { BATCH };
        while left > 0 {
            if self.population.roster.history.is_due(true) {
                self.execute(Command::SweepHistory);
            }
            self.execute(Command::Tick(left.min(longest)));
            if follows {
                self.execute(Command::Follow);
            }
            if !self.scratch.fired.is_empty() {
                self.fire_triggers();
            }
            self.env.plan().choices.indices().for_each(|choice| self.run_round(choice));
            left -= left.min(longest);
        }
    }

    fn report_unbound(&mut self) {
        for index in 0..self.population.roster.named.len() {
            let binding = &mut self.population.roster.named[index];
            if binding.subject.is_none() && !std::mem::replace(&mut binding.is_reported, true) {
                self.outbox.push(Notice::Unbound(index), &self.env, &self.population);
            }
        }
    }

    pub(super) fn fire_triggers(&mut self) {
        let mut fired = std::mem::take(&mut self.scratch.fired);
        fired.sort_unstable();
        for Fired { stimulus, subject, key, .. } in fired.drain(..) {
            let (who, stimulus) = (self.population.roster.handle_of(key), StimulusId(self.env.program.id(stimulus)));
            let event =
                Event { is_triggered: true, ..Event::new(stimulus).target(who).actor(subject.map(Handle::by_id)) };
            if self.allows(event) == Ok(Outcome::Allowed) {
                let trigger = Trigger { tick: self.ticks(), who, stimulus, subject };
                self.outbox.push(Notice::Trigger(trigger), &self.env, &self.population);
                self.send(event).expect("an event that starts itself needs no details");
            }
        }
        self.scratch.fired = fired;
    }

    /// Each character decides at most once, so two who answer each other cannot hang a step.
    fn run_round(&mut self, choice: ChoiceIndex) {
        let mut scratch = std::mem::take(&mut self.choice_scratch);
        let round = Round::new(&self.env, &self.population, choice, self.ticks());
        round.gather_proposals(&mut scratch);
        let turns = round.turns;
        self.watches.deliberate(&round, |row| {
            turns.includes(self.population.crowd.stagger[row]) && !round.decider(row).is_bound()
        });
        while let Some(Proposal { row, bid, .. }) = scratch.queue.pop() {
            let round = Round { env: &self.env, population: &self.population, choice, turns };
            let decider = round.decider(row);
            if bid.is_some_and(|bid| decider.bar(&bid, &mut self.scratch.saved_one).is_some()) {
                // An earlier pick of this round has taken the subject, or its event has broken a condition.
                self.watches.deliberate(&round, |watched| watched == row);
                scratch.queue.extend(round.proposal(row, &mut scratch.scores));
                continue;
            }
            let (aim, turn) = (bid.map(|bid| bid.aim), decider.turn);
            scratch.details.clear();
            if let Some(aim) = aim {
                let (option, id) = (decider.option(aim), |detail: &u32| DetailId(self.env.program.id(*detail)));
                let subjects = option.subjects_given.iter();
                let subjects = subjects
                    .filter_map(|(detail, whom)| Some((id(detail), decider.subject_given(*whom, aim)?.id.into())));
                let numbers = option
                    .numbers_given
                    .iter()
                    .map(|(detail, code)| (id(detail), DetailValue::Number(decider.run(code, aim))));
                scratch.details.extend(subjects.chain(numbers));
            }
            let told = aim.filter(|aim| decider.option(*aim).retell).and_then(|aim| {
                let mind = &self.population.crowd.minds[row];
                let record = aim.record(decider.plan, mind, &self.context())?;
                Some((
                    Hearsay { teller: mind.id, event: record.event, written: record.written },
                    self.handle(aim.subject?)?,
                ))
            });
            self.commit_pick(row, choice, aim, &turn);
            if let Some(aim) = aim {
                self.end_overruled_picks(row, choice);
                self.perform(row, choice, aim, &mut scratch);
            }
            if let Some((hearsay, listener)) = told {
                self.retell(hearsay, listener, choice, &mut scratch.details);
            }
        }
        self.choice_scratch = scratch;
    }

    fn commit_pick(&mut self, row: usize, choice: ChoiceIndex, aim: Option<Aim>, turn: &Turn) {
        self.execute(Command::Pick { row, choice, aim, turn });
    }

    fn end_overruled_picks(&mut self, row: usize, choice: ChoiceIndex) {
        for index in 0..self.env.plan().choices[choice].overrules.len() {
            let (lower, states) =
                (self.env.plan().choices[choice].overrules[index], &self.population.crowd.minds[row].choices);
            if states[lower].held.is_some() {
                let round = Round::new(&self.env, &self.population, lower, self.ticks());
                self.watches.deliberate(&round, |watched| watched == row);
                self.commit_pick(row, lower, None, &Turn::at(states[choice].since));
            }
        }
    }

    fn retell(
        &mut self,
        hearsay: Hearsay,
        listener: Handle,
        choice: ChoiceIndex,
        details: &mut Vec<(DetailId, DetailValue)>,
    ) {
        let program = &self.env.program;
        let Some(kept) = self.population.roster.history.get(hearsay.event) else { return };
        let Some(stimulus) = kept.stimulus else { return };
        details.clear();
        details.extend(kept.details(program));
        let event = Event::new(StimulusId(program.id(stimulus))).intensity(kept.intensity).note(kept.note);
        let event = event.actor(kept.actor.map(Handle::by_id)).target(kept.target.map(Handle::by_id));
        let choice = Some(program.id(program.plan().choices[choice].node));
        // Only a forged save can hold details that no event may have, and nobody then hears of it.
        _ = self.send(Event { choice, hearsay: Some(hearsay), ..event.witnesses(&[listener]).details(details) });
    }

    fn perform(&mut self, row: usize, choice: ChoiceIndex, aim: Aim, scratch: &mut ChoiceScratch) {
        let ChoiceScratch { witnesses, details, performed, .. } = scratch;
        let (program, roster, key) = (&self.env.program, &self.population.roster, self.population.crowd.minds[row].key);
        let plan = &program.plan().choices[choice];
        let option = &plan.options[aim.option as usize];
        let Some(stimulus) = option.perform else { return };
        witnesses.clear();
        if option.witnessed {
            witnesses.extend(roster.subjects[key].near_to.iter().map(|(_, key)| roster.handle_of(*key)));
            witnesses.sort_unstable_by_key(|witness| witness.id());
        }
        let event = Event { choice: Some(program.id(plan.node)), ..Event::new(StimulusId(program.id(stimulus))) };
        let event = event.actor(roster.handle_of(key)).target(aim.subject.map(Handle::by_id));
        if let Some(performed) = performed {
            let (stimulus, actor, witnessed) = (event.stimulus, roster.handle_of(key).id(), option.witnessed);
            performed.push(Performed { stimulus, actor, target: aim.subject, witnessed, details: details.clone() });
        }
        self.send(event.witnesses(witnesses).details(details)).expect("an option gives every detail that is needed");
    }
}
