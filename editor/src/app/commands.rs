//! Everything that a menu or a key can do. The menus, the keys and the shortcut sheet all come from this table.

use crate::{
    MainTab,
    panels::canvas::CanvasCommand,
    platform::{FILE, RESERVED_KEYS},
    prelude::*,
    simulation::Skip,
};
use egui::{Grid, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Attach,
    Save,
    SaveAs,
    ShareLink,
    NewScenario,
    DuplicateScenario,
    DeleteScenario,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Rename,
    Deselect,
    Canvas(CanvasCommand),
    Duplicate,
    Show(MainTab),
    Fold(Fold),
    Untested,
    Why,
    Problems,
    PlayPause,
    ToStart,
    Skip(Skip),
    Shortcuts,
    About,
}

/// A panel that folds away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Left,
    Right,
    Dock,
}

pub struct MenuItem {
    pub command: Command,
    pub label: &'static str,
    keys: &'static [KeyboardShortcut],
}

impl MenuItem {
    /// Its shortcuts, less those that a browser keeps for itself. The menu shows the first.
    pub fn keys(&self) -> impl Iterator<Item = &'static KeyboardShortcut> + use<> {
        self.keys.iter().filter(|keys| !RESERVED_KEYS.contains(keys))
    }
}

/// A menu's items, in the groups that separators divide.
pub type Menu = &'static [&'static [MenuItem]];

pub const fn item(command: Command, label: &'static str, keys: &'static [KeyboardShortcut]) -> MenuItem {
    MenuItem { command, label, keys }
}

pub const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

pub const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub const EDIT: Menu = &[
    &[item(Command::Undo, "Undo", &[ctrl(Key::Z)]), item(Command::Redo, "Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y)])],
    &[
        item(Command::Cut, "Cut", &[ctrl(Key::X)]),
        item(Command::Copy, "Copy", &[ctrl(Key::C)]),
        item(Command::Paste, "Paste", &[ctrl(Key::V)]),
        item(Command::Duplicate, "Duplicate", &[ctrl(Key::D)]),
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
        item(Command::Show(MainTab::Relationships), "Show relationships", &[ctrl(Key::Num4)]),
        item(Command::Show(MainTab::Cast), "Show the cast sheet", &[ctrl(Key::Num5)]),
        item(Command::Show(MainTab::Timeline), "Show the timeline as a table", &[ctrl(Key::Num6)]),
        item(Command::Why, "Ask why", &[plain(Key::W)]),
        item(Command::Untested, "Mark untested wires", &[plain(Key::U)]),
    ],
    &[
        item(Command::Fold(Fold::Left), "Show or hide the left panel", &[plain(Key::F5)]),
        item(Command::Fold(Fold::Dock), "Show or hide the dock", &[plain(Key::F6)]),
        item(Command::Fold(Fold::Right), "Show or hide the right panel", &[plain(Key::F7)]),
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

pub const MENUS: [Menu; 5] = [FILE, EDIT, VIEW, RUN, HELP];

pub fn items(menu: Menu) -> impl Iterator<Item = &'static MenuItem> {
    menu.iter().copied().flatten()
}

impl Command {
    /// Canvas commands are off in the other tabs, which may use the same keys.
    pub(super) fn needs_canvas(self) -> bool {
        matches!(
            self,
            Self::Cut | Self::Copy | Self::Paste | Self::Rename | Self::Deselect | Self::Canvas(_) | Self::Untested
        )
    }
}

const GESTURES: [(&str, &str); 11] = [
    ("Add a node", "Double-click empty space"),
    ("Connect", "Drag from a node's right port"),
    ("Add and connect", "Drop a wire on empty space"),
    ("Change a weight", "Drag it"),
    ("Type a weight", "Double-click it"),
    ("Enter a frame", "Double-click it; Escape leaves"),
    ("Select several", "Drag over empty space"),
    ("Add to the selection", "Shift+click"),
    ("Pan", "Middle or right drag, or two fingers"),
    ("Zoom", "Wheel, or pinch"),
    ("More", "Right-click"),
];

fn table(ui: &mut Ui, title: &str, width: f32, rows: impl Iterator<Item = (String, String)>) {
    section(ui, title);
    Grid::new(title).spacing([16.0, 2.0]).show(ui, |ui| {
        for (what, how) in rows {
            ui.scope(|ui| {
                ui.set_min_width(width);
                ui.label(what);
            });
            ui.weak(how);
            ui.end_row();
        }
    });
}

fn menu(ui: &mut Ui, title: &str, width: f32, menu: Menu) {
    let context = ui.ctx().clone();
    let rows = items(menu).filter(|item| item.keys().next().is_some()).map(|item| {
        let keys: Vec<_> = item.keys().map(|keys| context.format_shortcut(keys)).collect();
        (item.label.trim_end_matches('…').to_owned(), keys.join(" or "))
    });
    table(ui, title, width, rows);
}

pub fn shortcut_sheet(ui: &mut Ui) {
    ScrollArea::both().auto_shrink([false, true]).max_height(ui.content_rect().height() - 160.0).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 32.0;
            for (width, column) in
                [(175.0, [("File", FILE), ("View", VIEW)]), (130.0, [("Edit", EDIT), ("Help", HELP)])]
            {
                ui.vertical(|ui| column.map(|(title, items)| menu(ui, title, width, items)));
            }
            ui.vertical(|ui| {
                table(ui, "On the canvas", 132.0, GESTURES.into_iter().map(|(what, how)| (what.into(), how.into())));
                menu(ui, "Run", 132.0, RUN);
            });
        });
    });
}
