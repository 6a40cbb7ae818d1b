//! The bar that says which part of a recording is playing.

use super::{App, files::Destination};
use crate::{Simulation, prelude::*, project::Take};
use egui::ComboBox;

fn time(seconds: f64) -> String {
    clock((seconds * 10.0).round() / 10.0)
}

impl App {
    pub(super) fn recording_bar(&mut self, ui: &mut Ui) {
        let Some(take) = self.project.take().filter(|_| self.studio.scenario().is_recorded()).cloned() else { return };
        ui.horizontal(|ui| {
            ui.label(RichText::new("Recording").color(Palette::of(ui).accent)).on_hover_text(
                "The game's inputs play again on this graph. Edit it or the timeline to see what would have happened.\n\
                 Save as keeps the graph. The recording's file never changes.",
            );
            if let Some(index) = choose_take(ui, &take) {
                self.confirm_and_go(Destination::Take(Take { index, ..take.clone() }));
            }
            if take.recording.is_cut_short() {
                ui.colored_label(Palette::of(ui).warning, "Cut short")
                    .on_hover_text("It stops halfway through a record, as after a crash. All before that plays.");
            }
            absence_notice(ui, &self.studio.sim, &mut self.actions);
        });
    }
}

fn choose_take(ui: &mut Ui, take: &Take) -> Option<usize> {
    let (takes, mut chosen) = (take.recording.takes(), take.index);
    if takes.len() == 1 {
        return None;
    }
    let list = ComboBox::from_id_salt("take").selected_text(format!("Take {} of {}", chosen + 1, takes.len()));
    let list = list.show_ui(ui, |ui| {
        for (index, scene) in takes.iter().enumerate() {
            let title = format!("Take {} ({})", index + 1, time(scene.scenario().duration));
            ui.selectable_value(&mut chosen, index, title);
        }
    });
    list.response.accessible_name("Take").on_hover_text("One begins whenever the game reloads its graph or a save");
    (chosen != take.index).then_some(chosen)
}

/// If the chosen character is absent, says so and offers to go to a moment at which it is there.
fn absence_notice(ui: &mut Ui, sim: &Simulation, actions: &mut Actions) {
    let Some(absence) = sim.absence(&sim.who) else { return };
    ui.separator();
    let stays = sim.presence(&sim.who).unwrap_or_default();
    let next = stays.iter().map(|stay| *stay.start()).find(|start| *start > sim.step());
    if let Some((step, scene)) = next.or(stays.last().map(|stay| *stay.end())).zip(sim.scene()) {
        let go = ui.small_button(format!("Go to {}", time(scene.time_of(step))));
        let tip = if next.is_some() { "When it arrives" } else { "When it was last there" };
        actions.on_click(go.on_hover_text(tip), Action::PauseAt(step));
    }
    ui.add(Label::new(RichText::new(absence).color(Palette::of(ui).warning)).truncate());
}
