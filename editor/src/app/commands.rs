//! Everything that a menu or a key can do. The menus, the keys and the shortcut sheet all come from this table.

use super::{App, dialogs::Dialog, files::Destination, prompt::Question};
use crate::{
    panels::{
        canvas::{CanvasCommand, clipboard},
        transport::{self, Skip},
    },
    studio::{MainTab, Selection, SideTab},
};
use egui::{Key, KeyboardShortcut, Modifiers, ViewportCommand};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Attach,
    Save,
    SaveAs,
    NewScenario,
    DuplicateScenario,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Rename,
    Deselect,
    Canvas(CanvasCommand),
    Show(MainTab),
    Why,
    Problems,
    PlayPause,
    ToStart,
    Skip(Skip),
    Shortcuts,
    About,
}

pub struct Item {
    pub command: Command,
    pub label: &'static str,
    /// A menu shows the first.
    pub keys: &'static [KeyboardShortcut],
}

/// Menus are divided into groups.
pub type Menu = &'static [&'static [Item]];

const fn item(command: Command, label: &'static str, keys: &'static [KeyboardShortcut]) -> Item {
    Item { command, label, keys }
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub const FILE: Menu = &[
    &[item(Command::New, "New", &[ctrl(Key::N)]), item(Command::Open, "Open…", &[ctrl(Key::O)])],
    &[item(Command::Save, "Save", &[ctrl(Key::S)]), item(Command::SaveAs, "Save as…", &[ctrl_shift(Key::S)])],
    &[
        item(Command::NewScenario, "New scenario…", &[]),
        item(Command::DuplicateScenario, "Duplicate scenario as…", &[]),
    ],
    &[item(Command::Attach, "Attach to a game…", &[])],
    &[item(Command::Quit, "Quit", &[ctrl(Key::Q)])],
];

pub const EDIT: Menu = &[
    &[item(Command::Undo, "Undo", &[ctrl(Key::Z)]), item(Command::Redo, "Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y)])],
    &[
        item(Command::Cut, "Cut", &[ctrl(Key::X)]),
        item(Command::Copy, "Copy", &[ctrl(Key::C)]),
        item(Command::Paste, "Paste", &[ctrl(Key::V)]),
        item(Command::Canvas(CanvasCommand::Duplicate), "Duplicate", &[ctrl(Key::D)]),
        item(Command::Canvas(CanvasCommand::Delete), "Delete", &[plain(Key::Delete), plain(Key::Backspace)]),
        item(Command::Rename, "Rename", &[plain(Key::F2)]),
    ],
    &[
        item(Command::Canvas(CanvasCommand::AddNode), "Add node…", &[plain(Key::A), plain(Key::Tab)]),
        item(Command::Canvas(CanvasCommand::AddNote), "Add note", &[]),
        item(Command::Canvas(CanvasCommand::Group), "Group in a frame", &[ctrl(Key::G)]),
        item(Command::Canvas(CanvasCommand::AutoLayout), "Lay out automatically", &[ctrl(Key::L)]),
    ],
    &[
        item(Command::Canvas(CanvasCommand::SelectAll), "Select all", &[ctrl(Key::A)]),
        item(Command::Deselect, "Select nothing", &[plain(Key::Escape)]),
        item(Command::Canvas(CanvasCommand::Find), "Find…", &[ctrl(Key::F)]),
    ],
];

pub const VIEW: Menu = &[
    &[
        item(Command::Show(MainTab::Graph), "Show graph", &[ctrl(Key::Num1)]),
        item(Command::Show(MainTab::Weights), "Show weights", &[ctrl(Key::Num2)]),
        item(Command::Show(MainTab::Crowd), "Show crowd", &[ctrl(Key::Num3)]),
        item(Command::Why, "Ask why", &[plain(Key::W)]),
        item(Command::Problems, "Show or hide problems", &[plain(Key::F8)]),
    ],
    &[
        item(Command::Canvas(CanvasCommand::FitAll), "Fit all", &[plain(Key::Home)]),
        item(Command::Canvas(CanvasCommand::FitSelection), "Fit selection", &[plain(Key::F)]),
        item(Command::Canvas(CanvasCommand::ZoomIn), "Zoom in", &[plain(Key::Plus), plain(Key::Equals)]),
        item(Command::Canvas(CanvasCommand::ZoomOut), "Zoom out", &[plain(Key::Minus)]),
    ],
];

pub const RUN: Menu = &[
    &[
        item(Command::PlayPause, "Play or pause", &[plain(Key::Space)]),
        item(Command::ToStart, "Back to the start", &[ctrl(Key::R)]),
    ],
    &[
        item(Command::Skip(Skip::TickBack), "Back a tick", &[plain(Key::Comma)]),
        item(Command::Skip(Skip::TickForward), "Forward a tick", &[plain(Key::Period)]),
        item(Command::Skip(Skip::PreviousEvent), "To the previous event", &[shift(Key::Comma), ctrl(Key::ArrowLeft)]),
        item(Command::Skip(Skip::NextEvent), "To the next event", &[shift(Key::Period), ctrl(Key::ArrowRight)]),
    ],
];

pub const HELP: Menu =
    &[&[item(Command::Shortcuts, "Shortcuts", &[plain(Key::F1)]), item(Command::About, "About", &[])]];

pub fn items(menu: Menu) -> impl Iterator<Item = &'static Item> {
    menu.iter().copied().flatten()
}

impl Command {
    /// Whether it acts on the canvas, so that another view may have its keys.
    pub(super) fn needs_canvas(self) -> bool {
        matches!(self, Self::Cut | Self::Copy | Self::Paste | Self::Rename | Self::Deselect | Self::Canvas(_))
    }
}

impl App {
    pub fn can(&self, command: Command) -> bool {
        let (document, selection) = (&self.studio.document, &self.studio.selection);
        match command {
            _ if command.needs_canvas() && self.studio.main_tab != MainTab::Graph => false,
            Command::DuplicateScenario => !document.draft().scenario().is_recorded(),
            Command::PlayPause | Command::ToStart | Command::Skip(_) => self.studio.sim.game.is_none(),
            Command::Undo => document.undo_label().is_some(),
            Command::Redo => document.redo_label().is_some(),
            Command::Cut | Command::Copy | Command::Canvas(CanvasCommand::Duplicate | CanvasCommand::Group) => {
                selection.nodes().next().is_some()
            }
            Command::Deselect | Command::Canvas(CanvasCommand::Delete) => *selection != Selection::Nothing,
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
        let studio = &mut self.studio;
        match command {
            Command::New => self.confirm_and_go(Destination::New),
            Command::Open => self.ask(Question::Open),
            Command::Attach => self.dialog = Some(Dialog::Attach),
            Command::Save => self.save_then(None),
            Command::SaveAs => self.ask(Question::SaveAs(None)),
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
            Command::Copy => clipboard::copy(studio).into_iter().for_each(|text| self.context.copy_text(text)),
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Rename => studio.rename = true,
            Command::Deselect => studio.selection = Selection::Nothing,
            Command::Canvas(command) => self.canvas.command(command, studio),
            Command::Show(view) => studio.main_tab = view,
            Command::Why => studio.side_tab = SideTab::Why,
            Command::Problems => self.problems.open ^= true,
            Command::PlayPause => transport::toggle(&mut studio.sim),
            Command::ToStart => studio.sim.seek(0),
            Command::Skip(skip) => transport::skip(&mut studio.sim, skip),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::About => self.dialog = Some(Dialog::About),
        }
        self.studio.sync();
        self.context.request_repaint();
    }
}
