//! The graph itself, and the edits that keep its names and edges consistent.

use super::{Archetype, Edge, EdgeKind, Layout, NameError, Node, NodeKind, Role, Table, check_name};
use petgraph::{
    Direction,
    stable_graph::{EdgeIndex, NodeIndex, StableDiGraph},
    visit::EdgeRef,
};
use rustc_hash::FxHashMap;

/// A mind as it is drawn and saved. Nodes are known by name, edges by their index in the file.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// A title for people.
    pub name: String,
    /// What it models.
    pub about: String,
    /// Kinds of character to spawn.
    pub archetypes: Table<Archetype>,
    /// Other files that are part of it. After changing them, call [`load_includes`](Self::load_includes).
    pub includes: Vec<super::Include>,
    pub(crate) included: super::Included,
    /// How it is drawn.
    pub layout: Layout,
    wiring: StableDiGraph<Vertex, Wire>,
    declared: Table<NodeIndex>,
    /// Names that edges use but no node has, so that a misspelt edge can be held, shown and mended.
    undeclared: FxHashMap<String, NodeIndex>,
    edge_order: Vec<EdgeIndex>,
}

#[derive(Clone, Debug)]
struct Vertex {
    name: String,
    node: Option<Node>,
}

#[derive(Clone, Debug)]
struct Wire {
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
    /// Its kind and weight.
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
        match self.kind(name) {
            Some(NodeKind::Trait) => !self.edges_into(name).iter().any(|link| link.edge.kind == EdgeKind::Rest),
            Some(kind) => kind == NodeKind::Signal || kind.is_dynamic(),
            None => false,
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
        self.declared.rename(old, new);
        new.clone_into(&mut self.wiring[vertex].name);
        if let Some(dangling) = self.undeclared.remove(new) {
            self.merge(dangling, vertex);
        }
        for node in self.wiring.node_weights_mut().filter_map(|vertex| vertex.node.as_mut()) {
            node.rename_input(old, new);
        }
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
        Some(&mut self.wiring[*self.edge_order.get(index)?].edge)
    }

    /// The edges that end at a node, in the order of the file.
    pub fn edges_into(&self, name: &str) -> Vec<Link<'_>> {
        self.edges_at(name, Direction::Incoming)
    }

    /// The edges that start at a node, in the order of the file.
    pub fn edges_from(&self, name: &str) -> Vec<Link<'_>> {
        self.edges_at(name, Direction::Outgoing)
    }

    /// The edge with this kind, ends and role. Of several that are about different subjects, the first.
    pub fn find_edge(&self, kind: EdgeKind, from: &str, to: &str, on: Role) -> Option<Link<'_>> {
        self.edges_between(from, to)
            .filter(|link| link.edge.kind == kind && link.edge.role() == on)
            .min_by_key(|link| link.index)
    }

    /// Adds an edge after the others and returns its index. Whether it is legal is found when compiling.
    pub fn add_edge(&mut self, from: &str, to: &str, edge: Edge) -> usize {
        let (from, to) = (self.mention(from), self.mention(to));
        let index = self.edge_order.len();
        self.edge_order.push(self.wiring.add_edge(from, to, Wire { index, edge }));
        index
    }

    /// Keeps the edges for which `keep` is true. Later edges move up to close the gaps.
    pub fn retain_edges(&mut self, mut keep: impl FnMut(Link<'_>) -> bool) {
        for wire in std::mem::take(&mut self.edge_order) {
            if keep(self.link(wire)) {
                self.wiring[wire].index = self.edge_order.len();
                self.edge_order.push(wire);
            } else {
                self.wiring.remove_edge(wire);
            }
        }
    }

    /// Adds a node whatever its name is like, for a reader that reports bad names later.
    pub(crate) fn declare(&mut self, name: &str, node: Node) {
        let vertex = match self.undeclared.remove(name) {
            Some(vertex) => vertex,
            None => self.wiring.add_node(Vertex { name: name.to_owned(), node: None }),
        };
        self.wiring[vertex].node = Some(node);
        self.declared.insert(name, vertex);
    }

    /// Hands the edges of one vertex to another, and drops it.
    fn merge(&mut self, gone: NodeIndex, heir: NodeIndex) {
        let inherit = |end| if end == gone { heir } else { end };
        for wire in &mut self.edge_order {
            if let Some((from, to)) = self.wiring.edge_endpoints(*wire).filter(|ends| ends.0 == gone || ends.1 == gone)
                && let Some(weight) = self.wiring.remove_edge(*wire)
            {
                *wire = self.wiring.add_edge(inherit(from), inherit(to), weight);
            }
        }
        self.wiring.remove_node(gone);
    }

    pub(crate) fn edges_between(&self, from: &str, to: &str) -> impl Iterator<Item = Link<'_>> {
        let ends = self.vertex(from).zip(self.vertex(to));
        ends.into_iter().flat_map(|(from, to)| self.wiring.edges_connecting(from, to)).map(|wire| self.link(wire.id()))
    }

    fn check_free(&self, name: &str) -> Result<(), NameError> {
        check_name(name)?;
        if self.declared.get(name).is_some() { Err(NameError::Taken) } else { Ok(()) }
    }

    fn declared_node(&self, vertex: NodeIndex) -> &Node {
        self.wiring[vertex].node.as_ref().expect("a declared vertex holds a node")
    }

    fn vertex(&self, name: &str) -> Option<NodeIndex> {
        self.declared.get(name).or_else(|| self.undeclared.get(name)).copied()
    }

    fn mention(&mut self, name: &str) -> NodeIndex {
        self.vertex(name).unwrap_or_else(|| {
            let vertex = self.wiring.add_node(Vertex { name: name.to_owned(), node: None });
            self.undeclared.insert(name.to_owned(), vertex);
            vertex
        })
    }

    fn link(&self, wire: EdgeIndex) -> Link<'_> {
        let (from, to) = self.wiring.edge_endpoints(wire).expect("an ordered edge is in the graph");
        let Wire { index, edge } = &self.wiring[wire];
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
        (&self.name, &self.about, &self.archetypes) == (&other.name, &other.about, &other.archetypes)
            && self.layout == other.layout
            && self.includes == other.includes
            && self.nodes().eq(other.nodes())
            && self.edges().eq(other.edges())
    }
}
