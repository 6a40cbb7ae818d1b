//! Characters and things: their handles, and their coming and going.

use crate::{
    description::Description,
    feelings::AgStanding,
    nodes::AgNode,
    pointers::*,
    status::*,
    world::{AgWorld, Hosted, change, read},
};
use affectgraph::{Error, Handle, Id, World};
use std::ffi::c_char;

/// A character or a thing in one world. It goes stale when that is despawned, even if the id is used again.
/// All zeros is nobody, and nobody else has a `check` of 0.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AgSubject {
    /// The id that the game gave it.
    pub id: u64,
    /// Opaque, and not for saving: after a load, ask ag_subject_find.
    pub check: u64,
}

/// As an AgSubject's `check`, it names whoever has that `id`. In an event's actor, target and details, in ag_bind and
/// ag_set_name, and as the `toward` of reasons and causes, that one may be dead or away. In any other place it must be
/// in the world. A call gives a subject in this form if it is not in the world.
pub const AG_BY_ID: u64 = 1;

/// A node's starting value.
#[repr(C)]
pub struct AgValue {
    pub node: AgNode,
    pub value: f32,
    pub reserved: u32,
}

/// How a character starts, where that differs from the graph.
#[repr(C)]
pub struct AgSpawn {
    /// `sizeof(AgSpawn)`.
    pub size: u32,
    pub reserved: u32,
    /// Optional. What is given besides comes first, and is not spread.
    pub archetype: *const c_char,
    pub values: *const AgValue,
    pub value_count: usize,
    pub tags: *const *const c_char,
    pub tag_count: usize,
    pub standings: *const AgStanding,
    pub standing_count: usize,
}

impl From<Handle> for AgSubject {
    /// The hash covers the handle's world and generation, so no table has to follow spawns, imports and restores.
    #[inline]
    fn from(handle: Handle) -> Self {
        Self { id: handle.id().0, check: handle.packed().max(AG_BY_ID + 1) }
    }
}

impl AgSubject {
    pub(crate) fn absent(id: Id) -> Self {
        Self { id: id.0, check: AG_BY_ID }
    }

    /// Nobody, one who is in the world, or one by id.
    pub(crate) fn of(id: Option<Id>, world: &World) -> Self {
        id.map(|id| world.handle(id).map_or(Self::absent(id), Self::from)).unwrap_or_default()
    }

    /// The reverse of [`of`](Self::of).
    pub(crate) fn optional_id(self, world: &World) -> Result<Option<Id>> {
        match self.by_id() {
            None => Ok(self.optional(world)?.map(Handle::id)),
            id => Ok(id),
        }
    }

    #[inline(always)]
    pub(crate) fn within(self, world: &World) -> Result<Handle> {
        match world.unpack(Id(self.id), self.check) {
            Some(handle) => Ok(handle),
            None => self.search_for_someone(world),
        }
    }

    #[cold]
    fn search_for_someone(self, world: &World) -> Result<Handle> {
        self.search(world)?.ok_or_else(nobody)
    }

    #[inline(always)]
    pub(crate) fn optional(self, world: &World) -> Result<Option<Handle>> {
        match world.unpack(Id(self.id), self.check) {
            None => self.search(world),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn search(self, world: &World) -> Result<Option<Handle>> {
        match world.handle(Id(self.id)) {
            Some(handle) if Self::from(handle).check == self.check => Ok(Some(handle)),
            // An id without its check is a slip, which must not pass for nobody.
            _ if self.check == 0 && self.id == 0 => Ok(None),
            Some(handle) if self.check == AG_BY_ID => Ok(Some(handle)),
            None if self.check == AG_BY_ID => Err(absent(self.id)),
            _ => Err(Error::StaleHandle.into()),
        }
    }

    /// The id, if it names one who may be dead or away.
    #[inline]
    pub(crate) fn by_id(self) -> Option<Id> {
        (self.check == AG_BY_ID).then_some(Id(self.id))
    }
}

#[cold]
pub(crate) fn nobody() -> Failure {
    Failure::new(AG_ERROR_NULL, "the subject is nobody; pass one from ag_spawn or ag_subject_find")
}

#[cold]
fn absent(id: u64) -> Failure {
    let message = format!("nobody in this world has the id {id}, and this call needs one who is; spawn it first");
    Failure::new(AG_ERROR_NOT_FOUND, message)
}

/// Replaces `handles` with those of some subjects.
pub(crate) fn resolve(subjects: &[AgSubject], world: &World, handles: &mut Vec<Handle>) -> Result {
    handles.clear();
    subjects.iter().try_for_each(|subject| subject.within(world).map(|handle| handles.push(handle)))
}

/// Adds a character under an id of your choice. `spawn` and `subject` are optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_spawn(
    world: AgWorld,
    id: u64,
    spawn: *const AgSpawn,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives a struct of the stated size, whose arrays and texts are as it says.
        let description = unsafe { Description::read(spawn, catalog) }?;
        give(description.apply(world.spawn(Id(id))).finish()?.into(), subject);
        Ok(())
    })
}

