//! Which rows and columns the filters leave, and the edge in each cell.

use crate::panels::grid::Cell;
use affectgraph::{
    graph::{EdgeKind, Graph, Link, NodeKind},
    lab::weights::{Layer, Sheet, drift_refusal},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    /// It is `None` until the view is first shown.
    pub layer: Option<Layer>,
    pub from: Option<NodeKind>,
    pub to: Option<NodeKind>,
    pub search: String,
    pub only_wired: bool,
}

impl Filter {
    /// Shows every edge of a layer. A side on which they all have one kind of node is narrowed to it.
    pub fn fitting(graph: &Graph, layer: &Layer) -> Self {
        let links = graph.edges().filter(|link| Layer::of(graph, *link) == *layer);
        let (from, to) = links.filter_map(|link| graph.kind(link.from).zip(graph.kind(link.to))).unzip();
        let only = |kinds: FxHashSet<NodeKind>| kinds.iter().next().copied().filter(|_| kinds.len() == 1);
        Self { layer: Some(layer.clone()), from: only(from), to: only(to), ..Self::default() }
    }
}

pub struct Heading {
    pub name: String,
    pub kind: NodeKind,
    /// For a column, the distance from the neutral weight that gets the full colour.
    pub reach: f64,
}

#[derive(Default)]
pub struct Table {
    pub graph: Arc<Graph>,
    appraisals: FxHashSet<String>,
    pub filter: Filter,
    pub rows: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// The index of the edge in each cell that has one.
    pub edges: FxHashMap<Cell, usize>,
    /// How many edges the graph has in each layer. The one that shows stays when its last edge goes.
    pub counts: BTreeMap<Layer, usize>,
}

/// The layer to show first: gains if there are any, since they are most like a table, and else the first with an edge.
pub fn opening_layer(graph: &Graph) -> Layer {
    let layers = graph.edges().map(|link| Layer::of(graph, link));
    layers.min_by_key(|layer| layer.kind() != EdgeKind::Gain).unwrap_or_else(|| Layer::USUAL[0].clone())
}

/// The kinds with most edges come first. While the table is being edited they stay in the order they had.
fn headings(graph: &Graph, names: Vec<String>, ends: &[&str], only_wired: bool, before: &[Heading]) -> Vec<Heading> {
    let wired: FxHashSet<&str> = ends.iter().copied().collect();
    let mut ranks: FxHashMap<NodeKind, usize> = FxHashMap::default();
    ends.iter().filter_map(|name| graph.kind(name)).for_each(|kind| *ranks.entry(kind).or_default() += 1);
    ranks.extend(before.iter().enumerate().map(|(place, heading)| (heading.kind, usize::MAX - place)));
    let names = names.into_iter().filter(|name| !only_wired || wired.contains(name.as_str()));
    let mut headings: Vec<Heading> =
        names.filter_map(|name| Some(Heading { kind: graph.kind(&name)?, name, reach: 0.0 })).collect();
    headings.sort_by_key(|heading| (Reverse(ranks.get(&heading.kind).copied()), heading.kind));
    headings
}

/// A search narrows the side on which it finds something, and leaves the other whole.
fn narrow(sides: [&mut Vec<Heading>; 2], search: &str) {
    let search = search.trim().to_lowercase();
    let matches = |heading: &Heading| heading.name.to_lowercase().contains(&search);
    let found = [0, 1].map(|side| sides[side].iter().any(matches));
    for (side, here) in sides.into_iter().zip(found) {
        if here || found == [false; 2] {
            side.retain(matches);
        }
    }
}

fn places(headings: &[Heading]) -> FxHashMap<&str, usize> {
    headings.iter().enumerate().map(|(place, heading)| (heading.name.as_str(), place)).collect()
}

