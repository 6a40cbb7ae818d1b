//! The recorded inputs that are no timeline entries: spawns, nearness, signals and the like.

use crate::{
    Error, Snapshot, World,
    runtime::{
        Matching,
        stored::{Input, Kind, State, decode},
    },
};
use std::{fmt, sync::Arc};

pub(crate) struct Backdrop {
    start: Snapshot,
    /// The start without its subjects, for its names and its clock.
    outline: State,
    /// They were checked when the recording was opened.
    inputs: Vec<u8>,
}

/// How far a playback has come in a backdrop.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    backdrop: Arc<Backdrop>,
    matching: Arc<Matching>,
    offset: usize,
    /// The step that the input at `offset` belongs to.
    step: u64,
}

impl Backdrop {
    pub fn new(start: Snapshot, state: State, inputs: Vec<u8>) -> Self {
        Self { start, outline: State { minds: Vec::new(), things: Vec::new(), notices: Vec::new(), ..state }, inputs }
    }
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Backdrop({} bytes)", self.inputs.len())
    }
}

impl Cursor {
    /// Puts a world in the state in which the recording began.
    pub fn start(backdrop: &Arc<Backdrop>, world: &mut World) -> Result<Self, Error> {
        world.restore(&backdrop.start)?;
        world.drain_outbox().for_each(drop);
        let matching = Arc::new(Matching::new(&backdrop.outline, world.program(), &world.tape));
        Ok(Self { backdrop: backdrop.clone(), matching, offset: 0, step: 0 })
    }

    /// The next step that has inputs.
    pub fn next_step(&self) -> Option<u64> {
        (self.offset < self.backdrop.inputs.len()).then_some(self.step)
    }

    /// Does the next input to a world, or passes over it, unless it lies after a step or is not before an offset.
    pub fn play(&mut self, step: u64, offset: usize, world: Option<&mut World>) -> bool {
        let rest = &self.backdrop.inputs[self.offset..];
        let is_due = self.step <= step && self.offset < offset;
        let Some((input, after)) = is_due.then(|| decode(Kind::Recording, rest).ok()).flatten() else { return false };
        self.offset += rest.len() - after.len();
        match (input, world) {
            (Input::Steps(ticks), _) => self.step += ticks,
            (input, Some(world)) => _ = world.reenact(input, &self.matching),
            (_, None) => {}
        }
        true
    }
}
