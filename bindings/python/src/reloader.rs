//! Hot reload.

use crate::{
    fault::{Fallible, Fault, detached},
    lock::Lock,
    program::Program,
};
use pyo3::prelude::*;
use std::path::PathBuf;

/// Loads a graph, and compiles it again on a thread of its own whenever its file or one that it includes changes.
#[pyclass(module = "affectgraph", frozen)]
pub struct Reloader {
    path: PathBuf,
    latest: Lock<(affectgraph::Program, affectgraph::Reloader)>,
}

#[pymethods]
impl Reloader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Fallible<Self> {
        let loaded =
            detached(py, || affectgraph::Reloader::load(&path).map_err(|faults| Fault::of_path(&path, &faults)))?;
        Ok(Self { path, latest: Lock::new(loaded) })
    }

    /// The latest program that `poll` gave, or else the first.
    #[getter]
    fn program(&self, py: Python<'_>) -> Fallible<Program> {
        self.latest.brief(py, |(program, _)| Ok(Program(program.clone())))
    }

    /// The new program if a file has changed since the last call, for `World.reload`. It never waits.
    ///
    /// A change that breaks the graph raises a `FileError` once, and the watching goes on.
    fn poll(&self, py: Python<'_>) -> Fallible<Option<Program>> {
        self.latest.brief(py, |(latest, reloader)| {
            let Some(loaded) = reloader.poll() else { return Ok(None) };
            *latest = loaded.map_err(|faults| Fault::of_path(&self.path, &faults))?;
            Ok(Some(Program(latest.clone())))
        })
    }

    fn __repr__(&self) -> String {
        format!("<Reloader of {:?}>", self.path)
    }
}
