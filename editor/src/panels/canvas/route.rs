//! The way of a wire between two cards, and around the others.

use super::occupied::OccupiedRects;
use crate::prelude::*;
use egui::epaint::CubicBezierShape;

const LANE: f32 = 26.0;

/// The room that a wire leaves between itself and a card. Two cards in a column are twice as far apart, and more.
const CLEARANCE: f32 = 4.0;
/// A wire that would need more detours than this, or that is longer, is left as it is.
const MOST_DETOURS: usize = 12;
const LONGEST_ROUTED: f32 = 6000.0;
/// How far above or below a card a way past it is looked for.
const FURTHEST_DETOUR: f32 = 260.0;
/// How far from its card a straight run passes, and how many gaps are tried for one.
const STUB: f32 = 20.0;
const MOST_GAPS: usize = 60;

/// The control points of cubic Bézier curves, each of which starts where the one before ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Route(pub Vec<Pos2>);

impl Route {
    /// The route of one of the `lanes` wires between two cards.
    pub fn between(from: Rect, to: Rect, lane: usize, lanes: usize) -> Self {
        let outward = lane as f32 * LANE;
        if from == to {
            let (top, lift) = (from.right_top() - vec2(40.0, 0.0), 40.0 + outward);
            let offsets = [vec2(14.0, 0.0), vec2(lift, -lift), vec2(-lift, -lift), vec2(-14.0, 0.0)];
            return Self(offsets.map(|offset| top + offset).into());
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
            return Self(vec![start, Pos2::new(bulge, start.y), Pos2::new(bulge, end.y), end]);
        };
        Self::level(start, end, aside)
    }

    /// A curve that is horizontal at both ends, and bowed up or down by `aside`.
    pub fn level(start: Pos2, end: Pos2, aside: f32) -> Self {
        let reach = (end.x - start.x) * 0.45;
        Self(vec![start, start + vec2(reach, aside), end + vec2(-reach, aside), end])
    }

    /// The same route, led through the gaps between the cards that it would cross. `spread`, from -1 to 1, keeps wires
    /// apart that share a gap.
    pub fn avoiding(self, cards: &OccupiedRects, spread: f32) -> Self {
        let (start, end, mut detours) = (self.start(), self.end(), MOST_DETOURS);
        let sides = [self.0[1].x - start.x, self.0[2].x - end.x].map(f32::signum);
        if start.distance(end) > LONGEST_ROUTED {
            return self;
        }
        let curved = if sides[0] == sides[1] { self } else { self.around(cards, spread, &mut detours) };
        let crosses = curved.curves().any(|curve| {
            let steps = (curve.windows(2).map(|it| it[0].distance(it[1])).sum::<f32>() / 6.0).max(4.0) as usize;
            let mut points = (1..steps).map(|step| sample(curve, step as f32 / steps as f32));
            points.any(|point| cards.touching(Rect::from_pos(point)).any(|card| card.shrink(1.0).contains(point)))
        });
        crosses.then(|| Self::through_gaps([start, end], sides, cards, spread)).flatten().unwrap_or(curved)
    }

    /// Straight runs beside the two cards and along a gap between others, for where no curve fits.
    fn through_gaps([start, end]: [Pos2; 2], sides: [f32; 2], cards: &OccupiedRects, spread: f32) -> Option<Self> {
        let span = Rect::from_two_pos(start, end).expand2(vec2(STUB, FURTHEST_DETOUR));
        let gaps =
            cards.touching(span).flat_map(|card| [card.top() - 1.5 * CLEARANCE, card.bottom() + 1.5 * CLEARANCE]);
        let mut heights =
            Vec::from_iter([end.y, start.y].into_iter().chain(gaps.map(|y| y + spread * 0.7 * CLEARANCE)));
        heights.sort_by_key(|y| ((y - start.y).abs() + (y - end.y).abs()) as i32);
        heights.dedup();
        let is_free = |run: &[Pos2]| !cards.touches(Rect::from_two_pos(run[0], run[1]).expand(1.0));
        let corners = heights.into_iter().take(MOST_GAPS).find_map(|y| {
            [STUB + 2.0 * CLEARANCE * spread, 1.5 * CLEARANCE].into_iter().find_map(|stub| {
                let (out, back) = (start.x + sides[0] * stub, end.x + sides[1] * stub);
                let corners = [pos2(out, start.y), pos2(out, y), pos2(back, y), pos2(back, end.y)];
                corners.windows(2).all(is_free).then_some(corners)
            })
        })?;
        let mut points = Vec::from_iter([start].into_iter().chain(corners).chain([end]));
        points.dedup();
        let mut route = vec![start];
        let mut go_to = |to: Pos2, by: Option<Pos2>| {
            let from = route[route.len() - 1];
            route.extend([by.unwrap_or(from.lerp(to, 0.33)), by.unwrap_or(from.lerp(to, 0.67)), to]);
        };
        for three in points.windows(3) {
            let cut = |toward: Pos2| three[1].lerp(toward, (3.0 * CLEARANCE / three[1].distance(toward)).min(0.45));
            go_to(cut(three[0]), None);
            go_to(cut(three[2]), Some(three[1]));
        }
        go_to(end, None);
        Some(Self(route))
    }

