//! Questions about a graph that several panels ask.

use affectgraph::graph::{Body, Graph, Node, NodeKind, Range};

pub fn names_where(graph: &Graph, wanted: impl Fn(NodeKind) -> bool) -> impl Iterator<Item = &str> {
    graph.nodes().filter(move |(_, node)| wanted(node.kind())).map(|(name, _)| name)
}

pub fn nodes_of(graph: &Graph, kind: NodeKind) -> impl Iterator<Item = &str> {
    names_where(graph, move |other| other == kind)
}

/// A node's range, if it has one.
pub fn own_range(graph: &Graph, node: &str) -> Option<Range> {
    graph.node(node)?.range()
}

/// The least range that holds `range` and all the values.
pub fn enclosing(range: Range, values: impl IntoIterator<Item = f64>) -> Range {
    values.into_iter().fold(range, |range, value| Range::new(range.low.min(value), range.high.max(value)))
}

pub fn range_of(graph: &Graph, node: &str) -> Range {
    own_range(graph, node).filter(|range| range.span() > 0.0).unwrap_or_default()
}

/// The nodes that hold a number between events, which is what a rule or a pace can read.
pub fn readable(graph: &Graph) -> impl Iterator<Item = &str> {
    // The iterator is lazy, because most frames never open the list.
    std::iter::once(graph).flat_map(|graph| {
        let appraisals = graph.appraisals();
        let numbers = names_where(graph, NodeKind::has_number);
        numbers.filter(move |name| !appraisals.contains(name))
    })
}

/// Whether two graphs run alike, whatever their layouts.
pub fn same_meaning(a: &Graph, b: &Graph) -> bool {
    a.archetypes == b.archetypes && a.nodes().eq(b.nodes()) && a.edges().eq(b.edges())
}

/// The value of a character who is given no other.
pub fn default_value(node: &Node) -> f64 {
    if let Body::Trait(level) | Body::Signal(level) = &node.body {
        return level.value;
    }
    node.dynamic().map_or(0.0, |fields| fields.rest)
}
