//! Questions about a graph that several panels ask.

use affectgraph::{
    graph::{Body, EdgeKind, Graph, Node, NodeKind, Per, Range},
    lab::{Action as EntryAction, Scenario},
};
use std::collections::BTreeSet;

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
    (&a.archetypes, &a.named) == (&b.archetypes, &b.named) && a.nodes().eq(b.nodes()) && a.edges().eq(b.edges())
}

/// The value of a character who is given no other.
pub fn default_value(node: &Node) -> f64 {
    if let Body::Trait(level) | Body::Signal(level) = &node.body {
        return level.value;
    }
    node.dynamic().map_or(0.0, |fields| fields.rest)
}

/// The subjects that any formula can name, in an event or not.
pub fn lasting_subjects(graph: &Graph) -> impl Iterator<Item = &str> {
    graph.named.iter().map(String::as_str).chain(["self"]).chain(nodes_of(graph, NodeKind::Choice))
}

/// The Sentiments and Memories that know subjects one by one, as `Known` and `Remembered` need.
pub fn knowing_nodes(graph: &Graph) -> impl Iterator<Item = &str> {
    let knows = |node: &Node| {
        matches!(&node.body, Body::Sentiment(it) if it.per == Per::Subject) || node.kind() == NodeKind::Memory
    };
    graph.nodes().filter(move |(_, node)| knows(node)).map(|(name, _)| name)
}

/// The first of [`knowing_nodes`] that these nodes are or are computed from, or else the graph's first.
pub fn likeliest_knower(graph: &Graph, reads: Vec<String>) -> String {
    let (sources, mut all) = (with_sources(graph, reads), knowing_nodes(graph));
    let read = sources.iter().find(|source| knowing_nodes(graph).any(|name| name == *source));
    read.map(String::as_str).or(all.next()).unwrap_or_default().to_owned()
}

/// Some nodes, and then all that the Formulas, Fuzzy nodes and Labels among them are computed from.
pub fn with_sources(graph: &Graph, mut nodes: Vec<String>) -> Vec<String> {
    let (mut seen, mut next) = (BTreeSet::from_iter(nodes.clone()), 0);
    while let Some(name) = nodes.get(next).cloned() {
        if graph.kind(&name).is_some_and(|kind| kind.is_computed() || kind == NodeKind::Label) {
            let rests = graph.edges_into(&name).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest);
            let sources = graph.inputs_of(&name).into_iter().chain(rests.map(|link| link.from.to_owned()));
            nodes.extend(sources.filter(|source| seen.insert(source.clone())));
        }
        next += 1;
    }
    nodes
}

/// Whether a node's own value is only the total of its values toward each subject.
pub fn is_feeling(graph: &Graph, node: &str) -> bool {
    graph.kind(node) == Some(NodeKind::Sentiment) || graph.is_about_someone(node)
}

/// Whether a node's value toward one subject may differ from that toward another.
pub fn differs_by_subject(graph: &Graph, node: &str) -> bool {
    // A Label reads a Memory toward the subject. A Formula that is about nobody reads the whole of it.
    let inputs = if graph.kind(node) == Some(NodeKind::Label) { graph.inputs_of(node) } else { vec![node.to_owned()] };
    inputs.iter().any(|input| graph.kind(input) == Some(NodeKind::Memory))
        || with_sources(graph, inputs).iter().any(|source| is_feeling(graph, source))
            && graph.stimuli_of(node).is_empty()
}

/// Every tag that anyone has, or is given or loses on the timeline.
pub fn known_tags<'a>(graph: &'a Graph, scenario: &'a Scenario) -> BTreeSet<&'a str> {
    let archetypes = graph.archetypes.iter().map(|(_, archetype)| &archetype.profile);
    let profiles = archetypes.chain(scenario.cast.iter().map(|(_, member)| &member.profile));
    let of_things = scenario.things.iter().flat_map(|(_, thing)| &thing.tags);
    let actions = scenario.timeline.iter().map(|entry| &entry.action);
    let changed = actions.filter_map(|action| if let EntryAction::Tag(it) = action { Some(&it.tag) } else { None });
    profiles
        .flat_map(|profile| &profile.tags)
        .chain(of_things)
        .chain(changed)
        .map(|tag| tag.trim_start_matches('@'))
        .collect()
}
