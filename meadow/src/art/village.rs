//! The village's buildings and goods. Each stands on `base`, and `metre` is the scale.

use super::{
    INK, RED, SHADOW, WATER,
    pen::{Pen, Point, arc, darker, lighter, oval},
};
use eframe::egui::{Color32, Painter, Pos2};

const WOOD: Color32 = Color32::from_rgb(186, 138, 94);
const CREAM: Color32 = Color32::from_rgb(255, 246, 224);
const GOLD: Color32 = Color32::from_rgb(252, 206, 84);
const EDGE: f32 = 0.035;

/// What a stall sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wares {
    Bread,
    Apples,
    Cheese,
}

impl Wares {
    /// As it is said in a line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bread => "the bread",
            Self::Apples => "the apples",
            Self::Cheese => "the cheese",
        }
    }

    fn color(self) -> Color32 {
        match self {
            Self::Bread => Color32::from_rgb(96, 150, 214),
            Self::Apples => lighter(RED, 0.15),
            Self::Cheese => Color32::from_rgb(240, 160, 60),
        }
    }

    fn draw(self, pen: Pen) {
        match self {
            Self::Bread => {
                let crust = Color32::from_rgb(222, 160, 84);
                solid(pen, arc((0.0, 0.0), (0.25, 0.28), 0.5, 1.0), crust);
                [-0.1, 0.02, 0.13].into_iter().for_each(|x| pen.line([(x, -0.19), (x - 0.04, -0.1)], 0.03, CREAM));
            }
            Self::Apples => {
                for centre in [(-0.12, -0.11), (0.12, -0.11), (0.0, -0.28)] {
                    solid(pen, oval(centre, (0.12, 0.11)), RED);
                }
            }
            Self::Cheese => {
                solid(pen, [(-0.24, 0.0), (-0.24, -0.14), (0.22, -0.32), (0.22, 0.0)], GOLD);
                [(-0.08, -0.08), (0.1, -0.16)].into_iter().for_each(|hole| pen.dot(hole, 0.04, darker(GOLD, 0.25)));
            }
        }
    }
}

fn solid(pen: Pen, points: impl IntoIterator<Item = Point>, color: Color32) {
    pen.outlined(points, color, EDGE, darker(color, 0.5));
}

fn block((left, top): Point, (right, bottom): Point) -> [Point; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
}

/// Draws one piece of a stall's wares.
pub fn wares(painter: &Painter, base: Pos2, metre: f32, wares: Wares) {
    wares.draw(Pen::new(painter, base, metre));
}

/// Draws trodden ground around `centre`, with a lane to each of `ends`.
pub fn square(painter: &Painter, centre: Pos2, ends: &[Pos2], metre: f32) {
    for (extra, color) in [(0.12, Color32::from_rgb(196, 214, 144)), (0.0, Color32::from_rgb(230, 216, 168))] {
        let pen = Pen::new(painter, centre, metre);
        for end in ends.iter().map(|end| (*end - centre) / metre) {
            pen.line([(0.0, 0.0), (end.x, end.y)], 0.9 + 2.0 * extra, color);
        }
        pen.fill(oval((0.0, 0.0), (3.2 + extra, 1.9 + extra)), color);
    }
}

/// Draws a cottage, about 2.6 wide and 2.2 high.
pub fn house(painter: &Painter, base: Pos2, metre: f32, roof: Color32) {
    let pen = Pen::new(painter, base, metre);
    pen.fill(oval((0.0, 0.0), (1.45, 0.2)), SHADOW);
    solid(pen, block((0.5, -2.2), (0.78, -1.6)), Color32::from_rgb(190, 180, 172));
    solid(pen, block((-1.1, -1.15), (1.1, 0.0)), CREAM);
    solid(pen, [(-1.32, -1.05), (-0.85, -1.95), (0.85, -1.95), (1.32, -1.05)], roof);
    solid(pen, block((-0.7, -0.82), (-0.22, 0.0)), WOOD);
    pen.dot((-0.32, -0.4), 0.035, INK);
    solid(pen, block((0.2, -0.82), (0.75, -0.36)), lighter(WATER, 0.4));
    pen.line([(0.475, -0.8), (0.475, -0.38)], EDGE, darker(WATER, 0.4));
}

