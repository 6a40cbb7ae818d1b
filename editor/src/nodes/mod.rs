//! Each kind of node's look, card, inspector form and wiring rules. A module holds one kind, or a family of them.

mod choice;
mod dynamic;
mod formula;
mod fuzzy;
pub mod kind;
mod label;
mod level;
mod memory;
mod sentiment;
pub mod shared_fields;
mod stimulus;
pub mod subjects;

use crate::{
    Draft,
    document::{NameKind, formula_text},
    prelude::*,
};
use affectgraph::{graph::Decay, lab::Claim};
use kind::{Conversion, IconPen, Kind, WireDrop, WireResult, WireSource};

/// In the order of [`NodeKind::ALL`]. A kind that the library has and this list lacks does not compile.
const KINDS: [&Kind; NodeKind::ALL.len()] = [
    &level::TRAIT,
    &level::SIGNAL,
    &stimulus::STIMULUS,
    &sentiment::SENTIMENT,
    &dynamic::EMOTION,
    &dynamic::MOOD,
    &dynamic::DRIVE,
    &memory::MEMORY,
    &formula::FORMULA,
    &fuzzy::FUZZY,
    &label::LABEL,
    &choice::CHOICE,
];

pub fn of(kind: NodeKind) -> &'static Kind {
    let entry = KINDS[kind as usize];
    debug_assert_eq!(entry.kind, kind);
    entry
}

impl Palette {
    pub fn kind(&self, kind: NodeKind) -> Color32 {
        self.hue(of(kind).hue)
    }
}

pub fn paint_kind(painter: &Painter, kind: NodeKind, center: Pos2, radius: f32, color: Color32) {
    painter.add((of(kind).icon)(&IconPen { center, radius, color }));
}

pub fn kind_icon(ui: &mut Ui, kind: NodeKind) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    paint_kind(ui.painter(), kind, rect.center(), 5.5, Palette::of(ui).kind(kind));
    response.on_hover_text(kind.name())
}

pub fn node_link(ui: &mut Ui, graph: &Graph, name: &str) -> Response {
    if let Some(kind) = graph.kind(name) {
        kind_icon(ui, kind);
    }
    ui.add(Button::new(name).frame(false).truncate()).on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// What a wire between two nodes would do, or why there can be none.
pub fn connection(graph: &Graph, from: &str, to: &str) -> WireResult {
    connection_from(graph, WireSource::of(graph, from).ok_or("that node is gone")?, to)
}

/// The same, for a source that is tried on many targets.
pub fn connection_from(graph: &Graph, source: WireSource, to: &str) -> WireResult {
    let target = graph.node(to).ok_or("that node is gone")?;
    (of(target.kind()).wire)(&WireDrop { graph, source, to, target })
}

/// A node of another kind, which keeps whatever the designer had changed and still applies.
pub fn converted(graph: &Graph, name: &str, old: &Node, kind: NodeKind) -> Node {
    let (plain, mut new) = (Node::new(old.kind()), Node::new(kind));
    let range = old.range().filter(|_| old.range() != plain.range()).or(new.range());
    let decay = old.decay().filter(|_| old.decay() != plain.decay()).or(new.decay()).unwrap_or(Decay::Never);
    let limits = range.unwrap_or_default();
    let (value, range_with_zero) =
        (limits.clamp(default_value(old)), Range::new(limits.low.min(0.0), limits.high.max(0.0)));
    let hold =
        if let Body::Sentiment(fields) = &old.body { fields.hold } else { old.dynamic().map_or(0.0, |it| it.hold) };
    let pace = old.pace().map(str::to_owned);
    (of(kind).convert)(
        &mut new.body,
        &Conversion { graph, name, old, range, range_with_zero, decay, value, pace, hold },
    );
    new.description.clone_from(&old.description);
    (new.meta, new.was, new.locked) = (old.meta.clone(), old.was.clone(), old.locked);
    new
}

/// Visits the formulas of every node, and every edge's `only`.
fn each_formula(draft: &mut Draft, change: impl Fn(&mut String)) {
    draft.each_node_mut(|_, node| (of(node.kind()).formulas)(&mut node.body).into_iter().for_each(&change));
    draft.each_edge_mut(|_, edge| edge.only.iter_mut().for_each(&change));
}

/// What a node is for: its own description, or else what its kind is.
pub fn description(node: &Node) -> &str {
    if node.description.trim().is_empty() { of(node.kind()).help } else { &node.description }
}

/// Makes formulas, conditions, scores and expectations follow the renaming of a state.
pub fn rename_state_everywhere(draft: &mut Draft, label: &str, old: &str, new: &str) {
    draft.renames.note(NameKind::State(label.to_owned()), old, new);
    each_formula(draft, |formula| formula_text::rename_state(formula, label, old, new));
    for entry in draft.all_scenarios_mut().flat_map(|scenario| &mut scenario.timeline) {
        if let EntryAction::Expect(expect) = &mut entry.action
            && expect.node == label
            && matches!(&expect.claim, Claim::Is(state) if state == old)
        {
            expect.claim = Claim::Is(new.to_owned());
        }
    }
}
