//! Adds quicker forms of a plan's code. They give the same bits, so nothing here changes what a graph means.

mod events;
mod fetching;
mod folding;
mod registers;
mod scores;

use super::plan::{Computed, Derivation, Plan};
use folding::Folder;

/// How many operations are turned into routines. A graph with more interprets the rest, and still loads quickly.
const BUDGET: usize = 1 << 18;

struct Budget(usize);

impl Budget {
    fn spend(&mut self, operations: usize) -> bool {
        self.0.checked_sub(operations).inspect(|left| self.0 = *left).is_some()
    }
}

pub(super) fn optimize(plan: &mut Plan) {
    let (mut budget, mut folder) = (Budget(BUDGET), Folder::default());
    plan.derived_reads = plan.derived.iter().fold(0, |all, derived| all | derived.reads);
    let computed = plan.derived.iter_mut().filter_map(|derived| match &mut derived.work {
        Derivation::Compute(computed) => Some(computed),
        Derivation::Relate(_) | Derivation::Decide(_) => None,
    });
    // Setting a routine up costs as much as interpreting a few operations.
    for Computed { code, routine, .. } in computed.filter(|computed| computed.code.ops.len() > 3) {
        if budget.spend(code.ops.len()) {
            let value = folder.run(code, |folder, input| folder.read(input, 0));
            folder.output(0, value, code.limits);
            *routine = folder.finish().map(Box::new);
        }
    }
    plan.refreshed = fetching::for_refresh(plan);
    events::specialize(plan, &mut folder, &mut budget);
    scores::lay_out(plan);
}
