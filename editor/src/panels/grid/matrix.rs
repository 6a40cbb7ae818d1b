//! A table of numbers with slanted headings: where its cells lie, and how the headings look. Only those in view are drawn.

use super::{Cell, Cursor};
use crate::{nodes::paint_kind, prelude::*};
use egui::{Galley, epaint::TextShape};
use std::{ops::Range, sync::Arc};

const ROW_HEIGHT: f32 = 22.0;
/// Column names rise at this angle, in radians.
const SLANT: f32 = 0.7;
const LONGEST_ROW_NAME: f32 = 190.0;
const LONGEST_COLUMN_NAME: f32 = 125.0;
const ICON_ROOM: f32 = 24.0;

/// The rows or the columns.
pub struct Side<'a> {
    pub title: &'a str,
    pub count: usize,
    /// The name at a place, and its kind if it is a node's.
    pub heading: &'a dyn Fn(usize) -> (&'a str, Option<NodeKind>),
}

#[derive(Clone, Copy)]
pub struct Geometry {
    last: Cell,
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
fn widest(painter: &Painter, side: &Side, limit: f32) -> f32 {
    let widths = (0..side.count.min(100)).map(|place| name(painter, (side.heading)(place).0, limit).size().x);
    widths.fold(if side.count > 100 { limit * 0.6 } else { 40.0 }, f32::max).ceil() + 1.0
}

impl Geometry {
    pub fn new(painter: &Painter, [rows, columns]: &[Side; 2], least_width: f32, view: Rect) -> Self {
        let slanted = widest(painter, columns, LONGEST_COLUMN_NAME) * Vec2::angled(SLANT);
        let corner = vec2(widest(painter, rows, LONGEST_ROW_NAME) + ICON_ROOM + 12.0, slanted.y + 36.0).round();
        let counts = vec2(columns.count as f32, rows.count as f32);
        let width = ((view.width() - corner.x - slanted.x) / counts.x).floor().clamp(least_width, 72.0);
        let cell = vec2(width, ROW_HEIGHT);
        let margin = vec2((slanted.x - width / 2.0).max(0.0) + 12.0, 12.0);
        let last = Cell { row: rows.count.saturating_sub(1), column: columns.count.saturating_sub(1) };
        Self { last, corner, cell, margin, size: corner + cell * counts + margin, origin: view.min, view }
    }

    /// Follows a scroll area, in whose contents this is called.
    pub fn scroll(&mut self, ui: &mut Ui, viewport: Rect) {
        self.origin = ui.max_rect().min;
        self.view = viewport.translate(self.origin.to_vec2());
        ui.set_min_size(self.size);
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

    pub fn visible(&self) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.at(self.body().min), self.at(self.view.max).within(self.last));
        (first.row..last.row + 1, first.column..last.column + 1)
    }
}

/// A number in as many digits as fit in a cell.
pub fn number(weight: f64, width: f32) -> String {
    let rounded = |digits: usize| format!("{weight:.digits$e}").parse().map(short_number).unwrap_or_default();
    let fitting = (0..4).rev().map(rounded).find(|text| text.len() as f32 * 6.4 < width - 2.0);
    fitting.unwrap_or_else(|| format!("{weight:.0e}")).replace('-', "−")
}

pub fn headings(
    painter: &Painter,
    palette: &Palette,
    [side_rows, side_columns]: &[Side; 2],
    geometry: &Geometry,
    cursor: Option<Cursor>,
) {
    let (view, body) = (geometry.view, geometry.body());
    let (rows, columns) = geometry.visible();
    let ink = |selected| if selected { palette.accent } else { palette.text };
    let (left, top) = (view.with_min_y(body.top()).with_max_x(body.left()), view.with_max_y(body.top()));
    for strip in [left, top] {
        painter.rect_filled(strip, 0, palette.panel);
    }
    let side = painter.with_clip_rect(left);
    for row in rows {
        let ((heading, kind), y) = ((side_rows.heading)(row), geometry.rect(Cell { row, column: 0 }).center().y);
        kind.inspect(|kind| paint_kind(&side, *kind, pos2(view.left() + 14.0, y), 4.5, palette.kind(*kind)));
        let text = name(painter, heading, geometry.corner.x - ICON_ROOM - 6.0);
        let at = pos2(view.left() + ICON_ROOM + 2.0, (y - text.size().y / 2.0).round());
        side.galley(at, text, ink(cursor.is_some_and(|it| it.rows().contains(&row))));
    }
    let above = painter.with_clip_rect(top.with_min_x(body.left()));
    for column in columns {
        let ((heading, kind), x) = ((side_columns.heading)(column), geometry.rect(Cell { row: 0, column }).center().x);
        kind.inspect(|kind| paint_kind(&above, *kind, pos2(x, body.top() - 9.0), 4.5, palette.kind(*kind)));
        let text = name(painter, heading, LONGEST_COLUMN_NAME);
        let color = ink(cursor.is_some_and(|it| it.columns().contains(&column)));
        above.add(
            TextShape::new(pos2(x - 8.0, body.top() - if kind.is_some() { 27.0 } else { 15.0 }), text, color)
                .with_angle(-SLANT),
        );
    }
    let small = FontId::proportional(11.5);
    painter.text(
        pos2(view.left() + 9.0, body.top() - 4.0),
        Align2::LEFT_BOTTOM,
        side_rows.title,
        small.clone(),
        palette.weak,
    );
    painter.text(body.min - vec2(8.0, 24.0), Align2::RIGHT_BOTTOM, side_columns.title, small, palette.weak);
}
