//! The curve of a wire between two cards.

use crate::prelude::*;
use egui::epaint::CubicBezierShape;

const LANE: f32 = 26.0;

/// The control points of a cubic Bézier curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route(pub [Pos2; 4]);

impl Route {
    /// The route of one of the `lanes` wires between two cards.
    pub fn between(from: Rect, to: Rect, lane: usize, lanes: usize) -> Self {
        let outward = lane as f32 * LANE;
        if from == to {
            let (top, lift) = (from.right_top() - vec2(40.0, 0.0), 40.0 + outward);
            let offsets = [vec2(14.0, 0.0), vec2(lift, -lift), vec2(-lift, -lift), vec2(-14.0, 0.0)];
            return Self(offsets.map(|offset| top + offset));
        }
        let aside = (lane as f32 - (lanes - 1) as f32 / 2.0) * LANE;
        // Wires fan out along a card's side by where they come from, so that their ends do not pile up.
        let fan = ((to.center().y - from.center().y) / 30.0).clamp(-12.0, 12.0);
        let (leave, arrive) = (vec2(0.0, fan * 0.5 + aside * 0.25), vec2(0.0, aside * 0.25 - fan));
        let (start, end) = if to.left() > from.right() + 8.0 {
            (from.right_center() + leave, to.left_center() + arrive)
        } else if to.right() + 8.0 < from.left() {
            (from.left_center() + leave, to.right_center() + arrive)
        } else {
            let (start, end) = (from.right_center() + leave, to.right_center() + arrive);
            let bulge = start.x.max(end.x) + 46.0 + ((end.y - start.y).abs() * 0.2).min(90.0) + 3.0 * outward;
            return Self([start, Pos2::new(bulge, start.y), Pos2::new(bulge, end.y), end]);
        };
        Self::level(start, end, aside)
    }

    /// A curve that is horizontal at both ends, and bowed up or down by `aside`.
    pub fn level(start: Pos2, end: Pos2, aside: f32) -> Self {
        let reach = (end.x - start.x) * 0.45;
        Self([start, start + vec2(reach, aside), end + vec2(-reach, aside), end])
    }

    pub fn at(&self, along: f32) -> Pos2 {
        CubicBezierShape::from_points_stroke(self.0, false, Color32::TRANSPARENT, Stroke::NONE).sample(along)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.0)
    }

    pub fn points(&self, segments: usize) -> impl Iterator<Item = Pos2> {
        (0..=segments).map(move |index| self.at(index as f32 / segments as f32))
    }

    /// The distance from a point, if it is within `reach`.
    pub fn distance(&self, point: Pos2, reach: f32) -> Option<f32> {
        if !self.bounds().expand(reach).contains(point) {
            return None;
        }
        let to_segment = |(a, b): (Pos2, Pos2)| {
            let along = ((point - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
            point.distance(a.lerp(b, along))
        };
        Some(self.points(20).zip(self.points(20).skip(1)).map(to_segment).fold(f32::MAX, f32::min))
            .filter(|distance| *distance <= reach)
    }
}
