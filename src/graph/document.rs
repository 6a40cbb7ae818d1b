//! The graph itself, and the edits that keep its names and edges consistent.

use super::{Archetype, Edge, EdgeKind, Layout, NameError, Node, NodeKind, Table, check_name};
use petgraph::{
    Direction,
    stable_graph::{EdgeIndex, NodeIndex, StableDiGraph},
    visit::EdgeRef,
};
use rustc_hash::FxHashMap;
use std::{collections::BTreeSet, sync::OnceLock};

/// A mind as it is drawn and saved. Nodes are known by name, edges by their index in the file.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// A title for people.
    pub name: String,
    /// What it models.
    pub description: String,
    /// Names, such as `player`, that the game binds to subjects and that formulas can use.
    pub named: Vec<String>,
    /// Kinds of character to spawn.
    pub archetypes: Table<Archetype>,
    /// Other files that are part of it. After changing them, call [`load_includes`](Self::load_includes).
    pub includes: Vec<super::Include>,
    pub(crate) included: super::Included,
    /// How it is drawn.
    pub layout: Layout,
    wiring: StableDiGraph<Vertex, EdgeData>,
    declared: Table<NodeIndex>,
    /// Names that edges use but no node has, so that a misspelt edge can be held, shown and mended.
    undeclared: FxHashMap<String, NodeIndex>,
    edge_order: Vec<EdgeIndex>,
    /// An index of (source, target, edge), because petgraph finds the edges between two nodes by a linear search.
    by_ends: BTreeSet<(NodeIndex, NodeIndex, EdgeIndex)>,
}

#[derive(Clone, Debug)]
struct Vertex {
    name: String,
    node: Option<Node>,
    /// A cache, which is cleared whenever an edge into the node may have changed.
    inflows: OnceLock<Inflows>,
}

impl Vertex {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), node: None, inflows: OnceLock::new() }
    }
}

/// The kinds of edge that lead into a node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inflows {
    pub rest: bool,
    #[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only the lab reads it"))]
    pub other: bool,
}

#[derive(Clone, Debug)]
struct EdgeData {
    index: usize,
    edge: Edge,
}

/// An edge with its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link<'a> {
    /// Where it stands among the graph's edges.
    pub index: usize,
    /// The name of its source.
    pub from: &'a str,
    /// The name of its target.
    pub to: &'a str,
    /// Its kind, its weight and its other fields.
    pub edge: &'a Edge,
}

impl Graph {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names and nodes, in the order of the file.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (&str, &Node)> + ExactSizeIterator + Clone {
        self.declared.iter().map(|(name, vertex)| (name, self.declared_node(*vertex)))
    }

