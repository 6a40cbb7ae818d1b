//! Stands in for the socket between a game and an editor.

use crate::{joined, pieces, stir::IDS};
use affectgraph::{
    Program,
    attach::{Connection, RemoteEvent, fuzzing},
    graph::Detail,
    lab::directed_nodes,
};
use std::{
    io::{self, Cursor, ErrorKind, Read, Write},
    sync::{Arc, Mutex},
};

#[derive(Clone, Default)]
pub struct Pipe {
    heard: Cursor<Vec<u8>>,
    said: Arc<Mutex<Vec<u8>>>,
}

impl Pipe {
    /// Each piece of the input is a message. The last gets no length, so that the framing is tried too.
    pub fn hearing(input: &[u8]) -> Self {
        let pieces = pieces(input);
        let (last, messages) = pieces.split_last().unwrap();
        let framed = messages.iter().flat_map(|message| [&(message.len() as u32).to_le_bytes()[..], message].concat());
        Self { heard: Cursor::new(framed.chain(last.iter().copied()).collect()), ..Self::default() }
    }

    /// What was written to it or to a clone, as an input for the other side.
    pub fn said(&self) -> Vec<u8> {
        let (said, mut messages) = (self.said.lock().unwrap(), Vec::new());
        let mut rest = &said[..];
        while let Some((length, after)) = rest.split_first_chunk() {
            let Some((message, after)) = after.split_at_checked(u32::from_le_bytes(*length) as usize) else { break };
            messages.push(message);
            rest = after;
        }
        messages.push(&[]);
        joined(&messages)
    }
}

impl Read for Pipe {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        Some(self.heard.read(into)?).filter(|count| *count > 0).ok_or(ErrorKind::WouldBlock.into())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.said.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fuzzing::Stream for Pipe {}

/// Serves some frames of a game, and returns what the game said.
pub fn serve(world: &mut affectgraph::World, requests: &[u8]) -> Vec<u8> {
    let pipe = Pipe::hearing(requests);
    let mut frame = fuzzing::serve(pipe.clone());
    world.record_recent(std::time::Duration::from_secs(60));
    for _ in 0..4 {
        if !frame(world) {
            break;
        }
        world.step();
    }
    pipe.said()
}

/// What an editor might ask of a [stirred](crate::stir::stirred) world, on each of a few visits.
pub fn visits(program: &Program) -> Vec<Vec<u8>> {
    let visit = |ask: &dyn Fn(&mut Connection)| {
        let pipe = Pipe::default();
        let mut editor = fuzzing::connect(pipe.clone());
        editor.look(IDS[0], Some(IDS[1]), None);
        ask(&mut editor);
        editor.poll().unwrap();
        pipe.said()
    };
    let nodes = Vec::from_iter(program.nodes().map(|(name, _)| name));
    let stirring = visit(&|editor| {
        for (stimulus, _) in program.stimuli().take(3) {
            let event = RemoteEvent::new(stimulus, IDS[0]).actor(IDS[1]);
            editor.fire(program.graph().node(stimulus).unwrap().details().fold(event, |event, detail| match detail {
                (name, Detail::Number(_)) => event.number(name, 0.5),
                (name, _) => event.subject(name, IDS[3]),
            }));
        }
        editor.set(IDS[0], nodes[0], 0.5);
        editor.search("#1", 0);
        nodes.iter().rev().step_by(nodes.len().div_ceil(10)).for_each(|node| editor.look(IDS[0], None, Some(node)));
    });
    let relating = visit(&|editor| {
        for node in directed_nodes(program).into_iter().take(3) {
            editor.look_toward(IDS[0], None, Some(node), Some(IDS[1]), &[node.to_owned()]);
            editor.relate(IDS[0], Some(node));
        }
        editor.relate(IDS[1], None);
    });
    vec![stirring, relating, visit(&|editor| editor.pull()), visit(&|editor| editor.edit(program).unwrap())]
}
