//! The game's end of the connection: it listens, and accepts an editor that presents the token.

use super::{
    discovery::Listing,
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

pub(crate) struct Server {
    listener: TcpListener,
    listing: Listing,
    _file: NamedTempFile,
    ungreeted: VecDeque<Socket>,
    editor: Option<Session>,
}

impl Server {
    /// Does one frame's work. Returns whether an editor is attached.
    pub fn serve(&mut self, world: &mut World) -> bool {
        // The latest editor wins, so that one that hangs keeps no other out.
        if let Some(socket) = self.accept_editor() {
            world.watch_for_tool(None);
            if !world.is_recording_recent() && world.ids().len() <= MOST_RECORDED {
                world.record_recent(REWIND);
            }
            self.editor = Some(Session::new(socket));
        }
        if self.editor.take_if(|editor| editor.serve(world).is_err()).is_some() {
            world.watch_for_tool(None);
        }
        self.editor.is_some()
    }

    pub fn start(folder: &Path, name: &str) -> Result<Self, Error> {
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
