//! The menu bar's lists of scenarios and characters.

use crate::prelude::*;
use egui::{Align, ComboBox, style::ScrollAnimation};

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let picker = |id, width| ComboBox::from_id_salt(id).width(width).height(480.0).truncate();
    let draft = view.draft;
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
        actions.push(Action::SwitchScenario(chosen));
    }

    let before = view.sim.who.as_str();
    let mut who = before;
    ui.add_space(12.0);
    ui.weak("Character");
    let characters = narrow(ui, 140.0, |ui| {
        picker("character", 140.0).selected_text(before).show_ui(ui, |ui| {
            for name in view.scenario.cast.names() {
                ui.selectable_value(&mut who, name, name);
            }
        })
    });
    characters.response.accessible_name("Character").on_hover_text("Whose values the nodes show");
    if who != before {
        actions.choose_character(who);
        // Choosing the actor swaps the two, so that nobody is left doing things to themselves.
        if view.actor == Some(who) {
            actions.push(Action::ChooseActor(Some(before.to_owned())));
        }
    }
}

/// A combo box takes all the room there is before it shortens its text.
fn narrow<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui(egui::vec2(width, ui.available_height()), contents).inner
}
