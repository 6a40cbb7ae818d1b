//! Recordings, watches and the other hooks for tools. None of them changes a value.

mod deliberation;
mod explain;
mod mirror;
mod observer;
mod recorder;
#[cfg(feature = "lab")]
pub(crate) mod replay;
#[cfg(feature = "attach")]
pub(crate) mod tool_slot;
mod tracks;
mod twins;

pub use {deliberation::*, explain::*};
pub(crate) use {mirror::*, observer::*, recorder::*, tracks::*, twins::*};
