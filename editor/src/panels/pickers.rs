//! The menu bar's lists of scenarios, characters and subjects.

use crate::{prelude::*, simulation::Toward};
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

/// Chooses the subject toward whom feelings are shown, if the graph has any.
pub fn toward(ui: &mut Ui, view: &View, actions: &mut Actions) {
    if view.sim.directed_nodes().is_empty() {
        return;
    }
    ui.add_space(12.0);
    ui.weak("Toward");
    let tip = "Whom the character's feelings are shown toward, on cards and in every tab";
    narrow(ui, 170.0, |ui| subject_list(ui, view, actions, "Toward whom")).on_hover_text(tip);
}

/// The list of subjects, across the rest of the row.
pub fn subject_list(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) -> Response {
    const TOTALS: &str = "All together";
    let shown = match (&view.sim.toward, view.sim.chosen_subject()) {
        (Toward::Subject(name), _) => name.clone(),
        (Toward::Nobody, _) => TOTALS.into(),
        (Toward::Latest, Some(name)) => format!("{name} (latest)"),
        (Toward::Latest, None) => "Whoever acts next".into(),
    };
    fields::menu(ui, name, &shown, |ui| {
        let special = [
            (Toward::Latest, "The latest party", "The other party of the character's latest event"),
            (Toward::Nobody, TOTALS, "Each node's own value: for a feeling, the total that other nodes read"),
        ];
        for (toward, text, tip) in special {
            actions.on_click(
                ui.selectable_label(view.sim.toward == toward, text).on_hover_text(tip),
                Action::ChooseToward(toward),
            );
        }
        ui.separator();
        for subject in view.sim.subjects() {
            let toward = Toward::Subject(subject.to_owned());
            actions.on_click(ui.selectable_label(view.sim.toward == toward, subject), Action::ChooseToward(toward));
        }
    })
}

/// A combo box takes all the room there is before it shortens its text.
fn narrow<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui(egui::vec2(width, ui.available_height()), contents).inner
}
