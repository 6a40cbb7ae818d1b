//! What is remembered between runs. Breakpoints are among it, since they are one person's and not the project's.

use super::App;
use crate::{panels::canvas::Scroll, simulation::UserBreakpoint};
use affectgraph::lab::{Crossing, Trigger};
use egui::ThemePreference;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_GRAPHS: usize = 50;
const MOST_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemePreference,
    scroll: Scroll,
    /// It is `None` until the editor has been closed once.
    folded: Option<Folded>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Each graph's file with its breakpoints, newest first.
    pub breakpoints: Vec<(PathBuf, Vec<StoredBreakpoint>)>,
}

/// The panels that are folded away.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Folded {
    pub left: bool,
    pub right: bool,
    dock: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemePreference::Dark,
            scroll: Scroll::default(),
            folded: None,
            recent: Vec::new(),
            breakpoints: Vec::new(),
        }
    }
}

impl Settings {
    pub fn note_recent(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}

impl App {
    /// The open graph's file, its recording's, or its place among the shipped models. A new graph has none.
    fn graph_key(&self) -> Option<PathBuf> {
        let home = &self.studio.document.draft().location;
        let key = self.project.file().map(Path::to_owned);
        // Settings are stored as text, so one path that is not Unicode would lose them all.
        key.or(home.model.map(|model| Path::new(model.name).join(&home.path))).filter(|key| key.to_str().is_some())
    }

    pub(super) fn store_breakpoints(&mut self) {
        let Some(key) = self.graph_key() else { return };
        // Breakpoints are stored under the names in the saved file, since a rename may never be saved.
        let list: Vec<_> =
            self.studio.breakpoints_as_of(&self.saved_names).iter().filter_map(StoredBreakpoint::of).collect();
        let graphs = &mut self.settings.breakpoints;
        graphs.retain(|(other, _)| *other != key);
        if !list.is_empty() {
            graphs.insert(0, (key, list));
            graphs.truncate(MOST_GRAPHS);
        }
    }

    pub(super) fn load_breakpoints(&mut self) {
        let key = self.graph_key();
        let kept = self.settings.breakpoints.iter().filter(|(other, _)| Some(other) == key.as_ref());
        self.studio.sim.breakpoints.list = kept.flat_map(|(_, list)| list).map(StoredBreakpoint::breakpoint).collect();
    }

    pub fn load_settings(&mut self, storage: Option<&dyn eframe::Storage>) {
        self.settings = storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default();
        self.context.set_theme(self.settings.theme);
        self.canvas.scroll = self.settings.scroll;
        self.folded = self.settings.folded.unwrap_or_default();
        (self.dock.collapsed, self.is_first_start) = (self.folded.dock, self.settings.folded.is_none());
    }

    pub(super) fn store_settings(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.scroll = self.canvas.scroll;
        self.settings.folded = Some(Folded { dock: self.dock.collapsed, ..self.folded });
        self.store_breakpoints();
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredBreakpoint {
    enabled: bool,
    who: Option<String>,
    #[serde(default)]
    toward: Option<String>,
    when: When,
}

#[derive(Serialize, Deserialize)]
enum When {
    Rises(String, f64),
    Falls(String, f64),
    Crosses(String, f64),
    Changes(String, Option<String>),
    Fires(String),
    Fails,
    Holds(String),
}

impl StoredBreakpoint {
    fn of(breakpoint: &UserBreakpoint) -> Option<Self> {
        let when = match breakpoint.trigger.clone() {
            Trigger::Crosses { node, level, way: Crossing::Up } => When::Rises(node, level),
            Trigger::Crosses { node, level, way: Crossing::Down } => When::Falls(node, level),
            Trigger::Crosses { node, level, way: Crossing::Either } => When::Crosses(node, level),
            Trigger::Changes { label, to } => When::Changes(label, to),
            Trigger::Fires { stimulus } => When::Fires(stimulus),
            Trigger::Fails => When::Fails,
            Trigger::Holds { formula } => When::Holds(formula),
            _ => return None,
        };
        Some(Self { enabled: breakpoint.enabled, who: breakpoint.who.clone(), toward: breakpoint.toward.clone(), when })
    }

    fn breakpoint(&self) -> UserBreakpoint {
        let crosses = |node: &String, level: &f64, way| Trigger::Crosses { node: node.clone(), level: *level, way };
        let trigger = match &self.when {
            When::Rises(node, level) => crosses(node, level, Crossing::Up),
            When::Falls(node, level) => crosses(node, level, Crossing::Down),
            When::Crosses(node, level) => crosses(node, level, Crossing::Either),
            When::Changes(label, to) => Trigger::Changes { label: label.clone(), to: to.clone() },
            When::Fires(stimulus) => Trigger::Fires { stimulus: stimulus.clone() },
            When::Fails => Trigger::Fails,
            When::Holds(formula) => Trigger::Holds { formula: formula.clone() },
        };
        UserBreakpoint { enabled: self.enabled, who: self.who.clone(), toward: self.toward.clone(), trigger }
    }
}
