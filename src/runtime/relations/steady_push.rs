//! Steady pushes into Sentiments and Memories. They need a subject or a record, so they are not on the tape.

use super::{Feeling, Neighbor, filed_under, make_steady_records};
use crate::{
    Id,
    compile::{EventGain, Input, Limits, Relation, SentimentIndex, Slot, SteadyPush},
    graph::Role,
    runtime::{
        Block, Character, Context, Forces, Observed, Peer, ResolvedEvent, Scratch, SubjectRef, Viewpoint, evaluate,
    },
};

/// Works out the rates that differ from one subject to the next, before the tape moves what they read.
#[inline(never)]
pub(crate) fn carry_steady_pushes(block: &mut Block, context: &Context, scratch: &mut Scratch) {
    for code in context.plan.steady_pushes.iter().filter_map(|steady| steady.toward.as_ref()) {
        for (lane, mind) in block.minds.iter().enumerate() {
            let reader = block.lanes.reader(lane, mind, context);
            scratch.carried.extend(mind.near.iter().map(|near| reader.run(code, Some(near.into()))));
        }
    }
}

/// Runs after the tape and before derived values are refreshed, so each rate is from before the tick.
pub(crate) fn apply_steady_pushes(block: &mut Block, context: &Context, scratch: &mut Scratch) {
    for steady in &context.plan.steady_pushes {
        match steady.into {
            Relation::Sentiment(index) => push_feelings(block, steady, index, context, scratch),
            Relation::Memory(index) => make_steady_records(block, steady, index, context, scratch),
        }
    }
}

/// The lanes of the characters who are pushed.
pub(crate) fn pushed_lanes(block: &mut Block, steady: &SteadyPush) -> impl Iterator<Item = usize> + use<> {
    let (rates, varies) = (*block.lanes.at(Slot::Hot(steady.rate)), steady.toward.is_some());
    (0..block.minds.len()).filter(move |lane| varies || rates[*lane] != 0.0)
}

fn push_feelings(
    block: &mut Block,
    steady: &SteadyPush,
    index: SentimentIndex,
    context: &Context,
    scratch: &mut Scratch,
) {
    let (plan, before) = (&context.plan.sentiments[index], context.at(context.now - 1));
    for lane in pushed_lanes(block, steady) {
        let mut character = block.character(lane);
        character.gather_feeling_pushes(steady, index, context, scratch);
        if scratch.feeling_pushes.iter().all(|push| push.rate == 0.0) {
            continue;
        }
        for push in scratch.feeling_pushes.iter().filter(|push| push.rate != 0.0) {
            let old = character.mind.learned(index, push.filed.id, &before);
            let forces =
                Forces { rest: 0.0, push: push.rate, pace: plan.pace_while_pushed() * character.mind.pace(&plan.sum) };
            let new = push.limit(old, |old| forces.tick(plan.decay, old, context.tape.seconds));
            if (old, new) != (0.0, 0.0) {
                character.mind.set_learned(index, push.filed, old, new, context);
            }
        }
        character.rebuild_sums(plan.sum.bit(), context);
    }
}

/// The steady push on one learned part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FeelingPush {
    pub filed: SubjectRef,
    /// The first of those who share the part.
    subject: Id,
    /// Whether the part is this one subject's, and the ends of its range stay where they are.
    is_simple: bool,
    /// In units a second.
    pub rate: f64,
    /// The learned parts at which the feeling toward each of them is at an end of its range.
    pub low: f64,
    pub high: f64,
}

impl FeelingPush {
    /// Moves a learned part within the range. One that is not simple keeps what it had beyond that.
    pub fn limit(&self, old: f64, moved: impl FnOnce(f64) -> f64) -> f64 {
        let old = if self.is_simple { old.clamp(self.low, self.high) } else { old };
        moved(old).max(self.low.min(old)).min(self.high.max(old))
    }
}

