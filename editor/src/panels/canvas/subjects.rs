//! The tab on a feeling's card that says whom it is shown toward, and the list of everyone that it unfolds.

use super::{
    geometry::{Card, GraphGeometry},
    hit::{CONTROLS_ZOOM, Hit},
    paint::CanvasPainter,
};
use crate::prelude::*;

const MOST_ROWS: usize = 10;
const ROW_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct Lists {
    /// Each card that has a tab, with the tab's text.
    pub tabs: Vec<(usize, String)>,
    pub unfolded: Vec<List>,
}

pub struct List {
    pub card: usize,
    /// Each subject, with the value in words and as a number.
    pub rows: Vec<(String, String, f32)>,
    left_out: usize,
}

pub fn tab_rect(card: &Card, text: &str) -> Rect {
    let width = (super::geometry::text_width(text) * 0.86 + 24.0).min(card.rect.width() - 40.0);
    Rect::from_min_size(card.rect.right_top() + vec2(-width - 8.0, -7.5), vec2(width, 13.5))
}

pub fn row_rect(card: &Card, row: usize) -> Rect {
    Rect::from_min_size(
        card.rect.left_bottom() + vec2(0.0, 5.0 + row as f32 * ROW_HEIGHT),
        vec2(card.rect.width(), ROW_HEIGHT),
    )
}

impl Lists {
    pub fn of(view: &View, geometry: &GraphGeometry, visible: Rect) -> Self {
        let (sim, mut lists) = (view.sim, Self::default());
        for name in sim.directed_nodes() {
            let is_shown =
                |card: &usize| geometry.cards[*card].is_node() && visible.intersects(geometry.cards[*card].rect);
            let Some(card) = geometry.card(view.graph, name).filter(is_shown) else { continue };
            lists.tabs.push((card, sim.subject_for(name).map_or("all".into(), |subject| format!("toward {subject}"))));
            if !view.unfolded.contains(name) {
                continue;
            }
            let others = sim.subjects().into_iter().filter(|subject| *subject != sim.character_name());
            let mut rows = Vec::from_iter(others.filter_map(|it| Some((it, sim.value_toward(name, it)?))));
            // A short list keeps its order, so that rows hold still. A long one has the strongest.
            if rows.len() > MOST_ROWS {
                rows.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            }
            let left_out = rows.len().saturating_sub(MOST_ROWS);
            let row = |(subject, value): (&str, f32)| {
                (subject.to_owned(), sim.text_toward(name, subject).unwrap_or_default(), value)
            };
            lists.unfolded.push(List { card, rows: rows.into_iter().take(MOST_ROWS).map(row).collect(), left_out });
        }
        lists
    }

    pub fn hit(&self, geometry: &GraphGeometry, at: Pos2) -> Option<Hit> {
        let in_list = self.unfolded.iter().enumerate().rev().find_map(|(index, list)| {
            let row = (0..list.rows.len()).find(|row| row_rect(&geometry.cards[list.card], *row).contains(at))?;
            Some(Hit::Listed(index, row))
        });
        let on_tab = || self.tabs.iter().find(|(card, text)| tab_rect(&geometry.cards[*card], text).contains(at));
        in_list.or_else(|| on_tab().map(|(card, _)| Hit::Subject(*card)))
    }
}

impl CanvasPainter<'_> {
    pub(super) fn lists(&self) {
        let (canvas, palette, zoom) = (self.canvas, self.palette, self.zoom);
        if zoom < CONTROLS_ZOOM {
            return;
        }
        for (index, text) in &canvas.lists.tabs {
            let card = &canvas.geometry.cards[*index];
            let fade = |color| palette.canvas.lerp_to_gamma(color, self.strength(*index));
            let lift = if canvas.hovered == Hit::Subject(*index) { 0.55 } else { 0.25 };
            let rect = canvas.camera.rect(tab_rect(card, text));
            self.rounded_box(
                rect,
                7.0 * zoom,
                fade(palette.card.lerp_to_gamma(palette.kind(card.kind), lift)),
                Stroke::NONE,
            );
            // Far out there is room only for the name.
            let text = if zoom < 0.75 { text.trim_start_matches("toward ") } else { text };
            let (ink, room) = (fade(palette.text), rect.width() - 19.0 * zoom);
            self.line(rect.left_center() + vec2(6.0 * zoom, 0.0), Align2::LEFT_CENTER, text, 11.0, ink, room);
            let way = if self.view.unfolded.contains(&card.name) { -1.0 } else { 1.0 };
            let arrow =
                [(-11.5, -1.5), (-4.5, -1.5), (-8.0, 2.5)].map(|(x, y)| rect.right_center() + vec2(x, y * way) * zoom);
            self.painter.add(Shape::convex_polygon(arrow.into(), ink, Stroke::NONE));
        }
        canvas.lists.unfolded.iter().enumerate().for_each(|(index, list)| self.list(index, list));
    }

    fn list(&self, index: usize, list: &List) {
        let (canvas, palette, zoom) = (self.canvas, self.palette, self.zoom);
        let card = &canvas.geometry.cards[list.card];
        let rect = |row| canvas.camera.rect(row_rect(card, row));
        let note = match list.left_out {
            0 => list.rows.is_empty().then(|| "Nobody else is here".into()),
            count => Some(format!("and {count} more")),
        };
        let whole =
            rect(0).union(rect(list.rows.len() + usize::from(note.is_some()) - 1)).expand2(vec2(0.0, 2.0 * zoom));
        self.rounded_box(whole, 5.0 * zoom, palette.panel, Stroke::new(1.0, palette.line));
        let reach = own_range(self.graph, &card.name).map(|range| range.largest_magnitude() as f32);
        let reach = reach.unwrap_or(list.rows.iter().fold(1.0, |reach, row| row.2.abs().max(reach)));
        for (row, (subject, text, value)) in list.rows.iter().enumerate() {
            let rect = rect(row).shrink2(vec2(4.0, 1.0) * zoom);
            let bar = rect.with_max_x(rect.left() + rect.width() * (value.abs() / reach).min(1.0));
            if card.kind.has_number() {
                self.painter.rect_filled(bar, 2.0, palette.change((*value).into()).gamma_multiply(0.35));
            }
            if canvas.hovered == Hit::Listed(index, row) || self.view.sim.subject_for(&card.name) == Some(subject) {
                self.rounded_box(rect, 2.0, Color32::TRANSPARENT, Stroke::new(1.0, palette.weak));
            }
            let inside = rect.shrink2(vec2(4.0 * zoom, 0.0));
            self.line(inside.left_center(), Align2::LEFT_CENTER, subject, 12.0, palette.text, inside.width() * 0.55);
            self.line(inside.right_center(), Align2::RIGHT_CENTER, text, 12.0, palette.text, inside.width() * 0.45);
        }
        if let Some(note) = note {
            self.line(rect(list.rows.len()).center(), Align2::CENTER_CENTER, &note, 11.0, palette.weak, whole.width());
        }
    }
}
