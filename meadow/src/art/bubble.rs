//! Words over a creature's head.

use super::{INK, pen::Pen};
use eframe::egui::{Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};
use std::f32::consts::FRAC_PI_2;

/// Whether words are said or thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bubble {
    Speech,
    Thought,
}

const PAPER: Color32 = Color32::from_rgb(255, 253, 244);
const EDGE: Color32 = Color32::from_rgb(150, 140, 136);

/// How far a bubble may move round its speaker, in radians, and in how many steps each way.
const FURTHEST: f32 = 2.0;
const STEPS: u8 = 40;

/// Draws a bubble at the edge of the circle in `speaker`, with letters `size` high. It goes on top, or as near the top
/// as it can while it stays in view and off the boxes in `clear`. Returns the box that holds the text.
pub fn bubble(painter: &Painter, speaker: Rect, size: f32, kind: Bubble, text: &str, clear: &[Rect]) -> Rect {
    // Whole sizes only, or resizing the window would fill the font atlas.
    let size = size.round().max(1.0);
    let words = painter.layout(text.to_owned(), FontId::proportional(size), INK, 14.0 * size);
    let extent = words.size() + vec2(1.3, 0.7) * size;
    let (tail, rounding) = if kind == Bubble::Speech { (0.55, 0.55) } else { (1.0, 0.95) };
    let rounding = (rounding * size).min(extent.min_elem() / 2.0);
    let rect = place(speaker.expand(tail * size), extent, painter.clip_rect().shrink(2.0), clear);
    painter.rect(rect, rounding, PAPER, Stroke::new(0.08 * size, EDGE), StrokeKind::Middle);
    // The tail leaves the rounded outline where that is nearest to the speaker.
    let core = rect.shrink(rounding);
    // Not `clamp`: rounding may leave a pill's core a hair less than empty, at which that panics.
    let inside = speaker.center().min(core.max).max(core.min);
    let way = (speaker.center() - inside).normalized();
    let pen = Pen::new(painter, inside + way * rounding, size).turned(way.angle() - FRAC_PI_2);
    match kind {
        Bubble::Speech => {
            pen.fill([(-0.42, -0.12), (0.42, -0.12), (0.0, tail)], PAPER);
            pen.line([(-0.35, 0.0), (0.0, tail), (0.35, 0.0)], 0.08, EDGE);
        }
        Bubble::Thought => {
            for (centre, radius) in [((0.15, 0.36), 0.24), ((-0.1, 0.85), 0.14)] {
                pen.dot(centre, radius + 0.07, EDGE);
                pen.dot(centre, radius, PAPER);
            }
        }
    }
    painter.galley(rect.center() - words.size() / 2.0, words, INK);
    rect
}

fn place(speaker: Rect, extent: Vec2, view: Rect, clear: &[Rect]) -> Rect {
    let at = |angle: f32| {
        let way = Vec2::angled(angle - FRAC_PI_2);
        let outward = (3.0 * way).clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
        let centre = speaker.center() + (way * speaker.size() + outward * extent) / 2.0;
        Rect::from_min_size((centre - extent / 2.0).min(view.max - extent).max(view.min), extent)
    };
    let covered = |rect: &Rect| -> f32 {
        clear.iter().map(|other| rect.intersect(*other)).filter(Rect::is_positive).map(|shared| shared.area()).sum()
    };
    let angles = (0..=STEPS).map(|step| FURTHEST * f32::from(step) / f32::from(STEPS));
    let places = angles.flat_map(|angle| [at(angle), at(-angle)]);
    places.min_by(|a, b| covered(a).total_cmp(&covered(b))).unwrap_or(speaker)
}

#[cfg(test)]
mod tests {
    use super::*;
    use eframe::egui::{Context, RawInput, pos2};

    #[test]
    fn a_bubble_of_any_size_stays_in_view() {
        let view = Rect::from_min_size(pos2(0.0, 0.0), vec2(900.0, 560.0));
        let mut output = Context::default().run_ui(RawInput { screen_rect: Some(view), ..Default::default() }, |ui| {
            for step in 0..500 {
                let along = step as f32 / 500.0;
                let speaker = Rect::from_center_size(view.lerp_inside(vec2(along, along)), Vec2::splat(70.0));
                for kind in [Bubble::Speech, Bubble::Thought] {
                    let rect = bubble(ui.painter(), speaker, 8.0 + (step % 20) as f32, kind, "Apple!", &[]);
                    assert!(view.contains_rect(rect), "{rect}");
                }
            }
        });
        output.textures_delta.clear();
    }

    #[test]
    fn a_bubble_is_on_top_unless_a_face_is_there() {
        let head = |x, y| Rect::from_center_size(pos2(x, y), Vec2::splat(60.0));
        let (speaker, extent) = (head(0.0, 0.0), vec2(100.0, 20.0));
        let alone = place(speaker, extent, Rect::EVERYTHING, &[]);
        assert!(alone.center().distance(pos2(0.0, -40.0)) < 0.01, "{alone}");
        for x in [-70.0, -20.0, 0.0, 20.0, 70.0] {
            let face = head(x, -60.0);
            assert!(alone.intersects(face));
            assert!(!place(speaker, extent, Rect::EVERYTHING, &[face]).intersect(face).is_positive(), "{x}");
        }
    }
}
