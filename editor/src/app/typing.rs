//! Many fields keep their text only when they are left, so saving or leaving has to wait for that.

use super::App;
use egui::{Id, Ui};

impl App {
    /// Before the panels are drawn, takes the keyboard from its field if an action is waiting. Returns that field.
    pub(super) fn interrupt_typing(&self, ui: &Ui) -> Option<Id> {
        let is_due = self.deferred_command.is_some() || ui.input(|input| !input.raw.dropped_files.is_empty());
        let field = self.typing_in.filter(|_| is_due)?;
        ui.memory_mut(|memory| memory.surrender_focus(field));
        Some(field)
    }

    pub(super) fn act_after_typing(&mut self, ui: &Ui, field: Option<Id>) {
        if field.is_some() {
            self.weights.stop_typing(&mut self.studio);
        }
        let Some(command) = self.deferred_command.take() else { return };
        self.run_command(command);
        // Someone who saves in the middle of a sentence types on, and those keys must not become shortcuts.
        if let Some(field) = field.filter(|_| command == super::Command::Save && self.dialog.is_none()) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
    }
}
