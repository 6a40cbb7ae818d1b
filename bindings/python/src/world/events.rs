//! Events in, and notices out.

use super::World;
use crate::{
    arguments::{ByName, Who, Whole},
    arrays::Ids,
    data::Data,
    event::{Answer, Event, Events, Given, LocalEvent},
    fault::Fallible,
    records,
};
use pyo3::prelude::*;

#[pymethods]
impl World {
    /// Delivers an event to its target, its actor and its witnesses, unless a condition refuses it.
    ///
    /// The outcome is true if it was felt. `details` has a number, an id or a list of ids for each detail of the Stimulus.
    /// The actor, the target and the details may be of those who are dead or away. `note` is a number of your own, which
    /// records and explanations give back.
    #[pyo3(signature = (stimulus, *, actor = None, target = None, witnesses = None, intensity = 1.0, details = None, note = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn send(
        &self,
        py: Python<'_>,
        stimulus: String,
        actor: Option<Who>,
        target: Option<Who>,
        witnesses: Option<Ids>,
        intensity: f32,
        details: Option<ByName<Given>>,
        note: Option<Whole>,
    ) -> Fallible<Answer> {
        let event = Event::new(stimulus, [actor, target], witnesses, intensity, details, note);
        self.batch(py, event.witnesses.len(), |world| {
            let event = event.local(world)?;
            let outcome = world.send(event.whole())?;
            Ok(Answer::of(world, event.stimulus, outcome))
        })
    }

    /// Whether an event would be allowed now, and if not why, for greying out an action. Its details may be left out.
    #[pyo3(signature = (stimulus, *, actor = None, target = None, intensity = 1.0, details = None))]
    fn allows(
        &self,
        py: Python<'_>,
        stimulus: String,
        actor: Option<Who>,
        target: Option<Who>,
        intensity: f32,
        details: Option<ByName<Given>>,
    ) -> Fallible<Answer> {
        let event = Event::new(stimulus, [actor, target], None, intensity, details, None);
        self.brief(py, |world| {
            let event = event.local(world)?;
            Ok(Answer::of(world, event.stimulus, world.allows(event.whole())?))
        })
    }

    /// Sends each `Event` in turn, and returns their outcomes. If any has a fault, none is sent.
    fn send_batch(&self, py: Python<'_>, events: Events) -> Fallible<Vec<Answer>> {
        self.batch(py, events.0.len(), |world| {
            let local = |(index, event): (usize, &Event)| event.local(world).map_err(|fault| fault.at(index));
            let events = events.0.iter().enumerate().map(local).collect::<Fallible<Vec<_>>>()?;
            let outcomes = world.send_batch(events.iter().map(LocalEvent::whole))?.to_vec();
            Ok(events.iter().zip(outcomes).map(|(event, outcome)| Answer::of(world, event.stimulus, outcome)).collect())
        })
    }

    /// Takes the notices out of the outbox, oldest first: each a `LabelChange`, a `Pick`, a `Trigger` or an `Unbound`.
    fn drain_outbox(&self, py: Python<'_>) -> Fallible<Vec<Data>> {
        self.brief(py, |world| {
            let notices = Vec::from_iter(world.drain_outbox());
            notices.into_iter().filter_map(|notice| records::notice(world, notice).transpose()).collect()
        })
    }

    /// How many notices were lost because nobody drained the outbox for thousands of steps.
    #[getter]
    fn dropped_notices(&self, py: Python<'_>) -> Fallible<u64> {
        self.brief(py, |world| Ok(world.dropped_notices()))
    }
}
