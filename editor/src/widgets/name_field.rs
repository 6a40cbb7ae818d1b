//! Fields for names, which have to be checked before they are taken.

use super::fields::{CAPTION_WIDTH, ROW_HEIGHT, line, removable};
use crate::document::{free_name, rename_key};
use affectgraph::graph::{NameError, Table};
use egui::{
    Key, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
};

/// A name that takes effect on Enter or on leaving the field, and says why if it cannot.
pub struct NameField<'a> {
    pub name: &'a str,
    pub current: &'a str,
    pub hint: &'a str,
    pub heading: bool,
    /// Takes the keyboard and selects the text.
    pub focus: bool,
}

impl<'a> NameField<'a> {
    pub fn new(name: &'a str, current: &'a str) -> Self {
        Self { name, current, hint: "", heading: false, focus: false }
    }

    pub fn show(self, ui: &mut Ui, width: f32, rename: impl FnOnce(&str) -> Result<(), NameError>) {
        self.show_checked(ui, width, |new| rename(new).map_err(|error| error.to_string()));
    }

    /// The same, for a check whose error is any text.
    pub fn show_checked(self, ui: &mut Ui, width: f32, rename: impl FnOnce(&str) -> Result<(), String>) {
        let id = ui.make_persistent_id(self.name);
        let (typing, refusal) = (id.with("typing"), id.with(("refusal", self.current)));
        let mut text = ui.data(|data| data.get_temp::<String>(typing)).unwrap_or_else(|| self.current.to_owned());
        let was_typing = ui.data_mut(|data| data.remove_temp::<String>(typing)).is_some();
        let font = if self.heading { TextStyle::Heading } else { TextStyle::Body };
        let edit =
            TextEdit::singleline(&mut text).id(id).hint_text(self.hint).font(font).align(egui::Align2::LEFT_CENTER);
        let field = ui.add_sized([width.max(16.0), ROW_HEIGHT], edit).accessible_name(self.name);
        if self.focus {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            state.store(ui.ctx(), id);
            field.request_focus();
        }
        let mut fault = None;
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.insert_temp(typing, text));
        } else if was_typing && text != self.current && !ui.input(|input| input.key_pressed(Key::Escape)) {
            fault = match text.trim() {
                "" => Some(NameError::Empty.to_string()),
                same if same == self.current => None,
                new => rename(new).err(),
            };
        }
        super::fields::refusal(ui, &field, refusal, fault);
    }
}

/// Free text for the game, as keys and values.
pub fn meta_table(ui: &mut Ui, owner: &str, table: &mut Table<String>) {
    let keys: Vec<String> = table.names().map(str::to_owned).collect();
    for (index, key) in keys.iter().enumerate() {
        let stays = removable(ui, &format!("{owner} {key}"), |ui| {
            NameField::new(&format!("{owner} key {}", index + 1), key)
                .show(ui, CAPTION_WIDTH, |new| rename_key(table, key, new));
            if let Some((_, text)) = table.iter_mut().nth(index) {
                line(ui, "Text", text, ui.available_width()).accessible_name(format!("{owner} text {}", index + 1));
            }
        });
        if !stays {
            table.remove(key);
        }
    }
    if ui.button("Add an entry").accessible_name(format!("Add {owner} entry")).clicked() {
        table.insert(free_name("key", |key| table.get(key).is_some()), String::new());
    }
}
