//! What villagers wear.

use super::{
    RED,
    pen::{Pen, arc, darker, lighter, oval},
};
use eframe::egui::Color32;

/// Something to wear between the ears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hat {
    Straw,
    Helmet,
    Feathered,
}

const EDGE: f32 = 0.06;

impl Hat {
    /// `pen` is at the middle of the brim, on a head of radius 1.
    pub(super) fn draw(self, pen: Pen) {
        match self {
            Self::Straw => {
                let straw = Color32::from_rgb(244, 214, 132);
                pen.outlined(oval((0.0, 0.0), (0.95, 0.18)), straw, EDGE, darker(straw, 0.5));
                pen.outlined(arc((0.0, -0.04), (0.46, 0.46), 0.5, 1.0), straw, EDGE, darker(straw, 0.5));
                pen.line([(-0.38, -0.11), (0.38, -0.11)], 0.12, RED);
            }
            Self::Helmet => {
                let steel = Color32::from_rgb(186, 196, 208);
                pen.fill(oval((-0.1, -0.66), (0.3, 0.18)), RED);
                pen.outlined(arc((0.0, 0.14), (0.78, 0.72), 0.5, 1.0), steel, EDGE, darker(steel, 0.55));
                pen.line([(-0.8, 0.14), (0.8, 0.14)], 0.14, darker(steel, 0.4));
                pen.fill(oval((-0.28, -0.25), (0.16, 0.09)), lighter(steel, 0.7));
            }
            Self::Feathered => {
                let green = Color32::from_rgb(52, 132, 78);
                pen.moved(-0.45, -0.55).turned(-0.6).fill(oval((0.0, 0.0), (0.13, 0.5)), RED);
                pen.outlined([(-0.8, 0.12), (-0.1, -0.68), (1.05, 0.08)], green, EDGE, darker(green, 0.5));
            }
        }
    }
}
