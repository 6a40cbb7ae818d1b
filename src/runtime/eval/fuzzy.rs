//! Mamdani inference: each rule cuts its set off at its strength, and the outline of all of them becomes one number.
//!
//! The outline is made of straight pieces, so it is measured exactly and not sampled.

use crate::{
    compile::FuzzyCode,
    graph::{Defuzzify, FuzzySet},
    limits::FUZZY_SETS,
};
use smallvec::SmallVec;

/// 0 if no rule applies. `read` is given the index of an input.
pub(crate) fn infer(fuzzy: &FuzzyCode, read: impl Fn(usize) -> f32) -> f32 {
    let mut levels = [0.0_f64; FUZZY_SETS];
    for (clauses, set) in &fuzzy.rules {
        let mut strength = 1.0_f64;
        for (input, set) in clauses {
            strength = strength.min(set.membership(read(*input).into()));
            if strength == 0.0 {
                break;
            }
        }
        levels[*set] = levels[*set].max(strength);
    }
    defuzzify(fuzzy, &levels)
}

fn defuzzify(fuzzy: &FuzzyCode, levels: &[f64]) -> f32 {
    let active = fuzzy.sets.iter().zip(levels).filter(|(_, level)| **level > 0.0);
    let mut cut: SmallVec<[Cut; FUZZY_SETS]> = SmallVec::new();
    active.for_each(|(set, level)| cut.push(Cut::new(set, *level)));
    let (low, high) = (fuzzy.range.low, fuzzy.range.high);
    (match fuzzy.by {
        Defuzzify::Centroid => centroid(&cut, low, high),
        Defuzzify::MiddleOfMaximum => middle_of_maximum(&mut cut, low, high),
    }) as f32
}

/// A set with its top cut off.
#[derive(Clone, Copy)]
struct Cut {
    corners: [f64; 4],
    level: f64,
}

impl Cut {
    fn new(FuzzySet([start, top, top_end, end]): &FuzzySet, level: f64) -> Self {
        let left = top - (top - start) * (1.0 - level);
        Self { corners: [*start, left, (top_end + (end - top_end) * (1.0 - level)).max(left), *end], level }
    }

    /// Its heights at the ends of a stretch that has no corner inside.
    fn line(&self, from: f64, to: f64) -> (f64, f64) {
        let ([start, top, top_end, end], middle) = (self.corners, (from + to) / 2.0);
        let height = |x: f64| match middle {
            _ if middle < start || middle > end => 0.0,
            _ if middle < top => self.level * (x - start) / (top - start),
            _ if middle > top_end => self.level * (end - x) / (end - top_end),
            _ => self.level,
        };
        (height(from), height(to))
    }

    /// Its height at its highest within a range, and from where to where that is.
    fn peak(&self, low: f64, high: f64) -> (f64, f64, f64) {
        let (from, to) = (self.corners[1].clamp(low, high), self.corners[2].clamp(low, high));
        (self.level * FuzzySet(self.corners).membership(from), from, to)
    }
}

fn centroid(sets: &[Cut], low: f64, high: f64) -> f64 {
    let (mut area, mut moment, mut from) = (0.0, 0.0, low);
    while from < high && !sets.is_empty() {
        let to = sets.iter().flat_map(|set| set.corners).filter(|corner| *corner > from).fold(high, f64::min);
        // Between two corners, the top line gives way to steeper ones, each at most once.
        let lines = || sets.iter().map(|set| set.line(from, to)).map(|(first, last)| (first, last - first));
        let (mut top, mut along) = (lines().fold((0.0, 0.0), |top, line| if line > top { line } else { top }), 0.0);
        while along < 1.0 {
            let crossings = lines()
                .filter(|line| line.1 > top.1)
                .map(|line| (((top.0 - line.0) / (line.1 - top.1)).max(along), line));
            let (until, next) =
                crossings.fold((1.0, top), |first, crossing| if crossing.0 < first.0 { crossing } else { first });
            let [(x0, y0), (x1, y1)] = [along, until].map(|along| (from + (to - from) * along, top.0 + top.1 * along));
            area += (x1 - x0) * (y0 + y1) / 2.0;
            moment += (x1 - x0) * (x0 * (2.0 * y0 + y1) + x1 * (y0 + 2.0 * y1)) / 6.0;
            (top, along) = (next, until);
        }
        from = to;
    }
    if area > 0.0 { moment / area } else { 0.0 }
}

fn middle_of_maximum(sets: &mut [Cut], low: f64, high: f64) -> f64 {
    /// Inputs are `f32`, so rules that tie on paper differ by about this much.
    const TIE: f64 = 1e-6;
    sets.sort_unstable_by(|a, b| a.corners[1].total_cmp(&b.corners[1]).then(a.corners[2].total_cmp(&b.corners[2])));
    let peaks = || sets.iter().map(|set| set.peak(low, high));
    let highest = peaks().fold(0.0, |highest, peak| peak.0.max(highest));
    let (mut length, mut moment, mut covered, mut points, mut count) = (0.0, 0.0, low, 0.0, 0.0);
    for (_, from, to) in peaks().filter(|peak| peak.0 > 0.0 && peak.0 >= highest * (1.0 - TIE)) {
        (points, count) = (points + from, count + 1.0);
        let (from, to) = (from.max(covered), to.max(covered));
        (length, moment, covered) = (length + (to - from), moment + (to - from) * (from + to) / 2.0, to);
    }
    match count {
        0.0 => 0.0,
        _ if length > TIE * (high - low) => moment / length,
        _ => points / count,
    }
}
