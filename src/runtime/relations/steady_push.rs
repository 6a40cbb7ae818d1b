//! Steady pushes into Sentiments and Memories. They need a subject or a record, so they are not on the tape.

use super::memory_fading::{Record, SLACK};
use crate::{
    Id,
    compile::{
        code::Slot,
        plan::{SentimentPlan, SteadyPush},
    },
    graph::{Memory, Role},
    limits,
    runtime::{
        debug::observer::Observed,
        events::{appraise::Viewpoint, resolve::ResolvedEvent},
        storage::{
            crowd::{Block, Character, Scratch},
            mind::{Feeling, Mind, filed_under, sentiment_bit},
            roster::SubjectRef,
        },
        tick::motion::Forces,
        world::Context,
    },
};

/// Runs after the tape and before live values are refreshed, so each rate is from before the tick.
pub(crate) fn apply(block: &mut Block, context: &Context, scratch: &mut Scratch) {
    for steady in &context.plan.steady_pushes {
        let plan = &context.plan.sentiments[steady.into as usize];
        match plan.memory.as_ref().zip(plan.phase) {
            Some((memory, phase)) => record(block, steady, memory, phase, context, scratch),
            None => push_feelings(block, steady, plan, context, scratch),
        }
    }
}

/// The lanes of the characters who are pushed.
fn pushed(block: &mut Block, steady: &SteadyPush) -> impl Iterator<Item = usize> + use<> {
    let rates = *block.lanes.at(Slot::Hot(steady.rate));
    (0..block.minds.len()).filter(move |lane| rates[*lane] != 0.0)
}

fn record(
    block: &mut Block,
    steady: &SteadyPush,
    memory: &Memory,
    phase: Slot,
    context: &Context,
    scratch: &mut Scratch,
) {
    let usual = Samples::due(memory, 0.0, 1, context);
    if usual.count == 0.0 && block.lanes.at(phase).iter().fold(true, |all, phase| all & (*phase == 0.0)) {
        return;
    }
    for lane in pushed(block, steady) {
        let mut character = block.character(lane);
        let samples = match *character.lane.value(phase) {
            0.0 => usual,
            phase => Samples::due(memory, phase, 1, context),
        };
        if samples.count > 0.0 {
            let (who, amount) = (character.mind.id, character.steady_amount(steady, None, 1.0, context, scratch));
            if let Some(observed) = &mut scratch.observed {
                observed.push(Observed::SteadyPush {
                    who,
                    into: steady.into,
                    toward: None,
                    nearness: 1.0,
                    seconds: 1.0,
                    amount,
                    before: 0.0,
                });
            }
            character.mind.remember_samples(steady.into, amount, samples, memory, context);
            character.rebuild_sums(sentiment_bit(steady.into), context);
        }
    }
}

fn push_feelings(
    block: &mut Block,
    steady: &SteadyPush,
    plan: &SentimentPlan,
    context: &Context,
    scratch: &mut Scratch,
) {
    let before = Context { now: context.now - 1, ..*context };
    for lane in pushed(block, steady) {
        let mut character = block.character(lane);
        character.gather_feeling_pushes(steady, context, scratch);
        for push in scratch.feeling_pushes.iter().filter(|push| push.rate != 0.0) {
            let old = character.mind.learned(steady.into, push.filed.id, &before);
            let forces = Forces { rest: 0.0, push: push.rate, pace: plan.pace_while_pushed() };
            let new = push.limit(old, |old| forces.tick(plan.decay, old, context.tape.seconds));
            if (old, new) != (0.0, 0.0) {
                character.mind.set_learned(steady.into, push.filed, old, new, context);
            }
        }
        character.rebuild_sums(sentiment_bit(steady.into), context);
    }
}

/// The steady push on one learned part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FeelingPush {
    pub filed: SubjectRef,
    /// The first of those who share the part.
    subject: Id,
    /// In units a second.
    pub rate: f64,
    /// The learned parts at which the feeling toward each of them is at an end of its range.
    pub low: f64,
    pub high: f64,
}

impl FeelingPush {
    /// Moves a learned part within the range. One that others share keeps what it had beyond that.
    pub fn limit(&self, old: f64, moved: impl FnOnce(f64) -> f64) -> f64 {
        let old = if self.filed.id == self.subject { old.clamp(self.low, self.high) } else { old };
        moved(old).max(self.low.min(old)).min(self.high.max(old))
    }
}