impl Table {
    pub fn new(graph: Arc<Graph>, filter: Filter, before: Option<&Self>) -> Self {
        let layer = filter.layer.as_ref().unwrap_or(&Layer::USUAL[0]);
        let mut counts: BTreeMap<_, _> = Layer::USUAL.iter().chain([layer]).map(|layer| (layer.clone(), 0)).collect();
        graph.edges().for_each(|link| *counts.entry(Layer::of(&graph, link)).or_default() += 1);
        let links: Vec<Link> = graph.edges().filter(|link| Layer::of(&graph, *link) == *layer).collect();
        let is = |name, kind: Option<NodeKind>| kind.is_none() || graph.kind(name) == kind;
        let wanted = links.iter().filter(|link| is(link.from, filter.from) && is(link.to, filter.to));
        let (starts, ends): (Vec<&str>, Vec<&str>) = wanted.map(|link| (link.from, link.to)).unzip();

        let Sheet { sources, targets, .. } = Sheet::possible(&graph, layer, filter.from, filter.to);
        let mut rows = headings(&graph, sources, &starts, filter.only_wired, before.map_or(&[], |old| &old.rows));
        let mut columns = headings(&graph, targets, &ends, filter.only_wired, before.map_or(&[], |old| &old.columns));
        narrow([&mut rows, &mut columns], &filter.search);

        let (row_of, column_of) = (places(&rows), places(&columns));
        let cell = |link: &Link| Some(Cell { row: *row_of.get(link.from)?, column: *column_of.get(link.to)? });
        let edges = links.iter().rev().filter_map(|link| Some((cell(link)?, link.index))).collect();

        // Each kind of target has its own scale, or moods in the hundreds would bleach emotions below 1.
        let mut reaches: FxHashMap<Option<NodeKind>, f64> = FxHashMap::default();
        for link in &links {
            let reach = reaches.entry(graph.kind(link.to)).or_default();
            *reach = reach.max((link.edge.weight - layer.kind().neutral_weight()).abs());
        }
        for column in &mut columns {
            column.reach = reaches.get(&Some(column.kind)).copied().unwrap_or_default();
        }
        let appraisals = graph.appraisals().into_iter().map(str::to_owned).collect();
        Self { appraisals, graph, filter, rows, columns, edges, counts }
    }

    pub fn layer(&self) -> &Layer {
        self.filter.layer.as_ref().unwrap_or(&Layer::USUAL[0])
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.columns.is_empty()
    }

    pub fn last(&self) -> Cell {
        Cell { row: self.rows.len().saturating_sub(1), column: self.columns.len().saturating_sub(1) }
    }

    pub fn clamp(&self, at: Cell) -> Cell {
        Cell { row: at.row.min(self.last().row), column: at.column.min(self.last().column) }
    }

    pub fn names(&self, at: Cell) -> Option<(&str, &str)> {
        Some((&self.rows.get(at.row)?.name, &self.columns.get(at.column)?.name))
    }

    pub fn find(&self, from: &str, to: &str) -> Option<Cell> {
        let place = |headings: &[Heading], name| headings.iter().position(|heading| heading.name == name);
        Some(Cell { row: place(&self.rows, from)?, column: place(&self.columns, to)? })
    }

    pub fn link(&self, at: Cell) -> Option<Link<'_>> {
        self.graph.edge(*self.edges.get(&at)?)
    }

    pub fn weight(&self, at: Cell) -> Option<f64> {
        self.link(at).map(|link| link.edge.weight)
    }

    pub fn refusal(&self, at: Cell) -> Option<&'static str> {
        let (layer, from, to) = (self.layer(), self.rows.get(at.row)?, self.columns.get(at.column)?);
        let of_event = from.kind == NodeKind::Stimulus || self.appraisals.contains(&from.name);
        layer.refusal(from.kind, to.kind).or_else(|| drift_refusal(&self.graph, layer.kind(), of_event, &to.name))
    }

    pub fn describe(&self, at: Cell) -> String {
        let Some((from, to)) = self.names(at) else { return String::new() };
        let content = match (self.link(at), self.refusal(at)) {
            (_, Some(reason)) => reason.to_owned(),
            (Some(link), _) if link.edge.curve.is_some() => format!("{}, with a curve", link.edge.weight),
            (Some(link), _) => link.edge.weight.to_string(),
            (None, None) => "no edge".into(),
        };
        format!("{} from {from} to {to}: {content}", self.layer())
    }

    pub fn sheet(&self) -> Sheet {
        let names = |headings: &[Heading]| headings.iter().map(|heading| heading.name.clone()).collect();
        let mut sheet = Sheet::possible(&self.graph, self.layer(), None, None);
        (sheet.sources, sheet.targets) = (names(&self.rows), names(&self.columns));
        sheet
    }
}
