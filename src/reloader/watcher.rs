//! Notices when files change on disk, for the [`Reloader`](super::Reloader) and the editor.

use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer_opt,
    notify::{self, PollWatcher, RecursiveMode},
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// Watches some files, and the `.ron` files in some folders, until it is dropped.
///
/// It uses notify's polling watcher. The system's own notifications miss changes on network drives and behind links,
/// and end when a folder is replaced.
#[derive(Debug)]
pub struct FileWatcher {
    _debouncer: Debouncer<PollWatcher>,
}

impl FileWatcher {
    /// Looks at the paths once in each `interval`, and calls `on_change` on another thread once a change has settled.
    ///
    /// A missing path is watched through its nearest existing folder, so make a new watcher after each change.
    pub fn new(paths: &[PathBuf], interval: Duration, mut on_change: impl FnMut() + Send + 'static) -> Self {
        let paths: Vec<PathBuf> = paths.iter().filter_map(|path| std::path::absolute(path).ok()).collect();
        let wanted = paths.clone();
        // A missing file is an error in every scan, besides the one event for its removal.
        let handler = move |batch: DebounceEventResult| {
            if let Ok(DebouncedEventBatch::Events(events)) = batch
                && events.iter().any(|event| event.kind == DebouncedEventKind::Any && concerns(&event.path, &wanted))
            {
                on_change();
            }
        };
        // A file that is still being written changes again within two scans.
        let config = Config::default()
            .with_timeout(2 * interval)
            .with_notify_config(notify::Config::default().with_poll_interval(interval));
        let mut debouncer = new_debouncer_opt(config, handler).expect("the system can start a thread");
        for path in &paths {
            path.ancestors().find(|path| debouncer.watcher().watch(path, RecursiveMode::NonRecursive).is_ok());
        }
        Self { _debouncer: debouncer }
    }
}

/// Whether `changed` is one of the wanted paths, a folder above one, or a `.ron` file in one.
fn concerns(changed: &Path, wanted: &[PathBuf]) -> bool {
    let is_ron = changed.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    wanted.iter().any(|path| path.starts_with(changed) || is_ron && changed.parent() == Some(path))
}
