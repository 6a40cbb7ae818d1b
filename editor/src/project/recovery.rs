//! A copy of unsaved work that outlives a crash.
//!
//! Each editor holds a lock beside its copy. The system lets go of the lock when the process ends, so a copy whose lock
//! can be taken was left by a crash.

use super::{Failure, Project, file::Content, open::ron_files};
use crate::{
    Draft,
    document::{ScenarioDraft, casts::CastDraft, includes::GraphLocation},
    studio::Studio,
};
use affectgraph::{Cast, Source, graph::Graph, lab::Scenario};
use affectgraph_models::Model;
use serde::{Deserialize, Serialize};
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

#[derive(Serialize, Deserialize)]
struct Snapshot {
    title: String,
    #[serde(rename = "has_home")]
    has_file: bool,
    /// The shipped model that holds its includes.
    #[serde(default)]
    model: Option<String>,
    graph: StoredFile,
    scenarios: Vec<StoredFile>,
    #[serde(default)]
    casts: Vec<StoredFile>,
    current: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: Option<PathBuf>,
    /// The file as it was last read or written, to tell whether it has changed since.
    saved: Option<String>,
    edited: String,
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

impl Snapshot {
    fn of(project: &Project, draft: &Draft) -> Self {
        let store = |path: Option<&Path>, content: Content| {
            let file = path.and_then(|path| project.files.get(path));
            let edited = content.write(Path::new(""), file).text().to_owned();
            StoredFile { path: path.map(Path::to_owned), saved: file.map(|file| file.text.text().to_owned()), edited }
        };
        let scenario = |draft: &ScenarioDraft| store(draft.path.as_deref(), Content::Scenario(draft.scenario.clone()));
        // The text of a recorded scenario would play as another story.
        let is_written = |draft: &&ScenarioDraft| !draft.scenario.is_recorded();
        let unnamed = if draft.graph.name.is_empty() { "an untitled graph" } else { &draft.graph.name };
        Self {
            title: project.path().map_or(unnamed.to_owned(), |path| path.display().to_string()),
            has_file: project.has_file,
            model: draft.location.model.map(|model| model.name.to_owned()),
            graph: store(Some(&project.graph_path), Content::Graph(draft.graph.clone())),
            scenarios: draft.scenarios.iter().filter(is_written).map(scenario).collect(),
            casts: draft.casts.iter().map(|it| store(Some(&it.path), Content::Cast(it.cast.clone()))).collect(),
            current: draft.scenarios[..draft.current].iter().filter(is_written).count(),
        }
    }
}

impl StoredFile {
    fn source(&self, text: &str) -> Source {
        Source::new(self.path.clone().unwrap_or_default().display().to_string(), text)
    }
}

impl CrashBackup {
    pub fn title(&self) -> &str {
        &self.snapshot.title
    }

    /// The work as it was, unsaved. No file of the project is written.
    pub fn restore(&self) -> Result<(Project, Studio), Failure> {
        let Snapshot { has_file, model, graph, scenarios, casts, current, .. } = &self.snapshot;
        let saved = graph.source(graph.saved.as_ref().unwrap_or(&graph.edited));
        let (path, model) = (graph.path.clone().unwrap_or_default(), model.as_deref().and_then(Model::named));
        let (mut project, mut draft) = Project::with_graph(GraphLocation { path, model }, *has_file, saved)?;
        draft.graph = Graph::read(&graph.source(&graph.edited))?.into();
        draft.load_includes();
        let sandbox = std::mem::take(&mut draft.scenarios);
        for kept in scenarios {
            if let Some((path, saved)) = kept.path.as_ref().zip(kept.saved.as_ref()) {
                project.folders.extend(path.parent().filter(|_| *has_file).map(Path::to_owned));
                project.track(path.clone(), kept.source(saved), Scenario::read(&kept.source(saved))?);
            }
            let scenario = Scenario::read(&kept.source(&kept.edited))?.into();
            draft.scenarios.push(ScenarioDraft { path: kept.path.clone(), scenario });
        }
        for kept in casts {
            let path = kept.path.clone().unwrap_or_default();
            kept.saved.as_ref().map(|saved| project.track_cast(path.clone(), kept.source(saved))).transpose()?;
            draft.casts.push(CastDraft { path, cast: Cast::read(&kept.source(&kept.edited))?.into() });
        }
        if draft.scenarios.is_empty() {
            draft.scenarios = sandbox;
        }
        draft.current = (*current).min(draft.scenarios.len() - 1);
        if !has_file && draft.graph.includes.is_empty() {
            super::recording::drop_prefixes(&mut draft);
        }
        let mut studio = Studio::new(draft);
        project.check_disk(&mut studio);
        Ok((project, studio))
    }

    pub fn discard(self) {
        remove(&self.path, self.lock);
    }
}
