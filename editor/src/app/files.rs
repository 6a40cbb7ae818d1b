//! Opening, saving and leaving, so that no work is lost on the way.

use super::{
    App,
    commands::Action,
    dialogs::{Dialog, TIMELINE_NOT_SAVED},
    prompt::Question,
};
use crate::{
    document::Draft,
    project::{Failure, Project, Take},
    studio::Studio,
};
use affectgraph::{FileWatcher, graph::Graph};
use affectgraph_models::Model;
use egui::{Ui, ViewportCommand};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// Tells the app of changes in the project's folders.
pub struct Watch {
    folders: Vec<PathBuf>,
    changes: Receiver<()>,
    _watcher: FileWatcher,
}

/// What takes the place of the open project.
#[derive(Clone)]
pub enum Destination {
    New,
    File(PathBuf),
    /// One of a shipped model's graphs.
    Model(&'static Model, &'static str),
    Take(Take),
    /// The attached game's graph. The editor stays attached.
    Game(affectgraph::Program),
    /// The include with this index, with a way back.
    Included(usize),
    /// The graph that the open one was entered from.
    Back,
    Quit,
}

impl App {
    pub fn has_unsaved(&self) -> bool {
        self.project.has_unsaved(self.studio.document.draft())
    }

    /// Whether leaving would lose anything, even what cannot be saved.
    pub(super) fn has_work(&self) -> bool {
        self.has_unsaved() || self.studio.document.draft().recording_edited
    }

    /// Opens a graph, a scenario or a recording without asking about unsaved changes. If that fails, what is open stays.
    pub fn open(&mut self, path: &Path) {
        self.adopt(Project::open(path));
    }

    pub(super) fn adopt(&mut self, opened: Result<(Project, Draft), Failure>) {
        match opened {
            Ok((project, draft)) => self.switch_to(project, Studio::new(draft)),
            Err(failure) => self.dialog = Some(Dialog::Failure("The file cannot be opened", failure)),
        }
    }

    pub(super) fn switch_to(&mut self, project: Project, studio: Studio) {
        self.keep_breakpoints();
        (self.project, self.studio, self.status) = (project, studio, Default::default());
        self.saved_names = self.studio.document.draft().renames.clone();
        self.recall_breakpoints();
        let included = &self.studio.document.draft().included;
        self.problems.open = self.studio.live.graph_faults.has_errors() || included.faults.has_errors();
        self.trail.clear();
        self.reset_panels();
        self.drop_backup();
        self.settle_in();
    }

    /// Remembers and watches the place where the project now is.
    fn settle_in(&mut self) {
        self.project.file().into_iter().for_each(|path| self.settings.note_recent(path));
        self.watch_folders();
        self.context.request_repaint();
    }

    fn watch_folders(&mut self) {
        let folders = self.project.folders(self.studio.document.draft());
        let (context, (sender, changes)) = (self.context.clone(), mpsc::channel());
        let _watcher = FileWatcher::new(&folders, WATCH_INTERVAL, move || {
            _ = sender.send(());
            context.request_repaint();
        });
        self.watch = Some(Watch { folders, changes, _watcher });
    }

    /// Opens a file of the shipped model that is open, or else one on disk.
    fn way_to(&self, path: PathBuf) -> Destination {
        let home = &self.studio.document.draft().home;
        let shipped = home.model.zip(home.shipped(&path));
        shipped.map_or(Destination::File(path), |(model, (file, _))| Destination::Model(model, file))
    }

    fn enter(&mut self, index: usize) {
        let draft = self.studio.document.draft();
        let Some(include) = draft.graph.includes.get(index) else { return };
        let mut trail = self.trail.clone();
        // Coming back through the scenario's file plays it again.
        let playing = draft.scenarios[draft.current].path.clone().filter(|path| path.is_absolute() && path.is_file());
        if draft.home.model.is_some() || self.project.path().is_some() {
            trail.push((self.document_name(), self.way_to(playing.unwrap_or(draft.home.path.clone()))));
        }
        self.follow(self.way_to(draft.home.locate(include)), trail);
    }

    /// If the destination cannot be opened, the trail stays as it is.
    fn follow(&mut self, destination: Destination, trail: Vec<(String, Destination)>) {
        self.go(destination);
        if !matches!(self.dialog, Some(Dialog::Failure(..))) {
            self.trail = trail;
        }
    }

    pub(super) fn leave_for(&mut self, destination: Destination) {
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
                let draft = Draft::new(Graph::new());
                self.switch_to(Project::untitled(&draft), Studio::new(draft));
            }
            Destination::File(path) => self.open(&path),
            Destination::Model(model, file) => self.adopt(Project::shipped_graph(model, file)),
            Destination::Take(take) => self.adopt(Ok(Project::of_take(take))),
            Destination::Game(running) => {
                let (draft, game) = (Draft::new(running.graph().clone()), self.studio.live.game.take());
                self.switch_to(Project::untitled(&draft), Studio::new(draft));
                self.studio.live.game = game;
            }
            Destination::Included(index) => self.enter(index),
            Destination::Back => {
                let mut trail = self.trail.clone();
                trail.pop().into_iter().for_each(|(_, outer)| self.follow(outer, trail.clone()));
            }
            Destination::Quit => {
                self.leaving = true;
                self.drop_backup();
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn save_then(&mut self, next: Option<Destination>) {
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
        self.settle_in();
        self.saved(count, next);
        Ok(())
    }

    fn saved(&mut self, count: usize, next: Option<Destination>) {
        let draft = self.studio.document.draft();
        self.saved_names = draft.renames.clone();
        self.studio.say(match count {
            _ if draft.recording_edited => format!("The graph is saved. {TIMELINE_NOT_SAVED}"),
            0 => "There are no changes to save.".into(),
            1 => "Saved 1 file.".into(),
            _ => format!("Saved {count} files."),
        });
        self.drop_backup();
        next.into_iter().for_each(|destination| self.go(destination));
    }

    pub(super) fn guard_closing(&mut self) {
        if !self.context.input(|input| input.viewport().close_requested()) || self.leaving {
            return;
        }
        if self.has_work() || self.typing_in.is_some() {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.after_typing = Some(Action::Quit);
            self.context.request_repaint();
        } else {
            self.drop_backup();
        }
    }

    pub(super) fn take_dropped_file(&mut self, ui: &Ui) {
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| !matches!(self.dialog, Some(Dialog::Recover(_)))) {
            self.dialog = None;
            self.leave_for(Destination::File(path));
        }
    }

    pub(super) fn follow_disk(&mut self) {
        // A reload in the middle of a drag would change what is being dragged.
        let dragging = self.context.input(|input| input.pointer.any_down());
        if !dragging && self.watch.as_ref().is_some_and(|watch| watch.changes.try_recv().is_ok()) {
            self.watch_folders();
            self.project.check_disk(&mut self.studio);
            self.doubt_backup();
        }
        // The folders change with the includes.
        let watched = self.watch.as_ref().map_or(&[][..], |watch| &watch.folders);
        if watched != self.project.folders(self.studio.document.draft()) {
            self.watch_folders();
        }
    }
}
