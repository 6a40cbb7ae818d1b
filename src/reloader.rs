//! Watches a graph's file and its includes. It polls, which works on network drives and through a save by renaming.

use crate::{Diagnostics, Program, Source};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

const INTERVAL: Duration = Duration::from_millis(150);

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
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Reloader {
    /// Loads a graph as [`Program::load`] does, and begins to watch it.
    pub fn load(path: impl AsRef<Path>) -> Result<(Program, Self), Diagnostics> {
        let path = path.as_ref().to_owned();
        let (program, mut loaded) = load(&path);
        let (program, (alive, dropped), latest) = (program?, mpsc::channel(), Arc::new(Mutex::new(None)));
        let reloader = Self { latest: latest.clone(), _alive: alive };
        thread::spawn(move || {
            let mut before = loaded.clone();
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now: Seen = loaded.iter().map(|(path, _)| (path.clone(), Source::open(path).ok())).collect();
                // A file that is still being written is left until it has stood for one interval.
                if now != loaded && now == before {
                    let program;
                    (program, loaded) = load(&path);
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(program);
                }
                before = now;
            }
        });
        Ok((program, reloader))
    }

    /// The outcome of the latest change since the last call, if there was one. It never waits for a file.
    pub fn poll(&self) -> Option<Result<Program, Diagnostics>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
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
