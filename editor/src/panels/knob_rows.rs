//! Rows about a graph's numbers, which the Tune and Matters tabs share.

use crate::{
    studio::{MainTab, Selection, Studio},
    theme::Palette,
    widgets::kind_icon,
};
use affectgraph::{
    graph::Graph,
    lab::{Knob, why::Pathway},
};
use egui::{CursorIcon, Frame, Label, Margin, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use std::sync::Arc;

/// The library's name for a knob, without the arrow that the font lacks.
pub fn title(name: &str) -> String {
    name.replace(" → ", " to ")
}

pub fn selection(knob: &Knob) -> Selection {
    knob.edge().map_or_else(|| Selection::of(knob.node().map(str::to_owned)), Selection::Edge)
}

/// A row that can be clicked anywhere. `name` is what a screen reader says.
pub fn row<T>(ui: &mut Ui, name: &str, chosen: bool, contents: impl FnOnce(&mut Ui) -> T) -> (Response, T) {
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let (response, mut frame) = (ui.response(), Frame::NONE.inner_margin(Margin::symmetric(4, 3)).corner_radius(4));
        if chosen {
            frame.fill = Palette::of(ui).panel.lerp_to_gamma(Palette::of(ui).accent, 0.2);
        } else if response.contains_pointer() || response.has_focus() {
            frame.fill = Palette::of(ui).card;
        }
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 14.0);
        let inside = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        });
        inside.inner
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    (shown.response.on_hover_cursor(CursorIcon::PointingHand), shown.inner)
}

/// The title, after the icon of the knob's node or of its edge's source.
pub fn caption(ui: &mut Ui, graph: &Graph, knob: &Knob, title: &str) {
    ui.horizontal_top(|ui| {
        let node = knob.node().or_else(|| Some(graph.edge(knob.edge()?)?.from));
        node.and_then(|node| graph.kind(node)).map(|kind| kind_icon(ui, kind));
        ui.add(Label::new(title).wrap());
    });
}

/// Lights a knob's wire, or its card with the wires that leave it.
pub fn light(studio: &mut Studio, knob: &Knob) {
    let (graph, mut path) = (studio.graph(), Pathway::default());
    path.edges.extend(knob.edge());
    if let Some(node) = knob.node() {
        path.edges.extend(graph.edges().filter(|link| link.from == node).map(|link| link.index));
        let readers = graph.nodes().filter(|(_, reader)| reader.inputs().iter().any(|input| input == node));
        path.reads.extend(readers.map(|(reader, _)| (node.to_owned(), reader.to_owned())));
    }
    studio.highlight = Some(Arc::new(path));
}

/// Selects a knob's wire or card. It leaves a collapsed frame shut, because opening one is an edit.
pub fn select(studio: &mut Studio, knob: &Knob) {
    let graph = studio.graph();
    let link = knob.edge().and_then(|edge| graph.edge(edge));
    let ends: Vec<&str> = link.iter().flat_map(|link| [link.from, link.to]).chain(knob.node()).collect();
    let mut shut = graph.layout.frames.iter().filter(|(_, frame)| frame.collapsed);
    studio.reveal = !shut.any(|(_, frame)| frame.nodes.iter().any(|node| ends.contains(&node.as_str())));
    (studio.selection, studio.main_tab) = (selection(knob), MainTab::Graph);
}
