//! Attaching to a running game: the list of games, and the panels that take the timeline's place.

use super::{App, dialogs::Dialog, files::Destination};
use crate::{
    game::{GameEvent, GraphSync, RunningGame},
    panels::game::plots,
    prelude::*,
    project::{Failure, Take},
};
use affectgraph::{
    Program,
    attach::{Game, NamedSubject, games},
    lab::Recording,
};
use egui::{Frame, Margin, Panel, UiBuilder};
use std::path::PathBuf;

const LISTING_SECONDS: f64 = 0.5;
const SILENCE_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct GameList {
    /// The folder in which running games announce themselves.
    pub folder: Option<PathBuf>,
    games: Vec<Game>,
    listed_at: Option<f64>,
    chosen: usize,
    left: Option<LeftGame>,
    /// The game's name and the character to choose again, after a lost connection.
    lost_character: Option<(String, Option<NamedSubject>)>,
}

/// The game and the file that were open before Rewind, to go back to.
struct LeftGame {
    game: Game,
    who: Option<NamedSubject>,
    file: Option<PathBuf>,
    /// Whether the character still has to be chosen in the recording.
    is_new: bool,
}

enum BarButton {
    Detach,
    Again,
    TakeTheirs,
}

impl App {
    fn list_games(&mut self) {
        self.game_list.games = self.game_list.folder.as_deref().map(games).unwrap_or_default();
        self.game_list.chosen = self.game_list.chosen.min(self.game_list.games.len().saturating_sub(1));
        self.game_list.listed_at = Some(self.context.time());
    }

    pub(super) fn show_game_list(&mut self) -> Option<usize> {
        if self.game_list.listed_at.is_none_or(|then| self.context.time() - then > LISTING_SECONDS) {
            self.list_games();
        }
        self.context.request_repaint_after_secs(LISTING_SECONDS as f32);
        let (games, mut chosen) = (&self.game_list.games, self.game_list.chosen);
        let buttons: &[_] = if games.is_empty() { &["Close"] } else { &["Attach", "Cancel"] };
        let answer = self.modal("Attach to a game", 460.0, buttons, |ui| {
            for (index, game) in games.iter().enumerate() {
                ui.radio_value(&mut chosen, index, format!("{} (process {})", game.name(), game.process()));
            }
            if games.is_empty() {
                ui.label("No game is listening. One shows here once it has the attach feature, and calls this in each frame:");
                ui.monospace("world.serve_editor(\"My game\")?;");
                ui.weak("To try it out, start Meadow with --attach.");
            }
        });
        self.game_list.chosen = chosen;
        answer
    }

    pub(super) fn attach_to_chosen(&mut self) {
        let Some(game) = self.game_list.games.get(self.game_list.chosen).cloned() else { return };
        let who = self.game_list.lost_character.take().filter(|(name, _)| name == game.name()).and_then(|(_, who)| who);
        self.attach(game, who);
    }

    fn attach(&mut self, game: Game, who: Option<NamedSubject>) {
        match RunningGame::to(game, who, self.context.time()) {
            Ok(attached) => (self.studio.sim.game, self.game_list.left) = (Some(Box::new(attached)), None),
            Err(error) => self.dialog = Some(Dialog::Failure("The editor cannot attach", Failure(error.to_string()))),
        }
    }

    /// A game that was started again has a new token, and is known by its name.
    fn attach_again(&mut self, game: &Game, who: Option<NamedSubject>) {
        self.list_games();
        let name = game.name();
        let namesakes = Vec::from_iter(self.game_list.games.iter().filter(|other| other.name() == name).cloned());
        match &namesakes[..] {
            _ if namesakes.contains(game) => self.attach(game.clone(), who),
            [only] => self.attach(only.clone(), who),
            _ => (self.dialog, self.game_list.lost_character) = (Some(Dialog::Attach), Some((name.to_owned(), who))),
        }
    }

    pub(super) fn poll_game(&mut self) {
        let (now, mine) = (self.context.time(), self.studio.sim.program().cloned());
        let Some(game) = &mut self.studio.sim.game else { return };
        if game.lost().is_none() {
            self.context.request_repaint_after(super::FRAME_TIME);
        }
        for news in game.exchange(mine.as_ref(), now) {
            match news {
                GameEvent::Message(message) => self.studio.say(message),
                GameEvent::FirstProgram(running) if !self.is_version_of(&running) => {
                    self.confirm_and_go(Destination::Game(running))
                }
                GameEvent::FirstProgram(_) => {}
                GameEvent::Recording(bytes) => self.rewind(&bytes),
            }
        }
    }

    /// Whether the open graph has more than half of the game's nodes.
    fn is_version_of(&self, running: &Program) -> bool {
        let (mine, theirs) = (self.studio.graph(), running.graph());
        2 * theirs.names().filter(|name| mine.position(name).is_some()).count() > theirs.names().len()
    }

