//! The editor as a page in a browser.

mod arrivals;
mod autosave;
mod dialogs;
pub mod disk;
mod page;
pub mod picker;
mod projects;
mod sharing;
mod start;
mod task;

pub use autosave::State;
pub use dialogs::Dialog;
pub use disk::Watcher;
pub use page::announce;
pub use start::run;
pub use task::Task;

use crate::app::{
    self, App, Command,
    commands::{Menu, ctrl, ctrl_shift, item, plain},
};
use egui::{Context, Key, KeyboardShortcut};

pub(crate) const FILE: Menu = &[
    &[item(Command::New, "New", &[]), item(Command::Open, "Open…", &[ctrl(Key::O)])],
    &[
        item(Command::Save, "Download project", &[ctrl(Key::S)]),
        item(Command::ShareLink, "Share a link…", &[ctrl(Key::K)]),
        item(Command::SaveAs, "Rename or copy project…", &[ctrl_shift(Key::S)]),
    ],
    &[
        item(Command::NewScenario, "New scenario…", &[]),
        item(Command::DuplicateScenario, "Duplicate scenario as…", &[]),
        item(Command::DeleteScenario, "Delete scenario", &[]),
    ],
];

/// These reload the page, as everyone expects of them.
pub const RESERVED_KEYS: &[KeyboardShortcut] = &[plain(Key::F5), ctrl(Key::R)];

/// It is far less than on a desktop, so that even a graph with many Choices does not hold up the page.
pub const WORK_IN_A_FRAME: u64 = 50_000;

pub const SAVES_UNASKED: bool = true;

/// What else may change the project's files.
pub const OTHER_WRITER: &str = "Another tab";

pub fn set_title(_: &Context, title: &str) {
    page::set_title(title);
}

impl App {
    pub(crate) fn run_on_platform(&mut self, command: Command) {
        let (title, result) = match command {
            Command::Open => {
                self.save_unasked();
                return self.show(Dialog::projects(&self.settings.recent));
            }
            Command::Save => ("Nothing was downloaded", self.download()),
            Command::ShareLink => ("No link can be made", self.link().map(|link| self.show(Dialog::Link(link)))),
            Command::SaveAs => {
                ("The project cannot be named", self.saved_folder().map(|it| self.show(Dialog::naming(it))))
            }
            Command::DeleteScenario => return self.delete_scenario(),
            Command::Paste => return self.studio.say("A browser lets a page paste only by its keys, Ctrl+V or Cmd+V."),
            _ => return,
        };
        if let Err(failure) = result {
            self.dialog = Some(app::Dialog::Failure(title, failure));
        }
    }

    fn show(&mut self, dialog: Dialog) {
        self.dialog = Some(app::Dialog::Platform(dialog));
    }

    /// On a desktop, one deletes its file instead.
    fn delete_scenario(&mut self) {
        let title = self.studio.edit("deleting a scenario", |draft| {
            let deleted = draft.scenarios.remove(draft.current);
            draft.current = draft.current.min(draft.scenarios.len() - 1);
            deleted.title().to_owned()
        });
        self.studio.switch_scenario(self.studio.document.draft().current);
        self.studio.say(format!("Deleted the scenario {title}. Undo brings it back."));
    }
}
