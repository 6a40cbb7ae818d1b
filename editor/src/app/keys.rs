//! Decides which key presses are shortcuts, and which belong to whatever has the focus.

use super::{
    App,
    commands::{Command, EDIT, FILE, HELP, RUN, VIEW, items},
};
use crate::{panels::canvas::clipboard, studio::MainTab};
use egui::{Event, FocusDirection, Key, KeyboardShortcut, Popup, Ui};

impl App {
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        if self.dialog.is_some() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        // Escape has already taken the focus from the field that it was meant for.
        let typing = ui.text_edit_focused() || self.typing_in.is_some();
        let busy = typing || Popup::is_any_open(ui) || ui.input(|input| input.pointer.any_down());
        ui.input_mut(|input| input.events.iter_mut().for_each(super::keyboard_layouts::normalise));
        // Someone who moves the focus with Tab needs Tab to go on, and Space to press a button.
        let tabbing = ui.memory(|memory| memory.focused_via()).is_some_and(|way| way != FocusDirection::None);
        let over_view = ui.input(|input| input.pointer.hover_pos()).is_some_and(|at| self.view_rect.contains(at));
        let is_free = |command: Command, keys: &KeyboardShortcut| match keys.logical_key {
            _ if !self.can(command) => false,
            _ if busy => command == Command::Shortcuts || items(FILE).any(|item| item.command == command),
            Key::Tab => over_view && !tabbing,
            // In the table of weights, these begin a number.
            Key::Comma | Key::Period => keys.modifiers.shift || self.studio.main_tab == MainTab::Graph,
            // There, these move the cursor.
            Key::ArrowLeft | Key::ArrowRight => self.studio.main_tab != MainTab::Weights,
            Key::Space => !tabbing,
            _ => true,
        };
        let all = [FILE, EDIT, VIEW, RUN, HELP].into_iter().flat_map(items);
        let all = all.flat_map(|item| item.keys.iter().map(|keys| (item.command, keys)));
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
            self.take_clipboard_events(ui);
        }
    }

    fn take_clipboard_events(&mut self, ui: &Ui) {
        let is_clipboard = |event: &mut Event| matches!(event, Event::Cut | Event::Copy | Event::Paste(_));
        for event in ui.input_mut(|input| input.events.extract_if(.., is_clipboard).collect::<Vec<_>>()) {
            match event {
                Event::Paste(text) => clipboard::paste(&mut self.studio, &text),
                Event::Cut => self.run_command(Command::Cut),
                _ => self.run_command(Command::Copy),
            }
        }
    }
}
