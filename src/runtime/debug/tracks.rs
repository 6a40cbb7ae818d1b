//! The records that a recording has gathered. They are shared, so that a clone of a world can go on with them cheaply.

use crate::runtime::persist::stored::{Kind, RECORD_HEAD_BYTES, RecordedCall, Section, history_after};
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

/// Inputs are sealed into a record when they reach this many bytes.
const RECORD_BYTES: usize = 1 << 16;
/// Each take holds a snapshot, and dragging a weight in the editor begins many.
const TAKES_IN_A_REEL: usize = 8;

/// One record, with its length and checksums.
pub(crate) type Sealed = Arc<Vec<u8>>;

pub(crate) fn sealed(record: &Section) -> Sealed {
    let mut bytes = Vec::new();
    Kind::seal(&mut bytes, record);
    Arc::new(bytes)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks {
    pub(crate) whole: Option<Whole>,
    pub(crate) rolling: Option<Rolling>,
    /// The inputs since the last record, and the ticks after those.
    pending: Vec<u8>,
    pub(crate) steps: u64,
    pub(crate) neighbors: Vec<(u64, f32)>,
    /// The program's graph, once it has been written out.
    pub(crate) graph: Option<Arc<str>>,
}

/// A recording that the game appends to a file.
#[derive(Clone, Debug)]
pub(crate) struct Whole {
    pub undrained: Vec<Sealed>,
    /// The hash of the history that this world has drained.
    history: u64,
    /// The same for whichever of its clones was drained last, which is where the file stands.
    file: Arc<AtomicU64>,
}

impl Whole {
    pub fn new(beginning: Sealed) -> Self {
        Self { undrained: vec![beginning], history: 0, file: Arc::default() }
    }

    pub fn drain(&mut self) -> Vec<u8> {
        let before = self.history;
        self.history = self.undrained.iter().fold(before, |hash, it| history_after(hash, &it[RECORD_HEAD_BYTES..]));
        let mut bytes = Vec::new();
        match self.file.swap(self.history, Ordering::Relaxed) {
            0 => bytes = Kind::Recording.header(),
            file if file != before => Kind::seal(&mut bytes, &Section::Rewind(before)),
            _ => {}
        }
        self.undrained.drain(..).for_each(|record| bytes.extend_from_slice(&record));
        bytes
    }
}

/// Two reels of the same length. When the newer is full, the older is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Rolling {
    pub ticks: u64,
    pub older: Option<Reel>,
    pub newer: Reel,
    /// The ticks on the newer reel.
    pub filled: u64,
}

impl Rolling {
    pub fn file(&self) -> Vec<u8> {
        let (mut file, first) = (Kind::Recording.header(), self.older.as_ref().unwrap_or(&self.newer));
        let records = self.older.iter().chain([&self.newer]).flat_map(|reel| &reel.records);
        [&first.beginning].into_iter().chain(records).for_each(|record| file.extend_from_slice(record));
        file
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reel {
    /// The record from which it can be played, which is not needed after the reel before it.
    beginning: Sealed,
    records: Vec<Sealed>,
    /// Where each later take begins in `records`, and after how many of the reel's ticks.
    takes: Vec<(usize, u64)>,
}

impl Reel {
    pub fn new(beginning: Sealed) -> Self {
        Self { beginning, records: Vec::new(), takes: Vec::new() }
    }

    /// If that makes too many, the briefest of the earlier ones goes. No take needs another.
    pub fn add_take(&mut self, beginning: Sealed, filled: u64) {
        self.takes.push((self.records.len(), filled));
        self.records.push(beginning);
        let ticks = |index: &usize| self.takes[index + 1].1 - self.takes[*index].1;
        if self.takes.len() > TAKES_IN_A_REEL
            && let Some(briefest) = (0..TAKES_IN_A_REEL).min_by_key(ticks)
        {
            let dropped = self.records.drain(self.takes[briefest].0..self.takes[briefest + 1].0).len();
            self.takes.remove(briefest);
            self.takes[briefest..].iter_mut().for_each(|(start, _)| *start -= dropped);
        }
    }
}

impl Tracks {
    #[inline]
    pub(crate) fn note(&mut self, input: &RecordedCall) {
        self.note_steps();
        self.append(input);
        if self.pending.len() >= RECORD_BYTES {
            self.seal();
        }
    }

    #[inline]
    fn note_steps(&mut self) {
        if self.steps > 0 {
            let steps = RecordedCall::Steps(std::mem::take(&mut self.steps));
            self.append(&steps);
        }
    }

    #[inline]
    fn append(&mut self, input: &RecordedCall) {
        self.pending =
            postcard::to_extend(input, std::mem::take(&mut self.pending)).expect("stored types have known lengths");
    }

    /// Makes a record of what is pending.
    pub(crate) fn seal(&mut self) {
        self.note_steps();
        if !self.pending.is_empty() {
            let record = sealed(&Section::Inputs(&self.pending));
            self.whole.iter_mut().for_each(|whole| whole.undrained.push(record.clone()));
            self.rolling.iter_mut().for_each(|rolling| rolling.newer.records.push(record.clone()));
            self.pending.clear();
        }
    }
}
