//! The edits that the canvas makes, with the defaults that it chooses.

use super::{Selection, Studio};
use crate::nodes::{
    choice_edits, fuzzy,
    wire::{WireSource, connect},
};
use affectgraph::graph::{Body, Frame, Graph, NameError, Node, NodeKind, Note, Point, Rule};

/// `wanted`, or else the first of "wanted 2", "wanted 3"… that is free.
pub fn free_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem =
        wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

/// A node that works as it is. A Label starts with two bands over `input`, or over the last node that fades.
fn starting_node(graph: &Graph, kind: NodeKind, input: Option<&str>) -> Node {
    let mut node = Node::new(kind);
    match &mut node.body {
        Body::Trait(level) => level.value = 0.5,
        Body::Choice(fields) => choice_edits::start(fields),
        Body::Memory(memory) => (memory.hold, memory.fade) = (10.0, 10.0),
        Body::Fuzzy(fields) => *fields = fuzzy::started(graph, "", input),
        Body::Label(label) => {
            let input = input
                .filter(|input| WireSource::of(graph, input).is_some_and(|origin| origin.can_lead(kind)))
                .or(graph.nodes().rfind(|(_, node)| node.kind().is_dynamic()).map(|(name, _)| name))
                .unwrap_or_default();
            let range = graph.node(input).and_then(Node::range).unwrap_or_default();
            if let Rule::Bands(bands) = &mut label.by {
                bands.of = input.to_owned();
                bands.from = [("Low", range.low), ("High", range.low + range.span() / 2.0)].into_iter().collect();
            }
        }
        _ => {}
    }
    node
}

impl Studio {
    /// Adds a node under the nearest free name, with a wire from `from` if that is given.
    pub fn add_node(&mut self, kind: NodeKind, name: &str, at: Point, from: Option<&str>) -> Result<String, NameError> {
        let graph = self.graph();
        let name = free_name(name, |name| graph.node(name).is_some());
        self.edit("adding a node", |draft| {
            let node = starting_node(&graph, kind, from);
            let graph = draft.graph_mut();
            graph.add_node(&name, node)?;
            graph.layout.nodes.insert(&name, at);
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
        self.edit("changing a weight", |draft| {
            draft.graph_mut().edge_mut(index).into_iter().for_each(|edge| edge.weight = weight)
        });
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
        (self.selection, self.rename) = (Selection::Frame(name), true);
    }

    pub fn set_collapsed(&mut self, frame: &str, collapsed: bool) {
        self.edit(if collapsed { "collapsing a frame" } else { "opening a frame" }, |draft| {
            draft.graph_mut().layout.frames.get_mut(frame).into_iter().for_each(|frame| frame.collapsed = collapsed);
        });
    }

    /// Deletes what is selected on the canvas or the timeline. A frame's nodes stay.
    pub fn delete_selection(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        self.edit("deleting", |draft| match &selection {
            Selection::Nodes(names) => names.iter().for_each(|name| drop(draft.graph_mut().remove_node(name))),
            Selection::Edge(index) => draft.graph_mut().retain_edges(|link| link.index != *index),
            Selection::Frame(name) => drop(draft.graph_mut().layout.frames.remove(name)),
            Selection::Note(index) if *index < draft.graph.layout.notes.len() => {
                drop(draft.graph_mut().layout.notes.remove(*index))
            }
            Selection::Entry(index) if *index < draft.scenario().timeline.len() => {
                drop(draft.scenario_mut().timeline.remove(*index))
            }
            _ => {}
        });
    }
}
