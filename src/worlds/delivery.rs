//! Takes each event to the worlds of its participants, and to all of them or none.

use super::{Refusal, SharedEvent, Worlds};
use crate::{Error, Event, Handle, Id, Outcome, World, diagnostic::quoted, runtime::LocalEvent};
use std::borrow::BorrowMut;

/// An event as each world that feels it has it, after that world's place.
pub(super) type Locals = Vec<(usize, LocalEvent)>;

impl<W: BorrowMut<World>> Worlds<W> {
    /// Delivers an event in each world that has both its Stimulus and the mind of a participant. If one of those refuses
    /// it, nobody feels it. A Stimulus or a detail is a fault only if no graph has it.
    pub fn send(&mut self, event: SharedEvent) -> Result<Option<Refusal>, Error> {
        let locals = self.localize(&event)?;
        self.send_locals(&event, &locals)
    }

    /// What [`send`](Self::send) would be refused for now, for greying out a menu entry. As with [`World::allows`], the
    /// details need not be given.
    pub fn refusal(&self, event: SharedEvent) -> Result<Option<Refusal>, Error> {
        for (place, local) in self.localize(&event)? {
            if let Some(refusal) = self.explain(place, &local, self.at(place).allows(local.whole())?) {
                return Ok(Some(refusal));
            }
        }
        Ok(None)
    }

    /// [`send`](Self::send) for each event in turn. Those that lie within one world go to it as a
    /// [batch](World::send_batch). A faulty event does not hold back the others.
    pub fn send_batch<'e>(
        &mut self,
        events: impl IntoIterator<Item = SharedEvent<'e>>,
    ) -> Vec<Result<Option<Refusal>, Error>> {
        let (mut results, mut waiting) = (Vec::new(), Vec::new());
        for event in events {
            let result = self.localize(&event).and_then(|locals| match <[_; 1]>::try_from(locals) {
                Ok([(place, local)]) => {
                    waiting.push((results.len(), place, local));
                    Ok(None)
                }
                Err(locals) if locals.is_empty() => Ok(None),
                Err(locals) => {
                    self.send_waiting(&mut waiting, &mut results);
                    self.send_locals(&event, &locals)
                }
            });
            results.push(result);
        }
        self.send_waiting(&mut waiting, &mut results);
        results
    }

    /// Each entry has the index of its result, and the place of its world.
    fn send_waiting(
        &mut self,
        waiting: &mut Vec<(usize, usize, LocalEvent)>,
        results: &mut [Result<Option<Refusal>, Error>],
    ) {
        for place in self.places() {
            let (batch, world) = (waiting.iter().filter(|entry| entry.1 == place), self.at_mut(place));
            let events = batch.clone().map(|entry| entry.2.whole());
            let outcomes: Vec<_> = match world.send_batch(events.clone()) {
                Ok(outcomes) => outcomes.iter().copied().map(Ok).collect(),
                Err(_) => events.map(|event| world.send(event)).collect(),
            };
            for ((index, _, local), outcome) in batch.zip(outcomes) {
                results[*index] = outcome.map(|outcome| self.explain(place, local, outcome));
            }
        }
        waiting.clear();
    }

    fn send_locals(&mut self, event: &SharedEvent, locals: &Locals) -> Result<Option<Refusal>, Error> {
        if let [(place, local)] = &locals[..] {
            let outcome = self.at_mut(*place).send(local.whole())?;
            return Ok(self.explain(*place, local, outcome));
        }
        let outcomes = locals.iter().map(|(place, local)| self.at(*place).try_event(local.whole()));
        let outcomes = outcomes.collect::<Result<Vec<Outcome>, Error>>()?;
        let refusal = self.refuse(locals, &outcomes);
        if refusal.is_none() {
            self.deliver(event.stimulus, locals, &mut None);
        }
        Ok(refusal)
    }

    /// The first world that refuses is still sent the event, so that its recording shows the refusal.
    pub(super) fn refuse(&mut self, locals: &Locals, outcomes: &[Outcome]) -> Option<Refusal> {
        let ((place, local), outcome) = locals.iter().zip(outcomes).find(|(_, outcome)| !outcome.is_allowed())?;
        _ = self.at_mut(*place).send(local.whole());
        self.explain(*place, local, *outcome)
    }

    /// Sends what each of these worlds has allowed. Those that keep the event do so under one id.
    pub(super) fn deliver(&mut self, stimulus: &str, locals: &Locals, id: &mut Option<u64>) {
        for (place, local) in locals {
            self.at_mut(*place).keeping_as(stimulus, id, |world| _ = world.send(local.whole()));
        }
    }

    fn explain(&self, place: usize, local: &LocalEvent, outcome: Outcome) -> Option<Refusal> {
        let (world, event) = (self.at(place), local.whole());
        let reason = Some(outcome).filter(|it| !it.is_allowed()).and_then(|it| world.condition(event.stimulus, it))?;
        Some(self.refusal_by(place, &event, reason.explanation()))
    }

    pub(super) fn refusal_by(&self, place: usize, event: &Event, reason: String) -> Refusal {
        Refusal {
            world: self.entries[place].0.to_string(),
            stimulus: self.at(place).program().stimulus_name(event.stimulus).unwrap_or_default().to_owned(),
            actor: event.actor.map(Handle::id),
            target: event.target.map(Handle::id),
            reason,
            is_fault: false,
        }
    }

    fn localize(&self, event: &SharedEvent) -> Result<Locals, Error> {
        self.check_names(event)?;
        let [actor, target] = [event.actor, event.target].map(|party| party.map(Handle::by_id));
        let fill = |it: Event<'static>| it.intensity(event.intensity).note(event.note).actor(actor).target(target);
        let local = |place| {
            let (witnesses, details) = (event.witnesses.iter().copied(), event.details.iter().copied());
            Ok((place, self.at(place).localize(event.stimulus, fill, witnesses, details)?))
        };
        self.places().filter(|place| self.feels(*place, event.stimulus, event.participants())).map(local).collect()
    }

    pub(super) fn feels(&self, place: usize, stimulus: &str, mut participants: impl Iterator<Item = Id>) -> bool {
        participants.any(|id| self.at(place).has_character(id)) && self.at(place).declares(stimulus, None)
    }

    fn check_names(&self, SharedEvent { stimulus, details, .. }: &SharedEvent) -> Result<(), Error> {
        let is_declared = |detail| self.worlds().any(|world| world.declares(stimulus, detail));
        if !is_declared(None) {
            let known = self.worlds().flat_map(|world| world.program().stimuli()).map(|(name, _)| name);
            return Err(Error::unknown("stimulus", stimulus, known));
        }
        details.iter().find(|(name, _)| !is_declared(Some(name))).map_or(Ok(()), |(name, _)| {
            Err(Error::BadDetail(format!("{} has no detail {}; check its `details`", quoted(stimulus), quoted(name))))
        })
    }
}
