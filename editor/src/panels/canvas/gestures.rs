//! What clicks and drags on the canvas do.

use super::{
    Canvas,
    geometry::{Card, WireKind, point, position},
    hit::Hit,
    search::Search,
    weight_field::WeightField,
};
use crate::{nodes::kind::CardRow, prelude::*, simulation::Toward};
use affectgraph::graph::{Layout, Point};
use egui::{CursorIcon, Event, Modifiers, PointerButton};
use std::collections::BTreeSet;

/// The screen points of dragging for each step of a weight.
const POINTS_PER_STEP: f32 = 4.0;

#[derive(Default)]
pub enum Gesture {
    #[default]
    None,
    /// A selection box from this point of the graph, which adds to these nodes.
    Box(Pos2, BTreeSet<String>),
    /// Moves this selection from where this layout has it.
    Move(Layout, Selection),
    Wire(String),
    Weight {
        edge: usize,
        start: f64,
        steps: f32,
    },
    Slide(String),
}

/// About a hundredth of the weight, rounded to a number that a person would type.
fn weight_step(start: f64) -> f64 {
    let size = start.abs();
    if size == 0.0 { 0.01 } else { 10_f64.powf((size / 2.0).log10().floor() - 1.0).min(size.max(2.0) / 10.0) }
}

/// Takes the binary noise off the end of a number, so that the file gets 0.3 and not 0.30000000000000004.
fn tidy(number: f64) -> f64 {
    let number = significant(number, 10);
    if number.abs() < 1e-14 { 0.0 } else { number }
}

