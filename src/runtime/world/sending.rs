//! Sends an event: its conditions are judged, and each participant feels its part at once.

use super::{World, context};
use crate::{
    Error, StimulusId,
    compile::{code::Input, plan::EventGain},
    graph::{Body, Condition, Role},
    runtime::{
        debug::observer::Observed,
        eval::{
            double_precision::{self, UNKNOWN},
            interpreter::evaluate,
        },
        events::{
            appraise::feeling,
            event::{Event, Outcome},
            resolve::ResolvedEvent,
        },
        storage::{
            prefetch::fetch,
            roster::{Handle, Subject, SubjectRef},
        },
    },
};

/// One who takes part, if anyone does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Participant {
    other: Option<SubjectRef>,
    row: Option<usize>,
}

impl Participant {
    pub fn of(subject: &Subject) -> Self {
        Self { other: Some(subject.other), row: subject.row.map(|row| row as usize) }
    }
}

impl World {
    /// Delivers an event, unless a condition refuses it: to the target, then the actor, then each witness.
    pub fn send(&mut self, event: Event) -> Result<Outcome, Error> {
        let mut resolved = std::mem::take(&mut self.scratch.resolved);
        let outcome = self.happen(event, &mut resolved);
        self.scratch.resolved = resolved;
        outcome
    }

    fn happen(&mut self, event: Event, resolved: &mut ResolvedEvent) -> Result<Outcome, Error> {
        let (stimulus, actor, target) = self.check_event(&event)?;
        if self.crowd.is_large() {
            self.fetch_parties(stimulus, [(target, Role::Target), (actor, Role::Actor)]);
        }
        self.resolve(&event, resolved)?;
        if event.choice.is_none() {
            self.note_event(&event);
        }
        let mut saved = std::mem::take(&mut self.scratch.saved_one);
        let outcome = self.judge(stimulus, actor, target, 0, &mut saved);
        self.scratch.saved_one = saved;
        if self.is_watching() {
            self.mirror_event(&event, resolved, outcome);
        }
        if outcome != Outcome::Allowed {
            return Ok(outcome);
        }

        if let (Some(observed), Some(_)) = (&mut self.scratch.observed, event.choice) {
            let ids = |handles: &[Handle]| handles.iter().map(|handle| handle.id()).collect();
            let [actor, target] = [event.actor, event.target].map(|party| party.map(Handle::id));
            observed.push(Observed::Performed {
                stimulus: resolved.position,
                actor,
                target,
                witnesses: ids(event.witnesses),
            });
        }
        self.deliver(target, resolved, Role::Target);
        self.deliver(actor, resolved, Role::Actor);
        self.events_sent += 1;
        for witness in event.witnesses.iter().filter(|witness| ![event.actor, event.target].contains(&Some(**witness)))
        {
            let subject = &mut self.roster.subjects[witness.key];
            if std::mem::replace(&mut subject.last_event, self.events_sent) != self.events_sent {
                let party = Participant::of(subject);
                self.deliver(party, resolved, Role::Witness);
            }
        }
        self.post();
        Ok(outcome)
    }

    /// Whether an event would be allowed now, for greying out a menu entry. Its details are not looked at.
    pub fn allows(&self, event: Event) -> Result<Outcome, Error> {
        let (stimulus, actor, target) = self.check_event(&event)?;
        Ok(self.judge(stimulus, actor, target, 0, &mut Vec::new()))
    }

    /// Every condition that would refuse an event now, and not only the first.
    pub(crate) fn refusals(&self, event: Event) -> Result<Vec<usize>, Error> {
        let ((stimulus, actor, target), mut failed) = (self.check_event(&event)?, Vec::new());
        while let Outcome::Refused(index) =
            self.judge(stimulus, actor, target, failed.last().map_or(0, |last: &usize| last + 1), &mut Vec::new())
        {
            failed.push(index);
        }
        Ok(failed)
    }

    /// The condition that refused an event of this Stimulus, or `None` if it was allowed.
    pub fn condition(&self, stimulus: StimulusId, outcome: Outcome) -> Option<&Condition> {
        let node = self.program.graph().node(self.program.name(stimulus.0).ok()?)?;
        match (&node.body, outcome) {
            (Body::Stimulus(fields), Outcome::Refused(index)) => fields.requires.get(index),
            _ => None,
        }
    }

