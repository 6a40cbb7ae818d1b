//! Several graphs in one game.

use crate::{
    arguments::{ByName, Names, Neighbors, Time, Who, Whole, entries, optional},
    arrays::Ids,
    cast::Cast,
    data::Data,
    event::{Answer, Event, Events, Given},
    fault::{Fallible, Fault},
    files::Bytes,
    lock::Lock,
    profile::{Profile, Standings},
    records,
    slices::{in_slices, work_of_tick},
    world::{Hosted, World},
};
use affectgraph::{Error, Program, Refusal, Save};
use pyo3::{
    prelude::*,
    types::{PyDict, PyIterator, PyTuple},
};
use std::sync::{Arc, MutexGuard};

/// The worlds of a game that has several graphs, each under a name. `worlds[name]` gives one.
///
/// A character has its mind in one world, and a stand-in in each of the others. Spawn, send, step and save through this
/// class. Read and write a mind in its own world, which `locate` finds, and drain each world's outbox.
#[pyclass(module = "affectgraph", frozen, mapping)]
pub struct Worlds {
    /// In order of name. Only the holder of this lock takes several worlds' locks, and a world is in at most one `Worlds`.
    members: Lock<Members>,
    /// Its worlds have weak references to this.
    membership: Arc<()>,
}

/// The `Arc` can be cloned without the GIL.
type Members = Vec<(Arc<str>, Arc<Py<World>>)>;
type Joined<'w> = affectgraph::Worlds<&'w mut affectgraph::World>;

fn lock(members: &Members) -> Fallible<Vec<MutexGuard<'_, Hosted>>> {
    members.iter().map(|(_, world)| world.get().0.wait()).collect()
}

