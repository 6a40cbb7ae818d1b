//! The rows of the Why tab: a cause with its signed bar, a link with a value, and lists of links.

use crate::{nodes::kind_icon, prelude::*, simulation::Toward};
use affectgraph::lab::why::Contribution;
use egui::{Align, CursorIcon, Layout, Role, TextStyle};

pub const MOST_OFFERED: usize = 40;
/// A longer path is read more easily on the canvas.
const MOST_EDGES_LISTED: usize = 16;
const BAR_HEIGHT: f32 = 6.0;
const PADDING: f32 = 4.0;

pub struct Scale {
    /// The most that any cause lowers and raises the value by.
    low: f64,
    high: f64,
    range: Option<Range>,
}

impl Scale {
    pub fn of(causes: &[Contribution], range: Option<Range>) -> Self {
        let amounts = causes.iter().map(|cause| cause.amount);
        // A tiny amount must not fill the whole width.
        let least = range.map_or(1e-9, |range| range.span() / 1000.0);
        Self { low: amounts.clone().fold(0.0, f64::min), high: amounts.fold(least, f64::max), range }
    }

    /// How far along the row an amount lies.
    fn share(&self, amount: f64) -> f32 {
        ((amount - self.low) / (self.high - self.low)) as f32
    }

    fn text(&self, amount: f64) -> String {
        let plain = value_text(amount.abs() as f32, self.range);
        let is_lost = !plain.contains(|digit| ('1'..='9').contains(&digit));
        let sign = if amount < 0.0 { "−" } else { "+" };
        match is_lost {
            true if amount.abs() < (self.high - self.low) / 200.0 => plain,
            true => format!("{sign}{}", short_number(significant(amount.abs(), 2))),
            false => format!("{sign}{plain}"),
        }
    }
}

pub fn bar(ui: &mut Ui, cause: &Contribution, scale: &Scale, chosen: bool) -> Response {
    let (palette, font) = (Palette::of(ui), TextStyle::Body.resolve(ui.style()));
    let (traceable, amount) = (!cause.sources.is_empty(), scale.text(cause.amount));
    let signed = if cause.amount < 0.0 { palette.lowers } else { palette.raises };
    let color = if traceable { signed } else { palette.weak };
    let number = ui.painter().layout_no_wrap(amount.clone(), font.clone(), color);
    let room = ui.available_width() - number.size().x - 4.0 * PADDING;
    let label =
        ui.painter().layout(cause.label.clone(), font, if traceable { palette.text } else { palette.weak }, room);
    let size = vec2(ui.available_width(), label.size().y + BAR_HEIGHT + 2.0 * PADDING);
    let (rect, response) = ui.allocate_exact_size(size, if traceable { Sense::click() } else { Sense::hover() });
    let role = if traceable { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, format!("{}: {amount}", cause.label)));
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(PADDING, PADDING / 2.0)));
    if chosen {
        // On the usual fill of a selection, a blue number could not be read.
        painter.rect(rect, 4.0, palette.card, egui::Stroke::new(1.0, palette.accent), egui::StrokeKind::Inside);
    } else if traceable && (response.hovered() || response.has_focus()) {
        painter.rect_filled(rect, 4.0, palette.card);
    }
    painter.galley(inner.min, label, palette.text);
    painter.galley(inner.right_top() - vec2(number.size().x, 0.0), number, color);
    let [axis, end] = [0.0, cause.amount].map(|amount| inner.left() + inner.width() * scale.share(amount));
    let track = inner.with_min_y(inner.bottom() - BAR_HEIGHT - 1.0).with_max_y(inner.bottom() - 1.0);
    painter.rect_filled(track, 1.0, palette.line.gamma_multiply(0.35));
    painter.rect_filled(Rect::from_x_y_ranges(axis.min(end)..=axis.max(end), track.y_range()), 1.0, color);
    painter.vline(axis, track.y_range().expand(1.5), Stroke::new(1.0, palette.weak));
    if !traceable {
        return response;
    }
    let way = if cause.amount < 0.0 { "higher" } else { "lower" };
    let help = format!("Without it, the value would be {} {way}.", short_number(cause.amount.abs()));
    let action = match (cause.edge, cause.step) {
        (Some(_), _) => "select this edge",
        (None, Some(_)) => "go to its moment and light its path",
        (None, None) => "light its path",
    };
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{help}\nClick to {action}."))
}

/// `help` says what a click does, and begins the link's accessible name.
pub fn link(ui: &mut Ui, kind: Option<NodeKind>, name: &str, value: &str, help: &str) -> Response {
    let row = ui.horizontal(|ui| {
        kind.map(|kind| kind_icon(ui, kind));
        let right = |ui: &mut Ui| {
            ui.add_space(PADDING);
            ui.label(value);
            let text = egui::RichText::new(name).color(ui.visuals().hyperlink_color);
            let label = Label::new(text).truncate().sense(Sense::click());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label)).inner
        };
        ui.with_layout(Layout::right_to_left(Align::Center), right).inner
    });
    row.inner.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("{help}: {name}")));
    row.inner.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help)
}

/// Lists the weights along the highlighted path, where a wrong one stands out.
pub fn path(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let Some(lit) = view.highlight.filter(|lit| !lit.edges.is_empty()) else { return };
    let graph = view.graph;
    section(ui, "By way of");
    for edge in lit.edges.iter().take(MOST_EDGES_LISTED).filter_map(|index| graph.edge(*index)) {
        let ends = format!("{} to {}", edge.from, edge.to);
        let row = link(ui, graph.kind(edge.from), &ends, &weight_text(edge.edge), "Select this edge");
        actions.on_click(row, Action::GoTo(Selection::Edge(edge.index)));
    }
    and_more(ui, lit.edges.len(), MOST_EDGES_LISTED);
}

/// Chooses whom a node is explained toward, if it has subjects.
pub fn subject_list(ui: &mut Ui, view: &View, actions: &mut Actions, node: &str) {
    if !view.has_subjects(node) {
        return;
    }
    row(ui, "Toward", "The subject whom it is about.", |ui| {
        if view.sim.is_directed(node) {
            return drop(crate::panels::pickers::subject_list(ui, view, actions, "Explain toward"));
        }
        let (asked, is_event) = (view.subject_asked(node), view.graph.kind(node) == Some(NodeKind::Stimulus));
        let (mut chosen, absent) =
            (asked.map(str::to_owned), if is_event { "The actor" } else { "No one: its own value" });
        fields::pick_or(ui, "Explain toward", absent, &mut chosen, view.scenario.subjects());
        if chosen.as_deref() != asked {
            actions.push(Action::ChooseToward(chosen.map_or(Toward::Latest, Toward::Subject)));
        }
    });
}

pub fn offer(ui: &mut Ui, view: &View, actions: &mut Actions) {
    ui.label("Select a node to see where its value comes from.");
    for kind in [NodeKind::Choice, NodeKind::Label, NodeKind::Mood, NodeKind::Emotion] {
        for (index, name) in nodes_of(view.graph, kind).take(MOST_OFFERED).enumerate() {
            if index == 0 {
                section(ui, &format!("{kind}s"));
            }
            node(ui, view, actions, name, view.sim.shown_state(name).map(str::to_owned), "Ask why");
        }
    }
}

/// A node with its value now, which selects it when it is clicked.
pub fn node(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, value: Option<String>, help: &str) {
    let number = || Some(value_text(view.sim.shown_value(name)?, view.graph.node(name)?.range()));
    if link(ui, view.graph.kind(name), name, &value.or_else(number).unwrap_or_default(), help).clicked() {
        actions.select(Selection::node(name));
    }
}
