//! The game's end of the connection: it listens, and accepts an editor that presents the token.

use super::{
    discovery::{Listing, folder},
    protocol::{greeting, is_greeting},
    session::Session,
    socket::Socket,
};
use crate::{Error, World};
use std::{
    collections::VecDeque,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    time::Duration,
};
use tempfile::NamedTempFile;

/// The most connections that have yet to greet. A new one displaces the oldest, so silent ones lock nobody out.
const MOST_UNGREETED: usize = 16;
const ACCEPTS_PER_CALL: usize = 4;

/// How much is recorded once an editor attaches, if the game keeps no rolling recording of its own.
const REWIND: Duration = Duration::from_secs(60);
/// A recording's snapshots would show as hitches in a larger world, so there it is left to the game.
const MOST_RECORDED: usize = 5000;

struct Server {
    listener: TcpListener,
    listing: Listing,
    _file: NamedTempFile,
    ungreeted: VecDeque<Socket>,
    editor: Option<Session>,
}

impl World {
    /// Call this once in each frame, and the editor can attach to the game. It returns whether one is attached.
    ///
    /// The first call begins to listen, on this machine alone, and lists the game under `name` for this user. Only that
    /// can fail. No call waits for the editor. An editor that only looks changes no value, notice or digest, and its edits
    /// keep the game's ids and handles good. A clone of the world serves nobody.
    ///
    /// ```no_run
    /// # use affectgraph::{Program, Tick, World};
    /// # let mut world = World::new(Program::load("mind.ron")?, Tick::per_second(60))?;
    /// world.serve_editor("My game")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn serve_editor(&mut self, name: &str) -> Result<bool, Error> {
        self.serve(|| Server::start(&folder()?, name))
    }

    /// The same, with the game listed in another [`folder`].
    pub fn serve_editor_in(&mut self, folder: &Path, name: &str) -> Result<bool, Error> {
        self.serve(|| Server::start(folder, name))
    }

    /// Sends the editor away and stops listening, as dropping the world does. A rolling recording goes on.
    pub fn stop_serving_editor(&mut self) {
        self.guest.take::<Server>();
        self.watch_for_guest(None);
    }

    fn serve(&mut self, start: impl FnOnce() -> Result<Server, Error>) -> Result<bool, Error> {
        let mut server = self.guest.take().map_or_else(|| start().map(Box::new), Ok)?;
        // The latest editor wins, so that one that hangs keeps no other out.
        if let Some(socket) = server.accept_editor() {
            self.watch_for_guest(None);
            if !self.is_recording_recent() && self.roster.keys.len() <= MOST_RECORDED {
                self.record_recent(REWIND);
            }
            server.editor = Some(Session::new(socket));
        }
        if server.editor.take_if(|editor| editor.serve(self).is_err()).is_some() {
            self.watch_for_guest(None);
        }
        let attached = server.editor.is_some();
        self.guest.keep(server);
        Ok(attached)
    }
}

impl Server {
    fn start(folder: &Path, name: &str) -> Result<Self, Error> {
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            listener.set_nonblocking(true)?;
            let listing = Listing::new(name, listener.local_addr()?.port());
            Ok((listener, listing.map_err(|error| std::io::Error::other(error.to_string()))?))
        };
        let (listener, listing) = listen().map_err(|error: std::io::Error| {
            Error::Unavailable(format!("the game cannot listen for the editor: {error}; allow it to use 127.0.0.1"))
        })?;
        Ok(Self { listener, _file: listing.publish(folder)?, listing, ungreeted: VecDeque::new(), editor: None })
    }

    /// Returns a connection that has just presented the token. One that presents anything else is closed without a
    /// reply.
    fn accept_editor(&mut self) -> Option<Socket> {
        let arrivals = self.listener.incoming().take(ACCEPTS_PER_CALL).map_while(Result::ok);
        self.ungreeted.extend(arrivals.filter_map(|stream| Socket::new(stream).ok()));
        let mut accepted = None;
        for _ in 0..self.ungreeted.len() {
            let Some(mut socket) = self.ungreeted.pop_front() else { break };
            match socket.greeting() {
                Ok(None) => self.ungreeted.push_back(socket),
                Ok(Some(received)) if is_greeting(&received, &self.listing.token) => {
                    socket.queue_bytes(&greeting(&self.listing.game_token));
                    accepted = Some(socket);
                }
                _ => {}
            }
        }
        self.ungreeted.drain(..self.ungreeted.len().saturating_sub(MOST_UNGREETED));
        accepted
    }
}
