//! Casts: characters and things by name, from a file that scenarios share.

use crate::{
    pointers::*,
    program::{AgProgram, share},
    registry::Registry,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, change},
};
use affectgraph::{Cast, Id, Source};
use std::ffi::c_char;

/// The characters and things of a `*.cast.ron` file.
pub type AgCast = u64;

pub(crate) static CASTS: Registry<Cast> = Registry::new(b'C', "cast");

/// Reads a cast's file, and checks it against the program that will run it. A fault gives AG_ERROR_GRAPH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_cast_load(path: *const c_char, program: AgProgram, cast: Option<&mut AgCast>) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        let (path, cast) = (unsafe { utf8(path, "path") }?, required(cast, "cast")?);
        *cast = CASTS.insert(Cast::load(path, &share(program)?.program)?)?;
        Ok(())
    })
}

/// The same for a file's bytes. `name` is what messages call it. With a `program` of 0 it checks only what needs no
/// graph, and leaves the rest to each spawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_cast_read(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    program: AgProgram,
    cast: Option<&mut AgCast>,
) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL, and `size` bytes.
        let (name, bytes) = unsafe { (utf8(name, "name")?, array(bytes, size, "bytes")?) };
        let (cast, source) = (required(cast, "cast")?, Source::from_bytes(name, bytes)?);
        let read = if program == 0 { Cast::read(&source) } else { Cast::read_for(&source, &share(program)?.program) };
        *cast = CASTS.insert(read?)?;
        Ok(())
    })
}

/// How many characters and how many things a cast has. Both outputs are optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_cast_count(cast: AgCast, characters: Option<&mut usize>, things: Option<&mut usize>) -> AgStatus {
    inspect(cast, |cast| {
        give(cast.characters.len(), characters);
        give(cast.things.len(), things);
        Ok(())
    })
}

/// One of their names. The characters come first, and then the things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_cast_name(
    cast: AgCast,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(cast, |cast| unsafe { give_text(nth(cast.names(), index, "the cast")?, text, capacity, length) })
}

/// The id under which a name is spawned, and to which standings toward it apply. It is a hash of the name, as in a
/// scenario, unless ag_cast_set_id has chosen another. The cast need not have the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_cast_id(cast: AgCast, name: *const c_char, id: Option<&mut u64>) -> AgStatus {
    inspect(cast, |cast| {
        // SAFETY: the caller gives text that ends with NUL.
        *required(id, "id")? = cast.id_of(unsafe { utf8(name, "name") }?).0;
        Ok(())
    })
}

/// Gives a name the game's own id. Do so before spawning anyone who has a standing toward it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_cast_set_id(cast: AgCast, name: *const c_char, id: u64) -> AgStatus {
    // SAFETY: the caller gives text that ends with NUL.
    guard(|| CASTS.write(cast, |cast| unsafe { utf8(name, "name") }.map(|name| cast.set_id(name, Id(id)))))
}

/// The id that a name has in a scenario, and by default in a cast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_id_of_name(name: *const c_char, id: Option<&mut u64>) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        *required(id, "id")? = Id::of_name(unsafe { utf8(name, "name") }?).0;
        Ok(())
    })
}

/// Adds a character or a thing of a cast, under its id and with its name. If it has a standing toward one of the graph's
/// `named`, bind that first. `subject` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_spawn_from(
    world: AgWorld,
    cast: AgCast,
    name: *const c_char,
    subject: Option<&mut AgSubject>,
) -> AgStatus {
    change(world, |hosted| {
        // SAFETY: the caller gives text that ends with NUL.
        let name = unsafe { utf8(name, "name") }?;
        give(CASTS.read(cast, |cast| Ok(hosted.world.spawn_from(cast, name)?))?.into(), subject);
        Ok(())
    })
}

/// Frees a cast. Those who were spawned from it stay.
#[unsafe(no_mangle)]
pub extern "C" fn ag_cast_free(cast: AgCast) -> AgStatus {
    guard(|| CASTS.remove(cast))
}

fn inspect(cast: AgCast, work: impl FnOnce(&Cast) -> Result) -> AgStatus {
    guard(|| CASTS.read(cast, work))
}
