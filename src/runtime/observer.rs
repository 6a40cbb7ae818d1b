//! Notes what events do, for the debugger. A world has no observer unless the lab gives it one.

use super::{World, crowd::Character, event::feeling, roster::Other, world::Setting};
use crate::{
    compile::plan::{EventPush, NodePlan},
    graph::{NodeKind, Role},
};

#[derive(Clone, Debug)]
pub(crate) enum Observed {
    /// An event turns to a part. Every event begins with its target, even if that has no row.
    Turn(Option<usize>, Role),
    /// A push was written. An imprint has a node as its source.
    Push { from: Option<NodePlan>, to: NodePlan, carried: f32, amount: f32, before: f32, after: f32 },
}

impl World {
    pub(crate) fn observe(&mut self) {
        self.scratch.observed = Some(Vec::new());
    }

    pub(crate) fn observed(&self) -> &[Observed] {
        self.scratch.observed.as_deref().unwrap_or_default()
    }
}

impl Character<'_> {
    /// Calls `write`, and notes what that did to the push's target if anyone observes.
    #[inline(always)]
    pub(super) fn observing(
        &mut self,
        observed: &mut Option<Vec<Observed>>,
        (push, from, carried, amount): (&EventPush, Option<&NodePlan>, f32, f32),
        (other, setting): (Option<Other>, &Setting),
        write: impl FnOnce(&mut Self),
    ) {
        let before = observed.is_some().then(|| self.level(&push.to, other, setting));
        write(self);
        if let (Some(observed), Some(before)) = (observed, before) {
            let after = self.level(&push.to, other, setting);
            observed.push(Observed::Push { from: from.copied(), to: push.to, carried, amount, before, after });
        }
    }

    #[cold]
    fn level(&mut self, node: &NodePlan, other: Option<Other>, setting: &Setting) -> f32 {
        match node.kind {
            NodeKind::Sentiment => feeling(self.mind, node.index, other, setting),
            _ => *self.lane.value(node.slot),
        }
    }
}
