//! Draws the canvas from back to front. Cards and wires have files of their own.

use super::{
    Canvas,
    geometry::{TITLE_HEIGHT, WireLabels},
    gestures::Gesture,
    hit::{CONTROLS_ZOOM, Hit, NAMES_ZOOM},
    route::Route,
};
use crate::{
    nodes::{self, kind::Connection},
    prelude::*,
};
use egui::{StrokeKind, text::LayoutJob};

/// Further out than this, text shrinks no more, and is cut to its room instead.
const SMALLEST_TEXT_ZOOM: f32 = 0.72;

pub struct CanvasPainter<'a> {
    pub canvas: &'a Canvas,
    pub view: &'a View<'a>,
    /// What the wires show instead of their weights, while the Step tab is open.
    pub labels: Option<&'a WireLabels>,
    pub graph: &'a Graph,
    pub painter: &'a Painter,
    pub palette: Palette,
    pub zoom: f32,
}

impl CanvasPainter<'_> {
    pub fn paint(&self) {
        self.grid();
        self.frames();
        self.notes();
        self.wires();
        self.weights();
        self.cards();
        self.lists();
        self.gesture();
        if self.graph.nodes().len() == 0 {
            let hint = "Double-click to add a node.\nThen drag from the dot on its right side to wire it to another.";
            let mut job = LayoutJob::simple(hint.into(), FontId::proportional(15.0), self.palette.weak, f32::INFINITY);
            job.halign = egui::Align::Center;
            self.painter.galley(self.canvas.camera.view.center(), self.painter.layout_job(job), self.palette.weak);
        }
    }

    /// Sizes come in half points, so that zooming reuses the glyphs that are drawn already.
    pub fn font(&self, size: f32) -> FontId {
        let zoom = if self.zoom >= CONTROLS_ZOOM { self.zoom.max(SMALLEST_TEXT_ZOOM) } else { self.zoom * 1.3 };
        FontId::proportional((size * zoom * 2.0).round() / 2.0)
    }

    pub fn line(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32, room: f32) {
        let galley = truncated(self.painter, text, self.font(size), room.round());
        self.painter.galley(anchor.anchor_size(at, galley.size()).min, galley, color);
    }

    pub fn rounded_box(&self, rect: Rect, rounding: f32, fill: Color32, outline: impl Into<Stroke>) {
        self.painter.rect(rect, rounding, fill, outline, StrokeKind::Inside);
    }

    fn grid(&self) {
        let camera = &self.canvas.camera;
        self.painter.rect_filled(camera.view, 0.0, self.palette.canvas);
        let pitch =
            (0..8).map(|level| 50.0 * 4_f32.powi(level) * self.zoom).find(|pitch| *pitch >= 30.0).unwrap_or(50.0);
        let origin = camera.to_screen(Pos2::ZERO);
        let stroke = Stroke::new(1.0, self.palette.canvas.lerp_to_gamma(self.palette.line, 0.16));
        let lines = |origin: f32, span: egui::Rangef| {
            let first = span.min + (origin - span.min).rem_euclid(pitch);
            (0..=(span.span() / pitch) as usize).map(move |index| first + index as f32 * pitch)
        };
        let (across, down) = (camera.view.x_range(), camera.view.y_range());
        self.painter.extend(lines(origin.x, across).map(|x| Shape::vline(x, down, stroke)));
        self.painter.extend(lines(origin.y, down).map(|y| Shape::hline(across, y, stroke)));
    }

    fn frames(&self) {
        for (index, (name, outline)) in self.canvas.geometry.frames.iter().enumerate() {
            let rect = self.canvas.camera.rect(*outline);
            let selected = matches!(self.view.selection, Selection::Frame(selected) if selected == name);
            let stroke =
                Stroke::new(1.0, if selected { self.palette.accent } else { self.palette.line.gamma_multiply(0.8) });
            self.rounded_box(rect, 8.0 * self.zoom, self.palette.panel.gamma_multiply(0.75), stroke);
            if self.zoom >= NAMES_ZOOM {
                // It stands high, to clear the tab of a card below it.
                let toggle = rect.min + vec2(14.0, TITLE_HEIGHT / 2.0 - 3.0) * self.zoom;
                let color =
                    if self.canvas.hovered == Hit::FrameToggle(index) { self.palette.text } else { self.palette.weak };
                let arrow = [(-4.5, -2.5), (4.5, -2.5), (0.0, 3.5)].map(|(x, y)| toggle + vec2(x, y) * self.zoom);
                self.painter.add(Shape::convex_polygon(arrow.into(), color, Stroke::NONE));
                let at = toggle + vec2(11.0 * self.zoom, 0.0);
                self.line(at, Align2::LEFT_CENTER, name, 13.0, self.palette.weak, rect.width() - 28.0 * self.zoom);
            }
        }
    }

    fn notes(&self) {
        for (caption, at) in &self.canvas.geometry.captions {
            self.line(
                self.canvas.camera.to_screen(*at),
                Align2::LEFT_BOTTOM,
                caption,
                12.0,
                self.palette.weak,
                f32::INFINITY,
            );
        }
        for (index, (note, rect)) in self.graph.layout.notes.iter().zip(&self.canvas.geometry.notes).enumerate() {
            let rect = self.canvas.camera.rect(*rect);
            let tint = |share| self.palette.canvas.lerp_to_gamma(self.palette.warning, share);
            let edge = if *self.view.selection == Selection::Note(index) { self.palette.accent } else { tint(0.3) };
            self.rounded_box(rect, 3.0, tint(0.1), Stroke::new(1.0, edge));
            if self.zoom >= NAMES_ZOOM {
                let width = rect.width() - 16.0 * self.zoom;
                let galley = self.painter.layout(
                    note.text.clone(),
                    FontId::proportional((26.0 * self.zoom).round() / 2.0),
                    self.palette.text,
                    width,
                );
                self.painter.galley(rect.min + vec2(8.0, 7.0) * self.zoom, galley, self.palette.text);
            }
        }
    }

    fn gesture(&self) {
        let (canvas, accent) = (self.canvas, self.palette.accent);
        let Some(pointer) = canvas.search.as_ref().map(|search| search.at).or(canvas.pointer) else { return };
        let from = match (&canvas.gesture, &canvas.search) {
            (Gesture::Box(start, _), _) => {
                let area = Rect::from_two_pos(canvas.camera.to_screen(*start), pointer);
                self.rounded_box(area, 2.0, accent.gamma_multiply(0.1), Stroke::new(1.0, accent));
                None
            }
            (Gesture::Wire(from), _) => Some(from),
            (_, search) => search.as_ref().and_then(|search| search.from.as_ref()),
        };
        let Some((from, card)) = from.and_then(|from| Some((from, canvas.geometry.card(self.graph, from)?))) else {
            return;
        };
        let route =
            Route::level(canvas.camera.to_screen(canvas.geometry.cards[card].rect.right_center()), pointer, 0.0);
        self.painter.add(Shape::line(route.points(24).collect(), Stroke::new(2.0, accent)));
        let target = canvas.hovered.card().map(|card| &canvas.geometry.cards[card]).filter(|card| card.is_node());
        let (text, color) = match target.map(|target| nodes::connection(self.graph, from, &target.name)) {
            _ if canvas.search.is_some() || canvas.hovered == Hit::Port(card) => return,
            Some(Ok(Connection::Edge(edge))) => (format!("{} {}", edge.kind, weight_text(&edge)), self.palette.text),
            Some(Ok(Connection::Change { hint, .. })) => (hint, self.palette.text),
            Some(Err(reason)) => (format!("Not here: {reason}"), self.palette.error),
            None => ("Drop on a lit node, or here for a new one".into(), self.palette.weak),
        };
        let galley = self.painter.layout(text, FontId::proportional(13.0), color, 260.0);
        let corner = (pointer + vec2(16.0, 20.0)).min(canvas.camera.view.max - galley.size() - vec2(10.0, 10.0));
        let back = Rect::from_min_size(corner, galley.size()).expand(5.0);
        self.rounded_box(back, 4.0, self.palette.panel, Stroke::new(1.0, self.palette.line));
        self.painter.galley(corner, galley, color);
    }
}
