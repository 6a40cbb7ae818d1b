//! Events: something happens, and each participant feels its part at once.

use super::{
    Handle, World,
    crowd::{Character, Scratch},
    evaluate::evaluate,
    mind::{Mind, sentiment_bit},
    observer::Observed,
    roster::Other,
    upkeep::Cause,
    world::{Setting, setting},
};
use crate::{
    Error, StimulusId,
    compile::{
        code::{Input, Limits},
        plan::{EventGain, EventPush},
    },
    graph::{Body, Condition, NodeKind, Role},
};

/// One occurrence of a Stimulus.
#[derive(Clone, Copy, Debug)]
#[must_use = "an event does nothing until it is sent"]
pub struct Event<'a> {
    pub(super) stimulus: StimulusId,
    pub(super) intensity: f32,
    pub(super) actor: Option<Handle>,
    pub(super) target: Option<Handle>,
    pub(super) witnesses: &'a [Handle],
}

/// What came of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its conditions hold.
    Allowed,
    /// The condition with this index in the Stimulus's `requires` does not hold, so nobody feels anything.
    /// [`World::condition`] gives its reason.
    Refused(usize),
}

impl<'a> Event<'a> {
    /// An event of intensity 1 that nobody takes part in yet.
    pub fn new(stimulus: StimulusId) -> Self {
        Self { stimulus, intensity: 1.0, actor: None, target: None, witnesses: &[] }
    }

