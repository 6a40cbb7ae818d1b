//! The tabs and buttons above the sheet.

use super::{CastSheet, Part, dialog::Dialog};
use crate::{document::known_tags, panels::grid::Cell, prelude::*};
use affectgraph::lab::casts::Column;
use egui::TextEdit;

impl CastSheet {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        ui.horizontal_wrapped(|ui| self.parts(ui, view, actions));
        ui.horizontal_wrapped(|ui| {
            let search =
                TextEdit::singleline(&mut self.search).hint_text("Name, archetype or tag").desired_width(160.0);
            ui.add(search).accessible_name("Search the cast");
            if ui.button("Duplicate").on_hover_text("Copy the selected rows (Ctrl+D)").clicked() {
                self.duplicate(view, actions);
            }
            if ui.button("Remove").on_hover_text("Remove the selected rows, and their entries on timelines").clicked() {
                self.cells(view).remove(actions);
            }
            ui.menu_button("Add a column", |ui| {
                ScrollArea::vertical().max_height(360.0).show(ui, |ui| self.more_columns(ui, view))
            });
            ui.add_space((ui.available_size_before_wrap().x - 180.0).max(0.0));
            if ui.button("Import CSV…").on_hover_text("Preview and apply rows from a spreadsheet").clicked() {
                self.dialog = Some(Dialog::Import);
            }
            self.export.button(ui, true, "Save this table for a spreadsheet");
        });
    }

    fn parts(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let (draft, shown) = (view.draft, self.part(view));
        let own = (!view.scenario.is_recorded()).then_some(Part::Own);
        for part in own.into_iter().chain((0..draft.casts.len()).map(Part::Shared)).chain([Part::Archetypes]) {
            let tip = match part {
                Part::Own => "Those who are only in this scenario, and what it changes of shared ones",
                Part::Shared(_) => "A cast that scenarios and the game share",
                Part::Archetypes => "The kinds of character that the graph has",
            };
            if ui.selectable_label(part == shown, part.title(draft)).on_hover_text(tip).clicked() {
                self.stop_typing(view, actions);
                (self.chosen, self.state) = (Some((part, draft.current)), Default::default());
            }
        }
        let mut taken = draft.cast_paths(&draft.scenarios[draft.current]);
        match shown {
            Part::Own if self.cast.names().any(|name| !view.scenario.is_shared(name)) => {
                ui.separator();
                let tip = "Move these into a file of their own, which other scenarios and the game can take";
                if ui.button("Share this cast").on_hover_text(tip).clicked() {
                    let path = draft.free_cast_path();
                    let file = crate::project::file_name(&path);
                    actions.edit("sharing a cast", move |draft| draft.share_cast(path));
                    actions.say(format!("They are now in {file}. A new scenario takes it too."));
                    self.chosen = None;
                }
            }
            Part::Shared(cast) if !view.scenario.is_recorded() => {
                ui.separator();
                let path = &draft.casts[cast].path;
                if ui.checkbox(&mut taken.contains(path), "This scenario takes it").changed() {
                    if taken.contains(path) {
                        taken.retain(|other| other != path)
                    } else {
                        taken.push(path.clone())
                    }
                    actions.edit("choosing casts", move |draft| draft.take_casts(&taken));
                    self.chosen = Some((shown, draft.current));
                }
            }
            _ => {}
        }
    }

    fn more_columns(&mut self, ui: &mut Ui, view: &View) {
        let (graph, mut chosen) = (view.graph, None);
        let mut offer = |ui: &mut Ui, text: &str, column: Column| {
            if !self.columns.contains(&column) && ui.button(text).clicked() {
                chosen = Some(column);
            }
        };
        for sentiment in nodes_of(graph, NodeKind::Sentiment) {
            ui.menu_button(format!("{sentiment} toward"), |ui| {
                let tags = known_tags(graph, view.scenario).into_iter().map(|tag| format!("@{tag}"));
                let subjects =
                    view.scenario.subjects().filter(|_| self.part(view) != Part::Archetypes).map(str::to_owned);
                ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    tags.chain(subjects)
                        .for_each(|it| offer(ui, &it, Column::Standing(sentiment.to_owned(), it.clone())));
                });
            });
        }
        graph
            .names()
            .filter(|node| graph.is_settable(node))
            .for_each(|node| offer(ui, node, Column::Value(node.to_owned())));
        if ui.min_rect().height() < 1.0 {
            ui.weak("Every node that can be set has a column.");
        }
        if let Some(column) = chosen {
            self.added.push(column);
            let at = Cell { row: self.state.cursor.at.row, column: self.columns.len() };
            (self.state.cursor.at, self.state.cursor.anchor, self.state.reveal) = (at, at, true);
        }
    }
}
