//! What is under the pointer. Small targets keep their size on the screen at any zoom.

use super::{
    Canvas,
    geometry::{TITLE_HEIGHT, WireKind},
};
use crate::{nodes::kind::CardRow, prelude::*};

/// From this zoom up, cards show their controls and wires their weights.
pub const CONTROLS_ZOOM: f32 = 0.5;
/// From this zoom up, cards show their names.
pub const NAMES_ZOOM: f32 = 0.3;
const PORT_REACH: f32 = 9.0;
const WIRE_REACH: f32 = 5.0;

/// Each index is into the matching list of the geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hit {
    #[default]
    Nothing,
    Card(usize),
    Port(usize),
    /// A slider, or the button that fires a Stimulus or opens a frame.
    Control(usize),
    /// The tab that names whom a feeling is toward, and unfolds the card.
    Subject(usize),
    /// A row of one of the unfolded lists.
    Listed(usize, usize),
    Wire(usize),
    Weight(usize),
    FrameTitle(usize),
    FrameToggle(usize),
    Note(usize),
}

impl Hit {
    pub fn card(self) -> Option<usize> {
        if let Self::Card(card) | Self::Port(card) | Self::Control(card) | Self::Subject(card) = self {
            Some(card)
        } else {
            None
        }
    }

    pub fn is_button(self) -> bool {
        matches!(self, Self::Control(_) | Self::FrameToggle(_) | Self::Subject(_) | Self::Listed(..))
    }

    pub fn wire(self) -> Option<usize> {
        if let Self::Wire(wire) | Self::Weight(wire) = self { Some(wire) } else { None }
    }
}

impl Canvas {
    pub(super) fn has_control(&self, graph: &Graph, card: usize) -> bool {
        let card = &self.geometry.cards[card];
        let has_control = match card.row() {
            None | Some(CardRow::FireButton) => true,
            Some(CardRow::Slider) => graph.is_settable(&card.name),
            Some(CardRow::Gauge | CardRow::State) => false,
        };
        has_control && self.camera.zoom >= CONTROLS_ZOOM
    }

    pub(super) fn hit(&self, graph: &Graph, pointer: Pos2) -> Hit {
        let (at, zoom, geometry) = (self.camera.to_graph(pointer), self.camera.zoom, &self.geometry);
        if let Some(hit) = self.lists.hit(geometry, at).filter(|_| zoom >= CONTROLS_ZOOM) {
            return hit;
        }
        let cards = || geometry.cards.iter().enumerate().rev();
        let on_card = cards().find(|(_, card)| card.rect.contains(at));
        // Far out a port would cover its card, so there it reaches only outward.
        let ports = cards().filter(|(_, card)| card.is_node() && (on_card.is_none() || zoom >= NAMES_ZOOM));
        let ports = ports.map(|(index, card)| (index, card.rect.right_center().distance(at) * zoom));
        let nearest = ports.filter(|(_, distance)| *distance <= PORT_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = nearest {
            return Hit::Port(index);
        }
        if let Some((index, card)) = on_card {
            let on_control = card.control().expand(2.0).contains(at) && self.has_control(graph, index);
            return if on_control { Hit::Control(index) } else { Hit::Card(index) };
        }
        let weight = self.emphasis.weights.iter().position(|rect| rect.is_some_and(|rect| rect.contains(at)));
        if let Some(wire) = weight.filter(|_| zoom >= CONTROLS_ZOOM) {
            return Hit::Weight(wire);
        }
        if let Some(note) = geometry.notes.iter().rposition(|note| note.contains(at)) {
            return Hit::Note(note);
        }
        for (index, (_, outline)) in geometry.frames.iter().enumerate() {
            if Rect::from_min_size(outline.min, vec2(outline.width(), TITLE_HEIGHT)).contains(at) {
                let on_toggle = at.x < outline.left() + TITLE_HEIGHT;
                return if on_toggle { Hit::FrameToggle(index) } else { Hit::FrameTitle(index) };
            }
        }
        let distances = geometry.wires.iter().enumerate().filter_map(|(index, wire)| {
            let behind = !self.emphasis.emphasises_wire(index) || !matches!(wire.kind, WireKind::Edge(_));
            Some((index, wire.route.distance(at, WIRE_REACH / zoom)? + if behind { WIRE_REACH / zoom } else { 0.0 }))
        });
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Hit::Nothing, |(index, _)| Hit::Wire(index))
    }
}
