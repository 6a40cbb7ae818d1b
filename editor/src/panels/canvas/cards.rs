//! Draws the nodes, each as its own gauge, with less detail further out.

use super::{
    geometry::{Card, CardContent},
    gestures::Gesture,
    hit::{CONTROLS_ZOOM, Hit, NAMES_ZOOM},
    paint::{CanvasPainter, FADED},
};
use crate::{
    nodes::wire::WireSource,
    studio::Selection,
    theme::ink_on,
    widgets::{paint_kind, state_text, value_text},
};
use affectgraph::{
    Severity,
    graph::{Node, NodeKind, Range},
};
use egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

/// How much of the past a sparkline shows.
const SPARK_SECONDS: f64 = 20.0;
/// How long a Stimulus glows after an event.
pub const GLOW_SECONDS: f64 = 1.2;

impl CanvasPainter<'_> {
    pub(super) fn cards(&self) {
        let (canvas, visible) = (self.canvas, self.canvas.camera.visible().expand(10.0));
        let mut faults = vec![None; canvas.geometry.cards.len()];
        for fault in &self.studio.sim.graph_faults {
            let node = fault.node().or(fault.edge().and_then(|edge| self.graph.edge(edge)).map(|link| link.to));
            if let Some(card) = node
                .and_then(|node| canvas.geometry.card(self.graph, node))
                .filter(|card| faults[*card] != Some(Severity::Error))
            {
                faults[card] = Some(fault.severity());
            }
        }
        let origin = if let Gesture::Wire(from) = &canvas.gesture { WireSource::of(self.graph, from) } else { None };
        for (index, card) in canvas.geometry.cards.iter().enumerate().filter(|(_, card)| visible.intersects(card.rect))
        {
            let target = origin.map(|origin| card.is_node() && origin.connection(self.graph, &card.name).is_ok());
            let strength = if target.unwrap_or(canvas.emphasis.lights_card(index)) { 1.0 } else { FADED + 0.1 };
            self.card(index, card, strength, target == Some(true), faults[index]);
        }
    }

    fn card(&self, index: usize, card: &Card, strength: f32, is_target: bool, fault: Option<Severity>) {
        let (palette, zoom, rect) = (self.palette, self.zoom, self.canvas.camera.rect(card.rect));
        let fade = |color: Color32| palette.canvas.lerp_to_gamma(color, strength);
        // Round corners are most of a card's triangles, and far out there are hundreds of cards.
        let (hue, rounding) = (palette.kind(card.kind()), if zoom < CONTROLS_ZOOM { 0.0 } else { 6.0 * zoom });
        let selected = match &self.studio.selection {
            Selection::Frame(name) => !card.is_node() && *name == card.name,
            selection => card.is_node() && selection.has_node(&card.name),
        };
        let outline = match fault {
            _ if selected => Stroke::new(2.0, palette.text),
            _ if is_target => Stroke::new(1.5, palette.good),
            Some(severity) => Stroke::new(1.5, self.severity_color(severity)),
            None => Stroke::new(
                1.0,
                fade(
                    palette.line.lerp_to_gamma(hue, if self.canvas.hovered.card() == Some(index) { 0.9 } else { 0.35 }),
                ),
            ),
        };
        let node = self.graph.node(&card.name).filter(|_| card.is_node());
        let value = node.and_then(|_| self.studio.sim.value(&card.name));
        if zoom < NAMES_ZOOM {
            let level = value
                .zip(node.and_then(Node::range))
                .map_or(0.3, |(value, range)| (f64::from(value).abs() / range.largest_magnitude()) as f32);
            self.painter.rect_filled(
                rect,
                0.0,
                fade(palette.card.lerp_to_gamma(hue, 0.35 + 0.65 * level.clamp(0.0, 1.0))),
            );
            if selected || fault.is_some() {
                self.painter.rect_stroke(rect, 0.0, outline, StrokeKind::Outside);
            }
            return;
        }
        if !card.is_node() {
            let behind = rect.translate(vec2(3.5, 3.5) * zoom);
            self.painter.rect(
                behind,
                rounding,
                fade(palette.panel),
                Stroke::new(1.0, fade(palette.line)),
                StrokeKind::Inside,
            );
        }
        let glow = self.glow(card).unwrap_or(0.0);
        self.painter.rect(
            rect,
            rounding,
            fade(palette.card.lerp_to_gamma(hue, 0.05 + 0.5 * glow)),
            outline,
            StrokeKind::Inside,
        );
        let title = rect.min + vec2(14.0, 13.0) * zoom;
        paint_kind(self.painter, card.kind(), title, 5.0 * zoom, fade(hue));

        self.line(
            title + vec2(10.0 * zoom, 0.0),
            Align2::LEFT_CENTER,
            &card.name,
            13.5,
            fade(palette.text),
            rect.width() - 26.0 * zoom,
        );
        let control = self.canvas.camera.rect(card.control());
        match (card.content, node, value) {
            (CardContent::Frame(count, _), ..) => self.button(index, card, "Open", &format!("{count} nodes"), &fade),
            (CardContent::Node(NodeKind::Stimulus), ..) if zoom >= CONTROLS_ZOOM => {
                self.button(
                    index,
                    card,
                    "Fire",
                    if self.studio.refusal(&card.name).is_some() { "refused now" } else { "" },
                    &fade,
                );
            }
            (CardContent::Node(kind), Some(node), _) if kind.has_states() => {
                self.state(&card.name, node, control, &fade)
            }
            (_, Some(node), Some(value)) => self.gauge(index, card, node, value, &fade),
            _ => {}
        }
        if card.is_node() && (zoom >= CONTROLS_ZOOM || self.canvas.hovered.card() == Some(index)) {
            let hot = self.canvas.hovered == Hit::Port(index);
            self.painter.circle(
                rect.right_center(),
                if hot { 6.0 } else { 3.5 * zoom.max(0.7) },
                fade(hue),
                Stroke::new(1.0, palette.canvas),
            );
        }
        if let Some((_, original)) = node.and_then(|_| self.studio.document.draft().included.node(&card.name)) {
            // A tab on its top edge marks an included node, and is bright if the graph overrides it.
            let color = if node == Some(original) { palette.weak } else { palette.accent };
            let tab = Rect::from_min_size(rect.min + vec2(8.0, -3.0) * zoom, vec2(22.0, 4.0) * zoom);
            self.painter.rect_filled(tab, rounding / 3.0, fade(color));
        }
        if let Some(severity) = fault {
            self.painter.circle_filled(rect.right_top(), 7.5, self.severity_color(severity));
            self.painter.text(
                rect.right_top(),
                Align2::CENTER_CENTER,
                "!",
                egui::FontId::monospace(12.0),
                palette.canvas,
            );
        }
    }

    /// From 1 at an event down to 0, for a Stimulus or a frame that hides one.
    pub(super) fn glow(&self, card: &Card) -> Option<f32> {
        let content = |stimulus: &str| {
            self.canvas
                .geometry
                .card(self.graph, stimulus)
                .is_some_and(|at| std::ptr::eq(&self.canvas.geometry.cards[at], card))
        };
        let (_, ago) = self
            .studio
            .sim
            .recent_events(GLOW_SECONDS)
            .find(|(stimulus, _)| card.kind() == NodeKind::Stimulus && content(stimulus))?;
        Some((1.0 - ago / GLOW_SECONDS) as f32)
    }

    fn button(&self, index: usize, card: &Card, text: &str, note: &str, fade: &impl Fn(Color32) -> Color32) {
        if self.zoom < CONTROLS_ZOOM {
            return;
        }
        let (palette, rect) = (self.palette, self.canvas.camera.rect(card.control()));
        let lift = if self.canvas.hovered == Hit::Control(index) { 0.6 } else { 0.22 };
        self.painter.rect_filled(
            rect,
            4.0 * self.zoom,
            fade(palette.card.lerp_to_gamma(palette.kind(card.kind()), lift)),
        );
        self.line(rect.center(), Align2::CENTER_CENTER, text, 11.5, fade(palette.text), rect.width());
        let left = self.canvas.camera.to_screen(card.rect.min + vec2(24.0, 0.0)).x;
        self.line(pos2(left, rect.center().y), Align2::LEFT_CENTER, note, 11.5, fade(palette.weak), rect.left() - left);
    }

    fn state(&self, name: &str, node: &Node, rect: Rect, fade: &impl Fn(Color32) -> Color32) {
        let Some(state) = self.studio.sim.state(name) else { return };
        let (fill, text) = (self.palette.state(Some(node), state), state_text(state, self.studio.sim.subject(name)));
        self.painter.rect_filled(rect.expand2(vec2(0.0, self.zoom)), 4.0 * self.zoom, fade(fill));
        self.line(rect.center(), Align2::CENTER_CENTER, &text, 12.5, fade(ink_on(fill)), rect.width());
    }

    fn gauge(&self, index: usize, card: &Card, node: &Node, value: f32, fade: &impl Fn(Color32) -> Color32) {
        let (palette, zoom, row) = (self.palette, self.zoom, self.canvas.camera.rect(card.control()));
        let (hue, reach) = (palette.kind(card.kind()), f64::from(value.abs()).max(1.0));
        let range = node.range().unwrap_or(Range::new(if value < 0.0 { -reach } else { 0.0 }, reach));
        let share = |value: f64| {
            ((range.clamp(value) - range.low) / range.span().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32
        };
        let x = |value: f64| row.left() + row.width() * share(value);
        let track = Rect::from_center_size(row.center(), vec2(row.width(), 6.0 * zoom));
        let rounding = if zoom < CONTROLS_ZOOM { 0.0 } else { 2.0 * zoom };
        self.painter.rect_filled(track, rounding, palette.canvas);
        let (zero, now) = (x(0.0), x(value.into()));
        self.painter.rect_filled(
            Rect::from_x_y_ranges(zero.min(now)..=zero.max(now), track.y_range()),
            rounding,
            fade(hue),
        );
        if zoom < CONTROLS_ZOOM {
            return;
        }
        self.line(
            row.right_center() + vec2(40.0 * zoom, 0.0),
            Align2::RIGHT_CENTER,
            &value_text(value, node.range()),
            12.5,
            fade(palette.text),
            60.0 * zoom,
        );
        if self.canvas.has_control(self.graph, index) {
            let radius = if self.canvas.hovered == Hit::Control(index) { 6.0 } else { 4.5 };
            self.painter.circle(
                pos2(now, row.center().y),
                radius * zoom,
                fade(palette.text),
                Stroke::new(1.0, palette.card),
            );
        }
        if let Some(dynamic) = node.dynamic() {
            let moved = self
                .graph
                .edges_into(&card.name)
                .into_iter()
                .filter(|link| link.edge.kind == affectgraph::graph::EdgeKind::Rest);
            let moved = moved
                .filter_map(|link| Some(link.edge.weight * link.edge.shape(self.studio.sim.value(link.from)?.into())));
            self.painter.vline(
                x(dynamic.rest + moved.sum::<f64>()),
                track.expand(2.0 * zoom).y_range(),
                Stroke::new(1.0, fade(palette.weak)),
            );
            self.sparkline(card, &share, fade(hue));
        }
    }

    /// In the card's upper right corner, if the name leaves room.
    fn sparkline(&self, card: &Card, share: &impl Fn(f64) -> f32, color: Color32) {
        let sim = &self.studio.sim;
        let Some(scene) = sim.scene().filter(|_| card.name.chars().count() <= 12) else { return };
        let area =
            self.canvas.camera.rect(Rect::from_min_size(card.rect.right_top() + vec2(-41.0, 5.0), vec2(32.0, 15.0)));
        let in_game = sim.game.as_ref().map(|game| game.span(SPARK_SECONDS));
        let (now, steps) = in_game.unwrap_or((sim.step(), scene.step_at(SPARK_SECONDS).max(2)));
        let past = sim.past(&card.name).take_while(|(step, _)| step + steps >= now);
        let mut points: Vec<egui::Pos2> = Vec::new();
        for (step, value) in past {
            let point =
                area.right_bottom() - vec2((now - step) as f32 / steps as f32, share(value.into())) * area.size();
            if points.last().is_none_or(|last| last.distance(point) > 1.2) {
                points.push(point);
            }
        }
        if points.iter().any(|point| (point.y - points[0].y).abs() > 0.4) {
            self.painter.add(Shape::line(points, Stroke::new(1.0, color)));
        }
    }
}
