//! The controls of time: play, pause, step and speed, beside the timeline.

use crate::{
    Simulation,
    panels::timeline::{self, Timeline},
    prelude::*,
    simulation::{SPEEDS, Skip},
};
use egui::{Align, ComboBox, Layout, ProgressBar};

/// A time that is always as wide as the scenario's length, so that the controls beside it stay still. It shows single
/// ticks.
fn clock(seconds: f64, length: f64, tick: f64) -> String {
    let decimals = if tick < 0.1 { 2 } else { 1 };
    let scale = 10_u64.pow(decimals as u32);
    let parts = (seconds * scale as f64).round() as u64;
    let (minutes, seconds, fraction) = (parts / scale / 60, parts / scale % 60, parts % scale);
    let hours = if length < 3600.0 { String::new() } else { format!("{}:", minutes / 60) };
    if length >= 86_400.0 {
        return format!("{}d {:02}:{:02}:{seconds:02}", minutes / 1440, minutes / 60 % 24, minutes % 60);
    }
    format!("{hours}{:02}:{seconds:02}.{fraction:0decimals$}", minutes % 60)
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, timeline: &mut Timeline) {
    let size = vec2(ui.available_width(), timeline::height(view));
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        buttons(ui, view.sim.playing, actions);
        pace(ui, view.sim, actions);
        right_aligned(ui, |ui| {
            time(ui, view.sim);
            timeline::add_button(ui, view, actions);
            timeline.show(ui, view, actions);
        });
    });
}

fn buttons(ui: &mut Ui, playing: bool, actions: &mut Actions) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    let mut button = |ui: &mut Ui, icon, name, action| actions.on_click(icon_button(ui, icon, name), action);
    let (icon, name) = if playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    button(ui, Icon::ToStart, "To the start", Action::Seek(0));
    button(ui, Icon::ToPrevious, "Previous event", Action::Skip(Skip::PreviousEvent));
    button(ui, Icon::StepBack, "One tick back", Action::Skip(Skip::TickBack));
    button(ui, icon, name, Action::TogglePlay);
    button(ui, Icon::StepForward, "One tick forward", Action::Skip(Skip::TickForward));
    ui.spacing_mut().item_spacing.x = gap;
    button(ui, Icon::ToNext, "Next event", Action::Skip(Skip::NextEvent));
}

fn pace(ui: &mut Ui, sim: &Simulation, actions: &mut Actions) {
    let times = |speed: f64| {
        if speed < 120.0 { format!("{}×", short_number(speed)) } else { format!("{}/s", duration_text(speed)) }
    };
    let speeds = ComboBox::from_id_salt("speed").width(60.0).height(400.0).selected_text(times(sim.speed));
    // A combo box keeps to the top of the room that it is given.
    let speeds = ui.allocate_ui(vec2(60.0, 22.0), |ui| {
        speeds.show_ui(ui, |ui| {
            for speed in SPEEDS {
                actions.on_click(ui.selectable_label(speed == sim.speed, times(speed)), Action::SetSpeed(speed));
            }
        })
    });
    speeds.inner.response.accessible_name("Speed").on_hover_text("Seconds of the scenario for each real second");
    let looping = ui.selectable_label(sim.looping, "Loop").on_hover_text("Start again at the end");
    actions.on_click(looping, Action::SetLooping(!sim.looping));
}

/// Shows the clock, and under it how far a long rerun has come.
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
