//! What every table that is edited like a spreadsheet has: a cursor, keys, and a field in the cell that is typed into.

mod keys;
pub mod matrix;
pub mod sheet;

pub use keys::handle_keys;

use crate::prelude::*;
use egui::{Event, EventFilter, FocusDirection, Id, Popup, TextEdit, UiBuilder};
use std::{collections::VecDeque, ops::RangeInclusive};

pub const GRID_KEYS: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// The active cell, and the opposite corner of the selected range.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub at: Cell,
    pub anchor: Cell,
}

impl Cursor {
    pub fn rows(self) -> RangeInclusive<usize> {
        self.at.row.min(self.anchor.row)..=self.at.row.max(self.anchor.row)
    }

    pub fn columns(self) -> RangeInclusive<usize> {
        self.at.column.min(self.anchor.column)..=self.at.column.max(self.anchor.column)
    }

    pub fn first(self) -> Cell {
        Cell { row: *self.rows().start(), column: *self.columns().start() }
    }

    pub fn last(self) -> Cell {
        Cell { row: *self.rows().end(), column: *self.columns().end() }
    }

    pub fn contains(self, at: Cell) -> bool {
        self.rows().contains(&at.row) && self.columns().contains(&at.column)
    }
}

#[derive(Default)]
pub struct GridState {
    pub cursor: Cursor,
    /// What has been typed into the cursor's cell and is not yet in the document.
    pub typing: Option<String>,
    /// Whether the cursor has moved since the grid last scrolled to it.
    pub reveal: bool,
    /// Key presses that came in the same frame as typed text or an edit. They wait until that has been taken.
    waiting: VecDeque<Event>,
    /// Whether another control had the keyboard in the last frame. The Enter that leaves it is not for the grid.
    keys_elsewhere: bool,
}

/// Only one grid shows at a time.
pub fn grid_id() -> Id {
    Id::unique("grid")
}

fn field_id() -> Id {
    Id::unique("grid's field")
}

pub trait Grid {
    fn state(&mut self) -> &mut GridState;
    /// The cell at the bottom right, unless there are none.
    fn last(&self) -> Option<Cell>;
    fn has_dialog(&self) -> bool;
    /// Whether typing this into a closed cell opens it.
    fn begins_cell(&self, text: &str) -> bool;
    /// The text of the cursor's cell, or why it cannot be edited.
    fn cell_text(&self) -> Result<String, String>;
    /// Puts text into the cursor's cell. The error says why that stays open.
    fn set_cell(&mut self, text: &str, actions: &mut Actions) -> Result<(), String>;
    fn clear(&mut self, actions: &mut Actions);
    fn copy(&self) -> Result<String, String>;
    fn paste(&mut self, text: &str, actions: &mut Actions);
    /// Selects what the cursor has moved to.
    fn moved(&mut self, actions: &mut Actions);

    /// Moves the cursor, or one corner of the range.
    fn go_to(&mut self, at: Cell, extend: bool, actions: &mut Actions) {
        let (at, state) = (at.within(self.last().unwrap_or_default()), self.state());
        (state.cursor, state.reveal) = (Cursor { at, anchor: if extend { state.cursor.anchor } else { at } }, true);
        self.moved(actions);
    }

    fn select_all(&mut self, actions: &mut Actions) {
        self.state().cursor.anchor = self.last().unwrap_or_default();
        self.go_to(Cell::default(), true, actions);
    }

    /// Opens the cursor's cell with the text that it has, or else empty.
    fn open_cell(&mut self, keeps_text: bool, actions: &mut Actions) {
        match self.cell_text() {
            Ok(text) => {
                (self.state().typing, self.state().reveal) = (Some(if keeps_text { text } else { String::new() }), true)
            }
            Err(reason) => actions.say(reason),
        }
    }

    /// Stores what was typed. Text that cannot be taken stays in the cell, and this returns false.
    fn commit(&mut self, actions: &mut Actions) -> bool {
        let Some(text) = self.state().typing.take() else { return true };
        let Err(reason) = self.set_cell(&text, actions) else { return true };
        actions.say(reason);
        self.state().typing = Some(text);
        false
    }

    /// Leaving a cell keeps what can be taken, and drops anything else.
    fn stop_typing(&mut self, actions: &mut Actions) {
        self.commit(actions);
        self.state().typing = None;
    }

    fn keep_focus(&mut self, ui: &Ui) {
        let id = if self.state().typing.is_some() { field_id() } else { grid_id() };
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if !memory.has_focus(id) {
                memory.request_focus(id);
            }
        });
    }

    /// Whether a dialog, a menu or another control has the keyboard.
    fn is_interrupted(&self, ui: &Ui) -> bool {
        let (focus, modal) = ui.memory(|memory| (memory.focused(), memory.top_modal_layer()));
        let covered = self.has_dialog() || modal.is_some() || Popup::is_any_open(ui);
        covered || focus.is_some_and(|id| id != grid_id() && id != field_id())
    }

    /// Comes last in each frame.
    fn finish(&mut self, ui: &Ui) {
        self.state().keys_elsewhere = self.is_interrupted(ui);
    }
}

impl Cell {
    pub fn within(self, last: Self) -> Self {
        Self { row: self.row.min(last.row), column: self.column.min(last.column) }
    }
}

impl GridState {
    /// Shows the field over the cursor's cell, while that is open.
    pub fn field(&mut self, ui: &mut Ui, cell: Rect, name: &str) {
        let Some(text) = &mut self.typing else { return };
        let rect = cell.with_max_x(cell.left() + cell.width().max(text.len().min(24) as f32 * 8.0 + 12.0));
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(field_id()));
        }
        if !ui.memory(|memory| memory.had_focus_last_frame(field_id())) {
            // The caret starts at the end, wherever it was in the cell before.
            TextEdit::store_state(ui, field_id(), Default::default());
        }
        let field = TextEdit::singleline(text)
            .id(field_id())
            .min_size(rect.size())
            .align(Align2::LEFT_CENTER)
            .event_filter(EventFilter { escape: true, ..GRID_KEYS });
        ui.new_child(UiBuilder::new().max_rect(rect)).add(field).accessible_name(name);
    }
}

/// Outlines the cursor's cell, and tints its range. `rect` gives a cell's place.
pub fn paint_cursor(painter: &Painter, palette: &Palette, cursor: Cursor, rect: impl Fn(Cell) -> Rect) {
    if cursor.at != cursor.anchor {
        let (range, fill) = (rect(cursor.first()).union(rect(cursor.last())), palette.accent.gamma_multiply(0.14));
        painter.rect(range, 2, fill, Stroke::new(1.0, palette.accent), egui::StrokeKind::Inside);
    }
    painter.rect_stroke(rect(cursor.at), 2, Stroke::new(2.0, palette.text), egui::StrokeKind::Inside);
}
