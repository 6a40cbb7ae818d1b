//! Compiles a graph again when its file or one of its includes changes.

mod watcher;

pub use watcher::FileWatcher;

use crate::{Diagnostics, Program, Source};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

const INTERVAL: Duration = Duration::from_millis(100);

enum Message {
    FilesChanged,
    Stop,
}

type Loaded = Result<Program, Diagnostics>;

/// Each file that a load asked for, with its text if it could be read.
type Seen = Vec<(PathBuf, Option<Source>)>;

/// Compiles a graph again, on a thread of its own, whenever its file or one that it includes changes.
///
/// ```no_run
/// # use affectgraph::{Reloader, Tick, World};
/// let (program, reloader) = Reloader::load("mind.ron")?;
/// let mut world = World::new(program, Tick::per_second(60))?;
/// // In each frame:
/// match reloader.poll() {
///     Some(Ok(program)) => println!("{}", world.reload(program)?),
///     Some(Err(faults)) => eprintln!("{faults}"),
///     None => {}
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reloader {
    latest: Arc<Mutex<Option<Loaded>>>,
    messages: Sender<Message>,
}

impl Reloader {
    /// Loads a graph as [`Program::load`] does, and begins to watch it.
    pub fn load(path: impl AsRef<Path>) -> Result<(Program, Self), Diagnostics> {
        let path = path.as_ref().to_owned();
        let (program, mut seen) = load(&path);
        let program = program?;
        let (messages, inbox) = mpsc::channel();
        let latest = Arc::new(Mutex::new(None));
        let reloader = Self { latest: latest.clone(), messages: messages.clone() };
        thread::spawn(move || {
            loop {
                let files: Vec<PathBuf> = seen.iter().map(|(file, _)| file.clone()).collect();
                let messages = messages.clone();
                let _watcher = FileWatcher::new(&files, INTERVAL, move || _ = messages.send(Message::FilesChanged));
                // The files are compared once the watcher is there, so that no change falls between two watchers.
                if seen.iter().any(|(file, text)| Source::open(file).ok() != *text) {
                    let program;
                    (program, seen) = load(&path);
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(program);
                } else if !matches!(inbox.recv(), Ok(Message::FilesChanged)) {
                    return;
                }
            }
        });
        Ok((program, reloader))
    }

    /// The outcome of the latest change since the last call, if there was one. It never waits for a file.
    pub fn poll(&self) -> Option<Result<Program, Diagnostics>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Drop for Reloader {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

fn load(path: &Path) -> (Loaded, Seen) {
    let mut seen = Seen::new();
    let mut open = |path: &Path| {
        let source = Source::open(path);
        seen.push((path.to_owned(), source.as_ref().ok().cloned()));
        source
    };
    (open(path).and_then(|source| Program::read_with(&source, open)), seen)
}
