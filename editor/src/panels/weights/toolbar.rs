//! The filters above the grid, and the legend below it.

use super::{WeightsView, csv::Dialog, table::Filter};
use crate::{nodes::kind_icon, panels::grid::Grid, prelude::*, text::edge_help};
use affectgraph::graph::Role;
use egui::{ComboBox, TextEdit};

fn kind_menu(ui: &mut Ui, title: &str, chosen: &mut Option<NodeKind>, offered: impl Fn(NodeKind) -> bool) {
    let label = ui.weak(title);
    let menu = ComboBox::from_id_salt(("weights", title)).width(96.0).height(300.0);
    let menu = menu.selected_text(chosen.map_or("Any kind", NodeKind::name)).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "Any kind");
        for kind in NodeKind::ALL.iter().copied().filter(|kind| offered(*kind)) {
            ui.horizontal(|ui| {
                kind_icon(ui, kind);
                ui.selectable_value(chosen, Some(kind), kind.name());
            });
        }
    });
    menu.response.labelled_by(label.id).on_hover_text("Show only one kind of node");
}

impl WeightsView {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let (shown, mut filter) = (self.table.layer(), self.filter.clone());
        ui.horizontal_wrapped(|ui| {
            for (layer, count) in &self.table.counts {
                let count = RichText::new(count.to_string()).small().weak();
                let tab = Button::selectable(layer == shown, (layer.to_string(), count));
                let help = match layer.on() {
                    _ if layer.about().is_some() => {
                        "Pushes into the feelings and memories about that subject of an event."
                    }
                    Some(Role::Target) => "What an appraisal does to the event's target alone.",
                    Some(Role::Actor) => "What an event does to the one who does it.",
                    Some(Role::Witness) => "What an event does to those who see it.",
                    _ => edge_help(layer.kind()),
                };
                if ui.add(tab).on_hover_text(help).clicked() {
                    let Filter { from, to, .. } = Filter::fitting(&self.table.graph, layer);
                    (filter.layer, filter.from, filter.to) = (Some(layer.clone()), from, to);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let joins = |from, to| shown.refusal(from, to).is_none();
            kind_menu(ui, "From", &mut filter.from, |from| NodeKind::ALL.iter().any(|to| joins(from, *to)));
            kind_menu(ui, "To", &mut filter.to, |to| NodeKind::ALL.iter().any(|from| joins(*from, to)));
            let search =
                TextEdit::singleline(&mut filter.search).hint_text("Find a row or column").desired_width(140.0);
            ui.add(search).accessible_name("Find a row or column");
            ui.checkbox(&mut filter.only_wired, "Only wired").on_hover_text("Hide rows and columns that have no edge");
            ui.add_space((ui.available_size_before_wrap().x - 200.0).max(0.0));
            if ui.button("Import CSV…").on_hover_text("Preview and apply tables from a spreadsheet").clicked() {
                self.dialog = Some(Dialog::Import);
            }
            if ui.button("Export CSV…").on_hover_text("Save weights for a spreadsheet").clicked() {
                self.dialog = Some(Dialog::Export { everything: false, saving: Default::default() });
            }
        });
        if filter != self.filter {
            self.stop_typing(actions);
            self.filter = filter;
        }
    }

    pub(super) fn footer(&self, ui: &mut Ui) {
        let (palette, layer) = (Palette::of(ui), self.table.layer());
        let small = |text: &str| RichText::new(text).small().color(palette.weak);
        ui.horizontal(|ui| {
            right_aligned(ui, |ui| {
                ui.label(small("raises"));
                let (bar, response) = ui.allocate_exact_size(vec2(88.0, 9.0), Sense::hover());
                for step in 0..11 {
                    let part = Rect::from_min_size(bar.min + vec2(step as f32 * 8.0, 0.0), vec2(8.0, 9.0));
                    ui.painter().rect_filled(part, 0, palette.heat(step as f32 / 5.0 - 1.0));
                }
                let neutral = layer.kind().neutral_weight();
                response.on_hover_text(format!(
                    "A weight of {neutral} changes nothing. Each kind of target has its own scale."
                ));
                ui.label(small("lowers"));
                ui.add_space(10.0);
                let all = self.table.counts.get(layer).copied().unwrap_or_default();
                ui.label(small(&format!("{} of {all} edges shown", self.table.edges.len())));
                rest_of_row(ui, self.table.describe(self.state.cursor.at));
            });
        });
    }
}