impl Canvas {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, response: &Response, view: &View, actions: &mut Actions) {
        let graph = view.graph;
        let (modifiers, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        self.pointer = pointer.or(self.pointer.filter(|_| self.search.is_some()));
        self.hovered = pointer.map_or(Hit::Nothing, |pointer| self.hit(graph, pointer));
        let Some(pointer) = pointer else { return self.gesture = Gesture::None };
        ui.input(|input| self.camera.scroll(input, self.scroll, pointer));
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.camera.pan(response.drag_delta());
        }
        if let (true, Some(origin)) = (response.drag_started_by(PointerButton::Primary), origin) {
            self.gesture = self.begin(origin, modifiers, view, actions);
        }
        if response.dragged_by(PointerButton::Primary) {
            self.drag(ui, pointer, response.drag_delta(), view, actions);
        } else if let (Gesture::Wire(from), true) = (std::mem::take(&mut self.gesture), response.drag_stopped()) {
            self.drop_wire(from, pointer, ui.input(|input| input.key_pressed(egui::Key::Escape)), actions);
        }
        // egui takes any two quick clicks for a double one, even on different things.
        let again = response.clicked() && std::mem::replace(&mut self.last_click, pointer).distance(pointer) < 6.0;
        // On a slow computer, both clicks may fall in one frame.
        let is_release = |event: &&Event| matches!(event, Event::PointerButton { pressed: false, pos, .. } if pos.distance(pointer) < 6.0);
        let twice = ui.input(|input| input.events.iter().filter(is_release).count()) > 1;
        let is_double = (again || twice) && (response.double_clicked() || response.triple_clicked());
        if is_double && !self.hovered.is_button() {
            self.double_click(pointer, view, actions);
        } else if response.clicked() {
            self.click(self.hovered, modifiers, view, actions);
        } else if response.secondary_clicked()
            && !self.hovered.card().is_some_and(|card| view.selection.has_node(&self.geometry.cards[card].name))
        {
            actions.select(self.selection_of(self.hovered));
        }
        ui.ctx().set_cursor_icon(match (&self.gesture, self.hovered) {
            (Gesture::Weight { .. } | Gesture::Slide(_), _) => CursorIcon::ResizeHorizontal,
            (Gesture::None, Hit::Weight(_)) => CursorIcon::ResizeHorizontal,
            (Gesture::Wire(_), _) | (Gesture::None, Hit::Port(_)) => CursorIcon::Crosshair,
            (Gesture::Move(..), _) => CursorIcon::Grabbing,
            (Gesture::None, hit) if hit.is_button() => CursorIcon::PointingHand,
            _ => CursorIcon::Default,
        });
    }

    fn selection_of(&self, hit: Hit) -> Selection {
        let of_card = |card: usize| {
            let card = &self.geometry.cards[card];
            if card.is_node() { Selection::node(&card.name) } else { Selection::Frame(card.name.clone()) }
        };
        match hit {
            Hit::Nothing => Selection::Nothing,
            Hit::Card(card) | Hit::Port(card) | Hit::Control(card) | Hit::Subject(card) => of_card(card),
            Hit::Listed(list, _) => of_card(self.lists.unfolded[list].card),
            Hit::Wire(wire) | Hit::Weight(wire) => match &self.geometry.wires[wire].kind {
                WireKind::Edge(edge) => Selection::Edge(*edge),
                WireKind::Bundle(edges) if edges.len() == 1 => Selection::Edge(edges[0]),
                _ => of_card(self.geometry.wires[wire].to),
            },
            Hit::FrameTitle(frame) | Hit::FrameToggle(frame) => Selection::Frame(self.geometry.frames[frame].0.clone()),
            Hit::Note(note) => Selection::Note(note),
        }
    }

    pub(super) fn click(&mut self, hit: Hit, modifiers: Modifiers, view: &View, actions: &mut Actions) {
        let card = hit.card().map(|card| &self.geometry.cards[card]);
        match (hit, card) {
            (Hit::Control(_), Some(card)) if card.row() == Some(CardRow::FireButton) => {
                actions.push(Action::Fire(card.name.clone()))
            }
            (Hit::Control(_), Some(card)) if !card.is_node() => {
                actions.push(Action::EnterFrame(Some(card.name.clone())))
            }
            (Hit::Subject(_), Some(card)) => actions.push(Action::ToggleUnfolded(card.name.clone())),
            (Hit::Listed(list, row), _) => {
                actions.push(Action::ChooseToward(Toward::Subject(self.lists.unfolded[list].rows[row].0.clone())));
                actions.select(self.selection_of(hit));
            }
            (Hit::Control(_), Some(card)) => self.slide(&card.name, self.pointer.unwrap_or_default(), view, actions),
            (Hit::FrameToggle(frame), _) => {
                actions.push(Action::SetCollapsed(self.geometry.frames[frame].0.clone(), true))
            }
            (_, Some(card)) if card.is_node() && (modifiers.shift || modifiers.command) => {
                let others = view.selection.nodes().filter(|node| *node != card.name).map(str::to_owned);
                let added = (!view.selection.has_node(&card.name)).then(|| card.name.clone());
                actions.select(Selection::of(others.chain(added)));
            }
            _ => actions.select(self.selection_of(hit)),
        }
    }

    fn double_click(&mut self, pointer: Pos2, view: &View, actions: &mut Actions) {
        match (self.hovered, self.selection_of(self.hovered)) {
            (Hit::Nothing, _) => self.search = Some(Search::add(pointer, None)),
            (_, Selection::Frame(name)) => actions.push(Action::EnterFrame(Some(name))),
            (Hit::Card(card), selection) if self.geometry.cards[card].is_outside => actions.go_to(selection),
            (_, Selection::Edge(edge)) => {
                let text = view.graph.edge(edge).map(|link| link.edge.weight.to_string());
                self.typing = text.map(|text| WeightField { edge, at: pointer, text, had_focus: false });
            }
            _ => actions.window(WindowAction::StartRename),
        }
    }

    fn begin(&mut self, origin: Pos2, modifiers: Modifiers, view: &View, actions: &mut Actions) -> Gesture {
        let graph = view.graph;
        let hit = self.hit(graph, origin);
        let (card, selection) = (hit.card().map(|card| &self.geometry.cards[card]), self.selection_of(hit));
        match (hit, card, selection) {
            (Hit::Port(_), Some(card), _) => Gesture::Wire(card.name.clone()),
            (Hit::Control(_), Some(card), _) if card.row() == Some(CardRow::Slider) => {
                Gesture::Slide(card.name.clone())
            }
            (Hit::Weight(_), _, Selection::Edge(edge)) => {
                // A selected node stays so, or the weights would be laid out anew under the pointer.
                if !self.emphasis.fades_others {
                    actions.select(Selection::Edge(edge));
                }
                Gesture::Weight { edge, start: graph.edge(edge).map_or(0.0, |link| link.edge.weight), steps: 0.0 }
            }
            (Hit::Nothing | Hit::Wire(_) | Hit::Weight(_), ..) => {
                let kept = view.selection.nodes().filter(|_| modifiers.shift || modifiers.command).map(str::to_owned);
                Gesture::Box(self.camera.to_graph(origin), kept.collect())
            }
            (_, Some(Card { is_outside: true, .. }), _) => Gesture::None,
            (_, card, selection) => {
                let is_selected = card.is_some_and(|card| card.is_node() && view.selection.has_node(&card.name));
                let selection = if is_selected { view.selection.clone() } else { selection };
                actions.select(selection.clone());
                Gesture::Move(self.layout_with_positions(graph), selection)
            }
        }
    }

    /// The layout with a position for every node, so that moving or adding one does not shift those that had none.
    pub(super) fn layout_with_positions(&self, graph: &Graph) -> Layout {
        let mut layout = graph.layout.clone();
        for (name, at) in graph.names().zip(&self.geometry.places) {
            if layout.nodes.get(name).is_none() {
                layout.nodes.insert(name, point(*at));
            }
        }
        layout
    }

    fn drag(&mut self, ui: &Ui, pointer: Pos2, delta: Vec2, view: &View, actions: &mut Actions) {
        let (modifiers, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        match &mut self.gesture {
            Gesture::None | Gesture::Wire(_) => {}
            Gesture::Box(start, kept) => {
                let area = Rect::from_two_pos(*start, self.camera.to_graph(pointer));
                let inside = self
                    .geometry
                    .cards
                    .iter()
                    .filter(|card| card.is_node() && !card.is_outside && card.rect.intersects(area));
                actions.select(Selection::of(inside.map(|card| card.name.clone()).chain(kept.iter().cloned())));
            }
            Gesture::Move(start, selection) => {
                let mut layout = moved(start, selection, (pointer - origin.unwrap_or(pointer)) / self.camera.zoom);
                // Its card on the whole graph stays where it is.
                if view.entered.is_some() {
                    layout.frames.clone_from(&start.frames);
                }
                actions.edit("moving", move |draft| draft.graph_mut().layout = layout);
            }
            Gesture::Weight { edge, start, steps } => {
                *steps += (delta.x - delta.y) / POINTS_PER_STEP * if modifiers.shift { 0.1 } else { 1.0 };
                let counted = if modifiers.shift { (*steps * 10.0).round() / 10.0 } else { steps.round() };
                let counted = tidy(format!("{counted:.1}").parse().unwrap_or(0.0));
                actions.push(Action::SetWeight(*edge, tidy(*start + counted * weight_step(*start))));
            }
            Gesture::Slide(node) => {
                let node = node.clone();
                self.slide(&node, pointer, view, actions);
            }
        }
    }

    fn slide(&self, node: &str, pointer: Pos2, view: &View, actions: &mut Actions) {
        let graph = view.graph;
        if let (Some(card), Some(range)) = (self.geometry.card(graph, node), own_range(graph, node)) {
            let track = self.camera.rect(self.geometry.cards[card].control());
            let share = (f64::from((pointer.x - track.left()) / track.width()) * 100.0).round() / 100.0;
            actions.push(Action::SetValue(node.to_owned(), range.clamp(tidy(range.low + range.span() * share))));
        }
    }

    fn drop_wire(&mut self, from: String, pointer: Pos2, cancelled: bool, actions: &mut Actions) {
        match (self.hovered, self.hovered.card().map(|card| &self.geometry.cards[card])) {
            _ if cancelled || !self.camera.view.contains(pointer) => {}
            (Hit::Port(_), Some(card)) if card.name == from => {}
            (_, Some(card)) if card.is_node() => actions.push(Action::Connect(from, card.name.clone())),
            (_, Some(_)) => actions.say("Open the frame to wire a node in it."),
            (_, None) => self.search = Some(Search::add(pointer, Some(from))),
        }
    }
}

fn moved(start: &Layout, selection: &Selection, by: Vec2) -> Layout {
    let mut layout = start.clone();
    let shift = |at: &mut Point| *at = point(position(*at) + by);
    let nodes: BTreeSet<&str> = selection.nodes_with_frame(start).collect();
    if let Selection::Note(index) = selection
        && let Some(note) = layout.notes.get_mut(*index)
    {
        shift(&mut note.at);
    }
    layout.nodes.iter_mut().filter(|(name, _)| nodes.contains(name)).for_each(|(_, at)| shift(at));
    for (_, frame) in layout.frames.iter_mut() {
        if frame.nodes.iter().all(|node| nodes.contains(node.as_str())) {
            shift(&mut frame.at);
        }
    }
    layout
}
