//! Notes every call that changes a world, so that the lab can play them again.

use super::{
    DetailValue, Event, Handle, World,
    stored::{Beginning, Given, Input, Kind, Record, StoredEvent},
};
use crate::{Error, compile::code::Limits};
use std::{sync::Arc, time::Duration};

/// Inputs are sealed into a record when they reach this many bytes.
const RECORD_BYTES: usize = 1 << 16;
/// Each take holds a snapshot, and dragging a weight in the editor begins many.
const TAKES_IN_A_REEL: usize = 8;

/// A clone of a world records nothing.
#[derive(Debug, Default)]
pub(crate) struct Recorder(Option<Box<Tracks>>);

impl Clone for Recorder {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Debug, Default)]
struct Tracks {
    /// The sealed bytes that the game has yet to drain.
    whole: Option<Vec<u8>>,
    rolling: Option<Rolling>,
    /// The inputs since the last record, and the ticks after those.
    pending: Vec<u8>,
    steps: u64,
    neighbors: Vec<(u64, f32)>,
    /// The program's graph, once it has been written out.
    graph: Option<Arc<str>>,
}

/// Two reels of the same length. When the newer is full, the older is dropped.
#[derive(Debug)]
struct Rolling {
    ticks: u64,
    older: Option<Reel>,
    newer: Reel,
    /// The ticks on the newer reel.
    filled: u64,
}

#[derive(Debug)]
struct Reel {
    /// The record from which it can be played, which is not needed after the reel before it.
    beginning: Vec<u8>,
    records: Vec<u8>,
    /// Where each later take begins in `records`, and after how many of the reel's ticks.
    takes: Vec<(usize, u64)>,
}

impl Reel {
    fn new(beginning: Vec<u8>) -> Self {
        Self { beginning, records: Vec::new(), takes: Vec::new() }
    }

    /// If that makes too many, the briefest of the earlier ones goes. No take needs another.
    fn add_take(&mut self, beginning: &[u8], filled: u64) {
        self.takes.push((self.records.len(), filled));
        self.records.extend(beginning);
        let ticks = |index: &usize| self.takes[index + 1].1 - self.takes[*index].1;
        if self.takes.len() > TAKES_IN_A_REEL
            && let Some(briefest) = (0..TAKES_IN_A_REEL).min_by_key(ticks)
        {
            let bytes = self.records.drain(self.takes[briefest].0..self.takes[briefest + 1].0).len();
            self.takes.remove(briefest);
            self.takes[briefest..].iter_mut().for_each(|(start, _)| *start -= bytes);
        }
    }
}

impl Tracks {
    #[inline]
    fn note(&mut self, input: &Input) {
        self.note_steps();
        self.append(input);
        if self.pending.len() >= RECORD_BYTES {
            self.seal();
        }
    }

    #[inline]
    fn note_steps(&mut self) {
        if self.steps > 0 {
            let steps = Input::Steps(std::mem::take(&mut self.steps));
            self.append(&steps);
        }
    }

    #[inline]
    fn append(&mut self, input: &Input) {
        self.pending =
            postcard::to_extend(input, std::mem::take(&mut self.pending)).expect("stored types have known lengths");
    }

    fn seal(&mut self) {
        self.note_steps();
        let files = self.whole.iter_mut().chain(self.rolling.as_mut().map(|rolling| &mut rolling.newer.records));
        files.filter(|_| !self.pending.is_empty()).for_each(|file| Kind::seal(file, &Record::Inputs(&self.pending)));
        self.pending.clear();
    }
}

impl World {
    /// Begins a recording of everything that is done to the world from now on, with its graph and its present state.
    /// [`drain_recording`](Self::drain_recording) hands over the bytes.
    pub fn record(&mut self) {
        let beginning = self.beginning();
        self.tracks().whole = Some([Kind::Recording.header(), beginning].concat());
    }

    /// The bytes that [`record`](Self::record) has gathered since the last call. Append them to one file, every second or
    /// so: after a crash, that opens up to the last call.
    pub fn drain_recording(&mut self) -> Vec<u8> {
        self.recorder.0.iter_mut().for_each(|tracks| tracks.seal());
        self.recorder.0.as_mut().and_then(|tracks| tracks.whole.as_mut()).map(std::mem::take).unwrap_or_default()
    }

    /// Keeps a recording of at least the last `span`, and at most twice that, in memory. It takes a snapshot once in each
    /// `span`. Of more than eight reloads or restores in one `span`, the briefest takes are dropped.
    /// It may run beside [`record`](Self::record).
    pub fn record_recent(&mut self, span: Duration) {
        let (ticks, beginning) = (self.tick_length().ticks_in(span.as_secs_f64()).max(1), self.beginning());
        self.tracks().rolling = Some(Rolling { ticks, older: None, newer: Reel::new(beginning), filled: 0 });
    }

