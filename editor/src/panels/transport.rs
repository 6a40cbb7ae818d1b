//! The controls of time: play, pause, step and speed, beside the timeline.

use crate::{
    panels::timeline::{self, Timeline},
    simulation::Simulation,
    studio::Studio,
    widgets::{Icon, icon_button},
};
use affectgraph::lab::{Happening, Incident, Replay, short_number};
use egui::{Align, ComboBox, Layout, ProgressBar, RichText, Ui, vec2};

const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0];

#[derive(Default)]
pub struct Transport {
    timeline: Timeline,
}

/// A move of the cursor, after which it pauses. An event is any entry but an expectation, or one that a Choice
/// performs with the chosen character as its actor or target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skip {
    PreviousEvent,
    TickBack,
    TickForward,
    NextEvent,
}

/// With no event left that way, it goes to the start or the end.
pub fn skip(sim: &mut Simulation, skip: Skip) {
    let acts = |Happening { incident, .. }: &&Happening| {
        let pick = sim.scene().and_then(|scene| scene.picked(incident));
        matches!(incident, Incident::Applied { .. } | Incident::Refused { .. })
            || pick.is_some_and(|pick| pick.performs().is_some() && pick.involves(&sim.who))
    };
    let happenings = sim.replay().map_or(&[][..], Replay::happenings);
    let (now, mut events) = (sim.step(), happenings.iter().filter(acts).map(|happening| happening.step));
    let step = match skip {
        Skip::PreviousEvent => events.rfind(|step| *step < now).unwrap_or(0),
        Skip::TickBack => now.saturating_sub(1),
        Skip::TickForward => now + 1,
        Skip::NextEvent => events.find(|step| *step > now).unwrap_or(u64::MAX),
    };
    sim.pause_at(step);
}

/// Plays or pauses. At the end of the scenario it plays from the start.
pub fn toggle(sim: &mut Simulation) {
    sim.playing = !sim.playing;
    if sim.playing && sim.scene().is_some_and(|scene| scene.last_step() == sim.step()) {
        sim.seek(0);
    }
}

/// Always as wide as the scenario's length, so that the controls beside it stay still, and fine enough to show a tick.
fn clock(seconds: f64, length: f64, tick: f64) -> String {
    let decimals = if tick < 0.1 { 2 } else { 1 };
    let scale = 10_u64.pow(decimals as u32);
    let parts = (seconds * scale as f64).round() as u64;
    let (minutes, seconds, fraction) = (parts / scale / 60, parts / scale % 60, parts % scale);
    let hours = if length < 3600.0 { String::new() } else { format!("{}:", minutes / 60) };
    format!("{hours}{:02}:{seconds:02}.{fraction:0decimals$}", minutes % 60)
}

impl Transport {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let size = vec2(ui.available_width(), timeline::height(studio));
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            buttons(ui, &mut studio.sim);
            pace(ui, &mut studio.sim);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                time(ui, &studio.sim);
                timeline::add_button(ui, studio);
                self.timeline.show(ui, studio);
            });
        });
    }
}

fn buttons(ui: &mut Ui, sim: &mut Simulation) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    let skipper = |ui: &mut Ui, sim: &mut Simulation, icon, name, how| {
        if icon_button(ui, icon, name).clicked() {
            skip(sim, how);
        }
    };
    if icon_button(ui, Icon::ToStart, "To the start").clicked() {
        sim.seek(0);
    }
    skipper(ui, sim, Icon::ToPrevious, "Previous event", Skip::PreviousEvent);
    skipper(ui, sim, Icon::StepBack, "One tick back", Skip::TickBack);
    let (icon, name) = if sim.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    if icon_button(ui, icon, name).clicked() {
        toggle(sim);
    }
    skipper(ui, sim, Icon::StepForward, "One tick forward", Skip::TickForward);
    ui.spacing_mut().item_spacing.x = gap;
    skipper(ui, sim, Icon::ToNext, "Next event", Skip::NextEvent);
}

fn pace(ui: &mut Ui, sim: &mut Simulation) {
    let times = |speed: f64| format!("{}×", short_number(speed));
    let speeds = ComboBox::from_id_salt("speed").width(60.0).height(300.0).selected_text(times(sim.speed));
    // A combo box keeps to the top of the room that it is given.
    let speeds = ui.allocate_ui(vec2(60.0, 22.0), |ui| {
        speeds.show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut sim.speed, speed, times(speed));
            }
        })
    });
    speeds.inner.response.accessible_name("Speed").on_hover_text("Seconds of the scenario for each real second");
    ui.toggle_value(&mut sim.looping, "Loop").on_hover_text("Start again at the end");
}

/// The clock, and under it how far a long rerun has come.
fn time(ui: &mut Ui, sim: &Simulation) {
    let (length, tick) = sim.scene().map_or((0.0, 1.0), |scene| (scene.scenario().duration, scene.scenario().tick));
    let text = format!("{} / {}", clock(sim.seconds(), length, tick), clock(length, length, tick));
    let label = ui.label(RichText::new(text).monospace()).on_hover_text(format!("Tick {}", sim.step()));
    if let Some(share) = sim.progress() {
        // Outside the layout, so that the timeline does not shift under a drag.
        let under = label.rect.translate(vec2(0.0, label.rect.height() + 3.0));
        let bar = ProgressBar::new(share).desired_width(under.width()).desired_height(6.0);
        let bar = ui.new_child(egui::UiBuilder::new().max_rect(under)).add(bar);
        bar.accessible_name("Rerunning").on_hover_text("The scenario is being played again");
    }
}
