//! The keyboard, as in a spreadsheet.

use super::{WeightsView, field_id, grid_id, table::Cell};
use crate::Actions;
use egui::{Event, FocusDirection, Key, Modifiers, Popup, Ui};

const PAGE_ROWS: isize = 15;

fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

fn ends_typing(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown)
}

impl WeightsView {
    /// Whether a dialog, a menu or another control has the keyboard.
    pub(super) fn is_interrupted(&self, ui: &Ui) -> bool {
        let (focus, modal) = ui.memory(|memory| (memory.focused(), memory.top_modal_layer()));
        let covered = self.dialog.is_some() || modal.is_some() || Popup::is_any_open(ui);
        covered || focus.is_some_and(|id| id != grid_id() && id != field_id())
    }

    /// Acts on the keys that are the grid's, and leaves the rest for the cell's text field and the menus.
    pub(super) fn handle_keys(&mut self, ui: &Ui, actions: &mut Actions) {
        let focus = ui.memory(|memory| memory.focused());
        if self.keys_elsewhere || self.is_interrupted(ui) {
            self.waiting.clear();
            return self.stop_typing(actions);
        }
        ui.input_mut(|input| self.waiting.extend(input.events.extract_if(.., |event| is_from_keyboard(event))));
        let mut passed = Vec::new();
        while let Some(event) = self.waiting.pop_front() {
            match (&event, self.typing.is_some()) {
                (Event::Key { key, .. }, true) if ends_typing(*key) && !passed.is_empty() => {
                    self.waiting.push_front(event);
                    ui.request_repaint();
                    break;
                }
                (Event::Key { key, modifiers, .. }, true) if ends_typing(*key) => {
                    if *key == Key::Escape {
                        self.typing = None;
                    } else if self.commit(actions) {
                        let down = if modifiers.shift { Key::ArrowUp } else { Key::ArrowDown };
                        let (key, modifiers) =
                            if *key == Key::Enter { (down, Modifiers::NONE) } else { (*key, *modifiers) };
                        self.navigate(key, modifiers, actions);
                    }
                    self.keep_focus(ui);
                }
                // Tab must be able to reach the other controls, once Escape has left the grid.
                (Event::Key { key: Key::Tab, .. }, false) if focus.is_none() => passed.push(event),
                (_, false) if self.command(&event, ui, actions) => self.keep_focus(ui),
                (Event::Text(text), false) if text.starts_with(|c: char| c.is_ascii_digit() || "+-−.,".contains(c)) =>
                {
                    self.start_typing(String::new(), actions);
                    self.keep_focus(ui);
                    passed.push(event);
                }
                _ => passed.push(event),
            }
        }
        ui.input_mut(|input| input.events.append(&mut passed));
    }

    /// Leaving a cell keeps a number, and drops anything else.
    pub(crate) fn stop_typing(&mut self, actions: &mut Actions) {
        self.commit(actions);
        self.typing = None;
    }

    pub(super) fn keep_focus(&self, ui: &Ui) {
        let id = if self.typing.is_some() { field_id() } else { grid_id() };
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if !memory.has_focus(id) {
                memory.request_focus(id);
            }
        });
    }

    /// Returns whether the event meant something to the grid.
    fn command(&mut self, event: &Event, ui: &Ui, actions: &mut Actions) -> bool {
        match event {
            Event::Paste(text) => self.paste(text, actions),
            _ if self.table.is_empty() => return false,
            Event::Copy | Event::Cut => match self.copy() {
                Ok(text) => {
                    ui.copy_text(text);
                    if *event == Event::Cut {
                        self.clear(actions);
                    }
                }
                Err(reason) => actions.say(format!("Nothing was copied: {reason}.")),
            },
            Event::Key { key: Key::Enter | Key::F2, .. } => self.open_cell(actions),
            Event::Key { key: Key::Delete | Key::Backspace, .. } => self.clear(actions),
            Event::Key { key: Key::Escape, .. } => {
                self.cursor.anchor = self.cursor.at;
                return false;
            }
            Event::Key { key: Key::A, modifiers, .. } if modifiers.command => self.select_all(actions),
            Event::Key { key, modifiers, .. } => return self.navigate(*key, *modifiers, actions),
            _ => return false,
        }
        true
    }

    pub(super) fn select_all(&mut self, actions: &mut Actions) {
        self.cursor.anchor = self.table.last();
        self.go_to(Cell::default(), true, actions);
    }

    fn navigate(&mut self, key: Key, modifiers: Modifiers, actions: &mut Actions) -> bool {
        let (at, last) = (self.cursor.at, self.table.last());
        let (step, rows_too) = if modifiers.command { (isize::MAX, isize::MAX) } else { (1, 0) };
        let (down, right) = match key {
            Key::ArrowUp => (-step, 0),
            Key::ArrowDown => (step, 0),
            Key::ArrowLeft => (0, -step),
            Key::ArrowRight => (0, step),
            Key::PageUp => (-PAGE_ROWS, 0),
            Key::PageDown => (PAGE_ROWS, 0),
            Key::Home => (-rows_too, -isize::MAX),
            Key::End => (rows_too, isize::MAX),
            Key::Tab if modifiers.command => return false,
            Key::Tab if modifiers.shift && at.column == 0 && at.row > 0 => (-1, isize::MAX),
            Key::Tab if modifiers.shift => (0, -1),
            Key::Tab if at.column == last.column && at.row < last.row => (1, -isize::MAX),
            Key::Tab => (0, 1),
            _ => return false,
        };
        let to = Cell { row: at.row.saturating_add_signed(down), column: at.column.saturating_add_signed(right) };
        self.go_to(to, modifiers.shift && key != Key::Tab, actions);
        true
    }
}
