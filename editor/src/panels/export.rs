//! The button and the dialog that save what a tab shows.

use crate::{
    platform::picker,
    prelude::*,
    widgets::file_dialog::{FileType, Saving, modal, save_table},
};
use affectgraph::lab::{CsvTrace, Scene, Trace, TraceFilter};
use std::io;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Csv,
    Svg,
}

pub struct ExportFormats {
    pub what: &'static str,
    /// Each format, with its description and an example of a file name.
    pub formats: &'static [(Format, &'static str, &'static str)],
}

/// Makes the text of a file, unless there is no run.
type Contents<'a> = &'a dyn Fn(Format) -> Option<io::Result<String>>;

#[derive(Default)]
pub struct Export {
    /// While the dialog is open.
    saving: Option<Saving>,
    /// An index into the tab's formats.
    chosen: usize,
    /// The path that was typed last for each format.
    paths: [String; 2],
}

pub fn trace_to_csv(scene: &Scene, trace: &Trace, filter: &TraceFilter) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut table = CsvTrace::of_trace(scene, trace, filter, &mut bytes)?;
    table.write_trace(scene, trace)?;
    table.finish()?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

impl Export {
    pub fn button(&mut self, ui: &mut Ui, enabled: bool, tip: &str) {
        if ui.add_enabled(enabled, Button::new("Export…")).on_hover_text(tip).clicked() {
            self.saving = Some(Saving::default());
        }
    }

    pub fn show(&mut self, ui: &Ui, actions: &mut Actions, offer: &ExportFormats, summary: &str, contents: Contents) {
        let Some(mut saving) = self.saving.take() else { return };
        let stays = modal(ui, &format!("Export {}", offer.what), |ui| {
            ui.weak(summary);
            for (index, (_, description, _)) in offer.formats.iter().enumerate() {
                ui.radio_value(&mut self.chosen, index, *description);
            }
            let (format, _, example) = offer.formats[self.chosen];
            let sort = match format {
                Format::Csv => FileType { name: "CSV file", example, extensions: &["csv"] },
                Format::Svg => FileType { name: "SVG file", example, extensions: &["svg"] },
            };
            let Some(path) = saving.show(ui, &mut self.paths[format as usize], &sort) else { return };
            let result = match contents(format) {
                Some(Ok(text)) if format == Format::Csv => save_table(&path, &text),
                Some(Ok(text)) => picker::export(&path, text.as_bytes()),
                Some(Err(error)) => return actions.say(format!("Nothing was exported: {error}.")),
                None => return actions.say("Nothing was exported: the scenario has not run.".to_owned()),
            };
            if result.is_ok() {
                actions.say(format!("Exported the {} to {}.", offer.what, picker::place(&path)));
            }
            saving.finish(ui, result);
        });
        self.saving = stays.then_some(saving);
    }
}
