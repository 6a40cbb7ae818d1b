//! Questions that must be answered before work goes on.

use super::{App, commands::shortcut_sheet, files::Destination, prompt::Prompt};
use crate::{
    platform,
    prelude::*,
    project::{Failure, file_name},
    widgets::file_dialog::button_row,
};
use egui::{Frame, Id, Key, Modal, Modifiers, TextStyle};

pub enum Dialog {
    Unsaved(Destination),
    /// Only a recording's timeline has changed, and no file can hold that.
    Unsavable(Destination),
    Prompt(Prompt),
    Failure(&'static str, Failure),
    Platform(platform::Dialog),
    Attach,
    Shortcuts,
    About,
}

pub const WIDTH: f32 = 460.0;
pub const TIMELINE_NOT_SAVED: &str = "Your changes to the recording's timeline cannot be saved.";

impl App {
    /// Shows a dialog, and returns the index of the button pressed. The first is the usual answer, and Escape is the last.
    pub(crate) fn modal(&self, title: &str, width: f32, buttons: &[&str], body: impl FnOnce(&mut Ui)) -> Option<usize> {
        let frame = Frame::popup(&self.context.global_style()).inner_margin(18.0);
        let answer = Modal::new(Id::unique(("dialog", title))).frame(frame).show(&self.context, |ui| {
            ui.set_width(width.min(ui.content_rect().width() - 60.0));
            ui.heading(title);
            ui.add_space(8.0);
            body(ui);
            ui.add_space(12.0);
            let escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            let pressed = button_row(ui, buttons, Some(true)).or(escaped.then_some(buttons.len() - 1));
            // If a button has the focus, Enter presses that button instead.
            let entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            pressed.or(entered.then_some(0))
        });
        answer.inner.inspect(|_| self.context.request_repaint())
    }

    pub(crate) fn notice(&self, title: &str, text: &str, buttons: &[&str]) -> Option<usize> {
        self.modal(title, WIDTH, buttons, |ui| _ = ui.label(text))
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return self.show_conflict() };
        if let Dialog::Failure(title, Failure(text)) = &dialog {
            platform::announce(&format!("{title}. {text}"));
        }
        let answer = match &mut dialog {
            Dialog::Unsaved(_) => {
                let mut text = format!("{} has changes that are not saved.", self.document_name());
                if self.studio.document.draft().recording_edited {
                    text += &format!("\n\n{TIMELINE_NOT_SAVED} They are lost unless you cancel.");
                }
                self.notice("Save your changes?", &text, &["Save", "Don't save", "Cancel"])
            }
            Dialog::Unsavable(_) => self.notice("Discard your changes?", TIMELINE_NOT_SAVED, &["Discard", "Cancel"]),
            Dialog::Prompt(prompt) => self.show_prompt(prompt),
            Dialog::Failure(title, Failure(text)) => self.modal(title, 720.0, &["Close"], |ui| {
                // A diagnostic points into its line with spaces.
                let style = if text.contains("-->") { TextStyle::Monospace } else { TextStyle::Body };
                let text = egui::Label::new(RichText::new(&*text).text_style(style)).selectable(true);
                ScrollArea::vertical().max_height(340.0).show(ui, |ui| ui.add(text));
            }),
            Dialog::Platform(dialog) => self.show_platform_dialog(dialog),
            Dialog::Attach => self.show_game_list(),
            Dialog::Shortcuts => self.modal("Shortcuts", 1020.0, &["Close"], shortcut_sheet),
            Dialog::About => {
                let text = concat!(env!("CARGO_PKG_DESCRIPTION"), ".\nLicence: ", env!("CARGO_PKG_LICENSE"), ".");
                self.notice(concat!("affectgraph ", env!("CARGO_PKG_VERSION")), text, &["Close"])
            }
        };
        match (dialog, answer) {
            (dialog, None) => self.dialog = Some(dialog),
            (Dialog::Unsaved(destination), Some(0)) => self.save_then(Some(destination)),
            (Dialog::Unsaved(destination), Some(1)) | (Dialog::Unsavable(destination), Some(0)) => self.go(destination),
            (Dialog::Attach, Some(0)) => self.attach_to_chosen(),
            (Dialog::Platform(dialog), Some(answer)) => self.answer_platform_dialog(dialog, answer),
            (Dialog::Prompt(prompt), Some(0)) => self.submit_prompt(prompt),
            _ => {}
        }
    }

    fn show_conflict(&mut self) {
        let Some(name) = self.project.conflict().map(file_name) else { return };
        let text = format!(
            "{} has changed {name}, and so have you.\n\n\
             If you load their version, Undo brings yours back. If you keep yours, your next save replaces theirs.",
            platform::OTHER_WRITER
        );
        match self.notice("The file has changed on disk", &text, &["Load theirs", "Keep mine"]) {
            Some(0) => self.project.take_theirs(&mut self.studio),
            Some(_) => self.project.keep_mine(),
            None => {}
        }
    }
}
