//! Questions that must be answered before work goes on.

use super::{App, files::Destination, sheet};
use crate::{
    document::ScenarioDraft,
    project::{Failure, Orphan, file_name},
    theme::Palette,
    widgets::typed_path,
};
use affectgraph::Source;
use affectgraph_models::GRAPH_FILE;
use egui::{Align, Button, Frame, Id, Key, Layout, Modal, Modifiers, RichText, ScrollArea, TextEdit, Ui};
use std::{
    env,
    path::{MAIN_SEPARATOR, Path},
    sync::Arc,
};

pub enum Dialog {
    Unsaved(Destination),
    Prompt(Prompt),
    Failure(&'static str, Failure),
    Recover(Box<Orphan>),
    Attach,
    Shortcuts,
    About,
}

/// What a line of text is asked for.
#[derive(Clone)]
pub enum Question {
    Open,
    /// With where to go once it is saved.
    SaveAs(Option<Destination>),
    NewScenario,
    DuplicateScenario,
}

pub struct Prompt {
    question: Question,
    text: String,
    complaint: String,
    wants_focus: bool,
}

const WIDTH: f32 = 460.0;

impl App {
    /// Shows a dialog, and returns the index of the button pressed. The first is the usual answer, and Escape is the last.
    pub(super) fn modal(&self, title: &str, width: f32, buttons: &[&str], body: impl FnOnce(&mut Ui)) -> Option<usize> {
        let frame = Frame::popup(&self.context.global_style()).inner_margin(18.0);
        let answer = Modal::new(Id::unique(("dialog", title))).frame(frame).show(&self.context, |ui| {
            ui.set_width(width.min(ui.content_rect().width() - 60.0));
            ui.heading(title);
            ui.add_space(8.0);
            body(ui);
            ui.add_space(12.0);
            let escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            let mut pressed = escaped.then_some(buttons.len() - 1);
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 26.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    for (index, name) in buttons.iter().enumerate().rev() {
                        let button = Button::new(*name).min_size(egui::vec2(84.0, 26.0));
                        if ui
                            .add(if index == 0 { button.fill(ui.visuals().selection.bg_fill) } else { button })
                            .clicked()
                        {
                            pressed = Some(index);
                        }
                    }
                },
            );
            // Enter on a button that has the focus is that button's.
            let entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            pressed.or(entered.then_some(0))
        });
        answer.inner.inspect(|_| self.context.request_repaint())
    }

    fn notice(&self, title: &str, text: &str, buttons: &[&str]) -> Option<usize> {
        self.modal(title, WIDTH, buttons, |ui| _ = ui.label(text))
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return self.show_conflict() };
        let answer = match &mut dialog {
            Dialog::Unsaved(_) => {
                let text = format!("{} has changes that are not saved.", self.document_name());
                self.notice("Save your changes?", &text, &["Save", "Don't save", "Cancel"])
            }
            Dialog::Prompt(prompt) => self.show_prompt(prompt),
            Dialog::Failure(title, Failure(text)) => self.modal(title, 720.0, &["Close"], |ui| {
                ScrollArea::vertical()
                    .max_height(340.0)
                    .show(ui, |ui| ui.add(egui::Label::new(RichText::new(&*text).monospace()).selectable(true)));
            }),
            Dialog::Recover(orphan) => {
                let text = format!("The editor stopped with unsaved changes to {}.", orphan.title());
                self.notice("Recover your work?", &text, &["Recover", "Discard", "Ask next time"])
            }
            Dialog::Attach => self.show_lobby(),
            Dialog::Shortcuts => self.modal("Shortcuts", 940.0, &["Close"], sheet::show),
            Dialog::About => {
                let text = concat!(env!("CARGO_PKG_DESCRIPTION"), ".\nLicence: ", env!("CARGO_PKG_LICENSE"), ".");
                self.notice(concat!("affectgraph ", env!("CARGO_PKG_VERSION")), text, &["Close"])
            }
        };
        match (dialog, answer) {
            (dialog, None) => self.dialog = Some(dialog),
            (Dialog::Unsaved(destination), Some(0)) => self.save_then(Some(destination)),
            (Dialog::Unsaved(destination), Some(1)) => self.go(destination),
            (Dialog::Attach, Some(0)) => self.attach_to_chosen(),
            (Dialog::Recover(orphan), Some(0)) => self.recover(*orphan),
            (Dialog::Recover(orphan), Some(1)) => orphan.discard(),
            (Dialog::Prompt(mut prompt), Some(0)) => {
                if let Err(Failure(complaint)) = self.submit(&prompt) {
                    (prompt.complaint, prompt.wants_focus) = (complaint, true);
                    self.dialog = Some(Dialog::Prompt(prompt));
                }
            }
            _ => {}
        }
    }

    fn show_conflict(&mut self) {
        let Some(name) = self.project.conflict().map(file_name) else { return };
        let text = format!(
            "Another program has changed {name}, and so have you.\n\n\
             If you load their version, Undo brings yours back. If you keep yours, your next save replaces theirs."
        );
        match self.notice("The file has changed on disk", &text, &["Load theirs", "Keep mine"]) {
            Some(0) => self.project.take_theirs(&mut self.studio),
            Some(_) => self.project.keep_mine(),
            None => {}
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        let home = self.project.path().and_then(Path::parent).map(Path::to_owned);
        let folder = home.clone().or(env::current_dir().ok()).unwrap_or_default();
        let text = match question {
            Question::Open => {
                format!("{}{MAIN_SEPARATOR}", folder.display().to_string().trim_end_matches(MAIN_SEPARATOR))
            }
            Question::SaveAs(_) => match self.project.path() {
                Some(path) => path.display().to_string(),
                None => {
                    let name =
                        self.document_name().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
                    folder.join(name).join(GRAPH_FILE).display().to_string()
                }
            },
            Question::NewScenario | Question::DuplicateScenario => String::new(),
        };
        self.dialog = Some(Dialog::Prompt(Prompt { question, text, complaint: String::new(), wants_focus: true }));
    }

    fn show_prompt(&self, prompt: &mut Prompt) -> Option<usize> {
        let beside = "It is saved beside the graph, as NAME.scenario.ron.";
        let (title, help, button) = match prompt.question {
            Question::Open => {
                ("Open a file", "A graph, a scenario or a recording. You can also drop a file on the window.", "Open")
            }
            Question::SaveAs(_) => {
                ("Save as", "The graph's file. Its scenarios are saved beside it, and no file is replaced.", "Save")
            }
            Question::NewScenario => ("New scenario", beside, "Create"),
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
                picked = is_path && ui.add_enabled(self.native_dialogs, browse).clicked() && prompt.browse();
            });
            if !prompt.complaint.is_empty() {
                ScrollArea::vertical()
                    .max_height(200.0)
                    .show(ui, |ui| ui.colored_label(Palette::of(ui).error, &prompt.complaint));
            }
        });
        if picked { Some(0) } else { answer }
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), Failure> {
        let path = typed_path(&prompt.text);
        let scenario = match &prompt.question {
            Question::Open | Question::SaveAs(_) if path.as_os_str().is_empty() => {
                return Err(Failure("Type the path of a file.".into()));
            }
            Question::Open => {
                // A slip in the path is mended here, and a fault in the file gets a dialog with room for it.
                if !path.is_file()
                    && !path.join(GRAPH_FILE).is_file()
                    && let Some(fault) = Source::open(&path).err().iter().flatten().next()
                {
                    return Err(Failure(format!("{}: {}\n{}", file_name(&path), fault.message(), fault.help())));
                }
                self.leave_for(Destination::File(path));
                return Ok(());
            }
            Question::SaveAs(next) => return self.save_as(&path, next.clone()),
            Question::NewScenario => ScenarioDraft::sandbox("").scenario,
            Question::DuplicateScenario => self.studio.scenario(),
        };
        self.project.add_scenario(&prompt.text, Arc::unwrap_or_clone(scenario), &mut self.studio)
    }
}

impl Prompt {
    /// Asks the system's file dialog for the path. Some desktops have none, which looks the same as Cancel.
    fn browse(&mut self) -> bool {
        let path = typed_path(&self.text);
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let dialog = rfd::FileDialog::new().set_directory(folder);
        let picked = match self.question {
            // A game may give its recordings any name.
            Question::Open => dialog.pick_file(),
            _ => dialog.add_filter("Graphs", &["ron"]).set_file_name(file_name(&path)).save_file(),
        };
        match &picked {
            Some(path) => self.text = path.display().to_string(),
            None => self.complaint = "No file was chosen. If no file dialog opened, type the path.".into(),
        }
        picked.is_some()
    }
}
