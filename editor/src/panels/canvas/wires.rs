//! Draws the wires: width for weight, colour and sign for direction, a line style for each kind, and
//! motion only where something flows now.

use super::{
    emphasis::weight_size,
    geometry::{Wire, WireKind},
    gestures::Gesture,
    hit::{CONTROLS_ZOOM, NAMES_ZOOM},
    paint::CanvasPainter,
    route::Route,
};
use crate::{prelude::*, text::neutral_weight};
use affectgraph::graph::{EdgeKind, Link};
use egui::Mesh;

/// With more wires than this in view, they are drawn plainly: dashes and arrows could not be told apart anyway.
const MOST_DETAILED: usize = 400;
pub const LOCK_WIDTH: f32 = 10.0;

impl<'a> CanvasPainter<'a> {
    fn link(&self, wire: &Wire) -> Option<Link<'a>> {
        let graph = self.view.sim.previewed().map_or(self.graph, |graph| &**graph);
        if let WireKind::Edge(edge) = wire.kind { graph.edge(edge) } else { None }
    }

    /// While the Step tab shows a paused tick: whether a wire, or any edge bundled in it, carries something.
    fn is_busy(&self, wire: &Wire) -> Option<bool> {
        let labels = self.labels?;
        let busy = |edge: &usize| labels.get(*edge).is_some_and(Option::is_some);
        match &wire.kind {
            WireKind::Edge(edge) => Some(busy(edge)),
            WireKind::Bundle(edges) => Some(edges.iter().any(busy)),
            _ => None,
        }
    }

    /// An edge's label for the paused tick. The inner `None` means that the edge is idle.
    fn label(&self, link: Link) -> Option<Option<&'a str>> {
        Some(self.labels?.get(link.index)?.as_deref())
    }

    fn is_marked(&self, index: usize) -> bool {
        match (&self.canvas.gesture, &self.canvas.geometry.wires[index].kind) {
            (Gesture::Weight { edge, .. }, kind) => *kind == WireKind::Edge(*edge),
            (_, WireKind::Edge(edge)) if *self.view.selection == Selection::Edge(*edge) => true,
            (gesture, _) => matches!(gesture, Gesture::None) && self.canvas.hovered.wire() == Some(index),
        }
    }

    pub(super) fn wires(&self) {
        let (canvas, visible) = (self.canvas, self.canvas.camera.visible());
        let wires = canvas.geometry.wires.iter().enumerate();
        let shown: Vec<_> = wires.filter(|(_, wire)| visible.intersects(wire.route.bounds())).collect();
        let (detailed, mut plain, mut front) = (shown.len() <= MOST_DETAILED, Mesh::default(), Vec::new());
        for (index, wire) in shown {
            let route = Route(wire.route.0.iter().map(|point| canvas.camera.to_screen(*point)).collect());
            let (link, marked) = (self.link(wire), self.is_marked(index));
            let stroke = self.stroke(index, link, marked);
            if marked
                || canvas.emphasis.fades_others && canvas.emphasis.wires[index] && front.len() < 20 * MOST_DETAILED
            {
                self.detailed_wire(wire, link, &route, stroke, &mut front);
            } else if detailed {
                let mut shapes = Vec::new();
                let link = link.filter(|_| canvas.emphasis.emphasises_wire(index));
                self.detailed_wire(wire, link, &route, stroke, &mut shapes);
                self.painter.extend(shapes);
            } else {
                add_plain_wire(&mut plain, &route, stroke, canvas.camera.view);
            }
        }
        self.painter.add(plain);
        self.painter.extend(front);
    }

    fn stroke(&self, index: usize, link: Option<Link>, marked: bool) -> Stroke {
        let (emphasis, scale) = (&self.canvas.emphasis, self.zoom.clamp(0.6, 1.5));
        let wire = &self.canvas.geometry.wires[index];
        let picked = marked || emphasis.wires[index];
        let is_condition = || {
            let reader = self.graph.node(&self.canvas.geometry.cards[wire.to].name);
            reader.is_some_and(|node| matches!(&node.body, Body::Stimulus(stimulus) if stimulus.when.is_none()))
        };
        let (width, color, resting) = match link {
            Some(link) => {
                let size = (link.edge.weight - neutral_weight(link.edge)).abs() as f32;
                (0.9 + 1.7 * size / (size + 1.0), self.palette.edge(link.edge), 0.62)
            }
            None if wire.kind == WireKind::Performs => (1.4, self.palette.kind(NodeKind::Choice), 0.5),
            None if wire.kind == WireKind::Detail => (1.0, self.palette.weak, 0.25),
            // A condition reads against the flow of the picture, so it stays in the background.
            None if wire.kind == WireKind::Read && !is_condition() => (1.2, self.palette.weak, 0.7),
            None if matches!(wire.kind, WireKind::ReadByEdge(_)) => (1.0, self.palette.weak, 0.5),
            None if matches!(&wire.kind, WireKind::Bundle(edges) if edges.iter().any(|it| self.view.sim.coverage.is_untested(*it))) => {
                (2.0, self.palette.warning, 0.6)
            }
            // The more wires there are, the less each bundle may show.
            None => (1.0, self.palette.weak, (18.0 / self.canvas.geometry.wires.len() as f32).clamp(0.13, 0.45)),
        };
        let unpicked = if emphasis.fades_others { resting * self.palette.faded() } else { resting };
        let strength = if picked { 1.0 } else { unpicked };
        let strength = match self.is_busy(wire).filter(|_| !marked) {
            Some(false) => strength * if picked { 0.3 } else { self.palette.faded() },
            Some(true) => (strength * 1.6).min(1.0),
            None => strength,
        };
        Stroke::new(width * scale + if marked { 1.2 } else { 0.0 }, color.gamma_multiply(strength))
    }

    fn detailed_wire(&self, wire: &Wire, link: Option<Link>, route: &Route, stroke: Stroke, shapes: &mut Vec<Shape>) {
        let length = route.length();
        let points: Vec<Pos2> =
            route.points((length / 14.0 / (route.0.len() / 3) as f32).clamp(8.0, 40.0) as usize).collect();
        if link.is_some_and(|link| self.view.sim.coverage.is_untested(link.index)) {
            let halo = self.palette.warning.gamma_multiply(0.3);
            shapes.push(Shape::line(points.clone(), Stroke::new(stroke.width + 4.0, halo)));
        }
        let dashes = match link.map(|link| link.edge.kind).filter(|_| self.zoom >= NAMES_ZOOM && length < 3000.0) {
            None | Some(EdgeKind::Push | EdgeKind::Relay) => None,
            Some(EdgeKind::Gain) => Some((8.0, 5.0)),
            Some(EdgeKind::Rest) => Some((2.5, 4.0)),
            Some(_) => Some((18.0, 5.0)),
        };
        match dashes {
            Some((dash, gap)) => Shape::dashed_line_many(&points, stroke, dash, gap, shapes),
            // A Relay is a double line.
            None if link.is_some_and(|link| link.edge.kind == EdgeKind::Relay) && self.zoom >= NAMES_ZOOM => {
                shapes.push(Shape::line(points.clone(), Stroke::new(stroke.width + 2.5, stroke.color)));
                shapes.push(Shape::line(points, Stroke::new(stroke.width * 0.3 + 1.2, self.palette.canvas)));
            }
            None => shapes.push(Shape::line(points, stroke)),
        }
        let (tip, size) = (route.end(), (5.0 + stroke.width) * self.zoom.clamp(0.5, 1.3));
        let back = (route.at(1.0 - (4.0 / length).min(0.03)) - tip).normalized() * size;
        let head = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
        shapes.push(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
        if let Some((along, strength)) =
            link.filter(|link| self.label(*link).is_none()).and_then(|link| self.flow(wire, link))
        {
            let color = Color32::to_opaque(stroke.color).lerp_to_gamma(self.palette.text, 0.45);
            let radius = (1.5 + 2.0 * strength) * self.zoom.clamp(0.6, 1.3);
            shapes.push(Shape::circle_filled(route.at(along), radius, color));
        }
    }

    /// How far along its wire a Push's dot is, and how strong its source.
    fn flow(&self, wire: &Wire, link: Link) -> Option<(f32, f32)> {
        let (source, sim) = (&self.canvas.geometry.cards[wire.from], self.view.sim);
        if source.kind == NodeKind::Stimulus {
            return self.glow(source).map(|glow| (1.0 - glow, 1.0));
        }
        if self.canvas.geometry.appraisals.contains(&wire.from) {
            return None;
        }
        let reach = own_range(self.graph, link.from).map_or(1.0, |range| range.largest_magnitude());
        let strength = (f64::from(sim.value(link.from)?).abs() / reach).min(1.0) as f32;
        (link.edge.kind == EdgeKind::Push && strength > 0.03)
            .then(|| (((sim.smooth_seconds() + link.index as f64 * 0.37) / 1.5).fract() as f32, strength))
    }

    pub(super) fn weights(&self) {
        let (canvas, visible) = (self.canvas, self.canvas.camera.visible());
        if self.zoom < CONTROLS_ZOOM {
            return;
        }
        for (index, (wire, place)) in canvas.geometry.wires.iter().zip(&canvas.emphasis.weights).enumerate() {
            let marked = self.is_marked(index);
            // A busy wire shows its label even without a free place, which an idle wire may have taken.
            let always_shown = marked || canvas.emphasis.emphasises_wire(index) && self.is_busy(wire) == Some(true);
            let is_shown = always_shown || place.is_some_and(|place| visible.intersects(place));
            let Some(link) = self.link(wire).filter(|_| is_shown) else { continue };
            let middle = || Rect::from_center_size(wire.route.at(0.5), weight_size(self.graph, link.index));
            let rect = canvas.camera.rect(place.unwrap_or_else(middle));
            let fault = self.view.sim.graph_faults.iter().find(|fault| fault.edge() == Some(link.index));
            let color = self.palette.edge(link.edge);
            let rim = color.gamma_multiply(if marked { 1.0 } else { 0.45 });
            let is_untested = self.view.sim.coverage.is_untested(link.index);
            let rim = if is_untested { self.palette.warning } else { rim };
            let rim = fault.map_or(rim, |fault| self.palette.severity(fault.severity()).1);
            let text = match self.label(link).filter(|_| !marked) {
                Some(Some(carried)) => carried.to_owned(),
                Some(None) => continue,
                None => weight_text(link.edge) + if link.edge.curve.is_some() { " ~" } else { "" },
            };
            let text = if is_untested { text + " ?" } else { text };
            let ink = if marked { self.palette.text } else { color.lerp_to_gamma(self.palette.text, 0.4) };
            let galley = self.painter.layout_no_wrap(text, self.font(11.5), ink);
            let lock = if link.edge.locked { LOCK_WIDTH * self.zoom } else { 0.0 };
            let pill = Rect::from_center_size(
                rect.center(),
                vec2(galley.size().x + 9.0 * self.zoom + lock, rect.height().max(galley.size().y)),
            );
            self.rounded_box(pill, pill.height() / 2.0, self.palette.canvas, Stroke::new(1.0, rim));
            let middle = pill.center() + vec2(lock / 2.0, 0.0);
            self.painter.galley(Align2::CENTER_CENTER.anchor_size(middle, galley.size()).min, galley, ink);
            if link.edge.locked {
                self.lock(pill.left_center() + vec2(8.5 * self.zoom, 0.0), ink);
            }
        }
    }

    fn lock(&self, center: Pos2, ink: Color32) {
        let at = |x: f32, y: f32| center + vec2(x, y) * self.zoom;
        self.painter.circle_stroke(at(0.0, -1.6), 1.9 * self.zoom, Stroke::new(1.1 * self.zoom, ink));
        self.painter.rect_filled(Rect::from_min_max(at(-3.4, -0.8), at(3.4, 4.2)), self.zoom, ink);
    }
}

/// A few unsmoothed quads, which cost a fraction of a feathered path.
fn add_plain_wire(mesh: &mut Mesh, route: &Route, stroke: Stroke, view: Rect) {
    let segments = (route.start().distance(route.end()) / 25.0).clamp(3.0, 12.0) as usize;
    let (mut points, color) = (route.points(segments), stroke.color.gamma_multiply(0.7));
    let Some(mut from) = points.next() else { return };
    for to in points {
        if view.intersects(Rect::from_two_pos(from, to)) {
            let (side, first) =
                ((to - from).normalized().rot90() * stroke.width.max(1.0) / 2.0, mesh.vertices.len() as u32);
            for corner in [from + side, from - side, to + side, to - side] {
                mesh.colored_vertex(corner, color);
            }
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        }
        from = to;
    }
}