/// Draws a market stall, about 2 wide and 1.9 high.
pub fn stall(painter: &Painter, base: Pos2, metre: f32, wares: Wares) {
    let pen = Pen::new(painter, base, metre);
    pen.fill(oval((0.0, 0.0), (1.15, 0.2)), SHADOW);
    pen.both_sides().into_iter().for_each(|side| solid(side, block((0.8, -1.5), (0.9, 0.0)), darker(WOOD, 0.15)));
    solid(pen, block((-0.92, -0.58), (0.92, -0.04)), WOOD);
    pen.line([(-0.9, -0.31), (0.9, -0.31)], 0.025, darker(WOOD, 0.3));
    [-0.52, 0.0, 0.52].into_iter().for_each(|x| wares.draw(pen.moved(x, -0.6)));
    for stripe in 0..7 {
        let (left, color) = (stripe as f32 * 0.3 - 1.05, if stripe % 2 == 0 { wares.color() } else { CREAM });
        pen.dot((left + 0.15, -1.42), 0.15, darker(color, 0.08));
        pen.fill([(0.82 * left, -1.9), (0.82 * (left + 0.3), -1.9), (left + 0.3, -1.42), (left, -1.42)], color);
    }
}

/// Draws a well, about 1.5 wide and 1.8 high.
pub fn well(painter: &Painter, base: Pos2, metre: f32) {
    let (pen, stone) = (Pen::new(painter, base, metre), Color32::from_rgb(196, 198, 204));
    pen.fill(oval((0.0, 0.04), (0.85, 0.24)), SHADOW);
    solid(pen, arc((0.0, -0.08), (0.6, 0.2), 0.0, 0.5).chain([(-0.6, -0.55), (0.6, -0.55)]), stone);
    solid(pen, oval((0.0, -0.55), (0.6, 0.2)), lighter(stone, 0.3));
    pen.fill(oval((0.0, -0.55), (0.44, 0.12)), darker(WATER, 0.25));
    pen.both_sides().into_iter().for_each(|side| solid(side, block((0.48, -1.35), (0.57, -0.5)), WOOD));
    pen.line([(0.0, -1.3), (0.0, -1.0)], 0.03, INK);
    solid(pen, [(-0.13, -1.02), (0.13, -1.02), (0.1, -0.82), (-0.1, -0.82)], WOOD);
    solid(pen, [(-0.78, -1.3), (0.0, -1.8), (0.78, -1.3)], Color32::from_rgb(206, 112, 88));
}

/// Draws a bed of cabbages, about 2 wide.
pub fn garden(painter: &Painter, base: Pos2, metre: f32) {
    let (pen, leaf) = (Pen::new(painter, base, metre), Color32::from_rgb(132, 200, 116));
    solid(pen, [(-0.9, -0.6), (0.9, -0.6), (1.05, 0.2), (-1.05, 0.2)], darker(WOOD, 0.25));
    for (y, gap) in [(-0.42, 0.42), (-0.04, 0.47)] {
        for column in [-1.5, -0.5, 0.5, 1.5] {
            solid(pen, oval((column * gap, y), (0.17, 0.14)), leaf);
            pen.dot((column * gap, y - 0.02), 0.07, lighter(leaf, 0.45));
        }
    }
}

/// Draws a soldier's tent, about 2.2 wide and 2 high.
pub fn tent(painter: &Painter, base: Pos2, metre: f32) {
    let (pen, canvas) = (Pen::new(painter, base, metre), Color32::from_rgb(214, 218, 226));
    pen.fill(oval((0.0, 0.0), (1.3, 0.2)), SHADOW);
    pen.line([(0.0, -1.4), (0.0, -2.0)], 0.05, darker(WOOD, 0.3));
    pen.fill([(0.0, -2.0), (0.5, -1.85), (0.0, -1.7)], RED);
    solid(pen, [(-1.1, 0.0), (0.0, -1.5), (1.1, 0.0)], canvas);
    pen.fill([(-0.35, 0.0), (0.0, -0.95), (0.35, 0.0)], darker(canvas, 0.7));
}
