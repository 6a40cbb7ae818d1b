//! The user's files.

use crate::project::{Failure, file_name};
use affectgraph::{Diagnostics, FileKind, FileWatcher, Source, files, lab::Recording};
use egui::Context;
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

pub fn open(path: &Path) -> Result<Source, Diagnostics> {
    Source::open(path)
}

/// There is none in a file that is to be read as text.
pub fn recording(path: &Path) -> Result<Option<Recording>, Failure> {
    // A pipe can be read only once.
    match path.is_file().then(|| files::kind(path)) {
        Some(Ok(FileKind::Recording)) => Ok(Some(Recording::open(path)?)),
        Some(Ok(FileKind::Snapshot | FileKind::Save)) => Err(Failure(format!(
            "{} is a snapshot: one moment of a game, with no graph to run.\n\
             Open a recording instead. A game makes one with World::record or World::record_recent.",
            file_name(path)
        ))),
        _ => Ok(None),
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Diagnostics> {
    files::save(path, bytes)
}

pub fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_file())
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// A link that leads nowhere takes its name too.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn current_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.to_owned())
}

/// The absolute path, with links in its folder resolved. A linked file keeps its own name, beside its scenarios.
pub fn resolve(path: &Path) -> PathBuf {
    let path = absolute(path);
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
}

/// Notices when another program changes the files in some folders.
pub struct Watcher {
    changes: Receiver<()>,
    _watcher: FileWatcher,
}

impl Watcher {
    pub fn new(folders: &[PathBuf], context: &Context) -> Self {
        let (context, (sender, changes)) = (context.clone(), mpsc::channel());
        let _watcher = FileWatcher::new(folders, WATCH_INTERVAL, move || {
            _ = sender.send(());
            context.request_repaint();
        });
        Self { changes, _watcher }
    }

    pub fn take_change(&mut self) -> bool {
        self.changes.try_recv().is_ok()
    }
}
