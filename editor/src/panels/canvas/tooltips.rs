//! What the canvas says: tooltips, its context menu, and its names for a screen reader.

use super::{
    Canvas, CanvasCommand,
    geometry::{CardContent, WireKind},
    gestures::Gesture,
    hit::{Hit, NAMES_ZOOM},
};
use crate::{
    studio::{Selection, Studio},
    widgets::{edge_help, kind_help, weight_text},
};
use affectgraph::graph::{Graph, NodeKind};
use egui::{Modifiers, Rect, Response, Role, Sense, Ui, WidgetInfo, accesskit::Action};

/// A screen reader gets no more than this many things from the canvas; the node list has them all.
const MOST_NAMED: usize = 300;

impl Canvas {
    pub(super) fn name_parts(&mut self, ui: &Ui, graph: &Graph, studio: &mut Studio) {
        let visible = self.camera.visible();
        let mut parts: Vec<(Hit, Rect)> = Vec::new();
        for (index, card) in self
            .geometry
            .cards
            .iter()
            .enumerate()
            .filter(|(_, card)| visible.intersects(card.rect) && self.camera.zoom >= NAMES_ZOOM)
        {
            parts.push((Hit::Card(index), card.rect));
            parts.extend(self.has_control(graph, index).then(|| (Hit::Control(index), card.control())));
        }
        let weights =
            self.emphasis.weights.iter().enumerate().filter_map(|(wire, rect)| Some((Hit::Weight(wire), (*rect)?)));
        parts.extend(weights.filter(|(_, rect)| visible.intersects(*rect)));
        for (place, (hit, rect)) in parts.into_iter().take(MOST_NAMED).enumerate() {
            let response = ui.interact(self.camera.rect(rect), ui.scope_id().with(("part", place)), Sense::hover());
            response.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Button,
                    true,
                    self.name_of(hit, graph) + if hit.wire().is_some() { ", weight" } else { "" },
                )
            });
            if ui.input(|input| input.has_accesskit_action_request(response.id, Action::Click)) {
                self.click(hit, Modifiers::NONE, studio);
            }
        }
    }

    fn name_of(&self, hit: Hit, graph: &Graph) -> String {
        let card = hit.card().map(|card| (&self.geometry.cards[card].name, self.geometry.cards[card].content));
        match (hit, card, hit.wire().map(|wire| &self.geometry.wires[wire].kind)) {
            (Hit::Control(_), Some((name, CardContent::Frame(..))), _) => format!("Open {name}"),
            (Hit::Control(_), Some((name, CardContent::Node(NodeKind::Stimulus))), _) => format!("Fire {name} once"),
            (Hit::Control(_), Some((name, _)), _) => format!("Slide {name}"),
            (_, Some((name, CardContent::Node(kind))), _) => format!("{kind} {name}"),
            (_, Some((name, _)), _) => format!("Frame {name}"),
            (.., Some(WireKind::Edge(edge))) => graph
                .edge(*edge)
                .map(|link| format!("{} from {} to {}", link.edge.kind, link.from, link.to))
                .unwrap_or_default(),
            _ => String::new(),
        }
    }

    fn hint(&self, graph: &Graph, studio: &Studio) -> Option<String> {
        let card = self.hovered.card().map(|card| &self.geometry.cards[card]);
        let wire = self.hovered.wire().map(|wire| &self.geometry.wires[wire]);
        let faults = studio.sim.graph_faults.iter().filter(|fault| match (card, wire) {
            (Some(card), _) => {
                fault.node().or(fault.edge().and_then(|edge| graph.edge(edge)).map(|link| link.to)) == Some(&card.name)
            }
            (_, wire) => fault.edge().is_some_and(|edge| wire.is_some_and(|wire| wire.kind == WireKind::Edge(edge))),
        });
        let faults: String = faults.take(3).map(|fault| format!("\n\n{}\n{}", fault.message(), fault.help())).collect();
        let (name, who) = (self.name_of(self.hovered, graph), studio.sim.character_name());
        let text = match (
            self.hovered,
            card,
            wire.map(|wire| (&wire.kind, &self.geometry.cards[wire.from].name, &self.geometry.cards[wire.to].name)),
        ) {
            (Hit::Port(_), ..) => "Drag to wire this node to another".into(),
            (Hit::FrameToggle(_), ..) => "Collapse".into(),
            (Hit::Control(_), Some(card), _) if card.content == CardContent::Node(NodeKind::Stimulus) => studio
                .refusal(&card.name)
                .map_or(format!("Fire {} at {who}", card.name), |reason| format!("Refused now: {reason}")),
            (Hit::Control(_), Some(card), _) if card.is_node() => format!("Drag to set {who}'s {}", card.name),
            (_, Some(card), _) if card.is_node() => {
                format!("{} ({})\n{}", card.name, card.kind(), kind_help(card.kind()))
            }
            (_, Some(_), _) => "A collapsed frame. Double-click to open it.".into(),
            (.., Some((WireKind::Edge(edge), ..))) => {
                let edge = graph.edge(*edge)?.edge;
                format!(
                    "{name}: {}\n{}\nDrag the weight, or double-click to type it.",
                    weight_text(edge),
                    edge_help(edge.kind)
                )
            }
            (.., Some((WireKind::Bundle(edges), ..))) if !edges.is_empty() => {
                let lines = edges.iter().take(12).filter_map(|edge| graph.edge(*edge));
                lines
                    .map(|link| format!("{} to {}: {}", link.from, link.to, weight_text(link.edge)))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            (.., Some((WireKind::Performs, from, to))) => format!("{from} can perform {to}"),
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

    pub(super) fn tooltip_and_menu(&mut self, response: &Response, graph: &Graph, studio: &mut Studio) {
        if let (Gesture::None, None, Some(hint)) = (&self.gesture, &self.search, self.hint(graph, studio)) {
            response.clone().on_hover_text_at_pointer(hint);
        }
        if response.secondary_clicked() {
            self.menu_at = self.pointer;
        }
        response.context_menu(|ui| {
            let entries: &[(&str, CanvasCommand)] = match studio.selection {
                Selection::Nodes(_) => &[
                    ("Duplicate", CanvasCommand::Duplicate),
                    ("Group in a frame", CanvasCommand::Group),
                    ("Delete", CanvasCommand::Delete),
                ],
                Selection::Frame(_) => {
                    &[("Duplicate its nodes", CanvasCommand::Duplicate), ("Ungroup", CanvasCommand::Delete)]
                }
                Selection::Edge(_) | Selection::Note(_) => &[("Delete", CanvasCommand::Delete)],
                _ => &[
                    ("Add a node", CanvasCommand::AddNode),
                    ("Add a note", CanvasCommand::AddNote),
                    ("Zoom to fit", CanvasCommand::FitAll),
                    ("Lay out automatically", CanvasCommand::AutoLayout),
                ],
            };
            for (_, command) in entries.iter().filter(|(text, _)| ui.button(*text).clicked()) {
                self.pointer = self.menu_at;
                self.command(*command, studio);
            }
        });
    }
}
