//! A graph with its scenarios, as they stand at one moment.

use super::{
    casts::CastDraft,
    includes::{GraphLocation, Included},
    names::{NameKind, Renames, rename_key},
    selection::Selection,
};
use affectgraph::{
    graph::{Edge, Graph, NameError, Node, check_name},
    lab::{CastMember, Scenario},
};
use std::{path::PathBuf, sync::Arc};

/// A clone shares whatever is not changed afterwards, so the history can keep one for each step.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub graph: Arc<Graph>,
    /// The scenarios beside the graph, and last the sandbox. There is always at least one.
    pub scenarios: Vec<ScenarioDraft>,
    /// The index of the scenario that is playing.
    pub current: usize,
    /// The shared casts. Those that a scenario takes are joined into it after each edit.
    pub casts: Vec<CastDraft>,
    pub location: GraphLocation,
    pub included: Arc<Included>,
    pub renames: Renames,
    /// Whether a recording's timeline has been edited. No file can hold that.
    pub recording_edited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioDraft {
    /// The sandbox has no file, and a recorded scenario never gets one.
    pub path: Option<PathBuf>,
    pub scenario: Arc<Scenario>,
}

impl ScenarioDraft {
    /// Two characters and an empty minute, for trying a graph out.
    pub fn sandbox(graph_file: &str) -> Self {
        let mut scenario = Scenario::new(graph_file);
        scenario.name = "Sandbox".into();
        scenario.cast = ["Ann", "Bo"].into_iter().map(|name| (name, CastMember::default())).collect();
        Self { path: None, scenario: Arc::new(scenario) }
    }

    pub fn is_sandbox(&self) -> bool {
        self.path.is_none() && !self.scenario.is_recorded()
    }

    pub fn title(&self) -> String {
        let file = self.path.as_ref().and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy();
        let stem = file.trim_end_matches(".ron").trim_end_matches(".scenario");
        if self.scenario.name.is_empty() { stem.into() } else { self.scenario.name.clone() }
    }
}

impl Draft {
    pub fn new(graph: Graph) -> Self {
        Self {
            graph: Arc::new(graph),
            scenarios: vec![ScenarioDraft::sandbox(affectgraph_models::GRAPH_FILE)],
            current: 0,
            casts: Vec::new(),
            location: GraphLocation { path: affectgraph_models::GRAPH_FILE.into(), model: None },
            included: Arc::default(),
            renames: Renames::default(),
            recording_edited: false,
        }
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        Arc::make_mut(&mut self.graph)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenarios[self.current].scenario
    }

    pub fn scenario_mut(&mut self) -> &mut Scenario {
        Arc::make_mut(&mut self.scenarios[self.current].scenario)
    }

    pub fn each_node_mut(&mut self, mut change: impl FnMut(&str, &mut Node)) {
        let graph = self.graph_mut();
        for name in graph.names().map(str::to_owned).collect::<Vec<_>>() {
            if let Some(node) = graph.node_mut(&name) {
                change(&name, node);
            }
        }
    }

    /// `change` gets the name of each edge's source.
    pub fn each_edge_mut(&mut self, mut change: impl FnMut(&str, &mut Edge)) {
        let graph = self.graph_mut();
        for (index, from) in graph.edges().map(|link| (link.index, link.from.to_owned())).collect::<Vec<_>>() {
            if let Some(edge) = graph.edge_mut(index) {
                change(&from, edge);
            }
        }
    }

    pub fn all_scenarios_mut(&mut self) -> impl Iterator<Item = &mut Scenario> {
        self.scenarios.iter_mut().map(|draft| Arc::make_mut(&mut draft.scenario))
    }

    /// Renames a node in the graph and in every scenario and cast.
    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        if old != new && self.included.node(old).is_some() {
            return Err(NameError::Included);
        }
        self.graph_mut().rename_node(old, new)?;
        self.all_scenarios_mut().for_each(|scenario| scenario.rename_node(old, new));
        self.all_casts_mut().for_each(|cast| cast.rename_node(old, new));
        self.renames.note(NameKind::Node, old, new);
        // A recording holds the node under its old name.
        if old != new && self.recorded().is_some() {
            self.remember_name(new, old);
        }
        Ok(())
    }

    /// Renames whatever is selected, and returns the selection under its new name.
    pub fn rename(&mut self, what: &Selection, new: &str) -> Result<Selection, NameError> {
        match what {
            Selection::Frame(old) => {
                rename_key(&mut self.graph_mut().layout.frames, old, new)?;
                Ok(Selection::Frame(new.to_owned()))
            }
            Selection::Subject(old) => self.rename_subject(old, new).map(|()| Selection::Subject(new.to_owned())),
            Selection::Archetype(old) => {
                check_name(new)?;
                rename_key(&mut self.graph_mut().archetypes, old, new)?;
                self.all_scenarios_mut().for_each(|scenario| scenario.rename_archetype(old, new));
                self.all_casts_mut().for_each(|cast| cast.rename_archetype(old, new));
                Ok(Selection::Archetype(new.to_owned()))
            }
            _ => self.rename_node(what.single_node().ok_or(NameError::Missing)?, new).map(|()| Selection::node(new)),
        }
    }

    pub fn recorded(&self) -> Option<&Arc<Scenario>> {
        self.scenarios.iter().map(|draft| &draft.scenario).find(|scenario| scenario.is_recorded())
    }

    /// Renames a character or a thing of the scenario that is playing.
    pub fn rename_subject(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        if let Some(cast) = self.cast_holding(old) {
            return self.rename_in_cast(cast, old, new);
        }
        self.scenario_mut().rename_subject(old, new)?;
        self.renames.note(NameKind::Subject, old, new);
        Ok(())
    }

    /// Lets a node inherit what was saved under an earlier name. Only one node can, so any other gives the name up.
    pub fn remember_name(&mut self, name: &str, earlier: &str) {
        self.each_node_mut(|_, node| node.was.retain(|old| old != earlier));
        if let Some(node) = self.graph_mut().node_mut(name) {
            node.was.retain(|old| old != name);
            node.was.push(earlier.to_owned());
        }
    }
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(Graph::new())
    }
}
