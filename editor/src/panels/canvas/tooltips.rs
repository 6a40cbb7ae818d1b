//! The canvas's tooltips, its context menu, and its names for a screen reader.

use super::{
    Canvas, CanvasCommand,
    geometry::{Card, WireKind, node_at_fault},
    gestures::Gesture,
    hit::{CONTROLS_ZOOM, Hit, NAMES_ZOOM},
    subjects::{row_rect, tab_rect},
};
use crate::{
    nodes::{self, kind::CardRow},
    prelude::*,
    text::{edge_help, edge_qualifiers},
};
use affectgraph::graph::Link;
use egui::{Modifiers, Role, accesskit};

/// A screen reader gets no more than this many things from the canvas; the node list has them all.
const MOST_NAMED: usize = 300;

impl Canvas {
    pub(super) fn name_for_screen_readers(&mut self, ui: &Ui, view: &View, actions: &mut Actions) {
        let graph = view.graph;
        let visible = self.camera.visible();
        let mut parts: Vec<(Hit, Rect)> = Vec::new();
        let cards = self.geometry.cards.iter().enumerate();
        for (index, card) in cards.filter(|(_, card)| visible.intersects(card.rect) && self.camera.zoom >= NAMES_ZOOM) {
            parts.push((Hit::Card(index), card.rect));
            parts.extend(self.has_control(graph, index).then(|| (Hit::Control(index), card.control())));
        }
        for (card, text) in self.lists.tabs.iter().filter(|_| self.camera.zoom >= CONTROLS_ZOOM) {
            parts.push((Hit::Subject(*card), tab_rect(&self.geometry.cards[*card], text)));
        }
        for (index, list) in self.lists.unfolded.iter().enumerate() {
            parts.extend(
                (0..list.rows.len())
                    .map(|row| (Hit::Listed(index, row), row_rect(&self.geometry.cards[list.card], row))),
            );
        }
        let weights =
            self.emphasis.weights.iter().enumerate().filter_map(|(wire, rect)| Some((Hit::Weight(wire), (*rect)?)));
        parts.extend(weights.filter(|(_, rect)| visible.intersects(*rect)));
        for (place, (hit, rect)) in parts.into_iter().take(MOST_NAMED).enumerate() {
            let response = ui.interact(self.camera.rect(rect), ui.scope_id().with(("part", place)), Sense::hover());
            let suffix = if hit.wire().is_some() { ", weight" } else { "" };
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.name_of(hit, view) + suffix));
            if ui.input(|input| input.has_accesskit_action_request(response.id, accesskit::Action::Click)) {
                self.click(hit, Modifiers::NONE, view, actions);
            }
        }
    }

    fn name_of(&self, hit: Hit, view: &View) -> String {
        let (graph, node) = (view.graph, |card: usize| &self.geometry.cards[card].name);
        if let Hit::Subject(card) = hit {
            let toward = view.sim.subject_for(node(card));
            let value =
                toward.and_then(|subject| view.sim.text_toward(node(card), subject)).map(|text| format!(", {text}"));
            return format!("Unfold {}{}", toward_text(node(card), toward), value.unwrap_or_default());
        }
        if let Hit::Listed(list, row) = hit {
            let ((subject, text, _), card) = (&self.lists.unfolded[list].rows[row], self.lists.unfolded[list].card);
            return format!("Show {} toward {subject}, {text}", node(card));
        }
        if let Some(card @ Card { name, kind, .. }) = hit.card().map(|card| &self.geometry.cards[card]) {
            return match (matches!(hit, Hit::Control(_)), card.row()) {
                (true, None) => format!("Open {name}"),
                (true, Some(CardRow::FireButton)) => format!("Fire {name} once"),
                (true, Some(_)) => format!("Slide {name}"),
                (false, None) => format!("Frame {name}"),
                (false, Some(_)) => format!("{kind} {name}"),
            };
        }
        let Some(WireKind::Edge(edge)) = hit.wire().map(|wire| &self.geometry.wires[wire].kind) else {
            return String::new();
        };
        let name =
            |link: Link| format!("{} from {} to {}{}", link.edge.kind, link.from, link.to, edge_qualifiers(link.edge));
        graph.edge(*edge).map_or(String::new(), name)
    }

    fn tooltip(&self, view: &View) -> Option<String> {
        let graph = view.graph;
        let card = self.hovered.card().map(|card| &self.geometry.cards[card]);
        let wire = self.hovered.wire().map(|wire| &self.geometry.wires[wire]);
        let faults = view.sim.graph_faults.iter().filter(|fault| match (card, wire) {
            (Some(card), _) => node_at_fault(graph, fault) == Some(&card.name),
            (_, wire) => fault.edge().is_some_and(|edge| wire.is_some_and(|wire| wire.kind == WireKind::Edge(edge))),
        });
        let faults: String = faults.take(3).map(|fault| format!("\n\n{}\n{}", fault.message(), fault.help())).collect();
        let (name, who) = (self.name_of(self.hovered, view), view.sim.character_name());
        let cards = &self.geometry.cards;
        let ends = wire.map(|wire| (&wire.kind, &cards[wire.from].name, &cards[wire.to].name));
        let text = match (self.hovered, card, ends) {
            (Hit::Port(_), ..) => "Drag to wire this node to another".into(),
            (Hit::FrameToggle(_), ..) => "Collapse".into(),
            (Hit::FrameTitle(_), ..) => "Double-click to enter this frame".into(),
            (Hit::Subject(_), ..) => "List its value toward everyone, or stop".into(),
            (Hit::Control(_), Some(card), _) if card.row() == Some(CardRow::FireButton) => view
                .refusal(&card.name)
                .map_or(format!("Fire {} at {who}", card.name), |reason| format!("Refused now: {reason}")),
            (Hit::Control(_), Some(card), _) if card.is_node() => format!("Drag to set {who}'s {}", card.name),
            (_, Some(Card { name, kind, hidden: 0, is_outside, .. }), _) => {
                let outside = if *is_outside { "\nIt is outside this frame. Double-click to go to it." } else { "" };
                format!("{name} ({kind})\n{}{outside}", nodes::description(graph.node(name)?))
            }
            (_, Some(card), _) => {
                let nodes = &graph.layout.frames.get(&card.name)?.nodes;
                let more = if nodes.len() > 12 { "…" } else { "" };
                format!("A frame of {}{more}\nDouble-click to enter it.", nodes[..nodes.len().min(12)].join(", "))
            }
            (.., Some((WireKind::Edge(edge), ..))) => {
                let untested = if view.sim.coverage.is_untested(*edge) {
                    "\nNo expectation would notice if it were flipped."
                } else {
                    ""
                };
                let edge = graph.edge(*edge)?.edge;
                let (weight, help) = (weight_text(edge), edge_help(edge.kind));
                format!("{name}: {weight}\n{help}\nDrag the weight, or double-click to type it.{untested}")
            }
            (.., Some((WireKind::Bundle(edges), ..))) if !edges.is_empty() => {
                let line = |link: Link| format!("{} to {}: {}", link.from, link.to, weight_text(link.edge));
                Vec::from_iter(edges.iter().take(12).filter_map(|edge| graph.edge(*edge)).map(line)).join("\n")
            }
            (.., Some((WireKind::Performs, from, to))) => format!("{from} can perform {to}"),
            (.., Some((WireKind::ReadByEdge(edge), from, to))) => {
                let link = graph.edge(*edge)?;
                format!("An edge reads {from}: from {} to {to}{}", link.from, edge_qualifiers(link.edge))
            }
            (.., Some((WireKind::Detail, from, to))) => format!("{to} reads the details of {from}"),
            (.., Some((_, from, to)))
                if graph.node(to).and_then(|node| node.choice()).is_some_and(|it| it.yields_to.contains(from)) =>
            {
                format!("{to} yields to {from}")
            }
            (.., Some((_, from, to))) => format!("{to} reads {from}"),
            _ => return None,
        };
        Some(text + &faults)
    }

    pub(super) fn tooltip_and_menu(&mut self, response: &Response, view: &View, actions: &mut Actions) {
        if let (Gesture::None, None, Some(hint)) = (&self.gesture, &self.search, self.tooltip(view)) {
            response.clone().on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width.min(360.0));
                ui.label(hint);
                let card = if let Hit::Card(card) = self.hovered { Some(&self.geometry.cards[card]) } else { None };
                let felt = card.filter(|it| it.is_node() && it.kind.has_number() && view.sim.is_directed(&it.name));
                if let Some((card, reasons)) = felt.and_then(|card| Some((card, view.sim.reasons(&card.name)?))) {
                    ui.separator();
                    crate::panels::reasons::show(ui, view, &card.name, &reasons);
                }
            });
        }
        if response.secondary_clicked() {
            self.menu_at = self.pointer;
        }
        response.context_menu(|ui| {
            use CanvasCommand::{AddNode, AddNote, AutoLayout, Delete, Duplicate, Enter, FitAll, Group};
            let entries: &[(&str, CanvasCommand)] = match *view.selection {
                Selection::Nodes(_) => &[("Duplicate", Duplicate), ("Group in a frame", Group), ("Delete", Delete)],
                Selection::Frame(_) => &[("Enter", Enter), ("Duplicate its nodes", Duplicate), ("Ungroup", Delete)],
                Selection::Edge(_) | Selection::Note(_) => &[("Delete", Delete)],
                _ => &[
                    ("Add a node", AddNode),
                    ("Add a note", AddNote),
                    ("Zoom to fit", FitAll),
                    ("Lay out automatically", AutoLayout),
                ],
            };
            for (_, command) in entries.iter().filter(|(text, _)| ui.button(*text).clicked()) {
                self.pointer = self.menu_at;
                self.command(*command, view, actions);
            }
        });
    }
}
