//! Fuzzy nodes, by cutting their outline wherever it could bend.

use super::Reference;
use affectgraph::graph::{Defuzzify, Fuzzy, FuzzyRule, FuzzySet, Range};

fn membership(&FuzzySet([start, top, top_end, end]): &FuzzySet, x: f64) -> f64 {
    let rising = if x >= top { 1.0 } else { (x - start) / (top - start) };
    let falling = if x <= top_end { 1.0 } else { (end - x) / (end - top_end) };
    rising.min(falling).max(0.0)
}

impl Reference<'_> {
    pub(super) fn defuzzify(&self, fuzzy: &Fuzzy, input: impl Fn(&str) -> f64) -> f64 {
        let clause = |(name, set): (&str, &String)| {
            let (set, x) = (fuzzy.inputs.get(name).unwrap().get(set).unwrap(), input(name));
            let scale = self.rules.scale(name);
            membership(set, set.0.iter().fold(x, |x, corner| self.notes.against(x, *corner, scale, "a fuzzy corner")))
        };
        let strength = |rule: &FuzzyRule| rule.when.iter().map(clause).fold(1.0, f64::min);
        let strongest = fuzzy.rules.iter().map(strength).fold(0.0, f64::max);
        let strength = |rule| self.notes.against(strength(rule), strongest, 0.0, "two fuzzy peaks");
        let cuts: Vec<_> =
            fuzzy.rules.iter().map(|rule| (fuzzy.sets.get(&rule.then).unwrap(), strength(rule))).collect();
        let height = |x| cuts.iter().map(|(set, cut)| membership(set, x).min(*cut)).fold(0.0, f64::max);
        let highest = cuts.iter().map(|(set, _)| height(fuzzy.range.clamp(set.0[1]))).fold(0.0, f64::max);
        if highest == 0.0 {
            return 0.0;
        }
        self.notes.used(fuzzy.by.name(), true);
        let places = bends(&cuts, fuzzy.range);
        let pieces = places.windows(2).map(|ends| ((ends[0] + ends[1]) / 2.0, ends[1] - ends[0]));
        let weighed: Vec<(f64, f64)> = if fuzzy.by == Defuzzify::Centroid {
            // Gauss's two points give a straight piece's area and moment exactly.
            let points = |(middle, width): (f64, f64)| {
                [-1.0, 1.0].map(|side| middle + side * width / 12_f64.sqrt()).map(|x| (x, height(x) * width))
            };
            pieces.flat_map(points).collect()
        } else {
            let plateaus: Vec<_> = pieces.filter(|(middle, _)| height(*middle) == highest).collect();
            let peaks = places.iter().filter(|x| height(**x) == highest).map(|x| (*x, 1.0));
            if plateaus.is_empty() { peaks.collect() } else { plateaus }
        };
        weighed.iter().map(|(x, weight)| x * weight).sum::<f64>() / weighed.iter().map(|it| it.1).sum::<f64>()
    }
}

/// In rising order: the ends of the range, the corners, and every crossing of two sides or cuts.
fn bends(cuts: &[(&FuzzySet, f64)], range: Range) -> Vec<f64> {
    // A line is its slope and its height at 0. Upright sides cross nothing but at their corners.
    let side = |foot: f64, top: f64| (1.0 / (top - foot), -foot / (top - foot));
    let lines = |&(&FuzzySet([a, b, c, d]), cut): &(&FuzzySet, f64)| [side(a, b), side(d, c), (0.0, cut)];
    let lines: Vec<_> = cuts.iter().flat_map(lines).filter(|line| line.0.is_finite()).collect();
    let crossings = lines.iter().flat_map(|a| lines.iter().map(move |b| (b.1 - a.1) / (a.0 - b.0)));
    let all = crossings.chain(cuts.iter().flat_map(|(set, _)| set.0)).chain([range.low, range.high]);
    let mut places: Vec<f64> = all.filter(|x| range.contains(*x)).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places
}
