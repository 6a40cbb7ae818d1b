//! Serves one attached editor, a bounded number of requests in each frame.

use super::{
    protocol::{Answer, REPLY_BYTES, REQUEST_BYTES, Request},
    requests,
    socket::Socket,
};
use crate::{Id, Program, World};
use std::{
    io::{self, ErrorKind},
    thread::{self, JoinHandle},
};

const REQUESTS_PER_CALL: usize = 16;
/// With more than this unsent, no request is read, so an editor that never reads costs no more memory.
const BACKLOG_BYTES: usize = 64 << 10;
/// Room for the message's own bytes around a recording.
const WRAPPING_BYTES: usize = 16;

pub struct Session {
    socket: Socket,
    sent_program: Option<Program>,
    /// An edited graph that is compiling on another thread.
    pub compiling: Option<JoinHandle<Result<Program, String>>>,
}

impl Session {
    pub fn new(socket: Socket) -> Self {
        Self { socket, sent_program: None, compiling: None }
    }

    /// An error means that the editor is gone, or has broken the protocol.
    pub fn serve(&mut self, world: &mut World) -> io::Result<()> {
        self.socket.flush()?;
        if self.socket.backlog() > BACKLOG_BYTES {
            return Ok(());
        }
        let sent = self.sent_program.as_ref();
        if sent.is_none_or(|sent| !std::ptr::eq(sent.graph(), world.program().graph())) {
            self.socket.queue(&Answer::Graph(world.program().graph().flattened().to_ron()));
            self.sent_program = Some(world.program().clone());
        }
        if let Some(compiled) = self.compiling.take_if(|compiling| compiling.is_finished()) {
            let compiled = compiled.join().unwrap_or_else(|_| Err("the game cannot compile it".into()));
            self.socket.queue(&Answer::Edited(compiled.and_then(|program| swap(world, program))));
            self.sent_program = Some(world.program().clone());
        }
        for _ in 0..REQUESTS_PER_CALL {
            if self.socket.backlog() > BACKLOG_BYTES {
                break;
            }
            let Some(request) = self.socket.receive(REQUEST_BYTES)? else { break };
            let is_heavy = matches!(request, Request::Search { .. } | Request::Relate { .. } | Request::Pull);
            if let Some(answer) = self.answer(world, request)? {
                self.socket.queue(&answer);
            }
            if is_heavy {
                break;
            }
        }
        self.socket.flush()
    }

    fn answer(&mut self, world: &mut World, request: Request) -> io::Result<Option<Answer>> {
        Ok(match request {
            Request::Look { who, actor, why, toward, listed } => Some(Answer::CharacterState(requests::look(
                world,
                Id(who),
                actor.map(Id),
                why,
                toward.map(Id),
                &listed,
            ))),
            Request::Relate { around, node } => {
                Some(Answer::Relationships(requests::relate(world, Id(around), node.as_deref())))
            }
            Request::Search { text, from } => Some(requests::search(world, &text, from)),
            Request::Fire(event) => requests::fire(world, &event).err().map(Answer::Failed),
            Request::Set { who, node, value } => requests::set(world, who, &node, value).err().map(Answer::Failed),
            Request::Edit(_) if self.compiling.is_some() => return Err(ErrorKind::InvalidData.into()),
            Request::Edit(text) => {
                self.compiling = Some(thread::Builder::new().spawn(move || super::compile(&text))?);
                None
            }
            Request::Pull => Some(Answer::Recording(recording(world).map(Into::into))),
        })
    }
}

fn swap(world: &mut World, program: Program) -> Result<(), String> {
    if !program.shares_ids_with(world.program()) {
        return Err("a change to the list of nodes, states or details needs a hot reload from the file".into());
    }
    world.reload(program).map(drop).map_err(|error| error.to_string())
}

fn recording(world: &mut World) -> Result<Vec<u8>, String> {
    match world.recent_recording() {
        Some(bytes) if bytes.len() <= REPLY_BYTES - WRAPPING_BYTES => Ok(bytes),
        Some(_) => Err(format!("the recording is over {} MB; give record_recent a shorter span", REPLY_BYTES >> 20)),
        None => Err("the game keeps no rolling recording; have it call record_recent".into()),
    }
}
