//! Replays the inputs of a recording that are not events: spawns, nearness, signals and the like.

use crate::{
    Error, Snapshot, World,
    runtime::{
        Matching,
        stored::{Kind, RecordedCall, State, decode},
    },
};
use std::{fmt, sync::Arc};

pub(crate) struct RecordedInputs {
    start: Snapshot,
    /// The starting state without its subjects. It is kept for its node names and its clock.
    outline: State,
    /// The encoded inputs, which were checked when the recording was opened.
    bytes: Vec<u8>,
}

/// How far a playback has come through the recorded inputs.
#[derive(Clone, Debug)]
pub(crate) struct InputCursor {
    inputs: Arc<RecordedInputs>,
    matching: Arc<Matching>,
    offset: usize,
    /// The step that the input at `offset` belongs to.
    step: u64,
}

impl RecordedInputs {
    pub fn new(start: Snapshot, state: State, bytes: Vec<u8>) -> Self {
        Self { start, outline: State { minds: Vec::new(), things: Vec::new(), notices: Vec::new(), ..state }, bytes }
    }
}

impl fmt::Debug for RecordedInputs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "RecordedInputs({} bytes)", self.bytes.len())
    }
}

impl InputCursor {
    /// Puts a world in the state in which the recording began.
    pub fn start(inputs: &Arc<RecordedInputs>, world: &mut World) -> Result<Self, Error> {
        world.restore(&inputs.start)?;
        world.drain_outbox().for_each(drop);
        let matching = Arc::new(world.matching(&inputs.outline));
        Ok(Self { inputs: inputs.clone(), matching, offset: 0, step: 0 })
    }

    /// The next step that has inputs.
    pub fn next_step(&self) -> Option<u64> {
        (self.offset < self.inputs.bytes.len()).then_some(self.step)
    }

    /// Replays the next input, or skips it if there is no world. It does nothing and returns false if that input comes
    /// after `step`, or at or after `offset`.
    pub fn play(&mut self, step: u64, offset: usize, world: Option<&mut World>) -> bool {
        let rest = &self.inputs.bytes[self.offset..];
        let is_due = self.step <= step && self.offset < offset;
        let Some((input, after)) = is_due.then(|| decode(Kind::Recording, rest).ok()).flatten() else { return false };
        self.offset += rest.len() - after.len();
        match (input, world) {
            (RecordedCall::Steps(ticks), _) => self.step += ticks,
            (input, Some(world)) => _ = crate::runtime::replay(world, input, &self.matching),
            (_, None) => {}
        }
        true
    }
}
