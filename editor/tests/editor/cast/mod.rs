//! The editor with a whole cast: whom feelings are about, relationships, and the two tables.

mod attached;
mod from_nothing;
mod relationships;
mod sheet;
mod timeline;
mod toward;

use crate::driver::Driver;
use affectgraph_editor::{Draft, project::Project};
use affectgraph_models::Model;
use egui::{Key, Modifiers};

/// A shipped model, at the scenario with this name.
pub fn shipped(model: &str, scenario: &str) -> Draft {
    let mut draft = Project::shipped(Model::named(model).unwrap()).unwrap().1;
    draft.current = draft.scenarios.iter().position(|draft| draft.scenario.name == scenario).unwrap();
    draft
}

impl Driver {
    pub fn pause_at(&mut self, step: u64) {
        self.settle();
        self.app().studio.sim.pause_at(step);
        self.settle();
    }

    /// Moves a table's cursor by the keyboard, from its first cell.
    fn go_to_cell(&mut self, row: usize, column: usize) {
        let table = self.texts().into_iter().find(|it| it.contains(" table. ")).unwrap();
        self.click_at(self.rect(&table).min + egui::vec2(70.0, 36.0));
        self.0.run_steps(40);
        (0..row).for_each(|_| self.press(Modifiers::NONE, Key::ArrowDown));
        (0..column).for_each(|_| self.press(Modifiers::NONE, Key::ArrowRight));
    }

    fn type_in_cell(&mut self, row: usize, column: usize, text: &str) {
        self.go_to_cell(row, column);
        self.enter(text);
    }
}
