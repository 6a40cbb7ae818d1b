//! The dialogs that export and import CSV.

use super::{
    WeightsView,
    edits::{counted, first_fault},
};
use crate::{studio::Studio, theme::Palette, widgets::typed_path};
use affectgraph::{
    Diagnostics, Source, files,
    lab::weights::{self, Change, Layer, Sheet},
};
use egui::{Align, Button, Frame, Id, Key, Label, Layout, Modal, RichText, ScrollArea, TextEdit, Ui, vec2};
use std::path::PathBuf;

pub enum Dialog {
    Export {
        everything: bool,
        /// The path of an existing file that the designer has been warned about.
        replacing: Option<PathBuf>,
        fault: Option<String>,
    },
    Import,
    Preview(Vec<Change>),
    Faults(Diagnostics),
}

impl Dialog {
    pub fn preview(source: Result<Source, Diagnostics>, studio: &Studio) -> Self {
        source.and_then(|source| weights::read(&studio.graph(), &source)).map_or_else(Self::Faults, Self::Preview)
    }
}

/// The row of buttons that ends a dialog. Returns whether the action was chosen.
fn buttons(ui: &mut Ui, action: Option<&str>, enabled: bool) -> bool {
    ui.add_space(8.0);
    let row = vec2(ui.available_width(), 26.0);
    let chosen = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let button = |name| Button::new(name).min_size(vec2(84.0, 26.0));
        if ui.add(button(if action.is_some() { "Cancel" } else { "Close" })).clicked() {
            ui.close();
        }
        let fill = ui.visuals().selection.bg_fill;
        action.is_some_and(|action| ui.add_enabled(enabled, button(action).fill(fill)).clicked())
    });
    chosen.inner
}

fn list_changes(ui: &mut Ui, changes: &[Change]) {
    let palette = Palette::of(ui);
    let added = changes.iter().filter(|change| change.old.is_none()).count();
    let removed = changes.iter().filter(|change| change.new.is_none()).count();
    ui.label(format!("{added} to add, {} to change, {removed} to remove.", changes.len() - added - removed));
    ui.separator();
    ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show_rows(
        ui,
        18.0,
        changes.len(),
        |ui, rows| {
            for Change { layer, from, to, old, new, .. } in &changes[rows] {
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
                        ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::left_to_right(Align::Center), |ui| {
                            ui.set_min_width(width);
                            ui.add(Label::new(text).truncate());
                        });
                    }
                });
            }
        },
    );
}

fn list_faults(ui: &mut Ui, faults: &Diagnostics) {
    let file = faults.iter().find_map(|fault| fault.file()).unwrap_or_default();
    ui.label(format!("Nothing was imported from {file}."));
    ui.separator();
    ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show(ui, |ui| {
        for fault in faults {
            ui.colored_label(Palette::of(ui).error, fault.message());
            ui.weak(fault.help());
            ui.add_space(4.0);
        }
    });
}

impl WeightsView {
    pub(super) fn show_dialog(&mut self, ui: &Ui, studio: &mut Studio) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(Id::unique("weights dialog")).frame(Frame::popup(ui.style()).inner_margin(18.0)).show(
            ui,
            |ui| {
                ui.set_width(540.0);
                ui.heading(if matches!(dialog, Dialog::Export { .. }) { "Export weights" } else { "Import weights" });
                ui.add_space(4.0);
                self.dialog_body(ui, &mut dialog, studio);
            },
        );
        self.dialog = (!modal.should_close()).then_some(dialog);
    }

    fn dialog_body(&mut self, ui: &mut Ui, dialog: &mut Dialog, studio: &mut Studio) {
        match dialog {
            Dialog::Export { everything, replacing, fault } => {
                ui.radio_value(everything, false, format!("The {} table as it is shown", self.table.layer()));
                ui.radio_value(everything, true, "Every edge, with a table for each kind");
                let entered = self.path_field(ui, |picker| picker.set_file_name("weights.csv").save_file());
                let warned = *replacing == Some(self.path());
                if let Some(fault) = fault {
                    ui.colored_label(Palette::of(ui).error, fault.as_str());
                } else if warned {
                    ui.colored_label(Palette::of(ui).warning, "That file exists already. Replace it?");
                }
                if buttons(ui, Some(if warned { "Replace" } else { "Export" }), !self.path.trim().is_empty()) || entered
                {
                    *replacing = Some(self.path()).filter(|path| path.is_file());
                    *fault = None;
                    if warned || replacing.is_none() {
                        *fault = self.export(*everything, studio).err().map(|faults| first_fault(&faults));
                        if fault.is_none() {
                            ui.close();
                        }
                    }
                }
            }
            Dialog::Import => {
                ui.weak("You will see the changes before they are made. An empty cell means no edge.");
                let entered = self.path_field(ui, rfd::FileDialog::pick_file);
                if buttons(ui, Some("Preview"), !self.path.trim().is_empty()) || entered {
                    *dialog = Dialog::preview(Source::open(self.path()), studio);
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
                    self.apply("importing weights", changes, studio);
                    studio.say(format!("Imported {count}."));
                    ui.close();
                }
            }
            Dialog::Faults(faults) => {
                list_faults(ui, faults);
                let from_file = faults.iter().any(|fault| fault.file() == self.path().to_str());
                if buttons(ui, from_file.then_some("Back"), true) {
                    *dialog = Dialog::Import;
                }
            }
        }
    }

    /// In full, so that messages say where a bare name has led.
    fn path(&self) -> PathBuf {
        let typed = typed_path(&self.path);
        std::path::absolute(&typed).unwrap_or(typed)
    }

    /// Returns whether Enter was pressed on a path.
    fn path_field(&mut self, ui: &mut Ui, browse: fn(rfd::FileDialog) -> Option<PathBuf>) -> bool {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.path)
                .hint_text("weights.csv")
                .desired_width(ui.available_width() - 86.0);
            let field = ui.add(field).accessible_name("CSV file");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
                field.request_focus();
            }
            if ui.button("Browse…").clicked()
                && let Some(path) = browse(rfd::FileDialog::new().add_filter("Tables", &["csv", "tsv", "txt"]))
            {
                self.path = path.display().to_string();
            }
            entered
        });
        row.inner && !self.path.trim().is_empty()
    }

    fn export(&self, everything: bool, studio: &mut Studio) -> Result<(), Diagnostics> {
        let graph = studio.graph();
        let in_use = Layer::ALL.iter().filter_map(|layer| Sheet::in_use(&graph, *layer, None, None));
        let sheets = if everything { in_use.collect() } else { vec![self.table.sheet()] };
        let text = weights::to_csv(&graph, &sheets, b',')?;
        // Without the mark, Excel takes accented names for another encoding.
        let mark = if text.is_ascii() { "" } else { "\u{FEFF}" };
        files::save(self.path(), format!("{mark}{text}").as_bytes())?;
        studio.say(format!("Exported {} to {}.", counted(sheets.len(), "table"), self.path().display()));
        Ok(())
    }
}
