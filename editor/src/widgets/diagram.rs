//! A small diagram with two axes, for previews and for points to drag.

use crate::{Palette, rounded, share_of};
use affectgraph::{graph::Range, lab::short_number};
use egui::{Align2, Color32, FontId, Id, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

pub struct Diagram {
    pub painter: Painter,
    pub rect: Rect,
    palette: Palette,
    id: Id,
    x: Range,
    y: Range,
}

impl Diagram {
    /// `caption` names the horizontal axis.
    pub fn new(ui: &mut Ui, height: f32, caption: &str, x: Range, y: Range) -> Self {
        Self::with_axis(ui, height, caption, (x, short_number), y)
    }

    /// One with seconds across.
    pub fn over_time(ui: &mut Ui, height: f32, caption: &str, seconds: f64, y: Range) -> Self {
        Self::with_axis(ui, height, caption, (Range::new(0.0, seconds), crate::duration_text), y)
    }

    fn with_axis(ui: &mut Ui, height: f32, caption: &str, (x, text): (Range, fn(f64) -> String), y: Range) -> Self {
        let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let (palette, painter) = (Palette::of(ui), ui.painter_at(outer));
        painter.rect_filled(outer, 4, palette.canvas);
        let font = FontId::proportional(10.5);
        let [low, high] =
            [y.low, y.high].map(|end| painter.layout_no_wrap(short_number(end), font.clone(), palette.weak));
        let gutter = low.size().x.max(high.size().x) + 10.0;
        let rect = Rect::from_min_max(outer.min + vec2(gutter, 9.0), outer.max - vec2(9.0, 20.0));
        painter.galley(rect.left_bottom() - low.size() - vec2(5.0, -3.0), low, palette.weak);
        painter.galley(rect.left_top() - vec2(high.size().x + 5.0, 3.0), high, palette.weak);
        for (at, align, text) in [
            (rect.left_bottom(), Align2::LEFT_TOP, text(x.low)),
            (rect.center_bottom(), Align2::CENTER_TOP, caption.to_owned()),
            (rect.right_bottom(), Align2::RIGHT_TOP, text(x.high)),
        ] {
            painter.text(at + vec2(0.0, 4.0), align, text, font.clone(), palette.weak);
        }
        let usable = |range: Range| if range.span() > 0.0 { range } else { Range::new(range.low, range.low + 1.0) };
        let diagram = Self { painter, rect, palette, id: response.id, x: usable(x), y: usable(y) };
        let (origin, axis) = (diagram.at(0.0, 0.0), Stroke::new(1.0, palette.line));
        diagram.painter.hline(rect.x_range(), origin.y, axis);
        diagram.painter.vline(origin.x, rect.y_range(), axis);
        diagram
    }

    /// Where a point is drawn. One that is outside lies on the border.
    pub fn at(&self, x: f64, y: f64) -> Pos2 {
        self.rect.lerp_inside(vec2(share_of(self.x, x), 1.0 - share_of(self.y, y)))
    }

    pub fn graph_of(&self, function: impl Fn(f64) -> f64, color: Color32) {
        let xs = (0..=120).map(|step| self.x.low + self.x.span() * f64::from(step) / 120.0);
        self.painter.line(xs.map(|x| self.at(x, function(x))).collect(), Stroke::new(2.0, color));
    }

    /// Marks where the chosen character is.
    pub fn marker(&self, x: f64, y: f64) {
        self.painter.circle(self.at(x, y), 4.0, self.palette.text, Stroke::new(2.0, self.palette.canvas));
    }

    /// A point to drag. Returns where it is dragged to.
    pub fn handle(&self, ui: &Ui, name: &str, (x, y): (f64, f64), color: Color32) -> Option<(f64, f64)> {
        let center = self.at(x, y);
        let response =
            ui.interact(Rect::from_center_size(center, Vec2::splat(16.0)), self.id.with(name), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        let radius = if response.hovered() || response.dragged() { 6.5 } else { 5.0 };
        self.painter.circle(center, radius, color, Stroke::new(1.0, self.palette.text));
        let response = response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text(name);
        let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)?;
        let along = (pointer - self.rect.min) / self.rect.size();
        let value = |along: f32, range: Range| range.clamp(rounded(range.low + f64::from(along) * range.span(), range));
        Some((value(along.x, self.x), value(1.0 - along.y, self.y)))
    }

    /// A name above a point, kept inside the diagram.
    pub fn caption(&self, (x, y): (f64, f64), text: &str) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(10.5), self.palette.text);
        let (point, size) = (self.at(x, y), galley.size());
        let left = (point.x - size.x / 2.0).min(self.rect.right() - size.x).max(self.rect.left());
        let top = if point.y - self.rect.top() < 14.0 { point.y + 7.0 } else { point.y - size.y - 6.0 };
        self.painter.galley(pos2(left, top), galley, self.palette.text);
    }
}
