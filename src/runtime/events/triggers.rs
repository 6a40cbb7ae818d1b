//! Finds the stimuli whose `when` has turned true.

use crate::{
    Id,
    compile::{NodeIndex, TriggerTest},
    runtime::{Block, Character, Context, Key, Lanes, Mind, Scratch, truth},
};

/// An event that is about to start itself. They are sorted by the first three fields, which is the order of firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fired {
    pub who: Id,
    pub stimulus: NodeIndex,
    pub subject: Option<Id>,
    pub key: Key,
}

/// Tests each `when` once, at the end of a tick, so that two which set each other off take turns.
#[inline(never)]
pub(crate) fn test_triggers(block: &mut Block, context: &Context, scratch: &mut Scratch) {
    test_lanes(&mut block.lanes, block.minds, context, scratch);
}

impl Character<'_> {
    pub fn test_triggers(&mut self, context: &Context, scratch: &mut Scratch) {
        test_lanes(&mut self.lane, std::slice::from_mut(self.mind), context, scratch);
    }
}

#[inline(always)]
fn test_lanes<const N: usize>(lanes: &mut Lanes<N>, minds: &mut [Mind], context: &Context, scratch: &mut Scratch) {
    let mut has_subjects = false;
    for trigger in &context.plan.triggers {
        let TriggerTest::Own { value, latch } = trigger.test else {
            has_subjects = true;
            continue;
        };
        let now = lanes.get(value).map(|value| truth(value != 0.0));
        let before = std::mem::replace(lanes.at(latch), now);
        if now != before {
            let risen = minds.iter().enumerate().filter(|(lane, _)| now[*lane] > before[*lane]);
            let stimulus = trigger.node;
            scratch.fired.extend(risen.map(|(_, mind)| Fired { who: mind.id, stimulus, subject: None, key: mind.key }));
        }
    }
    if has_subjects {
        minds.iter_mut().enumerate().for_each(|(lane, mind)| test_subjects(&lanes.one(lane), mind, context, scratch));
    }
}

fn test_subjects(lane: &Lanes<1>, mind: &mut Mind, context: &Context, scratch: &mut Scratch) {
    let Scratch { members, triggered, fired, .. } = scratch;
    let (reader, before) = (lane.reader(0, mind, context), &mind.extras().triggered);
    triggered.clear();
    for trigger in &context.plan.triggers {
        let TriggerTest::Among(pool, code) = &trigger.test else { continue };
        reader.gather(*pool, members);
        let holding = members.iter().filter(|member| reader.run(code, Some(reader.member(member))) != 0.0);
        triggered.extend(holding.map(|member| (trigger.node, member.reference.id)));
    }
    if triggered != before {
        let risen = triggered.iter().filter(|pair| before.binary_search(pair).is_err());
        fired.extend(risen.map(|(stimulus, id)| Fired {
            who: mind.id,
            stimulus: *stimulus,
            subject: Some(*id),
            key: mind.key,
        }));
        mind.extras_mut().triggered.clone_from(triggered);
    }
}
