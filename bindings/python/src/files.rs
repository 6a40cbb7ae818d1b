//! Texts and stored bytes, from a path or from memory.

use crate::{
    arguments::{argument, bytes, text, wrong_type},
    fault::{Fallible, Fault, detached},
};
use affectgraph::{Diagnostics, Snapshot, Source, files};
use pyo3::{prelude::*, types::PyString};
use std::path::{Path, PathBuf};

/// What a file holds.
#[derive(Clone)]
pub enum Text {
    Decoded(String),
    Encoded(Vec<u8>),
}
argument!(Text, |object| match bytes(object)? {
    Some(bytes) => Ok(Self::Encoded(bytes)),
    None if object.is_instance_of::<PyString>() => text(object).map(Self::Decoded),
    None => Err(wrong_type("a file's text as str or bytes (`load` takes a path)", object)),
});

impl Text {
    pub fn source(&self, name: &str) -> Result<Source, Diagnostics> {
        match self {
            Self::Decoded(text) => Ok(Source::new(name, text)),
            Self::Encoded(bytes) => Source::from_bytes(name, bytes),
        }
    }
}

pub type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Source, Diagnostics>;

/// Reads something whose other files are in a mapping, or come from a function. Its own exceptions are passed on.
pub fn read_among<T: Send>(
    py: Python<'_>,
    files: Option<Py<PyAny>>,
    read: impl FnOnce(Open) -> Result<T, Diagnostics> + Send,
) -> Fallible<T> {
    let fetch = |path: &Path| -> PyResult<Option<Text>> {
        Python::attach(|py| {
            py.import("affectgraph._files")?.call_method1("fetch", (&files, path.as_os_str()))?.extract()
        })
    };
    detached(py, || {
        let mut raised = None;
        let result = read(&mut |path| {
            let found = if raised.is_none() { fetch(path).map_err(|error| raised = Some(error)) } else { Err(()) };
            let text = found.ok().flatten().ok_or_else(|| {
                Diagnostics::unopened_with(path, "it was not supplied", "give its text in `files`, or use `load`")
            })?;
            text.source(&path.to_string_lossy())
        });
        raised.map_or_else(|| Ok(result?), |error| Err(error.into()))
    })
}

/// Stored bytes, or the path of a file that has them.
pub enum Stored {
    Bytes(Vec<u8>),
    Path(PathBuf),
}
argument!(Stored, |object| match bytes(object)? {
    Some(bytes) => Ok(Self::Bytes(bytes)),
    None => object.extract().map(Self::Path).map_err(|_| wrong_type("bytes or a path", object)),
});

impl Stored {
    pub fn snapshot(self) -> Fallible<Snapshot> {
        match self {
            Self::Bytes(bytes) => Ok(Snapshot::from_bytes(bytes)?),
            Self::Path(path) => Snapshot::open(&path).map_err(|faults| Fault::of_path(&path, &faults)),
        }
    }
}

pub struct Bytes(pub Vec<u8>);
argument!(Bytes, |object| bytes(object)?.map(Self).ok_or_else(|| wrong_type("bytes", object)));

/// Writes a snapshot, a save or a recording whole or not at all: a crash or a full disk leaves the old file as it was.
#[pyfunction]
pub fn save_file(py: Python<'_>, path: PathBuf, data: Bytes) -> Fallible {
    detached(py, || files::save(path, &data.0).map_err(|faults| Fault::of_file("FileAccessError", &faults)))
}
