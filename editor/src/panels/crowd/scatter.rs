//! Everyone as a dot on the mood map.

use super::{CrowdCharts, survey_job::Results};
use crate::{
    panels::mood_map::{Axes, Plane, paint_backdrop, paint_scales},
    prelude::*,
};
use egui::{CursorIcon, Mesh, Role};

const MOST_DOTS: usize = 20_000;
const REACH: f32 = 12.0;

/// The values with some room around them, within the node's range if it has one.
fn around(values: &[f32], range: Option<Range>) -> Range {
    let Range { low, high } = enclosing(Range::new(f64::MAX, f64::MIN), values.iter().copied().map(f64::from));
    let margin = ((high - low) / 10.0).max(range.map_or(high.abs().max(1.0), Range::span) / 100.0);
    let step = 10f64.powf(margin.log10().floor());
    let ends = [((low - margin) / step).floor() * step, ((high + margin) / step).ceil() * step];
    let [low, high] = ends.map(|end| range.map_or(end, |range| range.clamp(end)));
    Range::new(low, high)
}

/// The mood map if the graph has one, and else two nodes in which people differ.
pub(super) fn default_axes(results: &Results) -> Option<Axes> {
    let graph = results.survey.scene().program().graph();
    let differing = results.histograms.iter().filter(|(_, each)| each.iter().any(|(_, all)| all.low < all.high));
    let mut nodes: Vec<&String> = differing.map(|(name, _)| name).collect();
    nodes.sort_by_key(|name| [NodeKind::Mood, NodeKind::Emotion].map(|kind| graph.kind(name) != Some(kind)));
    match (Axes::usual(graph)?, &nodes[..]) {
        (Axes { label: None, .. }, [x, y, ..]) => Some(Axes { label: None, nodes: [x.to_string(), y.to_string()] }),
        (usual, _) => Some(usual),
    }
}

impl CrowdCharts<'_> {
    pub(super) fn scatter(&mut self, ui: &mut Ui, axes: &Axes, close_up: bool) {
        let (survey, palette) = (&self.results.survey, Palette::of(ui));
        let graph = survey.scene().program().graph();
        let [Some(xs), Some(ys)] = axes.nodes.each_ref().map(|node| survey.values(node, self.measure)) else {
            ui.weak("An appraisal has no value between events. Choose other nodes for the map.");
            return;
        };
        let (whole, response) =
            ui.allocate_exact_size((ui.available_size() - vec2(0.0, 2.0)).max(Vec2::splat(80.0)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "The crowd on the map"));
        let rect = Rect::from_min_max(whole.min + vec2(34.0, 1.0), whole.max - vec2(0.0, 14.0));
        let limits = axes.nodes.each_ref().map(|node| own_range(graph, node));
        let near = [around(xs, limits[0]), around(ys, limits[1])];
        let full = [0, 1].map(|axis| limits[axis].unwrap_or(near[axis]));
        let plane = Plane { rect, ranges: if close_up { near } else { full } };

        // A Grid's cells divide the whole of both ranges, of which a close-up shows a part.
        let [x, y] = plane.ranges;
        let corner = |across: f64, upward: f64| {
            rect.lerp_inside(vec2(((across - x.low) / x.span()) as f32, ((y.high - upward) / y.span()) as f32))
        };
        let all = Rect::from_min_max(corner(full[0].low, full[1].high), corner(full[0].high, full[1].low));
        let (painter, label) = (ui.painter_at(whole), axes.label.as_ref().and_then(|name| graph.node(name)?.label()));
        painter.rect_filled(rect, 2, palette.canvas);
        paint_backdrop(&painter.with_clip_rect(rect), &Plane { rect: all, ranges: full }, label, axes, &palette);
        paint_scales(&painter, &plane, axes, &palette);

        let at = |person: usize| plane.at([xs[person].into(), ys[person].into()]);
        let shown = xs.len().min(MOST_DOTS);
        let (size, opacity) = if shown > 1500 { (2.0, 0.4) } else { (3.0, 0.7) };
        let mut dots = Mesh::default();
        for person in 0..shown {
            let dot = Rect::from_center_size(at(person), Vec2::splat(size));
            dots.add_colored_rect(dot, palette.text.gamma_multiply(opacity));
        }
        painter.add(dots);
        let outliers = self.results.outliers.iter().map(|outlier| outlier.person);
        for person in outliers.clone() {
            painter.circle(at(person), 3.5, palette.warning, (1.0, palette.canvas));
        }
        if let Some(person) = self.marked.filter(|person| *person < xs.len()) {
            painter.circle(at(person), 5.5, palette.accent, (1.5, palette.text));
        }

        let Some(pointer) = response.hover_pos() else { return };
        // An outlier's dot is larger, and lies on top.
        let candidates = (0..shown).map(|person| (person, 0.0)).chain(outliers.map(|person| (person, 3.5)));
        let distances = candidates.map(|(person, radius)| (person, at(person).distance(pointer) - radius));
        let Some((person, _)) = distances.filter(|(_, far)| *far < REACH).min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        painter.circle_stroke(at(person), 6.0, (1.5, palette.accent));
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            let state = axes.label.as_ref().and_then(|label| survey.final_state(label, person));
            ui.label(state.map_or(format!("Person {person}"), |state| format!("Person {person}, who ends {state}")));
            for (node, value) in axes.nodes.iter().zip([xs[person], ys[person]]) {
                ui.weak(format!("{} {node} {}", self.measure.name(), short_number(value.into())));
            }
            ui.weak("Click to open in the debugger");
        });
        if response.clicked() {
            self.open(person, Jump::Measure(axes.nodes[0].clone(), self.measure));
        }
    }
}
