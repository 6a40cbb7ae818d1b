//! A field for a formula, which offers completions as one types.

use crate::{
    Draft,
    document::{
        Scope,
        formula_text::{Completions, complete},
    },
};
use egui::{
    Button, Id, Key, Modifiers, Popup, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
};

#[derive(Clone, Default)]
struct Suggestions {
    completions: Completions,
    chosen: usize,
    /// The suggestions lapse when the text or the cursor differs from these.
    text: String,
    cursor: usize,
}

impl Suggestions {
    /// There are none if nothing completes the word at the cursor.
    fn at(draft: &Draft, text: &str, cursor: usize, scope: Scope) -> Option<Self> {
        let completions = complete(draft, text, cursor, scope);
        (!completions.items.is_empty()).then(|| Self { completions, chosen: 0, text: text.to_owned(), cursor })
    }
}

pub fn field(ui: &mut Ui, name: &str, text: &mut String, draft: &Draft, scope: Scope) {
    show(ui, name, text, (2, ""), draft, scope);
}

/// A field that starts one line high, and shows `hint` while it is empty.
pub fn short_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, draft: &Draft, scope: Scope) {
    show(ui, name, text, (1, hint), draft, scope);
}

fn show(ui: &mut Ui, name: &str, text: &mut String, (rows, hint): (usize, &str), draft: &Draft, scope: Scope) {
    let id = ui.make_persistent_id(name);
    let mut suggestions =
        ui.data_mut(|data| data.remove_temp::<Suggestions>(id)).filter(|suggestions| suggestions.text == *text);
    if let Some(open) = suggestions.as_mut().filter(|_| ui.memory(|memory| memory.has_focus(id))) {
        let (count, pressed) =
            (open.completions.items.len(), |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        open.chosen =
            (open.chosen + count + usize::from(pressed(Key::ArrowDown)) - usize::from(pressed(Key::ArrowUp))) % count;
        if pressed(Key::Tab) || pressed(Key::Enter) {
            suggestions =
                accept(ui, id, text, open, open.chosen).and_then(|at| Suggestions::at(draft, text, at, scope));
        }
    }
    let edit = TextEdit::multiline(text)
        .id(id)
        .font(TextStyle::Monospace)
        .desired_rows(rows)
        .hint_text(hint)
        .desired_width(f32::INFINITY);
    let field = ui.add(edit.return_key(None).lock_focus(suggestions.is_some())).accessible_name(name);
    let range = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let cursor = range.and_then(|range| text.char_indices().nth(range.primary.index.0)).map_or(text.len(), |at| at.0);
    if field.changed() {
        suggestions = Suggestions::at(draft, text, cursor, scope);
    }
    let Some(suggestions) = suggestions.filter(|suggestions| suggestions.cursor == cursor) else { return };
    let list = Popup::from_response(&field).width(field.rect.width()).show(|ui| {
        let mut clicked = None;
        for (index, item) in suggestions.completions.items.iter().enumerate() {
            let button = Button::selectable(index == suggestions.chosen, item.shown.as_str()).truncate();
            if ui.add(button).accessible_name(format!("Insert {}", item.shown)).clicked() {
                clicked = Some(index);
            }
        }
        clicked
    });
    let Some(list) = list else { return };
    match list.inner {
        Some(index) => {
            let next = accept(ui, id, text, &suggestions, index).and_then(|at| Suggestions::at(draft, text, at, scope));
            if let Some(next) = next {
                ui.data_mut(|data| data.insert_temp(id, next));
            }
            field.request_focus();
        }
        // A press on the list takes the focus before it becomes a click.
        None if field.has_focus() || list.response.contains_pointer() => {
            ui.data_mut(|data| data.insert_temp(id, suggestions));
        }
        None => {}
    }
}

/// Returns the cursor, if what was inserted asks for another word.
fn accept(ui: &Ui, id: Id, text: &mut String, suggestions: &Suggestions, index: usize) -> Option<usize> {
    let (span, inserted) = (&suggestions.completions.span, &suggestions.completions.items[index].inserted);
    text.replace_range(span.clone(), inserted);
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let after = CCursor::new(text[..span.start + inserted.len()].chars().count());
    state.cursor.set_char_range(Some(CCursorRange::one(after)));
    state.store(ui.ctx(), id);
    inserted.ends_with(['.', '(']).then_some(span.start + inserted.len())
}
