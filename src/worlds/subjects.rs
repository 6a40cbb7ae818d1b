//! Keeps every world's stand-ins and things like the originals.

use super::Worlds;
use crate::{Cast, Error, Handle, Id, Spawn, World};
use std::{borrow::BorrowMut, collections::BTreeSet};

impl<W: BorrowMut<World>> Worlds<W> {
    /// Spawns a character in one world, and its stand-ins in the others. `describe` is given what [`World::spawn`] gives.
    pub fn spawn(
        &mut self,
        world: &str,
        id: Id,
        describe: impl for<'s> FnOnce(Spawn<'s>) -> Spawn<'s>,
    ) -> Result<Handle, Error> {
        self.add(self.place(world)?, id, |world| describe(world.spawn(id)).finish())
    }

    /// The same for a character or a thing of a cast, as [`World::spawn_from`] does.
    pub fn spawn_from(&mut self, world: &str, cast: &Cast, name: &str) -> Result<Handle, Error> {
        self.add(self.place(world)?, cast.id_of(name), |world| world.spawn_from(cast, name))
    }

    /// Spawns a thing in every world, and in those that are inserted later.
    pub fn spawn_thing(&mut self, id: Id, tags: &[&str]) -> Result<(), Error> {
        if self.entries.is_empty() {
            return Err(Error::Unavailable("there is no world to hold a thing; insert one first".into()));
        }
        self.add(0, id, |world| world.spawn_thing(id, tags)).map(drop)
    }

    /// Removes a character or a thing from every world.
    pub fn despawn(&mut self, id: Id) -> Result<(), Error> {
        self.find(id)?;
        self.worlds_mut().try_for_each(|world| world.handle(id).map_or(Ok(()), |handle| world.despawn(handle)))
    }

    /// [`World::forget`], in every world.
    pub fn forget(&mut self, ids: &[Id]) {
        self.worlds_mut().for_each(|world| world.forget(ids));
    }

    /// Gives or takes a tag, in every world.
    pub fn set_tag(&mut self, id: Id, tag: &str, has: bool) -> Result<(), Error> {
        self.locate_mut(id).and_then(|(world, subject)| world.set_tag(subject, tag, has))?;
        self.share(id)
    }

    /// [`World::set_archetype`]. The character's stand-ins get its new tags.
    pub fn set_archetype(&mut self, id: Id, archetype: Option<&str>) -> Result<(), Error> {
        self.locate_mut(id).and_then(|(world, who)| world.set_archetype(who, archetype))?;
        self.share(id)
    }

    /// Gives the name by which lines and tools show someone, who may be dead or away.
    pub fn set_name(&mut self, id: Id, name: &str) {
        self.worlds_mut().for_each(|world| world.set_name_by_id(id, name));
    }

    /// [`World::bind`], in each world whose graph has this name in its `named`. At least one must have it.
    pub fn bind(&mut self, name: &str, subject: impl Into<Option<Id>>) -> Result<(), Error> {
        let subject = subject.into();
        if self.worlds_mut().filter_map(|world| world.bind(name, subject).ok()).count() > 0 {
            return Ok(());
        }
        let known = self.worlds().flat_map(|world| world.program().named()).map(String::as_str);
        Err(Error::unknown_with("subject", name, known, "add it to a graph's `named`"))
    }

    /// Replaces a character's neighbours, who may be of any world.
    pub fn set_neighbors(&mut self, id: Id, neighbors: &[(Id, f32)]) -> Result<(), Error> {
        let (world, who) = self.locate_mut(id)?;
        let handle = |(id, nearness): &(Id, f32)| Ok((world.handle(*id).ok_or(Error::UnknownId(*id))?, *nearness));
        let neighbors = neighbors.iter().map(handle).collect::<Result<Vec<_>, Error>>()?;
        world.set_neighbors(who, &neighbors)
    }

    /// Changes one entry of that list.
    pub fn set_nearness(&mut self, id: Id, subject: Id, nearness: f32) -> Result<(), Error> {
        let (world, who) = self.locate_mut(id)?;
        world.set_nearness(who, world.handle(subject).ok_or(Error::UnknownId(subject))?, nearness)
    }

    /// Gives every other world a subject as [its own world](Self::locate) has it, after you have spawned, imported, named
    /// or retagged it there. It writes only what differs.
    pub fn share(&mut self, id: Id) -> Result<(), Error> {
        let (home, original) = self.find(id)?;
        self.at_mut(home).set_home(id, None);
        for place in self.places() {
            let Some((peer, home, world)) = self.pair(home, place).filter(|it| !it.2.has_character(id)) else {
                continue;
            };
            let tags = home.tag_hashes(original);
            let copy = world.handle(id).map_or_else(|| world.spawn_tagged_thing(id, tags), Ok)?;
            world.set_tags(copy, tags)?;
            if let Some(name) = home.name(original).filter(|name| world.name(copy) != Some(name)) {
                world.set_name(copy, name)?;
            }
            world.set_home(id, home.has_character(id).then_some(peer));
        }
        Ok(())
    }

    /// Shares everyone. A name that is bound in one world is bound likewise where it is unbound.
    pub fn share_all(&mut self) -> Result<(), Error> {
        if self.entries.len() < 2 {
            return Ok(());
        }
        let subjects = self.worlds().flat_map(|world| world.characters().chain(world.things()));
        subjects.map(Handle::id).collect::<BTreeSet<Id>>().into_iter().try_for_each(|id| self.share(id))?;
        for place in self.places() {
            for name in self.at(place).program().clone().named() {
                let bound = self.worlds().find_map(|world| world.bound(name).ok().flatten());
                if self.at(place).bound(name)?.is_none() {
                    self.at_mut(place).bind(name, bound)?;
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        place: usize,
        id: Id,
        spawn: impl FnOnce(&mut World) -> Result<Handle, Error>,
    ) -> Result<Handle, Error> {
        if self.find(id).is_ok() {
            return Err(Error::IdTaken(id));
        }
        let handle = spawn(self.at_mut(place))?;
        self.share(id).map(|()| handle)
    }
}
