//! One save for all of a game's worlds.

use super::Worlds;
use crate::{
    Diagnostics, Error, Handle, Id, Migration, Snapshot, World, files,
    runtime::stored::{Kind, damaged, decode},
};
use serde::{Deserialize, Serialize};
use std::{borrow::BorrowMut, collections::BTreeSet, path::Path};

/// A [`Snapshot`] of each world, by name. With serde it is a list of those pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(Vec<(String, Snapshot)>);

impl FromIterator<(String, Snapshot)> for Save {
    fn from_iter<I: IntoIterator<Item = (String, Snapshot)>>(snapshots: I) -> Self {
        Self(snapshots.into_iter().collect())
    }
}

impl IntoIterator for Save {
    type Item = (String, Snapshot);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Save {
    /// Each world's name and snapshot.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Snapshot)> + Clone {
        self.0.iter().map(|(name, snapshot)| (name.as_str(), snapshot))
    }

    /// What to store, with a version and a checksum. Every later version of this library reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Kind::Save.header();
        Kind::seal(&mut bytes, self);
        bytes
    }

    /// Reads a file, and checks its version, length and checksum.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::from_bytes(&files::read_stored(path.as_ref(), Kind::Save)?).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Checks the version, the length and the checksum.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut records = Kind::Save.records(bytes)?;
        let body = records.next()?.ok_or_else(|| Kind::Save.cut_short())?;
        if !records.rest.is_empty() {
            return Err(damaged(Kind::Save, "other bytes follow its end"));
        }
        Ok(decode(Kind::Save, body)?.0)
    }
}

impl<W: BorrowMut<World>> Worlds<W> {
    /// Everything that the worlds hold. [`restore`](Self::restore) goes on from it with the same bits.
    pub fn save(&self) -> Save {
        self.iter().map(|(name, world)| (name.to_owned(), world.snapshot())).collect()
    }

    /// Restores each world that the save has, and returns their migrations in the save's order. If it names a world that
    /// is not here, or cannot be read, nothing changes.
    ///
    /// A world that the save lacks, such as that of a graph which a patch has added, keeps its characters unless the save
    /// has their minds elsewhere. Its things and stand-ins become those of the save.
    pub fn restore(&mut self, save: &Save) -> Result<Vec<Migration>, Error> {
        let states = save.iter().map(|(name, snapshot)| Ok((self.place(name)?, snapshot.state()?)));
        let states = states.collect::<Result<Vec<_>, Error>>()?;
        let saved: BTreeSet<usize> = states.iter().map(|(place, _)| *place).collect();
        let migrations = states.into_iter().map(|(place, state)| self.at_mut(place).restore_state(state));
        let migrations = migrations.collect::<Result<_, _>>()?;
        for place in self.places().filter(|place| !saved.contains(place)) {
            let (world, restored) = (self.at(place), || saved.iter().map(|place| self.at(*place)));
            let has_moved = |id: Id| restored().any(|other| other.has_character(id));
            let is_gone = |id: Id| self.home(id).is_none() && restored().all(|other| other.handle(id).is_none());
            let moved = world.characters().filter(|who| has_moved(who.id()));
            let stale: Vec<Handle> = moved.chain(world.things().filter(|thing| is_gone(thing.id()))).collect();
            stale.into_iter().try_for_each(|subject| self.at_mut(place).despawn(subject))?;
            self.copy_saved(place, &saved)?;
        }
        self.share_all().map(|()| migrations)
    }

    /// Gives a world that the save lacks the saved things' tags and the saved names, since its own are out of date.
    fn copy_saved(&mut self, place: usize, saved: &BTreeSet<usize>) -> Result<(), Error> {
        for from in saved {
            let Some((_, from, world)) = self.pair(*from, place) else { continue };
            for thing in from.things() {
                let copy = world.handle(thing.id()).filter(|_| !world.has_character(thing.id()));
                copy.map(|copy| world.set_tags(copy, from.tag_hashes(thing))).transpose()?;
            }
            for name in from.program().named() {
                _ = world.bind(name, from.bound(name)?);
            }
        }
        Ok(())
    }
}
