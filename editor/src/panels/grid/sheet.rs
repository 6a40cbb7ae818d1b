//! A table of texts, with a number for each row. Its headings and its first column stay in view.

use super::{Cell, GRID_KEYS, Grid, grid_id, paint_cursor};
use crate::prelude::*;
use egui::{Role, style::ScrollAnimation};

const ROW_HEIGHT: f32 = 22.0;
const HEADING_HEIGHT: f32 = 26.0;
const GUTTER: f32 = 38.0;
const PADDING: f32 = 6.0;

pub struct Heading {
    pub text: String,
    pub width: f32,
    pub kind: Option<NodeKind>,
    pub tip: String,
}

/// What a cell shows.
#[derive(Default)]
pub struct Look {
    pub text: String,
    /// Without one it is the usual ink.
    pub ink: Option<Color32>,
    pub fill: Option<Color32>,
}

pub trait Sheet: Grid {
    /// What a screen reader calls it.
    const NAME: &str;
    fn headings(&self) -> Vec<Heading>;
    fn look(&self, at: Cell, palette: &Palette) -> Look;
}

struct Places {
    /// Where each column starts, and last where the table ends, from the right of the gutter.
    edges: Vec<f32>,
    origin: Pos2,
    view: Rect,
}

impl Places {
    /// The part of the view that scrolls both ways.
    fn body(&self) -> Rect {
        Rect::from_min_max(self.view.min + vec2(GUTTER + self.edges[1], HEADING_HEIGHT), self.view.max)
    }

    fn rect(&self, Cell { row, column }: Cell) -> Rect {
        let left = GUTTER + self.edges[column] + if column == 0 { self.view.left() } else { self.origin.x };
        let top = self.origin.y + HEADING_HEIGHT + row as f32 * ROW_HEIGHT;
        Rect::from_min_size(pos2(left, top), vec2(self.edges[column + 1] - self.edges[column], ROW_HEIGHT))
    }

    /// The cell at a point, which may lie past the last row or column.
    fn at(&self, point: Pos2) -> Cell {
        let scrolled = self.edges.partition_point(|edge| *edge <= point.x - self.origin.x - GUTTER).saturating_sub(1);
        let row = ((point.y - self.origin.y - HEADING_HEIGHT) / ROW_HEIGHT) as usize;
        Cell { row, column: if point.x < self.body().left() { 0 } else { scrolled } }
    }
}

pub fn show<S: Sheet>(sheet: &mut S, ui: &mut Ui, actions: &mut Actions) {
    let (Some(last), headings) = (sheet.last(), sheet.headings()) else { return };
    let cursor = &mut sheet.state().cursor;
    (cursor.at, cursor.anchor) = (cursor.at.within(last), cursor.anchor.within(last));
    if ui.input(|input| input.pointer.any_pressed()) && !ui.rect_contains_pointer(ui.max_rect()) {
        sheet.stop_typing(actions);
    }
    let ends = headings.iter().scan(0.0, |end, heading| {
        *end += heading.width;
        Some(*end)
    });
    let edges = Vec::from_iter([0.0].into_iter().chain(ends));
    let size = vec2(GUTTER + edges[edges.len() - 1], HEADING_HEIGHT + (last.row + 1) as f32 * ROW_HEIGHT);
    ScrollArea::both().id_salt(S::NAME).auto_shrink(false).show_viewport(ui, |ui, viewport| {
        let origin = ui.max_rect().min;
        let places = Places { edges, origin, view: viewport.translate(origin.to_vec2()) };
        ui.set_min_size(size + Vec2::splat(12.0));
        let response = ui.interact(places.view, grid_id(), Sense::click_and_drag());
        ui.memory_mut(|memory| memory.set_focus_lock_filter(grid_id(), GRID_KEYS));
        point(sheet, ui, &response, &places, last, actions);
        let (cursor, palette) = (sheet.state().cursor, Palette::of(ui));
        let describe =
            |at: Cell| format!("{}, row {}: {}", headings[at.column].text, at.row + 1, sheet.look(at, &palette).text);
        response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, format!("{}. {}", S::NAME, describe(cursor.at))));
        let hovered = response.hover_pos().map(|point| (places.at(point), point.y < places.body().top()));
        let tip = hovered.filter(|(at, _)| at.column <= last.column).and_then(|(at, is_heading)| match is_heading {
            true => Some(headings[at.column].tip.clone()),
            false => (at.row <= last.row)
                .then(|| sheet.look(at, &palette).text)
                .filter(|it| it.len() as f32 * 7.0 > headings[at.column].width),
        });
        tip.map(|tip| response.on_hover_text_at_pointer(tip));
        paint(sheet, ui.painter(), &palette, &places, &headings, last);
        sheet.state().field(ui, places.rect(cursor.at), "Text of the cell");
        if std::mem::take(&mut sheet.state().reveal) {
            let cell = places.rect(cursor.at);
            let covered = vec2(if cursor.at.column == 0 { 0.0 } else { GUTTER + places.edges[1] }, HEADING_HEIGHT);
            ui.scroll_to_rect_animation(
                Rect::from_min_max(cell.min - covered, cell.max),
                None,
                ScrollAnimation::none(),
            );
        }
    });
}

