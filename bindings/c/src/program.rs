//! Loading graphs.

use crate::{catalog::Catalog, pointers::*, registry::Registry, status::*};
use affectgraph::{Diagnostics, FileKind, Program, Source};
use std::{
    ffi::{CString, c_char, c_void},
    path::{MAIN_SEPARATOR, Path},
    ptr,
    sync::Arc,
};

/// A compiled graph.
pub type AgProgram = u64;

/// Supplies an included file. `path` is the includer's folder joined with the include's path, with `/` between parts.
/// It sets `bytes` and `size` and returns 1, or returns 0 if there is no such file. The bytes must last until it is
/// called again or the load returns. It runs on the caller's thread, and must not throw or longjmp.
pub type AgOpen = Option<
    unsafe extern "C" fn(user: *mut c_void, path: *const c_char, bytes: *mut *const u8, size: *mut usize) -> i32,
>;

/// One of the AG_FILE values.
pub type AgFileKind = u32;

pub const AG_FILE_GRAPH: AgFileKind = 1;
pub const AG_FILE_SCENARIO: AgFileKind = 2;
pub const AG_FILE_CAST: AgFileKind = 3;

pub(crate) static PROGRAMS: Registry<Arc<Catalog>> = Registry::new(b'P', "program");

/// Reads, checks and compiles a graph file with its includes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_program_load(path: *const c_char, program: Option<&mut AgProgram>) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        let (path, program) = (unsafe { utf8(path, "path") }?, required(program, "program")?);
        *program = PROGRAMS.insert(Catalog::new(Program::load(path)?)?.into())?;
        Ok(())
    })
}

/// The same for a file's bytes. `name` is what messages call it, and what its includes are relative to. `open` is
/// optional: without it a graph can include nothing. It is passed `user`. The disk is never touched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_program_read(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    open: AgOpen,
    user: *mut c_void,
    program: Option<&mut AgProgram>,
) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL, and `size` bytes.
        let (name, bytes) = unsafe { (utf8(name, "name")?, array(bytes, size, "bytes")?) };
        let program = required(program, "program")?;
        let read = Program::read_with(&Source::from_bytes(name, bytes)?, |path| {
            // SAFETY: the caller gives a callback that keeps the contract of `AgOpen`.
            let source = unsafe { include(path, open, user) };
            let cause = || format!("the callback for includes did not supply {:?}", path.display().to_string());
            source.unwrap_or_else(|| Err(Diagnostics::unopened(path, cause())))
        });
        *program = PROGRAMS.insert(Catalog::new(read?)?.into())?;
        Ok(())
    })
}

/// What a file's bytes hold, for an importer of assets. `name` is what messages call it. Text that is none of the kinds
/// gives AG_ERROR_GRAPH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_file_kind(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    kind: Option<&mut AgFileKind>,
) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL, and `size` bytes.
        let (name, bytes) = unsafe { (utf8(name, "name")?, array(bytes, size, "bytes")?) };
        *required(kind, "kind")? = match Source::from_bytes(name, bytes)?.kind()? {
            FileKind::Graph => AG_FILE_GRAPH,
            FileKind::Scenario => AG_FILE_SCENARIO,
            FileKind::Cast => AG_FILE_CAST,
            _ => 0,
        };
        Ok(())
    })
}

/// What is legal in the graph but likely to surprise, with lines. It is empty if there is nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_program_warnings(
    program: AgProgram,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(&catalog.program.warnings().to_string(), text, capacity, length) }
    })
}

/// Frees the handle. Worlds that run the program go on, and its nodes stay good in them.
#[unsafe(no_mangle)]
pub extern "C" fn ag_program_free(program: AgProgram) -> AgStatus {
    guard(|| PROGRAMS.remove(program))
}

pub(crate) fn inspect(program: AgProgram, work: impl FnOnce(&Catalog) -> Result) -> AgStatus {
    guard(|| PROGRAMS.read(program, |catalog| work(catalog)))
}

pub(crate) fn share(program: AgProgram) -> Result<Arc<Catalog>> {
    PROGRAMS.read(program, |catalog| Ok(catalog.clone()))
}

/// # Safety
/// `open` keeps the contract of [`AgOpen`].
unsafe fn include(path: &Path, open: AgOpen, user: *mut c_void) -> Option<std::result::Result<Source, Diagnostics>> {
    let (open, name) = (open?, path.to_str()?.replace(MAIN_SEPARATOR, "/"));
    let (path, mut bytes, mut size) = (CString::new(name.as_str()).ok()?, ptr::null(), 0);
    // SAFETY: the arguments outlive the call, and the bytes that it gives last until the next one.
    let bytes =
        unsafe { (open(user, path.as_ptr(), &mut bytes, &mut size) != 0).then(|| array(bytes, size, "bytes").ok())?? };
    Some(Source::from_bytes(name, bytes))
}
