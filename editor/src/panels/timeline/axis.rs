//! Which stretch of the scenario the timeline shows, and its ruler.

use crate::prelude::*;
use affectgraph::lab::Scenario;
use egui::Rangef;

const FEWEST_TICKS: f64 = 10.0;
const POINTS_BETWEEN_NUMBERS: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub start: f64,
    pub span: f64,
    pub across: Rangef,
}

impl Axis {
    pub fn whole(scenario: &Scenario, across: Rangef) -> Self {
        // A scenario at fault may have any number here.
        let span = if scenario.duration.is_normal() { scenario.duration.abs() } else { 1.0 };
        Self { start: 0.0, span, across }
    }

    pub fn seconds_per_point(&self) -> f64 {
        self.span / f64::from(self.across.span().max(1.0))
    }

    pub fn x(&self, seconds: f64) -> f32 {
        self.across.min + ((seconds - self.start) / self.seconds_per_point()).clamp(-1e5, 1e5) as f32
    }

    pub fn seconds(&self, x: f32) -> f64 {
        self.start + f64::from(x - self.across.min) * self.seconds_per_point()
    }

    pub fn shows(&self, seconds: f64) -> bool {
        self.across.expand(0.5).contains(self.x(seconds))
    }

    pub fn zoom(&mut self, factor: f64, x: f32, tick: f64) {
        let held = self.seconds(x);
        self.span = (self.span / factor).max(FEWEST_TICKS * tick);
        self.start += held - self.seconds(x);
    }

    pub fn within(self, whole: Self) -> Self {
        let span = self.span.min(whole.span);
        Self { start: self.start.min(whole.span - span).max(0.0), span, ..whole }
    }

    /// The seconds between the ruler's numbers, and how many parts that is divided into.
    fn graduation(&self) -> (f64, u64) {
        let least = self.seconds_per_point() * POINTS_BETWEEN_NUMBERS;
        let seconds = [(0.01, 1), (0.05, 5), (0.1, 1), (0.5, 5), (1.0, 2), (2.0, 2), (5.0, 5), (10.0, 5), (30.0, 3)];
        let minutes = [(1.0, 6), (2.0, 2), (5.0, 5), (10.0, 5), (30.0, 3)].map(|(count, parts)| (count * 60.0, parts));
        let fitting = seconds.into_iter().chain(minutes).find(|(apart, _)| *apart >= least);
        let hours =
            [1.0, 2.0, 3.0, 6.0, 12.0].into_iter().map(|count| count * 3600.0).find(|apart| *apart >= 1.3 * least);
        fitting.unwrap_or((hours.unwrap_or((least / 86_400.0).ceil() * 86_400.0), 2))
    }

    pub fn paint_ruler(&self, painter: &Painter, ruler: Rect, palette: &Palette) {
        let (apart, parts) = self.graduation();
        let first = (self.start / apart) as u64 * parts;
        for notch in (first..).take(1000) {
            let seconds = notch as f64 * apart / parts as f64;
            let x = self.x(seconds);
            if x > self.across.max + 0.5 {
                break;
            }
            let numbered = notch.is_multiple_of(parts);
            let top = if numbered { ruler.top() + 2.0 } else { ruler.bottom() - 3.0 };
            painter.vline(x, top..=ruler.bottom(), Stroke::new(1.0, palette.line));
            if numbered && x < ruler.right() - 44.0 {
                let at = egui::pos2(x + 4.0, ruler.top());
                painter.text(at, Align2::LEFT_TOP, clock(seconds), FontId::proportional(11.0), palette.weak);
            }
        }
    }
}
