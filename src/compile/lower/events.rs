//! Lowers what happens in an event: conditions, pushes and imprints.

use super::Lowering;
use crate::{
    compile::{
        check::Expressions,
        code::{Code, Input, Limits},
        plan::{ConditionPlan, EventPush, Imprint, StimulusPlan},
    },
    graph::{EdgeKind, Link, NodeKind, formula::Expr},
};

/// How far up its range a node must be driven to leave an imprint, unless the edge says otherwise.
const IMPRINT_SHARE: f64 = 0.9;

impl Lowering<'_> {
    pub(super) fn events(&mut self, expressions: &Expressions) {
        for (position, (name, node)) in self.graph.nodes().enumerate() {
            if node.kind() == NodeKind::Stimulus {
                let conditions = expressions[position].iter().map(|expr| self.condition(expr)).collect();
                let mut stimulus = StimulusPlan { conditions, ..StimulusPlan::default() };
                for link in self.graph.edges_from(name) {
                    stimulus.pushes[link.edge.role() as usize].push(self.event_push(link));
                }
                self.plan.nodes[position].index = self.plan.stimuli.len() as u32;
                self.plan.stimuli.push(stimulus);
            } else if let Some(dynamic) = node.dynamic() {
                let usual = dynamic.range.low + IMPRINT_SHARE * dynamic.range.span();
                let links = self.graph.edges_from(name).into_iter().filter(|link| link.edge.kind == EdgeKind::Imprint);
                let imprints = links.map(|link| Imprint {
                    above: link.edge.above.unwrap_or(usual) as f32,
                    push: self.event_push(link),
                });
                let (imprints, index) = (imprints.collect(), self.plan.nodes[position].index);
                self.plan.dynamics[index as usize].imprints = imprints;
            }
        }
    }

    fn condition(&self, expr: &Expr) -> ConditionPlan {
        let code = Code { ops: self.expression(expr, true), limits: Limits::WIDEST };
        let of_target = |input| matches!(input, Input::Target(_) | Input::TargetFeeling(_));
        let (reads_actor, reads_target) = (code.inputs().any(|input| !of_target(input)), code.inputs().any(of_target));
        ConditionPlan { code, reads_actor, reads_target }
    }

    fn event_push(&self, link: Link) -> EventPush {
        let gain = self.gains[self.position(link.to)];
        EventPush { to: self.node(link.to), weight: link.edge.weight as f32, curve: link.edge.curve.clone(), gain }
    }
}
