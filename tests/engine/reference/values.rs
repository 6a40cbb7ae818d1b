//! What a node reads as, and what the edges into it add up to.

use super::{Reference, formulas::Scope, syntax::Read};
use affectgraph::graph::{Body, EdgeKind, Link, NodeKind};

/// The scope of a Formula that is no appraisal.
struct Own<'r, 'g>(&'r Reference<'g>, u64);

impl Scope for Own<'_, '_> {
    fn number(&self, read: Read) -> Option<f64> {
        Some(self.0.value(self.1, read.name))
    }

    fn state(&self, read: Read) -> Option<Option<&str>> {
        Some(Some(self.0.state(self.1, read.name)))
    }
}

impl<'g> Reference<'g> {
    pub fn set(&mut self, who: u64, name: &'g str, value: f64) {
        let value = self.rules.range(name).clamp(value);
        self.mind_mut(who).values.insert(name, value);
        self.update_labels(who);
    }

    pub fn value(&self, who: u64, name: &str) -> f64 {
        let stored = || self.minds[&who].values.get(name).copied().unwrap_or(0.0);
        self.rules.range(name).clamp(match &self.rules.node(name).body {
            Body::Trait(_) => stored() + self.weigh(who, self.rules.edges(name, EdgeKind::Rest)),
            Body::Sentiment(_) => self.sum_of_feelings(who, name),
            Body::Memory(_) => self.total(who, name, |_| true),
            Body::Formula(_) | Body::Fuzzy(_) if !self.rules.is_appraisal(name) => self.compute(name, &Own(self, who)),
            _ => stored(),
        })
    }

    /// The state of a Label or a Choice.
    pub fn state(&self, who: u64, name: &str) -> &'g str {
        match self.rules.node(name).choice() {
            Some(choice) => self.pick(who, name).map_or(&choice.otherwise, |pick| pick.option),
            None => self.minds[&who].labels[name].name,
        }
    }

    /// What a Gain reads once a tick is under way: a stored value as it stands, and a computed one as it was.
    pub(super) fn value_midway(&self, before: &Reference, who: u64, name: &str) -> f64 {
        let (old, new) = (before.value(who, name), self.value(who, name));
        match self.rules.node(name).kind() {
            NodeKind::Formula | NodeKind::Fuzzy | NodeKind::Trait => old,
            NodeKind::Memory | NodeKind::Sentiment => self.notes.either(new, old, "when a Gain reads a total"),
            _ => new,
        }
    }

    /// A Sentiment gives the feeling toward the subject, and any other node its value.
    pub(super) fn value_facing(&self, who: u64, name: &str, subject: Option<u64>) -> f64 {
        if self.rules.is(name, NodeKind::Sentiment) {
            self.value_about(who, name, subject)
        } else {
            self.value(who, name)
        }
    }

    /// `name[subject]`
    pub(super) fn value_about(&self, who: u64, name: &str, subject: Option<u64>) -> f64 {
        let Some(id) = subject else { return 0.0 };
        match self.rules.node(name).kind() {
            NodeKind::Sentiment => self.feeling(who, name, id),
            NodeKind::Memory => self.total(who, name, |record| record.subject == subject),
            NodeKind::Choice => f64::from(self.pick(who, name).is_some_and(|pick| pick.subject == subject)),
            kind => panic!("a {kind} is about nobody"),
        }
    }

    /// The result of a Formula or a Fuzzy node.
    pub(super) fn compute(&self, name: &str, scope: &dyn Scope) -> f64 {
        let input = |name: &str| scope.number(Read { owner: None, name, toward: None }).unwrap();
        self.rules.range(name).clamp(match &self.rules.node(name).body {
            Body::Formula(formula) => self.formula(&formula.is, scope).unwrap(),
            Body::Fuzzy(fuzzy) => self.defuzzify(fuzzy, input),
            _ => panic!("{name} is not computed"),
        })
    }

    /// Σ w × x
    pub(super) fn weigh<'l>(&self, who: u64, links: impl Iterator<Item = &'l Link<'l>>) -> f64 {
        links.map(|link| link.edge.weight * self.shape(link, self.value(who, link.from))).sum()
    }

    /// A push after the Gains into its node, whose sources are given by `read`.
    pub(super) fn gained(&self, into: &str, push: f64, read: impl Fn(&str) -> f64) -> f64 {
        if push == 0.0 || push < 0.0 && self.rules.range(into).low >= 0.0 {
            return push;
        }
        let factor = |link: &Link| (1.0 + (link.edge.weight - 1.0) * self.shape(link, read(link.from))).max(0.0);
        push * self.rules.edges(into, EdgeKind::Gain).map(factor).product::<f64>()
    }
}