fn join<'w>(members: &Members, locked: &'w mut [MutexGuard<'_, Hosted>]) -> Joined<'w> {
    Joined::over(members.iter().zip(locked).map(|((name, _), hosted)| (name.clone(), &mut hosted.world)))
}

fn programs(worlds: &Joined) -> Vec<Program> {
    worlds.iter().map(|(_, world)| world.program().clone()).collect()
}

fn refusals(refusals: Vec<Refusal>) -> Vec<Data> {
    refusals.into_iter().map(records::refusal).collect()
}

impl Worlds {
    fn with<R: Send>(&self, py: Python<'_>, call: impl FnOnce(&mut Joined) -> Fallible<R> + Send) -> Fallible<R> {
        self.members.long(py, |members| call(&mut join(members, &mut lock(members)?)))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyDict>> {
        let (members, dict) = (self.members.brief(py, |members| Ok(members.clone()))?, PyDict::new(py));
        members.iter().try_for_each(|(name, world)| dict.set_item(&**name, &**world))?;
        Ok(dict)
    }
}

#[pymethods]
impl Worlds {
    #[new]
    #[pyo3(signature = (worlds = None))]
    fn new(py: Python<'_>, worlds: Option<ByName<Py<World>>>) -> Fallible<Self> {
        let joined = Self { members: Lock::new(Vec::new()), membership: Arc::new(()) };
        entries(worlds).into_iter().try_for_each(|(name, world)| joined.insert(py, &name, world))?;
        Ok(joined)
    }

    /// Adds a world, and shares its subjects and the others' both ways. Give every world the same tick.
    fn insert(&self, py: Python<'_>, name: &str, world: Py<World>) -> Fallible {
        let world = Arc::new(world);
        self.members.long(py, |members| {
            let mut hosted = world.get().0.wait()?;
            if hosted.joined.strong_count() > 0 {
                return Err(Fault::argument("this world is in a `Worlds` already; insert a copy of it"));
            }
            join(members, &mut lock(members)?).insert(name, &mut hosted.world)?;
            hosted.joined = Arc::downgrade(&self.membership);
            members.push((name.into(), world.clone()));
            members.sort_by(|a, b| a.0.cmp(&b.0));
            Ok(())
        })
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> Fallible<Bound<'py, PyAny>> {
        let world = self.members.brief(py, |members| {
            let unknown =
                || Error::unknown_with("world", name, members.iter().map(|(name, _)| &**name), "insert it first");
            Ok(members.iter().find(|(other, _)| **other == *name).ok_or_else(unknown)?.1.clone())
        })?;
        Ok(world.bind(py).clone().into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyIterator>> {
        Ok(self.to_dict(py)?.try_iter()?)
    }

    fn __len__(&self, py: Python<'_>) -> Fallible<usize> {
        self.members.brief(py, |members| Ok(members.len()))
    }

    /// The names of the worlds, in order.
    fn keys<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyAny>> {
        Ok(self.to_dict(py)?.keys().into_any())
    }

    /// Each world with its name, in order of name.
    fn items<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyAny>> {
        Ok(self.to_dict(py)?.items().into_any())
    }

    /// The world that has a character's mind. For a thing it is the first world.
    fn locate<'py>(&self, py: Python<'py>, id: Who) -> Fallible<Bound<'py, PyAny>> {
        let name = self.with(py, |worlds| {
            let (home, _) = worlds.locate(id.0)?;
            Ok(worlds.iter().find(|(_, world)| std::ptr::eq(*world, home)).map(|(name, _)| name.to_owned()))
        })?;
        self.__getitem__(py, &name.unwrap_or_default())
    }

    /// Spawns a character in the world with this name, as `World.spawn` does, and its stand-ins in the others.
    #[pyo3(signature = (world, id, *, archetype = None, values = None, tags = None, standings = None, name = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn spawn(
        &self,
        py: Python<'_>,
        world: &str,
        id: Who,
        archetype: Option<String>,
        values: Option<ByName<f32>>,
        tags: Option<Names>,
        standings: Option<ByName<Standings>>,
        name: Option<&str>,
    ) -> Fallible {
        let profile = Profile::new(archetype, values, tags, standings);
        self.with(py, |worlds| {
            worlds.spawn(world, id.0, |spawn| profile.describe(spawn))?;
            name.into_iter().for_each(|name| worlds.set_name(id.0, name));
            Ok(())
        })
    }

    /// Spawns a character or a thing of a cast in the world with this name, and returns its id.
    fn spawn_from(&self, py: Python<'_>, world: &str, cast: &Cast, name: &str) -> Fallible<u64> {
        self.with(py, |worlds| Ok(worlds.spawn_from(world, &cast.cast, name)?.id().0))
    }

    /// Spawns a thing in every world.
    #[pyo3(signature = (id, *, tags = None, name = None))]
    fn spawn_thing(&self, py: Python<'_>, id: Who, tags: Option<Names>, name: Option<&str>) -> Fallible {
        self.with(py, |worlds| {
            worlds.spawn_thing(id.0, &tags.unwrap_or_default().borrowed())?;
            name.into_iter().for_each(|name| worlds.set_name(id.0, name));
            Ok(())
        })
    }

    /// Removes a character or a thing from every world.
    fn despawn(&self, py: Python<'_>, id: Who) -> Fallible {
        self.with(py, |worlds| Ok(worlds.despawn(id.0)?))
    }

    /// `World.forget`, in every world.
    fn forget(&self, py: Python<'_>, ids: Ids) -> Fallible {
        self.with(py, |worlds| {
            worlds.forget(&ids.0);
            Ok(())
        })
    }

    /// Gives or takes a tag, in every world.
    #[pyo3(signature = (id, tag, has = true))]
    fn set_tag(&self, py: Python<'_>, id: Who, tag: &str, has: bool) -> Fallible {
        self.with(py, |worlds| Ok(worlds.set_tag(id.0, tag, has)?))
    }

    /// `World.set_archetype`. The character's stand-ins get its new tags.
    fn set_archetype(&self, py: Python<'_>, who: Who, archetype: Option<&str>) -> Fallible {
        self.with(py, |worlds| Ok(worlds.set_archetype(who.0, archetype)?))
    }

    /// `World.set_name`, in every world.
    fn set_name(&self, py: Python<'_>, id: Who, name: &str) -> Fallible {
        self.with(py, |worlds| {
            worlds.set_name(id.0, name);
            Ok(())
        })
    }

    /// `World.bind`, in each world whose graph has this name in its `named`.
    fn bind(&self, py: Python<'_>, name: &str, id: Option<Who>) -> Fallible {
        self.with(py, |worlds| Ok(worlds.bind(name, optional(id))?))
    }

    /// Replaces a character's neighbours, who may be of any world.
    fn set_neighbors(&self, py: Python<'_>, who: Who, neighbors: Neighbors) -> Fallible {
        self.with(py, |worlds| Ok(worlds.set_neighbors(who.0, &neighbors.0)?))
    }

    /// Changes one entry of a character's neighbours.
    fn set_nearness(&self, py: Python<'_>, who: Who, subject: Who, nearness: f32) -> Fallible {
        self.with(py, |worlds| Ok(worlds.set_nearness(who.0, subject.0, nearness)?))
    }

    /// Tells the other worlds of a subject that you have spawned, imported, named or retagged in one of them.
    fn share(&self, py: Python<'_>, id: Who) -> Fallible {
        self.with(py, |worlds| Ok(worlds.share(id.0)?))
    }

    /// Shares everyone, as after a `spawn_many` in one world.
    fn share_all(&self, py: Python<'_>) -> Fallible {
        self.with(py, |worlds| Ok(worlds.share_all()?))
    }

    /// `World.send`, in each world that has the Stimulus and the mind of a participant. If one refuses, nobody feels it.
    #[pyo3(signature = (stimulus, *, actor = None, target = None, witnesses = None, intensity = 1.0, details = None, note = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn send(
        &self,
        py: Python<'_>,
        stimulus: String,
        actor: Option<Who>,
        target: Option<Who>,
        witnesses: Option<Ids>,
        intensity: f32,
        details: Option<ByName<Given>>,
        note: Option<Whole>,
    ) -> Fallible<Answer> {
        let event = Event::new(stimulus, [actor, target], witnesses, intensity, details, note);
        self.with(py, |worlds| {
            let details = event.details_for(&programs(worlds))?;
            Ok(worlds.send(event.shared(&details))?.into())
        })
    }

    /// Whether an event would be allowed now in every world that it reaches. Its details may be left out.
    #[pyo3(signature = (stimulus, *, actor = None, target = None, intensity = 1.0, details = None))]
    fn allows(
        &self,
        py: Python<'_>,
        stimulus: String,
        actor: Option<Who>,
        target: Option<Who>,
        intensity: f32,
        details: Option<ByName<Given>>,
    ) -> Fallible<Answer> {
        let event = Event::new(stimulus, [actor, target], None, intensity, details, None);
        self.with(py, |worlds| {
            let details = event.details_for(&programs(worlds))?;
            Ok(worlds.refusal(event.shared(&details))?.into())
        })
    }

    /// Sends each `Event` in turn, and returns their outcomes.
    ///
    /// A faulty event does not hold back the others: they are sent, and then the first fault is raised.
    fn send_batch(&self, py: Python<'_>, events: Events) -> Fallible<Vec<Answer>> {
        self.with(py, |worlds| {
            let programs = programs(worlds);
            let details = Vec::from_iter(events.0.iter().map(|event| event.details_for(&programs)));
            let sound = events.0.iter().zip(&details).filter_map(|(event, it)| Some(event.shared(it.as_ref().ok()?)));
            let mut outcomes = worlds.send_batch(sound).into_iter();
            let answers = details.into_iter().enumerate().map(|(index, details)| {
                let answer = details.and_then(|_| Ok(outcomes.next().transpose()?.flatten().into()));
                answer.map_err(|fault| fault.at(index).noting("The events without a fault were sent."))
            });
            answers.collect()
        })
    }

    /// Runs this many ticks of every world. It returns the events that Choices performed and that other worlds refused.
    #[pyo3(signature = (ticks = Whole(1)), text_signature = "($self, ticks=1)")]
    fn step(&self, py: Python<'_>, ticks: Whole) -> Fallible<Vec<Data>> {
        let run = |ticks| self.with(py, |worlds| Ok(worlds.step_by(ticks)));
        if ticks.0 <= 1 {
            return run(ticks.0).map(refusals);
        }
        let work = self.with(py, |worlds| Ok(worlds.iter().map(|(_, world)| work_of_tick(world)).sum()))?;
        let mut refused = Vec::new();
        in_slices(py, ticks.0, work, |ticks| run(ticks).map(|more| refused.extend(more)))?;
        Ok(refusals(refused))
    }

    /// Passes a frame's time, as `World.advance` does, and returns what `step` does.
    fn advance(&self, py: Python<'_>, seconds: Time) -> Fallible<Vec<Data>> {
        self.with(py, |worlds| Ok(refusals(worlds.advance(seconds.0))))
    }

    /// `World.skip`, in every world.
    fn skip(&self, py: Python<'_>, seconds: Time) -> Fallible {
        self.with(py, |worlds| Ok(worlds.skip(seconds.0)?))
    }

    /// Everything that the worlds hold, as bytes for `restore`.
    fn save(&self, py: Python<'_>) -> Fallible<Vec<u8>> {
        self.with(py, |worlds| Ok(worlds.save().to_bytes()))
    }

    /// Restores each world that the bytes of a save have, and returns their migrations by name.
    fn restore(&self, py: Python<'_>, save: Bytes) -> Fallible<Data> {
        self.with(py, |worlds| {
            let save = Save::from_bytes(&save.0)?;
            let migrations = worlds.restore(&save)?;
            Ok(Data::dict(save.iter().map(|(name, _)| name).zip(migrations.iter().map(records::migration))))
        })
    }

    /// A hash of every world's digest.
    fn digest(&self, py: Python<'_>) -> Fallible<u64> {
        self.with(py, |worlds| Ok(worlds.digest()))
    }

    /// A checkpoint, with a copy of each world. The `copy` module gives the same.
    fn copy(&self, py: Python<'_>) -> Fallible<Self> {
        let copies = self.members.long(py, |members| {
            members
                .iter()
                .map(|(name, world)| Ok((name.to_string(), world.get().0.wait()?.copy())))
                .collect::<Fallible<Vec<_>>>()
        })?;
        let copies = copies.into_iter().map(|(name, world)| Ok((name, Py::new(py, world)?)));
        Self::new(py, Some(ByName(copies.collect::<PyResult<_>>()?)))
    }

    fn __copy__(&self, py: Python<'_>) -> Fallible<Self> {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyTuple>> {
        Ok((py.get_type::<Self>(), (self.to_dict(py)?,)).into_pyobject(py)?)
    }

    fn __repr__(&self, py: Python<'_>) -> Fallible<String> {
        self.members
            .brief(py, |members| Ok(format!("<Worlds {:?}>", Vec::from_iter(members.iter().map(|(name, _)| name)))))
    }
}
