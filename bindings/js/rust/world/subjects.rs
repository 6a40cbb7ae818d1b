//! Who is in a world, and who is near whom.

use super::{World, handle};
use crate::{
    Result,
    answer::{Answer, answer, list},
    borrowed,
    cast::Cast,
    fault::in_batch,
    ids,
    spawn::Description,
};
use affectgraph::{Error, Id};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn spawn(&self, id: u64, description: &Description) -> Result<()> {
        description.apply(self.write().spawn(Id(id))).finish()?;
        Ok(())
    }

    /// The ids differ. If one is taken, nobody is spawned.
    #[wasm_bindgen(js_name = spawnMany)]
    pub fn spawn_many(&self, ids: &[u64], description: &Description) -> Result<()> {
        if let Some(index) = ids.iter().position(|id| self.contains(*id)) {
            return Err(in_batch(index)(Error::IdTaken(Id(ids[index]))));
        }
        self.write().reserve(ids.len())?;
        ids.iter().try_for_each(|id| self.spawn(*id, description))
    }

    #[wasm_bindgen(js_name = spawnThing)]
    pub fn spawn_thing(&self, id: u64, tags: Vec<String>) -> Result<()> {
        self.write().spawn_thing(Id(id), &borrowed(&tags))?;
        Ok(())
    }

    #[wasm_bindgen(js_name = spawnFrom)]
    pub fn spawn_from(&self, cast: &Cast, name: &str) -> Result {
        Ok(answer!(self.write().spawn_from(&cast.0, name)?.id()))
    }

    pub fn despawn(&self, id: u64) -> Result<()> {
        let subject = self.handle(id)?;
        Ok(self.write().despawn(subject)?)
    }

    pub fn forget(&self, subjects: &[u64]) {
        self.write().forget(&ids(subjects));
    }

    pub fn contains(&self, id: u64) -> bool {
        self.read().handle(Id(id)).is_some()
    }

    #[wasm_bindgen(js_name = characterCount)]
    pub fn character_count(&self) -> usize {
        self.read().characters().len()
    }

    pub fn characters(&self) -> JsValue {
        answer!(list(self.read().characters(), |who| who.id().give()))
    }

    pub fn things(&self) -> JsValue {
        answer!(list(self.read().things(), |thing| thing.id().give()))
    }

    #[wasm_bindgen(js_name = indexOf)]
    pub fn index_of(&self, who: u64) -> Result {
        Ok(answer!(self.read().index_of(self.handle(who)?)?))
    }

    #[wasm_bindgen(js_name = hasTag)]
    pub fn has_tag(&self, id: u64, tag: &str) -> Result {
        Ok(answer!(self.read().has_tag(self.handle(id)?, tag)?))
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&self, id: u64, tag: &str, has: bool) -> Result<()> {
        let subject = self.handle(id)?;
        Ok(self.write().set_tag(subject, tag, has)?)
    }

    pub fn archetype(&self, who: u64) -> Result {
        Ok(answer!(self.read().archetype(self.handle(who)?)?))
    }

    #[wasm_bindgen(js_name = setArchetype)]
    pub fn set_archetype(&self, who: u64, archetype: Option<String>) -> Result<()> {
        let who = self.handle(who)?;
        Ok(self.write().set_archetype(who, archetype.as_deref())?)
    }

    pub fn bind(&self, name: &str, subject: Option<u64>) -> Result<()> {
        Ok(self.write().bind(name, subject.map(Id))?)
    }

    pub fn bound(&self, name: &str) -> Result {
        Ok(answer!(self.read().bound(name)?))
    }

    pub fn name(&self, id: u64) -> Result {
        Ok(answer!(self.read().name(self.handle(id)?)))
    }

    #[wasm_bindgen(js_name = setName)]
    pub fn set_name(&self, id: u64, name: &str) {
        self.write().set_name_by_id(Id(id), name);
    }

    #[wasm_bindgen(js_name = setNearness)]
    pub fn set_nearness(&self, who: u64, subject: u64, nearness: f32) -> Result<()> {
        let (who, subject) = (self.handle(who)?, self.handle(subject)?);
        Ok(self.write().set_nearness(who, subject, nearness)?)
    }

    #[wasm_bindgen(js_name = setNeighbors)]
    pub fn set_neighbors(&self, who: u64, subjects: &[u64], nearness: &[f32]) -> Result<()> {
        let (who, subjects) = (self.handle(who)?, self.handles(subjects)?);
        Ok(self.write().set_neighbors(who, &Vec::from_iter(subjects.into_iter().zip(nearness.iter().copied())))?)
    }

    /// `counts` says how many of `subjects` and `nearness` each character has.
    #[wasm_bindgen(js_name = setNeighborsBatch)]
    pub fn set_neighbors_batch(&self, who: &[u64], counts: &[u32], subjects: &[u64], nearness: &[f32]) -> Result<()> {
        let (mut world, mut given) = (self.write(), subjects.iter().zip(nearness));
        let (mut entries, mut lists) = (Vec::with_capacity(subjects.len()), Vec::with_capacity(who.len()));
        for (index, (who, count)) in who.iter().zip(counts).enumerate() {
            let (handle, start) = (|id: &u64| handle(&world, *id).map_err(in_batch(index)), entries.len());
            for (subject, nearness) in given.by_ref().take(*count as usize) {
                entries.push((handle(subject)?, *nearness));
            }
            lists.push((handle(who)?, start..entries.len()));
        }
        Ok(world.set_neighbors_batch(lists.iter().map(|(who, range)| (*who, &entries[range.clone()])))?)
    }

    pub fn neighbors(&self, who: u64) -> Result {
        let world = self.read();
        Ok(answer!(list(world.neighbors(self.handle(who)?)?, |(subject, nearness)| (subject.id(), nearness).give())))
    }
}
