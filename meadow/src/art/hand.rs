//! The player's gloved hand.

use super::{
    INK,
    pen::{Pen, Point, swing},
};
use eframe::egui::{Color32, Painter, Pos2};

/// What the hand is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Open,
    Petting,
    Hitting,
}

/// Each is a thick line: its ends and its width.
type Limbs = [(Point, Point, f32); 6];

const OPEN: Limbs = [
    ((0.0, 0.15), (0.0, 0.3), 1.0),
    ((-0.3, 0.35), (-0.78, 0.0), 0.3),
    ((-0.28, 0.0), (-0.42, -0.72), 0.29),
    ((-0.02, 0.0), (-0.06, -0.86), 0.29),
    ((0.2, 0.0), (0.3, -0.76), 0.29),
    ((0.36, 0.15), (0.62, -0.45), 0.26),
];
const FIST: Limbs = [
    ((0.0, 0.1), (0.0, 0.25), 1.05),
    ((-0.35, 0.3), (-0.58, 0.02), 0.32),
    ((-0.36, 0.0), (-0.36, -0.36), 0.3),
    ((-0.1, 0.0), (-0.1, -0.43), 0.3),
    ((0.16, 0.0), (0.16, -0.41), 0.3),
    ((0.4, 0.1), (0.4, -0.31), 0.28),
];

/// Draws the hand, about `size` long, with its palm at `at`.
pub fn hand(painter: &Painter, at: Pos2, size: f32, hand: Hand, time: f32) {
    let pen = Pen::new(painter, at, size / 2.0);
    let (pen, limbs) = match hand {
        Hand::Open => (pen.turned(-0.3), OPEN),
        Hand::Petting => {
            let stroke = swing(time, 1.8);
            (pen.moved(0.3 * stroke, 0.0).turned(0.2 * stroke - 1.75).stretched(0.8, 1.0), OPEN)
        }
        Hand::Hitting => (pen.moved(0.0, -0.4 * swing(time, 2.0).abs()).turned(-2.7), FIST),
    };
    if hand == Hand::Hitting {
        for angle in [-1.0, -0.35, 0.35, 1.0] {
            pen.turned(angle).line([(0.0, -0.9), (0.0, -1.25)], 0.12, super::RED);
        }
    }
    for (extra, color) in [(0.15, INK), (0.0, Color32::WHITE)] {
        limbs.into_iter().for_each(|(from, to, width)| pen.line([from, to], width + extra, color));
    }
    if hand == Hand::Hitting {
        [-0.23, 0.03, 0.28].into_iter().for_each(|x| pen.line([(x, -0.48), (x, -0.18)], 0.05, INK));
    }
    for (width, color) in [(0.4, INK), (0.25, Color32::from_rgb(255, 196, 120))] {
        pen.line([(-0.3, 0.82), (0.3, 0.82)], width, color);
    }
}
