//! The cast around a ring, with arrows for their strongest feelings and for who has told whom.

use super::{Feeling, transcript};
use crate::prelude::*;
use affectgraph::lab::{Holder, Relationships, Rumour};
use egui::{Role, epaint::QuadraticBezierShape};
use std::f32::consts::TAU;

/// The most feelings that are drawn for each character, and the least share of the range that one needs.
const STRONGEST: (usize, f32) = (3, 0.04);
/// The real seconds that news takes along an arrow, and that a line stays in its bubble.
const TRAVEL_SECONDS: f64 = 1.2;
const BUBBLE_SECONDS: f64 = 4.0;
const MOST_BUBBLES: usize = 3;

struct Ring<'a> {
    painter: &'a Painter,
    palette: Palette,
    center: Pos2,
    places: Vec<Pos2>,
    radius: f32,
}

impl Ring<'_> {
    /// It bows to its right, so that the arrow that comes back lies beside it.
    fn curve(&self, from: usize, to: usize) -> QuadraticBezierShape {
        let (start, end) = (self.places[from], self.places[to]);
        let bend = start.lerp(end, 0.5).lerp(self.center, 0.25) + (end - start).rot90() * 0.08;
        let [start, end] = [start, end].map(|at| at + (bend - at).normalized() * (self.radius + 3.0));
        QuadraticBezierShape::from_points_stroke([start, bend, end], false, Color32::TRANSPARENT, Stroke::NONE)
    }

    fn arrow(&self, from: usize, to: usize, stroke: Stroke, is_dashed: bool) {
        let curve = self.curve(from, to);
        let points = Vec::from_iter((0..=20).map(|part| curve.sample(part as f32 / 20.0)));
        let (tip, back) = (points[20], (points[19] - points[20]).normalized() * (7.0 + stroke.width));
        self.painter.add(Shape::convex_polygon(
            vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45],
            stroke.color,
            Stroke::NONE,
        ));
        self.painter.extend(if is_dashed {
            Shape::dashed_line(&points, stroke, 7.0, 4.0)
        } else {
            vec![Shape::line(points, stroke)]
        });
    }

    fn is_under(&self, from: usize, to: usize, point: Pos2) -> bool {
        let curve = self.curve(from, to);
        (0..=60).any(|part| curve.sample(part as f32 / 60.0).distance(point) < 6.0)
    }

    fn bubble(&self, who: usize, text: &str) {
        let text = self.painter.layout(text.to_owned(), FontId::proportional(12.5), self.palette.text, 180.0);
        let inward = (self.center - self.places[who]).normalized();
        let middle = self.places[who] + inward * (self.radius + 14.0) + inward * text.size() * 0.6;
        let rect = Rect::from_center_size(middle, text.size() + vec2(14.0, 10.0));
        self.painter.line_segment([self.places[who] + inward * self.radius, middle], (1.0, self.palette.weak));
        self.painter.rect(rect, 7, self.palette.card, (1.0, self.palette.weak), egui::StrokeKind::Inside);
        self.painter.galley(middle - text.size() / 2.0, text, self.palette.text);
    }
}

/// Each character's strongest feelings, as who, toward whom and how much.
fn strongest(all: &Relationships, reach: f32) -> Vec<(usize, usize, f32)> {
    let of = |who: usize| {
        let felt = (0..all.subjects.len()).filter_map(|subject| Some((who, subject, all.value(who, subject)?)));
        let mut felt =
            Vec::from_iter(felt.filter(|(_, subject, value)| *subject != who && value.abs() >= STRONGEST.1 * reach));
        felt.sort_by(|a, b| b.2.abs().total_cmp(&a.2.abs()));
        felt.into_iter().take(STRONGEST.0)
    };
    (0..all.characters).flat_map(of).collect()
}

