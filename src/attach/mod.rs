//! Lets the editor into a running game. It needs the `attach` feature, which a shipped game should leave off.
//!
//! The game calls [`World::serve_editor`](crate::World::serve_editor) in each frame, and that is all it needs of this
//! module. The rest is the editor's side, for tools of your own.
//!
//! ```no_run
//! use affectgraph::attach::{self, Connection, Reply};
//!
//! let games = attach::games(&attach::folder()?);
//! let mut connection = Connection::open(games.first().ok_or("no game is running")?)?;
//! connection.search("", 0);
//! loop {
//!     if let Some(Reply::Page(page)) = connection.poll()? {
//!         println!("{} characters", page.characters);
//!         break;
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod character;
mod connection;
mod discovery;
mod event;
#[cfg(fuzzing)]
pub mod fuzzing;
mod protocol;
mod requests;
mod server;
mod session;
mod socket;

pub use character::{NamedSubject, Sight};
pub use connection::{Connection, Page, Reply};
pub use discovery::{Game, folder, games};
pub use event::RemoteEvent;

use crate::{Diagnostics, Program, Source, graph::Graph};

/// Compiles a flattened graph's text. The error is its first fault.
fn compile(text: &str) -> Result<Program, String> {
    let first = |faults: Diagnostics| faults.first_error().to_owned();
    // Flattening drops any include, so no text can make the other side open a file.
    Program::compile(&Graph::read(&Source::new("the graph", text)).map_err(first)?.flattened()).map_err(first)
}
