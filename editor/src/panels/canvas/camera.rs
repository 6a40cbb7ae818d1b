//! Which part of the graph is on the screen. Everything is drawn in screen points, so text is sharp at any zoom.

use crate::prelude::*;
use egui::{Event, InputState, MouseWheelUnit};

const ZOOMS: (f32, f32) = (0.03, 3.0);
const MARGIN: f32 = 22.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Scroll {
    /// A wheel zooms, and a trackpad pans.
    #[default]
    Auto,
    Zoom,
    Pan,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The point of the graph in the middle of the view.
    pub center: Pos2,
    pub zoom: f32,
    pub view: Rect,
    /// Whether the latest scrolling came in the whole notches of a wheel.
    notched: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Pos2::ZERO, zoom: 1.0, view: Rect::ZERO, notched: true }
    }
}

impl Camera {
    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.view.center() + (point - self.center) * self.zoom
    }

    pub fn to_graph(&self, point: Pos2) -> Pos2 {
        self.center + (point - self.view.center()) / self.zoom
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.center, self.view.size() / self.zoom)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / self.zoom;
    }

    pub fn zoom_by(&mut self, factor: f32, anchor: Pos2) {
        let held = self.to_graph(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        self.center += held - self.to_graph(anchor);
    }

    pub fn fit(&mut self, rect: Rect) {
        if rect.is_finite() && rect.is_positive() {
            self.center = rect.center();
            self.zoom = ((self.view.size() - Vec2::splat(2.0 * MARGIN)) / rect.size()).min_elem().clamp(ZOOMS.0, 1.3);
        }
    }

    /// Moves only if `rect` cannot be seen whole, or is too small to read.
    pub fn reveal(&mut self, rect: Rect) {
        if !self.visible().contains_rect(rect) || self.zoom < 0.5 {
            let zoom = self.zoom.max(0.8);
            self.fit(rect);
            self.zoom = self.zoom.min(zoom);
        }
    }

    pub fn scroll(&mut self, input: &InputState, preference: Scroll, pointer: Pos2) {
        for event in &input.events {
            if let Event::MouseWheel { unit, delta, .. } = event {
                self.notched = *unit != MouseWheelUnit::Point && delta.x == 0.0 && delta.y.fract() == 0.0;
            }
        }
        // A pinch, or scrolling with Ctrl, always zooms; scrolling with Shift always pans.
        self.zoom_by(input.zoom_delta(), pointer);
        let delta = input.smooth_scroll_delta();
        if !input.modifiers.shift && (preference == Scroll::Zoom || preference == Scroll::Auto && self.notched) {
            self.zoom_by(1.004_f32.powf(delta.y), pointer);
        } else {
            self.pan(delta);
        }
    }
}
