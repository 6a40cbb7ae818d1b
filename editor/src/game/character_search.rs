//! The picker of a game's characters. There may be a million, so the game searches, a part in each frame.

use super::RunningGame;
use affectgraph::attach::{Connection, NamedSubject, Page};
use egui::{ComboBox, PopupCloseBehavior, TextEdit, Ui};

const LISTED: usize = 50;
const WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct CharacterSearch {
    text: String,
    found: Vec<NamedSubject>,
    /// The position at which the search goes on.
    next: Option<u64>,
    wanted: usize,
    characters: u64,
    waiting: bool,
    /// Whether the search has to start over, as after a change of its text.
    stale: bool,
    /// Whether the awaited page is a search's first.
    fresh: bool,
    open: bool,
}

impl CharacterSearch {
    pub(super) fn ask(&mut self, connection: &mut Connection, has_nobody: bool) {
        if self.waiting {
            return;
        }
        self.fresh = std::mem::take(&mut self.stale) || has_nobody;
        if self.fresh {
            (self.next, self.wanted) = (Some(0), LISTED);
        }
        if let Some(from) = self.next.filter(|_| self.fresh || self.open && self.found.len() < self.wanted) {
            connection.search(&self.text, from);
            self.waiting = true;
        }
    }

    pub(super) fn receive(&mut self, page: Page) {
        if self.fresh {
            self.found.clear();
        }
        self.found.extend(page.found);
        (self.next, self.characters, self.waiting) = (page.next, page.characters, false);
    }

    fn list(&mut self, ui: &mut Ui, chosen: Option<&NamedSubject>) -> Option<NamedSubject> {
        let search = ui.add(TextEdit::singleline(&mut self.text).hint_text("Name or id").desired_width(WIDTH));
        self.stale |= search.changed() || !self.open;
        if !self.open {
            search.request_focus();
        }
        search.accessible_name("Search characters");
        let mut picked = None;
        for subject in &self.found {
            let row = ui.selectable_label(chosen.is_some_and(|chosen| chosen.id == subject.id), &subject.name);
            if row.on_hover_text(format!("Id {}", subject.id)).clicked() {
                picked = Some(subject.clone());
                ui.close();
            }
        }
        match self.next {
            Some(_) if self.found.len() >= self.wanted => {
                let more = ui.button("More");
                if more.clicked() {
                    self.wanted += LISTED;
                }
            }
            Some(next) => drop(ui.weak(format!("Searched {next} of {}…", self.characters))),
            None if self.found.is_empty() => drop(ui.weak("Nobody has this name or id.")),
            None => {}
        }
        picked
    }
}

pub fn picker(ui: &mut Ui, game: &mut RunningGame) {
    ui.weak("Character");
    let menu = ComboBox::from_id_salt("game's character").width(WIDTH).height(480.0).truncate();
    let menu = menu.selected_text(game.name()).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let room = egui::vec2(WIDTH, ui.available_height());
    let shown = ui.allocate_ui(room, |ui| menu.show_ui(ui, |ui| game.search.list(ui, game.who.as_ref()))).inner;
    shown.response.accessible_name("Character").on_hover_text("Whose values the nodes show");
    game.search.open = shown.inner.is_some();
    if let Some(who) = shown.inner.flatten() {
        game.choose(who);
    }
}
