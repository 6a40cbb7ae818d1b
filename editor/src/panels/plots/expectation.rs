//! Turns a box drawn on a chart into an `Expect`.

use super::{
    chart::{clock_step, round_step},
    figure::Curve,
    overlay::Overlay,
};
use crate::{
    studio::{Selection, Studio},
    widgets::significant,
};
use affectgraph::lab::{Action, Claim, Entry, Expect};
use egui::Rect;

/// A multiple of a step, without the noise of binary fractions.
pub fn rounded(value: f64, step: f64) -> f64 {
    significant((value / step).round() * step, 12) + 0.0
}

/// The round amounts of time and of value that a box snaps to.
pub fn steps(overlay: &Overlay) -> (f64, f64) {
    let [per_pixel_x, per_pixel_y] = overlay.transform.dvalue_dpos().map(f64::abs);
    (clock_step(per_pixel_x * 4.0), round_step(per_pixel_y * 2.0))
}

/// It is about the line that runs nearest to the middle of the box.
pub fn from_box(overlay: &Overlay, drawn: Rect, duration: f64) -> Option<Entry> {
    let [first, last] =
        [drawn.left_bottom(), drawn.right_top()].map(|corner| overlay.transform.value_from_position(corner));
    let (time_step, value_step) = steps(overlay);
    let [at, until] = [first.x, last.x].map(|seconds| rounded(seconds, time_step).clamp(0.0, duration));
    let low = rounded(first.y, value_step);
    let high = rounded(last.y.max(low + value_step), value_step);
    let [low, high] = [low, high].map(|end| overlay.chart.range.map_or(end, |range| range.clamp(end)));
    let distance = |curve: &Curve| -> f64 {
        let samples = (0..=8).filter_map(|part| curve.at(at + (until - at) * f64::from(part) / 8.0));
        samples.map(|value| (value - (low + high) / 2.0).abs()).sum()
    };
    let curve = overlay.chart.curves.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let mut expect = Expect::default();
    (expect.who, expect.node) = (overlay.figure.cast[curve.who].clone(), curve.node.clone());
    (expect.until, expect.claim) = ((until > at).then_some(until), Claim::Between(low, high));
    Some(Entry::new(at, Action::Expect(expect)))
}

pub fn add(studio: &mut Studio, entry: Entry) {
    let index = studio.scenario().timeline.iter().rposition(|other| other.at <= entry.at).map_or(0, |index| index + 1);
    studio.say(format!("Expecting that {}.", entry.action));
    studio.edit("drawing an expectation", |draft| draft.scenario_mut().timeline.insert(index, entry));
    studio.document.end_gesture();
    studio.selection = Selection::Entry(index);
}
