//! Where a project comes from: a file, a shipped model or nothing.

use super::{
    Failure, Project, SANDBOX_FILE, SCENARIO_ENDING,
    file::{Content, File},
    file_name, insert_scenario,
    recording::Take,
};
use crate::{
    Draft,
    document::{ScenarioDraft, includes::GraphLocation},
    platform::disk::{self, resolve},
};
use affectgraph::{FileKind, Source, graph::Graph, lab::Scenario};
use affectgraph_models::{GRAPH_FILE, Model, SHOWCASE, STORY_FILE};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The `.ron` files directly in a folder, sorted.
pub fn ron_files(folder: &Path) -> Vec<PathBuf> {
    let is_ron = |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let mut paths: Vec<_> = disk::files_in(folder).filter(is_ron).collect();
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    paths
}

/// Failing that file, it plays the graph's story, or else its first scenario.
fn play_scenario(draft: &mut Draft, path: &Path) {
    let find =
        |end: &Path| draft.scenarios.iter().position(|it| it.path.as_ref().is_some_and(|path| path.ends_with(end)));
    draft.current = find(path).or_else(|| find(STORY_FILE.as_ref())).unwrap_or(0);
}

impl Project {
    /// A project with no file yet, in which `draft` counts as untouched.
    pub fn untitled(draft: &Draft) -> Self {
        let mut project = Self::empty(GRAPH_FILE.into(), false);
        let file = |(path, content): (&Path, Content)| (path.to_owned(), File::new(content.write(path, None), content));
        project.files = project.contents(draft).map(file).collect();
        project
    }

    /// The shipped model that opens when no file is given.
    pub fn showcase() -> Result<(Self, Draft), Failure> {
        Self::shipped(Model::named(SHOWCASE.0).ok_or(Failure("This build has no models.".into()))?)
    }

    /// A copy of a shipped model, with no file yet.
    pub fn shipped(model: &'static Model) -> Result<(Self, Draft), Failure> {
        Self::shipped_graph(model, GRAPH_FILE)
    }

    /// A copy of any graph among a model's files. It opens on its story, or else on its longest scenario.
    pub fn shipped_graph(model: &'static Model, file: &str) -> Result<(Self, Draft), Failure> {
        let graph = Source::new(file, model.file(file).unwrap_or_default());
        let (mut project, mut draft) =
            Self::with_graph(GraphLocation { path: file.into(), model: Some(model) }, false, graph)?;
        for (name, text) in model.files.iter().filter(|(name, _)| name.ends_with(SCENARIO_ENDING)) {
            let source = Source::new(*name, text);
            let scenario = Scenario::read(&source)?;
            if scenario.graph == file {
                insert_scenario(&mut draft, project.track(name.into(), source, scenario));
            }
        }
        project.load_casts(&mut draft);
        let longest = draft.scenarios.iter().filter_map(|draft| Some((draft.path.clone()?, &draft.scenario)));
        let longest = longest.max_by_key(|(path, scenario)| {
            (path.ends_with(STORY_FILE), path.ends_with(SHOWCASE.1), scenario.timeline.len())
        });
        if let Some((path, _)) = longest {
            play_scenario(&mut draft, &path);
        }
        Ok((project, draft))
    }

    /// Opens a graph, a scenario or a model's folder, with all the scenarios near it that play on that graph, or
    /// else a recording.
    pub fn open(path: &Path) -> Result<(Self, Draft), Failure> {
        let inside = path.join(GRAPH_FILE);
        let path = resolve(if disk::is_file(&inside) { &inside } else { path });
        if let Some(take) = Take::in_file(&path)? {
            return Ok(Self::of_take(take));
        }
        let source = disk::open(&path)?;
        let (mut project, mut draft);
        if source.kind()? == FileKind::Cast {
            let remedy = "Open the graph or a scenario that takes it, and then its Cast sheet.";
            return Err(Failure(format!("{} is a cast, which names no graph. {remedy}", file_name(&path))));
        } else if source.kind()? == FileKind::Scenario {
            let scenario = Scenario::read(&source)?;
            let graph_path = resolve(&scenario.graph_path(&path));
            let graph = disk::open(&graph_path)?;
            (project, draft) = Self::with_graph(GraphLocation { path: graph_path, model: None }, true, graph)?;
            project.folders.extend(path.parent().map(Path::to_owned));
            insert_scenario(&mut draft, project.track(path.clone(), source, scenario));
        } else {
            (project, draft) = Self::with_graph(GraphLocation { path: path.clone(), model: None }, true, source)?;
        }
        for scenario in project.find_scenarios(&draft) {
            insert_scenario(&mut draft, scenario);
        }
        project.load_casts(&mut draft);
        // A sandbox that was saved takes the place of the empty one.
        let is_sandbox =
            |scenario: &ScenarioDraft| scenario.path.as_ref().is_none_or(|path| path.ends_with(SANDBOX_FILE));
        if draft.scenarios.iter().filter(|scenario| is_sandbox(scenario)).count() > 1 {
            draft.scenarios.pop();
        }
        draft.scenarios.sort_by_key(|scenario| (is_sandbox(scenario), scenario.path.clone()));
        play_scenario(&mut draft, &path);
        Ok((project, draft))
    }

    pub(super) fn empty(graph_path: PathBuf, has_file: bool) -> Self {
        let folders: BTreeSet<_> = graph_path.parent().filter(|_| has_file).map(Path::to_owned).into_iter().collect();
        Self { graph_path, has_file, folders, ..Self::default() }
    }

    pub(super) fn with_graph(at: GraphLocation, has_file: bool, source: Source) -> Result<(Self, Draft), Failure> {
        let path = at.path.clone();
        let scenarios = vec![ScenarioDraft::sandbox(&file_name(&path))];
        let mut draft = Draft { scenarios, location: at, ..Draft::new(Graph::read(&source)?) };
        draft.load_includes();
        let mut project = Self::empty(path.clone(), has_file);
        project.files.insert(path, File::new(source, Content::Graph(draft.graph.clone())));
        Ok((project, draft))
    }

    pub(super) fn track(&mut self, path: PathBuf, source: Source, scenario: Scenario) -> ScenarioDraft {
        let scenario = Arc::new(scenario);
        self.files.insert(path.clone(), File::new(source, Content::Scenario(scenario.clone())));
        ScenarioDraft { path: Some(path), scenario }
    }

    /// Reads the scenarios of this graph that are not known yet.
    pub(super) fn find_scenarios(&mut self, draft: &Draft) -> Vec<ScenarioDraft> {
        let mut paths: Vec<_> = self.folders.iter().flat_map(|folder| ron_files(folder)).collect();
        paths.retain(|path| !self.files.contains_key(path) && self.contents(draft).all(|(known, _)| known != path));
        self.unreadable.clear();
        let mut found = Vec::new();
        for path in paths {
            let source = disk::open(&path);
            let is_scenario = source.as_ref().is_ok_and(|source| source.kind() == Ok(FileKind::Scenario));
            if !is_scenario && !file_name(&path).ends_with(SCENARIO_ENDING) {
                continue;
            }
            match source.and_then(|source| Ok((Scenario::read(&source)?, source))) {
                Ok((scenario, source)) if resolve(&scenario.graph_path(&path)) == self.graph_path => {
                    found.push(self.track(path, source, scenario));
                }
                Ok(_) => {}
                Err(faults) => self.unreadable.push(faults),
            }
        }
        found
    }
}
