//! Characters and things from a file.

use crate::{
    arguments::{ByName, Who, entries},
    data::Data,
    fault::{Fallible, Fault, detached},
    files::Text,
    program::Program,
};
use pyo3::prelude::*;
use std::path::PathBuf;

/// The characters and things of a `*.cast.ron` file, for `World.spawn_from`. It never changes.
#[pyclass(module = "affectgraph", frozen)]
pub struct Cast {
    pub cast: affectgraph::Cast,
    program: Py<Program>,
}

impl Cast {
    fn with_ids(mut cast: affectgraph::Cast, program: Py<Program>, ids: Option<ByName<Who>>) -> Fallible<Self> {
        for (name, Who(id)) in entries(ids) {
            if !cast.has(&name) {
                return Err(cast.unknown(&name).into());
            }
            cast.set_id(&name, id);
        }
        Ok(Self { cast, program })
    }
}

#[pymethods]
impl Cast {
    /// Reads a file, and checks it against the program that will run it. `ids` gives some names the game's own ids.
    #[staticmethod]
    #[pyo3(signature = (path, program, ids = None))]
    fn load(py: Python<'_>, path: PathBuf, program: Py<Program>, ids: Option<ByName<Who>>) -> Fallible<Self> {
        let load = || affectgraph::Cast::load(&path, &program.get().0).map_err(|faults| Fault::of_path(&path, &faults));
        Self::with_ids(detached(py, load)?, program, ids)
    }

    /// The same as `load`, from a file's text. `name` is what messages call it.
    #[staticmethod]
    #[pyo3(signature = (text, program, ids = None, name = "cast.ron"))]
    fn read(py: Python<'_>, text: Text, program: Py<Program>, ids: Option<ByName<Who>>, name: &str) -> Fallible<Self> {
        let cast = detached(py, || Ok(affectgraph::Cast::read_for(&text.source(name)?, &program.get().0)?))?;
        Self::with_ids(cast, program, ids)
    }

    /// The names of those who have a mind.
    #[getter]
    fn characters(&self) -> Data {
        Data::tuple(self.cast.characters.names())
    }

    /// The names of the subjects that feel nothing.
    #[getter]
    fn things(&self) -> Data {
        Data::tuple(self.cast.things.names())
    }

    /// The id under which a name is spawned: the one from `ids`, or else `id_of_name(name)`.
    fn id_of(&self, name: &str) -> Fallible<u64> {
        if self.cast.has(name) { Ok(self.cast.id_of(name).0) } else { Err(self.cast.unknown(name).into()) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyTuple>> {
        let ids = Data::dict(self.cast.names().map(|name| (name, self.cast.id_of(name))));
        (py.get_type::<Self>().getattr("read")?, (self.cast.to_ron(), &self.program, ids)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<Cast: {} characters, {} things>", self.cast.characters.len(), self.cast.things.len())
    }
}
