//! Recordings, watches and the other hooks for tools. None of them changes a value.

pub(crate) mod deliberation;
#[cfg(feature = "attach")]
pub(crate) mod guest;
pub(crate) mod observer;
pub(crate) mod recorder;
pub(crate) mod reenact;
pub(crate) mod tracks;
pub(crate) mod watch;
pub(crate) mod watch_inputs;
pub(crate) mod watch_twins;
