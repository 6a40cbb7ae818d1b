//! One character, to change. The real one and the twins of a watch are changed by the same methods.

use super::{Lanes, Mind, Scratch, SumSchedule, write_values};
use crate::{
    Id,
    compile::{ChangeMask, NodePlan, SumMask},
    graph::NodeKind,
    runtime::{Context, Reader, Refresh, hoist, refresh, relations::sums},
};

pub(crate) struct Character<'a> {
    pub lane: Lanes<'a, 1>,
    pub mind: &'a mut Mind,
    pub(super) block_due: &'a mut SumSchedule,
}

impl Character<'_> {
    #[inline(always)]
    pub fn reader<'r>(&'r self, context: &'r Context) -> Reader<'r> {
        self.lane.reader(0, self.mind, context)
    }

    /// Sets a node to a value that is not NaN.
    #[inline]
    pub fn set(&mut self, node: &NodePlan, value: f32, context: &Context, scratch: &mut Scratch) {
        let reason = write_values(&mut self.lane, node, &[value], context.tape);
        if node.kind == NodeKind::Trait {
            self.hoist(context, scratch);
        }
        self.refresh(reason, context, scratch);
    }

    /// `ids` is sorted.
    pub fn forget(&mut self, ids: &[Id], context: &Context, scratch: &mut Scratch) {
        if self.mind.forget(ids, context) {
            self.feelings_changed(context, scratch);
        }
    }

    /// Rebuilds some sums. Returns what changed.
    pub fn rebuild_sums(&mut self, which: SumMask, context: &Context) -> ChangeMask {
        let changes = sums::rebuild(self.mind, &mut self.lane, which, context);
        self.block_due.include(self.mind);
        changes
    }

    /// Brings everything up to date after a change of who is near or of what is felt.
    pub fn feelings_changed(&mut self, context: &Context, scratch: &mut Scratch) {
        let mut changes = context.plan.subject_changes;
        if self.mind.felt != 0 {
            self.mind.link_neighbors();
            changes |= self.rebuild_sums(SumMask::MAX, context);
        }
        if changes != 0 {
            self.refresh(Refresh::Write(changes), context, scratch);
        }
    }

    pub fn hoist(&mut self, context: &Context, scratch: &mut Scratch) {
        hoist(&mut self.lane, context, &mut scratch.saved_one);
    }

    pub fn refresh(&mut self, reason: Refresh, context: &Context, scratch: &mut Scratch) {
        let minds = std::slice::from_ref(self.mind);
        refresh(
            &mut self.lane,
            (minds, None),
            reason,
            context,
            &mut scratch.saved_one,
            &mut scratch.members,
            &mut scratch.transitions,
        );
    }
}
