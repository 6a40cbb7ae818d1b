//! Lowers what happens in an event: conditions, appraisals, pushes, relays and imprints.

use super::{CHECKED, Lowering};
use crate::{
    compile::{
        check::Expressions,
        code::{Code, Input, Limits, Whom},
        index::{AppraisalIndex, PushIndex},
        plan::{ConditionPlan, EventPush, Imprint, MergeRule, Part, Pass, StimulusPlan},
    },
    graph::{
        Detail, EdgeKind, Link, Merge, Node, NodeKind, Role,
        formula::{self, Expr},
    },
};
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// How far up its range a node must be driven to leave an imprint, unless the edge says otherwise.
const IMPRINT_SHARE: f64 = 0.9;

/// What an appraisal brings to each Stimulus that reaches it.
struct Appraised<'a> {
    pushes: Vec<(Link<'a>, PushIndex)>,
    /// What it reads in other minds.
    foreign: Vec<u32>,
}

impl<'a> Lowering<'a> {
    pub(super) fn events(&mut self, expressions: &Expressions) {
        // An appraisal's pushes are lowered once, however many stimuli reach it.
        let appraisals = self.plan.appraisals.indices();
        let appraise = |index: AppraisalIndex| {
            let name = self.declared(self.plan.appraisals[index].node.index()).0;
            let foreign = |input| if let Input::Foreign(index) = input { Some(index) } else { None };
            let foreign = self.plan.appraisals[index].code.inputs().filter_map(foreign).collect();
            Appraised { foreign, pushes: self.event_pushes(name, EdgeKind::Push, Some(index)) }
        };
        let appraised: IndexVec<AppraisalIndex, _> = appraisals.map(appraise).collect();
        for (position, (name, node)) in self.graph.nodes().enumerate() {
            if node.kind() == NodeKind::Stimulus {
                let stimulus = self.stimulus(position, node, &expressions[position], &appraised);
                self.plan.nodes[position].part = Part::Stimulus(self.plan.stimuli.push(stimulus));
            } else if let Some(dynamic) = node.dynamic() {
                let usual = dynamic.range.low + IMPRINT_SHARE * dynamic.range.span();
                let imprints = self.event_pushes(name, EdgeKind::Imprint, None).into_iter();
                let imprints = imprints
                    .map(|(link, push)| Imprint { above: link.edge.above.unwrap_or(usual) as f32, push })
                    .collect();
                let relays = self.event_pushes(name, EdgeKind::Relay, None).into_iter().map(|(_, push)| push).collect();
                let plan = &mut self.plan.dynamics[self.plan.nodes[position].dynamic().expect(CHECKED)];
                (plan.imprints, plan.relays) = (imprints, relays);
            }
        }
    }

    fn stimulus(
        &mut self,
        position: usize,
        node: &Node,
        conditions: &[Expr],
        appraised: &IndexVec<AppraisalIndex, Appraised>,
    ) -> StimulusPlan {
        let own = self.event_pushes(self.declared(position).0, EdgeKind::Push, None);
        let reached = self.appraisals.of_stimulus.get(&position).into_iter().flatten();
        let mut reached: Vec<_> = reached.filter_map(|node| self.plan.nodes[*node].appraisal()).collect();
        reached.sort_unstable();
        let lists = |appraisal: &AppraisalIndex| self.plan.appraisals[*appraisal].lists;
        let given = node.details().fold(0, |all, (name, _)| all | self.lists(Whom::Detail(self.detail(name))));
        let passes = |role: Role| {
            let mut pushes: BTreeMap<u64, Vec<PushIndex>> =
                reached.iter().map(|appraisal| (lists(appraisal), Vec::new())).collect();
            let direct = own.iter().filter(|(link, _)| link.edge.role() == role);
            let indirect = reached
                .iter()
                .flat_map(|appraisal| &appraised[*appraisal].pushes)
                .filter(|(link, _)| link.edge.on.is_none_or(|on| on == role));
            for (_, index) in direct.chain(indirect) {
                let push = &self.plan.pushes[*index];
                pushes.entry(push.from.as_ref().map_or(0, lists) | self.lists(push.about)).or_default().push(*index);
            }
            let pass = |(details, pushes): (u64, Vec<PushIndex>)| {
                // Those that depend on no list are worked out once, in the first pass.
                let belongs = |appraisal: &&AppraisalIndex| {
                    lists(appraisal) & !details == 0 && (lists(appraisal) == 0) == (details == 0)
                };
                Pass { details, appraisals: reached.iter().filter(belongs).copied().collect(), pushes }
            };
            // A pass over a list that this Stimulus lacks would never run.
            pushes.into_iter().filter(|(details, _)| details & !given == 0).map(pass).collect()
        };
        let mut foreign: Vec<u32> = reached.iter().flat_map(|it| &appraised[*it].foreign).copied().collect();
        foreign.sort_unstable();
        foreign.dedup();
        let passes = [Role::Target, Role::Actor, Role::Witness].map(passes);
        let details = node.details().map(|(name, kind)| (self.detail(name), *kind)).collect();
        StimulusPlan {
            conditions: conditions.iter().map(|expr| self.condition(expr)).collect(),
            details,
            foreign,
            passes,
        }
    }

    /// The bit of the detail, if it is a list.
    pub(super) fn lists(&self, whom: Whom) -> u64 {
        match whom {
            Whom::Detail(index)
                if self.plan.details.at(index as usize).is_some_and(|(_, kind)| *kind == Detail::Subjects) =>
            {
                1 << index
            }
            _ => 0,
        }
    }

    fn condition(&mut self, expr: &Expr) -> ConditionPlan {
        let code = Code { ops: self.expression(expr, super::Moment::Condition), limits: Limits::WIDEST };
        let of_target = |input| matches!(input, Input::Target(_) | Input::TargetState(_) | Input::TargetFeeling(_));
        let (reads_actor, reads_target) = (code.inputs().any(|input| !of_target(input)), code.inputs().any(of_target));
        ConditionPlan { code, reads_actor, reads_target }
    }

    fn event_pushes(
        &mut self,
        from: &str,
        kind: EdgeKind,
        appraisal: Option<AppraisalIndex>,
    ) -> Vec<(Link<'a>, PushIndex)> {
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
            Some(Merge::Formula(text)) => {
                let ops = self.expression(&formula::parse(text).expect("formulas were checked"), super::Moment::Merge);
                MergeRule::Code(Code { ops, limits: Limits::WIDEST })
            }
        };
        self.plan.pushes.push(EventPush {
            edge: link.index as u32,
            on_everyone: from.is_some() && edge.on.is_none(),
            from,
            to: self.plan.nodes[position],
            about: edge.about.as_deref().map_or(Whom::Other, |about| self.whom(about)),
            weight: edge.weight as f32,
            own_weight: self.own_weight(&link),
            curve: edge.curve.clone(),
            gain: self.gains[position],
            merge,
        })
    }
}
