//! Sending events, and hearing what came of them.

use super::World;
use crate::{
    DetailId, Error, StimulusId,
    compile::MindsRead,
    graph::{Body, Condition},
    runtime::{Command, DetailValue, Event, Line, Notice, Outcome, Parties, PastEvent, Population, prefetch_parties},
};

/// With this many, an event is a batch of its own.
const MANY_WITNESSES: usize = 4;

impl World {
    /// Delivers an event, unless a condition refuses it: to the target, then the actor, then each witness.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// let joke = Event::new(program.stimulus("Joke")?).actor(bo).target(ann);
    /// assert!(world.send(joke)?.is_allowed());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn send(&mut self, event: Event) -> Result<Outcome, Error> {
        if event.has_party_by_id() {
            self.send_by_handles(&event.with_handles(&self.population.roster))
        } else {
            self.send_by_handles(&event)
        }
    }

    /// Any party who is in the world is given by handle.
    fn send_by_handles(&mut self, event: &Event) -> Result<Outcome, Error> {
        if event.witnesses.len() >= MANY_WITNESSES && !self.backlog.is_open && self.population.roster.is_large() {
            return self.with_backlog(|world| world.resolve_and_send(event));
        }
        self.resolve_and_send(event)
    }

    #[inline(never)]
    fn resolve_and_send(&mut self, event: &Event) -> Result<Outcome, Error> {
        let parties = Parties::of(event, &self.env.program, &self.population.roster)?;
        // A Choice has tried the conditions before its pick, which they may read, and gossip has none.
        let is_judged = event.choice.is_none()
            && event.hearsay.is_none()
            && !self.env.plan().stimuli[parties.stimulus].conditions.is_empty();
        if self.backlog.is_open {
            self.settle_parties(event, &parties, is_judged);
        } else if self.population.roster.is_large() {
            prefetch_parties(&parties, &mut self.population.crowd, &self.env);
        }
        let (Population { roster, crowd, .. }, mut resolved) =
            (&self.population, self.scratch.resolved.take().unwrap_or_default());
        let context = self.env.context(roster);
        resolved.resolve(event, &parties, crowd, &context)?;
        let stimulus = &context.plan.stimuli[parties.stimulus];
        let outcome = if is_judged {
            parties.judge(0, event, crowd, &context, &mut self.scratch.saved_one)
        } else {
            Outcome::Allowed
        };
        if stimulus.is_remembered && outcome.is_allowed() && event.hearsay.is_none() {
            if self.population.roster.history.is_overdue(0) {
                self.execute(Command::SweepHistory);
            }
            let (history, env) = (&mut self.population.roster.history, &self.env);
            resolved.kept = history.keep(&resolved, event.witnesses, &env.program, env.clock.now);
        }
        self.execute(Command::Send { event, parties: &parties, resolved: &resolved, outcome });
        self.scratch.resolved = if self.backlog.is_open { self.backlog.add_event(resolved) } else { Some(resolved) };
        Ok(outcome)
    }

    /// Brings up to date what an event reads before anyone feels it.
    fn settle_parties(&mut self, event: &Event, parties: &Parties, is_judged: bool) {
        let stimulus = &self.env.plan().stimuli[parties.stimulus];
        let witnesses = if stimulus.foreign_by_participant.is_empty() { &[] } else { event.witnesses };
        let is_read = is_judged || !stimulus.foreign.is_empty() || !stimulus.foreign_by_participant.is_empty();
        let reads = if is_read { stimulus.reads } else { MindsRead::Nobody };
        if reads != MindsRead::Nobody {
            parties.fetch_for_conditions(&self.population.crowd, self.env.plan());
        }
        match reads {
            // A sweep must see every record.
            _ if self.population.roster.history.is_overdue(self.backlog.events()) => self.flush(),
            MindsRead::Nobody => {}
            MindsRead::Parties => {
                self.settle(parties.actor.row);
                self.settle(parties.target.row);
                witnesses.iter().for_each(|witness| self.settle(self.index_of(*witness).ok()));
            }
            MindsRead::Anyone => self.flush(),
        }
    }

    /// Whether an event would be allowed now, for greying out a menu entry. Its details need not be given: a
    /// condition that depends on a missing one does not refuse it.
    pub fn allows(&self, event: Event) -> Result<Outcome, Error> {
        self.judge_from(0, &event)
    }

    /// Leaves out the conditions before the one with index `first`.
    pub(super) fn judge_from(&self, first: usize, event: &Event) -> Result<Outcome, Error> {
        let parties = Parties::of(event, &self.env.program, &self.population.roster)?;
        Ok(parties.judge(first, event, &self.population.crowd, &self.context(), &mut Vec::new()))
    }

    /// The condition that refused an event of this Stimulus, or `None` if it was allowed.
    pub fn condition(&self, stimulus: StimulusId, outcome: Outcome) -> Option<&Condition> {
        let node = self.env.program.graph().node(self.env.program.name(stimulus.0).ok()?)?;
        let (Body::Stimulus(fields), Outcome::Refused(index)) = (&node.body, outcome) else { return None };
        fields.requires.get(index)
    }

    /// The details of a past event, with each subject as an [`Id`](crate::Id). They are there while any character has a
    /// record of it, and for the event of a notice until the next step after that was drained.
    pub fn details(&self, event: &PastEvent) -> impl Iterator<Item = (DetailId, DetailValue)> + use<'_> {
        let history = &self.population.roster.history;
        history.get(history.slot_of(event.id)).into_iter().flat_map(|event| event.details(&self.env.program))
    }

    /// The line that was drawn for a notice of a Label or a Choice, if any was. Ask before the next step.
    pub fn line(&self, notice: &Notice) -> Option<Line> {
        Line::of(notice, &self.context())
    }

    /// Takes the notices out of the outbox, oldest first. A tick gives its label changes by id,
    /// then its triggers by id, and then its picks, Choice by Choice and the highest score first.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// world.set(ann, program.node("Outer mood")?, 50.0)?;
    /// for notice in world.drain_outbox() {
    ///     if let Notice::Label(change) = notice {
    ///         println!("{} is {}", change.who.id(), program.states(change.label)?[change.to]);
    ///     }
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drain_outbox(&mut self) -> impl ExactSizeIterator<Item = Notice> + use<'_> {
        #[cfg(feature = "attach")]
        {
            if self.editor_slot.said.is_some() {
                self.keep_said_for_tool();
            }
            self.editor_slot.notices_seen = self.outbox.dropped;
        }
        self.outbox.drain()
    }

    /// How many notices were dropped, oldest first, because nobody drained the outbox. A game that drains it in each frame
    /// loses none. After 4,096 calls that pass time and no drain, it keeps the latest 65,536, or four for each Label and
    /// Choice of each character if that is more.
    pub fn dropped_notices(&self) -> u64 {
        self.outbox.dropped
    }
}
