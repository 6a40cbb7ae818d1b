//! Who is in the world, and who they are.

use super::{World, handle};
use crate::{
    arguments::{ByName, Names, Neighbors, Who, optional},
    arrays::Ids,
    cast::Cast,
    data::Data,
    fault::Fallible,
    profile::{Profile, Standings},
};
use pyo3::prelude::*;

#[pymethods]
impl World {
    /// Adds a character. What is given besides its archetype comes first, and is not spread.
    ///
    /// `values` are starting values by node. `standings` say where feelings rest, by Sentiment and then by `"@tag"` or id.
    /// `name` is what lines and tools call it.
    #[pyo3(signature = (id, *, archetype = None, values = None, tags = None, standings = None, name = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn spawn(
        &self,
        py: Python<'_>,
        id: Who,
        archetype: Option<String>,
        values: Option<ByName<f32>>,
        tags: Option<Names>,
        standings: Option<ByName<Standings>>,
        name: Option<&str>,
    ) -> Fallible {
        let profile = Profile::new(archetype, values, tags, standings);
        self.brief(py, |world| {
            let who = profile.describe(world.spawn(id.0)).finish()?;
            Ok(name.into_iter().try_for_each(|name| world.set_name(who, name))?)
        })
    }

    /// Adds something that can be near, act and be felt about, but feels nothing itself.
    #[pyo3(signature = (id, *, tags = None, name = None))]
    fn spawn_thing(&self, py: Python<'_>, id: Who, tags: Option<Names>, name: Option<&str>) -> Fallible {
        self.brief(py, |world| {
            let thing = world.spawn_thing(id.0, &tags.unwrap_or_default().borrowed())?;
            Ok(name.into_iter().try_for_each(|name| world.set_name(thing, name))?)
        })
    }

    /// Spawns a character or a thing of a cast, with its name, and returns its id.
    fn spawn_from(&self, py: Python<'_>, cast: &Cast, name: &str) -> Fallible<u64> {
        self.brief(py, |world| Ok(world.spawn_from(&cast.cast, name)?.id().0))
    }

    /// Removes a character or a thing. Others keep their feelings toward it until `forget`.
    fn despawn(&self, py: Python<'_>, id: Who) -> Fallible {
        self.brief(py, |world| Ok(world.despawn(handle(world, id.0)?)?))
    }

    /// Purges what everyone has learned and remembers about these ids, and their standings toward them.
    fn forget(&self, py: Python<'_>, ids: Ids) -> Fallible {
        self.long(py, |world| {
            world.forget(&ids.0);
            Ok(())
        })
    }

    fn __contains__(&self, py: Python<'_>, id: &Bound<'_, PyAny>) -> Fallible<bool> {
        let Ok(Who(id)) = id.extract() else { return Ok(false) };
        self.brief(py, |world| Ok(world.handle(id).is_some()))
    }

    /// Whether a character or a thing has a tag, of its own or from its archetype. A leading `@` is optional.
    fn has_tag(&self, py: Python<'_>, id: Who, tag: &str) -> Fallible<bool> {
        self.brief(py, |world| Ok(world.has_tag(handle(world, id.0)?, tag)?))
    }

    /// Gives a tag, or takes one away. Others' standings toward the subject follow.
    #[pyo3(signature = (id, tag, has = true))]
    fn set_tag(&self, py: Python<'_>, id: Who, tag: &str, has: bool) -> Fallible {
        self.brief(py, |world| Ok(world.set_tag(handle(world, id.0)?, tag, has)?))
    }

    /// The name of a character's archetype.
    fn archetype(&self, py: Python<'_>, who: Who) -> Fallible<Data> {
        self.brief(py, |world| Ok(world.archetype(handle(world, who.0)?)?.into()))
    }

    /// Swaps a character's standings and tags for another archetype's, or for none. Its values and what it has learned stay.
    fn set_archetype(&self, py: Python<'_>, who: Who, archetype: Option<&str>) -> Fallible {
        self.brief(py, |world| Ok(world.set_archetype(handle(world, who.0)?, archetype)?))
    }

    /// Says whom one of the graph's `named` stands for. That one need not be in the world. `None` unbinds the name.
    fn bind(&self, py: Python<'_>, name: &str, id: Option<Who>) -> Fallible {
        self.brief(py, |world| Ok(world.bind(name, optional(id))?))
    }

    /// Whom one of the graph's `named` is bound to.
    fn bound(&self, py: Python<'_>, name: &str) -> Fallible<Data> {
        self.brief(py, |world| Ok(world.bound(name)?.into()))
    }

    /// The name by which lines and tools show a character or a thing.
    fn name(&self, py: Python<'_>, id: Who) -> Fallible<Data> {
        self.brief(py, |world| Ok(world.name(handle(world, id.0)?).into()))
    }

    /// Gives the name by which lines and tools show someone, who may be dead or away. No snapshot holds it.
    fn set_name(&self, py: Python<'_>, id: Who, name: &str) -> Fallible {
        self.brief(py, |world| {
            world.set_name_by_id(id.0, name);
            Ok(())
        })
    }

    /// Everyone who is near a character, with their nearness, in order of id.
    fn neighbors(&self, py: Python<'_>, who: Who) -> Fallible<Data> {
        self.brief(py, |world| {
            Ok(Data::dict(world.neighbors(handle(world, who.0)?)?.map(|(other, nearness)| (other.id(), nearness))))
        })
    }

    /// Replaces everyone who is near a character, by id, with a nearness from 0 to 1. It is one-way.
    fn set_neighbors(&self, py: Python<'_>, who: Who, neighbors: Neighbors) -> Fallible {
        self.brief(py, |world| {
            let neighbors = neighbors.0.iter().map(|(id, nearness)| Ok((handle(world, *id)?, *nearness)));
            let neighbors = neighbors.collect::<Fallible<Vec<_>>>()?;
            Ok(world.set_neighbors(handle(world, who.0)?, &neighbors)?)
        })
    }

    /// Sets how near one subject is to a character, from 0 (not at all) to 1.
    fn set_nearness(&self, py: Python<'_>, who: Who, subject: Who, nearness: f32) -> Fallible {
        self.brief(py, |world| Ok(world.set_nearness(handle(world, who.0)?, handle(world, subject.0)?, nearness)?))
    }
}
