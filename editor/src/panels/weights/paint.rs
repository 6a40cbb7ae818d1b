//! Where the cells and headings lie, and how they look. Only those in view are drawn.

use super::table::{Cell, Cursor, Heading, Table};
use crate::{nodes::paint_kind, prelude::*};
use egui::{Galley, StrokeKind, epaint::TextShape};
use std::{ops::Range, sync::Arc};

const ROW_HEIGHT: f32 = 22.0;
/// Column names rise at this angle, in radians.
const SLANT: f32 = 0.7;
const LONGEST_ROW_NAME: f32 = 190.0;
const LONGEST_COLUMN_NAME: f32 = 125.0;
const ICON_ROOM: f32 = 24.0;

#[derive(Clone, Copy)]
pub struct Geometry {
    /// The row headings' width and the column headings' height.
    pub corner: Vec2,
    pub cell: Vec2,
    /// The room past a cell for its slanted name and the scroll bars.
    pub margin: Vec2,
    pub size: Vec2,
    /// Where everything starts on screen, which moves as it scrolls.
    pub origin: Pos2,
    pub view: Rect,
}

fn name(painter: &Painter, text: &str, width: f32) -> Arc<Galley> {
    truncated(painter, text, FontId::proportional(13.0), width)
}

/// Measuring every name of a huge graph would be slow, and its first hundred are a fair sample.
fn widest(painter: &Painter, headings: &[Heading], limit: f32) -> f32 {
    let widths = headings.iter().take(100).map(|heading| name(painter, &heading.name, limit).size().x);
    widths.fold(if headings.len() > 100 { limit } else { 40.0 }, f32::max).ceil() + 1.0
}

impl Geometry {
    pub fn new(painter: &Painter, table: &Table, view: Rect) -> Self {
        let slanted = widest(painter, &table.columns, LONGEST_COLUMN_NAME) * Vec2::angled(SLANT);
        let corner = vec2(widest(painter, &table.rows, LONGEST_ROW_NAME) + ICON_ROOM + 12.0, slanted.y + 36.0).round();
        let counts = vec2(table.columns.len() as f32, table.rows.len() as f32);
        let width = ((view.width() - corner.x - slanted.x) / counts.x).floor().clamp(44.0, 72.0);
        let cell = vec2(width, ROW_HEIGHT);
        let margin = vec2((slanted.x - width / 2.0).max(0.0) + 12.0, 12.0);
        Self { corner, cell, margin, size: corner + cell * counts + margin, origin: view.min, view }
    }

    pub fn body(&self) -> Rect {
        Rect::from_min_max(self.view.min + self.corner, self.view.max)
    }

    pub fn rect(&self, at: Cell) -> Rect {
        Rect::from_min_size(self.origin + self.corner + self.cell * vec2(at.column as f32, at.row as f32), self.cell)
    }

    /// The cell at a point, which may lie past the last row or column.
    pub fn at(&self, point: Pos2) -> Cell {
        let cells = (point - self.origin - self.corner) / self.cell;
        Cell { row: cells.y as usize, column: cells.x as usize }
    }

    /// The column whose slanted name is at a point above the cells.
    pub fn column_under(&self, point: Pos2) -> usize {
        let rise = (self.body().top() - 18.0 - point.y).max(0.0);
        self.at(point - vec2(rise / SLANT.tan(), 0.0)).column
    }

    fn visible(&self, table: &Table) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.at(self.body().min), table.clamp(self.at(self.view.max)));
        (first.row..last.row + 1, first.column..last.column + 1)
    }
}

/// The colour of a weight, from -1 for the lowest to 1 for the highest. The root keeps small weights visible.
pub fn heat(palette: &Palette, share: f32) -> Color32 {
    let hue = if share < 0.0 { palette.lowers } else { palette.raises };
    palette.card.lerp_to_gamma(hue, share.abs().min(1.0).sqrt())
}

fn number(weight: f64, width: f32) -> String {
    let rounded = |digits: usize| format!("{weight:.digits$e}").parse().map(short_number).unwrap_or_default();
    let fitting = (0..4).rev().map(rounded).find(|text| text.len() as f32 * 6.4 < width - 2.0);
    fitting.unwrap_or_else(|| format!("{weight:.0e}")).replace('-', "−")
}

