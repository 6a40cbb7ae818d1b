//! Sends events, and tells what came of them.

use super::World;
use crate::{
    Result,
    answer::{answer, list, optional, record},
    event::{CheckedEvent, Local, between},
    fault::in_batch,
    reports::Reporter,
};
use affectgraph::{Event, Id, Outcome};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn send(&self, event: &CheckedEvent) -> Result {
        let local = Local::read(event, &self.read())?;
        let outcome = self.write().send(local.event())?;
        Ok(answer!(self.report(&local, outcome)))
    }

    pub fn refusal(&self, event: &CheckedEvent) -> Result {
        let local = Local::read(event, &self.read())?;
        let outcome = self.read().allows(local.event())?;
        Ok(answer!(self.report(&local, outcome)))
    }

    #[wasm_bindgen(js_name = sendBatch)]
    pub fn send_batch(&self, events: Vec<CheckedEvent>) -> Result {
        let mut locals = Vec::with_capacity(events.len());
        for (index, event) in events.iter().enumerate() {
            locals.push(Local::read(event, &self.read()).map_err(in_batch(index))?);
        }
        let outcomes = self.send_all(&Vec::from_iter(locals.iter().map(Local::event)))?;
        Ok(answer!(list(locals.iter().zip(outcomes), |(local, outcome)| self.report(local, outcome))))
    }

    /// Each list is empty, or has `count` entries. The answer has 1 for each event that was allowed.
    #[wasm_bindgen(js_name = sendMany)]
    pub fn send_many(
        &self,
        stimulus: &str,
        count: usize,
        actors: &[u64],
        targets: &[u64],
        intensities: &[f32],
    ) -> Result<Vec<u8>> {
        let stimulus = self.read().program().stimulus(stimulus)?;
        let event = |index: usize| {
            let [actor, target] = [actors, targets].map(|ids| ids.get(index).copied().map(Id));
            between(stimulus, actor, target).intensity(intensities.get(index).copied().unwrap_or(1.0))
        };
        let outcomes = self.send_all(&Vec::from_iter((0..count).map(event)))?;
        Ok(outcomes.iter().map(|outcome| outcome.is_allowed().into()).collect())
    }

    #[wasm_bindgen(js_name = drainOutbox)]
    pub fn drain_outbox(&self) -> JsValue {
        let mut world = self.write();
        let notices = Vec::from_iter(world.drain_outbox());
        answer!(list(&notices, |notice| Reporter(&world).notice(notice)))
    }

    #[wasm_bindgen(js_name = droppedNotices)]
    pub fn dropped_notices(&self) -> f64 {
        self.read().dropped_notices() as f64
    }
}

impl World {
    fn send_all(&self, events: &[Event]) -> Result<Vec<Outcome>> {
        Ok(self.write().send_batch(events.iter().copied())?.to_vec())
    }

    fn report(&self, Local { given, stimulus, .. }: &Local, outcome: Outcome) {
        optional(self.read().condition(*stimulus, outcome), |condition| {
            record! { stimulus: given.stimulus, actor: given.actor, target: given.target, reason: condition.explanation() }
        });
    }
}
