//! All that differs between a desktop and a browser. No other module asks which of them it runs in.
//!
//! | Part | On a desktop | In a browser |
//! |---|---|---|
//! | [`run`] | opens a window | draws on the page's canvas |
//! | [`Task`] | a thread | slices between the page's frames |
//! | [`disk`], [`Watcher`] | the user's files | files in the browser's storage, which its tabs share |
//! | [`picker`] | paths, and the system's dialog | chosen files, and downloads |
//! | [`State`], [`Dialog`] and some methods of the app | saving when asked, and recovery | saving unasked, archives and links |

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod this;

pub use this::*;