    fn around(self, cards: &OccupiedRects, spread: f32, detours: &mut usize) -> Self {
        let (start, end) = (self.start(), self.end());
        let across = egui::Rangef::new(start.x.min(end.x), start.x.max(end.x));
        // A card beside an end cannot be passed, since the wire has to be level there.
        let is_between = |card: &Rect| card.left() - CLEARANCE > across.min && card.right() + CLEARANCE < across.max;
        let hit = |point: Pos2| cards.touching(Rect::from_pos(point).expand(CLEARANCE / 2.0)).find(is_between);
        let segments = (start.distance(end) / 12.0).max(4.0) as usize;
        let Some(card) = self.points(segments).find_map(hit).filter(|_| *detours > 0) else { return self };
        *detours -= 1;
        let nearest = self
            .points(segments)
            .min_by(|a, b| (a.x - card.center().x).abs().total_cmp(&(b.x - card.center().x).abs()));
        let (wanted, passed) = (nearest.unwrap_or(start).y, card.x_range().expand(CLEARANCE));
        let column = cards.touching(Rect::from_x_y_ranges(passed, card.y_range().expand(FURTHEST_DETOUR)));
        let sides = column.flat_map(|card| [card.top() - 1.5 * CLEARANCE, card.bottom() + 1.5 * CLEARANCE]);
        let free = sides.filter(|y| !cards.touches(Rect::from_x_y_ranges(passed, y - CLEARANCE..=y + CLEARANCE)));
        let Some(y) = free.min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs())) else { return self };
        let mut ends = [passed.min, passed.max].map(|x| pos2(x, y + spread * 0.7 * CLEARANCE));
        if start.x > end.x {
            ends.reverse();
        }
        let mut route = Self::level(start, ends[0], 0.0).around(cards, spread, detours);
        route.0.extend(&Self::level(ends[0], ends[1], 0.0).0[1..]);
        route.0.extend(&Self::level(ends[1], end, 0.0).around(cards, spread, detours).0[1..]);
        route
    }

    pub fn start(&self) -> Pos2 {
        self.0[0]
    }

    pub fn end(&self) -> Pos2 {
        self.0[self.0.len() - 1]
    }

    fn curves(&self) -> impl Iterator<Item = [Pos2; 4]> {
        self.0.windows(4).step_by(3).map(|points| [points[0], points[1], points[2], points[3]])
    }

    /// A little more than its true length.
    pub fn length(&self) -> f32 {
        self.0.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    pub fn at(&self, along: f32) -> Pos2 {
        if let [a, b, c, d] = self.0[..] {
            return sample([a, b, c, d], along);
        }
        let chord = |curve: &[Pos2; 4]| curve[0].distance(curve[3]).max(1e-3);
        let mut left = along * self.curves().map(|curve| chord(&curve)).sum::<f32>();
        let inside = self.curves().find_map(|curve| {
            left -= chord(&curve);
            (left <= 0.0).then(|| sample(curve, 1.0 + left / chord(&curve)))
        });
        inside.unwrap_or(self.end())
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.0)
    }

    /// Points along it, with this many segments on each of its curves.
    pub fn points(&self, segments: usize) -> impl Iterator<Item = Pos2> {
        let rest = self
            .curves()
            .flat_map(move |curve| (1..=segments).map(move |at| sample(curve, at as f32 / segments as f32)));
        [self.start()].into_iter().chain(rest)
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

fn sample(curve: [Pos2; 4], along: f32) -> Pos2 {
    CubicBezierShape::from_points_stroke(curve, false, Color32::TRANSPARENT, Stroke::NONE).sample(along)
}
