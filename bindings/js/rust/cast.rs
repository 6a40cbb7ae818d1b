//! A cast, and the ids of its names.

use crate::{
    Result,
    answer::{Answer, answer, list, record},
    program::{Files, Program},
};
use affectgraph::Id;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Cast(pub(crate) affectgraph::Cast);

#[wasm_bindgen]
impl Cast {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, program: &Program) -> Result<Self> {
        Ok(Self(affectgraph::Cast::read_for(files.first()?, &program.0)?))
    }

    pub fn names(&self) -> JsValue {
        answer!(record! {
            characters: list(self.0.characters.names(), str::give),
            things: list(self.0.things.names(), str::give),
        })
    }

    #[wasm_bindgen(js_name = idOf)]
    pub fn id_of(&self, name: &str) -> JsValue {
        answer!(self.0.id_of(name))
    }

    #[wasm_bindgen(js_name = setId)]
    pub fn set_id(&mut self, name: &str, id: u64) {
        self.0.set_id(name, Id(id));
    }
}
