//! Saves each edit in the browser's storage, unasked, since a tab may be closed at any moment.

use super::{disk, page, projects};
use crate::{
    app::{App, Dialog},
    project::{Failure, file_name, free_path},
};
use std::path::PathBuf;

const DELAY_SECONDS: f64 = 0.4;

const NO_ROOM: &str = "The browser's storage for this page is full, or is turned off. Your work is safe while this tab stays open.\n\n\
    Download the project to keep it. To make room, delete projects under File > Open.";

#[derive(Default)]
pub struct State {
    /// The revision that was last saved, or that failed to be.
    kept: Option<u64>,
    due: Option<f64>,
    /// The file that the next visit opens.
    last_opened: Option<PathBuf>,
    has_warned: bool,
}

impl State {
    /// Has the work looked at again, though it was not edited.
    pub fn forget_kept(&mut self) {
        self.kept = None;
    }
}

impl App {
    pub(crate) fn keep_work(&mut self) {
        let (now, is_dragging) = (self.context.time(), self.context.input(|input| input.pointer.any_down()));
        if self.platform.kept != Some(self.studio.document.revision()) {
            let wait = *self.platform.due.get_or_insert(now + DELAY_SECONDS) - now;
            if wait > 0.0 || is_dragging {
                self.context.request_repaint_after_secs(DELAY_SECONDS as f32);
            } else {
                self.save_unasked();
            }
        }
        self.note_opened();
        self.platform.has_warned &= !disk::is_all_kept();
        if !disk::is_all_kept() && self.dialog.is_none() && !std::mem::replace(&mut self.platform.has_warned, true) {
            self.dialog = Some(Dialog::Failure("The browser cannot keep your work", Failure(NO_ROOM.into())));
        }
    }

    pub(crate) fn keep_work_at_exit(&mut self) {
        self.save_unasked();
    }

    pub(crate) fn drop_backup(&mut self) {
        (self.platform.kept, self.platform.due) = (None, None);
    }

    /// A shipped model gets a folder only once it is changed.
    pub(crate) fn save_unasked(&mut self) {
        self.project.remove_abandoned(self.studio.document.draft());
        if self.has_unsaved()
            && let Err(Failure(cause)) = self.saved_folder()
            && self.project.conflict().is_none()
        {
            self.studio.say(format!("Your changes are not kept. {}", cause.replace('\n', " ")));
        }
        (self.platform.kept, self.platform.due) = (Some(self.studio.document.revision()), None);
        self.note_opened();
        // Some fields store their text only when they are left.
        page::ask_before_leaving(self.has_work() || self.typing_in.is_some() || !disk::is_all_kept());
    }

    pub(crate) fn give_folder(&mut self) {
        if let Err(Failure(cause)) = self.saved_folder() {
            self.studio.say(cause);
        }
    }

    /// Saves the project, and returns its folder.
    pub(super) fn saved_folder(&mut self) -> Result<PathBuf, Failure> {
        if self.project.path().is_some() {
            self.project.save(&mut self.studio)?;
        } else {
            let folder = free_path(projects::folder_for(&self.document_name()), |_| false);
            let name = Some(file_name(&self.studio.document.draft().location.path)).filter(|name| !name.is_empty());
            self.project
                .save_as(&folder.join(name.as_deref().unwrap_or(affectgraph_models::GRAPH_FILE)), &mut self.studio)?;
            self.remember_and_watch();
            self.studio.say(format!(
                "This browser now keeps your work as {}. File > Download project gives you its files.",
                file_name(&folder)
            ));
        }
        self.project.remove_abandoned(self.studio.document.draft());
        self.note_saved_names();
        Ok(self.project.path().map(projects::folder_of).unwrap_or_default())
    }

    fn note_opened(&mut self) {
        let (draft, Some(graph)) = (self.studio.document.draft(), self.project.path()) else { return };
        let playing = draft.scenarios[draft.current].path.as_deref();
        let opened = playing.filter(|path| self.project.has_written(path)).unwrap_or(graph);
        if self.platform.last_opened.as_deref() != Some(opened) {
            page::set_last_opened(&opened.to_string_lossy());
            self.platform.last_opened = Some(opened.to_owned());
        }
    }
}
