//! The dialogs that export and import CSV.

use super::WeightsView;
use crate::{
    platform::{disk, picker},
    prelude::*,
    widgets::file_dialog::{FileType, Purpose, Saving, buttons, full_path, list_faults, modal, path_field, save_table},
};
use affectgraph::{
    Diagnostics, Source,
    lab::weights::{self, Layer, Sheet, WeightChange},
};
use std::path::Path;

const TABLE: FileType = FileType { name: "CSV file", example: "weights.csv", extensions: &["csv", "tsv", "txt"] };

pub enum Dialog {
    Export { everything: bool, saving: Saving },
    Import,
    Preview(Vec<WeightChange>),
    Faults(Diagnostics),
}

impl Dialog {
    pub fn preview(source: Result<Source, Diagnostics>, graph: &Graph) -> Self {
        source.and_then(|source| weights::read(graph, &source)).map_or_else(Self::Faults, Self::Preview)
    }
}

fn list_changes(ui: &mut Ui, changes: &[WeightChange]) {
    let palette = Palette::of(ui);
    let added = changes.iter().filter(|change| change.old.is_none()).count();
    let removed = changes.iter().filter(|change| change.new.is_none()).count();
    ui.label(format!("{added} to add, {} to change, {removed} to remove.", changes.len() - added - removed));
    ui.separator();
    let list = ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]);
    list.show_rows(ui, fields::ROW_HEIGHT, changes.len(), |ui, rows| {
        for WeightChange { layer, from, to, old, new, .. } in &changes[rows] {
            let (verb, color, weights) = match (old, new) {
                (Some(old), Some(new)) => ("Change", palette.accent, format!("{old} to {new}")),
                (None, Some(new)) => ("Add", palette.good, new.to_string()),
                (old, None) => ("Remove", palette.error, format!("was {}", old.unwrap_or_default())),
            };
            let columns = [
                (56.0, RichText::new(verb).color(color)),
                (104.0, RichText::new(layer.to_string()).weak()),
                (230.0, RichText::new(format!("{from} to {to}"))),
                (120.0, RichText::new(weights)),
            ];
            ui.horizontal(|ui| {
                for (width, text) in columns {
                    cell(ui, width, |ui| ui.add(Label::new(text).truncate()));
                }
            });
        }
    });
}

impl WeightsView {
    pub(super) fn show_dialog(&mut self, ui: &Ui, actions: &mut Actions) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let title = if matches!(dialog, Dialog::Export { .. }) { "Export weights" } else { "Import weights" };
        let stays = modal(ui, title, |ui| self.dialog_body(ui, &mut dialog, actions));
        self.dialog = stays.then_some(dialog);
    }

    fn dialog_body(&mut self, ui: &mut Ui, dialog: &mut Dialog, actions: &mut Actions) {
        match dialog {
            Dialog::Export { everything, saving } => {
                ui.radio_value(everything, false, format!("The {} table as it is shown", self.table.layer()));
                ui.radio_value(everything, true, "Every edge, with a table for each kind");
                if let Some(path) = saving.show(ui, &mut self.path, &TABLE) {
                    let result = self.export(&path, *everything, actions);
                    saving.finish(ui, result);
                }
            }
            Dialog::Import => {
                ui.weak("You will see the changes before they are made. An empty cell means no edge.");
                let entered = path_field(ui, &mut self.path, &TABLE, Purpose::Import);
                if buttons(ui, Some("Preview"), !self.path.trim().is_empty()) || entered {
                    *dialog = Dialog::preview(disk::open(&full_path(&self.path)), &self.table.graph);
                }
            }
            Dialog::Preview(changes) if changes.is_empty() => {
                ui.label("The graph has these weights already.");
                buttons(ui, None, false);
            }
            Dialog::Preview(changes) => {
                list_changes(ui, changes);
                let count = counted(changes.len(), "change");
                if buttons(ui, Some(&format!("Apply {count}")), true) {
                    self.apply("importing weights", changes.clone(), actions);
                    actions.say(format!("Imported {count}."));
                    ui.close();
                }
            }
            Dialog::Faults(faults) => {
                list_faults(ui, faults);
                let from_file = faults.iter().any(|fault| fault.file() == full_path(&self.path).to_str());
                if buttons(ui, from_file.then_some("Back"), true) {
                    *dialog = Dialog::Import;
                }
            }
        }
    }

    fn export(&self, path: &Path, everything: bool, actions: &mut Actions) -> Result<(), Diagnostics> {
        let graph = &*self.table.graph;
        let in_use = Layer::all(graph).into_iter().filter_map(|layer| Sheet::in_use(graph, &layer, None, None));
        let sheets = if everything { in_use.collect() } else { vec![self.table.sheet()] };
        let text = weights::to_csv(graph, &sheets, b',')?;
        save_table(path, &text)?;
        actions.say(format!("Exported {} to {}.", counted(sheets.len(), "table"), picker::place(path)));
        Ok(())
    }
}
