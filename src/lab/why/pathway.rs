//! The ways through a graph by which a cause reaches a node.

use super::Contribution;
use crate::{
    graph::{Graph, NodeKind},
    lab::links,
};

/// Every way from where a cause enters the graph to one node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pathway {
    /// Indices of edges, those on the shortest ways first.
    pub edges: Vec<usize>,
    /// The links that are not edges, each from a node to its reader: a read by name, a read of a Stimulus's details, a
    /// read in the `only` of an edge into that reader, or a Choice that performed a Stimulus.
    pub reads: Vec<(String, String)>,
}

/// An edge, or a read by name, between node positions.
struct Hop {
    from: usize,
    to: usize,
    edge: Option<usize>,
}

#[doc(hidden)]
impl Contribution {
    /// The ways by which it can reach a node. They end there, so loops through that node are left out.
    pub fn pathway(&self, graph: &Graph, node: &str) -> Pathway {
        let Some(end) = graph.position(node) else { return Pathway::default() };
        let edges = graph.edges().filter_map(|link| {
            Some(Hop { from: graph.position(link.from)?, to: graph.position(link.to)?, edge: Some(link.index) })
        });
        // A condition passes no value on, and origins are worked out with every pick as it was.
        let passes_value = |at, kind| kind != NodeKind::Stimulus && (kind != NodeKind::Choice || at == end);
        let readers = graph.nodes().enumerate().filter(|(at, (_, node))| passes_value(*at, node.kind()));
        let read = |from: &str, to| Some(Hop { from: graph.position(from)?, to, edge: None });
        let reads = readers.flat_map(|(to, (name, _))| {
            let mut inputs = graph.inputs_of(name);
            for input in graph.edges_into(name).into_iter().flat_map(|link| links::reads(graph, link)) {
                inputs.extend(Some(input).filter(|input| !inputs.contains(input)));
            }
            inputs.into_iter().filter_map(move |input| read(&input, to))
        });
        let details = graph.detail_reads().into_iter().filter_map(|(from, to)| read(from, graph.position(to)?));
        let mut hops: Vec<Hop> = edges.chain(reads).chain(details).filter(|hop| hop.from != end).collect();
        self.drop_other_parts(graph, &mut hops);
        let (count, sources) = (graph.nodes().len(), self.sources.iter().filter_map(|name| graph.position(name)));
        let onward = distances(count, sources, hops.iter().map(|hop| (hop.from, hop.to)));
        let back = distances(count, [end], hops.iter().map(|hop| (hop.to, hop.from)));
        hops.retain(|hop| onward[hop.from].is_some() && back[hop.to].is_some());
        hops.sort_by_key(|hop| onward[hop.from].zip(back[hop.to]).map(|(gone, left)| (gone + left, gone)));
        let name = |position| graph.node_at(position).map_or(String::new(), |(name, _)| name.to_owned());
        let reads = hops.iter().filter(|hop| hop.edge.is_none()).map(|hop| (name(hop.from), name(hop.to)));
        let performed = self.performer.clone().zip(self.sources.first().cloned()).filter(|_| !hops.is_empty());
        Pathway {
            edges: hops.iter().filter_map(|hop| hop.edge).collect(),
            reads: performed.into_iter().chain(reads).collect(),
        }
    }

    /// Drops the event's pushes on other participants, unless what they changed is read in a later event.
    fn drop_other_parts(&self, graph: &Graph, hops: &mut Vec<Hop>) {
        let Some(stimulus) =
            self.sources.first().and_then(|name| graph.position(name)).filter(|_| self.roles.contains(&true))
        else {
            return;
        };
        let is_own = |hop: &Hop| {
            let Some(link) = hop.edge.and_then(|edge| graph.edge(edge)) else { return true };
            let on = if hop.from == stimulus { Some(link.edge.role()) } else { link.edge.on };
            on.is_none_or(|role| self.roles[role as usize])
        };
        let (count, ends) = (graph.nodes().len(), |hop: &Hop| (hop.from, hop.to));
        let reached = distances(count, [stimulus], hops.iter().filter(|hop| is_own(hop)).map(ends));
        let pushed = hops.iter().filter(|hop| hop.edge.is_some() && is_own(hop) && reached[hop.from].is_some());
        let later = distances(count, pushed.map(|hop| hop.to), hops.iter().map(ends));
        hops.retain(|hop| is_own(hop) || later[hop.from].is_some());
    }
}

/// For each of `count` nodes, how many hops it is from the nearest start.
fn distances(
    count: usize,
    starts: impl IntoIterator<Item = usize>,
    hops: impl Iterator<Item = (usize, usize)>,
) -> Vec<Option<usize>> {
    let (mut next, mut found) = (vec![Vec::new(); count], vec![None; count]);
    hops.for_each(|(from, to)| next[from].push(to));
    let mut waiting: std::collections::VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
    while let Some((node, distance)) = waiting.pop_front() {
        if found[node].is_none() {
            found[node] = Some(distance);
            waiting.extend(next[node].iter().map(|to| (*to, distance + 1)));
        }
    }
    found
}
