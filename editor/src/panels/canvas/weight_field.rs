//! Typing a weight on its wire.

use crate::{parse_number, prelude::*};
use egui::{Area, Id, Key, Order, TextEdit, text::CCursorRange};

pub struct WeightField {
    pub edge: usize,
    pub at: Pos2,
    pub text: String,
    pub had_focus: bool,
}

impl WeightField {
    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, actions: &mut Actions) -> bool {
        let area = Area::new(Id::unique("weight field")).order(Order::Foreground).pivot(Align2::CENTER_CENTER);
        let field = TextEdit::singleline(&mut self.text).hint_text("Weight").desired_width(70.0);
        let mut field = area.fixed_pos(self.at).show(ui.ctx(), |ui| field.show(ui)).inner;
        if !self.had_focus {
            self.had_focus = field.response.has_focus();
            field.response.request_focus();
            field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
            return true;
        }
        if field.response.has_focus() {
            return true;
        }
        match parse_number(&self.text) {
            _ if ui.input(|input| input.key_pressed(Key::Escape)) => {}
            Some(weight) => actions.push(Action::SetWeight(self.edge, weight)),
            None => actions.say("That is not a number, so the weight stays as it was."),
        }
        false
    }
}
