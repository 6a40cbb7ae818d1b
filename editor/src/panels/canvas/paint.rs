//! Draws the canvas from back to front. Cards and wires have files of their own.

use super::{
    Canvas,
    geometry::TITLE_HEIGHT,
    gestures::Gesture,
    hit::{Hit, NAMES_ZOOM},
    route::Route,
};
use crate::{
    nodes::wire::{Connection, connection},
    studio::{Selection, Studio},
    theme::Palette,
    widgets::weight_text,
};
use affectgraph::{
    Severity,
    graph::{Graph, NodeKind},
};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    text::{LayoutJob, TextWrapping},
    vec2,
};

/// How strongly what is unrelated to the selection still shows.
pub const FADED: f32 = 0.22;

pub struct CanvasPainter<'a> {
    pub canvas: &'a Canvas,
    pub studio: &'a Studio,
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
        FontId::proportional((size * self.zoom * 2.0).round() / 2.0)
    }

    /// One line, cut with an ellipsis if it is wider than `room`.
    pub fn line(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32, room: f32) {
        let mut job = LayoutJob::simple_singleline(text.to_owned(), self.font(size), Color32::PLACEHOLDER);
        job.wrap = TextWrapping::truncate_at_width(room.round());
        let galley = self.painter.layout_job(job);
        self.painter.galley(anchor.anchor_size(at, galley.size()).min, galley, color);
    }

    pub fn severity_color(&self, severity: Severity) -> Color32 {
        if severity == Severity::Error { self.palette.error } else { self.palette.warning }
    }

    fn grid(&self) {
        let camera = &self.canvas.camera;
        self.painter.rect_filled(camera.view, 0.0, self.palette.canvas);
        let pitch =
            (0..8).map(|level| 50.0 * 4_f32.powi(level) * self.zoom).find(|pitch| *pitch >= 30.0).unwrap_or(50.0);
        let (origin, stroke) = (
            camera.to_screen(Pos2::ZERO),
            Stroke::new(1.0, self.palette.canvas.lerp_to_gamma(self.palette.line, 0.16)),
        );
        let lines = |origin: f32, span: egui::Rangef| {
            (0..=(span.span() / pitch) as usize)
                .map(move |index| span.min + (origin - span.min).rem_euclid(pitch) + index as f32 * pitch)
        };
        self.painter
            .extend(lines(origin.x, camera.view.x_range()).map(|x| Shape::vline(x, camera.view.y_range(), stroke)));
        self.painter
            .extend(lines(origin.y, camera.view.y_range()).map(|y| Shape::hline(camera.view.x_range(), y, stroke)));
    }

    fn frames(&self) {
        for (index, (name, outline)) in self.canvas.geometry.frames.iter().enumerate() {
            let rect = self.canvas.camera.rect(*outline);
            let selected = matches!(&self.studio.selection, Selection::Frame(selected) if selected == name);
            let stroke =
                Stroke::new(1.0, if selected { self.palette.accent } else { self.palette.line.gamma_multiply(0.8) });
            self.painter.rect(
                rect,
                8.0 * self.zoom,
                self.palette.panel.gamma_multiply(0.75),
                stroke,
                StrokeKind::Inside,
            );
            if self.zoom >= NAMES_ZOOM {
                let toggle = rect.min + vec2(14.0, TITLE_HEIGHT / 2.0) * self.zoom;
                let color =
                    if self.canvas.hovered == Hit::FrameToggle(index) { self.palette.text } else { self.palette.weak };
                let arrow = [(-4.5, -2.5), (4.5, -2.5), (0.0, 3.5)].map(|(x, y)| toggle + vec2(x, y) * self.zoom);
                self.painter.add(Shape::convex_polygon(arrow.into(), color, Stroke::NONE));
                self.line(
                    toggle + vec2(11.0 * self.zoom, 0.0),
                    Align2::LEFT_CENTER,
                    name,
                    13.0,
                    self.palette.weak,
                    rect.width() - 28.0 * self.zoom,
                );
            }
        }
    }

    fn notes(&self) {
        for (index, (note, rect)) in self.graph.layout.notes.iter().zip(&self.canvas.geometry.notes).enumerate() {
            let (rect, tint) = (self.canvas.camera.rect(*rect), |share| {
                self.palette.canvas.lerp_to_gamma(self.palette.warning, share)
            });
            let edge = if self.studio.selection == Selection::Note(index) { self.palette.accent } else { tint(0.3) };
            self.painter.rect(rect, 3.0, tint(0.1), Stroke::new(1.0, edge), StrokeKind::Inside);
            if self.zoom >= NAMES_ZOOM {
                let galley = self.painter.layout(
                    note.text.clone(),
                    self.font(13.0),
                    self.palette.text,
                    rect.width() - 16.0 * self.zoom,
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
                self.painter.rect(area, 2.0, accent.gamma_multiply(0.1), Stroke::new(1.0, accent), StrokeKind::Inside);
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
        let (text, color) = match target.map(|target| connection(self.graph, from, &target.name)) {
            _ if canvas.search.is_some() || canvas.hovered == Hit::Port(card) => return,
            Some(Ok(Connection::Edge(edge))) => (format!("{} {}", edge.kind, weight_text(&edge)), self.palette.text),
            Some(Ok(Connection::Perform)) => (format!("An option of {from} performs it"), self.palette.text),
            Some(Ok(Connection::Read)) if target.is_some_and(|target| target.kind() == NodeKind::Choice) => {
                let yields = self.graph.kind(from) == Some(NodeKind::Choice);
                (format!("{} {from}", if yields { "Yield to" } else { "Add an option scored by" }), self.palette.text)
            }
            Some(Ok(Connection::Read)) => (format!("Read {from}"), self.palette.text),
            Some(Err(reason)) => (format!("Not here: {reason}"), self.palette.error),
            None => ("Drop on a lit node, or here for a new one".into(), self.palette.weak),
        };
        let galley = self.painter.layout(text, FontId::proportional(13.0), color, 260.0);
        let corner = (pointer + vec2(16.0, 20.0)).min(canvas.camera.view.max - galley.size() - vec2(10.0, 10.0));
        let back = Rect::from_min_size(corner, galley.size()).expand(5.0);
        self.painter.rect(back, 4.0, self.palette.panel, Stroke::new(1.0, self.palette.line), StrokeKind::Inside);
        self.painter.galley(corner, galley, color);
    }
}
