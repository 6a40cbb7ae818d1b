//! What an import would do to a graph.

use super::Layer;
use crate::{
    diagnostic::quoted,
    graph::{Graph, Link},
    lab::sheet::numbers::exact,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;

/// One edge to add, to reweigh or to remove.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeightChange {
    /// The table that the edge belongs to.
    pub layer: Layer,
    /// The name of its source.
    pub from: String,
    /// The name of its target.
    pub to: String,
    /// Its weight before, if it was there.
    pub old: Option<f64>,
    /// Its weight after, if it stays.
    pub new: Option<f64>,
}

impl WeightChange {
    /// A change from its parts.
    pub fn new(layer: Layer, from: &str, to: &str, old: Option<f64>, new: Option<f64>) -> Self {
        Self { layer, from: from.to_owned(), to: to.to_owned(), old, new }
    }
}

impl fmt::Display for WeightChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (verb, weights) = match (self.old.map(exact), self.new.map(exact)) {
            (Some(old), Some(new)) => ("change", format!("{old} to {new}")),
            (None, Some(new)) => ("add", new),
            (old, None) => ("remove", format!("was {}", old.as_deref().unwrap_or("absent"))),
        };
        write!(out, "{verb} {} from {} to {}: {weights}", self.layer, quoted(&self.from), quoted(&self.to))
    }
}

/// Makes the changes. An edge that stays keeps its place and its other fields, and new edges go last.
pub fn apply(graph: &mut Graph, changes: &[WeightChange]) {
    let keys = changes.iter().map(|change| (change.layer.clone(), &*change.from, &*change.to));
    let wanted: FxHashMap<_, usize> = keys.zip(0..).collect();
    let mut additions: Vec<usize> = wanted.values().copied().collect();
    let change_of = |link: Link| wanted.get(&(Layer::of(graph, link), link.from, link.to)).copied();
    let present: Vec<(usize, usize)> = graph.edges().filter_map(|link| Some((link.index, change_of(link)?))).collect();
    let (mut done, mut removed) = (FxHashSet::default(), FxHashSet::default());
    for (index, at) in present {
        done.insert(at);
        match (graph.edge_mut(index), changes[at].new) {
            (Some(edge), Some(weight)) => edge.weight = weight,
            _ => drop(removed.insert(index)),
        }
    }
    graph.retain_edges(|link| !removed.contains(&link.index));
    additions.retain(|at| !done.contains(at));
    additions.sort_unstable();
    for WeightChange { layer, from, to, new, .. } in additions.into_iter().map(|at| &changes[at]) {
        if let Some(weight) = new {
            graph.add_edge(from, to, layer.edge(*weight));
        }
    }
}

/// The edges of each layer, by source and target.
pub(super) type Edges<'a> = FxHashMap<Layer, FxHashMap<(&'a str, &'a str), Link<'a>>>;

/// Indexes the edges once, since a look-up in the graph for each cell would be slow.
pub(super) fn edges_of(graph: &Graph) -> Edges<'_> {
    let mut edges = Edges::default();
    for link in graph.edges().rev() {
        edges.entry(Layer::of(graph, link)).or_default().insert((link.from, link.to), link);
    }
    edges
}
