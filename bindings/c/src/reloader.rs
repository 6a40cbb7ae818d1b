//! Compiling a graph again when its files change.

use crate::{catalog::Catalog, pointers::*, program::*, registry::Registry, status::*};
use std::ffi::c_char;

#[cfg(feature = "hot-reload")]
use affectgraph::Reloader;

/// Watches a graph's file and its includes, on threads of its own.
pub type AgReloader = u64;

static RELOADERS: Registry<Reloader> = Registry::new(b'R', "reloader");

/// Loads a graph as ag_program_load does, and begins to watch it. It gives AG_ERROR_UNAVAILABLE if the library was
/// built without the feature `hot-reload`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_reloader_new(
    path: *const c_char,
    program: Option<&mut AgProgram>,
    reloader: Option<&mut AgReloader>,
) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives text that ends with NUL.
        let path = unsafe { utf8(path, "path") }?;
        let (program, reloader) = (required(program, "program")?, required(reloader, "reloader")?);
        let (loaded, watching) = Reloader::load(path)?;
        let loaded = PROGRAMS.insert(Catalog::new(loaded)?.into())?;
        *reloader = RELOADERS.insert(watching).inspect_err(|_| _ = PROGRAMS.remove(loaded))?;
        *program = loaded;
        Ok(())
    })
}

/// Gives a new program for ag_reload, yours to free, if the files have changed since the last call, or else 0. A change
/// with faults gives AG_ERROR_GRAPH once, and the reloader goes on watching. It never waits for a file.
#[unsafe(no_mangle)]
pub extern "C" fn ag_reloader_poll(reloader: AgReloader, program: Option<&mut AgProgram>) -> AgStatus {
    guard(|| {
        let program = required(program, "program")?;
        *program = match RELOADERS.read(reloader, |reloader| Ok(reloader.poll()))? {
            Some(loaded) => PROGRAMS.insert(Catalog::new(loaded?)?.into())?,
            None => 0,
        };
        Ok(())
    })
}

/// Stops watching. Its threads end a moment later, so do not unload the library at once.
#[unsafe(no_mangle)]
pub extern "C" fn ag_reloader_free(reloader: AgReloader) -> AgStatus {
    guard(|| RELOADERS.remove(reloader))
}

/// Without the feature there can be none, and the calls remain so that the same programs link.
#[cfg(not(feature = "hot-reload"))]
enum Reloader {}

#[cfg(not(feature = "hot-reload"))]
impl Reloader {
    fn load(_: &str) -> Result<(affectgraph::Program, Self)> {
        Err(Failure::without("hot-reload"))
    }

    fn poll(&self) -> Option<Result<affectgraph::Program>> {
        match *self {}
    }
}
