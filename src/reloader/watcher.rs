//! Notices when files change on disk, for the [`Reloader`](super::Reloader) and the editor.

use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer_opt,
    notify::{self, PollWatcher, RecursiveMode},
};
use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

/// Watches some files, and the `.ron` files in some folders, until it is dropped.
///
/// It uses notify's polling watcher. The system's own notifications miss changes on network drives and behind links,
/// and end when a folder is replaced.
#[derive(Debug)]
pub struct FileWatcher {
    _debouncers: [Debouncer<PollWatcher>; 2],
}

impl FileWatcher {
    /// Looks at the paths once in each `interval`, and calls `on_change` on another thread once a change has settled.
    ///
    /// A missing path is watched through its nearest existing folder, so make a new watcher after each change.
    pub fn new(paths: &[PathBuf], interval: Duration, on_change: impl Fn() + Clone + Send + 'static) -> Self {
        let paths: Vec<PathBuf> = paths.iter().filter_map(|path| std::path::absolute(path).ok()).collect();
        let listed = paths.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let files = listed.filter(|path| is_ron(path)).chain(paths.clone()).filter(|path| path.is_file());
        let files: Vec<PathBuf> = files.collect();
        // Some file systems keep a file's time only to the second, so the files' contents are compared. A whole
        // folder's are not, since it may hold large files of other kinds.
        let (known, wanted) = (files.clone(), paths.clone());
        let is_new = move |changed: &Path| concerns(changed, &wanted) && !known.iter().any(|file| file == changed);
        let config = notify::Config::default().with_poll_interval(interval);
        let by_contents = watch(&files, config.clone().with_compare_contents(true), |_| true, on_change.clone());
        Self { _debouncers: [by_contents, watch(&paths, config, is_new, on_change)] }
    }
}

fn watch(
    paths: &[PathBuf],
    config: notify::Config,
    matters: impl Fn(&Path) -> bool + Send + 'static,
    on_change: impl Fn() + Send + 'static,
) -> Debouncer<PollWatcher> {
    // A missing file is an error in every scan, besides the one event for its removal.
    let handler = move |batch: DebounceEventResult| {
        if let Ok(DebouncedEventBatch::Events(events)) = batch
            && events.iter().any(|event| event.kind == DebouncedEventKind::Any && matters(&event.path))
        {
            on_change();
        }
    };
    // A file that is still being written changes again within two scans.
    let timeout = 2 * config.poll_interval().unwrap_or_default();
    let config = Config::default().with_timeout(timeout).with_notify_config(config);
    let mut debouncer = new_debouncer_opt(config, handler).expect("the system can start a thread");
    for path in paths {
        path.ancestors().find(|path| debouncer.watcher().watch(path, RecursiveMode::NonRecursive).is_ok());
    }
    debouncer
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Whether `changed` is one of the wanted paths, a folder above one, or a `.ron` file in one.
fn concerns(changed: &Path, wanted: &[PathBuf]) -> bool {
    wanted.iter().any(|path| path.starts_with(changed) || is_ron(changed) && changed.parent() == Some(path))
}
