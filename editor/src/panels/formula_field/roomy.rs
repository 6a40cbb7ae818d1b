//! A formula in a window of its own, with the present value of each of its terms.

use super::{Usage, colors::colored};
use crate::{
    document::{Scope, formula_terms},
    prelude::*,
    widgets::file_dialog::button_row,
};
use affectgraph::{graph::EdgeKind, lab::term_value};
use egui::{Frame, Id, Modal, TextStyle};

const VALUE_WIDTH: f32 = 110.0;

/// Returns whether it stays open.
pub fn show(ui: &Ui, name: &str, text: &mut String, view: &View, usage: Usage) -> bool {
    let modal = Modal::new(Id::unique("roomy formula")).frame(Frame::popup(ui.style()).inner_margin(18.0));
    let shown = modal.backdrop_color(Color32::from_black_alpha(60)).show(ui, |ui| {
        let screen = ui.content_rect();
        ui.set_width((screen.width() - 80.0).min(760.0));
        ui.heading(view.selection.single_node().map_or(name.to_owned(), |node| format!("{node}: {name}")));
        ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(15.0));
        ScrollArea::vertical().id_salt("text").max_height(screen.height() * 0.3).show(ui, |ui| {
            super::show(ui, "Enlarged formula", text, (6, ""), view, usage.0);
        });
        // The height is fixed, so that the window holds still while terms and faults come and go.
        let height = screen.height() * 0.3;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            crate::panels::inspector::faults(ui, view);
            values(ui, text, view, usage);
        });
        button_row(ui, &["Done"], Some(true)).is_some()
    });
    !shown.inner && !shown.should_close()
}

fn values(ui: &mut Ui, formula: &str, view: &View, (scope, has_subject): Usage) {
    let Some(playback) = view.sim.playback().filter(|_| view.sim.game.is_none()) else {
        return help(ui, "The values of its terms show while a scenario plays.");
    };
    let node = view.selection.single_node();
    let usual = node.and_then(|node| view.sim.subject_for(node)).or(view.sim.chosen_subject()).or(view.actor);
    // A condition is read in the actor's mind, about the target.
    let (who, toward) = match view.actor.filter(|_| scope == Scope::Condition) {
        Some(actor) => (actor, Some(view.sim.who.as_str())),
        None => (view.sim.who.as_str(), usual.filter(|_| has_subject)),
    };
    section(ui, &format!("For {}, at {}", toward_text(who, toward), view.sim.time_text(view.sim.step())));
    let value = |term: &str| term_value(playback, who, toward, term);
    let number = |value: Option<f64>| value.map_or("not known now".into(), |value| number_text(significant(value, 4)));
    for term in formula_terms::terms(formula, view.graph) {
        let states = view.graph.node(term.trim_matches('`')).and_then(Node::states);
        let state = states.and_then(|states| Some((*states.get(value(term)? as usize)?).to_owned()));
        let varies = (scope == Scope::Recall && term.contains("record")).then(|| "for each record".into());
        let known = state.or(value(term).map(|value| number(Some(value))));
        line(ui, view, term, known.or(varies).unwrap_or_else(|| number(None)));
    }
    let wired = node.filter(|node| view.graph.kind(node) == Some(NodeKind::Formula));
    let wires = wired.into_iter().flat_map(|node| view.graph.edges_into(node));
    for (index, link) in wires.filter(|link| link.edge.kind == EdgeKind::Rest).enumerate() {
        if index == 0 {
            section(ui, "Its wires add");
        }
        let source = affectgraph::graph::spell_in_formula(link.from);
        // A wire reads a Memory toward the subject, which a bare name in a formula does not.
        let read = if toward.is_some() && view.sim.is_directed(link.from) { format!("{source}[it]") } else { source };
        let added = value(&read).map(|value| link.edge.weight * link.edge.shape(value));
        line(ui, view, &format!("{} * {read}", short_number(link.edge.weight)), number(added));
    }
}

fn line(ui: &mut Ui, view: &View, term: &str, value: String) {
    ui.horizontal(|ui| {
        let shown = cell(ui, VALUE_WIDTH, |ui| ui.add(Label::new(RichText::new(&value).strong()).truncate()));
        shown.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{term} is {value}")));
        let text = colored(&term.replace('\n', " "), view.graph, &Palette::of(ui), FontId::monospace(13.0));
        ui.add(Label::new(text).truncate());
    });
}
