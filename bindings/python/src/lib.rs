//! The native part of the Python package. Doc comments on classes and methods are their docstrings, and
//! `python/affectgraph/_native.pyi` has their types.
//!
//! Each call has three stages: it turns its arguments into Rust values, works under the world's lock, and turns the result
//! into Python objects. No Python code runs under the lock, so neither a signal handler nor a finalizer can deadlock.

mod arguments;
mod arrays;
mod cast;
mod catalog;
mod data;
mod event;
mod fault;
mod files;
mod lock;
mod profile;
mod program;
mod records;
mod reloader;
mod scenario;
mod slices;
mod trace;
mod world;
mod worlds;

use affectgraph::Id;
use affectgraph_models::{MODELS, Model};
use arguments::Names;
use pyo3::prelude::*;

/// The id that a cast or a scenario gives to the character or thing with this name.
#[pyfunction]
fn id_of_name(name: &str) -> u64 {
    Id::of_name(name).0
}

/// The id under which a Sentiment with `per: Tags` lists what it has learned about subjects with just these tags.
#[pyfunction]
fn id_of_tags(tags: Names) -> u64 {
    Id::of_tags(&tags.borrowed()).0
}

#[pyfunction]
fn model_names() -> Vec<&'static str> {
    MODELS.iter().map(|model| model.name).collect()
}

#[pyfunction]
fn model_files(name: &str) -> Option<Vec<(&'static str, &'static str)>> {
    Model::named(name).map(|model| model.files.to_vec())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        cast::Cast,
        files::save_file,
        id_of_name, id_of_tags, model_files, model_names,
        program::Program,
        reloader::Reloader,
        scenario::{Recording, Scenario},
        world::World,
        worlds::Worlds,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