impl Character<'_> {
    /// The steady push after its gain: in units a second toward someone, or for each record.
    pub(crate) fn steady_amount(
        &mut self,
        steady: &SteadyPush,
        near: Option<Neighbor>,
        context: &Context,
        scratch: &mut Scratch,
    ) -> f32 {
        let (nothing, limits) = (ResolvedEvent::default(), context.plan.sum(steady.into).limits);
        let other = near.map(|near| near.reference());
        let rate = match &steady.toward {
            // A catch-up has worked none out beforehand.
            Some(code) => scratch
                .carried
                .pop_front()
                .unwrap_or_else(|| self.reader(context).run(code, near.as_ref().map(Peer::from))),
            None => *self.lane.value(Slot::Hot(steady.rate)),
        };
        let (view, rate) = (
            Viewpoint { other, ..Viewpoint::of(&nothing, Role::Target) },
            rate * near.map_or(1.0, |near| near.nearness),
        );
        let (EventGain::Computed(gain), None) = (steady.gain, other) else {
            return self.scale(rate, steady.gain, limits, &view, context, scratch);
        };
        // A steady record is about nobody, so a Gain reads a Sentiment as a node.
        let [gain] = evaluate(&context.plan.event_gains[gain as usize], &mut scratch.saved_one, |input| match input {
            Input::Own(slot) => [*self.lane.value(slot)],
            Input::Feeling(relation, _) => [*self.lane.value(Slot::Hot(context.plan.sum(relation).column))],
            Input::Toward(index, _) => [*self.lane.value(context.plan.nodes[context.plan.toward[index].node].slot)],
            _ => unreachable!("a Gain reads only nodes"),
        });
        Limits::WIDEST.sanitize(if rate < 0.0 && limits.spares_falls() { rate } else { rate * gain })
    }

    /// Leaves one push in `scratch` for each learned part that a neighbour has, even if its rate is 0.
    pub(crate) fn gather_feeling_pushes(
        &mut self,
        steady: &SteadyPush,
        sentiment: SentimentIndex,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let plan = &context.plan.sentiments[sentiment];
        scratch.feeling_pushes.clear();
        for index in 0..self.mind.near.len() {
            let near = *self.mind.near.nth(index).expect("it has that many");
            let (other, nearness) = (near.reference(), near.nearness);
            let amount = self.steady_amount(steady, Some(near), context, scratch);
            let (standing, filed) = (
                self.reader(context).feeling(sentiment, (&near).into()).standing,
                filed_under(sentiment, other, context),
            );
            if let Some(observed) = &mut scratch.observed {
                let old = self.mind.learned(sentiment, filed.id, &context.at(context.now - 1));
                let pace = plan.pace_while_pushed() * self.mind.pace(&plan.sum);
                let pushed = |push| Forces { rest: 0.0, push, pace }.tick(plan.decay, old, context.tape.seconds);
                let (learned, seconds) = match f64::from(amount) {
                    0.0 => (self.mind.learned(sentiment, filed.id, context), context.tape.seconds),
                    push => (pushed(0.0), (pushed(push) - pushed(0.0)) / push),
                };
                let (who, before) = (self.mind.id, Feeling { standing, learned }.value(plan) as f32);
                observed.push(Observed::SteadyPush {
                    who,
                    into: steady.into,
                    toward: Some(near.id),
                    nearness,
                    amount,
                    seconds,
                    before,
                });
            }
            let [low, high] = [plan.sum.limits.low, plan.sum.limits.high].map(|end| f64::from(end) - standing);
            let is_simple = filed.id == near.id && plan.rest.is_none();
            scratch.feeling_pushes.push(FeelingPush {
                filed,
                subject: near.id,
                is_simple,
                rate: amount.into(),
                low,
                high,
            });
        }
        if plan.per_tags {
            scratch.feeling_pushes.sort_unstable_by_key(|push| (push.filed.id, push.subject));
            scratch.feeling_pushes.dedup_by(|next, all| {
                if next.filed.id == all.filed.id {
                    (all.rate, all.low, all.high) =
                        (all.rate + next.rate, all.low.min(next.low), all.high.max(next.high));
                }
                next.filed.id == all.filed.id
            });
        }
    }
}
