//! The window: its panels, and the order of work in a frame.

mod attaching;
pub(crate) mod commands;
mod crowd_person;
mod dialogs;
mod files;
mod keys;
mod menus;
mod prompt;
mod recording_bar;
mod run_command;
mod settings;
mod status;
mod view_bar;

pub use commands::Command;
pub use prompt::Question;
pub(crate) use {dialogs::Dialog, files::Destination};

use crate::{
    Draft, MainTab,
    document::{NameKind, Renames},
    panels::{
        canvas::Canvas,
        cast_sheet::CastSheet,
        crowd::CrowdView,
        dock::{Dock, Tab},
        problems,
        relationships::RelationshipsView,
        side,
        sidebar::Sidebar,
        timeline::{Timeline, TimelineTable},
        transport,
        weights::WeightsView,
    },
    platform,
    prelude::*,
    project::Project,
    studio::Studio,
};
use egui::{CentralPanel, Context, Frame, Id, Margin, Panel};
use std::{path::PathBuf, time::Duration};

/// Also names the folder that settings and recovery files are kept in.
pub const NAME: &str = "affectgraph-editor";

/// In a window that is lower than this, the dock starts folded, to leave the canvas most of the room.
const LOW_WINDOW: f32 = 800.0;
const FRAME_TIME: Duration = Duration::from_millis(30);
/// After a stall the scenario goes on from where it was, without a leap.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct App {
    pub studio: Studio,
    pub project: Project,
    pub canvas: Canvas,
    pub sidebar: Sidebar,
    pub weights: WeightsView,
    pub crowd: CrowdView,
    pub relationships: RelationshipsView,
    pub cast_sheet: CastSheet,
    timeline_table: TimelineTable,
    folded: settings::Folded,
    /// Whether no earlier run has said which panels are folded.
    is_first_start: bool,
    pub side: side::SidePanel,
    pub dock: Dock,
    pub game_list: attaching::GameList,
    timeline: Timeline,
    shows_problems: bool,
    status: status::Status,
    pub(crate) dialog: Option<dialogs::Dialog>,
    pub(crate) settings: settings::Settings,
    pub(crate) context: Context,
    watch: Option<(Vec<PathBuf>, platform::Watcher)>,
    /// The graphs from which an include was opened, outermost first, each with its name.
    back_stack: Vec<(String, files::Destination)>,
    pub(crate) platform: platform::State,
    /// The renamings that have been saved.
    saved_names: Renames,
    /// A command that waits for the focused text field to store its text.
    pub(crate) deferred_command: Option<Command>,
    pub(crate) may_close: bool,
    pub title: String,
    main_rect: Option<Rect>,
    /// What the panel that is being drawn has asked for.
    actions: Actions,
    /// The renamings that the panels have followed.
    panel_names: Renames,
    game_plots: Vec<String>,
    hides_game_plots: bool,
    pub(crate) typing_in: Option<Id>,
}

impl App {
    /// An editor that touches no user directory and opens no native dialog.
    pub fn bare(context: &Context, draft: Draft) -> Self {
        crate::theme::install(context);
        let (project, studio) = (Project::untitled(&draft), Studio::new(draft));
        let app = Self { project, studio, context: context.clone(), ..Self::default() };
        context.set_theme(app.settings.theme);
        app
    }

    fn reset_panels(&mut self) {
        let scroll = std::mem::take(&mut self.canvas).scroll;
        self.canvas.scroll = scroll;
        (self.weights, self.crowd, self.side) = Default::default();
        (self.dock.plots, self.dock.mood_map, self.dock.feelings) = Default::default();
        (self.timeline, self.timeline_table, self.relationships, self.cast_sheet) = Default::default();
        self.panel_names = self.studio.document.draft().renames.clone();
    }

    fn follow_renames(&mut self) {
        let now = &self.studio.document.draft().renames;
        for rename in std::mem::replace(&mut self.panel_names, now.clone()).leading_to(now) {
            self.dock.plots.follow_rename(&rename);
            let axes = self.dock.mood_map.chosen.iter_mut().chain(&mut self.crowd.axes);
            axes.for_each(|axes| axes.follow_rename(&rename));
            rename.apply(&NameKind::Node, self.dock.feelings.sentiment.iter_mut().chain(&mut self.relationships.node));
        }
    }

    fn main_panel(&mut self, ui: &mut Ui) {
        match self.studio.main_tab {
            MainTab::Graph => {
                let response = self.canvas.interact(ui, &self.studio.view(), &mut self.actions);
                self.apply_actions();
                let labels = self.side.step.wire_labels(&self.studio.sim, self.studio.side_tab);
                self.canvas.paint(ui, &response, &self.studio.view(), labels, &mut self.actions);
            }
            MainTab::Weights => self.weights.show(ui, &self.studio.view(), &mut self.actions),
            MainTab::Relationships => self.relationships.show(ui, &self.studio.view(), &mut self.actions),
            MainTab::Cast => self.cast_sheet.show(ui, &self.studio.view(), &mut self.actions),
            MainTab::Timeline => self.timeline_table.show(ui, &self.studio.view(), &mut self.actions),
            MainTab::Crowd => self.crowd.show(ui, &self.studio.view(), &mut self.actions),
        }
        self.apply_actions();
    }

