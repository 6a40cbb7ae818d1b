//! Finds the stimuli whose `when` has turned true.

use crate::{
    Id,
    compile::{Code, Input, NodeIndex, SubjectPool, TriggerTest, Whom},
    graph::formula::Question,
    runtime::{
        Block, Character, Context, Key, LANES, Lanes, Mind, Peer, Reader, Scratch, bits, evaluate, identify, truth,
    },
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
    if !test_own(&mut block.lanes, block.minds, context, scratch) {
        return;
    }
    let lanes = std::mem::take(&mut block.due.untested) & u64::MAX >> (LANES - block.minds.len());
    for lane in bits(lanes).map(|lane| lane as usize) {
        let may_change = test_subjects(&block.lanes.one(lane), &mut block.minds[lane], context, scratch);
        block.due.untested |= u64::from(may_change) << lane;
    }
}

impl Character<'_> {
    pub fn test_triggers(&mut self, context: &Context, scratch: &mut Scratch) {
        if test_own(&mut self.lane, std::slice::from_ref(self.mind), context, scratch) {
            test_subjects(&self.lane, self.mind, context, scratch);
        }
    }
}

/// Tests those that have no `among`. Returns whether there are others.
#[inline(always)]
fn test_own<const N: usize>(lanes: &mut Lanes<N>, minds: &[Mind], context: &Context, scratch: &mut Scratch) -> bool {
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
    has_subjects
}

/// Returns whether a later test may give another result even if nothing writes to the mind.
fn test_subjects(lane: &Lanes<1>, mind: &mut Mind, context: &Context, scratch: &mut Scratch) -> bool {
    let Scratch { members, triggered, fired, saved_one, .. } = scratch;
    let (reader, before, mut may_change) = (lane.reader(0, mind, context), &mind.extras().triggered, false);
    triggered.clear();
    for (trigger, fading) in context.plan.triggers.iter().zip(&context.tape.fading_inputs) {
        let TriggerTest::Among(pool, code) = &trigger.test else { continue };
        let mut test = |it: Peer| {
            if holds(code, it, &reader, saved_one) {
                triggered.push((trigger.node, it.reference.id));
            }
        };
        // An empty pool gains nobody until the mind is written to, but a pick is made without that.
        let may_have_subjects = if *pool == SubjectPool::Near {
            mind.near.iter().filter(|near| near.id != mind.id).for_each(|near| test(near.into()));
            mind.near.len() > 0
        } else {
            members.clear();
            reader.add_candidates(*pool, members);
            identify(members, context.roster);
            for member in members.iter_mut() {
                if reader.admit(*pool, member) {
                    test(reader.member(member));
                }
            }
            !members.is_empty() || matches!(pool, SubjectPool::Picked(_))
        };
        may_change |= may_have_subjects && fading.is_none_or(|sums| mind.felt & sums != 0);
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
    may_change
}

/// The same as [`Reader::run`], with a short way to the commonest input.
fn holds<'a>(code: &Code, it: Peer<'a>, reader: &Reader<'a>, saved: &mut Vec<[f32; 1]>) -> bool {
    let [value] = evaluate(
        code,
        saved,
        #[inline(always)]
        |input| match (input, it.near) {
            (Input::Party(Question::Near, Whom::Other), Some(near)) => [near.nearness],
            _ => [reader.read(input, Some(it))],
        },
    );
    value != 0.0
}