    /// The names of the nodes, in the order of the file.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.declared.names()
    }

    /// The node with this name.
    pub fn node(&self, name: &str) -> Option<&Node> {
        self.declared.get(name).map(|vertex| self.declared_node(*vertex))
    }

    /// The node with this name, to change.
    pub fn node_mut(&mut self, name: &str) -> Option<&mut Node> {
        self.wiring[*self.declared.get(name)?].node.as_mut()
    }

    /// The kind of the node with this name.
    pub fn kind(&self, name: &str) -> Option<NodeKind> {
        self.node(name).map(Node::kind)
    }

    /// Where a node stands in the order of the file.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.declared.position(name)
    }

    /// The name and node that stand at a position.
    pub fn node_at(&self, position: usize) -> Option<(&str, &Node)> {
        self.declared.at(position).map(|(name, vertex)| (name, self.declared_node(*vertex)))
    }

    /// Whether a game or a scenario may set this node: a Signal, an Emotion, a Mood, a Drive, or a
    /// Trait that is not computed from others.
    pub fn is_settable(&self, name: &str) -> bool {
        use NodeKind::*;
        match self.kind(name) {
            Some(Trait) => !self.inflows(name).rest,
            Some(Signal | Emotion | Mood | Drive) => true,
            Some(Stimulus | Sentiment | Memory | Formula | Fuzzy | Label | Choice) | None => false,
        }
    }

    /// Adds a node after the others.
    pub fn add_node(&mut self, name: &str, node: Node) -> Result<(), NameError> {
        self.check_free(name)?;
        self.declare(name, node);
        Ok(())
    }

    /// Takes out a node with its edges and its entries in archetypes and the layout.
    /// Formulas that read it are left to be mended.
    pub fn remove_node(&mut self, name: &str) -> Option<Node> {
        let vertex = self.declared.remove(name)?;
        self.retain_edges(|link| link.from != name && link.to != name);
        for (_, archetype) in self.archetypes.iter_mut() {
            archetype.profile.values.remove(name);
            archetype.profile.sentiments.remove(name);
            archetype.spread.remove(name);
        }
        self.layout.remove_node(name);
        self.wiring.remove_node(vertex)?.node
    }

    /// Renames a node where it stands, and in edges, formulas, conditions, labels, archetypes and the layout.
    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        let vertex = *self.declared.get(old).ok_or(NameError::Missing)?;
        if old == new {
            return Ok(());
        }
        if self.include_of(old).is_some() {
            return Err(NameError::Included);
        }
        self.check_free(new)?;
        let is_subject = self.kind(old) == Some(NodeKind::Choice) && self.names_a_pick(old);
        let renaming =
            |name: &str, as_subject: bool| (name == old && (is_subject || !as_subject)).then(|| new.to_owned());
        self.declared.rename(old, new);
        new.clone_into(&mut self.wiring[vertex].name);
        if let Some(dangling) = self.undeclared.remove(new) {
            self.merge(dangling, vertex);
        }
        for node in self.wiring.node_weights_mut().filter_map(|vertex| vertex.node.as_mut()) {
            node.rename_reads(&renaming);
        }
        self.wiring.edge_weights_mut().for_each(|wire| wire.edge.rename_reads(&renaming));
        for (_, archetype) in self.archetypes.iter_mut() {
            archetype.profile.rename_node(old, new);
            archetype.spread.rename_over(old, new);
        }
        self.layout.rename_node(old, new);
        Ok(())
    }

    /// Every edge, in the order of the file.
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = Link<'_>> + ExactSizeIterator + Clone {
        self.edge_order.iter().map(|wire| self.link(*wire))
    }

    /// The edge at an index.
    pub fn edge(&self, index: usize) -> Option<Link<'_>> {
        self.edge_order.get(index).map(|wire| self.link(*wire))
    }

    /// The edge at an index, to change.
    pub fn edge_mut(&mut self, index: usize) -> Option<&mut Edge> {
        let wire = *self.edge_order.get(index)?;
        let (_, to) = self.ends(wire);
        self.wiring[to].inflows.take();
        Some(&mut self.wiring[wire].edge)
    }

    /// The edges that end at a node, in the order of the file.
    pub fn edges_into(&self, name: &str) -> Vec<Link<'_>> {
        self.edges_at(name, Direction::Incoming)
    }

    /// The edges that start at a node, in the order of the file.
    pub fn edges_from(&self, name: &str) -> Vec<Link<'_>> {
        self.edges_at(name, Direction::Outgoing)
    }

    /// Adds an edge after the others and returns its index. Whether it is legal is found when compiling.
    pub fn add_edge(&mut self, from: &str, to: &str, edge: Edge) -> usize {
        let (from, to) = (self.vertex_or_placeholder(from), self.vertex_or_placeholder(to));
        let index = self.edge_order.len();
        let wire = self.connect(from, to, EdgeData { index, edge });
        self.edge_order.push(wire);
        index
    }

    /// Keeps the edges for which `keep` is true. Later edges move up to close the gaps.
    pub fn retain_edges(&mut self, mut keep: impl FnMut(Link<'_>) -> bool) {
        for wire in std::mem::take(&mut self.edge_order) {
            if keep(self.link(wire)) {
                self.wiring[wire].index = self.edge_order.len();
                self.edge_order.push(wire);
            } else {
                self.disconnect(wire);
            }
        }
    }

    /// Adds a node without checking its name. The reader needs that, since bad names are reported when compiling.
    pub(crate) fn declare(&mut self, name: &str, node: Node) {
        let vertex = self.undeclared.remove(name).unwrap_or_else(|| self.wiring.add_node(Vertex::named(name)));
        self.wiring[vertex].node = Some(node);
        self.declared.insert(name, vertex);
    }

    /// Moves the edges of one vertex to another, and removes it.
    fn merge(&mut self, gone: NodeIndex, survivor: NodeIndex) {
        let inherit = |end| if end == gone { survivor } else { end };
        for index in 0..self.edge_order.len() {
            let (from, to) = self.ends(self.edge_order[index]);
            if from == gone || to == gone {
                let wire = self.disconnect(self.edge_order[index]);
                self.edge_order[index] = self.connect(inherit(from), inherit(to), wire);
            }
        }
        self.wiring.remove_node(gone);
    }

    fn connect(&mut self, from: NodeIndex, to: NodeIndex, wire: EdgeData) -> EdgeIndex {
        let wire = self.wiring.add_edge(from, to, wire);
        self.by_ends.insert((from, to, wire));
        self.wiring[to].inflows.take();
        wire
    }

    fn disconnect(&mut self, wire: EdgeIndex) -> EdgeData {
        let (from, to) = self.ends(wire);
        self.by_ends.remove(&(from, to, wire));
        self.wiring[to].inflows.take();
        self.wiring.remove_edge(wire).expect("it has ends")
    }

    /// The edges from one node to another, in no fixed order.
    pub fn edges_between(&self, from: &str, to: &str) -> impl Iterator<Item = Link<'_>> {
        let between = |(from, to)| self.by_ends.range((from, to, EdgeIndex::new(0))..(from, to, EdgeIndex::end()));
        self.vertex(from).zip(self.vertex(to)).into_iter().flat_map(between).map(|(.., wire)| self.link(*wire))
    }

    pub(crate) fn inflows(&self, name: &str) -> Inflows {
        let Some(vertex) = self.vertex(name) else { return Inflows::default() };
        let kinds = || self.wiring.edges_directed(vertex, Direction::Incoming).map(|wire| wire.weight().edge.kind);
        *self.wiring[vertex].inflows.get_or_init(|| Inflows {
            rest: kinds().any(|kind| kind == EdgeKind::Rest),
            other: kinds().any(|kind| kind != EdgeKind::Rest),
        })
    }

    fn check_free(&self, name: &str) -> Result<(), NameError> {
        check_name(name)?;
        if self.declared.get(name).is_some() {
            return Err(NameError::Taken);
        }
        let mut earlier = self.included.parts().nodes().flat_map(|(_, node)| &node.was);
        if earlier.any(|old| old == name) { Err(NameError::Earlier) } else { Ok(()) }
    }

    fn declared_node(&self, vertex: NodeIndex) -> &Node {
        self.wiring[vertex].node.as_ref().expect("a declared vertex holds a node")
    }

    fn vertex(&self, name: &str) -> Option<NodeIndex> {
        self.declared.get(name).or_else(|| self.undeclared.get(name)).copied()
    }

    fn vertex_or_placeholder(&mut self, name: &str) -> NodeIndex {
        self.vertex(name).unwrap_or_else(|| {
            let vertex = self.wiring.add_node(Vertex::named(name));
            self.undeclared.insert(name.to_owned(), vertex);
            vertex
        })
    }

    fn ends(&self, wire: EdgeIndex) -> (NodeIndex, NodeIndex) {
        self.wiring.edge_endpoints(wire).expect("an ordered edge is in the graph")
    }

    fn link(&self, wire: EdgeIndex) -> Link<'_> {
        let (from, to) = self.ends(wire);
        let EdgeData { index, edge } = &self.wiring[wire];
        Link { index: *index, from: &self.wiring[from].name, to: &self.wiring[to].name, edge }
    }

    fn edges_at(&self, name: &str, direction: Direction) -> Vec<Link<'_>> {
        let wires = self.vertex(name).into_iter().flat_map(|vertex| self.wiring.edges_directed(vertex, direction));
        let mut links: Vec<Link> = wires.map(|wire| self.link(wire.id())).collect();
        links.sort_unstable_by_key(|link| link.index);
        links
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.description, &self.archetypes) == (&other.name, &other.description, &other.archetypes)
            && self.layout == other.layout
            && (&self.includes, &self.named) == (&other.includes, &other.named)
            && self.nodes().eq(other.nodes())
            && self.edges().eq(other.edges())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_about_edges_follow_every_edit() {
        let mut graph = Graph::new();
        ["A", "B"].into_iter().for_each(|name| graph.declare(name, Node::new(NodeKind::Trait)));
        let state = |graph: &Graph, name| {
            (graph.is_settable(name), graph.edges_between("A", name).any(|link| link.edge.kind == EdgeKind::Rest))
        };
        assert_eq!(state(&graph, "B"), (true, false));
        graph.add_edge("A", "B", Edge::new(EdgeKind::Rest, 1.0));
        assert_eq!(state(&graph, "B"), (false, true));
        graph.edge_mut(0).unwrap().kind = EdgeKind::Push;
        graph.add_edge("A", "C", Edge::new(EdgeKind::Rest, 1.0));
        assert_eq!(state(&graph, "B"), (true, false));
        graph.rename_node("B", "C").unwrap();
        assert_eq!(state(&graph, "C"), (false, true));
        graph.remove_node("A");
        assert_eq!(state(&graph, "C"), (true, false));
    }
}
