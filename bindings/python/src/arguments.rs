//! Reads single arguments, and says what is wrong with them in Python's terms.

use crate::fault::{Fallible, Fault};
use affectgraph::{Id, Toward, limits};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError},
    intern,
    prelude::*,
    types::{PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyMapping, PyMemoryView, PyString},
};
use std::time::Duration;

/// From here on, a float no longer holds every whole number.
const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;

/// Implements `FromPyObject` by a function of the object.
macro_rules! argument {
    ($kind:ty, |$object:ident| $body:expr) => {
        impl<'py> FromPyObject<'_, 'py> for $kind {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                let $object: &Bound<'py, PyAny> = &object;
                $body
            }
        }
    };
}
pub(crate) use argument;

pub fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let kind = found.get_type().name().map_or_else(|_| "another type".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {wanted}, and got {kind}"))
}

/// A float is taken if it is exactly whole, as ids from a table often are.
pub fn whole(object: &Bound<'_, PyAny>, what: &str) -> PyResult<u64> {
    let unfit = || {
        let shown = object.str().map_or_else(|_| "this".into(), |text| text.to_string());
        Fault::argument(format!("{what} is a whole number from 0 to 2**64 - 1, and {shown} is not")).into()
    };
    let not_int = || wrong_type(&format!("an int as {what}"), object);
    if object.is_instance_of::<PyBool>() {
        return Err(not_int());
    }
    match object.extract::<u64>() {
        Ok(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => Err(unfit()),
        // NumPy's booleans would pass for floats.
        Err(_) if object.get_type().name()?.to_cow()?.starts_with("bool") => Err(not_int()),
        Err(_) => match object.extract::<f64>() {
            Ok(number) if number.fract() != 0.0 || number < 0.0 => Err(unfit()),
            Ok(number) if number < EXACT_FLOATS => Ok(number as u64),
            Ok(number) => {
                Err(Fault::argument(format!("the float {number:e} is too large to be exact; give {what} as an int"))
                    .into())
            }
            Err(_) => Err(not_int()),
        },
    }
}

#[derive(Clone, Copy)]
pub struct Whole(pub u64);
argument!(Whole, |object| whole(object, "a count, a seed or a note").map(Self));

/// The id of a character or a thing.
#[derive(Clone, Copy)]
pub struct Who(pub Id);
argument!(Who, |object| whole(object, "an id").map(|id| Self(Id(id))));

pub fn optional(who: Option<Who>) -> Option<Id> {
    who.map(|who| who.0)
}

fn seconds(time: &Bound<'_, PyAny>) -> PyResult<f64> {
    let py = time.py();
    if time.is_exact_instance_of::<PyFloat>() || time.is_instance_of::<PyInt>() {
        return Ok(time.extract().unwrap_or(f64::INFINITY));
    }
    if let Some(total_seconds) = time.getattr_opt(intern!(py, "total_seconds"))? {
        return total_seconds.call0()?.extract();
    }
    // As a float, NumPy's would be a count of its own unit.
    if time.get_type().name()? == "timedelta64" {
        return time.div(time.get_type().call1((1, "s"))?)?.extract();
    }
    time.extract().map_err(|_| wrong_type("seconds or a timedelta", time))
}

/// Seconds or a `timedelta`.
#[derive(Clone, Copy)]
pub struct Time(pub Duration);
argument!(Time, |object| Ok(Self::of(seconds(object)?)?));

impl Time {
    fn of(seconds: f64) -> Fallible<Self> {
        if !(seconds >= 0.0 && seconds.is_finite()) {
            return Err(Fault::argument(format!(
                "a time is a finite number of seconds from 0 up, and {seconds} is not"
            )));
        }
        // It is rounded up to a nanosecond, so that a frame of 1/30 s holds a tick of 1/30 s.
        let nanoseconds = Duration::from_nanos((seconds.fract() * 1e9).ceil() as u64);
        Ok(Self(Duration::from_secs(seconds as u64).saturating_add(nanoseconds)))
    }
}

/// The entries of any iterable but a text. It trusts no length, and stops an endless one.
pub fn each<'py, T>(
    object: &Bound<'py, PyAny>,
    wanted: &str,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        return Err(wrong_type(wanted, object));
    }
    let too_many = || Fault::argument(format!("one call takes at most {} entries in a list", limits::SUBJECTS)).into();
    if object.len().is_ok_and(|length| length > limits::SUBJECTS) {
        return Err(too_many());
    }
    let mut entries = Vec::new();
    for entry in object.try_iter().map_err(|_| wrong_type(wanted, object))? {
        if entries.len() == limits::SUBJECTS {
            return Err(too_many());
        }
        entries.push(read(&entry?)?);
    }
    Ok(entries)
}

