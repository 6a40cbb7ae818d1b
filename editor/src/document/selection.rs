//! The part of a draft that is selected.

use super::draft::Draft;
use affectgraph::graph::{Frame, Graph, Layout};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    /// Never empty.
    Nodes(BTreeSet<String>),
    Edge(usize),
    Frame(String),
    Note(usize),
    /// A character or a thing of the scenario.
    Subject(String),
    Archetype(String),
    /// A line of the timeline.
    Entry(usize),
}

impl Selection {
    pub fn node(name: &str) -> Self {
        Self::of([name.to_owned()])
    }

    pub fn of(nodes: impl IntoIterator<Item = String>) -> Self {
        let nodes: BTreeSet<String> = nodes.into_iter().collect();
        if nodes.is_empty() { Self::Nothing } else { Self::Nodes(nodes) }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &str> {
        let nodes = if let Self::Nodes(nodes) = self { Some(nodes) } else { None };
        nodes.into_iter().flatten().map(String::as_str)
    }

    /// The selected nodes, or those of the selected frame.
    pub fn nodes_with_frame<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = &'a str> {
        let frame = if let Self::Frame(name) = self { layout.frames.get(name) } else { None };
        self.nodes().chain(frame.into_iter().flat_map(|frame| &frame.nodes).map(String::as_str))
    }

    pub fn has_node(&self, name: &str) -> bool {
        matches!(self, Self::Nodes(nodes) if nodes.contains(name))
    }

    pub fn single_node(&self) -> Option<&str> {
        self.nodes().next().filter(|_| self.nodes().nth(1).is_none())
    }

    /// The frames that hold a selected node, or an end of the selected edge.
    pub fn frames_holding<'a>(&self, graph: &'a Graph) -> Vec<(&'a str, &'a Frame)> {
        let link = if let Self::Edge(edge) = *self { graph.edge(edge) } else { None };
        let wanted =
            |node: &String| self.has_node(node) || link.is_some_and(|link| link.from == node || link.to == node);
        graph.layout.frames.iter().filter(|(_, frame)| frame.nodes.iter().any(wanted)).collect()
    }

    /// The part of the selection that still exists in a draft, after an undo or a deletion.
    pub fn within(&self, draft: &Draft) -> Self {
        let (graph, scenario) = (&draft.graph, draft.scenario());
        let exists = match self {
            Self::Nothing => false,
            Self::Nodes(nodes) => return Self::of(nodes.iter().filter(|name| graph.node(name).is_some()).cloned()),
            Self::Edge(index) => graph.edge(*index).is_some(),
            Self::Frame(name) => graph.layout.frames.get(name).is_some(),
            Self::Note(index) => *index < graph.layout.notes.len(),
            Self::Subject(name) => scenario.position(name).is_some(),
            Self::Archetype(name) => graph.archetypes.get(name).is_some(),
            Self::Entry(index) => *index < scenario.timeline.len(),
        };
        if exists { self.clone() } else { Self::Nothing }
    }
}