/// Adds something that can be near, act and be felt about, but feels nothing. `subject` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_spawn_thing(
    world: AgWorld,
    id: u64,
    tags: *const *const c_char,
    tag_count: usize,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(world, |hosted| {
        // SAFETY: the caller gives `tag_count` texts that end with NUL.
        let tags = unsafe { texts(tags, tag_count) }?;
        give(hosted.world.spawn_thing(Id(id), &tags)?.into(), subject);
        Ok(())
    })
}

/// Removes a character or a thing. Others keep their feelings toward its id.
#[unsafe(no_mangle)]
pub extern "C" fn ag_despawn(world: AgWorld, subject: AgSubject) -> AgStatus {
    change(world, |Hosted { world, .. }| Ok(world.despawn(subject.within(world)?)?))
}

/// Purges what everyone feels and remembers about these ids. It visits the whole crowd, so pass many at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_forget(world: AgWorld, ids: *const u64, count: usize) -> AgStatus {
    change(world, |hosted| {
        // SAFETY: the caller gives an array of the stated length.
        let ids: Vec<Id> = unsafe { array(ids, count, "ids") }?.iter().copied().map(Id).collect();
        hosted.world.forget(&ids);
        Ok(())
    })
}

/// The subject with this id, or nobody.
#[unsafe(no_mangle)]
pub extern "C" fn ag_subject_find(world: AgWorld, id: u64, subject: Option<&mut AgSubject>) -> AgStatus {
    read(world, |hosted| {
        *required(subject, "subject")? = hosted.world.handle(Id(id)).map(AgSubject::from).unwrap_or_default();
        Ok(())
    })
}

/// Every character, in the order of ag_get_all. A new one goes last, and the last takes a despawned one's place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_characters(
    world: AgWorld,
    items: *mut AgSubject,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    read(world, |hosted| unsafe { give_list(hosted.world.characters().map(AgSubject::from), items, capacity, count) })
}

/// Where a character stands in that order.
#[unsafe(no_mangle)]
pub extern "C" fn ag_index_of(world: AgWorld, who: AgSubject, index: Option<&mut usize>) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        *required(index, "index")? = world.index_of(who.within(world)?)?;
        Ok(())
    })
}

/// Every thing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_things(
    world: AgWorld,
    items: *mut AgSubject,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    read(world, |hosted| unsafe { give_list(hosted.world.things().map(AgSubject::from), items, capacity, count) })
}

/// Gives a subject the name by which lines and tools show it, with AG_BY_ID for one who is dead or away. No snapshot
/// holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_name(world: AgWorld, subject: AgSubject, name: *const c_char) -> AgStatus {
    change(world, |Hosted { world, .. }| {
        let id = subject.by_id().map_or_else(|| subject.within(world).map(Handle::id), Ok)?;
        // SAFETY: the caller gives text that ends with NUL.
        world.set_name_by_id(id, unsafe { utf8(name, "name") }?);
        Ok(())
    })
}

/// The name that ag_set_name gave, or an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_name(
    world: AgWorld,
    subject: AgSubject,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(world.name(subject.within(world)?).unwrap_or(""), text, capacity, length) }
    })
}

/// # Safety
/// `tags` is null, or has `count` texts that end with NUL and last for `'a`.
pub(crate) unsafe fn texts<'a>(tags: *const *const c_char, count: usize) -> Result<Vec<&'a str>> {
    // SAFETY: the contract covers the array and each text.
    unsafe { array(tags, count, "tags")?.iter().map(|tag| utf8(*tag, "tag")).collect() }
}