fn point(sheet: &mut impl Sheet, ui: &Ui, response: &Response, places: &Places, last: Cell, actions: &mut Actions) {
    let Some(point) = response.interact_pointer_pos() else { return };
    let (pressed, shift, start) =
        ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift, input.pointer.press_origin()));
    let (start, at) = (start.unwrap_or(point), places.at(point).within(last));
    if pressed {
        sheet.stop_typing(actions);
    }
    if pressed || response.dragged() {
        let (first, extend) = (sheet.state().cursor.anchor, shift || !pressed);
        let first = if extend { first } else { at };
        // A number selects its row, and a heading its column.
        let (anchor, at) = match (start.x < places.view.left() + GUTTER, start.y < places.body().top()) {
            (true, true) => (last, Cell::default()),
            (true, false) => (Cell { column: last.column, ..first }, Cell { column: 0, ..at }),
            (false, true) => (Cell { row: last.row, ..first }, Cell { row: 0, ..at }),
            (false, false) => (first, at),
        };
        sheet.state().cursor.anchor = anchor;
        sheet.go_to(at, true, actions);
        // What is clicked is in view, and must not slide away under the pointer.
        sheet.state().reveal = !places.view.contains(point);
    }
    if response.double_clicked() && point.y >= places.body().top() {
        sheet.open_cell(true, actions);
    }
    sheet.keep_focus(ui);
}

fn paint(
    sheet: &mut impl Sheet,
    painter: &Painter,
    palette: &Palette,
    places: &Places,
    headings: &[Heading],
    last: Cell,
) {
    let (view, body, cursor) = (places.view, places.body(), sheet.state().cursor);
    let (first, end) = (places.at(body.min), places.at(view.max).within(last));
    let write = |painter: &Painter, rect: Rect, text: &str, ink| {
        let text = truncated(painter, text, FontId::proportional(13.0), rect.width() - 2.0 * PADDING);
        painter.galley(pos2(rect.left() + PADDING, (rect.center().y - text.size().y / 2.0).round()), text, ink);
    };
    let blank = palette.canvas.lerp_to_gamma(palette.card, if palette.dark { 0.6 } else { 0.8 });
    let frozen = view.with_min_x(view.left() + GUTTER).with_max_x(body.left());
    for (columns, strip) in [(first.column.max(1)..=end.column, view.with_min_x(body.left())), (0..=0, frozen)] {
        let (below, above) = (painter.with_clip_rect(strip.with_min_y(body.top())), painter.with_clip_rect(strip));
        above.rect_filled(strip.with_max_y(body.top()), 0, palette.panel);
        for column in columns {
            for at in (first.row..=end.row).map(|row| Cell { row, column }) {
                let (Look { text, ink, fill }, rect) = (sheet.look(at, palette), places.rect(at));
                below.rect_filled(Rect::from_min_max(rect.min + Vec2::splat(1.0), rect.max), 0, fill.unwrap_or(blank));
                if !text.is_empty() {
                    write(&below, rect, &text, ink.or(fill.map(ink_on)).unwrap_or(palette.text));
                }
            }
            let mut rect =
                Rect::from_x_y_ranges(places.rect(Cell { row: 0, column }).x_range(), view.top()..=body.top());
            if let Some(kind) = headings[column].kind {
                crate::nodes::paint_kind(&above, kind, rect.left_center() + vec2(11.0, 0.0), 4.5, palette.kind(kind));
                rect.min.x += 14.0;
            }
            write(
                &above,
                rect,
                &headings[column].text,
                if cursor.columns().contains(&column) { palette.accent } else { palette.text },
            );
        }
    }
    let clear = if cursor.first().column == 0 { frozen.left() } else { body.left() };
    paint_cursor(&painter.with_clip_rect(body.with_min_x(clear)), palette, cursor, |at| places.rect(at));
    painter.rect_filled(view.with_max_x(frozen.left()), 0, palette.panel);
    let numbers = painter.with_clip_rect(view.with_min_y(body.top()));
    for row in first.row..=end.row {
        let ink = if cursor.rows().contains(&row) { palette.accent } else { palette.weak };
        let at = pos2(frozen.left() - PADDING, places.rect(Cell { row, column: 0 }).center().y);
        numbers.text(at, Align2::RIGHT_CENTER, row + 1, FontId::proportional(11.5), ink);
    }
}

/// The panels of a view with a sheet: a bar above it, and one below.
pub fn bar_frame(ui: &Ui, height: i8) -> egui::Frame {
    egui::Frame::new().fill(Palette::of(ui).panel).inner_margin(egui::Margin::symmetric(8, height))
}

/// Fills the rest of a view with the canvas's colour.
pub fn central<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    egui::CentralPanel::default().frame(egui::Frame::new().fill(Palette::of(ui).canvas)).show(ui, contents).inner
}
