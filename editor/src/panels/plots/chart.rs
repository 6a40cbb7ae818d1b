//! One chart: its legend, axes and lines, and what the pointer does on it.

use super::{
    Plots, expectation,
    figure::{COLORS, Chart, Figure},
    overlay::{BAND_HEIGHT, Overlay},
};
use crate::{
    studio::{Selection, Studio},
    theme::Palette,
    widgets::value_text,
};
use affectgraph::{
    graph::NodeKind,
    lab::{clock, short_number},
};
use egui::{
    Align, Button, Color32, CursorIcon, FontId, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder,
    Vec2, WidgetInfo,
};
use egui_plot::{
    AxisHints, GridInput, GridMark, Line, LineStyle, Plot, PlotBounds, PlotPoint, PlotPoints, PlotTransform,
};

const LEGEND_HEIGHT: f32 = 16.0;
const AXIS_HEIGHT: f32 = 14.0;
const CLOCK_STEPS: [f64; 17] =
    [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 7200.0];

pub fn color(palette: &Palette, index: usize) -> Color32 {
    use NodeKind::{Drive, Emotion, Label, Mood, Sentiment, Signal, Stimulus, Trait};
    palette.kind([Mood, Emotion, Signal, Stimulus, Trait, Sentiment, Drive, Label][index % COLORS])
}

