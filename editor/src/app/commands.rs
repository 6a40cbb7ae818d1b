//! Everything that a menu or a key can do. The menus, the keys and the shortcut sheet all come from this table.

use super::{App, dialogs::Dialog, files::Destination, prompt::Question};
use crate::{
    panels::{
        canvas::{Command, clipboard},
        transport::{self, Skip},
    },
    studio::{Selection, Side, View},
};
use egui::{Key, KeyboardShortcut, Modifiers, ViewportCommand};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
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
    Canvas(Command),
    Show(View),
    Why,
    Problems,
    PlayPause,
    ToStart,
    Skip(Skip),
    Shortcuts,
    About,
}

pub struct Item {
    pub action: Action,
    pub label: &'static str,
    /// A menu shows the first.
    pub keys: &'static [KeyboardShortcut],
}

/// Menus are divided into groups.
pub type Menu = &'static [&'static [Item]];

const fn item(action: Action, label: &'static str, keys: &'static [KeyboardShortcut]) -> Item {
    Item { action, label, keys }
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
    &[item(Action::New, "New", &[ctrl(Key::N)]), item(Action::Open, "Open…", &[ctrl(Key::O)])],
    &[item(Action::Save, "Save", &[ctrl(Key::S)]), item(Action::SaveAs, "Save as…", &[ctrl_shift(Key::S)])],
    &[item(Action::NewScenario, "New scenario…", &[]), item(Action::DuplicateScenario, "Duplicate scenario as…", &[])],
    &[item(Action::Attach, "Attach to a game…", &[])],
    &[item(Action::Quit, "Quit", &[ctrl(Key::Q)])],
];

