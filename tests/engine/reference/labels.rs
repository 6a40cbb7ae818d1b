//! Labels.

use super::{Reference, reached};
use affectgraph::graph::{Label, Nearest, Rule, Strongest};

#[derive(Clone)]
pub struct State<'g> {
    pub name: &'g str,
    /// For each input, how many of its cuts it has reached.
    cell: Vec<usize>,
    kept_until: f64,
}

impl<'g> Reference<'g> {
    pub(super) fn update_labels(&mut self, who: u64) {
        self.update_some_labels(who, |_| true);
    }

    /// The state that a Label's inputs toward a subject give, with no past.
    pub fn state_toward(&self, who: u64, name: &str, subject: u64) -> &'g str {
        self.judge(self.rules.node(name).label().unwrap(), None, |input| self.toward(who, input, subject)).0
    }

    pub(super) fn update_some_labels(&mut self, who: u64, is_due: impl Fn(&str) -> bool) {
        let (rules, now) = (self.rules.clone(), self.now());
        for (name, label) in
            rules.order.iter().filter(|name| is_due(name)).filter_map(|name| Some((*name, rules.node(name).label()?)))
        {
            let present = self.minds[&who].labels.get(name);
            let (next, cell) = self.judge(label, present, |input| self.value(who, input));
            let kept_until = match present {
                None => now,
                Some(state) if state.name == next => state.kept_until,
                Some(state) if reached(now, state.kept_until) => {
                    self.notes.used(label.by.name(), true);
                    now + label.dwell
                }
                Some(_) => {
                    self.notes.used("dwell", true);
                    continue;
                }
            };
            self.mind_mut(who).labels.insert(name, State { name: next, cell, kept_until });
        }
    }

    fn judge(
        &self,
        label: &'g Label,
        present: Option<&State<'g>>,
        read: impl Fn(&str) -> f64,
    ) -> (&'g str, Vec<usize>) {
        let (names, margin, held) = (label.by.inputs(), label.hysteresis, present.map(|state| state.name));
        let inputs: Vec<f64> = names.iter().map(|name| read(name)).collect();
        let reaches = |input: usize, level: f64| {
            self.notes.against(inputs[input], level, self.rules.scale(names[input]), "a Label's cut") >= level
        };
        // A cut that has been reached must be left by the margin, and any other passed by it.
        let along = |input: usize, cuts: &[f64]| {
            let shift = |cut| present.map_or(0.0, |state| if cut < state.cell[input] { -margin } else { margin });
            cuts.iter().enumerate().filter(|(cut, level)| reaches(input, *level + shift(*cut))).count()
        };
        let evenly = |input: usize, parts: usize| {
            let range = self.rules.range(names[input]);
            along(input, &Vec::from_iter((1..parts).map(|cut| range.low + range.span() * cut as f64 / parts as f64)))
        };
        let settle = |(best, stays): (&'g str, bool)| {
            self.notes.used("hysteresis", stays && held != Some(best));
            (held.filter(|_| stays).unwrap_or(best), Vec::new())
        };
        match &label.by {
            Rule::Bands(bands) => {
                let band = along(0, &Vec::from_iter(bands.from.iter().skip(1).map(|(_, level)| *level)));
                (bands.from.at(band).unwrap().0, vec![band])
            }
            Rule::Grid(grid) => {
                let (x, y) = (evenly(0, grid.rows[0].len()), evenly(1, grid.rows.len()));
                (&grid.rows[grid.rows.len() - 1 - y][x], vec![x, y])
            }
            Rule::Signs(signs) => {
                let cell: Vec<usize> = (0..inputs.len()).map(|input| along(input, &[0.0])).collect();
                (signs.names.get(&String::from_iter(cell.iter().map(|side| ['-', '+'][*side]))).unwrap(), cell)
            }
            Rule::Nearest(rule) => settle(self.nearest(rule, &inputs, held, margin)),
            Rule::Strongest(rule) => settle(self.strongest(rule, &inputs, reaches, held, margin)),
            rule => panic!("{rule:?} is new"),
        }
    }

    /// The best state, and whether the present one stays.
    fn nearest(&self, rule: &'g Nearest, inputs: &[f64], present: Option<&str>, margin: f64) -> (&'g str, bool) {
        let distance = |name: &str| {
            let squares = rule.points.get(name).unwrap().iter().zip(inputs).map(|(a, b)| (a - b) * (a - b));
            squares.sum::<f64>().sqrt()
        };
        let least = rule.points.names().map(distance).fold(f64::MAX, f64::min);
        let beyond = |name: &str, level: f64| self.notes.against(distance(name), level, 0.0, "two near points") - level;
        let best = rule.points.names().min_by(|a, b| beyond(a, least).total_cmp(&beyond(b, least))).unwrap();
        (best, present.is_some_and(|present| beyond(present, least + margin) <= 0.0))
    }

    fn strongest(
        &self,
        rule: &'g Strongest,
        inputs: &[f64],
        reaches: impl Fn(usize, f64) -> bool,
        present: Option<&str>,
        margin: f64,
    ) -> (&'g str, bool) {
        let has_reached = |index: usize, margin: f64| reaches(index, rule.of.at(index).unwrap().1.from + margin);
        let is_ahead = |a: usize, b: usize, margin: f64| {
            self.notes.against(inputs[a], inputs[b] + margin, 0.0, "two strong nodes") > inputs[b] + margin
        };
        let rivals = || (0..inputs.len()).filter(|index| has_reached(*index, 0.0));
        let best = rivals().reduce(|best, next| if is_ahead(next, best, 0.0) { next } else { best });
        let stays = match present.and_then(|present| rule.of.position(present)) {
            Some(own) => has_reached(own, -margin) && !rivals().any(|rival| is_ahead(rival, own, margin)),
            None => false,
        };
        (best.map_or(&rule.otherwise, |index| rule.of.at(index).unwrap().0), stays)
    }
}
