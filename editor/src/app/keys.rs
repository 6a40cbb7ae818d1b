//! Decides which key presses are shortcuts, and which belong to whatever has the focus.

use super::{
    App,
    commands::{Command, MENUS, items},
};
use crate::{
    MainTab,
    panels::{canvas::clipboard, grid::Grid},
    platform::FILE,
};
use egui::{Event, FocusDirection, Id, Key, KeyboardShortcut, Popup, Ui};

impl App {
    pub(super) fn handle_keys(&mut self, ui: &Ui) {
        if self.dialog.is_some() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        // Escape has already taken the focus from the field that it was meant for.
        let typing = ui.text_edit_focused() || self.typing_in.is_some();
        let busy = typing || Popup::is_any_open(ui) || ui.input(|input| input.pointer.any_down());
        ui.input_mut(|input| input.events.iter_mut().for_each(undo_keyboard_layout));
        // Someone who moves the focus with Tab needs Tab to go on, and Space to press a button.
        let tabbing = ui.memory(|memory| memory.focused_via()).is_some_and(|way| way != FocusDirection::None);
        let over_view = ui.pointer_hover_pos().zip(self.main_rect).is_some_and(|(at, rect)| rect.contains(at));
        let in_sheet = matches!(self.studio.main_tab, MainTab::Cast | MainTab::Timeline);
        let is_free = |command: Command, keys: &KeyboardShortcut| match keys.logical_key {
            // The system turns the keys of Paste into an event, and a browser passes on the keys as well.
            _ if !self.can(command) || command == Command::Paste => false,
            _ if busy => command == Command::Shortcuts || items(FILE).any(|item| item.command == command),
            // In a sheet of texts, any letter begins a cell, and the arrows move the cursor.
            key if in_sheet => {
                keys.modifiers.command && !matches!(key, Key::ArrowLeft | Key::ArrowRight)
                    || (Key::F1..=Key::F12).contains(&key)
            }
            Key::Tab => over_view && !tabbing,
            // In the table of weights, these begin a number.
            Key::Comma | Key::Period => keys.modifiers.shift || self.studio.main_tab != MainTab::Weights,
            // In the table of weights, these move the cursor.
            Key::ArrowLeft | Key::ArrowRight => self.studio.main_tab != MainTab::Weights,
            Key::Space => !tabbing,
            _ => true,
        };
        let all = MENUS.into_iter().flat_map(items);
        let all = all.flat_map(|item| item.keys().map(|keys| (item.command, keys)));
        let mut shortcuts: Vec<_> = all.filter(|(command, keys)| is_free(*command, keys)).collect();
        // Ctrl+S would match Ctrl+Shift+S too.
        shortcuts.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        for (command, keys) in shortcuts {
            if ui.input_mut(|input| input.consume_shortcut(keys)) {
                // The key must not also be typed into a box that it opens, or move the focus.
                ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                if typing { self.deferred_command = Some(command) } else { self.run_command(command) }
            }
        }
        if !busy && self.can(Command::Paste) {
            self.handle_clipboard(ui);
        }
    }

    /// Many fields keep their text only when they are left, so saving or leaving has to wait for that.
    /// Before the panels are drawn, this takes the keyboard from its field if an action is waiting. Returns that field.
    pub(super) fn interrupt_typing(&self, ui: &Ui) -> Option<Id> {
        let is_due = self.deferred_command.is_some() || self.has_arrivals();
        let field = self.typing_in.filter(|_| is_due)?;
        ui.memory_mut(|memory| memory.surrender_focus(field));
        Some(field)
    }

    pub(super) fn run_deferred_command(&mut self, ui: &Ui, field: Option<Id>) {
        if field.is_some() {
            self.weights.stop_typing(&mut self.actions);
            self.cast_sheet.stop_typing(&self.studio.view(), &mut self.actions);
            self.timeline_table.stop_typing(&self.studio.view(), &mut self.actions);
            self.apply_actions();
        }
        let Some(command) = self.deferred_command.take() else { return };
        self.run_command(command);
        // Someone who saves in the middle of a sentence types on, and those keys must not become shortcuts.
        if let Some(field) = field.filter(|_| command == Command::Save && self.dialog.is_none()) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
    }

    fn handle_clipboard(&mut self, ui: &Ui) {
        let is_clipboard = |event: &mut Event| matches!(event, Event::Cut | Event::Copy | Event::Paste(_));
        for event in ui.input_mut(|input| input.events.extract_if(.., is_clipboard).collect::<Vec<_>>()) {
            match event {
                Event::Paste(text) => clipboard::paste(&self.studio.view(), &mut self.actions, &text),
                Event::Cut => self.run_command(Command::Cut),
                _ => self.run_command(Command::Copy),
            }
            self.apply_actions();
        }
    }
}

/// Turns a key press into the one that a shortcut is written as. egui names a press for the character that it types,
/// which Shift changes in another way on each keyboard.
fn undo_keyboard_layout(event: &mut Event) {
    let Event::Key { key, physical_key: Some(place), modifiers, .. } = event else { return };
    match (*key, *place) {
        // French keyboards need Shift for the full stop, and Russian ones for the comma.
        (Key::Comma | Key::Period, _) if key != place => modifiers.shift = false,
        // With Shift, German and Nordic keyboards have ; and : there, and Czech ones ? and :.
        (Key::Semicolon | Key::Colon | Key::Questionmark, Key::Comma | Key::Period) if modifiers.shift => *key = *place,
        // French and Czech keyboards have signs where others have digits.
        (_, Key::Num1 | Key::Num2 | Key::Num3 | Key::Num4 | Key::Num5 | Key::Num6)
            if modifiers.command && !modifiers.alt =>
        {
            *key = *place
        }
        _ => {}
    }
}
