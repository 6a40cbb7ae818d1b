//! Lists what a change to one character is likeliest to read or write, for the cache to be asked for.

use crate::{
    compile::{
        code::{Input, Slot, TILE},
        index::PushIndex,
        plan::{ChangeMask, Decision, Derivation, EventGain, EventPush, Footprint, NodePlan, Pass, Plan},
        routine::Operation,
    },
    graph::{Role, formula::Question},
};
use indexmap::IndexMap;

/// Asking the cache for more lines than this at once makes the first of them late.
const MOST: usize = 48;
/// With more pushes from appraisals than this, most of them come to 0.
const FEW_PUSHES: usize = 12;
/// Going through a longer list would cost more than the waits that it saves.
const MOST_REFRESHED: usize = 256;

/// Each value that a refresh touches, with the changes after which it does.
pub(super) fn for_refresh(plan: &Plan) -> Vec<(Slot, ChangeMask)> {
    let mut slots = IndexMap::<Slot, ChangeMask>::new();
    for derived in plan.derived.iter().take(MOST_REFRESHED) {
        let mut add = |slot| *slots.entry(slot).or_default() |= derived.reads;
        match &derived.work {
            Derivation::Compute(computed) => {
                computed.code.inputs().for_each(|input| {
                    if let Input::Own(slot) = input {
                        add(slot)
                    }
                });
                add(computed.slot);
            }
            Derivation::Decide(label) => {
                let label = &plan.labels[*label];
                match &label.rule {
                    Decision::Cuts(axes) => axes.iter().for_each(|(slot, _)| add(*slot)),
                    Decision::Nearest { inputs, .. } => inputs.iter().for_each(|slot| add(*slot)),
                    Decision::Strongest(inputs) => inputs.iter().for_each(|(slot, _)| add(*slot)),
                }
                add(label.slot);
            }
            Derivation::Relate(related) => add(related.slot),
        }
    }
    slots.into_iter().take(MOST_REFRESHED).collect()
}

impl Footprint {
    fn add(&mut self, slot: Slot) {
        let slot = if let Slot::Tiled(place) = slot { Slot::Tiled(place - place % TILE) } else { slot };
        if self.slots.len() < MOST && !self.slots.contains(&slot) {
            self.slots.push(slot);
        }
    }

    fn add_push(&mut self, push: &EventPush, plan: &Plan) {
        self.add(push.to.slot);
        self.changes |= push.to.changes;
        self.written |= push.to.relation().map_or(0, |relation| plan.sum(relation).bit());
        if let EventGain::Hoisted(slot) = push.gain {
            self.add(slot);
        }
    }

    fn add_refreshed(mut self, plan: &Plan) -> Self {
        let changes = self.changes;
        plan.refreshed.iter().filter(|(_, after)| after & changes != 0).for_each(|(slot, _)| self.add(*slot));
        self
    }
}

pub(super) fn for_pick(choice: &NodePlan, plan: &Plan) -> Footprint {
    Footprint { slots: vec![choice.slot], changes: choice.changes, ..Footprint::default() }.add_refreshed(plan)
}

pub(super) fn for_role(role: Role, passes: &[Pass], plan: &Plan) -> Footprint {
    let (mut footprint, mut pushes) = (Footprint::default(), Vec::<PushIndex>::new());
    for pass in passes {
        pass.appraisals.iter().for_each(|index| footprint.add(plan.appraisals[*index].slot));
        let Some(specialized) = &pass.specialized else {
            pushes.extend(&pass.pushes);
            continue;
        };
        pushes.extend(specialized.pushes.iter().map(|(push, _)| push));
        for instruction in &specialized.routine.instructions {
            match instruction.operation {
                Operation::Hot => footprint.add(Slot::Hot(instruction.index)),
                Operation::Cold => footprint.add(Slot::Cold(instruction.index)),
                Operation::Read => match specialized.routine.inputs[instruction.index as usize].0 {
                    Input::Feeling(relation, _) => footprint.read |= plan.sum(relation).bit(),
                    Input::Chosen(choice, _) if !footprint.picks.contains(&choice) => footprint.picks.push(choice),
                    input => footprint.reads_near |= matches!(input, Input::Party(Question::Near, _)),
                },
                _ => {}
            }
        }
    }
    let pushes = pushes.iter().map(|index| &plan.pushes[*index]);
    let are_likely = role != Role::Witness && pushes.clone().filter(|push| push.from.is_some()).count() <= FEW_PUSHES;
    // What an appraisal pushes in the actor is mostly a feeling about the target.
    let is_likely =
        |push: &&EventPush| push.from.is_none() || are_likely && (role == Role::Target || push.to.memory().is_none());
    for push in pushes.filter(is_likely).take(MOST) {
        footprint.add_push(push, plan);
        let node = plan.dynamic(&push.to).into_iter();
        let following =
            node.flat_map(|node| node.relays.iter().chain(node.imprints.iter().map(|imprint| &imprint.push)));
        following.take(MOST).for_each(|index| footprint.add_push(&plan.pushes[*index], plan));
    }
    footprint.add_refreshed(plan)
}
