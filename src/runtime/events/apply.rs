//! The second half of feeling an event: its pushes are written, imprints follow, and derived values are refreshed.

use super::{PendingPush, ResolvedEvent, Viewpoint};
use crate::{
    compile::{
        ChangeMask, EventGain, EventPush, Footprint, Input, MergeRule, Part, Relation, Slot, SubjectPool, SumMask, Whom,
    },
    graph::Role,
    runtime::{Character, Context, Lesson, Observed, Record, Refresh, Scratch, SubjectRef, evaluate, fetch},
};

/// What the writes of one event have touched.
#[derive(Default)]
struct Touched {
    changes: ChangeMask,
    sums: SumMask,
    may_imprint: bool,
    traits: bool,
}

impl Character<'_> {
    /// Plays one part in an event.
    pub(crate) fn feel(&mut self, resolved: &ResolvedEvent, role: Role, context: &Context, scratch: &mut Scratch) {
        let (view, mut touched) = (Viewpoint::of(resolved, role), Touched::default());
        self.appraise_event(&view, role, context, scratch);
        if context.is_large() {
            self.fetch_for_writes(&context.plan.stimuli[resolved.stimulus].footprints[role as usize], context, scratch);
        }
        for index in 0..scratch.pending.len() {
            self.write(scratch.pending[index], resolved, &mut touched, context, scratch);
        }
        if touched.may_imprint && view.other.is_some() {
            self.imprint(&view, &mut touched, context, scratch);
        }
        self.update_inputs(&mut touched, context, scratch);
        if touched.changes != 0 {
            self.refresh(Refresh::Write(touched.changes), context, scratch);
        }
    }

    /// Asks the cache for what the pending pushes will touch, beyond what could be foreseen.
    #[inline]
    fn fetch_for_writes(&self, foreseen: &Footprint, context: &Context, scratch: &Scratch) {
        let (plan, mut changes, mut sums) = (context.plan, 0, 0);
        for to in scratch.pending.iter().map(|pending| &plan.pushes[pending.push].to) {
            if to.changes & !foreseen.changes != 0 {
                fetch(self.lane.get(to.slot));
                changes |= to.changes & !foreseen.changes;
                sums |= to.relation().map_or(0, |relation| plan.sum(relation).bit());
            }
        }
        if sums != 0 {
            self.mind.fetch_lists(sums, sums & context.tape.near_sums != 0, context.tape);
        }
        if changes & plan.derived_reads != 0 {
            plan.refreshed
                .iter()
                .filter(|(_, after)| after & changes != 0)
                .for_each(|(slot, _)| fetch(self.lane.get(*slot)));
        }
    }

    /// Brings what derived values read up to date: whatever depends on traits alone, and the sums.
    #[inline(always)]
    fn update_inputs(&mut self, touched: &mut Touched, context: &Context, scratch: &mut Scratch) {
        if std::mem::take(&mut touched.traits) {
            self.hoist(context, scratch);
            touched.changes = ChangeMask::MAX;
        }
        if touched.sums != 0 {
            touched.changes |= self.update_sums(std::mem::take(&mut touched.sums), context);
        }
    }

    /// Brings derived values up to date with the event so far. Labels wait for its end.
    #[inline(never)]
    fn follow_writes(&mut self, touched: &mut Touched, context: &Context, scratch: &mut Scratch) {
        self.update_inputs(touched, context, scratch);
        if touched.changes != 0 {
            self.refresh(Refresh::PartialWrite(touched.changes), context, scratch);
        }
    }

    #[inline(always)]
    fn imprint(&mut self, view: &Viewpoint, touched: &mut Touched, context: &Context, scratch: &mut Scratch) {
        let plan = context.plan;
        let raised = |pending: &PendingPush| plan.pushes[pending.push].to.dynamic().filter(|_| pending.change > 0.0);
        for index in 0..scratch.pending.len() {
            let Some(node) = raised(&scratch.pending[index]) else { continue };
            let value = *self.lane.value(Slot::Hot(plan.dynamics[node].column));
            for imprint in plan.dynamics[node].imprints.iter().filter(|imprint| value >= imprint.above) {
                // A node that several pushes raised leaves one imprint.
                if scratch.pending[..index].iter().all(|earlier| raised(earlier) != Some(node))
                    && !scratch.barred.contains(&imprint.push)
                {
                    // Its Gain must read the same through a Formula as it would directly.
                    if touched.traits || matches!(plan.pushes[imprint.push].gain, EventGain::Computed(_)) {
                        self.follow_writes(touched, context, scratch);
                    }
                    let left = self.work_out(imprint.push, value, view, context, scratch);
                    self.write(left, view.resolved, touched, context, scratch);
                }
            }
        }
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
        let (plan, PendingPush { about, amount, .. }) = (context.plan, pending);
        let push = &plan.pushes[pending.push];
        // The feeling that is changed must read the same through a Formula as it would directly.
        if matches!(push.to.part, Part::Sentiment(index) if plan.sentiments[index].rest.is_some()) {
            self.follow_writes(touched, context, scratch);
        }
        let (to, before) = (&push.to, scratch.observed.is_some().then(|| self.level(push, about, context)));
        match to.part {
            Part::Dynamic(index) => {
                let value = self.lane.value(to.slot);
                let merged = merge(push, (*value).into(), amount, &mut scratch.saved_one) as f32;
                *value = to.limits.sanitize(merged);
                // What rounding had kept back would lift a value off the end of its range.
                let is_exact = push.merge.replaces() || *value != merged;
                touched.changes |= to.changes;
                touched.may_imprint |= !plan.dynamics[index].imprints.is_empty();
                if let Some(carry) = context.tape.carries[index].filter(|_| is_exact) {
                    *self.lane.value(Slot::Hot(carry)) = 0.0;
                }
                if let Some(timer) = context.tape.holds[index].filter(|_| amount != 0.0 || push.merge.replaces()) {
                    timer.restart(&mut self.lane);
                }
            }
            Part::Plain => {
                let value = self.lane.value(to.slot);
                *value = to.limits.sanitize(merge(push, (*value).into(), amount, &mut scratch.saved_one) as f32);
                touched.traits = true;
            }
            Part::Memory(index) => {
                let subject = about.map(|other| other.id);
                if push.about == Whom::All {
                    self.mind.scale_all_records(index, amount);
                } else if push.merge.replaces() {
                    self.mind.scale_records(index, subject, amount, context);
                } else {
                    let time = self.mind.time_of(index, context);
                    let record = Record {
                        event: resolved.kept,
                        ..Record::new(index, Some(resolved.node), subject, amount, time)
                    };
                    if resolved.teller.is_some() {
                        // Its pace may follow what the news has just changed.
                        self.follow_writes(touched, context, scratch);
                        let pace = self.reader(context).pace(index);
                        self.mind.remember_hearsay(record, resolved.written, pace, context);
                    } else {
                        self.mind.remember_event(record, context);
                    }
                }
                touched.changes |= plan.subject_changes;
                touched.sums |= plan.memories[index].sum.bit();
            }
            Part::Sentiment(index) if push.about == Whom::All => {
                let lesson = if matches!(push.merge, MergeRule::Set) { Lesson::Set } else { Lesson::Scale };
                self.learn_about_all(index, || lesson(amount.into()), context, scratch);
                touched.changes |= plan.subject_changes;
                touched.sums |= plan.sentiments[index].sum.bit();
            }
            Part::Sentiment(index) => {
                // A feeling needs a subject.
                let Some(other) = about else { return };
                let lesson = match push.merge {
                    MergeRule::Set => Lesson::Set(amount.into()),
                    MergeRule::Scale => Lesson::Scale(amount.into()),
                    _ => Lesson::Merge(|old| merge(push, old, amount, &mut scratch.saved_one)),
                };
                self.learn(index, other, lesson, context);
                touched.changes |= plan.subject_changes;
                let plan = &plan.sentiments[index];
                if plan.over_all || plan.per_tags || plan.capacity > 0 || self.mind.near.find(other.id).is_some() {
                    touched.sums |= plan.sum.bit();
                }
            }
            Part::Related | Part::Label(_) | Part::Choice(_) | Part::Stimulus(_) | Part::Appraisal(_) => {
                unreachable!("no edge leads there")
            }
        }
        if let Some(before) = before {
            scratch.observe(|| Observed::Push { pending, before, after: self.level(push, about, context) });
        }
    }

    /// The value that a push changes, for the debugger. Of many feelings, it is the sum.
    #[cold]
    fn level(&mut self, push: &EventPush, about: Option<SubjectRef>, context: &Context) -> f32 {
        match push.to.relation() {
            Some(Relation::Memory(index)) => self.mind.total(index, context, |_| true),
            Some(sentiment) if push.about == Whom::All => {
                let (reader, mut known) = (self.reader(context), Vec::new());
                reader.gather(SubjectPool::Everyone(sentiment), &mut known);
                let strangers = self.mind.near.iter().filter(|near| known.iter().all(|it| it.reference.id != near.id));
                let subjects = known.iter().map(|it| it.reference).chain(strangers.map(|near| near.reference()));
                subjects.map(|it| reader.read(Input::Feeling(sentiment, Whom::Other), Some(it.into()))).sum()
            }
            Some(sentiment) => self.reader(context).read(Input::Feeling(sentiment, Whom::Other), about.map(Into::into)),
            None => *self.lane.value(push.to.slot),
        }
    }
}

#[inline(always)]
fn merge(push: &EventPush, old: f64, amount: f32, saved: &mut Vec<[f32; 1]>) -> f64 {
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
        MergeRule::Set => new,
        MergeRule::Scale => old * new,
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
