//! Lets the editor into a running game. It needs the `attach` feature, which a shipped game should leave off.
//!
//! The game calls [`World::serve_editor`](crate::World::serve_editor) in each frame, and needs nothing else.

#[doc(hidden)]
mod character;
#[doc(hidden)]
mod connection;
mod discovery;
#[doc(hidden)]
mod event;
#[cfg(fuzzing)]
pub mod fuzzing;
mod protocol;
mod requests;
pub(crate) mod server;
mod session;
mod socket;

pub use discovery::folder;

// This is the editor's end of the connection. It is not part of the API, and may change in any release.
#[doc(hidden)]
pub use {
    character::{NamedSubject, RemoteCharacter},
    connection::{Connection, Page, Reply},
    discovery::{Game, games},
    event::RemoteEvent,
    protocol::SaidLine,
};

use crate::{Diagnostics, Program, Source, graph::Graph};

/// Compiles a flattened graph's text. The error is its first fault.
fn compile(text: &str) -> Result<Program, String> {
    let first = |faults: Diagnostics| faults.first_error().to_owned();
    // Flattening drops any include, so no text can make the other side open a file.
    Program::compile(&Graph::read(&Source::new("the graph", text)).map_err(first)?.flattened()).map_err(first)
}
