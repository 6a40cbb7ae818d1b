//! Notes every call that changes a world, so that the lab can play them again.

use super::tracks::{Reel, Rolling, Sealed, Tracks, Whole, sealed};
use crate::{
    Error,
    compile::code::Limits,
    runtime::{
        events::event::{DetailValue, Event},
        persist::stored::{Beginning, Given, RecordedCall, Section, StoredEvent},
        storage::roster::Handle,
        world::World,
    },
};
use std::time::Duration;

impl World {
    /// Begins a recording of everything that is done to the world from now on, with its graph and its present state.
    /// [`drain_recording`](Self::drain_recording) hands over the bytes.
    pub fn record(&mut self) {
        let beginning = self.beginning();
        self.tracks().whole = Some(Whole::new(beginning));
    }

    /// The bytes that [`record`](Self::record) has gathered since the last call. Append them to one file, every second or
    /// so: after a crash, that opens up to the last call.
    ///
    /// A clone goes on with the recording. After a rollback to one, append its bytes to the same file.
    pub fn drain_recording(&mut self) -> Vec<u8> {
        self.recorder.iter_mut().for_each(|tracks| tracks.seal());
        self.recorder.as_mut().and_then(|tracks| tracks.whole.as_mut()).map(Whole::drain).unwrap_or_default()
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
        let tracks = self.recorder.as_mut()?;
        tracks.seal();
        tracks.rolling.as_ref().map(Rolling::file)
    }

    /// Ends both kinds of recording, and drops what has not been taken.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// Gives a character or a thing the name by which tools show it. It changes nothing else, and no snapshot holds it.
    pub fn set_name(&mut self, subject: Handle, name: &str) -> Result<(), Error> {
        self.roster.subject(subject)?;
        self.note_input(|| RecordedCall::Name { id: subject.id().0, name });
        self.roster.names.insert(subject.id(), name.into());
        Ok(())
    }

    /// The name that [`set_name`](Self::set_name) gave.
    pub fn name(&self, subject: Handle) -> Option<&str> {
        self.roster.names.get(&subject.id()).map(|name| &**name)
    }

    #[cfg(feature = "attach")]
    pub(crate) fn is_recording_recent(&self) -> bool {
        self.recorder.as_ref().is_some_and(|tracks| tracks.rolling.is_some())
    }

    fn tracks(&mut self) -> &mut Tracks {
        self.recorder.get_or_insert_default()
    }

    /// Seals what is pending, and returns a record from which the rest can be played.
    fn beginning(&mut self) -> Sealed {
        self.tracks().seal();
        let program = self.program.clone();
        let graph = self.tracks().graph.get_or_insert_with(|| program.graph().flattened().to_ron().into()).clone();
        let mut names: Vec<_> = self.roster.names.iter().map(|(id, name)| (id.0, &**name)).collect();
        names.sort_unstable();
        sealed(&Section::Begin(Beginning { graph: &graph, snapshot: self.snapshot().as_bytes(), names }))
    }

    /// After the program or the whole state was replaced.
    pub(crate) fn begin_take(&mut self) {
        let Some(tracks) = &mut self.recorder else { return };
        tracks.graph = None;
        let (beginning, tracks) = (self.beginning(), self.tracks());
        tracks.whole.iter_mut().for_each(|whole| whole.undrained.push(beginning.clone()));
        tracks.rolling.iter_mut().for_each(|rolling| rolling.newer.add_take(beginning.clone(), rolling.filled));
    }

    #[inline]
    pub(crate) fn note_input<'a>(&mut self, input: impl FnOnce() -> RecordedCall<'a>) {
        if let Some(tracks) = &mut self.recorder {
            tracks.note(&input());
        }
    }

    /// After they have run.
    #[inline]
    pub(crate) fn note_steps(&mut self, ticks: u64) {
        let Some(tracks) = &mut self.recorder else { return };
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
    pub(crate) fn note_neighbors(&mut self, row: usize) {
        let Some(tracks) = &mut self.recorder else { return };
        let (mind, mut near) = (&self.crowd.minds[row], std::mem::take(&mut tracks.neighbors));
        near.clear();
        near.extend(mind.near.iter().map(|near| (near.id.0, near.nearness)));
        tracks.note(&RecordedCall::Neighbors { who: mind.id.0, near: near[..].into() });
        tracks.neighbors = near;
    }

    #[inline]
    pub(crate) fn note_event(&mut self, event: &Event) {
        let id = |handle: Handle| handle.id().0;
        let given = |value: DetailValue| match value {
            DetailValue::Subject(subject) => Given::Subject(id(subject)),
            DetailValue::Number(number) => Given::Number(Limits::WIDEST.sanitize(number)),
        };
        self.note_input(|| {
            RecordedCall::Event(StoredEvent {
                stimulus: event.stimulus.0.position,
                intensity: Limits::WIDEST.sanitize(event.intensity),
                actor: event.actor.map(id),
                target: event.target.map(id),
                witnesses: event.witnesses.iter().copied().map(id).collect(),
                details: event.details.iter().map(|(detail, value)| (detail.0.position, given(*value))).collect(),
            })
        });
    }
}
