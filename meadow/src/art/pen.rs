//! Draws in a figure's own units, so that the figure can be moved, mirrored, squashed and turned as a whole.

use super::INK;
use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, lerp, vec2};
use std::f32::consts::TAU;

/// Rightward and downward, in the pen's units.
pub type Point = (f32, f32);

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    painter: &'a Painter,
    origin: Pos2,
    right: Vec2,
    down: Vec2,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, origin: Pos2, unit: f32) -> Self {
        Self { painter, origin, right: vec2(unit, 0.0), down: vec2(0.0, unit) }
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self { origin: self.on_screen((x, y)), ..self }
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self { right: self.right * x, down: self.down * y, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }

    /// Turned clockwise, in radians.
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { right: self.right * cos + self.down * sin, down: self.down * cos - self.right * sin, ..self }
    }

    /// This pen and its mirror image, for things that come in pairs.
    pub fn both_sides(self) -> [Self; 2] {
        [self.stretched(-1.0, 1.0), self]
    }

    /// Fills a convex shape.
    pub fn fill(self, points: impl IntoIterator<Item = Point>, color: Color32) {
        self.outlined(points, color, 0.0, Color32::TRANSPARENT);
    }

    /// Fills a convex shape and draws its edge.
    pub fn outlined(self, points: impl IntoIterator<Item = Point>, color: Color32, width: f32, edge: Color32) {
        let mut points = self.path(points);
        // egui smooths the edges of clockwise shapes only.
        let twice_area: f32 =
            points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - b.x * a.y).sum();
        if twice_area < 0.0 {
            points.reverse();
        }
        self.painter.add(Shape::convex_polygon(points, color, self.stroke(width, edge)));
    }

    pub fn dot(self, centre: Point, radius: f32, color: Color32) {
        self.painter.circle_filled(self.on_screen(centre), radius * self.down.length(), color);
    }

    /// A line with round ends.
    pub fn line(self, points: impl IntoIterator<Item = Point>, width: f32, color: Color32) {
        let (points, stroke) = (self.path(points), self.stroke(width, color));
        // The ends would show through a translucent line.
        for end in [points.first(), points.last()].into_iter().flatten().filter(|_| color.is_opaque()) {
            self.painter.circle_filled(*end, stroke.width / 2.0, color);
        }
        self.painter.line(points, stroke);
    }

    pub fn ring(self, centre: Point, radii: Point, width: f32, color: Color32) {
        self.painter.add(Shape::closed_line(self.path(oval(centre, radii)), self.stroke(width, color)));
    }

    pub fn heart(self, color: Color32) {
        self.fill([(-0.88, 0.02), (0.0, -0.4), (0.88, 0.02), (0.0, 0.95)], color);
        self.both_sides().into_iter().for_each(|side| side.dot((0.46, -0.36), 0.56, color));
    }

    pub fn star(self, color: Color32) {
        for point in 0..5 {
            self.turned(point as f32 * TAU / 5.0).fill([(0.0, -1.0), (0.36, -0.2), (0.0, 0.2), (-0.36, -0.2)], color);
        }
    }

    pub fn droplet(self) {
        let points = arc((0.0, 0.0), (1.0, 1.0), -0.08, 0.58).chain([(0.0, -2.0)]);
        self.outlined(points, Color32::from_rgb(214, 242, 255), 0.3, Color32::from_rgb(58, 134, 208));
    }

    fn on_screen(self, (x, y): Point) -> Pos2 {
        self.origin + self.right * x + self.down * y
    }

    fn path(self, points: impl IntoIterator<Item = Point>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.on_screen(point)).collect()
    }

    fn stroke(self, width: f32, color: Color32) -> Stroke {
        Stroke::new(width * self.down.length(), color)
    }
}

pub fn oval(centre: Point, radii: Point) -> impl Iterator<Item = Point> {
    (0..48).map(move |step| around(centre, radii, step as f32 / 48.0))
}

/// Part of an oval, between two shares of a clockwise turn that starts on the right.
pub fn arc(centre: Point, radii: Point, from: f32, to: f32) -> impl Iterator<Item = Point> {
    (0..=16).map(move |step| around(centre, radii, lerp(from..=to, step as f32 / 16.0)))
}

/// A line from one point to another that bends toward `pull`.
pub fn curve(from: Point, pull: Point, to: Point) -> impl Iterator<Item = Point> {
    (0..=10).map(move |step| {
        let t = step as f32 / 10.0;
        let mix = |a: f32, b: f32, c: f32| lerp(lerp(a..=b, t)..=lerp(b..=c, t), t);
        (mix(from.0, pull.0, to.0), mix(from.1, pull.1, to.1))
    })
}

pub fn around(centre: Point, radii: Point, turn: f32) -> Point {
    let (sin, cos) = (turn * TAU).sin_cos();
    (centre.0 + radii.0 * cos, centre.1 + radii.1 * sin)
}

/// Swings between -1 and 1, `rate` times a second.
pub fn swing(time: f32, rate: f32) -> f32 {
    (time * rate * TAU).sin()
}

/// `count` evenly spaced ages that each run from 0 to 1, `rate` times a second.
pub fn stream(time: f32, rate: f32, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (time * rate + index as f32 / count as f32).rem_euclid(1.0))
}

pub fn darker(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(INK, amount)
}

pub fn lighter(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::WHITE, amount)
}
