//! Recordings, watches and the other hooks for tools. None of them changes a value.

mod deliberation;
#[cfg(feature = "attach")]
pub(crate) mod editor_slot;
mod explain;
mod observer;
mod reasons;
mod recorder;
#[cfg(feature = "lab")]
pub(crate) mod replay;
mod tracks;
mod twins;
mod watches;

pub use {deliberation::*, explain::*, reasons::*};
pub(crate) use {observer::*, recorder::*, tracks::*, twins::*, watches::*};
