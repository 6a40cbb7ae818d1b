//! What an event does to one participant: it is appraised, every push is worked out, and then all are written.

use super::resolve::ResolvedEvent;
use crate::{
    compile::{
        code::{Code, Input, Limits, Whom},
        plan::{ChangeMask, EventGain, EventPush, MergeRule, Pass},
    },
    graph::{Curve, NodeKind, Role, formula::Question},
    runtime::{
        debug::observer::Observed,
        eval::{
            derived::Refresh,
            interpreter::{evaluate, truth},
        },
        relations::memory_fading::Record,
        storage::{
            crowd::{Character, Scratch},
            mind::{Mind, bits, sentiment_bit},
            roster::{SubjectRef, TagSet},
        },
        world::Context,
    },
};

/// An event as one participant sees it, for one combination of its subjects.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub resolved: &'a ResolvedEvent,
    pub other: Option<SubjectRef>,
    /// Whether this is the actor's turn of one who has just had the target's.
    pub again: bool,
    /// The participant's own tags.
    pub tags: TagSet,
    /// The details that are lists, as bits, and the combination's number among theirs.
    pub lists: u64,
    pub combination: usize,
}

/// A push that has been worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingPush {
    pub push: u32,
    pub about: Option<SubjectRef>,
    pub carried: f32,
    pub amount: f32,
}

/// What the writes of one event have touched.
#[derive(Default)]
struct Touched {
    changes: ChangeMask,
    sums: u64,
    may_imprint: bool,
    traits: bool,
}

impl<'a> Viewpoint<'a> {
    pub fn of(resolved: &'a ResolvedEvent, role: Role) -> Self {
        let other = if role == Role::Actor { resolved.target } else { resolved.actor };
        let again = role == Role::Actor && resolved.actor == resolved.target;
        Self { resolved, other, again, tags: TagSet::default(), lists: 0, combination: 0 }
    }

    #[inline]
    pub fn subject(&self, whom: Whom, mind: &Mind) -> Option<SubjectRef> {
        match whom {
            Whom::Actor => self.resolved.actor,
            Whom::Target => self.resolved.target,
            Whom::Other => self.other,
            Whom::Me => Some(SubjectRef { id: mind.id, tags: self.tags }),
            Whom::SameStimulus => None,
            Whom::Detail(detail) if self.lists >> detail & 1 == 0 => self.resolved.subjects_of(detail).next(),
            Whom::Detail(detail) => {
                let count = |detail| self.resolved.subjects_of(detail).count();
                let earlier: usize = bits(self.lists).take_while(|list| *list < detail).map(count).product();
                self.resolved.subjects_of(detail).nth(self.combination / earlier % count(detail))
            }
        }
    }

    /// The subjects that some of the lists stand at.
    pub fn listed(&self, lists: u64, mind: &Mind) -> impl Iterator<Item = SubjectRef> {
        bits(lists).filter_map(|detail| self.subject(Whom::Detail(detail), mind))
    }

    /// Any input but a column or an appraisal.
    #[inline(always)]
    pub fn read(&self, input: Input, mind: &Mind, context: &Context) -> f32 {
        match input {
            Input::Number(detail) => self.resolved.numbers[detail as usize],
            Input::Foreign(index) => self.resolved.foreign[index as usize],
            Input::Intensity(position) if position == self.resolved.position => self.resolved.intensity,
            Input::Feeling(index, Whom::SameStimulus) => {
                mind.total(index, context, |record| record.stimulus == Some(self.resolved.position))
            }
            Input::Feeling(index, whom) => feeling(mind, index, self.subject(whom, mind), context),
            Input::Chosen(choice, whom) => truth(mind.has_picked(choice, self.subject(whom, mind))),
            Input::Party(question, whom) => self.subject(whom, mind).map_or(0.0, |subject| match question {
                Question::Am => truth(subject.id == mind.id),
                Question::Has => 1.0,
                Question::Near => mind.find_near(subject.id).map_or(0.0, |index| mind.near[index].nearness),
            }),
            _ => 0.0,
        }
    }
}

impl Mind {
    fn total(&self, index: u32, context: &Context, counts: impl Fn(&Record) -> bool) -> f32 {
        let plan = &context.plan.sentiments[index as usize];
        plan.memory
            .as_ref()
            .map_or(0.0, |memory| plan.limits.sanitize(self.recall(index, memory, context, counts).value as f32))
    }
}

/// A Sentiment's feeling toward someone, or a Memory's total of the records about them.
pub(crate) fn feeling(mind: &Mind, index: u32, toward: Option<SubjectRef>, context: &Context) -> f32 {
    let plan = &context.plan.sentiments[index as usize];
    toward.map_or(0.0, |other| match plan.memory {
        Some(_) => mind.total(index, context, |record| record.subject == Some(other.id)),
        None => mind.feeling(index, other, context).value(plan) as f32,
    })
}

