//! Writes a graph's weights as CSV tables.

use super::{Layer, change::edges_of};
use crate::{
    Diagnostic, Diagnostics,
    diagnostic::Place,
    graph::{Graph, NodeKind, Role},
    lab::{csv_text, sheet::numbers::exact},
    limits::WEIGHT_CELLS,
};
use std::collections::BTreeSet;

/// The rows and columns of one table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The edges that fill it.
    pub layer: Layer,
    /// The names of its rows.
    pub sources: Vec<String>,
    /// The names of its columns.
    pub targets: Vec<String>,
}

impl Sheet {
    /// Every node, of the kinds that are given, that an edge of this layer could start or end at.
    pub fn possible(graph: &Graph, layer: &Layer, from: Option<NodeKind>, to: Option<NodeKind>) -> Self {
        let present: BTreeSet<NodeKind> = graph.nodes().map(|(_, node)| node.kind()).collect();
        let pairs = present.iter().flat_map(|source| present.iter().map(move |target| (*source, *target)));
        Self::joining(graph, layer, pairs.filter(|pair| layer.refusal(pair.0, pair.1).is_none()), from, to)
    }

    /// Every node of the kinds that this layer's edges join, or `None` if it has no edge between the given kinds.
    pub fn in_use(graph: &Graph, layer: &Layer, from: Option<NodeKind>, to: Option<NodeKind>) -> Option<Self> {
        let links = graph.edges().filter(|link| Layer::of(graph, *link) == *layer);
        let pairs = links.filter_map(|link| graph.kind(link.from).zip(graph.kind(link.to)));
        Some(Self::joining(graph, layer, pairs, from, to)).filter(|sheet| !sheet.sources.is_empty())
    }

    fn joining(
        graph: &Graph,
        layer: &Layer,
        pairs: impl Iterator<Item = (NodeKind, NodeKind)>,
        from: Option<NodeKind>,
        to: Option<NodeKind>,
    ) -> Self {
        let wanted = pairs.filter(|pair| *pair == (from.unwrap_or(pair.0), to.unwrap_or(pair.1)));
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = wanted.unzip();
        let names = |kinds: BTreeSet<NodeKind>| -> Vec<String> {
            graph.nodes().filter(|(_, node)| kinds.contains(&node.kind())).map(|(name, _)| name.to_owned()).collect()
        };
        let into_formula = targets.contains(&NodeKind::Formula);
        let (mut sources, appraisals) = (names(sources), BTreeSet::from_iter(graph.appraisals()));
        sources.retain(|name| {
            let kind = graph.kind(name).unwrap_or(NodeKind::Stimulus);
            // What a Stimulus does to its target is in the table without `on`.
            let elsewhere = kind == NodeKind::Stimulus && layer.on == Some(Role::Target);
            !elsewhere && layer.source_refusal(kind, appraisals.contains(name.as_str()), into_formula).is_none()
                || graph.edges_from(name).into_iter().any(|link| Layer::of(graph, link) == *layer)
        });
        Self { layer: layer.clone(), sources, targets: names(targets) }
    }
}

/// The tables as text, with a blank row between them. `separator` is a comma, a semicolon or a tab.
///
/// It fails if they have more than four million cells in all.
pub fn to_csv(graph: &Graph, sheets: &[Sheet], separator: u8) -> Result<String, Diagnostics> {
    let fault = |message: String| Diagnostic::error(Place::root(), message, "choose fewer kinds of edge or node");
    let cells: u64 = sheets.iter().map(|sheet| sheet.sources.len() as u64 * sheet.targets.len() as u64).sum();
    if cells > WEIGHT_CELLS as u64 {
        return Err(fault(format!("the tables would have {cells} cells, and the limit is {WEIGHT_CELLS}")).into());
    }
    let edges = edges_of(graph);
    let write = |sheet: &Sheet| -> Result<String, Box<dyn std::error::Error>> {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_field(sheet.layer.to_string())?;
        writer.write_record(sheet.targets.iter().map(|to| csv_text(to)))?;
        let links = edges.get(&sheet.layer);
        for from in &sheet.sources {
            let weight = |to: &String| {
                links.and_then(|links| links.get(&(from, to))).map(|link| exact(link.edge.weight)).unwrap_or_default()
            };
            writer.write_field(csv_text(from))?;
            writer.write_record(sheet.targets.iter().map(weight))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    let tables: Result<Vec<String>, _> = sheets.iter().map(write).collect();
    Ok(tables.map_err(|error| fault(error.to_string()))?.join("\n"))
}
