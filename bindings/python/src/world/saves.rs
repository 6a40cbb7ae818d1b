//! Snapshots, patches, copies and pickles.

use super::{World, handles};
use crate::{
    arguments::{Who, Whole, pairs, text},
    arrays::Ids,
    data::Data,
    fault::{Fallible, guarded},
    files::Stored,
    program::Program,
    records,
};
use affectgraph::Tick;
use pyo3::{prelude::*, types::PyTuple};

#[pymethods]
impl World {
    /// Everything that the world holds, as bytes that `restore` goes on from in any language and any later version.
    fn snapshot(&self, py: Python<'_>) -> Fallible<Vec<u8>> {
        self.long(py, |world| Ok(world.snapshot().into_bytes()))
    }

    /// Replaces the world's subjects, clock, seed and outbox with those of a snapshot, given as bytes or as a path.
    ///
    /// The program and the tick stay. The result says what did not fit them.
    fn restore(&self, py: Python<'_>, snapshot: Stored) -> Fallible<Data> {
        self.long(py, |world| Ok(records::migration(&world.restore(&snapshot.snapshot()?)?)))
    }

    /// A snapshot of some characters or things, for `import_`. They stay here until they are despawned.
    fn export(&self, py: Python<'_>, ids: Ids) -> Fallible<Vec<u8>> {
        self.long(py, |world| Ok(world.export(&handles(world, &ids.0)?)?.into_bytes()))
    }

    /// Adds a snapshot's characters and things, as if no time had passed for them. `catch_up` ages them.
    fn import_(&self, py: Python<'_>, snapshot: Stored) -> Fallible<Data> {
        self.long(py, |world| Ok(records::migration(&world.import(&snapshot.snapshot()?)?)))
    }

    /// Swaps the program and keeps the state, as far as the new one has a place for it. The result says what was lost.
    fn reload(&self, py: Python<'_>, program: &Program) -> Fallible<Data> {
        self.long(py, |world| Ok(records::migration(&world.reload(program.0.clone())?)))
    }

    /// A checkpoint, with the world's names, watches and recording. The `copy` module gives the same.
    fn copy(&self, py: Python<'_>) -> Fallible<Self> {
        self.0.long(py, |hosted| Ok(hosted.copy()))
    }

    fn __copy__(&self, py: Python<'_>) -> Fallible<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Fallible<Self> {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyTuple>> {
        let parts = self.0.long(py, |hosted| {
            let world = &hosted.world;
            let names = world.characters().chain(world.things()).filter_map(|it| Some((it.id(), world.name(it)?)));
            let (program, snapshot) = (Program(world.program().clone()), world.snapshot().into_bytes());
            Ok((program, world.tick_length().as_seconds(), snapshot, Data::dict(names), hosted.longest_advance))
        })?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, parts).into_pyobject(py)?)
    }

    #[staticmethod]
    fn _unpickle(
        py: Python<'_>,
        program: &Program,
        tick: f64,
        snapshot: Stored,
        names: &Bound<'_, PyAny>,
        longest_advance: Option<Whole>,
    ) -> Fallible<Self> {
        let names = pairs(names, |id| id.extract::<Who>(), text)?;
        let world = Self::from(guarded(|| Ok(affectgraph::World::new(program.0.clone(), Tick::seconds(tick))?))?);
        world.long(py, |world| {
            world.restore(&snapshot.snapshot()?)?;
            names.iter().for_each(|(who, name)| world.set_name_by_id(who.0, name));
            Ok(())
        })?;
        longest_advance.into_iter().try_for_each(|ticks| world.set_longest_advance(py, ticks))?;
        Ok(world)
    }
}