pub fn line_style(who: usize) -> LineStyle {
    match (who, who.div_ceil(2) as f32) {
        (0, _) => LineStyle::Solid,
        (_, rank) if who % 2 == 1 => LineStyle::Dotted { spacing: 1.0 + 4.0 * rank },
        (_, rank) => LineStyle::Dashed { length: 4.0 + 6.0 * rank },
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

pub fn clock_step(least: f64) -> f64 {
    CLOCK_STEPS.into_iter().find(|step| *step >= least).unwrap_or_else(|| 3600.0 * round_step(least / 3600.0))
}

pub fn grid_marks(input: &GridInput, step_size: f64) -> Vec<GridMark> {
    let steps = (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
    steps.take(200).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}

/// The points within some seconds, and one more at each end.
fn within(points: &[PlotPoint], [from, to]: [f64; 2]) -> PlotPoints<'_> {
    let first = points.partition_point(|point| point.x < from).saturating_sub(1);
    PlotPoints::Borrowed(&points[first..points.len().min(points.partition_point(|point| point.x <= to) + 1)])
}

fn during(points: &[PlotPoint], [from, to]: [f64; 2]) -> &[PlotPoint] {
    &points[points.partition_point(|point| point.x < from)..points.partition_point(|point| point.x <= to)]
}

impl Plots {
    pub(super) fn chart(&mut self, ui: &mut Ui, studio: &mut Studio, figure: &Figure, index: usize, size: Vec2) {
        let (chart, palette) = (&figure.charts[index], Palette::of(ui));
        let (_, rect) = ui.allocate_space(size);
        let (top, body) = rect.split_top_bottom_at_y(rect.top() + LEGEND_HEIGHT);
        let part = |rect, name| {
            UiBuilder::new().id_salt((name, index)).max_rect(rect).layout(Layout::left_to_right(Align::Center))
        };
        self.legend(&mut ui.new_child(part(top.with_min_x(top.left() + 36.0), "legend")), studio, chart);

        // Bands lie under the lines, and take two fifths of the height at most.
        let height = (body.height() - AXIS_HEIGHT).max(20.0);
        let bands = figure.bands.len().min((height * 0.4 / BAND_HEIGHT) as usize);
        let lines_height = height - bands as f32 * BAND_HEIGHT;
        let ([low, high], window) = (chart.extent, self.window.unwrap_or([0.0, figure.duration]));
        let floor = high - (high - low) * f64::from(height / lines_height);
        let time_step = clock_step((window[1] - window[0]) * 80.0 / f64::from(size.x));
        let value_step = round_step((high - low) * (17.0 / f64::from(lines_height)).max(0.12));
        let small = |axis: AxisHints<'static>| {
            axis.label_spacing(0.0..=1.0).tick_label_font(FontId::proportional(11.0)).tick_label_color(palette.weak)
        };
        let shown = Plot::new("chart")
            .width(body.width() - 14.0)
            .height(body.height())
            .min_size(Vec2::splat(20.0))
            .custom_x_axes(vec![
                small(AxisHints::new_x()).min_thickness(AXIS_HEIGHT).formatter(|mark, _| clock(mark.value)),
            ])
            .custom_y_axes(vec![
                small(AxisHints::new_y()).min_thickness(36.0).formatter(|mark, _| short_number(mark.value)),
            ])
            .x_grid_spacer(move |input| grid_marks(&input, time_step))
            .y_grid_spacer(move |input| grid_marks(&GridInput { bounds: (low, high), ..input }, value_step))
            .grid_color(palette.line)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_crosshair(false)
            .sense(Sense::click_and_drag())
            .show(&mut ui.new_child(part(body, "plot")), |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([window[0], floor], [window[1], high]));
                for (curve, stay) in
                    chart.curves.iter().flat_map(|curve| curve.stays.iter().map(move |stay| (curve, *stay)))
                {
                    let line = |points| Line::new("", within(during(points, stay), window)).allow_hover(false);
                    let color = color(&palette, curve.color);
                    plot.line(
                        line(&curve.ghost)
                            .color(color.gamma_multiply(0.45))
                            .width(1.2)
                            .style(LineStyle::Dashed { length: 4.0 }),
                    );
                    let width = if curve.who % 2 == 1 { 1.2 } else { 1.8 };
                    plot.line(line(&curve.points).color(color).width(width).style(line_style(curve.who)));
                }
            });
        let (response, transform) = (shown.response, shown.transform);
        let name =
            || Vec::from_iter(chart.curves.iter().filter(|curve| curve.who == 0).map(|curve| &*curve.node)).join(", ");
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Plot of {}", name())));
        let overlay = Overlay { painter: ui.painter_at(*transform.frame()), palette, transform, figure, chart, bands };
        overlay.paint(studio);
        self.draw_box(ui, studio, &overlay, index, &response);
        if self.corner.is_none() && !self.drawing {
            self.reshape_box(ui, studio, &overlay, index, &response);
        }
        if self.corner.is_none() && self.handle.is_none() {
            self.navigate(ui, &response, &transform, figure.duration);
        }
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        if response.clicked() {
            if let Some(step) = studio.sim.scene().map(|scene| scene.step_at(overlay.seconds_at(pointer))) {
                studio.sim.pause_at(step);
            }
            if let Some(expected) = overlay.box_at(pointer) {
                studio.selection = Selection::Entry(expected.entry);
            }
            ui.request_repaint();
        }
        if !response.dragged() {
            response.on_hover_ui_at_pointer(|ui| overlay.tooltip(ui, pointer));
        }
    }

    /// Each node with its value at the cursor. A click pins it.
    fn legend(&mut self, ui: &mut Ui, studio: &Studio, chart: &Chart) {
        let palette = Palette::of(ui);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (LEGEND_HEIGHT, 12.0);
        let area = ScrollArea::horizontal().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        area.show(ui, |ui| {
            for curve in chart.curves.iter().filter(|curve| curve.who == 0) {
                let value = studio.sim.value(&curve.node).map(|value| value_text(value, chart.range));
                let pinned = self.pinned.contains(&curve.node);
                let text =
                    format!("{}  {}{}", curve.node, value.unwrap_or_default(), if pinned { " (pinned)" } else { "" });
                let button =
                    Button::new(RichText::new(text).size(12.0).color(color(&palette, curve.color))).frame(false);
                let tip = if pinned { "Click to unpin" } else { "Click to pin, so that it stays whatever is selected" };
                if ui.add(button.small()).on_hover_text(tip).clicked() && !self.pinned.remove(&curve.node) {
                    self.pinned.insert(curve.node.clone());
                }
            }
        });
    }

    fn draw_box(&mut self, ui: &Ui, studio: &mut Studio, overlay: &Overlay, index: usize, response: &Response) {
        let armed = self.drawing || ui.input(|input| input.modifiers.shift);
        if response.hovered() {
            ui.set_cursor_icon(if armed { CursorIcon::Crosshair } else { CursorIcon::Default });
        }
        if self.drawing && self.corner.is_none() {
            overlay.paint_hint("Drag a box that the line must stay in. Range gives more room.".into());
        }
        if armed && response.drag_started() {
            self.corner = ui.input(|input| input.pointer.press_origin()).map(|corner| (index, corner));
        }
        let Some((_, corner)) = self.corner.filter(|(chart, _)| *chart == index) else { return };
        let pointer =
            response.interact_pointer_pos().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
        let drawn = pointer.map(|pointer| Rect::from_two_pos(corner, overlay.transform.frame().clamp(pointer)));
        let Some(entry) = drawn.and_then(|drawn| expectation::from_box(overlay, drawn, studio.scenario().duration))
        else {
            self.corner = None;
            return;
        };
        if response.drag_stopped() {
            (self.corner, self.drawing) = (None, false);
            expectation::add(studio, entry);
        } else {
            overlay.paint_draft(&entry);
        }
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
