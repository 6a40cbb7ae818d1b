//! The keyboard, as in a spreadsheet.

use super::{Cell, Grid};
use crate::{Action, Actions};
use egui::{Event, Key, Modifiers, Ui};

const PAGE_ROWS: isize = 15;

fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

fn ends_typing(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown)
}

/// Acts on the keys that are the grid's, and leaves the rest for the cell's text field and the menus.
pub fn handle_keys(grid: &mut impl Grid, ui: &Ui, actions: &mut Actions) {
    let focus = ui.memory(|memory| memory.focused());
    if grid.state().keys_elsewhere || grid.is_interrupted(ui) {
        grid.state().waiting.clear();
        return grid.stop_typing(actions);
    }
    ui.input_mut(|input| grid.state().waiting.extend(input.events.extract_if(.., |event| is_from_keyboard(event))));
    let mut passed = Vec::new();
    while let Some(event) = grid.state().waiting.pop_front() {
        let is_typing = grid.state().typing.is_some();
        let ends = is_typing && matches!(&event, Event::Key { key, .. } if ends_typing(*key));
        // The field has yet to take its text, or the document an edit.
        if ends && !passed.is_empty() || actions.0.iter().any(|action| matches!(action, Action::Edit(..))) {
            grid.state().waiting.push_front(event);
            ui.request_repaint();
            break;
        }
        match (&event, is_typing) {
            (Event::Key { key, modifiers, .. }, true) if ends => {
                if *key == Key::Escape {
                    grid.state().typing = None;
                } else if grid.commit(actions) {
                    let down = if modifiers.shift { Key::ArrowUp } else { Key::ArrowDown };
                    let (key, modifiers) =
                        if *key == Key::Enter { (down, Modifiers::NONE) } else { (*key, *modifiers) };
                    navigate(grid, key, modifiers, actions);
                }
                grid.keep_focus(ui);
            }
            // Tab must be able to reach the other controls, once Escape has left the grid.
            (Event::Key { key: Key::Tab, .. }, false) if focus.is_none() => passed.push(event),
            (_, false) if command(grid, &event, ui, actions) => grid.keep_focus(ui),
            (Event::Text(text), false) if grid.last().is_some() && grid.begins_cell(text) => {
                grid.open_cell(false, actions);
                grid.keep_focus(ui);
                passed.push(event);
            }
            _ => passed.push(event),
        }
    }
    ui.input_mut(|input| input.events.append(&mut passed));
}

/// Returns whether the event meant something to the grid.
fn command(grid: &mut impl Grid, event: &Event, ui: &Ui, actions: &mut Actions) -> bool {
    match event {
        Event::Paste(text) => grid.paste(text, actions),
        _ if grid.last().is_none() => return false,
        Event::Copy | Event::Cut => match grid.copy() {
            Ok(text) => {
                ui.copy_text(text);
                if *event == Event::Cut {
                    grid.clear(actions);
                }
            }
            Err(reason) => actions.say(format!("Nothing was copied: {reason}.")),
        },
        Event::Key { key: Key::Enter | Key::F2, .. } => grid.open_cell(true, actions),
        Event::Key { key: Key::Delete | Key::Backspace, .. } => grid.clear(actions),
        Event::Key { key: Key::Escape, .. } => {
            let cursor = &mut grid.state().cursor;
            cursor.anchor = cursor.at;
            return false;
        }
        Event::Key { key: Key::A, modifiers, .. } if modifiers.command => grid.select_all(actions),
        Event::Key { key, modifiers, .. } => return navigate(grid, *key, *modifiers, actions),
        _ => return false,
    }
    true
}

fn navigate(grid: &mut impl Grid, key: Key, modifiers: Modifiers, actions: &mut Actions) -> bool {
    let (at, last) = (grid.state().cursor.at, grid.last().unwrap_or_default());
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
    grid.go_to(to, modifiers.shift && key != Key::Tab, actions);
    true
}
