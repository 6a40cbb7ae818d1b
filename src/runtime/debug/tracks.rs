//! The records that a recording has gathered. They are shared, so that a clone of a world can go on with them cheaply.

use crate::runtime::stored::{Kind, RECORD_HEAD_BYTES, Section, history_after};
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

/// Each take holds a snapshot, and dragging a weight in the editor begins many.
const TAKES_IN_A_REEL: usize = 8;

/// One record, with its length and checksums.
pub(crate) type Sealed = Arc<Vec<u8>>;

pub(crate) fn sealed(record: &Section) -> Sealed {
    let mut bytes = Vec::new();
    Kind::seal(&mut bytes, record);
    Arc::new(bytes)
}

/// A recording that the game appends to a file.
#[derive(Clone, Debug)]
pub(crate) struct Whole {
    pub undrained: Vec<Sealed>,
    /// The hash of the history that this world has drained.
    history: u64,
    /// The hash of the history at the end of the file, shared with every clone of the world.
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
    older: Option<Reel>,
    pub newer: Reel,
    /// The ticks on the newer reel.
    pub filled: u64,
}

impl Rolling {
    pub fn new(ticks: u64, beginning: Sealed) -> Self {
        Self { ticks, older: None, newer: Reel::new(beginning), filled: 0 }
    }

    pub fn next_reel(&mut self, beginning: Sealed) {
        (self.older, self.filled) = (Some(std::mem::replace(&mut self.newer, Reel::new(beginning))), 0);
    }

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
    pub records: Vec<Sealed>,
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
