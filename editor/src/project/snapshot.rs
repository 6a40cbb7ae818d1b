//! Unsaved work as one text, which recovery keeps.

use super::{Failure, Project, file::Content};
use crate::{
    Draft,
    document::{ScenarioDraft, casts::CastDraft, includes::GraphLocation},
    studio::Studio,
};
use affectgraph::{Cast, Source, graph::Graph, lab::Scenario};
use affectgraph_models::Model;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub title: String,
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

impl Snapshot {
    pub fn of(project: &Project, draft: &Draft) -> Self {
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

    /// The work as it was, unsaved. No file of the project is written.
    pub fn restore(&self) -> Result<(Project, Studio), Failure> {
        let Snapshot { has_file, model, graph, scenarios, casts, current, .. } = self;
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
}

impl StoredFile {
    fn source(&self, text: &str) -> Source {
        Source::new(self.path.clone().unwrap_or_default().display().to_string(), text)
    }
}
