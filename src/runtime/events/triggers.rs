//! Finds the stimuli whose `when` has turned true.

use crate::{
    Id,
    compile::{NodeIndex, TriggerTest},
    runtime::{Block, Context, Key, Scratch, truth},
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
    let mut has_subjects = false;
    for trigger in &context.plan.triggers {
        let TriggerTest::Own { value, latch } = trigger.test else {
            has_subjects = true;
            continue;
        };
        let now = block.lanes.get(value).map(|value| truth(value != 0.0));
        let before = std::mem::replace(block.lanes.at(latch), now);
        if now != before {
            let risen = block.minds.iter().enumerate().filter(|(lane, _)| now[*lane] > before[*lane]);
            let stimulus = trigger.node;
            scratch.fired.extend(risen.map(|(_, mind)| Fired { who: mind.id, stimulus, subject: None, key: mind.key }));
        }
    }
    if has_subjects {
        (0..block.minds.len()).for_each(|lane| test_subjects(block, lane, context, scratch));
    }
}

fn test_subjects(block: &mut Block, lane: usize, context: &Context, scratch: &mut Scratch) {
    let (mind, Scratch { members, triggered, fired, .. }) = (&block.minds[lane], scratch);
    let (reader, before) = (block.lanes.reader(lane, mind, context), &mind.extras().triggered);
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
        block.minds[lane].extras_mut().triggered.clone_from(triggered);
    }
}
