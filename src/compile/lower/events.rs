//! Lowers what happens in an event: conditions, appraisals, pushes, relays and imprints.

use super::{CHECKED, Lowering, Moment, Sources};
use crate::{
    compile::{
        check::Expressions,
        code::{Code, Input, Slot, Whom},
        index::{AppraisalIndex, PushIndex},
        plan::{
            AppraisalPlan, EventGain, EventPush, Imprint, ListedTotal, MergeRule, NodePlan, Part, Pass, StimulusPlan,
            SubjectPool, TriggerPlan, TriggerTest,
        },
    },
    diagnostic::Place,
    graph::{
        Body, EdgeKind, Link, Merge, Node, Role, Stimulus,
        formula::{self, Expr},
    },
    limits,
};
use index_vec::IndexVec;
use std::collections::{BTreeMap, BTreeSet};

/// An appraisal that is no total over a list, or an edge's `only`.
const EVENT: Moment = Moment::Appraisal(Whom::Other);

/// Edges, each with its lowered push.
type Pushes<'a> = Vec<(Link<'a>, PushIndex)>;

impl<'a> Lowering<'a> {
    /// Its column only shows the latest result.
    pub(super) fn appraisal(&mut self, position: usize, expressions: &Expressions) {
        let listed = match &self.declared(position).1.body {
            Body::Formula(formula) => formula.over.as_ref().and_then(|over| over.detail()).zip(Some(formula.total)),
            _ => None,
        };
        let listed = listed.map(|(detail, total)| (self.detail(detail), total.unwrap_or_default()));
        let moment = listed.map_or(EVENT, |(detail, _)| Moment::Appraisal(Whom::Detail(detail)));
        let mut code = self.computed(position, expressions, moment);
        if let Some((detail, _)) = listed {
            self.copy_toward_list(&code, detail, expressions);
            code = self.computed(position, expressions, moment);
        }
        self.check_calls(&code);
        let lists = self.lists_in(&code) & !listed.map_or(0, |(detail, _)| 1 << detail);
        let total = listed.map(|(detail, total)| {
            let inner = self.appraisals_over(&code, detail);
            let depths = inner.iter().filter_map(|index| Some(self.plan.appraisals[*index].total.as_ref()?.depth));
            ListedTotal { detail, total, depth: depths.max().unwrap_or(0) + 1, inner }
        });
        if total.as_ref().is_some_and(|total| total.depth > limits::LISTED_DEPTH) {
            let message = format!("totals over lists nest more than {} deep here", limits::LISTED_DEPTH);
            self.report.error(Place::node(self.declared(position).0).key("over"), message, "send several events");
        }
        let (slot, terms) = (Slot::Tiled(self.tiled), std::mem::take(&mut self.terms));
        self.tiled += 1;
        let index = self.plan.appraisals.push(AppraisalPlan { node: position.into(), slot, code, lists, total, terms });
        self.plan.nodes[position] = NodePlan { slot, part: Part::Appraisal(index), ..self.plan.nodes[position] };
    }

