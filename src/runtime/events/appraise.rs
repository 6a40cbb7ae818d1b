//! The first half of feeling an event: it is appraised, and the amount of each push is worked out.

use super::Viewpoint;
use crate::{
    compile::{AppraisalIndex, Code, EventGain, Input, Limits, Pass, PushIndex},
    graph::{Curve, Role},
    runtime::{Character, Context, Observed, Scratch, SubjectRef, bits, evaluate},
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
}

impl Character<'_> {
    /// Leaves every push of an event in `scratch.pending`, relays too. All come from the values before the event.
    #[inline(always)]
    pub(crate) fn appraise_event(&mut self, view: &Viewpoint, role: Role, context: &Context, scratch: &mut Scratch) {
        let (plan, resolved) = (context.plan, view.resolved);
        scratch.pending.clear();
        scratch.felt.clear();
        scratch.appraised.clear();
        scratch.appraised.resize(plan.appraisals.len(), 0.0);
        for pass in &plan.stimuli[resolved.stimulus].passes[role as usize] {
            for combination in 0..bits(pass.details).map(|detail| resolved.subjects_of(detail).count()).product() {
                self.appraise(pass, &Viewpoint { lists: pass.details, combination, ..*view }, context, scratch);
            }
        }
        for index in 0..scratch.pending.len() {
            let PendingPush { push, amount, .. } = scratch.pending[index];
            let Some(node) = plan.dynamic(&plan.pushes[push].to).filter(|_| amount != 0.0) else { continue };
            for relay in &node.relays {
                let relayed = self.work_out(*relay, amount, view, context, scratch);
                scratch.pending.push(relayed);
            }
        }
    }

    fn appraise(&mut self, pass: &Pass, view: &Viewpoint, context: &Context, scratch: &mut Scratch) {
        for index in &pass.appraisals {
            let appraisal = &context.plan.appraisals[*index];
            let [value] = evaluate(
                &appraisal.code,
                &mut scratch.saved_one,
                #[inline(always)]
                |input| match input {
                    Input::Appraised(index) => [scratch.appraised[index]],
                    Input::Feeling(..) if view.lists == 0 => [self.read_once(input, view, context, &mut scratch.felt)],
                    _ => [self.read(input, view, context, &scratch.appraised)],
                },
            );
            (scratch.appraised[*index], *self.lane.value(appraisal.slot)) = (value, value);
            if let Some(observed) = &mut scratch.observed {
                let terms = appraisal.terms.iter().map(|(_, it)| self.read(*it, view, context, &scratch.appraised));
                let terms = terms.collect();
                observed.push(Observed::Appraised {
                    index: *index,
                    subjects: view.listed(appraisal.lists, self.mind).map(|other| other.id).collect(),
                    terms,
                    value,
                });
            }
        }
        for index in pass.pushes.iter().filter(|index| !(view.again && context.plan.pushes[**index].on_everyone)) {
            let from = context.plan.pushes[*index].from;
            let carried = from.map_or(view.resolved.intensity, |appraisal| scratch.appraised[appraisal]);
            // An appraisal of 0 is one that does not apply, so it leaves no record and merges nothing.
            let applies = |curve: &Curve| curve.apply(carried.into()) != 0.0;
            if from.is_none() || carried != 0.0 && context.plan.pushes[*index].curve.as_ref().is_none_or(applies) {
                let pending = self.work_out(*index, carried, view, context, scratch);
                scratch.pending.push(pending);
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, input: Input, view: &Viewpoint, context: &Context, appraised: &Appraised) -> f32 {
        match input {
            Input::Own(slot) => *self.lane.value(slot),
            Input::Appraised(index) => appraised[index],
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
            EventGain::Computed(index) => {
                push * self.run(&context.plan.event_gains[index as usize], view, context, scratch)
            }
        })
    }
}
