//! The dialog that asks where to export to, or what to import.

use crate::{
    platform::{disk, picker},
    text::{first_fault, typed_path},
    theme::Palette,
};
use affectgraph::Diagnostics;
use egui::{Align, Button, Frame, Id, Key, Layout, Modal, ScrollArea, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

pub struct FileType {
    pub name: &'static str,
    pub example: &'static str,
    pub extensions: &'static [&'static str],
}

/// Returns whether the dialog stays open.
pub fn modal(ui: &Ui, title: &str, body: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::unique("path dialog")).frame(Frame::popup(ui.style()).inner_margin(18.0));
    let shown = modal.show(ui, |ui| {
        ui.set_width(540.0);
        ui.heading(title);
        ui.add_space(4.0);
        body(ui);
    });
    !shown.should_close()
}

/// The row of buttons that ends a dialog. Returns the index of the one that is clicked.
/// If `main` is given, the first button stands out, and `main` says whether it is enabled.
pub fn button_row(ui: &mut Ui, names: &[&str], main: Option<bool>) -> Option<usize> {
    let mut clicked = None;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
        for (index, name) in names.iter().enumerate().rev() {
            let (button, main) = (Button::new(*name).min_size(vec2(84.0, 26.0)), main.filter(|_| index == 0));
            let button = if main.is_some() { button.fill(ui.visuals().selection.bg_fill) } else { button };
            if ui.add_enabled(main != Some(false), button).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// An action and Cancel, or else only Close. Returns whether the action was chosen.
pub fn buttons(ui: &mut Ui, action: Option<&str>, enabled: bool) -> bool {
    ui.add_space(8.0);
    let names = action.map_or(vec!["Close"], |action| vec![action, "Cancel"]);
    let clicked = button_row(ui, &names, action.map(|_| enabled));
    if clicked == Some(names.len() - 1) {
        ui.close();
    }
    action.is_some() && clicked == Some(0)
}

/// The absolute path, so that messages say where a bare name has led.
pub fn full_path(text: &str) -> PathBuf {
    disk::absolute(&typed_path(text))
}

/// What a path is asked for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Import,
    /// The file becomes part of the graph that is at this path.
    Include(&'a Path),
    Export,
}

/// Returns whether a path was entered or, in a browser, whether a file to import was chosen.
pub fn path_field(ui: &mut Ui, text: &mut String, sort: &FileType, purpose: Purpose) -> bool {
    ui.horizontal(|ui| picker::path_row(ui, text, sort, purpose)).inner && !text.trim().is_empty()
}

/// The field of a path, with room for a button after it. Returns whether Enter was pressed.
pub fn path_text(ui: &mut Ui, text: &mut String, sort: &FileType) -> bool {
    let field = TextEdit::singleline(text).hint_text(sort.example).desired_width(ui.available_width() - 86.0);
    let field = ui.add(field).accessible_name(sort.name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        field.request_focus();
    }
    entered
}

/// The state of an export's dialog.
#[derive(Default)]
pub struct Saving {
    /// The path of an existing file that the designer has been warned about.
    replacing: Option<PathBuf>,
    fault: Option<String>,
}

impl Saving {
    /// Returns a path once it may be written to.
    pub fn show(&mut self, ui: &mut Ui, text: &mut String, sort: &FileType) -> Option<PathBuf> {
        let entered = path_field(ui, text, sort, Purpose::Export);
        let path = full_path(text);
        let warned = self.replacing.as_ref() == Some(&path);
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui).error, fault);
        } else if warned {
            ui.colored_label(Palette::of(ui).warning, "That file exists already. Replace it?");
        } else if !text.trim().is_empty() {
            ui.add(
                egui::Label::new(egui::RichText::new(format!("It goes to {}.", picker::place(&path))).weak())
                    .truncate(),
            );
        }
        if !(buttons(ui, Some(if warned { "Replace" } else { "Export" }), !text.trim().is_empty()) || entered) {
            return None;
        }
        *self = Self { replacing: picker::would_replace(&path).then(|| path.clone()), fault: None };
        (warned || self.replacing.is_none()).then_some(path)
    }

    /// Closes the dialog, or keeps it open to show what went wrong.
    pub fn finish(&mut self, ui: &Ui, result: Result<(), Diagnostics>) {
        match result {
            Ok(()) => ui.close(),
            Err(faults) => self.fault = Some(first_fault(&faults)),
        }
    }
}

pub fn save_table(path: &Path, csv: &str) -> Result<(), Diagnostics> {
    // Without a byte order mark, Excel reads accented names in another encoding.
    let mark = if csv.is_ascii() { "" } else { "\u{FEFF}" };
    picker::export(path, format!("{mark}{csv}").as_bytes())
}

/// Why a sheet was refused.
pub fn list_faults(ui: &mut Ui, faults: &Diagnostics) {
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
