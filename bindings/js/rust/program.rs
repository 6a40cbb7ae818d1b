//! Reads a graph. The engine never calls back for a file: it notes those that it lacks, and is asked again.

use crate::{
    Result,
    answer::{Answer, answer, list},
    catalogue,
};
use affectgraph::{Diagnostics, Source};
use std::path::Path;
use wasm_bindgen::prelude::*;

/// The files of one graph, its own first.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files {
    given: Vec<(String, std::result::Result<Source, Diagnostics>)>,
    missing: Vec<String>,
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.given.push((path.into(), Source::from_bytes(path, bytes)));
    }

    #[wasm_bindgen(js_name = addUnopened)]
    pub fn add_unopened(&mut self, path: &str, cause: &str, help: &str) {
        self.given.push((path.into(), Err(Diagnostics::unopened_with(Path::new(path), cause, help))));
    }

    /// Gives nothing while some files are [missing](Self::take_missing).
    pub fn compile(&mut self) -> Result<Option<Program>> {
        let mut missing = Vec::new();
        let program = affectgraph::Program::read_with(self.first()?, |path| {
            let path = path.to_string_lossy();
            let given = self.given.iter().find(|(name, _)| *name == path).map(|(_, source)| source.clone());
            given.unwrap_or_else(|| {
                missing.push(path.into_owned());
                Err(Diagnostics::default())
            })
        });
        self.missing = missing;
        Ok(if self.missing.is_empty() { Some(Program(program?)) } else { None })
    }

    #[wasm_bindgen(js_name = takeMissing)]
    pub fn take_missing(&mut self) -> JsValue {
        answer!(std::mem::take(&mut self.missing))
    }
}

impl Files {
    pub fn first(&self) -> Result<&Source> {
        let (_, source) = self.given.first().ok_or_else(Diagnostics::default)?;
        Ok(source.as_ref().map_err(Diagnostics::clone)?)
    }
}

#[wasm_bindgen]
pub struct Program(pub(crate) affectgraph::Program);

#[wasm_bindgen]
impl Program {
    pub fn catalogue(&self) -> JsValue {
        answer!(catalogue::program(&self.0))
    }

    pub fn warnings(&self) -> JsValue {
        answer!(self.0.warnings())
    }

    pub fn node(&self, name: &str) -> Result {
        if self.0.stimulus(name).is_err() {
            self.0.node(name)?;
        }
        Ok(answer!(catalogue::node(&self.0, name)))
    }

    pub fn states(&self, node: &str) -> Result {
        Ok(answer!(list(self.0.states(self.0.node(node)?)?, Answer::give)))
    }
}
