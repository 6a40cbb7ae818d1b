//! The edits that the canvas makes, with the defaults that it chooses.

use super::Studio;
use crate::{
    Selection,
    document::free_name,
    nodes::{self, kind::Connection},
};
use affectgraph::{
    Program,
    graph::{Frame, Graph, NameError, Node, NodeKind, Note, Point},
};

impl Studio {
    /// Adds a node under the nearest free name, with a wire from `from` if that is given.
    pub fn add_node(&mut self, kind: NodeKind, name: &str, at: Point, from: Option<&str>) -> Result<String, NameError> {
        let (graph, entered) = (self.graph(), self.entered.clone());
        let name = free_name(name, |name| graph.node(name).is_some());
        self.edit("adding a node", |draft| {
            let mut node = Node::new(kind);
            (nodes::of(kind).init)(&mut node.body, &graph, from);
            let graph = draft.graph_mut();
            graph.add_node(&name, node)?;
            graph.layout.nodes.insert(&name, at);
            if let Some(frame) = entered.and_then(|frame| graph.layout.frames.get_mut(&frame)) {
                frame.nodes.push(name.clone());
            }
            from.map(|from| connect(graph, from, &name));
            Ok(())
        })?;
        self.selection = Selection::node(&name);
        Ok(name)
    }

    /// Wires two nodes, or says why not.
    pub fn connect(&mut self, from: &str, to: &str) {
        match self.edit("wiring", |draft| connect(draft.graph_mut(), from, to)) {
            Ok(selection) => self.selection = selection,
            Err(reason) => self.say(format!("{from} cannot lead into {to}: {reason}.")),
        }
    }

    pub fn set_weight(&mut self, index: usize, weight: f64) {
        self.edit("changing a weight", |draft| draft.graph_mut().edge_mut(index).map(|edge| edge.weight = weight));
    }

    pub fn add_note(&mut self, at: Point) {
        let mut note = Note::default();
        (note.at, note.text) = (at, "Note".into());
        self.selection = Selection::Note(self.graph().layout.notes.len());
        self.edit("adding a note", |draft| draft.graph_mut().layout.notes.push(note));
    }

    /// Puts the selected nodes in a frame of their own, whose card stands at `at` when it is collapsed.
    pub fn group(&mut self, at: Point) {
        let (graph, mut frame) = (self.graph(), Frame::default());
        frame.nodes = graph.names().filter(|name| self.selection.has_node(name)).map(str::to_owned).collect();
        if frame.nodes.is_empty() {
            return self.say("Select some nodes to put in a frame.");
        }
        frame.at = at;
        let name = free_name("Frame", |name| graph.layout.frames.get(name).is_some());
        self.edit("grouping", |draft| {
            let frames = &mut draft.graph_mut().layout.frames;
            frames.retain(|_, other| {
                other.nodes.retain(|node| !frame.nodes.contains(node));
                !other.nodes.is_empty()
            });
            frames.insert(&name, frame);
        });
        self.selection = Selection::Frame(name);
    }

    /// Goes to the canvas on which the selection can be seen.
    pub(super) fn enter_frame_of_selection(&mut self) {
        let graph = self.graph();
        let holders = self.selection.frames_holding(&graph);
        if !holders.iter().any(|(name, _)| Some(*name) == self.entered.as_deref()) {
            self.entered = holders.iter().find(|(_, frame)| frame.collapsed).map(|(name, _)| (*name).to_owned());
        }
    }

    pub fn set_collapsed(&mut self, frame: &str, collapsed: bool) {
        let label = if collapsed { "collapsing a frame" } else { "expanding a frame" };
        self.edit(label, |draft| draft.graph_mut().layout.frames.get_mut(frame).map(|it| it.collapsed = collapsed));
    }

    /// Gives the open graph the game's numbers and formulas, as one step to undo, and keeps its layout and includes.
    /// It returns false if the two have different nodes.
    pub fn copy_from_game(&mut self, running: &Program) -> bool {
        let theirs = running.graph();
        if !self.graph().names().eq(theirs.names()) {
            return false;
        }
        self.edit("taking the game's graph", |draft| {
            let graph = draft.graph_mut();
            for (name, node) in theirs.nodes() {
                graph.node_mut(name).into_iter().for_each(|own| own.clone_from(node));
            }
            graph.retain_edges(|_| false);
            theirs.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
            graph.archetypes.clone_from(&theirs.archetypes);
            let named = std::mem::replace(&mut graph.named, theirs.named.clone());
            draft.follow_named(&named);
        });
        true
    }

    /// Deletes what is selected on the canvas or the timeline. A frame's nodes stay.
    pub fn delete_selection(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        let (notes, entries) = (self.graph().layout.notes.len(), self.scenario().timeline.len());
        self.edit("deleting", |draft| match &selection {
            Selection::Nodes(names) => names.iter().for_each(|name| drop(draft.graph_mut().remove_node(name))),
            Selection::Edge(index) => draft.graph_mut().retain_edges(|link| link.index != *index),
            Selection::Frame(name) => drop(draft.graph_mut().layout.frames.remove(name)),
            Selection::Note(index) if *index < notes => _ = draft.graph_mut().layout.notes.remove(*index),
            Selection::Entry(index) if *index < entries => _ = draft.scenario_mut().timeline.remove(*index),
            _ => {}
        });
    }
}

/// Makes the connection, and returns what it made or changed.
fn connect(graph: &mut Graph, from: &str, to: &str) -> Result<Selection, &'static str> {
    match nodes::connection(graph, from, to)? {
        Connection::Edge(edge) => Ok(Selection::Edge(graph.add_edge(from, to, edge))),
        Connection::Change { node, body, .. } => {
            graph.node_mut(&node).ok_or("that node is gone")?.body = *body;
            Ok(Selection::node(&node))
        }
    }
}
