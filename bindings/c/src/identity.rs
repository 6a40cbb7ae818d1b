//! Who a subject is to the graph: its tags, its archetype, and the names in `named` that are bound to it.

use crate::{
    pointers::*,
    program::{AgProgram, inspect},
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, change, read},
};
use std::ffi::c_char;

/// Gives a character or a thing a tag, or takes it if `has` is 0. One that its archetype gives can be taken too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_tag(world: AgWorld, subject: AgSubject, tag: *const c_char, has: u32) -> AgStatus {
    change(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        Ok(world.set_tag(subject.within(world)?, unsafe { utf8(tag, "tag") }?, has != 0)?)
    })
}

/// 1 if a character or a thing has a tag, of its own or from its archetype, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_has_tag(
    world: AgWorld,
    subject: AgSubject,
    tag: *const c_char,
    has: Option<&mut u32>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        *required(has, "has")? = world.has_tag(subject.within(world)?, unsafe { utf8(tag, "tag") }?)?.into();
        Ok(())
    })
}

/// Gives a character another archetype's standings and tags, and keeps its values, feelings and memories. `archetype`
/// is optional: without it the character has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_archetype(world: AgWorld, who: AgSubject, archetype: *const c_char) -> AgStatus {
    change(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        Ok(world.set_archetype(who.within(world)?, unsafe { optional_utf8(archetype, "archetype") }?)?)
    })
}

/// The name of a character's archetype, or an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_archetype(
    world: AgWorld,
    who: AgSubject,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(world.archetype(who.within(world)?)?.unwrap_or(""), text, capacity, length) }
    })
}

/// How many archetypes the graph has.
#[unsafe(no_mangle)]
pub extern "C" fn ag_archetype_count(program: AgProgram, count: Option<&mut usize>) -> AgStatus {
    inspect(program, |catalog| {
        *required(count, "count")? = catalog.program.graph().archetypes.len();
        Ok(())
    })
}

/// The name of one of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_archetype_name(
    program: AgProgram,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        let name = nth(catalog.program.graph().archetypes.names(), index, "`archetypes`")?;
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(name, text, capacity, length) }
    })
}

/// How many names the graph has in its `named`.
#[unsafe(no_mangle)]
pub extern "C" fn ag_named_count(program: AgProgram, count: Option<&mut usize>) -> AgStatus {
    inspect(program, |catalog| {
        *required(count, "count")? = catalog.program.named().len();
        Ok(())
    })
}

/// One of those names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_named(
    program: AgProgram,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(nth(catalog.program.named().iter(), index, "`named`")?, text, capacity, length) }
    })
}

/// Says who one of those names is, or unbinds it if `subject` is nobody. It outlasts a despawn, and snapshots hold it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_bind(world: AgWorld, name: *const c_char, subject: AgSubject) -> AgStatus {
    change(world, |Hosted { world, .. }| {
        let id = subject.optional_id(world)?;
        // SAFETY: the caller gives text that ends with NUL.
        Ok(world.bind(unsafe { utf8(name, "name") }?, id)?)
    })
}

/// Whom a name is bound to, or nobody. One who is not in the world has a `check` of AG_BY_ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_bound(
    world: AgWorld,
    name: *const c_char,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        let id = world.bound(unsafe { utf8(name, "name") }?)?;
        *required(subject, "subject")? = AgSubject::of(id, world);
        Ok(())
    })
}
