//! The lists of links in the Why tab: the lit path's edges, and the nodes to ask about.

use super::{MOST_OFFERED, rows};
use crate::{
    studio::{Selection, Studio},
    widgets::{section, value_text, weight_text},
};
use affectgraph::graph::NodeKind;
use egui::Ui;

/// A longer path is read more easily on the canvas.
const MOST_EDGES_LISTED: usize = 16;

/// The weights along the lit path, where a wrong one stands out.
pub fn path(ui: &mut Ui, studio: &mut Studio) {
    let Some(lit) = studio.highlight.clone().filter(|lit| !lit.edges.is_empty()) else { return };
    let graph = studio.graph();
    section(ui, "By way of");
    for link in lit.edges.iter().take(MOST_EDGES_LISTED).filter_map(|edge| graph.edge(*edge)) {
        let ends = format!("{} to {}", link.from, link.to);
        if rows::link(ui, graph.kind(link.from), &ends, &weight_text(link.edge), "Select this edge").clicked() {
            studio.go_to(Selection::Edge(link.index));
        }
    }
    if lit.edges.len() > MOST_EDGES_LISTED {
        ui.weak(format!("and {} more", lit.edges.len() - MOST_EDGES_LISTED));
    }
}

pub fn offer(ui: &mut Ui, studio: &mut Studio) {
    ui.label("Select a node to see where its value comes from.");
    let graph = studio.graph();
    for (kind, title) in [
        (NodeKind::Choice, "Choices"),
        (NodeKind::Label, "Labels"),
        (NodeKind::Mood, "Moods"),
        (NodeKind::Emotion, "Emotions"),
    ] {
        let nodes = graph.nodes().filter(|(_, node)| node.kind() == kind);
        for (index, (name, node)) in nodes.take(MOST_OFFERED).enumerate() {
            if index == 0 {
                section(ui, title);
            }
            let number = || studio.sim.value(name).map(|value| value_text(value, node.range()));
            let value = studio.sim.state(name).map(str::to_owned).or_else(number).unwrap_or_default();
            if rows::link(ui, Some(kind), name, &value, "Ask why").clicked() {
                studio.selection = Selection::node(name);
                ui.request_repaint();
            }
        }
    }
}
