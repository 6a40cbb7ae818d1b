//! Opening, saving and leaving, so that no work is lost on the way.

use super::{
    App,
    commands::Command,
    dialogs::{Dialog, TIMELINE_NOT_SAVED},
    prompt::Question,
};
use crate::{
    Draft,
    platform::{Watcher, disk},
    project::{Failure, Project, Take},
    studio::Studio,
};
use affectgraph_models::Model;
use egui::ViewportCommand;
use std::path::{Path, PathBuf};

/// What takes the place of the open project.
#[derive(Clone)]
pub enum Destination {
    New,
    File(PathBuf),
    Model(&'static Model, &'static str),
    Take(Take),
    /// The attached game's graph. The editor stays attached.
    Game(affectgraph::Program),
    /// The include with this index, with a way back.
    Included(usize),
    /// The graph that includes the open one.
    Back,
    Quit,
}

impl App {
    pub fn has_unsaved(&self) -> bool {
        self.project.has_unsaved(self.studio.document.draft())
    }

    /// Whether leaving would lose anything, even what cannot be saved.
    pub(crate) fn has_work(&self) -> bool {
        self.has_unsaved() || self.studio.document.draft().recording_edited
    }

    /// Opens a graph, a scenario or a recording without asking about unsaved changes. If that fails, what is open stays.
    pub fn open(&mut self, path: &Path) {
        self.open_or_report(Project::open(path));
    }

    pub(crate) fn open_or_report(&mut self, opened: Result<(Project, Draft), Failure>) {
        match opened {
            Ok((project, draft)) => self.switch_to(project, Studio::new(draft)),
            Err(failure) => self.dialog = Some(Dialog::Failure("The file cannot be opened", failure)),
        }
    }

    pub(crate) fn switch_to(&mut self, project: Project, studio: Studio) {
        self.store_breakpoints();
        (self.project, self.studio, self.status) = (project, studio, Default::default());
        self.note_saved_names();
        self.load_breakpoints();
        let included = &self.studio.document.draft().included;
        self.shows_problems = self.studio.sim.graph_faults.has_errors() || included.faults.has_errors();
        self.back_stack.clear();
        self.reset_panels();
        self.drop_backup();
        self.remember_and_watch();
    }

    pub(crate) fn remember_and_watch(&mut self) {
        if let Some(path) = self.project.file() {
            self.settings.note_recent(path);
        }
        self.watch_folders();
        self.context.request_repaint();
    }

    fn watch_folders(&mut self) {
        let folders = self.project.folders(self.studio.document.draft());
        let watcher = Watcher::new(&folders, &self.context);
        self.watch = Some((folders, watcher));
    }

    /// Opens a file of the shipped model that is open, or else one on disk.
    fn destination_of(&self, path: PathBuf) -> Destination {
        let home = &self.studio.document.draft().location;
        let shipped = home.model.zip(home.shipped(&path));
        shipped.map_or(Destination::File(path), |(model, (file, _))| Destination::Model(model, file))
    }

    fn enter(&mut self, index: usize) {
        let draft = self.studio.document.draft();
        let Some(include) = draft.graph.includes.get(index) else { return };
        let mut back_stack = self.back_stack.clone();
        // Going back opens the scenario's file, so that the same scenario plays again.
        let playing = draft.scenarios[draft.current].path.clone().filter(|path| path.has_root() && disk::is_file(path));
        if draft.location.model.is_some() || self.project.path().is_some() {
            back_stack
                .push((self.document_name(), self.destination_of(playing.unwrap_or(draft.location.path.clone()))));
        }
        self.follow(self.destination_of(draft.location.locate(include)), back_stack);
    }

    /// If the destination cannot be opened, the way back stays as it is.
    fn follow(&mut self, destination: Destination, back_stack: Vec<(String, Destination)>) {
        self.go(destination);
        if !matches!(self.dialog, Some(Dialog::Failure(..))) {
            self.back_stack = back_stack;
        }
    }

    pub(crate) fn confirm_and_go(&mut self, destination: Destination) {
        self.save_unasked();
        if self.has_unsaved() {
            self.dialog = Some(Dialog::Unsaved(destination));
        } else if self.has_work() {
            self.dialog = Some(Dialog::Unsavable(destination));
        } else {
            self.go(destination);
        }
    }

    pub(super) fn go(&mut self, destination: Destination) {
        match destination {
            Destination::New => {
                let draft = Draft::default();
                self.switch_to(Project::untitled(&draft), Studio::new(draft));
            }
            Destination::File(path) => self.open(&path),
            Destination::Model(model, file) => self.open_or_report(Project::shipped_graph(model, file)),
            Destination::Take(take) => self.open_or_report(Ok(Project::of_take(take))),
            Destination::Game(running) => {
                let (draft, game) = (Draft::new(running.graph().clone()), self.studio.sim.game.take());
                self.switch_to(Project::untitled(&draft), Studio::new(draft));
                self.studio.sim.game = game;
            }
            Destination::Included(index) => self.enter(index),
            Destination::Back => {
                let mut back_stack = self.back_stack.clone();
                if let Some((_, outer)) = back_stack.pop() {
                    self.follow(outer, back_stack);
                }
            }
            Destination::Quit => {
                self.may_close = true;
                self.drop_backup();
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(crate) fn save_then(&mut self, next: Option<Destination>) {
        if self.project.path().is_none() {
            return self.ask(Question::SaveAs(next));
        }
        match self.project.save(&mut self.studio) {
            Ok(count) => self.saved(count, next),
            // The conflict has a dialog of its own.
            Err(_) if self.project.conflict().is_some() => self.studio.say("Nothing was saved."),
            Err(failure) => self.dialog = Some(Dialog::Failure("Your changes are not saved", failure)),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path, next: Option<Destination>) -> Result<(), Failure> {
        let count = self.project.save_as(path, &mut self.studio)?;
        self.remember_and_watch();
        self.saved(count, next);
        Ok(())
    }

    pub(crate) fn note_saved_names(&mut self) {
        self.saved_names = self.studio.document.draft().renames.clone();
    }

    fn saved(&mut self, count: usize, next: Option<Destination>) {
        self.note_saved_names();
        let draft = self.studio.document.draft();
        self.studio.say(match count {
            _ if draft.recording_edited => format!("The graph is saved. {TIMELINE_NOT_SAVED}"),
            0 => "There are no changes to save.".into(),
            1 => "Saved 1 file.".into(),
            _ => format!("Saved {count} files."),
        });
        self.drop_backup();
        if let Some(destination) = next {
            self.go(destination);
        }
    }

    pub(super) fn confirm_closing(&mut self) {
        if !self.context.input(|input| input.viewport().close_requested()) || self.may_close {
            return;
        }
        if self.has_work() || self.typing_in.is_some() {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.deferred_command = Some(Command::Quit);
            self.context.request_repaint();
        } else {
            self.drop_backup();
        }
    }

    pub(super) fn reload_changed_files(&mut self) {
        // A reload in the middle of a drag would change what is being dragged.
        let dragging = self.context.input(|input| input.pointer.any_down());
        if !dragging && self.watch.as_mut().is_some_and(|(_, watcher)| watcher.take_change()) {
            self.watch_folders();
            self.project.check_disk(&mut self.studio);
            // Deleting a file makes the work unsaved without an edit.
            self.platform.forget_kept();
        }
        // The folders change with the includes.
        let watched = self.watch.as_ref().map_or(&[][..], |(folders, _)| folders);
        if watched != self.project.folders(self.studio.document.draft()) {
            self.watch_folders();
        }
    }
}