    fn check_event(&self, event: &Event) -> Result<(usize, Participant, Participant), Error> {
        let stimulus = self.program.resolve(event.stimulus.0)?.index as usize;
        if !event.intensity.is_finite() {
            return Err(Error::NotANumber("the intensity"));
        }
        for witness in event.witnesses {
            self.roster.subject(*witness)?;
        }
        let party = |handle: Option<Handle>| {
            let Some(handle) = handle else { return Ok(Participant::default()) };
            self.roster.subject(handle).map(Participant::of)
        };
        Ok((stimulus, party(event.actor)?, party(event.target)?))
    }

    /// What a condition reads in someone who is absent or has no mind is unknown, and only a known falsehood refuses.
    pub(crate) fn judge(
        &self,
        stimulus: usize,
        actor: Participant,
        target: Participant,
        first: usize,
        saved: &mut Vec<[f32; 1]>,
    ) -> Outcome {
        let context = context!(self);
        let value = |party: Participant, slot| party.row.map_or(UNKNOWN, |row| self.crowd.value(row, slot));
        let felt = |party: Participant, sentiment, toward: Participant| {
            party.row.map_or(UNKNOWN, |row| feeling(&self.crowd.minds[row], sentiment, toward.other, &context))
        };
        let read = |input| {
            [match input {
                Input::Own(slot) => value(actor, slot),
                Input::Target(slot) | Input::TargetState(slot) => value(target, slot),
                Input::Feeling(sentiment, _) => felt(actor, sentiment, target),
                Input::TargetFeeling(sentiment) => felt(target, sentiment, actor),
                _ => unreachable!("a condition reads only its two parties"),
            }]
        };
        let failed = context.plan.stimuli[stimulus].conditions[first..].iter().position(|condition| {
            if (actor.row.is_some() || !condition.reads_actor) && (target.row.is_some() || !condition.reads_target) {
                evaluate(&condition.code, saved, read) == [0.0]
            } else {
                double_precision::evaluate(&condition.code, |input| read(input)[0], |_| {}) == Some(0.0)
            }
        });
        failed.map_or(Outcome::Allowed, |index| Outcome::Refused(first + index))
    }

    /// Asks the cache for what an event will read and write in its two parties, so that it waits for all of it at once.
    fn fetch_parties(&self, stimulus: usize, parties: [(Participant, Role); 2]) {
        let (plan, crowd) = (self.program.plan(), &self.crowd);
        let parties = parties.map(|(party, role)| Some((party.row?, &plan.stimuli[stimulus].passes[role as usize])));
        let parties = || parties.iter().flatten().filter(|(_, passes)| !passes.is_empty());
        for (row, passes) in parties() {
            fetch(&crowd.minds[*row]);
            let cell = |slot| crowd.fetch_value(*row, slot);
            for pass in *passes {
                pass.appraisals.iter().for_each(|index| cell(plan.appraisals[*index as usize].slot));
                for push in pass.pushes.iter().map(|index| &plan.pushes[*index as usize]) {
                    cell(push.to.slot);
                    if let EventGain::Hoisted(slot) = push.gain {
                        cell(slot);
                    }
                    for imprint in plan.dynamic(&push.to).map_or(&[][..], |node| &node.imprints) {
                        cell(plan.pushes[imprint.push as usize].to.slot);
                    }
                }
            }
        }
        for (row, _) in parties().filter(|_| !plan.sentiments.is_empty()) {
            crowd.minds[*row].fetch_lists();
        }
    }

    fn deliver(&mut self, party: Participant, resolved: &ResolvedEvent, role: Role) {
        if let Some(observed) = &mut self.scratch.observed {
            observed.push(Observed::Turn(party.row.and(party.other).map(|other| other.id), role));
        }
        if let (Some(row), Some(SubjectRef { tags, .. })) = (party.row, party.other) {
            self.change(row, |character, context, scratch| character.feel(resolved, role, tags, context, scratch));
        }
    }
}
