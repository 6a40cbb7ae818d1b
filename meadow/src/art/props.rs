//! Things that lie on the grass.

use super::{
    RED, SHADOW, WATER,
    pen::{Pen, curve, darker, lighter, oval, stream},
};
use eframe::egui::{Color32, Painter, Pos2, Vec2};

const LEAF: Color32 = Color32::from_rgb(78, 160, 84);

/// Draws an apple, `size` wide, that rests on `base`. `eaten` runs from 0 for a whole one to 1 for a core.
pub fn apple(painter: &Painter, base: Pos2, size: f32, eaten: f32) {
    let ground = Pen::new(painter, base, size / 2.0);
    ground.fill(oval((0.0, 0.0), (0.95, 0.3)), SHADOW);
    let (pen, edge, flesh) = (ground.moved(0.0, -0.9), darker(RED, 0.5), Color32::from_rgb(255, 244, 206));
    // The left half goes first.
    let halves = || pen.both_sides().into_iter().zip([eaten <= 0.05, eaten <= 0.55]);
    let whole = || halves().filter_map(|(side, is_whole)| is_whole.then_some(side));
    whole().for_each(|side| side.fill(oval((0.3, 0.0), (0.8, 1.0)), edge));
    if eaten > 0.05 {
        pen.outlined(oval((0.0, 0.0), (0.34, 0.8)), flesh, 0.08, darker(flesh, 0.4));
        for y in [-0.7, 0.7] {
            pen.outlined(oval((0.0, y), (0.58, 0.24)), RED, 0.1, edge);
        }
    }
    whole().for_each(|side| side.fill(oval((0.3, 0.0), (0.7, 0.9)), RED));
    if eaten > 0.05 {
        [-0.28, 0.0, 0.28].into_iter().for_each(|y| pen.dot((-0.14, y), 0.32, flesh));
        pen.fill(oval((-0.05, 0.0), (0.08, 0.15)), edge);
    }
    if eaten <= 0.55 {
        pen.moved(0.55, -0.35).turned(-0.4).fill(oval((0.0, 0.0), (0.13, 0.26)), lighter(RED, 0.65));
    }
    pen.line(curve((0.0, -0.7), (-0.02, -1.1), (-0.2, -1.3)), 0.16, Color32::from_rgb(112, 74, 48));
    pen.moved(0.38, -1.15).turned(-0.45).outlined(oval((0.0, 0.0), (0.38, 0.18)), LEAF, 0.06, darker(LEAF, 0.4));
}

/// Draws a puddle whose water reaches `radii` from its centre, with ripples, a lily and reeds.
pub fn puddle(painter: &Painter, centre: Pos2, radii: Vec2, time: f32) {
    let pen = Pen::new(painter, centre, radii.x);
    let flat = radii.y / radii.x;
    let shore = |scale: f32, y: f32| {
        (0..72).map(move |step| {
            let angle = step as f32 / 72.0 * std::f32::consts::TAU;
            let reach = scale * (1.0 + 0.04 * (3.0 * angle + 1.0).sin() + 0.012 * (5.0 * angle).sin());
            (reach * angle.cos(), y + reach * flat * angle.sin())
        })
    };
    pen.fill(shore(1.2, 0.01), Color32::from_rgb(146, 198, 118));
    pen.fill(shore(1.11, 0.01), Color32::from_rgb(226, 212, 160));
    pen.fill(shore(1.0, 0.0), darker(WATER, 0.16));
    pen.fill(shore(0.96, 0.04 * flat), WATER);
    pen.fill(shore(0.68, 0.08 * flat), lighter(WATER, 0.16));
    for (x, y, delay) in [(-0.3, 0.15, 0.0), (0.35, -0.2, 1.1)] {
        for age in stream(time + delay, 0.25, 2) {
            let reach = 0.04 + 0.36 * age;
            pen.ring((x, y * flat), (reach, reach * flat), 0.016, Color32::WHITE.gamma_multiply(0.8 - 0.8 * age));
        }
    }
    let lily = pen.moved(0.45, 0.4 * flat + 0.008 * time.sin());
    lily.outlined(oval((0.0, 0.0), (0.16, 0.08)), lighter(LEAF, 0.15), 0.012, LEAF);
    for angle in [-1.0, 1.0, -0.5, 0.5, 0.0] {
        lily.turned(angle).fill(oval((0.0, -0.05), (0.025, 0.055)), lighter(super::PINK, 0.7 - 0.5 * f32::abs(angle)));
    }
    for (index, height) in [0.36, 0.5, 0.42].into_iter().enumerate() {
        let spread = index as f32 - 1.0;
        let reed = pen.moved(-0.78 + 0.07 * spread, -0.62 * flat).turned(0.16 * spread + 0.04 * (time + spread).sin());
        reed.line([(0.0, 0.0), (0.0, -height)], 0.02, LEAF);
        reed.line([(0.0, 0.04 - height), (0.0, 0.13 - height)], 0.055, Color32::from_rgb(140, 94, 62));
    }
    for (x, y, size) in [(0.92, -0.62, 0.1), (1.04, -0.42, 0.06), (-0.7, 0.9, 0.07)] {
        let stone = Color32::from_rgb(196, 198, 200);
        pen.outlined(oval((x, y * flat), (size, size * 0.65)), stone, 0.012, darker(stone, 0.3));
    }
}
