//! Several graphs in one game. The worlds stay where their own handles find them, and each call here borrows them all.

mod subjects;

mod events;

use crate::{
    catalog::Catalog,
    pointers::*,
    registry::Registry,
    saving::{AgBuffer, give_buffer},
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, WORLDS},
};
use affectgraph::{Error, Id, Save, World, Worlds};
use events::AgRefusal;
use std::{ffi::c_char, sync::Arc};

/// The worlds of a game that has several graphs. A character has its mind in one of them, and in each of the others a
/// stand-in: a thing with its id, tags and name. Spawn, send, step and save through the ag_worlds calls, which take an
/// AgSubject of any of the worlds, or AG_BY_ID. Read and write a mind, and drain an outbox, in its own AgWorld.
pub type AgWorlds = u64;

static GROUPS: Registry<Group> = Registry::new(b'G', "set of worlds");

#[derive(Default)]
struct Group {
    members: Vec<(Arc<str>, AgWorld)>,
    /// Those of the latest call that can have any, each with its reason.
    refusals: Vec<(AgRefusal, String)>,
}

/// A group whose worlds are all locked.
struct Borrowed<'a> {
    worlds: Worlds<&'a mut World>,
    members: &'a [(Arc<str>, AgWorld)],
    /// In the order of the members.
    catalogs: Vec<&'a Catalog>,
    refusals: &'a mut Vec<(AgRefusal, String)>,
}

impl Group {
    /// Runs `work`, and if that succeeds, `then` for each world with its name.
    fn borrow<R>(
        &mut self,
        work: impl FnOnce(&mut Borrowed) -> Result<R>,
        mut then: impl FnMut(&str, &mut Hosted, &R),
    ) -> Result {
        let Self { members, refusals } = self;
        WORLDS.write_all(members.iter().map(|(_, world)| *world), |all| {
            let parts = all.iter_mut().zip(&*members).map(|(Hosted { world, catalog, .. }, (name, _))| {
                world.finish_deferred();
                ((name.clone(), world), &**catalog)
            });
            let (worlds, catalogs): (Vec<_>, _) = parts.unzip();
            let result = work(&mut Borrowed { worlds: Worlds::over(worlds), members, catalogs, refusals })?;
            all.iter_mut().zip(&*members).for_each(|(hosted, (name, _))| then(name, hosted, &result));
            Ok(())
        })
    }
}

impl<'a> Borrowed<'a> {
    /// The name and the catalog of one of the worlds.
    fn member(&self, world: AgWorld) -> Result<(&'a str, &'a Catalog)> {
        let place = self.members.iter().position(|(_, member)| *member == world);
        let stranger = || Failure::new(AG_ERROR_NOT_FOUND, "this world is not one of these worlds; insert it first");
        place.map(|place| (&*self.members[place].0, self.catalogs[place])).ok_or_else(stranger)
    }

    /// The id of a subject of any of the worlds, or `None` for nobody.
    fn optional_id(&self, subject: AgSubject) -> Result<Option<Id>> {
        let id = Id(subject.id);
        let has_it = |(_, world): (_, &World)| world.handle(id).map(AgSubject::from) == Some(subject);
        match subject.by_id() {
            None if subject == AgSubject::default() => Ok(None),
            None if !self.worlds.iter().any(has_it) => Err(Error::StaleHandle.into()),
            _ => Ok(Some(id)),
        }
    }

    fn id(&self, subject: AgSubject) -> Result<Id> {
        self.optional_id(subject)?.ok_or_else(crate::subjects::nobody)
    }

    /// As its own world has it.
    fn subject(&self, id: Option<Id>) -> AgSubject {
        let located = |id| self.worlds.locate(id).map_or(AgSubject::absent(id), |(_, handle)| handle.into());
        id.map(located).unwrap_or_default()
    }
}

fn change(worlds: AgWorlds, work: impl FnOnce(&mut Borrowed) -> Result) -> AgStatus {
    guard(|| GROUPS.write(worlds, |group| group.borrow(work, |_, _, ()| ())))
}

/// For a change after which the worlds may have dropped the events of the notices that were drained.
fn move_on(worlds: AgWorlds, work: impl FnOnce(&mut Borrowed) -> Result) -> AgStatus {
    guard(|| GROUPS.write(worlds, |group| group.borrow(work, |_, hosted, ()| hosted.drained.expire())))
}

/// No worlds yet.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_new(worlds: Option<&mut AgWorlds>) -> AgStatus {
    guard(|| {
        let worlds = required(worlds, "worlds")?;
        *worlds = GROUPS.insert(Group::default())?;
        Ok(())
    })
}

/// Adds a world, and shares its subjects and the others' both ways. A save finds it again by its name. The world stays
/// yours to free, after which every other ag_worlds call that needs it gives AG_ERROR_STALE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_insert(worlds: AgWorlds, name: *const c_char, world: AgWorld) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        let name = unsafe { utf8(name, "name") }?;
        GROUPS.write(worlds, |Group { members, .. }| {
            if let Some((known, _)) = members.iter().find(|(_, member)| *member == world) {
                return Err(unusable(format!("this world has been inserted already, as {known:?}")));
            }
            WORLDS.write_all([world].into_iter().chain(members.iter().map(|(_, world)| *world)), |all| {
                all.iter_mut().for_each(|hosted| hosted.world.finish_deferred());
                let mut all = all.iter_mut().map(|hosted| &mut hosted.world);
                let new = all.next();
                let mut others = Worlds::over(members.iter().map(|(name, _)| name.clone()).zip(all));
                Ok(new.map_or(Ok(()), |new| others.insert(name, new))?)
            })?;
            members.push((name.into(), world));
            Ok(())
        })
    })
}

/// A hash of every world's digest. That of a single world is its own.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_digest(worlds: AgWorlds, digest: Option<&mut u64>) -> AgStatus {
    change(worlds, |all| required(digest, "digest").map(|digest| *digest = all.worlds.digest()))
}

/// Everything that the worlds hold, with a version and a checksum.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_save(worlds: AgWorlds, save: Option<&mut AgBuffer>) -> AgStatus {
    change(worlds, |all| give_buffer(save, || Ok(all.worlds.save().to_bytes())))
}

/// Restores each world that a save has. Each world's ag_migration_entries then says what it could not carry over. A world
/// that the save lacks keeps its characters, and a save that names a world which is not here is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_restore(worlds: AgWorlds, bytes: *const u8, size: usize) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives an array of the stated length.
        let save = Save::from_bytes(unsafe { array(bytes, size, "bytes") }?)?;
        let keep_migration = |name: &str, hosted: &mut Hosted, migrations: &Vec<_>| {
            let found = save.iter().zip(migrations).find(|((saved, _), _)| *saved == name);
            hosted.migration = found.map(|(_, migration)| migration).cloned().unwrap_or_default();
            hosted.drained.expire();
        };
        GROUPS.write(worlds, |group| group.borrow(|all| Ok(all.worlds.restore(&save)?), keep_migration))
    })
}

/// Frees the handle, and none of the worlds.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_free(worlds: AgWorlds) -> AgStatus {
    guard(|| GROUPS.remove(worlds))
}
