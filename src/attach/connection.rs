//! The editor's end of the connection to a game.

use super::{
    Game, NamedSubject, RemoteCharacter, RemoteEvent,
    protocol::{Answer, REPLY_BYTES, REQUEST_BYTES, Request, Token, VERSION, greeting, is_greeting},
    socket::Socket,
};
use crate::{Error, Id, Program, lab::Relationships};
use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, TcpStream},
    time::Duration,
};

/// The operating system accepts connections even for a paused game, so this is reached only if its queue is full.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(500);

/// A connection to a running game. Requests are queued, and [`poll`](Self::poll) sends them and returns the replies.
pub struct Connection {
    socket: Socket,
    /// The token that the game must present. It is `None` once the game has.
    game_token: Option<Token>,
    program: Option<Program>,
    /// The edit that the game has yet to answer.
    proposed: Option<Program>,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Reply {
    /// What it runs, with any includes written in. It comes first, and whenever the game itself reloads.
    Program(Program),
    /// Answers [`look`](Connection::look). `None` if the game has no such character.
    Character(Option<Box<RemoteCharacter>>),
    /// Answers [`relate`](Connection::relate).
    Relationships(Relationships),
    /// Answers [`search`](Connection::search).
    Page(Page),
    /// Why a [`fire`](Connection::fire) or a [`set`](Connection::set) did nothing. One that works has no reply.
    Failed(String),
    /// Answers [`edit`](Connection::edit): the program that the game now runs, or why it does not.
    Edited(Result<Program, String>),
    /// Answers [`pull`](Connection::pull): the bytes of a [`Recording`](crate::lab::Recording), or why there are none.
    Recording(Result<Vec<u8>, String>),
}

/// Some of a game's characters.
#[derive(Clone, Debug)]
pub struct Page {
    /// The characters that match. It may be empty even though later pages have more.
    pub found: Vec<NamedSubject>,
    /// The `from` of the next page, or `None` at the end.
    pub next: Option<u64>,
    /// How many characters the game has in all.
    pub characters: u64,
}

impl Connection {
    /// Connects. An editor that was attached to the game is sent away.
    pub fn open(Game(game): &Game) -> Result<Self, Error> {
        if game.version != VERSION {
            return Err(Error::Unavailable(format!(
                "the game speaks version {} of the protocol, and this is {VERSION}; build both from one affectgraph",
                game.version
            )));
        }
        let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, game.port).into(), CONNECT_TIMEOUT);
        let mut socket = stream.and_then(Socket::new).map_err(|error| {
            Error::Unavailable(format!("the game cannot be reached: {}; check that it is running", error.kind()))
        })?;
        socket.queue_bytes(&greeting(&game.token));
        let mut connection = Self::over(socket, Some(game.game_token));
        connection.socket.flush().map_err(|error| connection.explain_error(&error))?;
        Ok(connection)
    }

    pub(super) fn over(socket: Socket, game_token: Option<Token>) -> Self {
        Self { socket, game_token, program: None, proposed: None }
    }

    /// Watches a character, in place of any other, and asks how it is. `why` is a node to explain.
    pub fn look(&mut self, who: Id, actor: Option<Id>, why: Option<&str>) {
        self.look_toward(who, actor, why, None, &[]);
    }

    /// The same, with each feeling read toward a subject, and `why` explained toward it if it can be. The nodes that
    /// are `listed` come with their values toward everyone, and the first of them with its reasons.
    pub fn look_toward(
        &mut self,
        who: Id,
        actor: Option<Id>,
        why: Option<&str>,
        subject: Option<Id>,
        listed: &[String],
    ) {
        let ([actor, toward], why) = ([actor, subject].map(|id| id.map(|id| id.0)), why.map(str::to_owned));
        self.socket.queue(&Request::Look { who: who.0, actor, why, toward, listed: listed.to_vec() });
    }

    /// Asks what those around a character feel toward one another in a node, and what they remember.
    pub fn relate(&mut self, around: Id, node: Option<&str>) {
        self.socket.queue(&Request::Relate { around: around.0, node: node.map(str::to_owned) });
    }

    /// Asks for the characters with this text in their names, in any case, or with this id. `from` is 0 or a page's `next`.
    pub fn search(&mut self, text: &str, from: u64) {
        self.socket.queue(&Request::Search { text: text.to_owned(), from });
    }

    pub fn fire(&mut self, event: RemoteEvent) {
        self.socket.queue(&Request::Fire(event));
    }

    /// Sets a character's node. A game that sets it too has the last word.
    pub fn set(&mut self, who: Id, node: &str, value: f32) {
        self.socket.queue(&Request::Set { who: who.0, node: node.to_owned(), value });
    }

    /// Asks the game to run another program, which has to [share ids](Program::shares_ids_with) with its own.
    /// It fails if the last edit has not been answered, or the graph is too large to send.
    pub fn edit(&mut self, program: &Program) -> Result<(), Error> {
        if self.proposed.is_some() {
            return Err(Error::Unavailable("the game has not answered the last edit; wait for its reply".into()));
        }
        let text = program.graph().flattened().to_ron();
        if text.len() + size_of::<u64>() > REQUEST_BYTES {
            let most = REQUEST_BYTES >> 20;
            return Err(Error::Unavailable(format!("a graph of over {most} MB needs a hot reload from the file")));
        }
        self.socket.queue(&Request::Edit(text));
        self.proposed = Some(program.clone());
        Ok(())
    }

    /// Asks for the game's rolling recording.
    pub fn pull(&mut self) {
        self.socket.queue(&Request::Pull);
    }

    /// The next reply, if one has come. It never waits. After an error the connection is of no more use.
    pub fn poll(&mut self) -> Result<Option<Reply>, Error> {
        let answer = self.exchange().map_err(|error| self.explain_error(&error))?;
        answer.map(|answer| self.decode_answer(answer)).transpose()
    }

    fn exchange(&mut self) -> io::Result<Option<Answer>> {
        self.socket.flush()?;
        if let Some(game_token) = &self.game_token {
            let Some(received) = self.socket.greeting()? else { return Ok(None) };
            if !is_greeting(&received, game_token) {
                return Err(ErrorKind::InvalidData.into());
            }
            self.game_token = None;
        }
        self.socket.receive(REPLY_BYTES)
    }

    fn decode_answer(&mut self, answer: Answer) -> Result<Reply, Error> {
        Ok(match answer {
            Answer::Graph(text) => {
                let program = super::compile(&text).map_err(|cause| {
                    Error::Unavailable(format!(
                        "the game's graph cannot be read: {cause}; build both from one affectgraph"
                    ))
                })?;
                Reply::Program(self.program.insert(program).clone())
            }
            Answer::CharacterState(None) => Reply::Character(None),
            Answer::CharacterState(Some(state)) => {
                let character = self.program.as_ref().and_then(|program| RemoteCharacter::of(*state, program));
                Reply::Character(Some(character.ok_or_else(garbled)?.into()))
            }
            Answer::Page { found, next, characters } => {
                Reply::Page(Page { found: found.into_iter().map(NamedSubject::of).collect(), next, characters })
            }
            Answer::Relationships(all) => {
                Reply::Relationships(Some(all).filter(Relationships::is_sound).ok_or_else(garbled)?)
            }
            Answer::Failed(cause) => Reply::Failed(cause),
            Answer::Edited(outcome) => {
                let proposed = self.proposed.take().ok_or_else(garbled)?;
                Reply::Edited(outcome.map(|()| self.program.insert(proposed).clone()))
            }
            Answer::Recording(bytes) => Reply::Recording(bytes.map(serde_bytes::ByteBuf::into_vec)),
        })
    }

    fn explain_error(&self, error: &io::Error) -> Error {
        match error.kind() {
            ErrorKind::InvalidData => garbled(),
            _ if self.game_token.is_some() => {
                Error::Unavailable("the game refused the token, or has ended; list the games again".into())
            }
            _ => Error::Unavailable("the game has ended, or another editor has attached to it".into()),
        }
    }
}

fn garbled() -> Error {
    Error::Unavailable("what the game sent makes no sense; attach again".into())
}