impl Character<'_> {
    /// The steady push after its gain: in units a second toward someone, or for each record.
    pub(crate) fn steady_amount(
        &mut self,
        steady: &SteadyPush,
        other: Option<SubjectRef>,
        nearness: f32,
        context: &Context,
        scratch: &mut Scratch,
    ) -> f32 {
        let (nothing, limits) = (ResolvedEvent::default(), context.plan.sentiments[steady.into as usize].limits);
        let (view, rate) = (Viewpoint { other, ..Viewpoint::of(&nothing, Role::Target) }, Slot::Hot(steady.rate));
        let rate = *self.lane.value(rate) * nearness;
        self.scale(rate, steady.gain, limits, &view, context, scratch)
    }

    /// Leaves one push in `scratch` for each learned part that a neighbour has, even if its rate is 0.
    pub(crate) fn gather_feeling_pushes(&mut self, steady: &SteadyPush, context: &Context, scratch: &mut Scratch) {
        let plan = &context.plan.sentiments[steady.into as usize];
        scratch.feeling_pushes.clear();
        for index in 0..self.mind.near.len() {
            let near = self.mind.near[index];
            let (other, nearness) = (SubjectRef { id: near.id, tags: near.tags }, near.nearness);
            let amount = self.steady_amount(steady, Some(other), nearness, context, scratch);
            let (standing, filed) =
                (self.mind.standing(steady.into, other, context), filed_under(steady.into, other, context));
            if let Some(observed) = &mut scratch.observed {
                let old = self.mind.learned(steady.into, filed.id, &Context { now: context.now - 1, ..*context });
                let pushed = |push| {
                    Forces { rest: 0.0, push, pace: plan.pace_while_pushed() }.tick(
                        plan.decay,
                        old,
                        context.tape.seconds,
                    )
                };
                let (learned, seconds) = match f64::from(amount) {
                    0.0 => (self.mind.learned(steady.into, filed.id, context), context.tape.seconds),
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
            let [low, high] = [plan.limits.low, plan.limits.high].map(|end| f64::from(end) - standing);
            scratch.feeling_pushes.push(FeelingPush { filed, subject: near.id, rate: amount.into(), low, high });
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

/// The moments at which a Memory records its steady push, within some ticks that end now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Samples {
    pub count: f64,
    /// The seconds between them, and since the latest.
    pub spacing: f64,
    pub ago: f64,
}

impl Samples {
    pub fn spacing(memory: &Memory, context: &Context) -> f64 {
        if memory.every == 0.0 { context.tape.seconds } else { memory.every.max(limits::TICK_SECONDS.0) }
    }

    /// `phase` is how many seconds the character is ahead of the world's clock.
    pub fn due(memory: &Memory, phase: f32, ticks: u64, context: &Context) -> Self {
        let spacing = Self::spacing(memory, context);
        if memory.every == 0.0 {
            return Self { count: ticks as f64, spacing, ago: 0.0 };
        }
        let time = |tick: u64| tick as f64 * context.tape.seconds + f64::from(phase);
        let [before, latest] = [context.now - ticks, context.now].map(|tick| ((time(tick) + SLACK) / spacing).floor());
        Self { count: latest - before, spacing, ago: (time(context.now) - latest * spacing).max(0.0) }
    }

    /// The phase of a character who is this many seconds ahead. It is rounded up, so that no moment comes twice.
    pub fn phase(memory: &Memory, ahead: f64, context: &Context) -> f32 {
        let exact = ahead.rem_euclid(Self::spacing(memory, context));
        match exact as f32 {
            phase if exact.is_nan() || phase < 1e-12 => 0.0,
            phase if f64::from(phase) < exact => phase.next_up(),
            phase => phase,
        }
    }
}

impl Mind {
    pub(crate) fn remember_samples(
        &mut self,
        index: u32,
        amount: f32,
        due: Samples,
        memory: &Memory,
        context: &Context,
    ) {
        let (Samples { spacing, ago, .. }, life) = (due, memory.hold + memory.fade);
        let run = Record { offset: ago, spacing, ..Record::new(index, None, None, amount, context.now) };
        let tick = context.tape.seconds;
        if memory.repeat_scale == 1.0 {
            return self.remember(Record { count: due.count, ..run }, memory, context);
        }
        // Each is scaled by those that were live when it was made, so they are made in turn. Two lifetimes of them settle that.
        let kept = if memory.stack > 0 { f64::from(memory.stack).min(life / spacing) } else { life / spacing };
        let mut left = due.count.min(2.0 * kept.ceil() + 1.0);
        let at_once = (left / (4 * limits::RECORDS) as f64).ceil();
        while left > 0.0 {
            let count = at_once.min(left);
            left -= count;
            self.remember(run.part(left, count, tick), memory, context);
        }
    }
}
