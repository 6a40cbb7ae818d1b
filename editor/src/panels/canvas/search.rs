//! The search box that adds a node at the pointer, or finds one.

use crate::{
    nodes::{self, kind::WireSource, kind_icon},
    prelude::*,
};
use affectgraph::graph::check_name;
use egui::{Area, Frame, Id, Key, Modifiers, Order, TextEdit};

const MOST_ROWS: usize = 12;
const WIDTH: f32 = 250.0;

pub struct Search {
    pub at: Pos2,
    pub from: Option<String>,
    pub adds: bool,
    text: String,
    row: usize,
    fresh: bool,
}

pub enum Answer {
    Pending,
    Cancelled,
    Chosen(NodeKind, String),
}

impl Search {
    pub fn add(at: Pos2, from: Option<String>) -> Self {
        Self { at, from, adds: true, text: String::new(), row: 0, fresh: true }
    }

    pub fn find(at: Pos2) -> Self {
        Self { adds: false, ..Self::add(at - egui::vec2(WIDTH / 2.0, 0.0), None) }
    }

    /// When a node is added, the text may be a kind, a name, or a kind and then a name.
    fn rows(&self, graph: &Graph) -> Vec<(NodeKind, String)> {
        let text = self.text.trim();
        if !self.adds {
            let wanted = text.to_lowercase();
            let found =
                graph.nodes().filter_map(|(name, node)| Some((name.to_lowercase().find(&wanted)?, node.kind(), name)));
            let mut found: Vec<_> = found.collect();
            found.sort_by_key(|(start, ..)| *start > 0);
            return found.into_iter().take(MOST_ROWS).map(|(_, kind, name)| (kind, name.to_owned())).collect();
        }
        let source = self.from.as_ref().and_then(|from| WireSource::of(graph, from));
        let mut kinds = NodeKind::ALL.to_vec();
        kinds.retain(|kind| source.is_none_or(|source| (nodes::of(*kind).accepts)(source, *kind)));
        let from_emotion = source.is_some_and(|source| source.kind == NodeKind::Emotion);
        let usual = if from_emotion { NodeKind::Mood } else { NodeKind::Emotion };
        kinds.sort_by_key(|kind| *kind != usual);
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_named = |kind: &NodeKind| kind.name().to_lowercase().starts_with(&first.to_lowercase());
        let (named, others): (Vec<_>, Vec<_>) = kinds.into_iter().partition(is_named);
        let by_kind = named.into_iter().map(|kind| (kind, if rest.is_empty() { kind.name() } else { rest.trim() }));
        let rows = by_kind.chain(others.into_iter().map(|kind| (kind, text)));
        rows.filter(|(_, name)| check_name(name).is_ok()).map(|(kind, name)| (kind, name.to_owned())).collect()
    }

    pub fn show(&mut self, ui: &Ui, graph: &Graph) -> Answer {
        let pressed = |key| ui.ctx().input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (up, down, enter, escape) =
            (pressed(Key::ArrowUp), pressed(Key::ArrowDown), pressed(Key::Enter), pressed(Key::Escape));
        let mut answer = Answer::Pending;
        let area = Area::new(Id::unique("node search")).order(Order::Foreground).fixed_pos(self.at);
        let area = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                let hint = if self.adds { "Name the new node" } else { "Find a node" };
                let field = ui.add(TextEdit::singleline(&mut self.text).hint_text(hint).desired_width(WIDTH));
                field.request_focus();
                let rows = self.rows(graph);
                self.row = if field.changed() { 0 } else { (self.row + usize::from(down)).saturating_sub(up.into()) };
                self.row = self.row.min(rows.len().saturating_sub(1));
                for (index, (kind, name)) in rows.iter().enumerate() {
                    let is_plain = !self.adds || name == kind.name();
                    let text = if is_plain { name.clone() } else { format!("{kind} “{name}”") };
                    let row = ui.horizontal(|ui| {
                        kind_icon(ui, *kind);
                        let button = Button::selectable(index == self.row, text).truncate().right_text("");
                        ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)))
                    });
                    if row.inner.on_hover_text(nodes::of(*kind).help).clicked() || enter && index == self.row {
                        answer = Answer::Chosen(*kind, name.clone());
                    }
                }
                let note = match (rows.get(self.row), check_name(self.text.trim())) {
                    (Some((kind, _)), _) => nodes::of(*kind).help.to_owned(),
                    (None, Err(fault)) if self.adds => fault.to_string(),
                    (None, _) => "No node has that in its name.".to_owned(),
                };
                ui.label(RichText::new(note).small().weak());
            });
        });
        let away = !std::mem::take(&mut self.fresh) && area.response.clicked_elsewhere();
        if escape || away { Answer::Cancelled } else { answer }
    }
}
