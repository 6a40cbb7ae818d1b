//! The editor as a program with a window.

mod backup;
pub mod disk;
pub mod picker;
mod recovery;
mod start;
mod task;

pub use disk::Watcher;
pub use recovery::{CrashBackup, Recovery};
pub use start::run;
pub use task::Task;

use crate::app::{
    self, App, Command, Destination, Question,
    commands::{Menu, ctrl, ctrl_shift, item},
};
use egui::{Context, Key, KeyboardShortcut, Ui, ViewportCommand};

// A large graph's frame makes megabytes of triangles, which the system's allocator would map anew each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub(crate) const FILE: Menu = &[
    &[item(Command::New, "New", &[ctrl(Key::N)]), item(Command::Open, "Open…", &[ctrl(Key::O)])],
    &[item(Command::Save, "Save", &[ctrl(Key::S)]), item(Command::SaveAs, "Save as…", &[ctrl_shift(Key::S)])],
    &[
        item(Command::NewScenario, "New scenario…", &[]),
        item(Command::DuplicateScenario, "Duplicate scenario as…", &[]),
    ],
    &[item(Command::Attach, "Attach to a game…", &[])],
    &[item(Command::Quit, "Quit", &[ctrl(Key::Q)])],
];

pub const RESERVED_KEYS: &[KeyboardShortcut] = &[];

/// The steps × nodes and edges × blocks of characters that fit in a frame with time to spare.
pub const WORK_IN_A_FRAME: u64 = 1_600_000;

pub const SAVES_UNASKED: bool = false;

/// What else may change the project's files.
pub const OTHER_WRITER: &str = "Another program";

#[derive(Default)]
pub struct State {
    backup: Option<backup::Backup>,
}

/// It offers the work that a crash left.
pub struct Dialog(Box<CrashBackup>);

impl State {
    /// Has the work looked at again, though it was not edited.
    pub fn forget_kept(&mut self) {
        self.backup.iter_mut().for_each(|backup| backup.kept = None);
    }
}

pub fn set_title(context: &Context, title: &str) {
    context.send_viewport_cmd(ViewportCommand::Title(title.into()));
}

/// Screen readers find the window's texts by themselves.
pub fn announce(_: &str) {}

impl App {
    /// The user's files are written only when the user asks.
    pub(crate) fn save_unasked(&mut self) {}

    /// A graph with no folder can include a file wherever that is.
    pub(crate) fn give_folder(&mut self) {}

    pub(crate) fn run_on_platform(&mut self, command: Command) {
        match command {
            Command::Open => self.ask(Question::Open),
            Command::Save => self.save_then(None),
            Command::SaveAs => self.ask(Question::SaveAs(None)),
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            _ => {}
        }
    }

    pub(crate) fn has_arrivals(&self) -> bool {
        self.context.input(|input| !input.raw.dropped_files.is_empty())
    }

    pub(crate) fn receive_files(&mut self, ui: &Ui) {
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| !matches!(self.dialog, Some(app::Dialog::Platform(_)))) {
            self.dialog = None;
            self.confirm_and_go(Destination::File(path));
        }
    }

    pub(crate) fn show_platform_dialog(&mut self, Dialog(crash_backup): &mut Dialog) -> Option<usize> {
        let text = format!("The editor stopped with unsaved changes to {}.", crash_backup.title());
        self.notice("Recover your work?", &text, &["Recover", "Discard", "Ask next time"])
    }

    pub(crate) fn answer_platform_dialog(&mut self, Dialog(crash_backup): Dialog, answer: usize) {
        match answer {
            0 => self.recover(*crash_backup),
            1 => crash_backup.discard(),
            _ => {}
        }
    }
}
