//! Words over a creature's head.

use super::{INK, pen::Pen};
use eframe::egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

/// Whether words are said or thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bubble {
    Speech,
    Thought,
}

const PAPER: Color32 = Color32::from_rgb(255, 253, 244);
const EDGE: Color32 = Color32::from_rgb(150, 140, 136);

/// Draws a bubble above `tip`, with letters `size` high, and keeps it in view. Returns the box that holds the text.
pub fn bubble(painter: &Painter, tip: Pos2, size: f32, kind: Bubble, text: &str) -> Rect {
    // Whole sizes only, or resizing the window would fill the font atlas.
    let size = size.round().max(1.0);
    let words = painter.layout(text.to_owned(), FontId::proportional(size), INK, 14.0 * size);
    let extent = words.size() + vec2(1.3, 0.7) * size;
    let tail = if kind == Bubble::Speech { 0.55 } else { 1.0 };
    let view = painter.clip_rect().shrink(2.0);
    let corner = (tip - vec2(extent.x / 2.0, extent.y + tail * size)).min(view.max - extent).max(view.min);
    let rect = Rect::from_min_size(corner, extent);
    let rounding = if kind == Bubble::Speech { 0.55 } else { 0.95 };
    painter.rect(rect, rounding * size, PAPER, Stroke::new(0.08 * size, EDGE), StrokeKind::Middle);
    let pen = Pen::new(painter, rect.center_bottom(), size);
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