pub fn cells(painter: &Painter, palette: &Palette, table: &Table, geometry: &Geometry, cursor: Cursor) {
    let painter = painter.with_clip_rect(geometry.body());
    let (rows, columns) = geometry.visible(table);
    let blank = palette.canvas.lerp_to_gamma(palette.card, if palette.dark { 0.6 } else { 0.8 });
    for at in rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column })) {
        let whole = geometry.rect(at);
        let rect = Rect::from_min_max(whole.min + Vec2::splat(1.0), whole.max);
        if let Some(link) = table.link(at) {
            let distance = link.edge.weight - link.edge.kind.neutral_weight();
            let fill = heat(palette, (distance / table.columns[at.column].reach.max(f64::MIN_POSITIVE)) as f32);
            painter.rect_filled(rect, 2, fill);
            let text = number(link.edge.weight, rect.width());
            painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(12.0), ink_on(fill));
            if link.edge.curve.is_some() {
                let mark = [vec2(-6.0, 0.0), Vec2::ZERO, vec2(0.0, 6.0)].map(|offset| rect.right_top() + offset);
                painter.add(Shape::convex_polygon(mark.to_vec(), ink_on(fill), Stroke::NONE));
            }
        } else if table.refusal(at).is_some() {
            for part in 0..4 {
                let ends =
                    [(part as f32, 1.0), (part as f32 + 1.0, 0.0)].map(|(x, y)| whole.lerp_inside(vec2(x / 4.0, y)));
                painter.line_segment(ends, Stroke::new(1.0, palette.line.gamma_multiply(0.6)));
            }
        } else {
            let in_line = at.row == cursor.at.row || at.column == cursor.at.column;
            painter.rect_filled(rect, 2, blank.lerp_to_gamma(palette.text, if in_line { 0.05 } else { 0.0 }));
        }
    }
    if cursor.at != cursor.anchor {
        let range = geometry.rect(cursor.first()).union(geometry.rect(cursor.last()));
        let fill = palette.accent.gamma_multiply(0.14);
        painter.rect(range, 2, fill, Stroke::new(1.0, palette.accent), StrokeKind::Inside);
    }
    painter.rect_stroke(geometry.rect(cursor.at), 2, Stroke::new(2.0, palette.text), StrokeKind::Inside);
}

pub fn headings(painter: &Painter, palette: &Palette, table: &Table, geometry: &Geometry, cursor: Cursor) {
    let (view, body) = (geometry.view, geometry.body());
    let (rows, columns) = geometry.visible(table);
    let ink = |selected| if selected { palette.accent } else { palette.text };
    let (left, top) = (view.with_min_y(body.top()).with_max_x(body.left()), view.with_max_y(body.top()));
    for strip in [left, top] {
        painter.rect_filled(strip, 0, palette.panel);
    }
    let side = painter.with_clip_rect(left);
    for row in rows {
        let (heading, y) = (&table.rows[row], geometry.rect(Cell { row, column: 0 }).center().y);
        paint_kind(&side, heading.kind, pos2(view.left() + 14.0, y), 4.5, palette.kind(heading.kind));
        let text = name(painter, &heading.name, LONGEST_ROW_NAME);
        let at = pos2(view.left() + ICON_ROOM + 2.0, (y - text.size().y / 2.0).round());
        side.galley(at, text, ink(cursor.rows().contains(&row)));
    }
    let above = painter.with_clip_rect(top.with_min_x(body.left()));
    for column in columns {
        let (heading, x) = (&table.columns[column], geometry.rect(Cell { row: 0, column }).center().x);
        paint_kind(&above, heading.kind, pos2(x, body.top() - 9.0), 4.5, palette.kind(heading.kind));
        let text = name(painter, &heading.name, LONGEST_COLUMN_NAME);
        let color = ink(cursor.columns().contains(&column));
        above.add(TextShape::new(pos2(x - 8.0, body.top() - 27.0), text, color).with_angle(-SLANT));
    }
    let small = FontId::proportional(11.5);
    painter.text(pos2(view.left() + 9.0, body.top() - 4.0), Align2::LEFT_BOTTOM, "FROM", small.clone(), palette.weak);
    painter.text(body.min - vec2(8.0, 24.0), Align2::RIGHT_BOTTOM, "TO", small, palette.weak);
}
