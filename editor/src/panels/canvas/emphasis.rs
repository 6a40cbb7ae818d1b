//! Which cards and wires the selection or a cause emphasises, and where the weights fit on the wires.

use super::{
    geometry::{GraphGeometry, Wire, WireKind},
    occupied::OccupiedRects,
};
use crate::prelude::*;
use affectgraph::{
    graph::{EdgeKind, Merge},
    lab::why::Pathway,
};
use rustc_hash::FxHashSet;

const PLACES: [f32; 9] = [0.5, 0.38, 0.62, 0.27, 0.73, 0.18, 0.82, 0.44, 0.56];

#[derive(Default)]
pub struct Emphasis {
    pub fades_others: bool,
    pub cards: Vec<bool>,
    pub wires: Vec<bool>,
    /// For each wire, where its weight is written, if there is room.
    pub weights: Vec<Option<Rect>>,
}

/// The room that an edge's weight takes. It does not depend on the weight, so that it holds still while that is dragged.
pub fn weight_size(graph: &Graph, edge: usize) -> egui::Vec2 {
    let extra = graph.edge(edge).map_or(0.0, |link| {
        let kind = match link.edge.kind {
            EdgeKind::Push | EdgeKind::Gain => 0.0,
            EdgeKind::Rest => 22.0,
            _ => 40.0,
        };
        let about = link.edge.about.as_ref().map_or(0.0, |subject| 16.0 + 6.5 * subject.chars().count() as f32);
        kind + about
            + if link.edge.merge.as_ref().is_some_and(Merge::replaces) { 26.0 } else { 0.0 }
            + if link.edge.only.is_some() { 12.0 } else { 0.0 }
            + if link.edge.locked { super::wires::LOCK_WIDTH } else { 0.0 }
            + if link.edge.on.is_some() { 36.0 } else { 0.0 }
    });
    vec2(40.0 + extra, 17.0)
}

/// For each wire, whether it is part of the path.
fn along(path: &Pathway, graph: &Graph, geometry: &GraphGeometry) -> Vec<bool> {
    let edges: FxHashSet<usize> = path.edges.iter().copied().collect();
    let cards = |(from, to): &(String, String)| geometry.card(graph, from).zip(geometry.card(graph, to));
    let reads: FxHashSet<(usize, usize)> = path.reads.iter().filter_map(cards).collect();
    let is_lit = |wire: &Wire| match &wire.kind {
        WireKind::Edge(edge) => edges.contains(edge),
        WireKind::Bundle(bundle) if bundle.iter().any(|edge| edges.contains(edge)) => true,
        _ => reads.contains(&(wire.from, wire.to)),
    };
    geometry.wires.iter().map(is_lit).collect()
}

impl Emphasis {
    pub fn new(graph: &Graph, geometry: &GraphGeometry, selection: &Selection, highlight: Option<&Pathway>) -> Self {
        let mut chosen = vec![false; geometry.cards.len()];

        for card in selection.nodes_with_frame(&graph.layout).filter_map(|node| geometry.card(graph, node)) {
            chosen[card] = true;
        }
        let is_selected = |kind: &WireKind| match (kind, selection) {
            (WireKind::Edge(edge) | WireKind::ReadByEdge(edge), Selection::Edge(selected)) => edge == selected,
            (WireKind::Bundle(edges), Selection::Edge(selected)) => edges.contains(selected),
            _ => false,
        };
        let touched = |wire: &Wire| chosen[wire.from] || chosen[wire.to] || is_selected(&wire.kind);
        let wires =
            highlight.map_or_else(|| geometry.wires.iter().map(touched).collect(), |path| along(path, graph, geometry));
        let mut cards = chosen;
        for (wire, _) in geometry.wires.iter().zip(&wires).filter(|(_, highlight)| **highlight) {
            (cards[wire.from], cards[wire.to]) = (true, true);
        }
        // An edge is selected while its weight is dragged, and then everything that it moves should be seen.
        let fades_others = cards.contains(&true) && (highlight.is_some() || !matches!(selection, Selection::Edge(_)));
        let mut emphasis = Self { fades_others, cards, wires, weights: Vec::new() };
        emphasis.place_weights(graph, geometry);
        emphasis
    }

    pub fn emphasises_wire(&self, wire: usize) -> bool {
        !self.fades_others || self.wires[wire]
    }

    fn place_weights(&mut self, graph: &Graph, geometry: &GraphGeometry) {
        let mut taken = OccupiedRects::from_iter(geometry.cards.iter().map(|card| card.rect.expand(3.0)));
        let place = |(index, wire): (usize, &Wire)| {
            let WireKind::Edge(edge) = wire.kind else { return None };
            let size = self.emphasises_wire(index).then(|| weight_size(graph, edge))?;
            let mut places = PLACES.iter().map(|along| Rect::from_center_size(wire.route.at(*along), size));
            places.find(|rect| !taken.touches(*rect)).inspect(|rect| taken.add(rect.expand(1.5)))
        };
        self.weights = geometry.wires.iter().enumerate().map(place).collect();
    }
}
