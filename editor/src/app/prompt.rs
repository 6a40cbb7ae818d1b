//! The dialogs that ask for a path or a name.

use super::{
    App,
    dialogs::{Dialog, WIDTH},
    files::Destination,
};
use crate::{
    document::{ScenarioDraft, named},
    platform::{disk, picker},
    prelude::*,
    project::{Failure, file_name, folder_name},
    text::typed_path,
};
use affectgraph_models::GRAPH_FILE;
use egui::TextEdit;
use std::{path::Path, sync::Arc};

#[derive(Clone)]
pub enum Question {
    Open,
    /// It holds what to open after saving.
    SaveAs(Option<Destination>),
    NewScenario,
    DuplicateScenario,
}

pub struct Prompt {
    question: Question,
    text: String,
    error: String,
    wants_focus: bool,
}

impl App {
    pub(crate) fn ask(&mut self, question: Question) {
        let home = self.project.path().and_then(Path::parent).map(Path::to_owned);
        let folder = home.unwrap_or_else(disk::current_folder);
        let text = match question {
            Question::Open => folder.join("").display().to_string(),
            Question::SaveAs(_) => self
                .project
                .path()
                .unwrap_or(&folder.join(folder_name(&self.document_name())).join(GRAPH_FILE))
                .display()
                .to_string(),
            Question::NewScenario | Question::DuplicateScenario => String::new(),
        };
        self.dialog = Some(Dialog::Prompt(Prompt { question, text, error: String::new(), wants_focus: true }));
    }

    pub(super) fn show_prompt(&self, prompt: &mut Prompt) -> Option<usize> {
        let beside = "It is saved beside the graph, as NAME.scenario.ron.";
        let fresh = "It has this cast and an empty timeline, and is saved beside the graph, as NAME.scenario.ron.";
        let to_open = "A graph, a scenario or a recording. You can also drop a file on the window.";
        let to_save = "The graph's file. Its scenarios are saved beside it, and no file is replaced.";
        let (title, help, button) = match prompt.question {
            Question::Open => ("Open a file", to_open, "Open"),
            Question::SaveAs(_) => ("Save as", to_save, "Save"),
            Question::NewScenario => ("New scenario", fresh, "Create"),
            Question::DuplicateScenario => ("Duplicate scenario", beside, "Create"),
        };
        let is_path = matches!(prompt.question, Question::Open | Question::SaveAs(_));
        let mut picked = false;
        let answer = self.modal(title, if is_path { 580.0 } else { WIDTH }, &[button, "Cancel"], |ui| {
            ui.weak(help);
            ui.horizontal(|ui| {
                let width = ui.available_width() - if is_path { 96.0 } else { 0.0 };
                let field = ui.add(TextEdit::singleline(&mut prompt.text).desired_width(width).margin(5.0));
                let field = field.accessible_name(if is_path { "Path" } else { "Scenario name" });
                if prompt.wants_focus {
                    prompt.wants_focus = !field.has_focus();
                    field.request_focus();
                }
                let browse = Button::new("Browse…").min_size(egui::vec2(84.0, 26.0));
                picked = is_path && ui.add_enabled(picker::can_browse(ui), browse).clicked() && prompt.browse();
            });
            if !prompt.error.is_empty() {
                let color = Palette::of(ui).error;
                ScrollArea::vertical().max_height(200.0).show(ui, |ui| ui.colored_label(color, &prompt.error));
            }
        });
        if picked { Some(0) } else { answer }
    }

    /// Acts on what was typed, or asks again and says why.
    pub(super) fn submit_prompt(&mut self, prompt: Prompt) {
        if let Err(Failure(error)) = self.submit(&prompt) {
            self.dialog = Some(Dialog::Prompt(Prompt { error, wants_focus: true, ..prompt }));
        }
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), Failure> {
        let path = typed_path(&prompt.text);
        let scenario = match &prompt.question {
            Question::Open | Question::SaveAs(_) if path.as_os_str().is_empty() => {
                return Err(Failure("Type the path of a file.".into()));
            }
            Question::Open => {
                // A mistyped path is corrected in this dialog. A fault in the file gets a larger one.
                if !disk::is_file(&path)
                    && !disk::is_file(&path.join(GRAPH_FILE))
                    && let Some(fault) = disk::open(&path).err().iter().flatten().next()
                {
                    return Err(Failure(format!("{}: {}\n{}", file_name(&path), fault.message(), fault.help())));
                }
                self.confirm_and_go(Destination::File(path));
                return Ok(());
            }
            Question::SaveAs(next) => return self.save_as(&path, next.clone()),
            Question::NewScenario => {
                let mut scenario = ScenarioDraft::sandbox("").scenario;
                let (playing, new) = (self.studio.scenario(), Arc::make_mut(&mut scenario));
                if !playing.is_recorded() {
                    new.set_own_subjects(playing.own_subjects());
                    new.named = playing.named.clone();
                }
                named::bind_missing(Arc::make_mut(&mut scenario), &self.studio.graph().named);
                scenario
            }
            Question::DuplicateScenario => self.studio.scenario(),
        };
        self.project.add_scenario(&prompt.text, Arc::unwrap_or_clone(scenario), &mut self.studio)
    }
}

impl Prompt {
    /// Asks the system's file dialog for the path. Some desktops have none, which looks the same as Cancel.
    fn browse(&mut self) -> bool {
        let picked = picker::browse_for_graph(&typed_path(&self.text), matches!(self.question, Question::SaveAs(_)));
        match &picked {
            Some(path) => self.text = path.display().to_string(),
            None => self.error = "No file was chosen. If no file dialog opened, type the path.".into(),
        }
        picked.is_some()
    }
}