    /// Follows each panel, so that the next one sees what it did.
    fn apply_actions(&mut self) {
        let (actions, highlight) = (std::mem::take(&mut self.actions), self.studio.highlight.clone());
        // These come in every frame, and must not keep the window awake.
        let is_news = actions.0.iter().any(|action| {
            !matches!(action, Action::Highlight(_) | Action::AskGameWhy(_) | Action::AskGameRelationships(_))
        });
        let needs_side = |action: &Action| {
            use Action::{AddEntry, Jump, ShowSideTab, StartTuning, Window};
            matches!(action, ShowSideTab(_) | Jump(_) | AddEntry(..) | StartTuning | Window(WindowAction::StartRename))
        };
        self.folded.right &= !actions.0.iter().any(needs_side);
        for action in self.studio.apply(actions) {
            match action {
                WindowAction::RevealSelection => self.canvas.reveal_selection(&self.studio.view()),
                WindowAction::StartRename => {
                    self.studio.side_tab = SideTab::Inspector;
                    self.side.inspector.start_rename();
                }
                WindowAction::OpenInclude(index) => self.confirm_and_go(files::Destination::Included(index)),
                WindowAction::DrawExpectation => {
                    self.dock.open(Tab::Plots);
                    self.dock.plots.drawing = true;
                }
                WindowAction::OpenPerson(person, who, scenario, jump) => self.open_person(person, who, &scenario, jump),
                WindowAction::NeedFolder => self.give_folder(),
                WindowAction::ClosePerson => self.close_person(),
            }
        }
        if is_news || self.studio.highlight != highlight {
            self.context.request_repaint();
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let padded = |y| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, y));
        let (slim, bar, roomy) = (padded(2), padded(4), padded(6));
        Panel::top("menus").frame(bar).show(ui, |ui| self.menu_bar(ui));
        self.apply_actions();
        Panel::bottom("status").frame(slim).show(ui, |ui| self.status_bar(ui));
        if self.shows_problems {
            let panel =
                Panel::bottom("problems").frame(roomy).resizable(true).default_size(130.0).size_range(60.0..=320.0);
            panel.show(ui, |ui| problems::show(ui, &self.studio.view(), &mut self.actions, &self.project));
            self.apply_actions();
        }
        if self.studio.sim.game.is_some() {
            self.game_panels(ui);
        } else {
            self.dock.show(ui, &self.studio.view(), &mut self.actions);
            self.apply_actions();
            let panel = Panel::bottom("transport").frame(slim);
            panel.show(ui, |ui| transport::show(ui, &self.studio.view(), &mut self.actions, &mut self.timeline));
            self.apply_actions();
        }
        if !self.folded.left {
            let sidebar = Panel::left("sidebar").frame(roomy).default_size(200.0).size_range(190.0..=400.0);
            sidebar.show(ui, |ui| self.sidebar.show(ui, &self.studio.view(), &mut self.actions));
            self.apply_actions();
        }
        if !self.folded.right {
            let inspector = Panel::right("inspector").frame(roomy).default_size(290.0).size_range(260.0..=520.0);
            inspector.show(ui, |ui| {
                ui.set_min_width(ui.available_width());
                self.side.show(ui, &self.studio.view(), &mut self.actions, self.studio.side_tab, &self.studio.tuning);
            });
            self.apply_actions();
        }
        Panel::top("views").frame(bar).show(ui, |ui| self.view_tabs(ui));
        if self.has_breadcrumb() {
            Panel::top("breadcrumb").frame(slim).show(ui, |ui| self.breadcrumb(ui));
            self.apply_actions();
        }
        if self.studio.scenario().is_recorded() && self.studio.sim.game.is_none() {
            Panel::top("recording").frame(slim).show(ui, |ui| self.recording_bar(ui));
            self.apply_actions();
        }
        let central = CentralPanel::no_frame().frame(Frame::NONE.fill(ui.visuals().panel_fill));
        self.main_rect = Some(central.show(ui, |ui| self.main_panel(ui)).response.rect);
    }

    /// A drag, or a stay in one text field, is one step to undo.
    fn end_finished_gesture(&mut self, ui: &Ui) {
        let typing_in = ui.memory(|memory| memory.focused()).filter(|_| ui.text_edit_focused());
        let staying = std::mem::replace(&mut self.typing_in, typing_in) == typing_in && typing_in.is_some();
        if !staying && !ui.input(|input| input.pointer.any_down()) {
            self.studio.document.end_gesture();
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is hidden.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.confirm_closing();
        self.reload_changed_files();
        self.keep_work();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let revision = self.studio.document.revision();
        self.studio.sim.advance(ui.input(|input| input.unstable_dt).min(LONGEST_FRAME_SECONDS).into());
        self.dock.collapsed |= std::mem::take(&mut self.is_first_start) && ui.content_rect().height() < LOW_WINDOW;
        self.handle_keys(ui);
        let interrupted = self.interrupt_typing(ui);
        self.studio.sync();
        self.follow_renames();
        self.poll_game();

        self.panels(ui);
        self.run_deferred_command(ui, interrupted);
        self.receive_files(ui);

        self.show_dialog();
        self.studio.sync();
        self.end_finished_gesture(ui);
        self.update_title();
        // Panels that were drawn before an edit show the old state, so they need another frame.
        if self.studio.document.revision() != revision || self.studio.message.is_some() {
            ui.request_repaint();
        } else if self.studio.sim.is_busy() || self.studio.sim.playing && self.studio.sim.playback().is_some() {
            ui.request_repaint_after(FRAME_TIME);
        }
    }

    /// A browser also calls this when the page loses the focus, and when it is closed.
    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.save_unasked();
        self.store_settings(storage);
    }

    /// The Dock on macOS, or a logout, ends the program with no chance to ask.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_work_at_exit();
    }
}
