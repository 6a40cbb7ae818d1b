//! Results as plain data, which can be put together under a lock and become Python objects after it.

use affectgraph::Id;
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyTuple},
};

#[derive(Clone)]
pub enum Data {
    None,
    Bool(bool),
    Whole(u64),
    Number(f64),
    Text(String),
    Tuple(Vec<Data>),
    Dict(Vec<(Data, Data)>),
    /// A class of `affectgraph.records`, with its fields.
    Record(&'static str, Vec<(&'static str, Data)>),
}

macro_rules! record {
    ($class:ident { $($field:ident: $value:expr),* $(,)? }) => {
        $crate::data::Data::Record(stringify!($class), vec![$((stringify!($field), $value.into())),*])
    };
}
pub(crate) use record;

impl Data {
    pub fn tuple<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Tuple(items.into_iter().map(Into::into).collect())
    }

    pub fn dict<K: Into<Self>, V: Into<Self>>(entries: impl IntoIterator<Item = (K, V)>) -> Self {
        Self::Dict(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    /// A record with the fields of another record too.
    pub fn and(mut self, more: Self) -> Self {
        if let (Self::Record(_, fields), Self::Record(_, more)) = (&mut self, more) {
            fields.extend(more);
        }
        self
    }
}

macro_rules! conversions {
    ($($kind:ty => |$value:ident| $data:expr),* $(,)?) => {$(
        impl From<$kind> for Data {
            fn from($value: $kind) -> Self {
                $data
            }
        }
    )*};
}

conversions! {
    bool => |it| Self::Bool(it),
    u8 => |it| Self::Whole(it.into()),
    u64 => |it| Self::Whole(it),
    usize => |it| Self::Whole(it as u64),
    Id => |it| Self::Whole(it.0),
    f32 => |it| Self::Number(it.into()),
    f64 => |it| Self::Number(it),
    String => |it| Self::Text(it),
    &String => |it| Self::Text(it.clone()),
    &str => |it| Self::Text(it.to_owned()),
}

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

pub fn record_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static RECORDS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    RECORDS.get_or_try_init(py, || py.import("affectgraph.records").map(Bound::unbind))?.bind(py).getattr(name)
}

fn to_dict<'py, K: IntoPyObject<'py>>(py: Python<'py>, entries: Vec<(K, Data)>) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    entries.into_iter().try_for_each(|(key, value)| dict.set_item(key, value))?;
    Ok(dict)
}

impl<'py> IntoPyObject<'py> for Data {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::None => Ok(py.None().into_bound(py)),
            Self::Bool(it) => it.into_bound_py_any(py),
            Self::Whole(it) => it.into_bound_py_any(py),
            Self::Number(it) => it.into_bound_py_any(py),
            Self::Text(it) => it.into_bound_py_any(py),
            Self::Tuple(items) => Ok(PyTuple::new(py, items)?.into_any()),
            Self::Dict(entries) => Ok(to_dict(py, entries)?.into_any()),
            Self::Record(class, fields) => record_class(py, class)?.call((), Some(&to_dict(py, fields)?)),
        }
    }
}
