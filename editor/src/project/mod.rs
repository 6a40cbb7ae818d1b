//! The files behind a draft: opening and saving them, and keeping up with other programs that change them.

mod casts;
mod changes;
mod disk;
mod file;
mod open;
mod recording;
mod save;
mod snapshot;

pub use open::ron_files;
pub use recording::Take;
pub use save::free_path;
pub use snapshot::Snapshot;

use crate::{
    Draft,
    document::{ScenarioDraft, named},
};
use affectgraph::Diagnostics;
use file::{Content, Disk, File};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

const SCENARIO_ENDING: &str = ".scenario.ron";
const SANDBOX_FILE: &str = "sandbox.scenario.ron";

#[derive(Clone, Default)]
pub struct Project {
    /// Like every path here, it is a bare file name until the project has been saved.
    graph_path: PathBuf,
    has_file: bool,
    /// Where scenarios are looked for.
    folders: BTreeSet<PathBuf>,
    /// What has been read or written. A new scenario is not here until it is saved.
    files: BTreeMap<PathBuf, File>,
    /// Scenarios and casts that could not be read.
    unreadable: Vec<Diagnostics>,
    take: Option<Take>,
}

/// Why something could not be opened or saved, in words for the user.
#[derive(Debug, PartialEq)]
pub struct Failure(pub String);

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self(faults.to_string())
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name that a project's folder can have on any system, and that needs no quotes in a shell.
pub fn folder_name(title: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    title.trim().to_lowercase().chars().map(plain).take(60).collect()
}

/// The sandbox needs no file until something is done in it.
fn is_sandbox_to_save(draft: &ScenarioDraft) -> bool {
    let mut unused = Arc::unwrap_or_clone(ScenarioDraft::sandbox(&draft.scenario.graph).scenario);
    named::bind_missing(&mut unused, &Vec::from_iter(draft.scenario.named.names().map(str::to_owned)));
    draft.is_sandbox() && *draft.scenario != unused
}

/// Adds a scenario before the sandbox, and returns its index. The same one goes on playing.
fn insert_scenario(draft: &mut Draft, scenario: ScenarioDraft) -> usize {
    let index = draft.scenarios.iter().position(ScenarioDraft::is_sandbox).unwrap_or(draft.scenarios.len());
    draft.scenarios.insert(index, scenario);
    draft.current += usize::from(draft.current >= index);
    index
}

impl Project {
    pub fn path(&self) -> Option<&Path> {
        self.has_file.then_some(&self.graph_path)
    }

    /// The graph's file, or else that of the recording that it was opened from.
    pub fn file(&self) -> Option<&Path> {
        self.path().or(self.take.as_ref().and_then(|take| take.file.as_deref()))
    }

    /// The folders that hold its files, and those that the graph includes.
    pub fn folders(&self, draft: &Draft) -> Vec<PathBuf> {
        let files = draft.included.files.iter().chain(draft.casts.iter().map(|cast| &cast.path));
        let included = files.filter(|file| file.has_root()).filter_map(|file| file.parent());
        let all: BTreeSet<_> = self.folders.iter().map(PathBuf::as_path).chain(included).collect();
        all.into_iter().map(Path::to_owned).collect()
    }

    /// Whether this file of the project has been read or written.
    pub fn has_written(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub fn has_unsaved(&self, draft: &Draft) -> bool {
        self.contents(draft).any(|(path, content)| self.is_unsaved(path, &content))
            || draft.scenarios.iter().any(is_sandbox_to_save)
    }

    /// What is wrong with the files that cannot be read as they are on disk. None of them is ever written.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostics> {
        let broken = self.files.values().filter_map(|file| match &file.disk {
            Disk::Broken(faults) => Some(faults),
            _ => None,
        });
        broken.chain(&self.unreadable)
    }

    /// The graph, and then each cast, and each scenario that has a path.
    fn contents<'a>(&'a self, draft: &'a Draft) -> impl Iterator<Item = (&'a Path, Content)> {
        let content = |it: &'a ScenarioDraft| Some((it.path.as_deref()?, Content::Scenario(it.scenario.clone())));
        let scenarios = draft.scenarios.iter().filter_map(content);
        let casts = draft.casts.iter().map(|it| (it.path.as_path(), Content::Cast(it.cast.clone())));
        [(self.graph_path.as_path(), Content::Graph(draft.graph.clone()))].into_iter().chain(casts).chain(scenarios)
    }

    fn is_unsaved(&self, path: &Path, content: &Content) -> bool {
        self.files.get(path).is_none_or(|file| matches!(file.disk, Disk::Missing) || file.saved != *content)
    }
}