pub fn show(
    ui: &mut Ui,
    view: &View,
    actions: &mut Actions,
    feeling: &Feeling,
    all: &Relationships,
    rumour: Option<&Rumour>,
) {
    let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Network of {}", feeling.name)));
    let (painter, palette, count) = (&ui.painter_at(area), Palette::of(ui), all.subjects.len());
    let room = area.with_max_y(area.bottom() - 20.0).shrink2(vec2(80.0, 36.0));
    let reach_out = (room.size() / 2.0).max(Vec2::splat(20.0));
    let reach_out = vec2(reach_out.x.min(1.7 * reach_out.y), reach_out.y);
    let places = (0..count).map(|place| room.center() - Vec2::angled(TAU * place as f32 / count as f32) * reach_out);
    let radius = (TAU * reach_out.y / count as f32 / 3.0).clamp(4.0, 13.0);
    let ring = Ring { painter, palette, center: room.center(), places: places.collect(), radius };
    let (name, news) = (|at: usize| all.subjects[at].1.as_str(), palette.hue(Hue::YELLOW));

    let reach = feeling.reach(all.values.iter().copied());
    let felt = if feeling.states.is_empty() { strongest(all, reach) } else { Vec::new() };
    for &(who, subject, value) in &felt {
        let color = palette.change(value.into()).gamma_multiply(if rumour.is_some() { 0.3 } else { 0.8 });
        ring.arrow(who, subject, Stroke::new(1.0 + 2.5 * (value.abs() / reach).min(1.0), color), value < 0.0);
    }
    let holders = rumour.map_or(&[][..], |rumour| &rumour.holders);
    let pace = if view.sim.game.is_some() { 1.0 } else { view.sim.speed };
    for (holder, teller) in holders.iter().filter_map(|holder| Some((holder, holder.teller?))) {
        ring.arrow(teller, holder.who, Stroke::new(2.5, news), false);
        let along = (holder.age_seconds + view.sim.smooth_seconds() - view.sim.seconds()) / (TRAVEL_SECONDS * pace);
        let along = if view.sim.game.is_some() { holder.age_seconds / TRAVEL_SECONDS } else { along };
        if along < 1.0 {
            painter.circle(ring.curve(teller, holder.who).sample(along as f32), 6.0, news, (1.5, palette.canvas));
        }
    }
    for (at, place) in ring.places.iter().enumerate() {
        let holder = holders.iter().find(|holder| holder.who == at);
        let is_chosen = name(at) == view.sim.character_name();
        let rim = if is_chosen { Stroke::new(2.5, palette.text) } else { Stroke::new(1.0, palette.weak) };
        let (fill, rect) =
            (holder.map_or(palette.card, |_| news), Rect::from_center_size(*place, Vec2::splat(2.0 * radius)));
        painter.rect(rect, if at < all.characters { radius } else { 2.0 }, fill, rim, egui::StrokeKind::Inside);
        if holder.is_some_and(|holder| !holder.was_told) {
            painter.circle_filled(*place, radius * 0.35, palette.canvas);
        }
        let outward = (*place - ring.center).normalized();
        let text = truncated(painter, name(at), FontId::proportional(if count > 30 { 11.0 } else { 13.0 }), 74.0);
        painter.galley(
            *place + outward * (radius + 4.0) + (outward - Vec2::splat(1.0)) * text.size() / 2.0,
            text,
            palette.text,
        );
        let subject = ui.interact(rect.expand(3.0), response.id.with(at), Sense::click());
        let knows = holder.map(|holder| format!(", {}", how_known(all, holder))).unwrap_or_default();
        subject.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} in the network{knows}", name(at))));
        if at < all.characters && subject.on_hover_text(format!("{}{knows}\nClick to ask why.", name(at))).clicked() {
            let memory = holder.and_then(|holder| view.graph.node_at(holder.memory)).map(|(memory, _)| memory);
            let toward = felt.iter().find(|(who, ..)| *who == at).map(|(_, subject, _)| name(*subject));
            actions.ask_why(name(at), memory.unwrap_or(feeling.name), toward.filter(|_| memory.is_none()));
        }
    }
    let lines = transcript::lines(view, MOST_BUBBLES);
    for line in lines.iter().filter(|line| line.seconds_ago < BUBBLE_SECONDS * pace) {
        let is_last = lines.iter().rfind(|other| other.who == line.who).is_some_and(|last| std::ptr::eq(last, line));
        (0..count).find(|at| is_last && name(*at) == line.who).inspect(|at| ring.bubble(*at, line.text));
    }
    let legend = match rumour {
        Some(rumour) => {
            format!("{}: known to {} of {}. A dot marks who was there.", rumour.label, holders.len(), all.characters)
        }
        None if feeling.states.is_empty() => format!("Each character's strongest {}. Dashed is below 0.", feeling.name),
        None => "States have no arrows. The heat map shows them.".into(),
    };
    let legend = truncated(painter, &legend, FontId::proportional(12.5), area.width() - 16.0);
    painter.galley(area.left_bottom() + vec2(8.0, -20.0), legend, if rumour.is_some() { news } else { palette.weak });

    let hovered = response
        .hover_pos()
        .and_then(|point| felt.iter().find(|(who, subject, _)| ring.is_under(*who, *subject, point)));
    if let Some(&(who, subject, value)) = hovered {
        ring.arrow(who, subject, Stroke::new(3.0, palette.text), value < 0.0);
        let tip = format!(
            "{}'s {} toward {}: {}\nClick to ask why.",
            name(who),
            feeling.name,
            name(subject),
            feeling.text(value)
        );
        if response.on_hover_text_at_pointer(tip).clicked() {
            actions.ask_why(name(who), feeling.name, Some(name(subject)));
        }
    }
}

fn how_known(all: &Relationships, holder: &Holder) -> String {
    match (holder.was_told, holder.teller) {
        (false, _) => "who was there".into(),
        (true, Some(teller)) => format!("told by {}", all.subjects[teller].1),
        (true, None) => "told by someone else".into(),
    }
}
