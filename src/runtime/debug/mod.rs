//! Recordings, watches and the other hooks for tools. None of them changes a value.

pub(crate) mod deliberation;
pub(crate) mod explain;
pub(crate) mod mirror;
pub(crate) mod observer;
pub(crate) mod recorder;
#[cfg(feature = "lab")]
pub(crate) mod replay;
#[cfg(feature = "attach")]
pub(crate) mod tool_slot;
pub(crate) mod tracks;
pub(crate) mod twins;
