//! The window: its panels, and the order of work in a frame.

mod attaching;
mod backup;
mod breakpoints;
mod commands;
mod dialogs;
mod files;
mod keyboard_layouts;
mod keys;
mod menus;
mod models;
mod prompt;
mod recording_bar;
mod settings;
mod shortcut_sheet;
mod status;
mod typing;

pub use commands::Command;

use crate::{
    document::{
        Draft,
        renames::{NameKind, Renames},
    },
    panels::{
        canvas::Canvas, crowd::CrowdView, dock::Dock, problems::Problems, side, sidebar::Sidebar, transport::Transport,
        weights::WeightsView,
    },
    project::Project,
    studio::{MainTab, Studio},
};
use affectgraph::graph::Graph;
use egui::{CentralPanel, Context, Frame, Id, Margin, Panel, Rect, Ui};
use std::{path::PathBuf, time::Duration};

/// Also names the folder that settings and recovery files are kept in.
pub const NAME: &str = "affectgraph-editor";

const FRAME_TIME: Duration = Duration::from_millis(30);
/// After a stall the scenario goes on from where it was, without a leap.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

pub struct App {
    pub studio: Studio,
    pub project: Project,
    pub canvas: Canvas,
    pub sidebar: Sidebar,
    pub weights: WeightsView,
    pub crowd: CrowdView,
    pub side: side::SidePanel,
    pub dock: Dock,
    pub game_list: attaching::GameList,
    transport: Transport,
    problems: Problems,
    status: status::Status,
    dialog: Option<dialogs::Dialog>,
    settings: settings::Settings,
    context: Context,
    watch: Option<files::Watch>,
    /// The graphs that were left to enter their includes, outermost first, each with its name.
    back_stack: Vec<(String, files::Destination)>,
    backup: Option<backup::Backup>,
    /// The renamings that have reached the files.
    saved_names: Renames,
    /// What is to be done at the end of this frame, once the field with the keyboard has kept its text.
    deferred_command: Option<Command>,
    /// Whether the window may close without asking.
    may_close: bool,
    title: String,
    view_rect: Rect,
    typing_in: Option<Id>,
}

impl App {
    /// The editor as a user starts it.
    pub fn new(creation: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        let mut app = Self::bare(&creation.egui_ctx, Draft::new(Graph::new()));
        crate::widgets::file_dialog::allow_browsing(&creation.egui_ctx);
        app.game_list.folder = affectgraph::attach::folder().ok();
        app.load_settings(creation.storage);
        match file {
            Some(file) => app.open(&file),
            None => app.open_or_report(Project::showcase()),
        }
        if let Some(folder) = eframe::storage_dir(NAME) {
            app.keep_recovery_in(folder.join("recovery"));
        }
        app
    }

    /// An editor that touches no user directory and opens no native dialog.
    pub fn bare(context: &Context, draft: Draft) -> Self {
        crate::theme::install(context);
        let settings = settings::Settings::default();
        context.set_theme(settings.theme);
        Self {
            project: Project::untitled(&draft),
            studio: Studio::new(draft),
            canvas: Canvas::default(),
            sidebar: Sidebar::default(),
            weights: WeightsView::default(),
            crowd: CrowdView::default(),
            side: side::SidePanel::default(),
            dock: Dock::default(),
            game_list: Default::default(),
            transport: Transport::default(),
            problems: Problems::default(),
            status: status::Status::default(),
            dialog: None,
            settings,
            context: context.clone(),
            watch: None,
            back_stack: Vec::new(),
            backup: None,
            saved_names: Renames::default(),
            deferred_command: None,
            may_close: false,
            title: String::new(),
            view_rect: Rect::NOTHING,
            typing_in: None,
        }
    }

    /// Forgets what the panels know of the last project.
    fn reset_panels(&mut self) {
        let scroll = std::mem::take(&mut self.canvas).scroll;
        self.canvas.scroll = scroll;
        (self.weights, self.crowd, self.side) = Default::default();
        (self.dock.plots, self.dock.mood_map, self.dock.feelings) = Default::default();
        self.transport = Transport::default();
    }

    fn follow_renames(&mut self) {
        for rename in self.studio.new_names.drain(..) {
            self.dock.plots.follow_rename(&rename);
            let axes = self.dock.mood_map.chosen.iter_mut().chain(&mut self.crowd.axes);
            axes.for_each(|axes| axes.follow_rename(&rename));
            rename.apply(&NameKind::Node, &mut self.dock.feelings.sentiment);
        }
    }

    fn view(&mut self, ui: &mut Ui) {
        match self.studio.main_tab {
            MainTab::Graph => self.canvas.show(ui, &mut self.studio),
            MainTab::Weights => self.weights.show(ui, &mut self.studio),
            MainTab::Crowd => self.crowd.show(ui, &mut self.studio, &self.project),
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let padded = |y| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, y));
        let (slim, roomy) = (padded(2), padded(6));
        Panel::top("menus").frame(padded(4)).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(slim).show(ui, |ui| self.status_bar(ui));
        if self.problems.open {
            let panel =
                Panel::bottom("problems").frame(roomy).resizable(true).default_size(130.0).size_range(60.0..=320.0);
            panel.show(ui, |ui| self.problems.show(ui, &mut self.studio, &self.project));
        }
        if self.studio.sim.game.is_some() {
            self.game_panels(ui);
        } else {
            self.dock.show(ui, &mut self.studio);
            Panel::bottom("transport").frame(slim).show(ui, |ui| self.transport.show(ui, &mut self.studio));
        }
        let sidebar = Panel::left("sidebar").frame(roomy).default_size(210.0).size_range(190.0..=400.0);
        sidebar.show(ui, |ui| self.sidebar.show(ui, &mut self.studio));
        let inspector = Panel::right("inspector").frame(roomy).default_size(290.0).size_range(260.0..=520.0);
        inspector.show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            self.side.show(ui, &mut self.studio);
        });
        Panel::top("views").frame(roomy).show(ui, |ui| self.view_tabs(ui));
        if self.studio.scenario().is_recorded() && self.studio.sim.game.is_none() {
            Panel::top("recording").frame(slim).show(ui, |ui| self.recording_bar(ui));
        }
        self.studio.sync();
        let central = CentralPanel::no_frame().frame(Frame::NONE.fill(ui.visuals().panel_fill));
        self.view_rect = central.show(ui, |ui| self.view(ui)).response.rect;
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
    /// This runs while the window is hidden too.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.guard_closing();
        self.follow_disk();
        self.back_up();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let revision = self.studio.document.revision();
        self.studio.sim.advance(ui.input(|input| input.unstable_dt).min(LONGEST_FRAME_SECONDS).into());
        self.take_keys(ui);
        let interrupted = self.interrupt_typing(ui);
        self.studio.sync();
        self.follow_renames();
        self.follow_game();
        self.studio.cargo = None;
        self.panels(ui);
        self.act_after_typing(ui, interrupted);
        self.take_dropped_file(ui);
        if let Some(index) = self.studio.enter.take() {
            self.confirm_and_go(files::Destination::Included(index));
        }
        self.show_dialog();
        self.studio.sync();
        self.end_finished_gesture(ui);
        self.update_title();
        // Panels that were drawn before the edit still show what was there.
        if self.studio.document.revision() != revision || self.studio.message.is_some() {
            ui.request_repaint();
        } else if self.studio.sim.is_busy() || self.studio.sim.playing && self.studio.sim.playback().is_some() {
            ui.request_repaint_after(FRAME_TIME);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.store_settings(storage);
    }

    /// The Dock on macOS, or a logout, ends the program with no chance to ask.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.back_up_now();
    }
}
