//! The dialogs that import and export a cast as CSV.

use super::CastSheet;
use crate::{
    panels::export::{ExportFormats, Format},
    platform::disk,
    prelude::*,
    text::first_fault,
    widgets::file_dialog::{FileType, Purpose, buttons, full_path, list_faults, modal, path_field},
};
use affectgraph::{
    Diagnostics,
    lab::casts::{self, Import},
};

const TABLE: FileType = FileType { name: "CSV file", example: "people.csv", extensions: &["csv", "tsv", "txt"] };
const FORMATS: ExportFormats =
    ExportFormats { what: "cast", formats: &[(Format::Csv, "A table for a spreadsheet (CSV)", "people.csv")] };

pub enum Dialog {
    Import,
    Preview(Box<Import>),
    Faults(Diagnostics),
}

impl Dialog {
    pub fn of(read: Result<Import, Diagnostics>) -> Self {
        read.map_or_else(Self::Faults, |import| Self::Preview(import.into()))
    }
}

fn list_changes(ui: &mut Ui, Import { changes, outsiders, .. }: &Import) {
    let (palette, added) = (Palette::of(ui), changes.iter().filter(|change| change.is_new).count());
    ui.label(format!("{added} to add, {} to change.", changes.len() - added));
    if !outsiders.is_empty() {
        ui.colored_label(
            palette.warning,
            format!("It has standings toward {}, and no row for that.", outsiders.join(", ")),
        );
    }
    ui.separator();
    ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show_rows(
        ui,
        ROW_HEIGHT,
        changes.len(),
        |ui, rows| {
            for change in &changes[rows] {
                let (verb, color) = if change.is_new { ("Add", palette.good) } else { ("Change", palette.accent) };
                ui.horizontal(|ui| {
                    cell(ui, 56.0, |ui| ui.colored_label(color, verb));
                    cell(ui, 110.0, |ui| ui.add(Label::new(&change.name).truncate()));
                    rest_of_row(ui, RichText::new(change.summary()).weak());
                });
            }
        },
    );
}

impl CastSheet {
    pub(super) fn show_dialogs(&mut self, ui: &Ui, view: &View, actions: &mut Actions) {
        let title = self.part(view).title(view.draft);
        let table =
            |_| Some(casts::to_csv(&self.cast, view.graph, b',').map_err(|it| std::io::Error::other(first_fault(&it))));
        self.export.show(ui, actions, &FORMATS, &title, &table);
        let Some(mut dialog) = self.dialog.take() else { return };
        let stays = modal(ui, &format!("Import: {title}"), |ui| match &mut dialog {
            Dialog::Import => {
                ui.weak("It needs a column headed Name. You will see the changes before they are made.");
                let entered = path_field(ui, &mut self.path, &TABLE, Purpose::Import);
                if buttons(ui, Some("Preview"), !self.path.trim().is_empty()) || entered {
                    let source = disk::open(&full_path(&self.path));
                    dialog = Dialog::of(source.and_then(|source| self.cells(view).read(&source)));
                }
            }
            Dialog::Preview(import) if import.changes.is_empty() => {
                ui.label("The cast has these rows already.");
                buttons(ui, None, false);
            }
            Dialog::Preview(import) => {
                list_changes(ui, import);
                let count = counted(import.changes.len(), "row");
                if buttons(ui, Some(&format!("Apply {count}")), true) {
                    self.cells(view).store("importing a cast", import.cast.clone(), actions);
                    actions.say(format!("Imported {count}."));
                    ui.close();
                }
            }
            Dialog::Faults(faults) => {
                list_faults(ui, faults);
                buttons(ui, None, false);
            }
        });
        self.dialog = stays.then_some(dialog);
    }
}
