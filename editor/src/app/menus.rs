//! The menu bar, with the pickers of the scenario and the character, and the tabs of the central view.

use super::{
    App,
    commands::{Command, EDIT, FILE, HELP, Item, Menu, RUN, VIEW},
    files::Destination,
};
use crate::{
    panels::canvas::{CanvasCommand, Scroll},
    studio::MainTab,
};
use egui::{Align, Button, ComboBox, Layout, MenuBar, ThemePreference, Ui, style::ScrollAnimation};

const MENU_WIDTH: f32 = 220.0;

impl App {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = style.spacing.button_padding;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.menu_button("File", |ui| {
                self.groups(ui, &FILE[..1]);
                ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| self.recent(ui))
                });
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
                None => self.pickers(ui),
            }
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

    fn item(&mut self, ui: &mut Ui, item: &Item) {
        let step = match item.command {
            Command::Undo => self.studio.document.undo_label(),
            Command::Redo => self.studio.document.redo_label(),
            _ => None,
        };
        let label = step.map_or(item.label.to_owned(), |step| format!("{} {step}", item.label));
        let keys = item.keys.first().map(|keys| ui.format_shortcut(keys)).unwrap_or_default();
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
        self.list_models(ui);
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

    fn pickers(&mut self, ui: &mut Ui) {
        let (studio, picker) =
            (&mut self.studio, |id, width| ComboBox::from_id_salt(id).width(width).height(480.0).truncate());
        let draft = studio.document.draft();
        let mut chosen = draft.current;
        ui.weak("Scenario");
        let scenarios = picker("scenario", 240.0).selected_text(draft.scenarios[chosen].title());
        let listed = ui.make_persistent_id("scenarios are listed");
        let was_open = ui.data(|data| data.get_temp::<u8>(listed)).is_some_and(|frames| frames > 1);
        let scenarios = narrow(ui, 240.0, |ui| {
            scenarios.show_ui(ui, |ui| {
                for (index, scenario) in draft.scenarios.iter().enumerate() {
                    let choice = ui.selectable_value(&mut chosen, index, scenario.title());
                    // A long list opens at the scenario that is playing.
                    if index == draft.current && !was_open {
                        choice.scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
                    }
                    if !scenario.scenario.description.is_empty() {
                        choice.on_hover_text(&scenario.scenario.description);
                    }
                }
            })
        });
        // A list is only measured in its first frame.
        ui.data_mut(|data| {
            let frames = data.get_temp_mut_or_default::<u8>(listed);
            *frames = if scenarios.inner.is_some() { frames.saturating_add(1) } else { 0 };
        });
        scenarios.response.accessible_name("Scenario").on_hover_text("The cast and the events that play on the graph");
        if chosen != draft.current {
            studio.switch_scenario(chosen);
        }

        let (scenario, before) = (studio.scenario(), studio.sim.who.clone());
        ui.add_space(12.0);
        ui.weak("Character");
        let characters = narrow(ui, 140.0, |ui| {
            picker("character", 140.0).selected_text(&before).show_ui(ui, |ui| {
                for name in scenario.cast.names() {
                    ui.selectable_value(&mut studio.sim.who, name.to_owned(), name);
                }
            })
        });
        characters.response.accessible_name("Character").on_hover_text("Whose values the nodes show");
        // Choosing the actor swaps the two, so that nobody is left doing things to themselves.
        if studio.sim.who != before && studio.actor.as_ref() == Some(&studio.sim.who) {
            studio.actor = Some(before);
        }
    }

    pub(super) fn view_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.studio.main_tab, MainTab::Graph, "Graph").on_hover_text("Nodes and wires");
            ui.selectable_value(&mut self.studio.main_tab, MainTab::Weights, "Weights")
                .on_hover_text("The same edges, as a table");
            ui.selectable_value(&mut self.studio.main_tab, MainTab::Crowd, "Crowd")
                .on_hover_text("This scenario, played for thousands of personalities");
            if let Some((outer, _)) = self.back_stack.last() {
                ui.separator();
                let back = Button::new(format!("Back to {outer}")).fill(ui.visuals().selection.bg_fill);
                if ui.add(back).on_hover_text("Return to the graph that includes this file").clicked() {
                    self.confirm_and_go(Destination::Back);
                }
            }
            if self.studio.main_tab != MainTab::Graph {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (command, name, help) in [
                    (CanvasCommand::FitAll, "Fit", "Bring the whole graph into view"),
                    (CanvasCommand::Find, "Find", "Go to a node by its name"),
                    (CanvasCommand::AddNode, "Add node", "Or double-click the canvas"),
                ] {
                    if ui.button(name).on_hover_text(help).clicked() {
                        self.run_command(Command::Canvas(command));
                    }
                }
            });
        });
    }
}

/// A combo box takes all the room there is before it shortens its text.
fn narrow<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui(egui::vec2(width, ui.available_height()), contents).inner
}
