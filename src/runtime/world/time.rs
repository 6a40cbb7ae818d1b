//! Moves a world through time. A step is a tick of every character, then the triggers, and then a round of each Choice.

use super::World;
use crate::{
    StimulusId,
    runtime::{Command, Event, Fired, Handle, Notice, Outcome, Tick, Trigger},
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
            if self.population.roster.history.is_due() {
                self.execute(Command::SweepHistory);
            }
            self.execute(Command::Tick(left.min(longest)));
            if follows {
                self.execute(Command::Follow);
            }
            if !self.scratch.fired.is_empty() {
                self.fire_triggers();
            }
            if !self.env.plan().choices.is_empty() {
                let mut scratch = self.choice_scratch.take().unwrap_or_default();
                self.env.plan().choices.indices().for_each(|choice| self.run_round(choice, &mut scratch));
                self.choice_scratch = Some(scratch);
            }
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
}