    /// What [`record_recent`](Self::record_recent) holds now, as a whole file, or `None` if it was not called.
    pub fn recent_recording(&mut self) -> Option<Vec<u8>> {
        let tracks = self.recorder.0.as_mut()?;
        tracks.seal();
        let Rolling { older, newer, .. } = tracks.rolling.as_ref()?;
        let earlier = older.as_ref().map_or(&[][..], |reel| &reel.records);
        Some(
            [&Kind::Recording.header()[..], &older.as_ref().unwrap_or(newer).beginning, earlier, &newer.records]
                .concat(),
        )
    }

    /// Ends both kinds of recording, and drops what has not been taken.
    pub fn stop_recording(&mut self) {
        self.recorder.0 = None;
    }

    /// Gives a character or a thing the name by which tools show it. It changes nothing else, and no snapshot holds it.
    pub fn set_name(&mut self, subject: Handle, name: &str) -> Result<(), Error> {
        self.roster.subject(subject)?;
        self.note_input(|| Input::Name { id: subject.id().0, name });
        self.roster.names.insert(subject.id(), name.into());
        Ok(())
    }

    /// The name that [`set_name`](Self::set_name) gave.
    pub fn name(&self, subject: Handle) -> Option<&str> {
        self.roster.names.get(&subject.id()).map(|name| &**name)
    }

    #[cfg(feature = "attach")]
    pub(crate) fn is_recording_recent(&self) -> bool {
        self.recorder.0.as_ref().is_some_and(|tracks| tracks.rolling.is_some())
    }

    fn tracks(&mut self) -> &mut Tracks {
        self.recorder.0.get_or_insert_default()
    }

    /// Seals what is pending, and returns a record from which the rest can be played.
    fn beginning(&mut self) -> Vec<u8> {
        self.tracks().seal();
        let program = self.program.clone();
        let graph = self.tracks().graph.get_or_insert_with(|| program.graph().flattened().to_ron().into()).clone();
        let mut names: Vec<_> = self.roster.names.iter().map(|(id, name)| (id.0, &**name)).collect();
        names.sort_unstable();
        let mut record = Vec::new();
        Kind::seal(
            &mut record,
            &Record::Begin(Beginning { graph: &graph, snapshot: self.snapshot().as_bytes(), names }),
        );
        record
    }

    /// After the program or the whole state was replaced.
    pub(super) fn begin_take(&mut self) {
        let Some(tracks) = &mut self.recorder.0 else { return };
        tracks.graph = None;
        let (beginning, tracks) = (self.beginning(), self.tracks());
        tracks.whole.iter_mut().for_each(|file| file.extend(&beginning));
        tracks.rolling.iter_mut().for_each(|rolling| rolling.newer.add_take(&beginning, rolling.filled));
    }

    #[inline]
    pub(super) fn note_input<'a>(&mut self, input: impl FnOnce() -> Input<'a>) {
        if let Some(tracks) = &mut self.recorder.0 {
            tracks.note(&input());
        }
    }

    /// After they have run.
    #[inline]
    pub(super) fn note_steps(&mut self, ticks: u64) {
        let Some(tracks) = &mut self.recorder.0 else { return };
        tracks.steps += ticks;
        let Some(rolling) = &mut tracks.rolling else { return };
        rolling.filled += ticks;
        if rolling.filled >= rolling.ticks {
            let newer = Reel::new(self.beginning());
            if let Some(rolling) = &mut self.tracks().rolling {
                (rolling.older, rolling.filled) = (Some(std::mem::replace(&mut rolling.newer, newer)), 0);
            }
        }
    }

    /// After they have changed.
    #[inline]
    pub(super) fn note_neighbors(&mut self, row: usize) {
        let Some(tracks) = &mut self.recorder.0 else { return };
        let (mind, mut near) = (&self.crowd.minds[row], std::mem::take(&mut tracks.neighbors));
        near.clear();
        near.extend(mind.near.iter().map(|near| (near.id.0, near.nearness)));
        tracks.note(&Input::Neighbors { who: mind.id.0, near: near[..].into() });
        tracks.neighbors = near;
    }

    #[inline]
    pub(super) fn note_event(&mut self, event: &Event) {
        let id = |handle: Handle| handle.id().0;
        let given = |value: DetailValue| match value {
            DetailValue::Subject(subject) => Given::Subject(id(subject)),
            DetailValue::Number(number) => Given::Number(Limits::WIDEST.admit(number)),
        };
        self.note_input(|| {
            Input::Event(StoredEvent {
                stimulus: event.stimulus.0.position,
                intensity: Limits::WIDEST.admit(event.intensity),
                actor: event.actor.map(id),
                target: event.target.map(id),
                witnesses: event.witnesses.iter().copied().map(id).collect(),
                details: event.details.iter().map(|(detail, value)| (detail.0.position, given(*value))).collect(),
            })
        });
    }
}
