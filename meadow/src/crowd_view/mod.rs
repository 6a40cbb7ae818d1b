//! The third scene's screen: the crowd, the pointer, a legend and what the engine costs.

mod dots;

use crate::crowd::{Crowd, GROUND, PEOPLE, SCARE_REACH, TICKS_PER_SECOND, VOICE_REACH};
use eframe::egui::{
    Align, CentralPanel, Color32, CursorIcon, Frame, Layout, Panel, PointerButton, Pos2, Rect, Sense, TextureHandle,
    TextureOptions, Ui, Vec2, lerp, pos2,
};
use std::error::Error;

/// A slow frame runs no more ticks than this, so that the next is not slower still.
const MOST_TICKS: f32 = 6.0;
const WIDEST_IMAGE: f32 = 2048.0;

/// The crowd, and what is needed to show it.
pub struct CrowdView {
    crowd: Crowd,
    seed: u64,
    texture: Option<TextureHandle>,
    /// Time that has passed and is not yet simulated, in ticks.
    owed: f32,
    /// A running mean of the engine's time for a tick.
    engine_seconds: Option<f32>,
}

impl CrowdView {
    /// A calm crowd.
    pub fn new(seed: u64) -> Result<Self, Box<dyn Error>> {
        Ok(Self { crowd: Crowd::new(seed)?, seed, texture: None, owed: 0.0, engine_seconds: None })
    }

    /// Plays and draws one frame.
    pub fn ui(&mut self, ui: &mut Ui) -> Result<(), Box<dyn Error>> {
        self.advance(ui.input(|input| input.stable_dt))?;
        let bar = Frame::side_top_panel(ui.style()).inner_margin(10);
        if Panel::bottom("crowd legend").frame(bar).show(ui, |ui| self.legend(ui)).inner {
            *self = Self::new(self.seed + 1)?;
        }
        CentralPanel::default().frame(Frame::new().fill(dots::NIGHT)).show(ui, |ui| self.ground(ui)).inner?;
        ui.ctx().request_repaint();
        Ok(())
    }

    /// `World::advance` would not do: people walk between one tick and the next.
    fn advance(&mut self, seconds: f32) -> Result<(), affectgraph::Error> {
        self.owed = MOST_TICKS.min(self.owed + seconds * TICKS_PER_SECOND as f32);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let spent = self.crowd.step()?.as_secs_f32();
            self.engine_seconds = Some(lerp(self.engine_seconds.unwrap_or(spent)..=spent, 0.02));
        }
        Ok(())
    }

    fn ground(&mut self, ui: &mut Ui) -> Result<(), affectgraph::Error> {
        let room = ui.max_rect();
        let scale = (room.size() / GROUND).min_elem().max(0.1);
        let rect = Rect::from_center_size(room.center(), GROUND * scale);
        let image = dots::paint(&self.crowd, (rect.width() * ui.pixels_per_point()).min(WIDEST_IMAGE) as usize);
        let texture = match &mut self.texture {
            Some(texture) => {
                texture.set(image, TextureOptions::LINEAR);
                texture
            }
            none => none.insert(ui.ctx().load_texture("crowd", image, TextureOptions::LINEAR)),
        };
        ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);

        let response = ui.allocate_rect(rect, Sense::click_and_drag()).on_hover_cursor(CursorIcon::Crosshair);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return Ok(()) };
        let at = ((pointer - rect.min) / scale).to_pos2();
        let is_used = |button| response.clicked_by(button) || response.dragged_by(button);
        let is_calming = is_used(PointerButton::Secondary);
        if is_calming {
            self.crowd.calm(at)?;
        } else if is_used(PointerButton::Primary) {
            self.crowd.scare(at)?;
        }
        let reach = if is_calming { VOICE_REACH } else { SCARE_REACH };
        ui.painter().circle_stroke(pointer, reach * scale, (1.5, Color32::WHITE));
        Ok(())
    }

    /// Returns whether a new crowd is wanted.
    fn legend(&self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            for (name, color) in dots::LEGEND {
                let (swatch, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
                ui.painter().circle(swatch.center(), 6.5, color, (1.0, dots::NIGHT));
                ui.label(name);
                ui.add_space(8.0);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(seconds) = self.engine_seconds {
                    let (thousands, milliseconds) = (PEOPLE / 1000, seconds * 1e3);
                    ui.label(format!("{thousands},000 minds: tick + read in {milliseconds:.2} ms"));
                }
            });
        });
        ui.horizontal(|ui| {
            ui.strong("Click to start a panic. Drag with the right button to calm a path, and see whether it holds.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("New crowd").clicked()).inner
        })
        .inner
    }
}
