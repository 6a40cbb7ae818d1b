//! The controls of time: play, pause, speed and a slider to scrub with.

use crate::{
    live::Live,
    studio::Studio,
    widgets::{Icon, icon_button},
};
use affectgraph::lab::short_number;
use egui::{Align, ComboBox, Layout, RichText, Slider, Ui};

const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0];

#[derive(Default)]
pub struct Transport;

/// Plays or pauses. At the end of the scenario it plays from the start.
pub fn toggle(live: &mut Live) {
    live.playing = !live.playing;
    if live.playing && live.scene().is_some_and(|scene| scene.last_step() == live.step()) {
        live.seek(0);
    }
}

/// Always as wide as the scenario's length, so that the controls beside it stay still.
fn clock(seconds: f64, length: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    let (minutes, seconds) = (tenths / 600, tenths / 10 % 60);
    if length < 3600.0 {
        format!("{minutes:02}:{seconds:02}.{}", tenths % 10)
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

impl Transport {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let live = &mut studio.live;
        let (last, length) = live.scene().map_or((0, 0.0), |scene| (scene.last_step(), scene.scenario().duration));
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::ToStart, "To the start").clicked() {
                live.seek(0);
            }
            let (icon, name) = if live.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
            if icon_button(ui, icon, name).clicked() {
                toggle(live);
            }
            let times = |speed: f64| format!("{}×", short_number(speed));
            let speeds = ComboBox::from_id_salt("speed").width(60.0).height(300.0).selected_text(times(live.speed));
            let speeds = speeds.show_ui(ui, |ui| {
                for speed in SPEEDS {
                    ui.selectable_value(&mut live.speed, speed, times(speed));
                }
            });
            speeds.response.accessible_name("Speed").on_hover_text("Seconds of the scenario for each real second");
            ui.toggle_value(&mut live.looping, "Loop").on_hover_text("Start again at the end");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let time = format!("{} / {}", clock(live.seconds(), length), clock(length, length));
                ui.label(RichText::new(time).monospace());
                ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(40.0);
                let mut step = live.step();
                let slider = ui.add(Slider::new(&mut step, 0..=last.max(1)).show_value(false).smart_aim(false));
                if slider.changed() || slider.dragged() {
                    live.seek(step);
                }
                slider.accessible_name("Time");
            });
        });
    }
}
