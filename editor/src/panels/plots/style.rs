//! The axes, colours and line styles that all plots share.

use crate::prelude::*;
use egui_plot::{AxisHints, GridInput, GridMark, LineStyle, Plot};

pub const COLORS: usize = 8;
pub const AXIS_HEIGHT: f32 = 14.0;
const CLOCK_STEPS: [f64; 17] =
    [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 7200.0];

pub fn color(palette: &Palette, index: usize) -> Color32 {
    let hues = [Hue::BLUE, Hue::CORAL, Hue::TEAL, Hue::YELLOW, Hue::VIOLET, Hue::PINK, Hue::GREEN, Hue::SAND];
    palette.hue(hues[index % COLORS])
}

/// Gives a plot small axes, with time across.
pub fn time_plot<'a>(plot: Plot<'a>, palette: &Palette, time_step: f64) -> Plot<'a> {
    let small = |axis: AxisHints<'static>| {
        axis.label_spacing(0.0..=1.0).tick_label_font(FontId::proportional(11.0)).tick_label_color(palette.weak)
    };
    let across = small(AxisHints::new_x()).min_thickness(AXIS_HEIGHT).formatter(|mark, _| clock(mark.value));
    let upward = small(AxisHints::new_y()).min_thickness(36.0).formatter(|mark, _| short_number(mark.value));
    plot.min_size(Vec2::splat(20.0))
        .custom_x_axes(vec![across])
        .custom_y_axes(vec![upward])
        .x_grid_spacer(move |input| grid_marks(&input, time_step))
        .grid_color(palette.line)
        .allow_zoom(false)
        .allow_scroll(false)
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
    CLOCK_STEPS.into_iter().find(|step| *step >= least).unwrap_or_else(|| {
        [21_600.0, 43_200.0]
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(86_400.0 * round_step(least / 86_400.0).max(1.0))
    })
}

pub fn grid_marks(input: &GridInput, step_size: f64) -> Vec<GridMark> {
    let steps = (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
    steps.take(200).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}
