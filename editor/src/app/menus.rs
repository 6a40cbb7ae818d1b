//! The menu bar.

use super::{
    App,
    commands::{Command, EDIT, HELP, Menu, MenuItem, RUN, VIEW},
    files::Destination,
};
use crate::{
    panels::{canvas::Scroll, pickers},
    platform::FILE,
    prelude::*,
};
use affectgraph::Source;
use affectgraph_models::{GRAPH_FILE, MODELS, Model, STARTER};
use egui::{MenuBar, ThemePreference};
use std::sync::LazyLock;

const MENU_WIDTH: f32 = 220.0;

impl App {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = style.spacing.button_padding;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.menu_button("File", |ui| {
                self.groups(ui, &FILE[..1]);
                let has_recent = !self.settings.recent.is_empty();
                ui.add_enabled_ui(has_recent, |ui| ui.menu_button("Open recent", |ui| self.recent(ui)));
                ui.separator();
                self.groups(ui, &FILE[1..]);
            });
            ui.menu_button("Edit", |ui| self.groups(ui, EDIT));
            ui.menu_button("View", |ui| {
                self.groups(ui, VIEW);
                ui.separator();
                self.preferences(ui);
            });
            ui.menu_button("Run", |ui| self.groups(ui, RUN));
            ui.menu_button("Models", |ui| self.models(ui));
            ui.menu_button("Help", |ui| self.groups(ui, HELP));
            ui.set_style(style);
            ui.add_space(24.0);
            match &mut self.studio.sim.game {
                Some(game) => crate::game::character_search::picker(ui, game),
                None => pickers::show(ui, &self.studio.view(), &mut self.actions),
            }
            pickers::toward(ui, &self.studio.view(), &mut self.actions);
            self.back_to_game(ui);
        });
    }

    fn groups(&mut self, ui: &mut Ui, menu: Menu) {
        ui.set_min_width(MENU_WIDTH);
        for (index, group) in menu.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|item| self.item(ui, item));
        }
    }

    fn item(&mut self, ui: &mut Ui, item: &MenuItem) {
        let step = match item.command {
            Command::Undo => self.studio.document.undo_label(),
            Command::Redo => self.studio.document.redo_label(),
            _ => None,
        };
        let label = step.map_or(item.label.to_owned(), |step| format!("{} {step}", item.label));
        let keys = item.keys().next().map(|keys| ui.format_shortcut(keys)).unwrap_or_default();
        let button = ui.add_enabled(self.can(item.command), Button::new(&label).shortcut_text(keys));
        if button.accessible_name(label).clicked() {
            self.run_command(item.command);
        }
    }

    fn recent(&mut self, ui: &mut Ui) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for path in self.settings.recent.clone() {
            let short: Vec<_> = path.iter().rev().take(2).collect();
            let short: std::path::PathBuf = short.into_iter().rev().collect();
            if ui.button(short.display().to_string()).on_hover_text(path.display().to_string()).clicked() {
                self.confirm_and_go(Destination::File(path));
            }
        }
    }

    fn models(&mut self, ui: &mut Ui) {
        ui.set_min_width(MENU_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let first_recipe = LISTED.iter().position(|(model, _)| model.is_recipe());
        for (index, (model, graph)) in LISTED.iter().enumerate() {
            if Some(index) == first_recipe {
                ui.separator();
                ui.weak("Recipes");
            }
            if ui.button(&graph.name).on_hover_text(format!("{}\n\nOpens a copy.", graph.description)).clicked() {
                self.confirm_and_go(Destination::Model(model, GRAPH_FILE));
            }
        }

        if !self.settings.recent.is_empty() {
            ui.separator();
            ui.weak("Recent files");
            self.recent(ui);
        }
    }

    fn preferences(&mut self, ui: &mut Ui) {
        ui.menu_button("Theme", |ui| {
            use ThemePreference::{Dark, Light, System};
            for (theme, name) in [(Dark, "Dark"), (Light, "Light"), (System, "As the system")] {
                if ui.radio_value(&mut self.settings.theme, theme, name).changed() {
                    ui.set_theme(theme);
                }
            }
        });
        ui.menu_button("Scrolling", |ui| {
            let choices =
                [(Scroll::Auto, "A wheel zooms, a trackpad pans"), (Scroll::Zoom, "Zooms"), (Scroll::Pan, "Pans")];
            for (scroll, name) in choices {
                ui.radio_value(&mut self.canvas.scroll, scroll, name);
            }
        });
    }
}

/// Each model with its graph: the starter first, and recipes last.
static LISTED: LazyLock<Vec<(&Model, Graph)>> = LazyLock::new(|| {
    let read = |model: &Model| Graph::read(&Source::new(GRAPH_FILE, model.file(GRAPH_FILE)?)).ok();
    let mut listed: Vec<_> = MODELS.iter().filter_map(|model| Some((model, read(model)?))).collect();
    listed.sort_by_key(|(model, _)| (model.is_recipe(), model.name != STARTER));
    listed
});
