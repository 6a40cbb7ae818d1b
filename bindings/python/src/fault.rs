//! From the library's errors to the exceptions of `affectgraph.errors`.

use crate::{data::Data, records};
use affectgraph::{DiagnosticKind, Diagnostics, Error};
use pyo3::prelude::*;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

pub type Fallible<T = ()> = Result<T, Fault>;

pub enum Fault {
    /// The name of a class, a message, and attributes.
    Own(&'static str, String, Vec<(&'static str, Data)>),
    Python(PyErr),
}

impl Fault {
    pub fn argument(message: impl Into<String>) -> Self {
        Self::Own("ArgumentError", message.into(), Vec::new())
    }

    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::Own("UnavailableError", message.into(), Vec::new())
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self::Own("InternalError", message.into(), Vec::new())
    }

    pub fn of_file(class: &'static str, faults: &Diagnostics) -> Self {
        Self::Own(class, faults.to_string(), vec![("diagnostics", records::diagnostics(faults))])
    }

    /// The faults of reading a path. An include that cannot be opened is a fault in the file that names it.
    pub fn of_path(path: &Path, faults: &Diagnostics) -> Self {
        let is_unopened =
            faults.iter().all(|it| it.kind() == Some(DiagnosticKind::Unopened) && it.position().is_none());
        let class = match path.try_exists() {
            _ if !is_unopened => "InvalidFileError",
            Ok(false) => "MissingFileError",
            _ => "FileAccessError",
        };
        Self::of_file(class, faults)
    }

    /// Says which entry of a batch it is about.
    pub fn at(self, index: usize) -> Self {
        let Self::Own(class, message, mut attributes) = self else { return self };
        attributes.push(("index", index.into()));
        Self::Own(class, format!("in entry {index} of the batch, counted from 0: {message}"), attributes)
    }

    /// Adds a sentence to the message.
    pub fn noting(self, note: &str) -> Self {
        let Self::Own(class, message, attributes) = self else { return self };
        Self::Own(class, format!("{message}. {note}"), attributes)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let (class, attributes) = match error {
            Error::InBatch { index, cause, .. } => return Self::from(*cause).at(index),
            Error::UnknownName { name, nearest, .. } => {
                ("UnknownNameError", vec![("name", name.into()), ("nearest", nearest.into())])
            }
            Error::UnknownId(id) => ("UnknownIdError", vec![("id", id.into())]),
            Error::Unreadable { cause, help, .. } => {
                let diagnostic = crate::data::record!(Diagnostic { message: cause, help: help, text: &message });
                ("InvalidFileError", vec![("diagnostics", Data::tuple([diagnostic]))])
            }
            Error::OutOfMemory => ("OutOfMemoryError", Vec::new()),
            Error::Full | Error::NotWatched(_) | Error::Unavailable(_) => ("UnavailableError", Vec::new()),
            _ => ("ArgumentError", Vec::new()),
        };
        Self::Own(class, message, attributes)
    }
}

impl From<Diagnostics> for Fault {
    fn from(faults: Diagnostics) -> Self {
        Self::of_file("InvalidFileError", &faults)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        let (class, message, attributes) = match fault {
            Fault::Python(error) => return error,
            Fault::Own(class, message, attributes) => (class, message, attributes),
        };
        let made = Python::attach(|py| {
            let error = py.import("affectgraph.errors")?.getattr(class)?.call1((message,))?;
            attributes.into_iter().try_for_each(|(name, value)| error.setattr(name, value))?;
            Ok(Self::from_value(error))
        });
        made.unwrap_or_else(|error| error)
    }
}

/// A panic would reach Python as an exception that `except Exception` does not catch.
pub fn guarded<T>(call: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Fault::internal(format!("affectgraph has a bug; please report it: {}", cause.unwrap_or("no cause given"))))
    })
}

/// Does some work while other Python threads run.
pub fn detached<T: Send>(py: Python<'_>, call: impl FnOnce() -> Fallible<T> + Send) -> Fallible<T> {
    py.detach(|| guarded(call))
}