    fn rewind(&mut self, bytes: &[u8]) {
        let Some(game) = &self.studio.sim.game else { return };
        match Recording::from_bytes(bytes) {
            Ok(recording) => {
                let (file, take) = (self.project.path().map(Into::into), Take::latest(game.game.name(), recording));
                self.game_list.left =
                    Some(LeftGame { game: game.game.clone(), who: game.who.clone(), file, is_new: true });
                self.confirm_and_go(Destination::Take(take));
            }
            Err(error) => self.dialog = Some(Dialog::Failure("The game cannot be rewound", Failure(error.to_string()))),
        }
    }

    /// The button that leads from a rewound recording back to its game.
    pub(super) fn back_to_game(&mut self, ui: &mut Ui) {
        let is_rewinding =
            |left: &&mut LeftGame| self.project.take().is_some_and(|take| take.title == left.game.name());
        let Some(left) = self.game_list.left.as_mut().filter(is_rewinding) else { return };
        if let (true, Some(who)) = (std::mem::take(&mut left.is_new), &left.who) {
            self.studio.sim.who.clone_from(&who.name);
        }
        ui.add_space(12.0);
        if highlighted_button(ui, &format!("Back to {}", left.game.name()), "Attach to the running game again") {
            let (game, who, file) = (left.game.clone(), left.who.clone(), left.file.clone());
            // A graph that was edited here stays, so that it can be sent to the game.
            if let Some(file) = file.filter(|_| !self.has_work()) {
                self.open(&file);
            }
            self.attach_again(&game, who);
        }
    }

    pub(super) fn game_panels(&mut self, ui: &mut Ui) {
        let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 4));
        let tallest = (ui.available_height() - 200.0).max(180.0);
        let plots = Panel::bottom("game's plots").frame(frame).resizable(true).default_size(180.0);
        if !self.hides_game_plots {
            plots.size_range(110.0..=tallest).show(ui, |ui| {
                let room = ui.available_rect_before_wrap();
                plots::show(
                    &mut ui.new_child(UiBuilder::new().max_rect(room)),
                    &self.studio.view(),
                    &mut self.game_plots,
                );
                ui.advance_cursor_after_rect(room);
            });
        }
        let (now, mine) = (self.context.time(), self.studio.sim.program().cloned());
        let Some(game) = &mut self.studio.sim.game else { return };
        let bar = Panel::bottom("game").frame(frame).show(ui, |ui| ui.horizontal(|ui| bar(ui, game, mine, now)).inner);
        let (running, listed, who) = (game.running.clone(), game.game.clone(), game.who.clone());
        match (bar.inner, running) {
            (Some(BarButton::Detach), _) => (self.studio.sim.game, self.studio.highlight) = (None, None),
            (Some(BarButton::Again), _) => self.attach_again(&listed, who),
            (Some(BarButton::TakeTheirs), Some(theirs)) if !self.studio.copy_from_game(&theirs) => {
                self.confirm_and_go(Destination::Game(theirs))
            }
            _ => {}
        }
    }
}

fn bar(ui: &mut Ui, game: &mut RunningGame, mine: Option<Program>, now: f64) -> Option<BarButton> {
    let (palette, mut clicked) = (Palette::of(ui), None);
    ui.strong(game.game.name());
    ui.monospace(clock(game.seconds().floor()));
    if ui.button("Detach").on_hover_text("Return to the scenario. The game keeps your edits until it ends").clicked() {
        clicked = Some(BarButton::Detach);
    }
    let rewind = Button::new(if game.awaits_recording { "Fetching…" } else { "Rewind" });
    let rewind = ui.add_enabled(game.lost().is_none() && !game.awaits_recording, rewind);
    if rewind.on_hover_text("Open the game's last minutes in the debugger. The game goes on").clicked() {
        game.pull();
    }
    ui.separator();
    let (color, text) = match (game.lost().map(str::to_owned), game.graph_sync.clone(), game.running.clone()) {
        (Some(reason), ..) => {
            clicked = ui.button("Attach again").clicked().then_some(BarButton::Again).or(clicked);
            (palette.error, format!("The connection is lost: {reason}. Your edits are still here."))
        }
        _ if now - game.last_reply_at > SILENCE_SECONDS => {
            (palette.warning, "The game is not answering. It may be paused, hidden or loading.".into())
        }
        (.., None) => (palette.weak, "Attaching…".into()),
        (_, GraphSync::Undecided, Some(running)) => {
            let fits = mine.is_some_and(|mine| mine.shares_ids_with(&running));
            if fits && ui.button("Send mine").on_hover_text("The game runs the open graph from now on").clicked() {
                game.send_mine();
            }
            clicked = ui.button("Take the game's").clicked().then_some(BarButton::TakeTheirs).or(clicked);
            (palette.warning, "The game's graph is not the same as the open one, so edits are not sent.".into())
        }
        (_, GraphSync::Refused(reason), _) => {
            (palette.warning, format!("The game still runs the graph as it was: {reason}. Undo, or save and reload."))
        }
        _ if game.gone => (palette.warning, format!("{} has left the game. Choose another character.", game.name())),
        _ if game.who.is_none() => (palette.weak, "The game has no characters yet.".into()),
        _ => (palette.good, "Live. Your edits change the game, and Save keeps them.".into()),
    };
    rest_of_row(ui, RichText::new(text).color(color));
    clicked
}
