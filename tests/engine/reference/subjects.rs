//! Sets of subjects, and the totals that Formulas take over them.

use super::Reference;
use affectgraph::graph::{Among, Formula, FormulaOver, FormulaTotal, NodeKind};
use std::collections::BTreeSet;

impl Reference<'_> {
    /// In order of id.
    pub(super) fn subjects(&self, who: u64, among: &Among) -> Vec<Option<u64>> {
        let ids = match among {
            Among::Nobody => return vec![None],
            Among::Near => self.minds[&who].near.keys().copied().collect(),
            Among::Known(name) | Among::Remembered(name) => self.known_subjects(who, name),
            Among::Picked(name) => self.pick(who, name).and_then(|pick| pick.subject).into_iter().collect(),
            _ => panic!("{among:?} is new"),
        };
        let counts = |id: &u64| *id != who && (self.is_present(*id) || matches!(among, Among::Remembered(_)));
        ids.into_iter().filter(counts).map(Some).collect()
    }

    /// Those about whom a Sentiment or a Memory holds something, in the world or not.
    pub(super) fn known_subjects(&self, who: u64, name: &str) -> BTreeSet<u64> {
        if self.rules.is(name, NodeKind::Memory) {
            return self.records(who, name).filter_map(|(record, ..)| record.subject).collect();
        }
        let own = self.felt_subjects(who, name);
        let through: BTreeSet<u64> =
            self.rules.read_toward(name).into_iter().flat_map(|source| self.known_subjects(who, source)).collect();
        self.notes.used("known through a Rest", !through.is_subset(&own));
        &own | &through
    }

    /// The total of a Formula about someone.
    pub(super) fn total_over(&self, who: u64, name: &str, formula: &Formula) -> f64 {
        let evenly = |among| self.subjects(who, &among).into_iter().flatten().map(|id| (id, 1.0)).collect();
        let (subjects, feature): (Vec<(u64, f64)>, _) = match formula.over.clone().unwrap_or_default() {
            FormulaOver::Near => (self.minds[&who].near.clone().into_iter().collect(), "over Near"),
            FormulaOver::Known(name) => (evenly(Among::Known(name)), "over Known"),
            FormulaOver::Remembered(name) => (evenly(Among::Remembered(name)), "over Remembered"),
            over => panic!("{over:?} needs an event"),
        };
        let is_wider = subjects.iter().any(|(id, _)| !self.is_present(*id));
        self.notes.used(feature, if feature == "over Remembered" { is_wider } else { subjects.len() > 1 });
        self.add_up(formula, subjects.into_iter().map(|(id, weight)| (self.toward(who, name, id), weight)).collect())
    }

    /// Each value comes with its weight in a sum or a mean.
    pub(super) fn add_up(&self, formula: &Formula, values: Vec<(f64, f64)>) -> f64 {
        let (sum, weight) = values.iter().fold((0.0, 0.0), |(sum, all), (x, weight)| (sum + x * weight, all + weight));
        let each = values.iter().map(|(x, _)| *x);
        let (feature, total) = match formula.total.unwrap_or_default() {
            _ if values.is_empty() => return 0.0,
            FormulaTotal::Sum => ("total Sum", sum),
            FormulaTotal::Mean => ("total Mean", sum / weight),
            FormulaTotal::Max => ("total Max", each.fold(f64::MIN, f64::max)),
            FormulaTotal::Min => ("total Min", each.fold(f64::MAX, f64::min)),
            total => panic!("{total:?} is new"),
        };
        self.notes.used(feature, values.iter().any(|(x, _)| *x != values[0].0));
        total
    }
}
