//! Notices when files change on disk. It polls, which works on network drives and through a save by renaming.

use super::open::ron_files;
use affectgraph::Source;
use std::{
    collections::BTreeMap,
    hash::BuildHasher,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, SystemTime},
};

const INTERVAL: Duration = Duration::from_millis(500);

/// Its thread ends when it is dropped.
pub struct Watcher {
    changes: Receiver<()>,
    _alive: Sender<()>,
}

#[derive(Clone, Copy)]
struct Seen {
    stamp: Option<(SystemTime, u64)>,
    hash: u64,
}

/// A file is read again only if its time or its length has changed.
fn survey(folders: &[PathBuf], before: &BTreeMap<PathBuf, Seen>) -> BTreeMap<PathBuf, Seen> {
    let look = |path: PathBuf| {
        let stamp = path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok();
        let hash = || rustc_hash::FxBuildHasher.hash_one(Source::open(&path).ok().map(|text| text.to_bytes()));
        let hash = before.get(&path).filter(|seen| seen.stamp == stamp).map_or_else(hash, |seen| seen.hash);
        (path, Seen { stamp, hash })
    };
    folders.iter().flat_map(|folder| ron_files(folder)).map(look).collect()
}

impl Watcher {
    /// `wake` is called, on another thread, when a `.ron` file in these folders comes, goes or gets other bytes.
    pub fn new(folders: Vec<PathBuf>, wake: impl Fn() + Send + 'static) -> Self {
        let ((alive, dropped), (changed, changes)) = (mpsc::channel(), mpsc::channel());
        let mut before = survey(&folders, &BTreeMap::new());
        thread::spawn(move || {
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = survey(&folders, &before);
                let same =
                    now.keys().eq(before.keys()) && now.values().zip(before.values()).all(|(a, b)| a.hash == b.hash);
                if !same && changed.send(()).is_ok() {
                    wake();
                }
                before = now;
            }
        });
        Self { changes, _alive: alive }
    }

    /// Whether anything has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
