//! The grass, and what grows on it.

use super::{
    PINK, RED, SHADOW, YELLOW,
    pen::{Pen, around, darker, lighter, oval, swing},
};
use eframe::egui::{Color32, Painter, Rect};
use fastrand::Rng;

const GRASS: Color32 = Color32::from_rgb(166, 214, 130);
const BLADE: Color32 = Color32::from_rgb(118, 182, 102);
const FOLIAGE: Color32 = Color32::from_rgb(84, 158, 100);
/// The same meadow grows in every frame.
const SEED: u64 = 11;

/// Fills `rect` with a meadow, for creatures that are `size` wide. A hedge takes about 0.7 × `size` at the top, and
/// a tree stands in each top corner.
pub fn ground(painter: &Painter, rect: Rect, size: f32, time: f32) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0.0, GRASS);
    let size = size.max(rect.width() / 100.0).max(1.0);
    let pen = Pen::new(&painter, rect.min, size);
    let (width, height) = (rect.width() / size, rect.height() / size);
    let mut random = Rng::with_seed(SEED);
    let somewhere = |random: &mut Rng| pen.moved(random.f32() * width, random.f32() * height);

    for index in 0..26 {
        let tint = if index % 2 == 0 { Color32::from_rgb(214, 236, 150) } else { BLADE };
        let patch = somewhere(&mut random).scaled(0.8 + 1.4 * random.f32());
        for reach in [1.0, 0.8] {
            patch.fill(oval((0.0, 0.0), (reach, 0.45 * reach)), tint.gamma_multiply(0.08));
        }
    }
    for _ in 0..110 {
        let tuft = somewhere(&mut random).scaled(0.1 + 0.08 * random.f32());
        let wind = 0.12 * swing(time + random.f32(), 0.35);
        for (x, length) in [(-0.45, 0.75), (0.0, 1.1), (0.45, 0.8)] {
            tuft.moved(0.6 * x, 0.0).turned(x + wind).fill([(-0.16, 0.0), (0.0, -length), (0.16, 0.0)], BLADE);
        }
    }
    for petals in [Color32::WHITE, lighter(PINK, 0.3), Color32::WHITE, Color32::from_rgb(200, 180, 250)].repeat(4) {
        let bed = somewhere(&mut random);
        for index in 0..random.usize(1..=3) {
            let place = bed.moved(0.28 * index as f32, 0.4 * random.f32()).scaled(0.05 + 0.02 * random.f32());
            flower(place.turned(0.12 * swing(time + random.f32(), 0.35)), petals);
        }
    }
    for (y, color) in [(0.05, darker(FOLIAGE, 0.14)), (0.3, FOLIAGE)] {
        for index in 0..=(width / 1.1) as usize + 1 {
            let place = pen.moved(index as f32 * 1.1 + 0.5 * random.f32() - 2.0 * y, y + 0.12 * random.f32());
            bush(place.scaled(0.36 + 0.14 * random.f32()), color, (random.f32() < 0.3).then_some(Color32::WHITE));
        }
    }
    tree(pen.moved(0.9, 1.9), time);
    tree(pen.moved(width - 0.8, 1.6).stretched(-0.85, 0.85), time + 1.0);
    for (x, scale) in [(0.2, 0.6), (1.2, 0.4), (width - 0.3, 0.55)] {
        bush(pen.moved(x, height - 0.05).scaled(scale), FOLIAGE, Some(PINK));
    }
}

fn flower(pen: Pen, petals: Color32) {
    pen.line([(0.0, 0.0), (0.0, -2.4)], 0.35, BLADE);
    (0..5).for_each(|petal| pen.dot(around((0.0, -2.6), (0.85, 0.85), petal as f32 / 5.0 - 0.25), 0.62, petals));
    pen.dot((0.0, -2.6), 0.55, darker(YELLOW, 0.05));
}

fn bush(pen: Pen, color: Color32, fruit: Option<Color32>) {
    pen.fill(oval((0.0, 0.62), (1.6, 0.35)), SHADOW.gamma_multiply(0.6));
    crown(pen, color, fruit);
}

fn crown(pen: Pen, color: Color32, fruit: Option<Color32>) {
    let clumps = [(-0.85, 0.12, 0.62), (0.85, 0.12, 0.62), (-0.35, -0.35, 0.7), (0.4, -0.3, 0.66), (0.0, 0.2, 0.62)];
    clumps.into_iter().for_each(|(x, y, radius)| pen.dot((x, y), radius, darker(color, 0.12)));
    clumps.into_iter().for_each(|(x, y, radius)| pen.dot((x - 0.03, y - 0.09), radius - 0.09, color));
    for (x, y) in [(-0.5, -0.6), (0.35, -0.5), (-1.0, -0.1)] {
        pen.fill(oval((x, y), (0.24, 0.14)), lighter(color, 0.14));
    }
    if let Some(fruit) = fruit {
        for place in [(-0.8, 0.25), (-0.2, -0.25), (0.25, 0.35), (0.85, -0.05)] {
            pen.dot(place, 0.1, fruit);
        }
    }
}

fn tree(pen: Pen, time: f32) {
    let bark = Color32::from_rgb(150, 108, 76);
    pen.fill(oval((0.0, 0.0), (1.1, 0.26)), SHADOW);
    let trunk = [(-0.15, -1.0), (0.15, -1.0), (0.24, 0.0), (0.0, 0.06), (-0.24, 0.0)];
    pen.outlined(trunk, bark, 0.03, darker(bark, 0.35));
    crown(
        pen.turned(0.012 * swing(time, 0.25)).moved(0.0, -1.3).scaled(0.9),
        Color32::from_rgb(108, 182, 104),
        Some(RED),
    );
}
