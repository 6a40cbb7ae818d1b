//! What is under the pointer. Small targets keep their size on the screen at any zoom.

use super::{
    Canvas,
    geometry::{CardContent, TITLE_HEIGHT, WireKind},
};
use affectgraph::graph::{Graph, NodeKind};
use egui::{Pos2, Rect, vec2};

/// From this zoom up, cards show their controls and wires their weights.
pub const CONTROLS_ZOOM: f32 = 0.6;
/// From this zoom up, cards show their names.
pub const NAMES_ZOOM: f32 = 0.3;
const PORT_REACH: f32 = 9.0;
const WIRE_REACH: f32 = 5.0;

/// Indices are into the picture's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hit {
    #[default]
    Nothing,
    Card(usize),
    /// Where a new wire is drawn from.
    Port(usize),
    /// A slider, or the button that fires a Stimulus or opens a frame.
    Control(usize),
    Wire(usize),
    Weight(usize),
    FrameTitle(usize),
    FrameToggle(usize),
    Note(usize),
}

impl Hit {
    pub fn card(self) -> Option<usize> {
        if let Self::Card(card) | Self::Port(card) | Self::Control(card) = self { Some(card) } else { None }
    }

    pub fn wire(self) -> Option<usize> {
        if let Self::Wire(wire) | Self::Weight(wire) = self { Some(wire) } else { None }
    }
}

impl Canvas {
    pub(super) fn has_control(&self, graph: &Graph, card: usize) -> bool {
        let card = &self.geometry.cards[card];
        self.camera.zoom >= CONTROLS_ZOOM
            && match card.content {
                CardContent::Frame(..) | CardContent::Node(NodeKind::Stimulus | NodeKind::Signal) => true,
                CardContent::Node(kind) => kind == NodeKind::Trait && graph.is_settable(&card.name),
            }
    }

    pub(super) fn hit(&self, graph: &Graph, pointer: Pos2) -> Hit {
        let (at, zoom, geometry) = (self.camera.to_graph(pointer), self.camera.zoom, &self.geometry);
        let cards = || geometry.cards.iter().enumerate().rev();
        let on_card = cards().find(|(_, card)| card.rect.contains(at));
        // Far out a port would cover its card, so there it reaches only outward.
        let ports = cards().filter(|(_, card)| card.is_node() && (on_card.is_none() || zoom >= NAMES_ZOOM));
        let ports = ports.map(|(index, card)| (index, card.rect.right_center().distance(at) * zoom));
        if let Some((index, _)) =
            ports.filter(|(_, distance)| *distance <= PORT_REACH).min_by(|a, b| a.1.total_cmp(&b.1))
        {
            return Hit::Port(index);
        }
        if let Some((index, card)) = on_card {
            return if card.control().expand(2.0).contains(at) && self.has_control(graph, index) {
                Hit::Control(index)
            } else {
                Hit::Card(index)
            };
        }
        if let Some(wire) = self
            .emphasis
            .weights
            .iter()
            .position(|rect| zoom >= CONTROLS_ZOOM && rect.is_some_and(|rect| rect.contains(at)))
        {
            return Hit::Weight(wire);
        }
        if let Some(note) = geometry.notes.iter().rposition(|note| note.contains(at)) {
            return Hit::Note(note);
        }
        for (index, (_, outline)) in geometry.frames.iter().enumerate() {
            if Rect::from_min_size(outline.min, vec2(outline.width(), TITLE_HEIGHT)).contains(at) {
                return if at.x < outline.left() + TITLE_HEIGHT {
                    Hit::FrameToggle(index)
                } else {
                    Hit::FrameTitle(index)
                };
            }
        }
        let distances = geometry.wires.iter().enumerate().filter_map(|(index, wire)| {
            let behind = !self.emphasis.lights_wire(index) || !matches!(wire.kind, WireKind::Edge(_));
            Some((index, wire.route.distance(at, WIRE_REACH / zoom)? + if behind { WIRE_REACH / zoom } else { 0.0 }))
        });
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Hit::Nothing, |(index, _)| Hit::Wire(index))
    }
}