    /// Lowers the appraisals that a total over a list reads once more, with `it` and bare feelings toward the listed
    /// subject, so that they mean what they would in place.
    fn copy_toward_list(&mut self, code: &Code, detail: u32, expressions: &Expressions) {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![code]);
        while let Some(code) = waiting.pop() {
            for input in code.inputs() {
                let Input::Appraised(index) = input else { continue };
                let AppraisalPlan { node, code, total, .. } = &self.plan.appraisals[index];
                if total.is_none() && !self.listed_copies.contains_key(&(node.index(), detail)) && found.insert(index) {
                    waiting.push(code);
                }
            }
        }
        for index in found {
            let AppraisalPlan { node, slot, .. } = self.plan.appraisals[index];
            let code = self.computed(node.index(), expressions, Moment::Appraisal(Whom::Detail(detail)));
            let (lists, terms) = (self.lists_in(&code), Vec::new());
            let copy = if code == self.plan.appraisals[index].code {
                index
            } else {
                self.plan.appraisals.push(AppraisalPlan { node, slot, code, lists, total: None, terms })
            };
            self.listed_copies.insert((node.index(), detail), copy);
        }
    }

    /// The appraisals that some code reads, directly or not, and that depend on a list.
    fn appraisals_over(&self, code: &Code, detail: u32) -> Vec<AppraisalIndex> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![code]);
        while let Some(code) = waiting.pop() {
            for input in code.inputs() {
                if let Input::Appraised(index) = input
                    && self.plan.appraisals[index].lists >> detail & 1 == 1
                    && found.insert(index)
                {
                    waiting.push(&self.plan.appraisals[index].code);
                }
            }
        }
        found.into_iter().collect()
    }

    /// A bit for each list that some code depends on.
    fn lists_in(&self, code: &Code) -> u64 {
        let lists = |input: Input| match input {
            Input::Appraised(index) => self.plan.appraisals[index].lists,
            Input::Foreign(index) => {
                self.plan.foreign[index as usize].subjects().fold(0, |all, it| all | self.plan.list_bit(it))
            }
            _ => input.subjects().fold(0, |all, whom| all | self.plan.list_bit(whom)),
        };
        code.inputs().fold(0, |all, input| all | lists(input))
    }

    pub(super) fn events(&mut self, expressions: &Expressions) {
        for (position, (name, node)) in self.graph.nodes().enumerate() {
            let Some(dynamic) = node.dynamic() else { continue };
            let imprint =
                |(link, push): (Link, _)| Imprint { above: link.edge.imprint_level(dynamic.range) as f32, push };
            let imprints = self.event_pushes(name, EdgeKind::Imprint, None).into_iter().map(imprint).collect();
            let relays = self.event_pushes(name, EdgeKind::Relay, None).into_iter().map(|(_, push)| push).collect();
            let plan = &mut self.plan.dynamics[self.plan.nodes[position].dynamic().expect(CHECKED)];
            (plan.imprints, plan.relays) = (imprints, relays);
        }
        // An appraisal's pushes are lowered once, however many stimuli reach it.
        let appraisals = self.plan.appraisals.indices();
        let appraise = |index: AppraisalIndex| {
            let node = self.plan.appraisals[index].node;
            if self.plan.nodes[node].appraisal() != Some(index) {
                return Vec::new();
            }
            self.event_pushes(self.declared(node.index()).0, EdgeKind::Push, Some(index))
        };
        let appraised: IndexVec<AppraisalIndex, _> = appraisals.map(appraise).collect();
        for (position, (_, node)) in self.graph.nodes().enumerate() {
            if let Body::Stimulus(fields) = &node.body {
                let stimulus = self.stimulus(position, node, &expressions[position], &appraised);
                let latch = fields.when.as_ref().and_then(|when| self.trigger(position, fields, when));
                self.plan.nodes[position].part =
                    Part::Stimulus(self.plan.stimuli.push(StimulusPlan { latch, ..stimulus }));
            }
        }
    }

    /// Returns the column of whether it was true a tick ago, if it has one.
    fn trigger(&mut self, position: usize, fields: &Stimulus, when: &str) -> Option<Slot> {
        let (node, pool) = (position.into(), self.pool(&fields.among));
        if pool != SubjectPool::Nobody {
            let test = TriggerTest::Among(pool, self.code_of_text(when, Moment::Toward));
            self.plan.triggers.push(TriggerPlan { node, test });
            return None;
        }
        let code = self.code_of_text(when, Moment::Tick);
        let sources = Sources::of(formula::names(when).iter().map(|name| self.node(name)));
        let (value, latch) = (self.column_for(code, None, sources).0, Slot::Hot(self.hot_column()));
        self.plan.triggers.push(TriggerPlan { node, test: TriggerTest::Own { value, latch } });
        Some(latch)
    }

    /// What is read in other minds, and whether a number is drawn, by some appraisals and pushes and what follows those.
    fn outside_reads(
        &self,
        appraisals: &[AppraisalIndex],
        pushes: impl Iterator<Item = PushIndex>,
    ) -> (BTreeSet<u32>, bool) {
        let (plan, mut pushes) = (&self.plan, Vec::from_iter(pushes));
        if self.has_only {
            let targets = |pushes: &[PushIndex]| {
                BTreeSet::from_iter(pushes.iter().filter_map(|it| plan.pushes[*it].to.dynamic()))
            };
            pushes.extend(targets(&pushes).into_iter().flat_map(|node| &plan.dynamics[node].relays));
            pushes
                .extend(targets(&pushes).into_iter().flat_map(|node| &plan.dynamics[node].imprints).map(|it| it.push));
        }
        let tests = pushes.iter().filter_map(|index| plan.pushes[*index].only.as_deref()).map(|(code, _)| code);
        let (mut foreign, mut is_random) = (BTreeSet::new(), false);
        let totals = appraisals.iter().filter_map(|index| plan.appraisals[*index].total.as_ref());
        let appraisals = appraisals.iter().chain(totals.flat_map(|total| &total.inner));
        for input in appraisals.map(|index| &plan.appraisals[*index].code).chain(tests).flat_map(Code::inputs) {
            match input {
                Input::Foreign(index) => _ = foreign.insert(index),
                _ => is_random |= matches!(input, Input::Random(_)),
            }
        }
        (foreign, is_random)
    }

    fn stimulus(
        &mut self,
        position: usize,
        node: &Node,
        conditions: &[Expr],
        appraised: &IndexVec<AppraisalIndex, Pushes>,
    ) -> StimulusPlan {
        let own = self.event_pushes(self.declared(position).0, EdgeKind::Push, None);
        let reached = self.appraisals.of_stimulus.get(&position).into_iter().flatten();
        let mut reached: Vec<_> = reached.filter_map(|node| self.plan.nodes[*node].appraisal()).collect();
        reached.sort_unstable();
        let lists = |appraisal: &AppraisalIndex| self.plan.appraisals[*appraisal].lists;
        let given = node.details().fold(0, |all, (name, _)| all | self.plan.list_bit(Whom::Detail(self.detail(name))));
        // A Set or a Scale acts on what came before it, so the order must not turn on what the appraisals read.
        let mut pushing = reached.clone();
        if reached.iter().flat_map(|it| &appraised[*it]).any(|(_, push)| self.plan.pushes[*push].merge.replaces()) {
            pushing.sort_by_key(|appraisal| self.plan.appraisals[*appraisal].node);
        }
        let passes = |role: Role| {
            let mut pushes: BTreeMap<u64, Vec<PushIndex>> =
                reached.iter().map(|appraisal| (lists(appraisal), Vec::new())).collect();
            let direct = own.iter().filter(|(link, _)| link.edge.role() == role);
            let indirect = pushing
                .iter()
                .flat_map(|appraisal| &appraised[*appraisal])
                .filter(|(link, _)| link.edge.on.is_none_or(|on| on == role));
            for (_, index) in direct.chain(indirect) {
                let push = &self.plan.pushes[*index];
                let tested = push.only.as_ref().map_or(0, |only| only.1);
                pushes
                    .entry(push.from.as_ref().map_or(0, lists) | self.plan.list_bit(push.about) | tested)
                    .or_default()
                    .push(*index);
            }
            let pass = |(details, pushes): (u64, Vec<PushIndex>)| {
                // Those that depend on no list are worked out once, in the first pass.
                let belongs = |appraisal: &&AppraisalIndex| {
                    lists(appraisal) & !details == 0 && (lists(appraisal) == 0) == (details == 0)
                };
                Pass {
                    details,
                    appraisals: reached.iter().filter(belongs).copied().collect(),
                    pushes,
                    specialized: None,
                }
            };
            // A pass over a list that this Stimulus lacks would never run.
            pushes.into_iter().filter(|(details, _)| details & !given == 0).map(pass).collect()
        };
        let pushes = own.iter().chain(reached.iter().flat_map(|it| &appraised[*it])).map(|(_, push)| *push);
        let is_remembered = pushes.clone().map(|push| &self.plan.pushes[push].to).any(|to| {
            let relayed =
                self.plan.dynamic(to).into_iter().flat_map(|node| &node.relays).map(|it| &self.plan.pushes[*it].to);
            relayed.chain([to]).any(|to| to.memory().is_some())
        });
        let (foreign, is_random) = self.outside_reads(&reached, pushes);
        let is_shared =
            |whom| !matches!(whom, Whom::Me | Whom::Other | Whom::Picked(_)) && self.plan.list_bit(whom) == 0;
        let (foreign, foreign_by_participant) =
            foreign.into_iter().partition(|index| self.plan.foreign[*index as usize].subjects().all(is_shared));
        let passes = [Role::Target, Role::Actor, Role::Witness].map(passes);
        let details = node.details().map(|(name, kind)| (self.detail(name), *kind)).collect();
        StimulusPlan {
            conditions: conditions.iter().map(|expr| self.code(expr, Moment::Condition)).collect(),
            details,
            foreign,
            foreign_by_participant,
            is_random,
            is_remembered,
            passes,
            ..StimulusPlan::default()
        }
    }

    fn event_pushes(&mut self, from: &str, kind: EdgeKind, appraisal: Option<AppraisalIndex>) -> Pushes<'a> {
        let links = self.graph.edges_from(from).into_iter().filter(|link| link.edge.kind == kind);
        links.map(|link| (link, self.event_push(link, appraisal))).collect()
    }

    fn event_push(&mut self, link: Link, from: Option<AppraisalIndex>) -> PushIndex {
        let (edge, position) = (link.edge, self.position(link.to));
        let merge = match edge.merge.as_ref().or(self.declared(position).1.merge()) {
            None | Some(Merge::Add) => MergeRule::Add,
            Some(Merge::Max) => MergeRule::Max,
            Some(Merge::Mean) => MergeRule::Mean,
            Some(Merge::Saturating) => MergeRule::Saturating,
            Some(Merge::Set) => MergeRule::Set,
            Some(Merge::Scale) => MergeRule::Scale,
            Some(Merge::Formula(text)) => MergeRule::Code(self.code_of_text(text, Moment::Merge)),
        };
        let only = edge.only.as_deref().map(|text| {
            self.seed_draws(&format!("{}/{}/{text}", link.from, link.to));
            self.has_only |= edge.kind != EdgeKind::Push;
            self.plan.has_tested_imprints |= edge.kind == EdgeKind::Imprint;
            let code = self.code_of_text(text, EVENT);
            let lists = self.lists_in(&code);
            Box::new((code, lists))
        });
        let about = edge.about.as_deref().map_or(Whom::Other, |about| self.whom(about, EVENT));
        self.plan.pushes.push(EventPush {
            edge: link.index as u32,
            on_everyone: from.is_some() && edge.on.is_none(),
            from,
            to: self.plan.nodes[position],
            about,
            only,
            weight: edge.weight as f32,
            own_weight: self.own_weight(&link),
            curve: edge.curve.clone(),
            // A factor is no amount: with a Gain of 2, halving a grudge would leave it as it is.
            gain: if matches!(merge, MergeRule::Scale) { EventGain::One } else { self.gains[position] },
            merge,
        })
    }
}
