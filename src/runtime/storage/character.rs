//! One character, to change. The real one and the twins of a watch are changed by the same methods.

use super::{Lanes, Mind, Scratch, SumSchedule, bits, fetch, write_values};
use crate::{
    compile::{ChangeMask, NodePlan, Slot, SumMask},
    graph::NodeKind,
    runtime::{
        Context, Reader, Refresh, compute_all, refresh,
        relations::sums::{self, Tallies},
    },
};

pub(crate) struct Character<'a> {
    pub lane: Lanes<'a, 1>,
    pub mind: &'a mut Mind,
    pub block_due: &'a mut SumSchedule,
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

    /// Rebuilds some sums from all that they are made of. Returns what changed.
    pub fn rebuild_sums(&mut self, which: SumMask, context: &Context) -> ChangeMask {
        self.write_sums(which, Tallies::Renew, context)
    }

    /// The same after changes that have kept their tallies up to date, or dropped them.
    pub fn update_sums(&mut self, which: SumMask, context: &Context) -> ChangeMask {
        self.write_sums(which, Tallies::Trust, context)
    }

    #[inline]
    fn write_sums(&mut self, which: SumMask, tallies: Tallies, context: &Context) -> ChangeMask {
        let changes = sums::rebuild(self.mind, &mut self.lane, which, tallies, context);
        self.block_due.include(self.lane.first, self.mind);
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

    /// Asks the cache for those of some sums that are not 0.
    #[inline]
    pub fn fetch_sums(&self, which: SumMask, context: &Context) {
        for relation in
            bits(which & self.mind.felt & self.mind.summed).filter_map(|bit| context.plan.relations.get(bit as usize))
        {
            fetch(self.lane.get(Slot::Hot(context.plan.sum(*relation).column)));
        }
    }

    pub fn hoist(&mut self, context: &Context, scratch: &mut Scratch) {
        compute_all(&context.plan.hoisted, &mut self.lane, context, &mut scratch.saved_one);
    }

    #[inline]
    pub fn refresh(&mut self, reason: Refresh, context: &Context, scratch: &mut Scratch) {
        if matches!(reason, Refresh::Write(changes) if changes & context.plan.derived_reads == 0) {
            return;
        }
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
