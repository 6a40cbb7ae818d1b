//! Several worlds in one game.

use crate::{
    Result,
    answer::{Answer, answer, list, table},
    borrowed,
    cast::Cast,
    duration,
    event::{CheckedEvent, Given},
    ids,
    spawn::Description,
    world::World,
};
use affectgraph::{Id, Save};
use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};
use wasm_bindgen::prelude::*;

type Joined<'w> = affectgraph::Worlds<&'w mut affectgraph::World>;

/// No world is in it twice, which `src/worlds.ts` sees to.
#[wasm_bindgen]
#[derive(Default)]
pub struct Worlds(Vec<(Arc<str>, Rc<RefCell<affectgraph::World>>)>);

/// Runs an expression on the borrowed worlds. A generic function would be compiled anew for each closure.
macro_rules! joined {
    ($this:ident, |$worlds:ident| $call:expr) => {{
        let mut borrows = $this.borrow_all();
        let $worlds = &mut $this.join(&mut borrows);
        $call
    }};
}

#[wasm_bindgen]
impl Worlds {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, name: &str, world: &World) -> Result<()> {
        let mut newcomer = world.0.borrow_mut();
        joined!(self, |worlds| worlds.insert(name, &mut newcomer))?;
        self.0.push((name.into(), world.0.clone()));
        Ok(())
    }

    /// Fails as a call with this name would.
    pub fn check(&self, name: &str) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.get(name).map(drop)?))
    }

    /// The name of the world.
    pub fn locate(&self, id: u64) -> Result {
        joined!(self, |worlds| {
            let (home, _) = worlds.locate(Id(id))?;
            Ok(answer!(worlds.iter().find(|(_, world)| std::ptr::eq(*world, home)).map(|(name, _)| name)))
        })
    }

    pub fn spawn(&self, world: &str, id: u64, description: &Description) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.spawn(world, Id(id), |spawn| description.apply(spawn)).map(drop)?))
    }

    #[wasm_bindgen(js_name = spawnFrom)]
    pub fn spawn_from(&self, world: &str, cast: &Cast, name: &str) -> Result {
        joined!(self, |worlds| Ok(answer!(worlds.spawn_from(world, &cast.0, name)?.id())))
    }

    #[wasm_bindgen(js_name = spawnThing)]
    pub fn spawn_thing(&self, id: u64, tags: Vec<String>) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.spawn_thing(Id(id), &borrowed(&tags))?))
    }

    pub fn despawn(&self, id: u64) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.despawn(Id(id))?))
    }

    pub fn forget(&self, subjects: &[u64]) {
        joined!(self, |worlds| worlds.forget(&ids(subjects)));
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&self, id: u64, tag: &str, has: bool) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.set_tag(Id(id), tag, has)?))
    }

    #[wasm_bindgen(js_name = setArchetype)]
    pub fn set_archetype(&self, who: u64, archetype: Option<String>) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.set_archetype(Id(who), archetype.as_deref())?))
    }

    #[wasm_bindgen(js_name = setName)]
    pub fn set_name(&self, id: u64, name: &str) {
        joined!(self, |worlds| worlds.set_name(Id(id), name));
    }

    pub fn bind(&self, name: &str, subject: Option<u64>) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.bind(name, subject.map(Id))?))
    }

    #[wasm_bindgen(js_name = setNearness)]
    pub fn set_nearness(&self, who: u64, subject: u64, nearness: f32) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.set_nearness(Id(who), Id(subject), nearness)?))
    }

    #[wasm_bindgen(js_name = setNeighbors)]
    pub fn set_neighbors(&self, who: u64, subjects: &[u64], nearness: &[f32]) -> Result<()> {
        let neighbors = Vec::from_iter(subjects.iter().zip(nearness).map(|(id, nearness)| (Id(*id), *nearness)));
        joined!(self, |worlds| Ok(worlds.set_neighbors(Id(who), &neighbors)?))
    }

    pub fn share(&self, id: Option<u64>) -> Result<()> {
        joined!(self, |worlds| Ok(match id {
            Some(id) => worlds.share(Id(id)),
            None => worlds.share_all(),
        }?))
    }

    pub fn send(&self, event: &CheckedEvent) -> Result {
        joined!(self, |worlds| {
            let given = read(worlds, event);
            Ok(answer!(worlds.send(given.shared(&given.named_details()))?))
        })
    }

    pub fn refusal(&self, event: &CheckedEvent) -> Result {
        joined!(self, |worlds| {
            let given = read(worlds, event);
            Ok(answer!(worlds.refusal(given.shared(&given.named_details()))?))
        })
    }

    pub fn step(&self, ticks: f64) -> JsValue {
        joined!(self, |worlds| answer!(worlds.step_by(ticks as u64)))
    }

    pub fn advance(&self, seconds: f64) -> JsValue {
        joined!(self, |worlds| answer!(worlds.advance(duration(seconds))))
    }

    pub fn skip(&self, seconds: f64) -> Result<()> {
        joined!(self, |worlds| Ok(worlds.skip(duration(seconds))?))
    }

    pub fn save(&self) -> Vec<u8> {
        joined!(self, |worlds| worlds.save().to_bytes())
    }

    pub fn restore(&self, bytes: &[u8]) -> Result {
        let save = Save::from_bytes(bytes)?;
        let migrations = joined!(self, |worlds| worlds.restore(&save))?;
        Ok(answer!(table(save.iter().map(|(name, _)| name).zip(&migrations), Answer::give)))
    }

    pub fn names(&self) -> JsValue {
        joined!(self, |worlds| answer!(list(worlds.iter(), |(name, _)| name.give())))
    }

    pub fn digest(&self) -> u64 {
        joined!(self, |worlds| worlds.digest())
    }
}

impl Worlds {
    fn borrow_all(&self) -> Vec<RefMut<'_, affectgraph::World>> {
        self.0.iter().map(|(_, world)| world.borrow_mut()).collect()
    }

    fn join<'w>(&self, borrows: &'w mut [RefMut<affectgraph::World>]) -> Joined<'w> {
        Joined::over(self.0.iter().zip(borrows).map(|((name, _), world)| (name.clone(), &mut **world)))
    }
}

fn read(worlds: &Joined, event: &CheckedEvent) -> Given {
    Given::read(event, &Vec::from_iter(worlds.iter().map(|(_, world)| world.program())))
}
