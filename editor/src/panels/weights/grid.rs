//! The scrolling grid, and what the pointer does on it.

use super::{WeightsView, paint, table::Heading};
use crate::{
    panels::grid::{
        Cell, GRID_KEYS, Grid, grid_id,
        matrix::{self, Geometry, Side},
    },
    prelude::*,
};
use egui::{Role, style::ScrollAnimation};

fn with_sides<T>(rows: &[Heading], columns: &[Heading], work: impl FnOnce(&[Side; 2]) -> T) -> T {
    let [of_rows, of_columns] = [rows, columns].map(|all| move |at: usize| (all[at].name.as_str(), Some(all[at].kind)));
    work(&[
        Side { title: "FROM", count: rows.len(), heading: &of_rows },
        Side { title: "TO", count: columns.len(), heading: &of_columns },
    ])
}

impl WeightsView {
    pub(super) fn grid(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if self.table.is_empty() {
            ui.memory_mut(|memory| memory.surrender_focus(grid_id()));
            let filter = &self.filter;
            let is_filtered = filter.only_wired || !filter.search.is_empty() || filter.from.or(filter.to).is_some();
            let layer = self.table.layer();
            let none = format!("The graph has no nodes that {layer} could join. Add some in the Graph view.");
            ui.centered_and_justified(|ui| ui.weak(if is_filtered { "Nothing passes these filters." } else { &none }));
            return;
        }
        if ui.input(|input| input.pointer.any_pressed()) && !ui.rect_contains_pointer(ui.max_rect()) {
            self.stop_typing(actions);
        }
        let room = ui.available_rect_before_wrap();
        let mut geometry =
            with_sides(&self.table.rows, &self.table.columns, |sides| Geometry::new(ui.painter(), sides, 44.0, room));
        ScrollArea::both().id_salt("weights").auto_shrink(false).show_viewport(ui, |ui, viewport| {
            geometry.scroll(ui, viewport);
            let response = ui.interact(geometry.view, grid_id(), Sense::click_and_drag());
            ui.memory_mut(|memory| memory.set_focus_lock_filter(grid_id(), GRID_KEYS));
            self.point(ui, &response, &geometry, actions);
            if self.table.is_empty() {
                return;
            }
            let name = || format!("Weights table. {}", self.table.describe(self.state.cursor.at));
            response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, name()));
            if let Some(tip) = response.hover_pos().and_then(|point| self.tip(point, &geometry)) {
                response.on_hover_text_at_pointer(tip);
            }
            let palette = Palette::of(ui);
            paint::cells(ui.painter(), &palette, &self.table, &geometry, self.state.cursor);
            with_sides(&self.table.rows, &self.table.columns, |sides| {
                matrix::headings(ui.painter(), &palette, sides, &geometry, Some(self.state.cursor))
            });
            self.state.field(ui, geometry.rect(self.state.cursor.at), "Weight of the cell");
            if std::mem::take(&mut self.state.reveal) {
                let cell = geometry.rect(self.state.cursor.at);
                let clear_of_headings = Rect::from_min_max(cell.min - geometry.corner, cell.max + geometry.margin);
                ui.scroll_to_rect_animation(clear_of_headings, None, ScrollAnimation::none());
            }
        });
    }

    fn tip(&self, point: Pos2, geometry: &Geometry) -> Option<String> {
        let (at, body) = (geometry.at(point), geometry.body());
        let heading = match (point.x < body.left(), point.y < body.top()) {
            (true, true) => return Some("Select the whole table".into()),
            (true, false) => self.table.rows.get(at.row)?,
            (false, true) => self.table.columns.get(geometry.column_under(point))?,
            (false, false) => {
                let has_news = self.table.link(at).is_some() || self.table.refusal(at).is_some();
                return has_news.then(|| self.table.describe(at));
            }
        };
        Some(format!("{} ({})", heading.name, heading.kind))
    }

    fn point(&mut self, ui: &Ui, response: &Response, geometry: &Geometry, actions: &mut Actions) {
        let Some(point) = response.interact_pointer_pos() else { return };
        let (pressed, shift, start) =
            ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift, input.pointer.press_origin()));
        let (start, body) = (start.unwrap_or(point), geometry.body());
        if pressed {
            self.stop_typing(actions);
            let (at, last) = (geometry.at(start), self.table.last());
            match (start.x < body.left(), start.y < body.top()) {
                (true, true) => self.select_all(actions),
                (false, false) => self.go_to(at, shift, actions),
                (true, false) => {
                    self.state.cursor.anchor = self.table.clamp(Cell { column: last.column, ..at });
                    self.go_to(Cell { column: 0, ..at }, true, actions);
                }
                (false, true) => {
                    let column = geometry.column_under(start).min(last.column);
                    self.state.cursor.anchor = Cell { column, ..last };
                    self.go_to(Cell { row: 0, column }, true, actions);
                }
            }
            // What is clicked is in view, and must not slide away under the pointer.
            self.state.reveal = false;
        } else if response.dragged() && body.contains(start) {
            self.go_to(geometry.at(point), true, actions);
            self.state.reveal = !body.contains(point);
        }
        if response.double_clicked() && body.contains(point) {
            self.open_cell(true, actions);
        }
        self.keep_focus(ui);
    }
}
