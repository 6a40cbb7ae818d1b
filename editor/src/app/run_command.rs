//! When each command is enabled, and what it does.

use super::{
    App,
    commands::{Command, Fold},
    dialogs::Dialog,
    files::Destination,
    prompt::Question,
};
use crate::{
    MainTab,
    panels::canvas::{CanvasCommand, clipboard},
    prelude::*,
};

impl App {
    pub fn can(&self, command: Command) -> bool {
        let (document, selection) = (&self.studio.document, &self.studio.selection);
        match command {
            _ if command.needs_canvas() && self.studio.main_tab != MainTab::Graph => false,
            Command::DuplicateScenario => !document.draft().scenario().is_recorded(),
            Command::DeleteScenario => {
                let draft = document.draft();
                draft.scenarios.len() > 1 && draft.scenarios[draft.current].path.is_some()
            }
            Command::PlayPause | Command::ToStart | Command::Skip(_) => self.studio.sim.game.is_none(),
            Command::Undo => document.undo_label().is_some(),
            Command::Redo => document.redo_label().is_some(),
            Command::Cut | Command::Copy | Command::Canvas(CanvasCommand::Duplicate | CanvasCommand::Group) => {
                selection.nodes().next().is_some()
            }
            // The sheets duplicate their own rows.
            Command::Duplicate if matches!(self.studio.main_tab, MainTab::Cast | MainTab::Timeline) => true,
            Command::Duplicate => {
                selection.nodes().next().is_some() && self.studio.main_tab == MainTab::Graph
                    || matches!(selection, Selection::Subject(_) | Selection::Archetype(_) | Selection::Entry(_))
            }
            Command::Deselect => *selection != Selection::Nothing || self.studio.entered.is_some(),
            Command::Canvas(CanvasCommand::Delete) => *selection != Selection::Nothing,
            Command::Rename => {
                let is_named =
                    matches!(selection, Selection::Frame(_) | Selection::Subject(_) | Selection::Archetype(_));
                is_named || selection.single_node().is_some()
            }
            _ => true,
        }
    }

    /// Does what a menu item does, unless it is greyed out.
    pub fn run_command(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        let (studio, actions) = (&mut self.studio, &mut self.actions);
        match command {
            Command::New => self.confirm_and_go(Destination::New),
            Command::Open
            | Command::Save
            | Command::SaveAs
            | Command::ShareLink
            | Command::DeleteScenario
            | Command::Paste => self.run_on_platform(command),
            Command::Attach => self.dialog = Some(Dialog::Attach),
            Command::NewScenario => self.ask(Question::NewScenario),
            Command::DuplicateScenario => self.ask(Question::DuplicateScenario),
            Command::Quit => self.confirm_and_go(Destination::Quit),
            Command::Undo => {
                studio.message = studio.document.undo_label().map(|label| format!("Undid {label}."));
                studio.document.undo();
            }
            Command::Redo => {
                studio.message = studio.document.redo_label().map(|label| format!("Redid {label}."));
                studio.document.redo();
            }
            Command::Cut => {
                self.run_command(Command::Copy);
                self.run_command(Command::Canvas(CanvasCommand::Delete));
            }
            Command::Copy => clipboard::copy(&studio.view()).into_iter().for_each(|text| self.context.copy_text(text)),
            Command::Rename => actions.window(WindowAction::StartRename),
            Command::Duplicate => match studio.main_tab {
                MainTab::Cast => self.cast_sheet.duplicate(&studio.view(), actions),
                MainTab::Timeline => self.timeline_table.duplicate(&studio.view(), actions),
                _ if studio.selection.nodes().next().is_none() => actions.push(Action::DuplicateSelection),
                _ => self.canvas.command(CanvasCommand::Duplicate, &studio.view(), actions),
            },
            Command::Fold(Fold::Left) => self.folded.left ^= true,
            Command::Fold(Fold::Right) => self.folded.right ^= true,
            Command::Fold(Fold::Dock) if studio.sim.game.is_some() => self.hides_game_plots ^= true,
            Command::Fold(Fold::Dock) => self.dock.collapsed ^= true,
            Command::Untested => actions.push(Action::MarkUntested(!studio.sim.coverage.is_wanted)),
            Command::Deselect if studio.selection == Selection::Nothing => actions.push(Action::EnterFrame(None)),
            Command::Deselect => actions.select(Selection::Nothing),
            Command::Canvas(command) => self.canvas.command(command, &studio.view(), actions),
            Command::Show(tab) => actions.push(Action::ShowMainTab(tab)),
            Command::Why => actions.push(Action::ShowSideTab(SideTab::Why)),
            Command::Problems => self.shows_problems ^= true,
            Command::PlayPause => actions.push(Action::TogglePlay),
            Command::ToStart => actions.push(Action::Seek(0)),
            Command::Skip(skip) => actions.push(Action::Skip(skip)),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::About => self.dialog = Some(Dialog::About),
        }
        self.apply_actions();
        self.studio.sync();
        self.context.request_repaint();
    }
}
