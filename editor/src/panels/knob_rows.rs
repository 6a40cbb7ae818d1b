//! The rows for tunable numbers (knobs) that the Tune and Matters tabs share.

use crate::{nodes::kind_icon, prelude::*};
use affectgraph::lab::{Knob, why::Pathway};
use std::sync::Arc;

/// The library's name for a knob, without the arrow that the font lacks.
pub fn title(name: &str) -> String {
    name.replace(" → ", " to ")
}

pub fn selection(knob: &Knob) -> Selection {
    knob.edge().map_or_else(|| Selection::of(knob.node().map(str::to_owned)), Selection::Edge)
}

/// The title, after the icon of the knob's node or of its edge's source.
pub fn caption(ui: &mut Ui, graph: &Graph, knob: &Knob, title: &str) {
    ui.horizontal_top(|ui| {
        let node = knob.node().or_else(|| Some(graph.edge(knob.edge()?)?.from));
        node.and_then(|node| graph.kind(node)).map(|kind| kind_icon(ui, kind));
        ui.add(Label::new(title).wrap());
    });
}

/// While its row is pointed at, highlights a knob's wire, or its card with the wires that leave it.
pub fn light(row: &Response, view: &View, actions: &mut Actions, knob: &Knob) {
    if !row.contains_pointer() && !row.has_focus() {
        return;
    }
    let (graph, mut path) = (view.graph, Pathway::default());
    path.edges.extend(knob.edge());
    if let Some(node) = knob.node() {
        path.edges.extend(graph.edges().filter(|link| link.from == node).map(|link| link.index));
        let readers = graph.nodes().filter(|(_, reader)| reader.inputs().iter().any(|input| input == node));
        path.reads.extend(readers.map(|(reader, _)| (node.to_owned(), reader.to_owned())));
    }
    actions.push(Action::Highlight(Some(Arc::new(path))));
}
