//! A field for a formula, which offers completions as one types.

mod colors;
mod roomy;

use crate::{
    Draft, Palette, View,
    document::{
        Scope,
        formula_text::{Completions, complete},
    },
    widgets::{Icon, icon_button},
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

/// What a formula is for, and whether it is worked out for a subject.
pub type Usage = (Scope, bool);

pub fn field(ui: &mut Ui, name: &str, text: &mut String, view: &View, usage: Usage) {
    let field = show(ui, name, text, (2, ""), view, usage.0);
    let corner = egui::Rect::from_min_max(field.right_bottom() - egui::vec2(25.0, 23.0), field.right_bottom());
    let mut corner = ui.new_child(egui::UiBuilder::new().id_salt((name, "enlarge")).max_rect(corner));
    let is_clicked = icon_button(&mut corner, Icon::Enlarge, &format!("Enlarge {name}")).clicked();
    let open = ui.make_persistent_id((name, "is enlarged"));
    let was_open = ui.data_mut(|data| data.remove_temp::<bool>(open)).is_some();
    if (is_clicked || was_open) && roomy::show(ui, name, text, view, usage) {
        ui.data_mut(|data| data.insert_temp(open, true));
    }
}

/// A field that starts one line high, and shows `hint` while it is empty.
pub fn short_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, view: &View, usage: Usage) {
    show(ui, name, text, (1, hint), view, usage.0);
}

fn show(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    (rows, hint): (usize, &str),
    view: &View,
    scope: Scope,
) -> egui::Rect {
    let (id, draft) = (ui.make_persistent_id(name), view.draft);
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
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job =
            colors::colored(text.as_str(), view.graph, &Palette::of(ui), TextStyle::Monospace.resolve(ui.style()));
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    // The corner is kept free for the button that enlarges it.
    let margin = egui::Margin { left: 4, right: if rows == 2 { 26 } else { 4 }, top: 2, bottom: 2 };
    let edit = TextEdit::multiline(text)
        .layouter(&mut layouter)
        .margin(margin)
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
    if let Some(suggestions) = suggestions.filter(|suggestions| suggestions.cursor == cursor) {
        offer(ui, &field, text, suggestions, draft, scope);
    }
    field.rect
}

fn offer(ui: &Ui, field: &egui::Response, text: &mut String, suggestions: Suggestions, draft: &Draft, scope: Scope) {
    let id = field.id;
    let list = Popup::from_response(field).width(field.rect.width()).show(|ui| {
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
