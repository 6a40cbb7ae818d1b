//! One world, with subjects by id and nodes by name.

mod events;
mod saves;
mod subjects;
mod values;

use crate::{Result, answer::answer, duration, program::Program};
use affectgraph::{Error, Handle, Id, NodeId, Tick};
use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
};
use wasm_bindgen::prelude::*;

/// A [`Worlds`](crate::worlds::Worlds) may share it. No call runs a user's code, so no two borrows overlap.
#[wasm_bindgen]
pub struct World(pub(crate) Rc<RefCell<affectgraph::World>>);

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &Program, tick_seconds: f64) -> Result<Self> {
        Ok(Self::of(affectgraph::World::new(program.0.clone(), Tick::seconds(tick_seconds))?))
    }

    pub fn copy(&self) -> Self {
        Self::of(self.read().clone())
    }

    pub fn program(&self) -> Program {
        Program(self.read().program().clone())
    }

    pub fn seed(&self) -> JsValue {
        answer!(self.read().seed())
    }

    #[wasm_bindgen(js_name = setSeed)]
    pub fn set_seed(&self, seed: u64) {
        self.write().set_seed(seed);
    }

    pub fn ticks(&self) -> f64 {
        self.read().ticks() as f64
    }

    #[wasm_bindgen(js_name = tickLength)]
    pub fn tick_length(&self) -> f64 {
        self.read().tick_length().as_seconds()
    }

    pub fn step(&self, ticks: f64) {
        self.write().step_by(ticks as u64);
    }

    pub fn advance(&self, seconds: f64) -> u32 {
        self.write().advance(duration(seconds))
    }

    #[wasm_bindgen(js_name = setLongestAdvance)]
    pub fn set_longest_advance(&self, ticks: f64) {
        self.write().set_longest_advance(ticks as u32);
    }

    pub fn skip(&self, seconds: f64) -> Result<()> {
        Ok(self.write().skip(duration(seconds))?)
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&self, characters: &[u64], seconds: f64) -> Result<()> {
        let characters = self.handles(characters)?;
        Ok(self.write().catch_up(&characters, duration(seconds))?)
    }
}

impl World {
    fn of(world: affectgraph::World) -> Self {
        Self(Rc::new(RefCell::new(world)))
    }

    fn read(&self) -> Ref<'_, affectgraph::World> {
        self.0.borrow()
    }

    fn write(&self) -> RefMut<'_, affectgraph::World> {
        self.0.borrow_mut()
    }

    fn handle(&self, id: u64) -> Result<Handle> {
        Ok(handle(&self.read(), id)?)
    }

    fn handles(&self, ids: &[u64]) -> Result<Vec<Handle>> {
        let mut handles = Vec::with_capacity(ids.len());
        for id in ids {
            handles.push(self.handle(*id)?);
        }
        Ok(handles)
    }

    fn node(&self, name: &str) -> Result<NodeId> {
        Ok(self.read().program().node(name)?)
    }

    fn find(&self, who: u64, node: &str) -> Result<(Handle, NodeId)> {
        Ok((self.handle(who)?, self.node(node)?))
    }
}

pub fn handle(world: &affectgraph::World, id: u64) -> std::result::Result<Handle, Error> {
    world.handle(Id(id)).ok_or(Error::UnknownId(Id(id)))
}
