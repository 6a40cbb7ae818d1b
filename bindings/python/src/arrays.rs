//! Arrays in and out. `affectgraph._arrays` checks and converts NumPy's many kinds, so these see only plain ones.

use crate::{
    arguments::{Who, argument, each, whole, wrong_type},
    fault::{Fallible, Fault},
};
use affectgraph::{Id, limits};
use pyo3::{
    buffer::{Element, PyBuffer},
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyFloat, PyInt, PySet, PyString},
};

/// It is imported at the first use, so that a game with no bulk calls never loads NumPy.
fn helpers(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static ARRAYS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(ARRAYS.get_or_try_init(py, || py.import("affectgraph._arrays").map(Bound::unbind))?.bind(py))
}

/// What an array can hold.
pub trait Cell: Element + Copy + Send {
    const DTYPE: &str;
}

impl Cell for u64 {
    const DTYPE: &str = "uint64";
}

impl Cell for u32 {
    const DTYPE: &str = "uint32";
}

impl Cell for u8 {
    const DTYPE: &str = "uint8";
}

impl Cell for f32 {
    const DTYPE: &str = "float32";
}

impl Cell for f64 {
    const DTYPE: &str = "float64";
}

pub fn to_array<'py, T: Cell>(py: Python<'py>, values: &[T]) -> PyResult<Bound<'py, PyAny>> {
    let array = helpers(py)?.call_method1(intern!(py, "empty"), (values.len(), T::DTYPE))?;
    PyBuffer::get(&array)?.copy_from_slice(py, values)?;
    Ok(array)
}

pub fn to_flags<'py>(py: Python<'py>, flags: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    to_array(py, flags)?.call_method1(intern!(py, "view"), ("bool",))
}

/// An array of the names at these indices.
pub fn to_names<'py, T: Cell>(py: Python<'py>, names: &[String], indices: &[T]) -> PyResult<Bound<'py, PyAny>> {
    helpers(py)?.call_method1(intern!(py, "names"), (names, to_array(py, indices)?))
}

/// What can be read from an array, or one at a time from a list.
pub trait Entry: Cell {
    /// The function of `_arrays` that converts an array.
    const CONVERT: &str;
    const WANTED: &str;
    const TAKES_SETS: bool;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl Entry for u64 {
    const CONVERT: &str = "wholes";
    const WANTED: &str = "a list or an array of whole numbers";
    const TAKES_SETS: bool = true;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        whole(object, "an id or a count")
    }
}

impl Entry for f32 {
    const CONVERT: &str = "numbers";
    const WANTED: &str = "a list or an array of numbers";
    const TAKES_SETS: bool = false;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.extract()
    }
}

/// Its values, and its shape.
fn from_array<T: Entry>(object: &Bound<'_, PyAny>, dimensions: usize) -> PyResult<(Vec<T>, Vec<usize>)> {
    let array = helpers(object.py())?.call_method1(T::CONVERT, (object, dimensions, limits::SUBJECTS))?;
    let buffer = PyBuffer::<T>::get(&array)?;
    Ok((buffer.to_vec(object.py())?, buffer.shape().to_vec()))
}

pub fn list<T: Entry>(object: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    // A dict would be read as its keys, with its values ignored, and a set's numbers would go to anyone.
    if object.is_instance_of::<PyDict>() || (!T::TAKES_SETS && object.is_instance_of::<PySet>()) {
        return Err(wrong_type(T::WANTED, object));
    }
    if object.hasattr(intern!(object.py(), "__array__"))? {
        Ok(from_array(object, 1)?.0)
    } else {
        each(object, T::WANTED, T::read)
    }
}

/// The rows of a table, or of a list of lists, one after another, with the length of each.
pub fn rows<T: Entry>(object: &Bound<'_, PyAny>) -> PyResult<(Vec<T>, Vec<u64>)> {
    if object.getattr_opt(intern!(object.py(), "ndim"))?.is_some_and(|ndim| ndim.eq(2).unwrap_or(false)) {
        let (values, shape) = from_array(object, 2)?;
        return Ok((values, vec![shape[1] as u64; shape[0]]));
    }
    let mut values = Vec::new();
    let lengths = each(object, "a table or a list of lists", |row| {
        let row = list(row)?;
        if values.len() + row.len() > limits::SUBJECTS {
            return Err(
                Fault::argument(format!("one call takes at most {} entries in a table", limits::SUBJECTS)).into()
            );
        }
        values.extend_from_slice(&row);
        Ok(row.len() as u64)
    })?;
    Ok((values, lengths))
}

/// Whether it is one value, and no list or array of them.
pub fn is_single(object: &Bound<'_, PyAny>) -> bool {
    let is_plain = object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>();
    is_plain || object.is_instance_of::<PyString>() || object.try_iter().is_err()
}

#[derive(Default)]
pub struct Ids(pub Vec<Id>);
argument!(Ids, |object| Ok(Self(list(object)?.into_iter().map(Id).collect())));

/// One value for each entry of a batch, or one for them all.
#[derive(Clone)]
pub enum Column<T> {
    Same(T),
    Each(Vec<T>),
}
argument!(Column<f32>, |object| match is_single(object) {
    true => object.extract().map(Self::Same),
    false => list(object).map(Self::Each),
});
argument!(Column<Id>, |object| match is_single(object) {
    true => object.extract().map(|Who(id)| Self::Same(id)),
    false => object.extract().map(|Ids(ids)| Self::Each(ids)),
});

impl<T: Copy> Column<T> {
    pub fn length(&self) -> Option<usize> {
        if let Self::Each(values) = self { Some(values.len()) } else { None }
    }

    /// The length must have been checked.
    pub fn at(&self, index: usize) -> T {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[index],
        }
    }

    pub fn check(&self, what: &str, wanted: usize) -> Fallible {
        check_length(what, self.length().unwrap_or(wanted), wanted)
    }
}

pub fn check_length(what: &str, found: usize, wanted: usize) -> Fallible {
    if found == wanted {
        Ok(())
    } else {
        Err(Fault::argument(format!("`{what}` has {found} entries, and needs {wanted}")))
    }
}
