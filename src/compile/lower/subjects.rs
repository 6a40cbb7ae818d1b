//! Lowers the nodes that can have a value toward a subject, and finds what minds have to show one another.

use super::{CHECKED, Lowering, Moment, Sources};
use crate::{
    compile::{
        check::Expressions,
        code::{Code, Input, Limits, Op, Operand, Slot, Whom},
        index::{Relation, TowardIndex},
        plan::{
            Derivation, Part, Related, RestTerm, SUBJECTS_CHANGED, SubjectPool, TowardPlan, TowardRule, WeightedSum,
        },
    },
    diagnostic::{Place, quoted},
    graph::{Among, Body, FormulaOver, FormulaTotal, Link},
    limits,
};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

impl Lowering<'_> {
    pub(super) fn pool(&self, among: &Among) -> SubjectPool {
        match among {
            Among::Nobody => SubjectPool::Nobody,
            Among::Near => SubjectPool::Near,
            Among::Known(node) => SubjectPool::Known(self.node(node).relation().expect(CHECKED)),
            Among::Remembered(node) => SubjectPool::Remembered(self.node(node).relation().expect(CHECKED)),
            Among::Picked(node) => SubjectPool::Picked(self.node(node).choice().expect(CHECKED)),
        }
    }

    /// A Formula or a Fuzzy node that is no appraisal.
    pub(super) fn formula(&mut self, position: usize, expressions: &Expressions) {
        let (name, node) = self.declared(position);
        let rests = self.rests(name).into_iter().map(|link| link.from.to_owned());
        let inputs: Vec<String> = node.inputs().into_iter().chain(rests).collect();
        let sources = Sources::of(inputs.iter().map(|input| self.node(input)));
        let is_about_someone = self.subjects.is_about_someone(node);
        self.plan.nodes[position].is_about_someone = is_about_someone;
        let own = self.computed(position, expressions, if is_about_someone { Moment::Toward } else { Moment::Tick });
        let reads_feelings = inputs.iter().any(|input| !matches!(self.bare(input, Whom::Other), Input::Own(_)));
        let toward = (is_about_someone || reads_feelings).then(|| self.computed(position, expressions, Moment::Toward));
        let varies = |code: &Code| code.inputs().flat_map(Input::subjects).any(|whom| whom == Whom::Other);
        if let Some(code) = toward.filter(|code| is_about_someone || varies(code)) {
            self.plan.toward_of[position] = Some(self.add_toward(position, TowardRule::Code(code)));
        }
        let total = match &node.body {
            Body::Formula(formula) if is_about_someone => {
                let among = match formula.over.clone().unwrap_or_default() {
                    FormulaOver::Known(node) => Among::Known(node),
                    FormulaOver::Remembered(node) => Among::Remembered(node),
                    FormulaOver::Near | FormulaOver::Listed(_) => Among::Near,
                };
                Some((self.pool(&among), formula.total.unwrap_or_default()))
            }
            _ => None,
        };
        let (slot, sources, part) = self.column_for(own, total, sources);
        self.settle(position, slot, sources);
        self.plan.nodes[position].part = part;
    }

    /// Gives code that may read subjects a column. Returns that, and what it changes with.
    pub(super) fn column_for(
        &mut self,
        code: Code,
        total: Option<(SubjectPool, FormulaTotal)>,
        sources: Sources,
    ) -> (Slot, Sources, Part) {
        if total.is_none() && code.inputs().all(|input| matches!(input, Input::Own(_))) {
            return (self.compute(code, sources, false), sources, Part::Plain);
        }
        let slot = Slot::Hot(self.hot_column());
        (slot, self.relate(Related { slot, code, total }, sources), Part::Related)
    }

    fn relate(&mut self, related: Related, sources: Sources) -> Sources {
        self.check_calls(&related.code);
        let is_foreign = related.code.inputs().any(|input| matches!(input, Input::Foreign(_)));
        let follows_others = sources.follows_others || is_foreign;
        let sources = Sources { changes: sources.changes | SUBJECTS_CHANGED, ticks: true, follows_others };
        self.plan.subject_changes = SUBJECTS_CHANGED;
        self.plan.reads_far |= related.total.is_some_and(|(pool, _)| pool != SubjectPool::Near);
        self.add_derived(Derivation::Relate(related), sources);
        sources
    }

    pub(super) fn rested_sentiment(&mut self, position: usize) {
        let (links, placed) = (self.rests(self.declared(position).0), self.plan.nodes[position]);
        if links.is_empty() {
            return;
        }
        let mut ops = vec![Op::Load(Operand::Number(0.0))];
        self.add_weighted(&mut ops, &links, |name| self.toward(name, Whom::Other));
        let rest = self.add_toward(position, TowardRule::Code(Code { ops, limits: Limits::WIDEST }));
        self.weighted_sum_of(position, &links);
        let index = placed.sentiment().expect(CHECKED);
        self.plan.sentiments[index].rest = Some(rest);
        let relation = Relation::Sentiment(index);
        let pool =
            if self.plan.sentiments[index].over_all { SubjectPool::Everyone(relation) } else { SubjectPool::Near };
        let code =
            Code { ops: vec![Op::Load(Operand::Input(Input::Feeling(relation, Whom::Other)))], limits: placed.limits };
        let sources = Sources::of(links.iter().map(|link| self.node(link.from)).chain([placed]));
        let sources = self.relate(Related { slot: placed.slot, code, total: Some((pool, FormulaTotal::Sum)) }, sources);
        self.settle(position, placed.slot, sources);
    }

    /// Notes a node's Rest edges, for its reasons.
    pub(super) fn weighted_sum_of(&mut self, position: usize, links: &[Link]) -> &mut WeightedSum {
        let term = |link: &Link| RestTerm {
            source: self.position(link.from).into(),
            weight: link.edge.weight as f32,
            own_weight: self.own_weight(link),
            curve: link.edge.curve.clone(),
        };
        let (terms, rank) = (links.iter().map(term).collect(), self.plan.weighted_sums.len() as u32 + 1);
        self.plan.weighted_sums.entry(position.into()).or_insert(WeightedSum { rank, terms, ..WeightedSum::default() })
    }

    pub(super) fn add_toward(&mut self, position: usize, rule: TowardRule) -> TowardIndex {
        let inputs = rule.inputs();
        let (mut depth, mut operations) = (1, inputs.len());
        for called in inputs.iter().filter_map(|input| self.called_by(*input)).map(|index| &self.plan.toward[index]) {
            (depth, operations) = (depth.max(called.depth + 1), operations.saturating_add(called.operations));
        }
        self.plan.toward.push(TowardPlan { node: position.into(), rule, depth, operations })
    }

    /// What has to be worked out toward a subject to read an input, in any mind.
    fn called_by(&self, input: Input) -> Option<TowardIndex> {
        match input {
            Input::Toward(index, _) | Input::Inlined(index, _) => Some(index),
            Input::Feeling(Relation::Sentiment(index), _) => self.plan.sentiments[index].rest,
            Input::Foreign(index) => self.called_by(self.plan.foreign[index as usize].what),
            _ => None,
        }
    }

    /// Refuses code that a world would run, if it reads a value toward a subject that is too much work.
    pub(super) fn check_calls(&mut self, code: &Code) {
        let mut called = code.inputs().filter_map(|input| self.called_by(input)).map(|index| &self.plan.toward[index]);
        let Some(node) = called.find(|toward| !toward.is_within_limits()).map(|toward| toward.node) else { return };
        let (name, depth, operations) =
            (self.declared(node.index()).0, limits::TOWARD_DEPTH, limits::TOWARD_OPERATIONS);
        let message = format!(
            "toward a subject, {} is more than {depth} nodes deep or takes more than {operations} reads",
            quoted(name)
        );
        self.report.error(
            Place::node(name).name(),
            message,
            "read its own value with [all], or make it of fewer Formulas",
        );
        self.report.close();
    }

    /// Lists the Sentiments and Memories through which each Sentiment with Rest edges knows subjects.
    pub(super) fn find_sources(&mut self) {
        for sentiment in self.plan.sentiments.indices() {
            let (mut waiting, mut seen) = (Vec::from_iter(self.plan.sentiments[sentiment].rest), FxHashSet::default());
            let mut sources = BTreeMap::new();
            while let Some(index) = waiting.pop().filter(|_| !self.report.is_closed()) {
                let inputs = self.plan.toward[index].rule.inputs().into_iter();
                for input in inputs.filter(|input| input.subjects().eq([Whom::Other])) {
                    if let Input::Feeling(relation, _) = input {
                        sources.insert(self.plan.sum(relation).place, relation);
                    }
                    waiting.extend(self.called_by(input).filter(|called| seen.insert(*called)));
                }
            }
            // What is filed under a set of tags is about no one subject.
            let names_subjects =
                |it: &Relation| !matches!(it, Relation::Sentiment(index) if self.plan.sentiments[*index].per_tags);
            self.plan.sentiments[sentiment].sources = sources.into_values().filter(names_subjects).collect();
        }
    }

    /// Finds all that nodes read in other minds, directly or by working a value out there.
    pub(super) fn publish(&mut self) {
        let (mut columns, mut seen) = (BTreeSet::new(), FxHashSet::default());
        let mut waiting: Vec<Input> = self.public_reads.iter().map(|read| read.what).collect();
        while let Some(input) = waiting.pop() {
            match input {
                Input::Own(slot) => _ = columns.insert(slot),
                // It is one of the reads in its own right.
                Input::Foreign(_) => {}
                _ => {
                    self.plan.public.minds = true;
                    let called = self.called_by(input).filter(|called| seen.insert(*called));
                    waiting.extend(called.into_iter().flat_map(|it| self.plan.toward[it].rule.inputs()));
                }
            }
        }
        self.plan.public.columns = columns.into_iter().collect();
        self.plan.public.has_near_totals = self.plan.derived.iter().any(|derived| {
            let Derivation::Relate(related) = &derived.work else { return false };
            derived.follows_others && matches!(related.total, Some((SubjectPool::Near, _)))
        });
    }
}
