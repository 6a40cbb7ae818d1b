//! Typing a weight on its wire.

use crate::{studio::Studio, widgets::parse_number};
use egui::{Align2, Area, Id, Key, Order, Pos2, TextEdit, Ui, text::CCursorRange};

pub struct WeightField {
    edge: usize,
    at: Pos2,
    text: String,
    fresh: bool,
}

impl WeightField {
    pub fn new(edge: usize, at: Pos2, text: String) -> Self {
        Self { edge, at, text, fresh: true }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, studio: &mut Studio) -> bool {
        let area = Area::new(Id::unique("weight field"))
            .order(Order::Foreground)
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(self.at);
        let mut field = area
            .show(ui.ctx(), |ui| TextEdit::singleline(&mut self.text).hint_text("Weight").desired_width(70.0).show(ui))
            .inner;
        if self.fresh {
            self.fresh = !field.response.has_focus();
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
            Some(weight) => studio.set_weight(self.edge, weight),
            None => studio.say("That is not a number, so the weight stays as it was."),
        }
        false
    }
}
