//! Versions, status codes, and the guard that every call runs in.

use affectgraph::{Diagnostics, Error};
use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

/// The version of this header. It rises when something is added.
pub const AG_ABI_VERSION: u32 = 3;

/// AG_OK, or one of the AG_ERROR codes.
pub type AgStatus = i32;

/// The call succeeded.
pub const AG_OK: AgStatus = 0;
/// A handle is 0, or a pointer is NULL.
pub const AG_ERROR_NULL: AgStatus = 1;
/// A handle was freed or despawned, is of another kind or from another world, or is a node that the program lacks.
pub const AG_ERROR_STALE: AgStatus = 2;
/// A number, an index, a length, a struct or a text is not usable.
pub const AG_ERROR_ARGUMENT: AgStatus = 3;
/// Nothing has this name, key or id.
pub const AG_ERROR_NOT_FOUND: AgStatus = 4;
/// The node is not of a kind that the call takes, or the subject is a thing and the call needs a character.
pub const AG_ERROR_WRONG_KIND: AgStatus = 5;
/// A character or a thing has this id already.
pub const AG_ERROR_ID_TAKEN: AgStatus = 6;
/// A graph or a cast cannot be read or compiled. The message lists every fault, with its line.
pub const AG_ERROR_GRAPH: AgStatus = 7;
/// A snapshot is cut short, altered, or from a later version.
pub const AG_ERROR_UNREADABLE: AgStatus = 8;
/// A file cannot be written.
pub const AG_ERROR_FILE: AgStatus = 9;
/// There is no room for more.
pub const AG_ERROR_FULL: AgStatus = 10;
/// This machine, this version or this world cannot do that.
pub const AG_ERROR_UNAVAILABLE: AgStatus = 11;
/// The library has a bug. If the call was changing a world, that world is now poisoned.
pub const AG_ERROR_PANIC: AgStatus = 12;
/// An earlier call panicked while changing this world. It can only be freed.
pub const AG_ERROR_POISONED: AgStatus = 13;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The library's own AG_ABI_VERSION. It serves a program whose header's is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn ag_abi_version() -> u32 {
    AG_ABI_VERSION
}

/// The engine's version, such as "0.1.0". Digests are comparable within one. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn ag_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's latest failed call failed. It is never NULL, and lasts until the thread's next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn ag_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) struct Failure {
    status: AgStatus,
    message: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: AgStatus, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    #[cold]
    pub fn in_batch(self, index: usize) -> Self {
        Self::new(self.status, format!("in entry {index} of the batch, counted from 0: {}", self.message))
    }

    #[cfg(not(all(feature = "attach", feature = "hot-reload")))]
    pub fn without(feature: &str) -> Self {
        let message = format!("this library was built without the feature `{feature}`; use one that has it");
        Self::new(AG_ERROR_UNAVAILABLE, message)
    }

    #[cold]
    fn report(self) -> AgStatus {
        let message = CString::new(self.message.replace('\0', "\\0")).unwrap_or_default();
        // A thread that is ending has nowhere to keep it.
        let _ = MESSAGE.try_with(|kept| kept.replace(message));
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InBatch { index, cause, .. } => return Self::from(*cause).in_batch(index),
            Error::UnknownName { .. } | Error::UnknownId(_) => AG_ERROR_NOT_FOUND,
            Error::WrongKind { .. } | Error::NotACharacter(_) => AG_ERROR_WRONG_KIND,
            Error::ForeignNode | Error::StaleHandle => AG_ERROR_STALE,
            Error::IdTaken(_) => AG_ERROR_ID_TAKEN,
            Error::Full | Error::OutOfMemory => AG_ERROR_FULL,
            Error::Unreadable { .. } => AG_ERROR_UNREADABLE,
            Error::Unavailable(_) | Error::NotWatched(_) => AG_ERROR_UNAVAILABLE,
            _ => AG_ERROR_ARGUMENT,
        };
        Self::new(status, error)
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self::new(AG_ERROR_GRAPH, faults)
    }
}

/// Turns a failure or a panic into a status. What a panic leaves half changed is behind a poisoned lock.
#[inline]
pub(crate) fn guard(work: impl FnOnce() -> Result) -> AgStatus {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => AG_OK,
        Ok(Err(failure)) => failure.report(),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message = format!("affectgraph has a bug: {}; please report it", cause.unwrap_or("it panicked"));
            Failure::new(AG_ERROR_PANIC, message).report()
        }
    }
}
