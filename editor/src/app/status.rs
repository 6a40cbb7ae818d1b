//! The status bar and the window's title.

use super::App;
use crate::{
    panels::{dock::Tab, problems, scenarios::tally},
    platform,
    prelude::*,
    project::file_name,
};

#[derive(Default)]
pub struct Status {
    message: String,
    /// The document's revision when the message came. The next edit clears the message.
    revision: u64,
}

impl App {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let revision = self.studio.document.revision();
        if self.studio.message.is_some() || self.status.revision != revision {
            self.status = Status { message: self.studio.message.take().unwrap_or_default(), revision };
            platform::announce(&self.status.message);
        }
        ui.horizontal(|ui| {
            problems::show_count(ui, &self.studio.view(), &self.project, &mut self.shows_problems);
            ui.separator();
            let (count, color) = tally(&self.studio.sim.tests, &Palette::of(ui));
            let count = Button::selectable(false, RichText::new(format!("Scenarios: {count}")).color(color));
            if ui.add(count).on_hover_text("Show which scenarios meet their expectations").clicked() {
                self.dock.open(Tab::Scenarios);
            }
            ui.separator();
            right_aligned(ui, |ui| {
                let place = self.project.path().map_or("It has no file yet".into(), |path| path.display().to_string());
                let state = if self.has_unsaved() { " (unsaved changes)" } else { "" };
                ui.weak(self.document_name() + state).on_hover_text(place);
                rest_of_row(ui, &self.status.message);
            });
        });
    }

    /// Most graphs are called `mind.ron`, so the folder is named too.
    pub(crate) fn document_name(&self) -> String {
        let graph = self.studio.graph();
        match self.project.path() {
            Some(path) => format!("{}/{}", file_name(path.parent().unwrap_or(path)), file_name(path)),
            None if let Some(take) = self.project.take() => take.title.clone(),
            None if graph.name.is_empty() => "Untitled".into(),
            None => graph.name.clone(),
        }
    }

    pub(super) fn update_title(&mut self) {
        let title = format!("{}{} - affectgraph", if self.has_unsaved() { "*" } else { "" }, self.document_name());
        if title != self.title {
            platform::set_title(&self.context, &title);
            self.title = title;
        }
    }
}
