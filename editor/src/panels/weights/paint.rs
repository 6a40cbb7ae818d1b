//! How the cells look. Only those in view are drawn.

use super::table::Table;
use crate::{
    panels::grid::{
        Cell, Cursor,
        matrix::{Geometry, number},
        paint_cursor,
    },
    prelude::*,
};

pub fn cells(painter: &Painter, palette: &Palette, table: &Table, geometry: &Geometry, cursor: Cursor) {
    let painter = painter.with_clip_rect(geometry.body());
    let (rows, columns) = geometry.visible();
    let blank = palette.canvas.lerp_to_gamma(palette.card, if palette.dark { 0.6 } else { 0.8 });
    for at in rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column })) {
        let whole = geometry.rect(at);
        let rect = Rect::from_min_max(whole.min + Vec2::splat(1.0), whole.max);
        if let Some(link) = table.link(at) {
            let distance = link.edge.weight - link.edge.kind.neutral_weight();
            let fill = palette.heat((distance / table.columns[at.column].reach.max(f64::MIN_POSITIVE)) as f32);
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
    paint_cursor(&painter, palette, cursor, |at| geometry.rect(at));
}
