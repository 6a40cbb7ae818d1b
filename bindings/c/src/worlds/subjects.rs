//! Subjects that come, change and go in every world at once.

use super::{AgWorlds, change};
use crate::{
    cast::{AgCast, CASTS},
    description::Description,
    pointers::*,
    status::*,
    subjects::{AgSpawn, AgSubject, texts},
    values::AgNeighbor,
    world::AgWorld,
};
use affectgraph::Id;
use std::{ffi::c_char, ptr};

/// ag_spawn in one of the worlds, with stand-ins in the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_spawn(
    worlds: AgWorlds,
    world: AgWorld,
    id: u64,
    spawn: *const AgSpawn,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(worlds, |all| {
        let (name, catalog) = all.member(world)?;
        // SAFETY: the caller gives a struct of the stated size, whose arrays and texts are as it says.
        let description = unsafe { Description::read(spawn, catalog) }?;
        give(all.worlds.spawn(name, Id(id), |character| description.apply(character))?.into(), subject);
        Ok(())
    })
}

/// The same for ag_spawn_from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_spawn_from(
    worlds: AgWorlds,
    world: AgWorld,
    cast: AgCast,
    name: *const c_char,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(worlds, |all| {
        // SAFETY: the caller gives text that ends with NUL.
        let (name, (world, _)) = (unsafe { utf8(name, "name") }?, all.member(world)?);
        give(CASTS.read(cast, |cast| Ok(all.worlds.spawn_from(world, cast, name)?))?.into(), subject);
        Ok(())
    })
}

/// ag_spawn_thing in every world. `subject`, optional, is as ag_worlds_locate gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_spawn_thing(
    worlds: AgWorlds,
    id: u64,
    tags: *const *const c_char,
    tag_count: usize,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(worlds, |all| {
        // SAFETY: the caller gives `tag_count` texts that end with NUL.
        all.worlds.spawn_thing(Id(id), &unsafe { texts(tags, tag_count) }?)?;
        give(all.subject(Some(Id(id))), subject);
        Ok(())
    })
}

/// The world that has the mind with this id, and the subject there. For a thing it is the first world by name. If
/// nobody has the id, they are 0 and nobody. Both outputs are optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_locate(
    worlds: AgWorlds,
    id: u64,
    world: Option<&mut AgWorld>,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(worlds, |all| {
        let found = all.worlds.locate(Id(id)).ok();
        let is_home = |name| found.zip(all.worlds.get(name).ok()).is_some_and(|((home, _), it)| ptr::eq(home, it));
        give(all.members.iter().find(|(name, _)| is_home(name)).map_or(0, |(_, world)| *world), world);
        give(found.map(|(_, handle)| handle.into()).unwrap_or_default(), subject);
        Ok(())
    })
}

/// Removes a character or a thing from every world.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_despawn(worlds: AgWorlds, subject: AgSubject) -> AgStatus {
    change(worlds, |all| Ok(all.worlds.despawn(all.id(subject)?)?))
}

/// ag_forget in every world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_forget(worlds: AgWorlds, ids: *const u64, count: usize) -> AgStatus {
    change(worlds, |all| {
        // SAFETY: the caller gives an array of the stated length.
        all.worlds.forget(&Vec::from_iter(unsafe { array(ids, count, "ids") }?.iter().copied().map(Id)));
        Ok(())
    })
}

/// ag_set_tag in every world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_set_tag(
    worlds: AgWorlds,
    subject: AgSubject,
    tag: *const c_char,
    has: u32,
) -> AgStatus {
    // SAFETY: the caller gives text that ends with NUL.
    change(worlds, |all| Ok(all.worlds.set_tag(all.id(subject)?, unsafe { utf8(tag, "tag") }?, has != 0)?))
}

/// ag_set_archetype. The character's stand-ins get its new tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_set_archetype(
    worlds: AgWorlds,
    who: AgSubject,
    archetype: *const c_char,
) -> AgStatus {
    change(worlds, |all| {
        // SAFETY: the caller gives text that ends with NUL.
        Ok(all.worlds.set_archetype(all.id(who)?, unsafe { optional_utf8(archetype, "archetype") }?)?)
    })
}

/// ag_set_name in every world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_set_name(worlds: AgWorlds, subject: AgSubject, name: *const c_char) -> AgStatus {
    change(worlds, |all| {
        // SAFETY: the caller gives text that ends with NUL.
        all.worlds.set_name(all.id(subject)?, unsafe { utf8(name, "name") }?);
        Ok(())
    })
}

/// ag_bind in each world whose graph has this name in its `named`. At least one must have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_bind(worlds: AgWorlds, name: *const c_char, subject: AgSubject) -> AgStatus {
    // SAFETY: the caller gives text that ends with NUL.
    change(worlds, |all| Ok(all.worlds.bind(unsafe { utf8(name, "name") }?, all.optional_id(subject)?)?))
}

/// ag_set_nearness, for two who may be of different worlds.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_set_nearness(
    worlds: AgWorlds,
    who: AgSubject,
    subject: AgSubject,
    nearness: f32,
) -> AgStatus {
    change(worlds, |all| Ok(all.worlds.set_nearness(all.id(who)?, all.id(subject)?, nearness)?))
}

/// The same for ag_set_neighbors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_set_neighbors(
    worlds: AgWorlds,
    who: AgSubject,
    items: *const AgNeighbor,
    count: usize,
) -> AgStatus {
    change(worlds, |all| {
        let by_id = |it: &AgNeighbor| unreserved(it.reserved).and_then(|()| Ok((all.id(it.subject)?, it.nearness)));
        // SAFETY: the caller gives an array of the stated length.
        let neighbors = unsafe { array(items, count, "items") }?.iter().map(by_id).collect::<Result<Vec<_>>>()?;
        Ok(all.worlds.set_neighbors(all.id(who)?, &neighbors)?)
    })
}

/// Gives every world each subject as its own world has it, after an import or a reload in one of them. It visits
/// everyone, and writes only what differs.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_share_all(worlds: AgWorlds) -> AgStatus {
    change(worlds, |all| Ok(all.worlds.share_all()?))
}
