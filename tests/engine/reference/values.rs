//! What a node reads as, and what the edges into it add up to.

use super::{
    Reference,
    formulas::Scope,
    reading::{Facing, Place, Reader},
    syntax::Read,
};
use affectgraph::graph::{Body, EdgeKind, Link, NodeKind};

impl<'g> Reference<'g> {
    pub fn set(&mut self, who: u64, name: &'g str, value: f64) {
        let value = self.rules.range(name).clamp(value);
        self.mind_mut(who).values.insert(name, value);
        self.update_labels(who);
    }

    pub fn value(&self, who: u64, name: &str) -> f64 {
        if let Some(stood) = self.minds[&who].stood.get(name) {
            return *stood;
        }
        let stored = || self.minds[&who].values.get(name).copied().unwrap_or(0.0);
        self.rules.range(name).clamp(match &self.rules.node(name).body {
            Body::Trait(_) => stored() + self.weigh(who, self.rules.edges(name, EdgeKind::Rest)),
            Body::Sentiment(_) => self.sum_of_feelings(who, name),
            Body::Memory(_) => self.total(who, name, |_| true),
            Body::Formula(formula) if self.rules.is_about_someone(name) => self.total_over(who, name, formula),
            Body::Formula(_) | Body::Fuzzy(_) if !self.rules.is_appraisal(name) => {
                self.compute(name, &self.reader(who, Facing::Room))
            }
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
        let (old, new) = (|| before.value(who, name), || self.value(who, name));
        match self.rules.node(name).kind() {
            NodeKind::Formula | NodeKind::Fuzzy | NodeKind::Trait => old(),
            NodeKind::Sentiment if self.rules.edges(name, EdgeKind::Rest).next().is_some() => old(),
            NodeKind::Memory | NodeKind::Sentiment => self.notes.either(new(), old(), "when a Gain reads a total"),
            _ => new(),
        }
    }

    /// The world as a value toward someone sees it once a tick is under way.
    pub(super) fn midway(&self, before: &Reference, who: u64) -> Self {
        let mut midway = self.clone();
        for name in self.rules.worked_out.iter().copied() {
            midway.mind_mut(who).stood.insert(name, self.value_midway(before, who, name));
        }
        midway
    }

    /// A bare name.
    pub(super) fn value_facing(&self, who: u64, name: &str, facing: Facing) -> f64 {
        match (self.rules.node(name).kind(), facing) {
            (NodeKind::Sentiment, Facing::Subject(subject)) => subject.map_or(0.0, |id| self.toward(who, name, id)),
            (NodeKind::Formula | NodeKind::Fuzzy, Facing::Subject(Some(id))) => {
                let toward = self.toward(who, name, id);
                if !self.rules.is_about_someone(name) && !self.notes.has_used("the naming rule") {
                    self.notes.used("the naming rule", toward != self.value(who, name));
                }
                toward
            }
            (_, Facing::Subject(None)) if self.rules.varies(name) => self.compute(name, &self.reader(who, facing)),
            _ => self.value(who, name),
        }
    }

    /// `name[subject]`. A node that is about nobody gives its value.
    pub fn toward(&self, who: u64, name: &str, subject: u64) -> f64 {
        match self.rules.node(name).kind() {
            NodeKind::Sentiment => self.feeling(who, name, subject),
            NodeKind::Memory => self.total(who, name, |record| record.subject == Some(subject)),
            NodeKind::Choice => f64::from(self.pick(who, name).is_some_and(|pick| pick.subject == Some(subject))),
            _ if self.rules.varies(name) => self.compute(name, &self.reader(who, Facing::Subject(Some(subject)))),
            _ => self.value(who, name),
        }
    }

    pub(super) fn reader(&self, who: u64, facing: Facing) -> Reader<'_, 'g> {
        Reader { world: self, who: Some(who), facing, place: Place::Node }
    }

    /// The result of a Formula or a Fuzzy node, toward whomever the reader faces.
    pub(super) fn compute(&self, name: &str, reader: &Reader) -> f64 {
        let input = |name: &str| reader.number(Read { owner: None, name, toward: None }).unwrap();
        self.rules.range(name).clamp(match &self.rules.node(name).body {
            Body::Formula(formula) => self.formula(&formula.is, reader).unwrap() + self.rests(name, reader),
            Body::Fuzzy(fuzzy) => self.defuzzify(fuzzy, input),
            _ => panic!("{name} is not computed"),
        })
    }

    /// Σ w × x over the Rest edges into a Sentiment or a Formula.
    pub(super) fn rests(&self, into: &str, reader: &Reader) -> f64 {
        let carried = |link: &Link| {
            let is_memory = self.rules.is(link.from, NodeKind::Memory);
            let toward = (is_memory && self.rules.has_subjects(into)).then_some("it");
            let x = reader.number(Read { owner: None, name: link.from, toward }).unwrap();
            let feature = match self.rules.node(into).kind() {
                NodeKind::Sentiment if is_memory => "Rest from a Memory into a Sentiment",
                NodeKind::Sentiment => "Rest into a Sentiment",
                _ if self.rules.is_appraisal(link.from) => "Rest from an appraisal",
                _ => "Rest into a Formula",
            };
            self.notes.used(feature, x != 0.0);
            link.edge.weight * self.shape(link, x)
        };
        self.rules.edges(into, EdgeKind::Rest).map(carried).sum()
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
