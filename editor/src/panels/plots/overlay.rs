//! What lies over a chart's lines: bands, marks, expectations and the cursor.

use super::{
    figure::{Chart, Figure, Mark, value_at},
    style::color,
};
use crate::{panels::state_band::Expected, prelude::*};
use affectgraph::lab::{Claim, Entry};
use egui::StrokeKind;
use egui_plot::{PlotPoint, PlotTransform};

pub const BAND_HEIGHT: f32 = 14.0;
/// How near the pointer must be to a mark, and the least size of a box.
const REACH: f32 = 5.0;

pub struct Overlay<'a> {
    pub view: &'a View<'a>,
    pub response: &'a Response,
    pub index: usize,
    pub painter: Painter,
    pub palette: Palette,
    pub transform: PlotTransform,
    pub figure: &'a Figure,
    pub chart: &'a Chart,
    /// How many of the figure's bands there is room for.
    pub bands: usize,
}

impl Overlay<'_> {
    fn x(&self, seconds: f64) -> f32 {
        self.transform.position_from_point_x(seconds)
    }

    fn band_rect(&self, row: usize, [from, to]: [f64; 2]) -> Rect {
        let top = self.transform.frame().bottom() - (self.bands - row) as f32 * BAND_HEIGHT;
        Rect::from_x_y_ranges(self.x(from)..=self.x(to), top + 1.0..=top + BAND_HEIGHT)
    }

    fn value_rect(&self, seconds: [f64; 2], between: [f64; 2]) -> Rect {
        let corner =
            |end: usize| PlotPoint::new(seconds[end], between[end].clamp(self.chart.extent[0], self.chart.extent[1]));
        self.transform.rect_from_values(&corner(0), &corner(1))
    }

    /// The boxes of all expectations: first those on the lines, and then those on the bands.
    pub fn boxes(&self) -> impl Iterator<Item = (Rect, &Expected)> {
        let on_lines = self.chart.boxes.iter().map(|drawn| (self.value_rect(drawn.seconds, drawn.between), drawn));
        let on_bands = self.figure.bands[..self.bands].iter().enumerate().flat_map(move |(row, band)| {
            band.boxes.iter().map(move |drawn| (self.band_rect(row, drawn.seconds), drawn))
        });
        let widened = |rect: Rect| Rect::from_center_size(rect.center(), rect.size().max(vec2(REACH + 2.0, REACH)));
        on_lines.chain(on_bands).map(move |(rect, drawn)| (widened(rect), drawn))
    }

    /// A large box is hit only along its edge, so that a click within it just moves the cursor.
    pub fn box_at(&self, pointer: Pos2) -> Option<&Expected> {
        let under =
            self.boxes().filter(|(rect, _)| rect.expand(2.0).contains(pointer) && !rect.shrink(8.0).contains(pointer));
        under.min_by(|a, b| a.0.area().total_cmp(&b.0.area())).map(|(_, drawn)| drawn)
    }

    fn marks_at(&self, pointer: Pos2) -> impl Iterator<Item = &Mark> {
        self.figure.marks.iter().filter(move |mark| (self.x(mark.at) - pointer.x).abs() <= REACH)
    }

    /// The time under the pointer, or that of a mark beside it.
    pub fn seconds_at(&self, pointer: Pos2) -> f64 {
        let exact = self.transform.value_from_position(pointer).x.clamp(0.0, self.figure.duration);
        let marks = self.marks_at(pointer).map(|mark| mark.at);
        marks.min_by(|a, b| (a - exact).abs().total_cmp(&(b - exact).abs())).unwrap_or(exact)
    }

    pub fn paint(&self) {
        let view = self.view;
        let (painter, palette, frame) = (&self.painter, &self.palette, *self.transform.frame());
        self.paint_bands();
        let mut last = frame.left() - REACH;
        for mark in &self.figure.marks {
            let x = self.x(mark.at);
            if x - last >= 2.0 && x <= frame.right() {
                let color = if mark.refused { palette.error } else { palette.weak };
                let top = frame.top() + 1.0;
                let span = top..=frame.bottom() - self.bands as f32 * BAND_HEIGHT;
                painter.vline(x, span, (1.0, color.gamma_multiply(0.2)));
                let arrow = vec![pos2(x - 3.5, top), pos2(x + 3.5, top), pos2(x, top + 6.0)];
                painter.add(Shape::convex_polygon(arrow, color, Stroke::NONE));
                last = x;
            }
        }
        for (rect, drawn) in self.boxes() {
            let color = if drawn.met { palette.good } else { palette.error };
            let width = if *view.selection == Selection::Entry(drawn.entry) { 2.0 } else { 1.0 };
            // A large box must not drown the lines.
            let (fill, edge) =
                if rect.area() > 20_000.0 && drawn.met && width < 2.0 { (0.03, 0.5) } else { (0.18, 1.0) };
            painter.rect(rect, 0, color.gamma_multiply(fill), (width, color.gamma_multiply(edge)), StrokeKind::Inside);
            // Colour alone must not tell them apart.
            if !drawn.met {
                painter.line_segment([rect.left_bottom(), rect.right_top()], (1.0, color));
            }
        }
        painter.vline(self.x(view.sim.seconds()), frame.y_range(), (1.5, palette.text));
    }

    fn paint_bands(&self) {
        let (graph, frame) = (self.view.graph, *self.transform.frame());
        for (row, band) in self.figure.bands[..self.bands].iter().enumerate() {
            let owner = (self.figure.cast.len() > 1).then(|| self.figure.cast[band.who].as_str());
            let whole = self.band_rect(row, [0.0, self.figure.duration]).intersect(frame);
            for span in band.spans(whole, self.figure.duration, |seconds| self.x(seconds)) {
                band.paint(&self.painter, &self.palette, graph.node(&band.label), owner, span);
            }
        }
    }

    /// Draws the expectation that would be added if the drag ended now.
    pub fn paint_draft(&self, entry: &Entry) {
        let EntryAction::Expect(expect) = &entry.action else { return };
        let Claim::Between(low, high) = expect.claim else { return };
        let (rect, accent) =
            (self.value_rect([entry.at, expect.until.unwrap_or(entry.at)], [low, high]), self.palette.accent);
        self.painter.rect(rect, 0, accent.gamma_multiply(0.2), (1.0, accent), StrokeKind::Inside);
        self.paint_hint(format!("From {}, {expect}", clock(entry.at)));
    }

    pub fn paint_hint(&self, text: String) {
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(12.0), self.palette.text);
        let rect = Align2::RIGHT_TOP.anchor_size(self.transform.frame().right_top() + vec2(-6.0, 6.0), galley.size());
        self.painter.rect_filled(rect.expand(3.0), 3.0, self.palette.card);
        self.painter.galley(rect.min, galley, self.palette.text);
    }

    pub fn tooltip(&self, ui: &mut Ui, pointer: Pos2) {
        let (seconds, cast) = (self.seconds_at(pointer), &self.figure.cast);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.weak(clock((seconds * 10.0).round() / 10.0));
        for mark in self.marks_at(pointer).take(6) {
            ui.label(&mark.text);
        }
        if let Some(drawn) = self.box_at(pointer) {
            ui.colored_label(if drawn.met { self.palette.good } else { self.palette.error }, &drawn.text);
        }
        let number = |value: f64| value_text(value as f32, self.chart.range);
        for curve in self.chart.curves.iter().take(12) {
            let before = value_at(&curve.ghost, seconds).map(|value| format!(" (was {})", number(value)));
            let Some(now) = curve.at(seconds).map(number) else { continue };
            let text = format!(
                "{}'s {}: {now}{}",
                cast[curve.who],
                toward_text(&curve.node, curve.toward.as_deref()),
                before.unwrap_or_default()
            );
            ui.colored_label(color(&self.palette, curve.color), text);
        }
        for band in self.figure.bands.iter().take(8) {
            if let Some(index) = band.states.partition_point(|(at, _)| *at <= seconds).checked_sub(1) {
                let state = band.text(index);
                ui.label(format!("{}'s {}: {state}", cast[band.who], band.label));
            }
        }
    }
}