    /// Scales every push. It may be negative.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Who or what does it.
    pub fn actor(self, actor: impl Into<Option<Handle>>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    /// Whom or what it is done to.
    pub fn target(self, target: impl Into<Option<Handle>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Who sees it. Each counts once, and the actor and the target are skipped.
    pub fn witnesses(self, witnesses: &'a [Handle]) -> Self {
        Self { witnesses, ..self }
    }
}

/// An actor or a target.
#[derive(Clone, Copy, Default)]
struct Party {
    other: Option<Other>,
    row: Option<usize>,
}

impl World {
    /// Delivers an event, unless a condition refuses it: to the target, then the actor, then each witness.
    pub fn send(&mut self, event: Event) -> Result<Outcome, Error> {
        let (stimulus, actor, target) = self.check_event(&event)?;
        let mut saved = std::mem::take(&mut self.scratch.saved_one);
        let outcome = self.judge(stimulus, actor, target, 0, &mut saved);
        self.scratch.saved_one = saved;
        if self.is_watching() {
            self.mirror_event(&event, outcome);
        }
        if outcome != Outcome::Allowed {
            return Ok(outcome);
        }
        let intensity = Limits::WIDEST.admit(event.intensity);
        self.deliver(target.row, stimulus, Role::Target, intensity, actor.other);
        self.deliver(actor.row, stimulus, Role::Actor, intensity, target.other);
        self.events_sent += 1;
        for witness in event.witnesses.iter().filter(|witness| ![event.actor, event.target].contains(&Some(**witness)))
        {
            let subject = &mut self.roster.subjects[witness.key];
            if std::mem::replace(&mut subject.last_event, self.events_sent) != self.events_sent {
                let row = subject.row.map(|row| row as usize);
                self.deliver(row, stimulus, Role::Witness, intensity, actor.other);
            }
        }
        self.post();
        Ok(outcome)
    }

    /// Whether an event would be allowed now, for greying out a menu entry.
    pub fn allows(&self, event: Event) -> Result<Outcome, Error> {
        let (stimulus, actor, target) = self.check_event(&event)?;
        Ok(self.judge(stimulus, actor, target, 0, &mut Vec::new()))
    }

    /// Every condition that would refuse an event now, and not only the first.
    pub(crate) fn refusals(&self, event: Event) -> Result<Vec<usize>, Error> {
        let ((stimulus, actor, target), mut failed) = (self.check_event(&event)?, Vec::new());
        while let Outcome::Refused(index) =
            self.judge(stimulus, actor, target, failed.last().map_or(0, |last| last + 1), &mut Vec::new())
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

    fn check_event(&self, event: &Event) -> Result<(usize, Party, Party), Error> {
        let stimulus = self.program.resolve(event.stimulus.0)?.index as usize;
        if !event.intensity.is_finite() {
            return Err(Error::NotANumber("the intensity"));
        }
        for witness in event.witnesses {
            self.roster.subject(*witness)?;
        }
        let party = |handle: Option<Handle>| {
            let Some(handle) = handle else { return Ok(Party::default()) };
            self.roster
                .subject(handle)
                .map(|subject| Party { other: Some(subject.other), row: subject.row.map(|row| row as usize) })
        };
        Ok((stimulus, party(event.actor)?, party(event.target)?))
    }

    /// A condition that reads someone who is absent or has no mind does not apply.
    fn judge(&self, stimulus: usize, actor: Party, target: Party, first: usize, saved: &mut Vec<[f32; 1]>) -> Outcome {
        let setting = setting!(self);
        let value = |party: Party, slot| party.row.map_or(0.0, |row| self.crowd.value(row, slot));
        let felt = |party: Party, sentiment, toward: Party| {
            party.row.map_or(0.0, |row| feeling(&self.crowd.minds[row], sentiment, toward.other, &setting))
        };
        let read = |input| {
            [match input {
                Input::Own(slot) => value(actor, slot),
                Input::Target(slot) => value(target, slot),
                Input::Feeling(sentiment) => felt(actor, sentiment, target),
                Input::TargetFeeling(sentiment) => felt(target, sentiment, actor),
            }]
        };
        let failed = setting.plan.stimuli[stimulus].conditions[first..].iter().position(|condition| {
            let applies =
                (actor.row.is_some() || !condition.reads_actor) && (target.row.is_some() || !condition.reads_target);
            applies && evaluate(&condition.code, saved, read) == [0.0]
        });
        failed.map_or(Outcome::Allowed, |index| Outcome::Refused(first + index))
    }

    fn deliver(&mut self, row: Option<usize>, stimulus: usize, role: Role, intensity: f32, other: Option<Other>) {
        if let Some(observed) = &mut self.scratch.observed {
            observed.push(Observed::Turn(row, role));
        }
        if let Some(row) = row {
            self.change(row, |character, setting, scratch| {
                let pushes = &setting.plan.stimuli[stimulus].pushes[role as usize];
                character.feel(pushes, intensity, other, setting, scratch);
            });
        }
    }
}

pub(super) fn feeling(mind: &Mind, sentiment: u32, toward: Option<Other>, setting: &Setting) -> f32 {
    let plan = &setting.plan.sentiments[sentiment as usize];
    toward.map_or(0.0, |other| mind.feeling(sentiment, other, setting).value(plan) as f32)
}

impl Character<'_> {
    pub(super) fn feel(
        &mut self,
        pushes: &[EventPush],
        intensity: f32,
        other: Option<Other>,
        setting: &Setting,
        scratch: &mut Scratch,
    ) {
        // Every amount comes from the values before any is written.
        scratch.pushes.clear();
        for push in pushes {
            scratch.pushes.push(self.amount(push, intensity, other, setting, &mut scratch.saved_one));
        }
        let (mut changes, mut learned) = (0, 0);
        for (push, amount) in pushes.iter().zip(&scratch.pushes) {
            self.observing(&mut scratch.observed, (push, None, intensity, *amount), (other, setting), |this| {
                if push.to.kind == NodeKind::Sentiment {
                    learned |= this.learn(push, *amount, other, setting);
                } else {
                    let value = this.lane.value(push.to.slot);
                    *value = push.to.limits.admit(*value + amount);
                    changes |= push.to.changes;
                }
            });
        }
        let rises = pushes
            .iter()
            .zip(&scratch.pushes)
            .filter(|(push, amount)| push.to.kind.is_dynamic() && **amount > 0.0 && other.is_some());
        for (push, _) in rises {
            let value = *self.lane.value(push.to.slot);
            for imprint in
                setting.plan.dynamics[push.to.index as usize].imprints.iter().filter(|imprint| value >= imprint.above)
            {
                let amount = self.amount(&imprint.push, value, other, setting, &mut scratch.saved_one);
                let left = (&imprint.push, Some(&push.to), value, amount);
                self.observing(&mut scratch.observed, left, (other, setting), |this| {
                    learned |= this.learn(&imprint.push, amount, other, setting);
                });
            }
        }
        if learned != 0 && other.is_some_and(|other| self.mind.find_near(other.id).is_ok()) {
            changes |= self.rebuild_sums(learned, setting);
        }
        if changes != 0 {
            self.refresh(Cause::Write(changes), setting, scratch);
        }
    }

    #[inline]
    fn amount(
        &mut self,
        push: &EventPush,
        carried: f32,
        other: Option<Other>,
        setting: &Setting,
        saved: &mut Vec<[f32; 1]>,
    ) -> f32 {
        let shaped =
            push.curve.as_ref().map_or(carried, |curve| Limits::WIDEST.admit(curve.apply(carried.into()) as f32));
        let plain = shaped * push.weight;
        plain
            * match push.gain {
                _ if plain < 0.0 && push.to.limits.spares_falls() => 1.0,
                EventGain::One => 1.0,
                EventGain::Hoisted(slot) => *self.lane.value(slot),
                EventGain::Worked(index) => {
                    evaluate(&setting.plan.event_gains[index as usize], saved, |input| match input {
                        Input::Own(slot) => *self.lane.at(slot),
                        Input::Feeling(sentiment) => [feeling(self.mind, sentiment, other, setting)],
                        Input::Target(_) | Input::TargetFeeling(_) => unreachable!("only conditions read the target"),
                    })[0]
                }
            }
    }

    /// Returns the bit of the Sentiment, if there was anyone to learn about.
    fn learn(&mut self, push: &EventPush, amount: f32, other: Option<Other>, setting: &Setting) -> u64 {
        other.map_or(0, |other| {
            self.mind.learn(push.to.index, other, amount, setting);
            sentiment_bit(push.to.index)
        })
    }
}
