//! The first half of feeling an event: it is appraised, and the amount of each push is worked out.

use super::Viewpoint;
use crate::{
    compile::{
        AppraisalIndex, AppraisalPlan, Code, EventGain, Input, Limits, ListedTotal, MergeRule, Pass, PushIndex,
        SpecializedPass,
    },
    graph::Role,
    runtime::{Character, Context, Observed, Scratch, SubjectRef, Tally, evaluate, run_routine},
};
use index_vec::IndexVec;

/// The results of the appraisals of the event in hand.
pub(crate) type Appraised = IndexVec<AppraisalIndex, f32>;

/// A push that has been worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingPush {
    pub push: PushIndex,
    pub about: Option<SubjectRef>,
    #[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only the lab reads it"))]
    pub carried: f32,
    pub amount: f32,
    /// What Relays pass on, and Imprints take for a rise: the amount, or the difference that a Set or a Scale makes.
    pub change: f32,
}

impl Character<'_> {
    /// Leaves every push of an event in `scratch.pending`, relays too. All come from the values before the event.
    #[inline(always)]
    pub(crate) fn appraise_event(&mut self, view: &Viewpoint, role: Role, context: &Context, scratch: &mut Scratch) {
        let (plan, resolved) = (context.plan, view.resolved);
        scratch.pending.clear();
        scratch.barred.clear();
        if !plan.appraisals.is_empty() {
            scratch.appraised.clear();
            scratch.appraised.resize(plan.appraisals.len(), 0.0);
        }
        for pass in &plan.stimuli[resolved.stimulus].passes[role as usize] {
            if pass.details == 0 {
                self.appraise(pass, view, context, scratch);
            } else {
                view.combinations(pass.details).for_each(|view| self.appraise(pass, &view, context, scratch));
            }
        }
        for index in 0..scratch.pending.len() {
            let PendingPush { push, change, .. } = scratch.pending[index];
            let Some(node) = plan.dynamic(&plan.pushes[push].to).filter(|_| change != 0.0) else { continue };
            for relay in &node.relays {
                if self.is_open(*relay, view, context, scratch) {
                    let relayed = self.work_out(*relay, change, view, context, scratch);
                    scratch.pending.push(relayed);
                }
            }
        }
        if plan.has_tested_imprints {
            self.bar_imprints(view, context, scratch);
        }
    }

    /// An Imprint comes last, but its `only` reads the mind from before the event.
    #[cold]
    fn bar_imprints(&mut self, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        for index in 0..scratch.pending.len() {
            let node = context.plan.dynamic(&context.plan.pushes[scratch.pending[index].push].to);
            for imprint in node.map_or(&[][..], |node| &node.imprints) {
                if !self.is_open(imprint.push, view, context, scratch) {
                    scratch.barred.push(imprint.push);
                }
            }
        }
    }

    /// Whether an edge's `only` lets it act.
    #[inline(always)]
    fn is_open(&self, push: PushIndex, view: &Viewpoint, context: &Context, scratch: &mut Scratch) -> bool {
        let Some((code, lists)) = context.plan.pushes[push].only.as_deref() else { return true };
        let is_open = self.run(code, *lists, view, context, scratch) != 0.0;
        if !is_open {
            scratch.observe(|| Observed::Stopped(push));
        }
        is_open
    }

    fn appraise(&mut self, pass: &Pass, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        match pass
            .specialized
            .as_deref()
            .filter(|it| !view.is_reflexive && self.run_specialized(it, view, context, scratch))
        {
            Some(specialized) => {
                if scratch.observed.is_some() {
                    pass.appraisals.iter().for_each(|index| self.observe_appraisal(*index, view, context, scratch));
                }
                for (push, source) in &specialized.pushes {
                    if source.is_none_or(|source| scratch.appraised[source] != 0.0) {
                        self.offer(*push, view, context, scratch);
                    }
                }
            }
            None => {
                pass.appraisals.iter().for_each(|index| self.interpret(*index, view, context, scratch));
                for push in pass.pushes.iter().filter(|push| !(view.again && context.plan.pushes[**push].on_everyone)) {
                    self.offer(*push, view, context, scratch);
                }
            }
        }
    }

    /// Returns false if the appraisals have to be interpreted after all.
    #[inline(never)]
    fn run_specialized(
        &mut self,
        pass: &SpecializedPass,
        view: &Viewpoint,
        context: &Context,
        scratch: &mut Scratch,
    ) -> bool {
        let (reader, results) = (self.reader(context), &mut scratch.appraised.raw);
        let is_exact = run_routine(&pass.routine, &self.lane, results, |input, lists, results| match input {
            Input::Appraised(index) => results[index.index()],
            Input::Feeling(relation, _) if reader.is_unfelt(relation) => 0.0,
            _ => view.read(input, lists, &reader),
        });
        for span in &pass.tiles {
            self.lane.write_tile(span.place, &results[span.first as usize..][..span.count as usize]);
        }
        is_exact
    }

    #[inline(never)]
    fn interpret(&mut self, index: AppraisalIndex, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        let appraisal = &context.plan.appraisals[index];
        let value = match &appraisal.total {
            Some(listed) => self.total_over_list(appraisal, listed, view, context, scratch),
            None => self.run(&appraisal.code, appraisal.lists, view, context, scratch),
        };
        (scratch.appraised[index], *self.lane.value(appraisal.slot)) = (value, value);
        if scratch.observed.is_some() {
            self.observe_appraisal(index, view, context, scratch);
        }
    }

    /// Works a push out, if it applies.
    #[inline(always)]
    fn offer(&mut self, index: PushIndex, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        let push = &context.plan.pushes[index];
        let carried = push.from.map_or(view.resolved.intensity, |appraisal| scratch.appraised[appraisal]);
        // An appraisal of 0 is one that does not apply, so it leaves no record and merges nothing.
        let applies = || carried != 0.0 && push.curve.as_ref().is_none_or(|curve| curve.apply(carried.into()) != 0.0);
        if (push.from.is_none() || push.merge.replaces() || applies()) && self.is_open(index, view, context, scratch) {
            let pending = self.work_out(index, carried, view, context, scratch);
            scratch.pending.push(pending);
        }
    }

    #[cold]
    fn observe_appraisal(&self, index: AppraisalIndex, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        let (appraisal, reader) = (&context.plan.appraisals[index], self.reader(context));
        let read = |(_, input): &(String, Input)| match *input {
            Input::Appraised(index) => scratch.appraised[index],
            input => view.read(input, appraisal.lists, &reader),
        };
        // The terms of a total have no one value.
        let terms = appraisal.terms.iter().filter(|_| appraisal.total.is_none()).map(read).collect();
        let (subjects, value) =
            (view.listed(appraisal.lists, context).map(|other| other.id).collect(), scratch.appraised[index]);
        scratch.observe(|| Observed::Appraised { index, subjects, terms, value });
    }

    #[inline(never)]
    fn total_over_list(
        &self,
        appraisal: &AppraisalPlan,
        listed: &ListedTotal,
        view: &Viewpoint,
        context: &Context,
        scratch: &mut Scratch,
    ) -> f32 {
        let (first, mut tally) = (scratch.outer_results.len(), Tally::new(listed.total));
        scratch.outer_results.extend(listed.inner.iter().map(|index| scratch.appraised[*index]));
        for view in view.along(listed.detail) {
            for index in &listed.inner {
                let inner = &context.plan.appraisals[*index];
                scratch.appraised[*index] = match &inner.total {
                    Some(listed) => self.total_over_list(inner, listed, &view, context, scratch),
                    None => self.run(&inner.code, inner.lists, &view, context, scratch),
                };
            }
            tally.add(
                &[self.run(&appraisal.code, appraisal.lists | 1 << listed.detail, &view, context, scratch)],
                &[1.0],
            );
        }
        for (index, result) in listed.inner.iter().zip(scratch.outer_results.drain(first..)) {
            scratch.appraised[*index] = result;
        }
        tally.finish(appraisal.code.limits)[0]
    }

    #[inline(never)]
    fn run(&self, code: &Code, lists: u64, view: &Viewpoint, context: &Context, scratch: &mut Scratch) -> f32 {
        let reader = self.reader(context);
        evaluate(code, &mut scratch.saved_one, |input| match input {
            Input::Appraised(index) => [scratch.appraised[index]],
            _ => [view.read(input, lists, &reader)],
        })[0]
    }

    #[inline(always)]
    pub(crate) fn work_out(
        &mut self,
        index: PushIndex,
        carried: f32,
        view: &Viewpoint,
        context: &Context,
        scratch: &mut Scratch,
    ) -> PendingPush {
        let push = &context.plan.pushes[index];
        let shaped =
            push.curve.as_ref().map_or(carried, |curve| Limits::WIDEST.sanitize(curve.apply(carried.into()) as f32));
        let weight = push.own_weight.map_or(push.weight, |slot| *self.lane.value(slot));
        let amount = self.scale(shaped * weight, push.gain, push.to.limits, view, context, scratch);
        let change = match (&push.merge, self.lane.get(push.to.slot)) {
            (MergeRule::Set, [old]) => Limits::WIDEST.sanitize(amount - old),
            (MergeRule::Scale, [old]) => Limits::WIDEST.sanitize(amount * old - old),
            _ => amount,
        };
        let about = if push.to.settable {
            None
        } else {
            view.subject(push.about, &self.reader(context)).map(|it| it.reference)
        };
        PendingPush { push: index, about, carried, amount, change }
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
            EventGain::Computed(index) => {
                push * self.run(&context.plan.event_gains[index as usize], 0, view, context, scratch)
            }
        })
    }
}
