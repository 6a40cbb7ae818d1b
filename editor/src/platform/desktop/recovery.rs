//! A copy of unsaved work that outlives a crash.
//!
//! Each editor holds a lock beside its copy. The system lets go of the lock when the process ends, so a copy whose lock
//! can be taken was left by a crash.

use crate::{
    Draft,
    project::{Failure, Project, Snapshot, ron_files},
    studio::Studio,
};
use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::UNIX_EPOCH,
};

/// This editor's backup. Dropping it leaves the file, since a panic drops it too.
pub struct Recovery {
    path: PathBuf,
    lock: Option<fs::File>,
    writing: Option<JoinHandle<Result<(), Failure>>>,
}

/// The backup of an editor that crashed. No other editor offers it while this is held.
pub struct CrashBackup {
    path: PathBuf,
    lock: fs::File,
    snapshot: Snapshot,
}

fn lock(copy: &Path) -> std::io::Result<fs::File> {
    let file = fs::File::options().write(true).create(true).truncate(false).open(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(copy: &Path, lock: fs::File) {
    _ = fs::remove_file(copy);
    drop(lock);
    _ = fs::remove_file(copy.with_extension("lock"));
}

impl Recovery {
    /// Nothing is written in `folder` until there is something to keep.
    pub fn new(folder: &Path) -> Self {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { path: folder.join(format!("{now}-{}.ron", std::process::id())), lock: None, writing: None }
    }

    /// The newest copy in `folder` that no running editor owns.
    pub fn crash_backup(folder: &Path) -> Option<CrashBackup> {
        ron_files(folder).into_iter().rev().find_map(|path| {
            let lock = lock(&path).ok()?;
            let snapshot = ron::from_str(&fs::read_to_string(&path).ok()?).ok()?;
            Some(CrashBackup { path, lock, snapshot })
        })
    }

    /// Starts writing a copy, on another thread. The error may be that of the copy before.
    pub fn write_backup(&mut self, project: &Project, draft: &Draft) -> Result<(), Failure> {
        let before = self.finish();
        if self.lock.is_none() {
            let folder = self.path.parent().unwrap_or(&self.path);
            let locked = fs::create_dir_all(folder).and_then(|()| lock(&self.path));
            self.lock = Some(locked.map_err(|error| Failure(format!("{}: {}", folder.display(), error.kind())))?);
        }
        let (path, project, draft) = (self.path.clone(), project.clone(), draft.clone());
        self.writing = Some(thread::spawn(move || {
            let text = ron::to_string(&Snapshot::of(&project, &draft)).map_err(|error| Failure(error.to_string()))?;
            Ok(affectgraph::files::save(path, text.as_bytes())?)
        }));
        before
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        let interrupted = |_| Err(Failure("the writing stopped halfway".into()));
        self.writing.take().map_or(Ok(()), |writing| writing.join().unwrap_or_else(interrupted))
    }

    /// Removes the copy, once the work is saved or given up.
    pub fn clear(&mut self) {
        _ = self.finish();
        if let Some(lock) = self.lock.take() {
            remove(&self.path, lock);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        _ = self.finish();
    }
}

impl CrashBackup {
    pub fn title(&self) -> &str {
        &self.snapshot.title
    }

    pub fn restore(&self) -> Result<(Project, Studio), Failure> {
        self.snapshot.restore()
    }

    pub fn discard(self) {
        remove(&self.path, self.lock);
    }
}
