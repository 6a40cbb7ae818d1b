//! What is remembered between runs. The window's place and the panels' sizes are remembered by eframe.

use super::{App, breakpoints::StoredBreakpoint};
use crate::panels::canvas::Scroll;
use egui::ThemePreference;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemePreference,
    scroll: Scroll,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// By graph, newest first.
    pub breakpoints: Vec<(PathBuf, Vec<StoredBreakpoint>)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { theme: ThemePreference::Dark, scroll: Scroll::default(), recent: Vec::new(), breakpoints: Vec::new() }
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
    pub fn load_settings(&mut self, storage: Option<&dyn eframe::Storage>) {
        self.settings = storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default();
        self.context.set_theme(self.settings.theme);
        self.canvas.scroll = self.settings.scroll;
    }

    pub(super) fn store_settings(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.scroll = self.canvas.scroll;
        self.store_breakpoints();
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}
