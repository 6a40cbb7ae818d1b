//! One chart: its legend, axes and lines, and what the pointer does on it.

use super::{
    Plots,
    figure::{Chart, Figure},
    overlay::{BAND_HEIGHT, Overlay},
    style::{AXIS_HEIGHT, clock_step, color, grid_marks, line_style, round_step, time_plot},
};
use crate::prelude::*;
use egui::{Align, Layout, UiBuilder};
use egui_plot::{GridInput, Line, LineStyle, Plot, PlotBounds, PlotPoint, PlotPoints, PlotTransform};

const LEGEND_HEIGHT: f32 = 16.0;

/// The points of a stay that lie within a span of time, and one more at each end.
fn within(points: &[PlotPoint], [arrival, departure]: [f64; 2], [from, to]: [f64; 2]) -> PlotPoints<'_> {
    let points = &points[points.partition_point(|it| it.x < arrival)..points.partition_point(|it| it.x <= departure)];
    let first = points.partition_point(|point| point.x < from).saturating_sub(1);
    PlotPoints::Borrowed(&points[first..points.len().min(points.partition_point(|point| point.x <= to) + 1)])
}

impl Plots {
    pub fn chart(
        &mut self,
        ui: &mut Ui,
        view: &View,
        actions: &mut Actions,
        figure: &Figure,
        index: usize,
        size: Vec2,
    ) {
        let (chart, palette) = (&figure.charts[index], Palette::of(ui));
        let (_, rect) = ui.allocate_space(size);
        let (top, body) = rect.split_top_bottom_at_y(rect.top() + LEGEND_HEIGHT);
        let part = |rect, name| {
            UiBuilder::new().id_salt((name, index)).max_rect(rect).layout(Layout::left_to_right(Align::Center))
        };
        self.legend(&mut ui.new_child(part(top.with_min_x(top.left() + 36.0), "legend")), view, chart);

        // Bands lie under the lines, and take two fifths of the height at most.
        let height = (body.height() - AXIS_HEIGHT).max(20.0);
        let bands = figure.bands.len().min((height * 0.4 / BAND_HEIGHT) as usize);
        let lines_height = height - bands as f32 * BAND_HEIGHT;
        let ([low, high], window) = (chart.extent, self.window.unwrap_or([0.0, figure.duration]));
        let floor = high - (high - low) * f64::from(height / lines_height);
        let time_step = clock_step((window[1] - window[0]) * 80.0 / f64::from(size.x));
        let value_step = round_step((high - low) * (17.0 / f64::from(lines_height)).max(0.12));

        let shown = time_plot(Plot::new("chart"), &palette, time_step)
            .width(body.width() - 14.0)
            .height(body.height())
            .y_grid_spacer(move |input| grid_marks(&GridInput { bounds: (low, high), ..input }, value_step))
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_crosshair(false)
            .sense(Sense::click_and_drag())
            .show(&mut ui.new_child(part(body, "plot")), |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([window[0], floor], [window[1], high]));
                let pieces = chart.curves.iter().flat_map(|curve| curve.stays.iter().map(move |stay| (curve, *stay)));
                for (curve, stay) in pieces {
                    let line = |points| Line::new("", within(points, stay, window)).allow_hover(false);
                    let color = color(&palette, curve.color);
                    let ghost = line(&curve.ghost).color(color.gamma_multiply(0.45));
                    plot.line(ghost.width(1.2).style(LineStyle::Dashed { length: 4.0 }));
                    let width = if curve.who % 2 == 1 { 1.2 } else { 1.8 };
                    plot.line(line(&curve.points).color(color).width(width).style(line_style(curve.who)));
                }
            });
        let (response, transform) = (shown.response, shown.transform);
        let name =
            || Vec::from_iter(chart.curves.iter().filter(|curve| curve.who == 0).map(|curve| &*curve.node)).join(", ");
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Plot of {}", name())));
        let painter = ui.painter_at(*transform.frame());
        let overlay = Overlay { view, response: &response, index, painter, palette, transform, figure, chart, bands };
        overlay.paint();
        self.draw_box(ui, actions, &overlay);
        if self.corner.is_none() && !self.drawing {
            self.reshape_box(ui, actions, &overlay);
        }
        if self.corner.is_none() && self.handle.is_none() {
            self.navigate(ui, &response, &transform, figure.duration);
        }
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        if response.clicked() {
            actions.push(Action::PauseAt(view.sim.step_at(overlay.seconds_at(pointer))));
            if let Some(expected) = overlay.box_at(pointer) {
                actions.select(Selection::Entry(expected.entry));
            }
        }
        if !response.dragged() {
            response.clone().on_hover_ui_at_pointer(|ui| overlay.tooltip(ui, pointer));
        }
    }

    /// The legend shows each node with its value at the cursor. A click pins the node.
    fn legend(&mut self, ui: &mut Ui, view: &View, chart: &Chart) {
        let palette = Palette::of(ui);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (LEGEND_HEIGHT, 12.0);
        let area = ScrollArea::horizontal().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        area.show(ui, |ui| {
            for curve in chart.curves.iter().filter(|curve| curve.who == 0) {
                let (node, toward) = (curve.node.as_str(), curve.toward.as_deref());
                let value = toward.map_or_else(|| view.sim.value(node), |subject| view.sim.value_toward(node, subject));
                let value = value.map(|value| value_text(value, chart.range));
                let pinned = self.pinned.contains(&curve.node);
                let text = format!(
                    "{}  {}{}",
                    toward_text(node, toward),
                    value.unwrap_or_default(),
                    if pinned { " (pinned)" } else { "" }
                );
                let button =
                    Button::new(RichText::new(text).size(12.0).color(color(&palette, curve.color))).frame(false);
                let tip = if pinned { "Click to unpin" } else { "Click to pin, so that it stays whatever is selected" };
                if ui.add(button.small()).on_hover_text(tip).clicked() && !self.pinned.remove(&curve.node) {
                    self.pinned.insert(curve.node.clone());
                }
            }
        });
    }

    /// The wheel zooms time, a drag moves it, and a double click shows all of it.
    fn navigate(&mut self, ui: &Ui, response: &Response, transform: &PlotTransform, duration: f64) {
        let ([from, to], before) = (self.window.unwrap_or([0.0, duration]), self.window);
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 200.0).exp());
        let (zoom, pivot) = response
            .hover_pos()
            .map_or((1.0, from), |pointer| (f64::from(zoom), transform.value_from_position(pointer).x));
        let shift = f64::from(response.drag_delta().x) * transform.dvalue_dpos()[0];
        if zoom != 1.0 || shift != 0.0 {
            let span = ((to - from) / zoom).clamp(duration / 200.0, duration);
            let start = (pivot - (pivot - from) * span / (to - from) - shift).clamp(0.0, duration - span);
            self.window = (span < duration).then_some([start, (start + span).min(duration)]);
        }
        self.window.take_if(|_| response.double_clicked());
        if self.window != before {
            ui.request_repaint();
        }
    }
}
