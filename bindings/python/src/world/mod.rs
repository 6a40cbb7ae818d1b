//! A crowd that runs one program. Each module here adds one group of its methods.

mod bulk;
mod debugging;
mod events;
mod saves;
mod subjects;
mod time;
mod values;

use crate::{
    arguments::Whole,
    fault::{Fallible, Fault},
    lock::Lock,
    program::Program,
};
use affectgraph::{Error, Handle, Id, Tick};
use pyo3::{exceptions::PyTypeError, prelude::*};
use std::sync::Weak;

/// A crowd of characters who run one `Program`, and the things that they have feelings about.
///
/// Give the length of a step as either `ticks_per_second` or `tick_seconds`. `seed` seeds the spread of archetypes, Choices
/// and `random()`. The same calls give the same bits on any machine and with any number of `threads`.
///
/// Nodes are given by name, and subjects by an id of your choice, from 0 to 2**64 - 1. A call that raises an
/// `affectgraph.Error` changes nothing.
#[pyclass(module = "affectgraph", frozen, weakref)]
pub struct World(pub Lock<Hosted>);

pub struct Hosted {
    pub world: affectgraph::World,
    /// It is alive while a `Worlds` holds this one.
    pub joined: Weak<()>,
    /// What `set_longest_advance` was given, which a pickle needs and the library does not tell.
    longest_advance: Option<u32>,
}

pub fn handle(world: &affectgraph::World, id: Id) -> Result<Handle, Error> {
    world.handle(id).ok_or(Error::UnknownId(id))
}

pub fn handles(world: &affectgraph::World, ids: &[Id]) -> Result<Vec<Handle>, Error> {
    ids.iter().map(|id| handle(world, *id)).collect()
}

impl From<affectgraph::World> for World {
    fn from(world: affectgraph::World) -> Self {
        Self(Lock::new(Hosted { world, joined: Weak::new(), longest_advance: None }))
    }
}

impl World {
    fn brief<R: Send>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut affectgraph::World) -> Fallible<R> + Send,
    ) -> Fallible<R> {
        self.0.brief(py, |hosted| call(&mut hosted.world))
    }

    fn long<R: Send>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut affectgraph::World) -> Fallible<R> + Send,
    ) -> Fallible<R> {
        self.0.long(py, |hosted| call(&mut hosted.world))
    }

    /// For a call that is long if it has many entries.
    fn batch<R: Send>(
        &self,
        py: Python<'_>,
        entries: usize,
        call: impl FnOnce(&mut affectgraph::World) -> Fallible<R> + Send,
    ) -> Fallible<R> {
        self.0.either(py, entries >= 1000, |hosted| call(&mut hosted.world))
    }
}

impl Hosted {
    /// The world, for a call that passes time.
    fn alone(&mut self) -> Fallible<&mut affectgraph::World> {
        if self.joined.strong_count() > 0 {
            return Err(Fault::unavailable("this world is one of several; pass time through its `Worlds`"));
        }
        Ok(&mut self.world)
    }

    /// A copy belongs to no `Worlds`.
    pub fn copy(&self) -> World {
        World(Lock::new(Self { world: self.world.clone(), joined: Weak::new(), longest_advance: self.longest_advance }))
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (program, ticks_per_second = None, *, tick_seconds = None, seed = None, threads = None))]
    fn new(
        py: Python<'_>,
        program: &Program,
        ticks_per_second: Option<f64>,
        tick_seconds: Option<f64>,
        seed: Option<Whole>,
        threads: Option<Whole>,
    ) -> Fallible<Self> {
        let tick = match (ticks_per_second, tick_seconds) {
            (Some(rate), None) => Tick::seconds(1.0 / rate),
            (None, Some(seconds)) => Tick::seconds(seconds),
            _ => return Err(PyTypeError::new_err("give either `ticks_per_second` or `tick_seconds`").into()),
        };
        let world = Self::from(crate::fault::guarded(|| Ok(affectgraph::World::new(program.0.clone(), tick)?))?);
        seed.into_iter().try_for_each(|seed| world.set_seed(py, seed))?;
        threads.into_iter().try_for_each(|threads| world.set_threads(py, threads))?;
        Ok(world)
    }

    /// The program that it runs.
    #[getter]
    fn program(&self, py: Python<'_>) -> Fallible<Program> {
        self.brief(py, |world| Ok(Program(world.program().clone())))
    }

    /// What `set_seed` or a snapshot gave it. A new world's is 0.
    #[getter]
    fn seed(&self, py: Python<'_>) -> Fallible<u64> {
        self.brief(py, |world| Ok(world.seed()))
    }

    /// Seeds Choices and `random()`, and the spread of archetypes for characters spawned from now on.
    fn set_seed(&self, py: Python<'_>, seed: Whole) -> Fallible {
        self.brief(py, |world| {
            world.set_seed(seed.0);
            Ok(())
        })
    }

    /// Spreads the steps and batches of a large crowd over this many threads, from 1 to 256.
    fn set_threads(&self, py: Python<'_>, threads: Whole) -> Fallible {
        let most = affectgraph::limits::THREADS;
        let count = usize::try_from(threads.0).ok().filter(|count| (1..=most).contains(count));
        let count = count.ok_or_else(|| Fault::argument(format!("a world has from 1 to {most} threads")))?;
        self.long(py, |world| Ok(world.set_threads(count)?))
    }

    /// A hash of everything that decides what the world does next. It is comparable within one version of the package.
    fn digest(&self, py: Python<'_>) -> Fallible<u64> {
        self.long(py, |world| Ok(world.digest()))
    }

    fn __repr__(&self, py: Python<'_>) -> Fallible<String> {
        self.brief(py, |world| {
            let (name, characters, things) =
                (&world.program().graph().name, world.characters().len(), world.things().len());
            Ok(format!("<World of {name:?} at tick {}: {characters} characters, {things} things>", world.ticks()))
        })
    }
}
