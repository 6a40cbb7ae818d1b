//! The dialog that asks where to export to, or what to import.

use super::typed_path;
use crate::theme::Palette;
use affectgraph::{Diagnostics, files};
use egui::{Align, Button, Context, Frame, Id, Key, Layout, Modal, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

pub struct FileType {
    pub name: &'static str,
    pub example: &'static str,
    pub extensions: &'static [&'static str],
}

const BROWSING: &str = "may browse";

/// Until this is called, no button opens the system's file dialog.
pub fn allow_browsing(context: &Context) {
    context.data_mut(|data| _ = data.insert_temp(Id::unique(BROWSING), true));
}

pub fn can_browse(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique(BROWSING))).unwrap_or(false)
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

/// The row of buttons that ends a dialog. Returns whether the action was chosen.
pub fn buttons(ui: &mut Ui, action: Option<&str>, enabled: bool) -> bool {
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

/// In full, so that messages say where a bare name has led.
pub fn full_path(text: &str) -> PathBuf {
    let typed = typed_path(text);
    std::path::absolute(&typed).unwrap_or(typed)
}

/// Returns whether Enter was pressed on a path.
pub fn path_field(
    ui: &mut Ui,
    text: &mut String,
    sort: &FileType,
    browse: impl FnOnce(rfd::FileDialog) -> Option<PathBuf>,
) -> bool {
    let row = ui.horizontal(|ui| {
        let field = TextEdit::singleline(text).hint_text(sort.example).desired_width(ui.available_width() - 86.0);
        let field = ui.add(field).accessible_name(sort.name);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
            field.request_focus();
        }
        if ui.add_enabled(can_browse(ui), Button::new("Browse…")).clicked()
            && let Some(path) = browse(rfd::FileDialog::new().add_filter(sort.name, sort.extensions))
        {
            *text = path.display().to_string();
        }
        entered
    });
    row.inner && !text.trim().is_empty()
}

/// How far an export has come.
#[derive(Default)]
pub struct Saving {
    /// The path of an existing file that the designer has been warned about.
    replacing: Option<PathBuf>,
    fault: Option<String>,
}

impl Saving {
    /// Returns a path once it may be written to.
    pub fn show(&mut self, ui: &mut Ui, text: &mut String, sort: &FileType) -> Option<PathBuf> {
        let entered = path_field(ui, text, sort, |picker| picker.set_file_name(sort.example).save_file());
        let path = full_path(text);
        let warned = self.replacing.as_ref() == Some(&path);
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui).error, fault);
        } else if warned {
            ui.colored_label(Palette::of(ui).warning, "That file exists already. Replace it?");
        }
        if !(buttons(ui, Some(if warned { "Replace" } else { "Export" }), !text.trim().is_empty()) || entered) {
            return None;
        }
        *self = Self { replacing: path.is_file().then(|| path.clone()), fault: None };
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

pub fn first_fault(faults: &Diagnostics) -> String {
    faults.iter().next().map(|fault| format!("{}; {}", fault.message(), fault.help())).unwrap_or_default()
}

pub fn save_table(path: &Path, csv: &str) -> Result<(), Diagnostics> {
    // Without the mark, Excel takes accented names for another encoding.
    let mark = if csv.is_ascii() { "" } else { "\u{FEFF}" };
    files::save(path, format!("{mark}{csv}").as_bytes())
}
