//! Snapshots, reloading and recordings.

use crate::{
    migration::AgMigration,
    pointers::*,
    program::{AgProgram, share},
    registry::Registry,
    status::*,
    subjects::{AgSubject, resolve},
    world::{AgWorld, Hosted, apply, change, move_on, read},
};
use affectgraph::{Error, Migration, Snapshot, World, files};
use std::ffi::c_char;

/// Bytes that the library holds for you: a snapshot, or a recording or a piece of one.
pub type AgBuffer = u64;

static BUFFERS: Registry<Vec<u8>> = Registry::new(b'B', "buffer");

/// Everything that the world holds, with a version and a checksum.
#[unsafe(no_mangle)]
pub extern "C" fn ag_snapshot(world: AgWorld, snapshot: Option<&mut AgBuffer>) -> AgStatus {
    read(world, |hosted| give_buffer(snapshot, || Ok(hosted.world.snapshot().into_bytes())))
}

/// Replaces the world's state with a snapshot's, fitted to the world's program and tick. Subjects stay good for the
/// ids that the snapshot has too. `migration` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_restore(
    world: AgWorld,
    bytes: *const u8,
    size: usize,
    migration: Option<&mut AgMigration>,
) -> AgStatus {
    // SAFETY: the caller gives an array of the stated length.
    unsafe { take_in(world, bytes, size, migration, World::restore) }
}

/// A snapshot of some characters or things, for ag_import. They stay here until they are despawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_export(
    world: AgWorld,
    subjects: *const AgSubject,
    count: usize,
    snapshot: Option<&mut AgBuffer>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        let mut handles = Vec::new();
        // SAFETY: the caller gives an array of the stated length.
        resolve(unsafe { array(subjects, count, "subjects") }?, world, &mut handles)?;
        give_buffer(snapshot, || Ok(world.export(&handles)?.into_bytes()))
    })
}

/// Adds a snapshot's subjects, as if no time had passed for them. ag_subject_find finds them. A character whose id
/// is a thing's here takes its place, and its AgSubject. `migration` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_import(
    world: AgWorld,
    bytes: *const u8,
    size: usize,
    migration: Option<&mut AgMigration>,
) -> AgStatus {
    // SAFETY: the caller gives an array of the stated length.
    unsafe { take_in(world, bytes, size, migration, World::import) }
}

/// Lets time pass for some characters alone, and quickly. The world's clock does not move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_catch_up(
    world: AgWorld,
    characters: *const AgSubject,
    count: usize,
    seconds: f64,
) -> AgStatus {
    move_on(world, |Hosted { world, handles, .. }| {
        // SAFETY: the caller gives an array of the stated length.
        resolve(unsafe { array(characters, count, "characters") }?, world, handles)?;
        Ok(world.catch_up(handles, duration(seconds)?)?)
    })
}

/// Swaps the program and keeps the state, matching nodes by name and `was`. Subjects stay good, and so do the nodes
/// and details whose names the new program has. `migration` is optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_reload(world: AgWorld, program: AgProgram, migration: Option<&mut AgMigration>) -> AgStatus {
    migrate(world, migration, |hosted| {
        let catalog = share(program)?;
        let migration = hosted.world.reload(catalog.program.clone())?;
        hosted.catalog = catalog;
        Ok(migration)
    })
}

/// Begins a recording of everything that is done to the world, which the editor and the command can replay.
#[unsafe(no_mangle)]
pub extern "C" fn ag_record(world: AgWorld) -> AgStatus {
    apply(world, |world| world.record())
}

/// What ag_record has gathered since the last call. Append it to one file, every second or so.
#[unsafe(no_mangle)]
pub extern "C" fn ag_drain_recording(world: AgWorld, piece: Option<&mut AgBuffer>) -> AgStatus {
    change(world, |hosted| give_buffer(piece, || Ok(hosted.world.drain_recording())))
}

/// Keeps a recording of at least the last `seconds`, and at most twice that, in memory.
#[unsafe(no_mangle)]
pub extern "C" fn ag_record_recent(world: AgWorld, seconds: f64) -> AgStatus {
    change(world, |hosted| duration(seconds).map(|span| hosted.world.record_recent(span)))
}

/// What ag_record_recent holds now, as a whole file.
#[unsafe(no_mangle)]
pub extern "C" fn ag_recent_recording(world: AgWorld, recording: Option<&mut AgBuffer>) -> AgStatus {
    let idle = || Failure::new(AG_ERROR_UNAVAILABLE, "this world keeps no recent recording; begin one first");
    change(world, |hosted| give_buffer(recording, || hosted.world.recent_recording().ok_or_else(idle)))
}

/// Ends both kinds of recording, and drops what has not been taken.
#[unsafe(no_mangle)]
pub extern "C" fn ag_stop_recording(world: AgWorld) -> AgStatus {
    apply(world, |world| world.stop_recording())
}

/// Copies a buffer's bytes. With a `capacity` of 0 it gives just their `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_buffer_read(
    buffer: AgBuffer,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    guard(|| {
        BUFFERS.read(buffer, |held| {
            let fitting = capacity.min(held.len());
            // SAFETY: the caller gives room for `capacity` entries.
            unsafe { array_mut(bytes, fitting, "bytes") }?.copy_from_slice(&held[..fitting]);
            give(held.len(), count);
            Ok(())
        })
    })
}

/// Writes a buffer to a file, whole or not at all: a crash or a full disk leaves the old one as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_buffer_save(buffer: AgBuffer, path: *const c_char) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        let path = unsafe { utf8(path, "path") }?;
        BUFFERS.read(buffer, |held| files::save(path, held).map_err(|faults| Failure::new(AG_ERROR_FILE, faults)))
    })
}

/// Frees a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn ag_buffer_free(buffer: AgBuffer) -> AgStatus {
    guard(|| BUFFERS.remove(buffer))
}

/// The output is checked first, since making the bytes may take them from the world.
pub(crate) fn give_buffer(buffer: Option<&mut AgBuffer>, bytes: impl FnOnce() -> Result<Vec<u8>>) -> Result {
    let buffer = required(buffer, "buffer")?;
    *buffer = BUFFERS.insert(bytes()?)?;
    Ok(())
}

/// # Safety
/// `bytes` is an array of `size` bytes.
unsafe fn take_in(
    world: AgWorld,
    bytes: *const u8,
    size: usize,
    counts: Option<&mut AgMigration>,
    how: fn(&mut World, &Snapshot) -> std::result::Result<Migration, Error>,
) -> AgStatus {
    migrate(world, counts, |hosted| {
        // SAFETY: the contract is the same.
        let bytes = unsafe { array(bytes, size, "bytes") }?;
        Ok(how(&mut hosted.world, &Snapshot::from_bytes(bytes)?)?)
    })
}

fn migrate(
    world: AgWorld,
    counts: Option<&mut AgMigration>,
    work: impl FnOnce(&mut Hosted) -> Result<Migration>,
) -> AgStatus {
    move_on(world, |hosted| {
        hosted.migration = work(hosted)?;
        give((&hosted.migration).into(), counts);
        Ok(())
    })
}