pub fn text(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.cast::<PyString>().map_err(|_| wrong_type("a name as a str", object))?.to_cow()?.into_owned())
}

/// The entries of a mapping, or of anything else that has `items`, such as a row of a table.
pub fn pairs<'py, K, V>(
    object: &Bound<'py, PyAny>,
    key: impl Fn(&Bound<'py, PyAny>) -> PyResult<K>,
    value: impl Fn(&Bound<'py, PyAny>) -> PyResult<V>,
) -> PyResult<Vec<(K, V)>> {
    let items = match object.cast::<PyMapping>() {
        Ok(mapping) => mapping.items()?.into_any(),
        Err(_) => object.call_method0("items").map_err(|_| wrong_type("a dict", object))?,
    };
    each(&items, "a dict", |item| Ok((key(&item.get_item(0)?)?, value(&item.get_item(1)?)?)))
}

/// A mapping from names.
pub struct ByName<T>(pub Vec<(String, T)>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for ByName<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        pairs(&object, text, |value| value.extract().map_err(Into::into)).map(Self)
    }
}

pub fn entries<T>(mapping: Option<ByName<T>>) -> Vec<(String, T)> {
    mapping.map_or_else(Vec::new, |mapping| mapping.0)
}

#[derive(Default)]
pub struct Names(pub Vec<String>);
argument!(Names, |object| each(object, "a list of names", text).map(Self));

impl Names {
    pub fn borrowed(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }
}

/// Whom a standing is toward.
pub enum TagOrId {
    Tag(String),
    Id(Id),
}
argument!(TagOrId, |object| match object.is_instance_of::<PyString>() {
    true => text(object).map(Self::Tag),
    false => object.extract().map(|Who(id)| Self::Id(id)),
});

impl TagOrId {
    pub fn toward(&self) -> Toward<'_> {
        match self {
            Self::Tag(tag) => Toward::Tag(tag),
            Self::Id(id) => Toward::Subject(*id),
        }
    }
}

/// A mapping from ids to nearness, or a list of such pairs.
pub struct Neighbors(pub Vec<(Id, f32)>);
argument!(Neighbors, |object| {
    let wanted = "a dict from ids to nearness, or a list of such pairs";
    let id = |it: &Bound<'py, PyAny>| it.extract().map(|Who(id)| id);
    if object.hasattr(intern!(object.py(), "items"))? {
        return pairs(object, id, |it| it.extract()).map(Self);
    }
    let pair = |pair: &Bound<'py, PyAny>| match pair.len() {
        Ok(2) => Ok((id(&pair.get_item(0)?)?, pair.get_item(1)?.extract()?)),
        _ => Err(wrong_type("a pair of an id and its nearness", pair)),
    };
    each(object, wanted, pair).map(Self)
});

/// The content of `bytes`, a `bytearray` or a `memoryview`.
pub fn bytes(object: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    if object.is_instance_of::<PyByteArray>() || object.is_instance_of::<PyMemoryView>() {
        return Ok(Some(PyByteArray::from(object)?.to_vec()));
    }
    Ok(object.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes().to_vec()))
}
