//! How a character is to start.

use affectgraph::{Id, Spawn, Toward};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Description {
    archetype: Option<String>,
    values: Vec<(String, f32)>,
    tags: Vec<String>,
    /// The Sentiment, and a tag or else an id.
    standings: Vec<(String, Option<String>, u64, f32)>,
}

#[wasm_bindgen]
impl Description {
    #[wasm_bindgen(constructor)]
    pub fn new(archetype: Option<String>, tags: Vec<String>) -> Self {
        Self { archetype, tags, ..Self::default() }
    }

    pub fn value(&mut self, node: String, value: f32) {
        self.values.push((node, value));
    }

    pub fn standing(&mut self, sentiment: String, tag: Option<String>, id: u64, standing: f32) {
        self.standings.push((sentiment, tag, id, standing));
    }
}

impl Description {
    pub fn apply<'w>(&self, mut spawn: Spawn<'w>) -> Spawn<'w> {
        if let Some(archetype) = &self.archetype {
            spawn = spawn.archetype(archetype);
        }
        for (node, value) in &self.values {
            spawn = spawn.with(node, *value);
        }
        for tag in &self.tags {
            spawn = spawn.tag(tag);
        }
        for (sentiment, tag, id, standing) in &self.standings {
            spawn = spawn.standing(sentiment, toward(tag.as_deref(), *id), *standing);
        }
        spawn
    }
}

pub fn toward(tag: Option<&str>, id: u64) -> Toward<'_> {
    tag.map_or(Id(id).into(), Toward::Tag)
}
