//! Reads and writes minds, and says why they are as they are.

use super::World;
use crate::{
    Result,
    answer::{Answer, answer, list, optional, record},
    reports::Reporter,
    spawn,
};
use affectgraph::Id;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn get(&self, who: u64, node: &str) -> Result<f32> {
        let (who, node) = self.find(who, node)?;
        Ok(self.read().get(who, node)?)
    }

    pub fn set(&self, who: u64, node: &str, value: f32) -> Result<()> {
        let (who, node) = self.find(who, node)?;
        Ok(self.write().set(who, node, value)?)
    }

    #[wasm_bindgen(js_name = getAll)]
    pub fn get_all(&self, node: &str, values: &mut [f32]) -> Result<()> {
        Ok(self.read().get_all(self.node(node)?, values)?)
    }

    #[wasm_bindgen(js_name = setAll)]
    pub fn set_all(&self, node: &str, values: &[f32]) -> Result<()> {
        let node = self.node(node)?;
        Ok(self.write().set_all(node, values)?)
    }

    pub fn state(&self, who: u64, node: &str) -> Result {
        let (who, node) = self.find(who, node)?;
        Ok(answer!(self.read().state(who, node)?))
    }

    #[wasm_bindgen(js_name = stateToward)]
    pub fn state_toward(&self, who: u64, label: &str, toward: u64) -> Result {
        let (who, label) = self.find(who, label)?;
        Ok(answer!(self.read().state_toward(who, label, Id(toward))?))
    }

    pub fn pick(&self, who: u64, choice: &str) -> Result {
        let ((who, choice), world) = (self.find(who, choice)?, self.read());
        Ok(answer!(Reporter(&world).pick(&world.pick(who, choice)?, None)))
    }

    pub fn feeling(&self, who: u64, node: &str, toward: u64) -> Result<f32> {
        let (who, node) = self.find(who, node)?;
        Ok(self.read().feeling(who, node, Id(toward))?)
    }

    pub fn feelings(&self, who: u64, sentiment: &str) -> Result {
        let ((who, sentiment), world) = (self.find(who, sentiment)?, self.read());
        Ok(answer!(list(world.feelings(who, sentiment)?, |entry| entry.give())))
    }

    #[wasm_bindgen(js_name = setFeeling)]
    pub fn set_feeling(&self, who: u64, sentiment: &str, toward: u64, value: f32) -> Result<()> {
        let (who, sentiment) = self.find(who, sentiment)?;
        Ok(self.write().set_feeling(who, sentiment, Id(toward), value)?)
    }

    #[wasm_bindgen(js_name = setStanding)]
    pub fn set_standing(&self, who: u64, node: &str, tag: Option<String>, id: u64, value: Option<f32>) -> Result<()> {
        let (who, sentiment) = self.find(who, node)?;
        Ok(self.write().set_standing(who, sentiment, spawn::toward(tag.as_deref(), id), value)?)
    }

    pub fn memories(&self, who: u64, memory: &str) -> Result {
        let ((who, memory), world) = (self.find(who, memory)?, self.read());
        Ok(answer!(list(world.memories(who, memory)?, |record| Reporter(&world).record(&record))))
    }

    pub fn reasons(&self, who: u64, node: &str, toward: Option<u64>) -> Result {
        let ((who, node), world) = (self.find(who, node)?, self.read());
        Ok(answer!(Reporter(&world).reasons(&world.reasons(who, node, toward.map(Id))?)))
    }

    pub fn watch(&self, who: u64) -> Result<()> {
        let who = self.handle(who)?;
        Ok(self.write().watch(who)?)
    }

    pub fn unwatch(&self, who: u64) {
        let mut world = self.write();
        if let Some(who) = world.handle(Id(who)) {
            world.unwatch(who);
        }
    }

    pub fn explain(&self, who: u64, node: &str, toward: Option<u64>) -> Result {
        let ((who, node), world) = (self.find(who, node)?, self.read());
        let explanation = match toward {
            Some(toward) => world.explain_feeling(who, node, Id(toward)),
            None => world.explain(who, node),
        };
        Ok(answer!(Reporter(&world).explanation(&explanation?)))
    }

    pub fn deliberation(&self, who: u64, choice: &str) -> Result {
        let ((who, choice), world) = (self.find(who, choice)?, self.read());
        let candidate = |candidate| Reporter(&world).candidate(choice, candidate);
        Ok(answer!(optional(world.deliberation(who, choice)?, |it| {
            record! { tick: it.tick, candidates: list(&it.candidates, candidate) }
        })))
    }
}
