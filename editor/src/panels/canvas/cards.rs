//! Draws the nodes, each as its own gauge, with less detail further out.

use super::{
    geometry::{CARD_HEIGHT, Card, node_at_fault},
    gestures::Gesture,
    hit::{CONTROLS_ZOOM, Hit, NAMES_ZOOM},
    paint::CanvasPainter,
};
use crate::{
    nodes::{
        self,
        kind::{CardRow, WireSource},
        paint_kind,
    },
    prelude::*,
};
use affectgraph::{
    Severity,
    graph::{EdgeKind, Link},
};
use egui::StrokeKind;

const SPARK_SECONDS: f64 = 20.0;
/// How long a Stimulus glows after an event.
pub const GLOW_SECONDS: f64 = 1.2;

impl CanvasPainter<'_> {
    pub(super) fn cards(&self) {
        let (canvas, visible) = (self.canvas, self.canvas.camera.visible().expand(10.0));
        let mut faults = vec![None; canvas.geometry.cards.len()];
        for fault in &self.view.sim.graph_faults {
            let card = node_at_fault(self.graph, fault).and_then(|node| canvas.geometry.card(self.graph, node));
            if let Some(card) = card.filter(|card| faults[*card] != Some(Severity::Error)) {
                faults[card] = Some(fault.severity());
            }
        }
        let origin = if let Gesture::Wire(from) = &canvas.gesture { WireSource::of(self.graph, from) } else { None };
        for (index, card) in canvas.geometry.cards.iter().enumerate().filter(|(_, card)| visible.intersects(card.rect))
        {
            let target =
                origin.map(|origin| card.is_node() && nodes::connection_from(self.graph, origin, &card.name).is_ok());
            let strength = target.map_or(self.strength(index), |is_target| self.opacity(is_target));
            self.card(index, card, strength, target == Some(true), faults[index]);
        }
    }

    fn opacity(&self, is_lit: bool) -> f32 {
        if is_lit { 1.0 } else { self.palette.faded() + 0.18 }
    }

    /// How strongly a card is drawn, which is less if it is unrelated to the selection.
    pub(super) fn strength(&self, card: usize) -> f32 {
        self.opacity(!self.canvas.emphasis.fades_others || self.canvas.emphasis.cards[card])
    }

    fn card(&self, index: usize, card: &Card, strength: f32, is_target: bool, fault: Option<Severity>) {
        let (palette, zoom, rect) = (self.palette, self.zoom, self.canvas.camera.rect(card.rect));
        let fade = |color: Color32| palette.canvas.lerp_to_gamma(color, strength);
        // Round corners are most of a card's triangles, and far out there are hundreds of cards.
        let (hue, rounding) = (palette.kind(card.kind), if zoom < CONTROLS_ZOOM { 0.0 } else { 6.0 * zoom });
        let selected = match self.view.selection {
            Selection::Frame(name) => !card.is_node() && *name == card.name,
            selection => card.is_node() && selection.has_node(&card.name),
        };
        let tint = if self.canvas.hovered.card() == Some(index) { 0.9 } else { 0.35 };
        let outline = match fault {
            _ if selected => Stroke::new(2.0, palette.text),
            _ if is_target => Stroke::new(1.5, palette.good),
            Some(severity) => Stroke::new(1.5, self.palette.severity(severity).1),
            None => Stroke::new(1.0, fade(palette.line.lerp_to_gamma(hue, tint))),
        };
        let node = self.graph.node(&card.name).filter(|_| card.is_node());
        let value = node.and_then(|_| self.view.sim.shown_value(&card.name));
        if zoom < NAMES_ZOOM {
            let level = value
                .zip(node.and_then(Node::range))
                .map_or(0.3, |(value, range)| (f64::from(value).abs() / range.largest_magnitude()) as f32);
            let fill = fade(palette.card.lerp_to_gamma(hue, 0.35 + 0.65 * level.clamp(0.0, 1.0)));
            self.painter.rect_filled(rect, 0.0, fill);
            if selected || fault.is_some() {
                self.painter.rect_stroke(rect, 0.0, outline, StrokeKind::Outside);
            }
            return;
        }
        if !card.is_node() {
            let behind = rect.translate(vec2(3.5, 3.5) * zoom);
            self.rounded_box(behind, rounding, fade(palette.panel), Stroke::new(1.0, fade(palette.line)));
        }
        let glow = self.glow(card).unwrap_or(0.0);
        let ground = if card.is_outside { palette.canvas } else { palette.card };
        self.rounded_box(rect, rounding, fade(ground.lerp_to_gamma(hue, 0.05 + 0.5 * glow)), outline);
        let title = rect.min + vec2(14.0, 13.0) * zoom;
        paint_kind(self.painter, card.kind, title, 5.0 * zoom, fade(hue));

        let room = rect.width() - 26.0 * zoom;
        self.line(title + vec2(10.0 * zoom, 0.0), Align2::LEFT_CENTER, &card.name, 13.5, fade(palette.text), room);
        let control = self.canvas.camera.rect(card.control());
        if let Some(node) = node.filter(|_| card.rect.height() > CARD_HEIGHT && zoom >= CONTROLS_ZOOM) {
            self.description(
                &node.description,
                rect.with_min_y(rect.top() + (CARD_HEIGHT - 3.0) * zoom),
                fade(palette.weak.lerp_to_gamma(palette.text, glow)),
            );
        }
        match node.zip(card.row()) {
            None => self.button(index, card, "Open", &format!("{} nodes", card.hidden), &fade),
            Some((_, CardRow::FireButton)) if zoom < CONTROLS_ZOOM => {}
            Some((node, CardRow::FireButton)) => {
                let note = match &node.body {
                    _ if self.view.refusal(&card.name).is_some() => "refused now",
                    Body::Stimulus(stimulus) if stimulus.when.is_some() => "starts itself",
                    _ => "",
                };
                self.button(index, card, "Fire", note, &fade);
            }
            Some((node, CardRow::State)) => self.state(&card.name, node, control, &fade),
            Some((node, CardRow::Gauge | CardRow::Slider)) => self.gauge(index, card, node, &fade),
        }
        if card.is_node() && (zoom >= CONTROLS_ZOOM || self.canvas.hovered.card() == Some(index)) {
            let hot = self.canvas.hovered == Hit::Port(index);
            let radius = if hot { 6.0 } else { 3.5 * zoom.max(0.7) };
            self.painter.circle(rect.right_center(), radius, fade(hue), Stroke::new(1.0, palette.canvas));
        }
        if let Some((_, original)) = node.and_then(|_| self.view.draft.included.node(&card.name)) {
            // A tab on its top edge marks an included node, and is bright if the graph overrides it.
            let color = if node == Some(original) { palette.weak } else { palette.accent };
            let tab = Rect::from_min_size(rect.min + vec2(8.0, -3.0) * zoom, vec2(22.0, 4.0) * zoom);
            self.painter.rect_filled(tab, rounding / 3.0, fade(color));
        }
        if let Some(severity) = fault {
            self.painter.circle_filled(rect.right_top(), 7.5, self.palette.severity(severity).1);
            let font = egui::FontId::monospace(12.0);
            self.painter.text(rect.right_top(), Align2::CENTER_CENTER, "!", font, palette.canvas);
        }
    }

    /// As many lines as fit, and an ellipsis if there are more.
    fn description(&self, text: &str, rect: Rect, color: Color32) {
        let (font, inside) = (self.font(10.5), rect.shrink2(vec2(9.0 * self.zoom, 0.0)));
        let rows @ 1.. = (inside.height() / (font.size * 1.25)) as usize else { return };
        let mut job = egui::text::LayoutJob::simple(text.replace('\n', " "), font, color, inside.width().round());
        job.wrap.max_rows = rows;
        self.painter.galley(inside.min, self.painter.layout_job(job), color);
    }

    /// How brightly a Stimulus, or a frame that hides one, glows: 1 at an event, and then down to 0.
    pub(super) fn glow(&self, card: &Card) -> Option<f32> {
        if card.kind != NodeKind::Stimulus {
            return None;
        }
        let geometry = &self.canvas.geometry;
        let shows =
            |stimulus| geometry.card(self.graph, stimulus).is_some_and(|at| std::ptr::eq(&geometry.cards[at], card));
        let (_, ago) = self.view.sim.recent_events(GLOW_SECONDS).find(|(stimulus, _)| shows(stimulus))?;
        Some((1.0 - ago / GLOW_SECONDS) as f32)
    }

    fn button(&self, index: usize, card: &Card, text: &str, note: &str, fade: &impl Fn(Color32) -> Color32) {
        if self.zoom < CONTROLS_ZOOM {
            return;
        }
        let (palette, rect) = (self.palette, self.canvas.camera.rect(card.control()));
        let lift = if self.canvas.hovered == Hit::Control(index) { 0.6 } else { 0.22 };
        let fill = fade(palette.card.lerp_to_gamma(palette.kind(card.kind), lift));
        self.painter.rect_filled(rect, 4.0 * self.zoom, fill);
        self.line(rect.center(), Align2::CENTER_CENTER, text, 11.5, fade(palette.text), rect.width());
        let left = self.canvas.camera.to_screen(card.rect.min + vec2(24.0, 0.0)).x;
        self.line(pos2(left, rect.center().y), Align2::LEFT_CENTER, note, 11.5, fade(palette.weak), rect.left() - left);
    }

    fn state(&self, name: &str, node: &Node, rect: Rect, fade: &impl Fn(Color32) -> Color32) {
        let Some(state) = self.view.sim.shown_state(name) else { return };
        let (fill, text) = (self.palette.state(Some(node), state), state_text(state, self.view.sim.subject(name)));
        self.painter.rect_filled(rect.expand2(vec2(0.0, self.zoom)), 4.0 * self.zoom, fade(fill));
        self.line(rect.center(), Align2::CENTER_CENTER, &text, 12.5, fade(ink_on(fill)), rect.width());
    }

    fn gauge(&self, index: usize, card: &Card, node: &Node, fade: &impl Fn(Color32) -> Color32) {
        let Some(value) = self.view.sim.shown_value(&card.name) else { return };
        let (palette, zoom, row) = (self.palette, self.zoom, self.canvas.camera.rect(card.control()));
        let (hue, reach) = (palette.kind(card.kind), f64::from(value.abs()).max(1.0));
        let range = node.range().unwrap_or(Range::new(if value < 0.0 { -reach } else { 0.0 }, reach));
        let share = |value| share_of(range, value);
        let x = |value: f64| row.left() + row.width() * share(value);
        let track = Rect::from_center_size(row.center(), vec2(row.width(), 6.0 * zoom));
        let rounding = if zoom < CONTROLS_ZOOM { 0.0 } else { 2.0 * zoom };
        self.painter.rect_filled(track, rounding, palette.canvas);
        let (zero, now) = (x(0.0), x(value.into()));
        let bar = Rect::from_x_y_ranges(zero.min(now)..=zero.max(now), track.y_range());
        self.painter.rect_filled(bar, rounding, fade(hue));
        if zoom < CONTROLS_ZOOM {
            return;
        }
        let text = value_text(value, node.range());
        let at = row.right_center() + vec2(40.0 * zoom, 0.0);
        // Text shrinks less than its card does, so a long number takes a smaller size to stay off the gauge.
        self.line(
            at,
            Align2::RIGHT_CENTER,
            &text,
            if text.chars().count() > 4 { 11.0 } else { 12.5 },
            fade(palette.text),
            60.0 * zoom,
        );
        if self.canvas.has_control(self.graph, index) {
            let radius = if self.canvas.hovered == Hit::Control(index) { 6.0 } else { 4.5 };
            let handle = pos2(now, row.center().y);
            self.painter.circle(handle, radius * zoom, fade(palette.text), Stroke::new(1.0, palette.card));
        }
        if let Some(dynamic) = node.dynamic() {
            let edges = self.graph.edges_into(&card.name).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest);
            let shift = |link: Link| Some(link.edge.weight * link.edge.shape(self.view.sim.value(link.from)?.into()));
            let rest = x(dynamic.rest + edges.filter_map(shift).sum::<f64>());
            self.painter.vline(rest, track.expand(2.0 * zoom).y_range(), Stroke::new(1.0, fade(palette.weak)));
            self.sparkline(card, &share, fade(hue));
        }
    }

    /// Draws the recent values in the card's upper right corner, if the name leaves room.
    fn sparkline(&self, card: &Card, share: &impl Fn(f64) -> f32, color: Color32) {
        let sim = self.view.sim;
        let area =
            self.canvas.camera.rect(Rect::from_min_size(card.rect.right_top() + vec2(-41.0, 5.0), vec2(32.0, 15.0)));
        let name = truncated(self.painter, &card.name, self.font(13.5), (card.rect.width() * self.zoom).round());
        let name_end = self.canvas.camera.to_screen(card.rect.min + vec2(26.0, 0.0)).x + name.size().x;
        let Some(scene) = sim.scene().filter(|_| name_end < area.left()) else { return };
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