pub const EDIT: Menu = &[
    &[item(Action::Undo, "Undo", &[ctrl(Key::Z)]), item(Action::Redo, "Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y)])],
    &[
        item(Action::Cut, "Cut", &[ctrl(Key::X)]),
        item(Action::Copy, "Copy", &[ctrl(Key::C)]),
        item(Action::Paste, "Paste", &[ctrl(Key::V)]),
        item(Action::Canvas(Command::Duplicate), "Duplicate", &[ctrl(Key::D)]),
        item(Action::Canvas(Command::Delete), "Delete", &[plain(Key::Delete), plain(Key::Backspace)]),
        item(Action::Rename, "Rename", &[plain(Key::F2)]),
    ],
    &[
        item(Action::Canvas(Command::AddNode), "Add node…", &[plain(Key::A), plain(Key::Tab)]),
        item(Action::Canvas(Command::AddNote), "Add note", &[]),
        item(Action::Canvas(Command::Group), "Group in a frame", &[ctrl(Key::G)]),
        item(Action::Canvas(Command::AutoLayout), "Lay out automatically", &[ctrl(Key::L)]),
    ],
    &[
        item(Action::Canvas(Command::SelectAll), "Select all", &[ctrl(Key::A)]),
        item(Action::Deselect, "Select nothing", &[plain(Key::Escape)]),
        item(Action::Canvas(Command::Find), "Find…", &[ctrl(Key::F)]),
    ],
];

pub const VIEW: Menu = &[
    &[
        item(Action::Show(View::Graph), "Show graph", &[ctrl(Key::Num1)]),
        item(Action::Show(View::Weights), "Show weights", &[ctrl(Key::Num2)]),
        item(Action::Show(View::Crowd), "Show crowd", &[ctrl(Key::Num3)]),
        item(Action::Why, "Ask why", &[plain(Key::W)]),
        item(Action::Problems, "Show or hide problems", &[plain(Key::F8)]),
    ],
    &[
        item(Action::Canvas(Command::FitAll), "Fit all", &[plain(Key::Home)]),
        item(Action::Canvas(Command::FitSelection), "Fit selection", &[plain(Key::F)]),
        item(Action::Canvas(Command::ZoomIn), "Zoom in", &[plain(Key::Plus), plain(Key::Equals)]),
        item(Action::Canvas(Command::ZoomOut), "Zoom out", &[plain(Key::Minus)]),
    ],
];

pub const RUN: Menu = &[
    &[
        item(Action::PlayPause, "Play or pause", &[plain(Key::Space)]),
        item(Action::ToStart, "Back to the start", &[ctrl(Key::R)]),
    ],
    &[
        item(Action::Skip(Skip::TickBack), "Back a tick", &[plain(Key::Comma)]),
        item(Action::Skip(Skip::TickForward), "Forward a tick", &[plain(Key::Period)]),
        item(Action::Skip(Skip::PreviousEvent), "To the previous event", &[shift(Key::Comma), ctrl(Key::ArrowLeft)]),
        item(Action::Skip(Skip::NextEvent), "To the next event", &[shift(Key::Period), ctrl(Key::ArrowRight)]),
    ],
];

pub const HELP: Menu = &[&[item(Action::Shortcuts, "Shortcuts", &[plain(Key::F1)]), item(Action::About, "About", &[])]];

pub fn items(menu: Menu) -> impl Iterator<Item = &'static Item> {
    menu.iter().copied().flatten()
}

impl Action {
    /// Whether it acts on the canvas, so that another view may have its keys.
    pub(super) fn needs_canvas(self) -> bool {
        matches!(self, Self::Cut | Self::Copy | Self::Paste | Self::Rename | Self::Deselect | Self::Canvas(_))
    }
}

impl App {
    pub fn can(&self, action: Action) -> bool {
        let (document, selection) = (&self.studio.document, &self.studio.selection);
        match action {
            _ if action.needs_canvas() && self.studio.view != View::Graph => false,
            Action::DuplicateScenario => !document.draft().scenario().is_recorded(),
            Action::PlayPause | Action::ToStart | Action::Skip(_) => self.studio.live.game.is_none(),
            Action::Undo => document.undo_label().is_some(),
            Action::Redo => document.redo_label().is_some(),
            Action::Cut | Action::Copy | Action::Canvas(Command::Duplicate | Command::Group) => {
                selection.nodes().next().is_some()
            }
            Action::Deselect | Action::Canvas(Command::Delete) => *selection != Selection::Nothing,
            Action::Rename => {
                let is_named =
                    matches!(selection, Selection::Frame(_) | Selection::Subject(_) | Selection::Archetype(_));
                is_named || selection.single_node().is_some()
            }
            _ => true,
        }
    }

    /// Does what a menu item does, unless it is greyed out.
    pub fn act(&mut self, action: Action) {
        if !self.can(action) {
            return;
        }
        let studio = &mut self.studio;
        match action {
            Action::New => self.leave_for(Destination::New),
            Action::Open => self.ask(Question::Open),
            Action::Attach => self.dialog = Some(Dialog::Attach),
            Action::Save => self.save_then(None),
            Action::SaveAs => self.ask(Question::SaveAs(None)),
            Action::NewScenario => self.ask(Question::NewScenario),
            Action::DuplicateScenario => self.ask(Question::DuplicateScenario),
            Action::Quit => self.leave_for(Destination::Quit),
            Action::Undo => {
                studio.message = studio.document.undo_label().map(|label| format!("Undid {label}."));
                studio.document.undo();
            }
            Action::Redo => {
                studio.message = studio.document.redo_label().map(|label| format!("Redid {label}."));
                studio.document.redo();
            }
            Action::Cut => {
                self.act(Action::Copy);
                self.act(Action::Canvas(Command::Delete));
            }
            Action::Copy => clipboard::copy(studio).into_iter().for_each(|text| self.context.copy_text(text)),
            Action::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Rename => studio.rename = true,
            Action::Deselect => studio.selection = Selection::Nothing,
            Action::Canvas(command) => self.canvas.command(command, studio),
            Action::Show(view) => studio.view = view,
            Action::Why => studio.side = Side::Why,
            Action::Problems => self.problems.open ^= true,
            Action::PlayPause => transport::toggle(&mut studio.live),
            Action::ToStart => studio.live.seek(0),
            Action::Skip(skip) => transport::skip(&mut studio.live, skip),
            Action::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Action::About => self.dialog = Some(Dialog::About),
        }
        self.studio.sync();
        self.context.request_repaint();
    }
}