impl Character<'_> {
    pub(crate) fn feel(
        &mut self,
        resolved: &ResolvedEvent,
        role: Role,
        tags: TagSet,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (plan, view) = (context.plan, Viewpoint { tags, ..Viewpoint::of(resolved, role) });
        scratch.pending.clear();
        scratch.felt.clear();
        scratch.appraised.clear();
        scratch.appraised.resize(plan.appraisals.len(), 0.0);
        // Every amount comes from the values before any is written.
        for pass in &plan.stimuli[resolved.stimulus].passes[role as usize] {
            for combination in 0..bits(pass.details).map(|detail| resolved.subjects_of(detail).count()).product() {
                self.appraise(pass, &Viewpoint { lists: pass.details, combination, ..view }, context, scratch);
            }
        }
        let (direct, mut touched) = (scratch.pending.len(), Touched::default());
        for index in 0..direct {
            let PendingPush { push, amount, .. } = scratch.pending[index];
            for relay in plan
                .dynamic(&plan.pushes[push as usize].to)
                .map_or(&[][..], |node| &node.relays)
                .iter()
                .filter(|_| amount != 0.0)
            {
                let relayed = self.work_out(*relay, amount, &view, context, scratch);
                scratch.pending.push(relayed);
            }
        }
        for index in 0..scratch.pending.len() {
            self.write(scratch.pending[index], resolved, &mut touched, context, scratch);
        }
        for index in 0..if touched.may_imprint && view.other.is_some() { scratch.pending.len() } else { 0 } {
            let target = |pending: &PendingPush| plan.pushes[pending.push as usize].to;
            let to = target(&scratch.pending[index]);
            let Some(node) = plan.dynamic(&to).filter(|_| scratch.pending[index].amount > 0.0) else { continue };
            let value = *self.lane.value(to.slot);
            for imprint in node.imprints.iter().filter(|imprint| value >= imprint.above) {
                // A node that several pushes raised leaves one imprint.
                if !scratch.pending[..index]
                    .iter()
                    .any(|earlier| earlier.amount > 0.0 && target(earlier).slot == to.slot)
                {
                    let left = self.work_out(imprint.push, value, &view, context, scratch);
                    self.write(left, resolved, &mut touched, context, scratch);
                }
            }
        }
        if touched.traits {
            self.hoist(context, scratch);
            touched.changes = ChangeMask::MAX;
        }
        if touched.sums != 0 {
            touched.changes |= self.rebuild_sums(touched.sums, context);
        }
        if touched.changes != 0 {
            self.refresh(Refresh::Write(touched.changes), context, scratch);
        }
    }

    fn appraise(&mut self, pass: &Pass, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        for index in &pass.appraisals {
            let appraisal = &context.plan.appraisals[*index as usize];
            let [value] = evaluate(
                &appraisal.code,
                &mut scratch.saved_one,
                #[inline(always)]
                |input| match input {
                    Input::Appraised(index) => [scratch.appraised[index as usize]],
                    Input::Feeling(..) if view.lists == 0 => [self.read_once(input, view, context, &mut scratch.felt)],
                    _ => [self.read(input, view, context, &scratch.appraised)],
                },
            );
            (scratch.appraised[*index as usize], *self.lane.value(appraisal.slot)) = (value, value);
            if let Some(observed) = &mut scratch.observed {
                let terms = appraisal
                    .terms
                    .iter()
                    .map(|(_, input)| self.read(*input, view, context, &scratch.appraised))
                    .collect();
                observed.push(Observed::Appraised {
                    index: *index,
                    subjects: view.listed(appraisal.lists, self.mind).map(|other| other.id).collect(),
                    terms,
                    value,
                });
            }
        }
        for index in
            pass.pushes.iter().filter(|index| !(view.again && context.plan.pushes[**index as usize].on_everyone))
        {
            let from = context.plan.pushes[*index as usize].from;
            let carried = from.map_or(view.resolved.intensity, |appraisal| scratch.appraised[appraisal as usize]);
            // An appraisal of 0 is one that does not apply, so it leaves no record and merges nothing.
            let applies = |curve: &Curve| curve.apply(carried.into()) != 0.0;
            if from.is_none()
                || carried != 0.0 && context.plan.pushes[*index as usize].curve.as_ref().is_none_or(applies)
            {
                let pending = self.work_out(*index, carried, view, context, scratch);
                scratch.pending.push(pending);
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, input: Input, view: &Viewpoint, context: &Context, appraised: &[f32]) -> f32 {
        match input {
            Input::Own(slot) => *self.lane.value(slot),
            Input::Appraised(index) => appraised[index as usize],
            _ => view.read(input, self.mind, context),
        }
    }

    /// Appraisals ask for the same few feelings again and again, and nothing is written in between.
    #[inline]
    fn read_once(&self, input: Input, view: &Viewpoint, context: &Context, felt: &mut Vec<(Input, f32)>) -> f32 {
        felt.iter().find(|(known, _)| *known == input).map(|(_, value)| *value).unwrap_or_else(|| {
            let value = view.read(input, self.mind, context);
            felt.push((input, value));
            value
        })
    }

    #[inline(never)]
    fn run(&mut self, code: &Code, view: &Viewpoint, context: &Context, scratch: &mut Scratch) -> f32 {
        evaluate(code, &mut scratch.saved_one, |input| [self.read(input, view, context, &scratch.appraised)])[0]
    }

    #[inline(always)]
    fn work_out(
        &mut self,
        index: u32,
        carried: f32,
        view: &Viewpoint,
        context: &Context,
        scratch: &mut Scratch,
    ) -> PendingPush {
        let push = &context.plan.pushes[index as usize];
        let shaped =
            push.curve.as_ref().map_or(carried, |curve| Limits::WIDEST.sanitize(curve.apply(carried.into()) as f32));
        let weight = push.own_weight.map_or(push.weight, |slot| *self.lane.value(slot));
        let amount = self.scale(shaped * weight, push.gain, push.to.limits, view, context, scratch);
        PendingPush {
            push: index,
            about: if push.to.settable { None } else { view.subject(push.about, self.mind) },
            carried,
            amount,
        }
    }

    #[inline(always)]
    pub(crate) fn scale(
        &mut self,
        push: f32,
        gain: EventGain,
        limits: Limits,
        view: &Viewpoint,
        context: &Context,
        scratch: &mut Scratch,
    ) -> f32 {
        Limits::WIDEST.sanitize(match gain {
            _ if push < 0.0 && limits.spares_falls() => push,
            EventGain::One => push,
            EventGain::Hoisted(slot) => push * *self.lane.value(slot),
            EventGain::Worked(index) => {
                push * self.run(&context.plan.event_gains[index as usize], view, context, scratch)
            }
        })
    }

    #[inline(always)]
    fn write(
        &mut self,
        pending: PendingPush,
        resolved: &ResolvedEvent,
        touched: &mut Touched,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (push, PendingPush { about, amount, .. }) = (&context.plan.pushes[pending.push as usize], pending);
        let (to, before) = (&push.to, scratch.observed.is_some().then(|| self.level(push, about, context)));
        match (context.plan.dynamic(to), about) {
            (Some(node), _) => {
                let value = self.lane.value(to.slot);
                *value = to.limits.sanitize(join(push, (*value).into(), amount, &mut scratch.saved_one) as f32);
                touched.changes |= to.changes;
                touched.may_imprint |= !node.imprints.is_empty();
                if let Some(timer) = context.tape.holds[to.index as usize].filter(|_| amount != 0.0) {
                    timer.restart(&mut self.lane);
                }
            }
            _ if to.kind == NodeKind::Trait => {
                let value = self.lane.value(to.slot);
                *value = to.limits.sanitize(join(push, (*value).into(), amount, &mut scratch.saved_one) as f32);
                touched.traits = true;
            }
            _ if to.kind == NodeKind::Memory => {
                let subject = about.map(|other| other.id);
                let record = Record::new(to.index, Some(resolved.position), subject, amount, context.now);
                context.plan.sentiments[to.index as usize]
                    .memory
                    .iter()
                    .for_each(|memory| self.mind.remember(record, memory, context));
                touched.sums |= sentiment_bit(to.index);
            }
            (None, Some(other)) => {
                self.mind.learn(to.index, other, context, |old| join(push, old, amount, &mut scratch.saved_one));
                let plan = &context.plan.sentiments[to.index as usize];
                if plan.over_all || plan.per_tags || plan.capacity > 0 || self.mind.find_near(other.id).is_ok() {
                    touched.sums |= sentiment_bit(to.index);
                }
            }
            // A feeling needs a subject.
            (None, None) => return,
        }
        if let (Some(before), Some(observed)) = (before, &mut scratch.observed) {
            observed.push(Observed::Push { pending, before, after: self.level(push, about, context) });
        }
    }

    #[cold]
    fn level(&mut self, push: &EventPush, about: Option<SubjectRef>, context: &Context) -> f32 {
        match push.to.kind {
            NodeKind::Sentiment => feeling(self.mind, push.to.index, about, context),
            NodeKind::Memory => self.mind.total(push.to.index, context, |_| true),
            _ => *self.lane.value(push.to.slot),
        }
    }
}

#[inline(always)]
fn join(push: &EventPush, old: f64, amount: f32, saved: &mut Vec<[f32; 1]>) -> f64 {
    let new = f64::from(amount);
    match &push.merge {
        MergeRule::Add => old + new,
        MergeRule::Max => {
            if new.abs() > old.abs() {
                new
            } else {
                old
            }
        }
        MergeRule::Mean => (old + new) / 2.0,
        MergeRule::Saturating => {
            let limit = f64::from(if new > 0.0 { push.to.limits.high } else { push.to.limits.low });
            // A push back toward 0 is taken whole.
            old + if old * new > 0.0 && limit * new > 0.0 { new * (1.0 - old / limit) } else { new }
        }
        MergeRule::Code(code) => {
            evaluate(code, saved, |input| [if input == Input::Old { old as f32 } else { amount }])[0].into()
        }
    }
}
