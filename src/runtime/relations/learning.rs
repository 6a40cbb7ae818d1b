//! How the learned part of a feeling is written.

use super::{Feeling, FeelingEntry, StandingTarget, filed_under, unless_negligible};
use crate::{
    Id,
    compile::{Relation, SentimentIndex, SubjectPool},
    runtime::{Character, Context, Mind, Peer, Refresh, Scratch, SubjectRef},
};

/// What is done to a feeling.
pub(crate) enum Lesson<F> {
    /// It gives the new feeling from the old.
    Merge(F),
    Set(f64),
    /// Multiplies the learned part.
    Scale(f64),
}

/// A [`Lesson`] that is no merge.
pub(crate) type Replacement = Lesson<fn(f64) -> f64>;

impl Character<'_> {
    /// Changes the feeling toward someone.
    #[inline]
    pub fn learn(
        &mut self,
        sentiment: SentimentIndex,
        toward: SubjectRef,
        lesson: Lesson<impl FnOnce(f64) -> f64>,
        context: &Context,
    ) {
        let before = self.reader(context).feeling(sentiment, Peer::from(toward));
        let (plan, filed) = (&context.plan.sentiments[sentiment], filed_under(sentiment, toward, context));
        let clamp = |feeling: f64| Feeling { standing: feeling, learned: 0.0 }.value(plan);
        let learned = match lesson {
            Lesson::Merge(merge) if filed == toward && plan.rest.is_none() => {
                clamp(merge(before.value(plan))) - before.standing
            }
            // What lies beyond the range is another subject's, or goes when a Rest edge does, so it is not made up for.
            Lesson::Merge(merge) => before.learned + (clamp(merge(before.value(plan))) - before.value(plan)),
            Lesson::Set(feeling) => clamp(feeling) - before.standing,
            Lesson::Scale(factor) => {
                let [low, high] =
                    [plan.sum.limits.low, plan.sum.limits.high].map(|end| f64::from(end) - before.standing);
                (before.learned * factor).max(low.min(before.learned).min(0.0)).min(high.max(before.learned).max(0.0))
            }
        };
        self.mind.change_feelings(filed.id, plan.sum.bit(), context, |mind| {
            mind.set_learned(sentiment, filed, before.learned, learned, context)
        });
    }

    /// Writes the feeling toward someone, for a game.
    pub fn set_feeling(
        &mut self,
        sentiment: SentimentIndex,
        toward: SubjectRef,
        value: f32,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.learn(sentiment, toward, Replacement::Set(value.into()), context);
        let changes = self.update_sums(context.plan.sentiments[sentiment].sum.bit(), context);
        self.refresh(Refresh::Write(changes | context.plan.subject_changes), context, scratch);
    }

    /// Sets a standing, for a game.
    pub fn set_standing(
        &mut self,
        sentiment: SentimentIndex,
        toward: StandingTarget,
        standing: Option<f32>,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let sum = context.plan.sentiments[sentiment].sum.bit();
        let set = |mind: &mut Mind| mind.set_standing(sentiment, toward, standing, context);
        let changes = if let StandingTarget::Subject(subject) = toward {
            self.mind.change_feelings(subject.id, sum, context, set);
            self.update_sums(sum, context)
        } else {
            set(self.mind);
            self.rebuild_sums(sum, context)
        };
        self.refresh(Refresh::Write(changes | context.plan.subject_changes), context, scratch);
    }

    /// Changes each feeling that has anything to it, and for a `Set` to those toward its neighbours.
    #[cold]
    pub fn learn_about_all(
        &mut self,
        sentiment: SentimentIndex,
        lesson: impl Fn() -> Replacement,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        self.reader(context).gather(SubjectPool::Everyone(Relation::Sentiment(sentiment)), &mut scratch.members);
        let near = self.mind.near.iter().filter(|_| matches!(lesson(), Lesson::Set(_))).map(|near| near.reference());
        let subjects = &mut scratch.subjects;
        subjects.clear();
        subjects.extend(near.chain(scratch.members.iter().map(|member| member.reference)));
        // A learned part that several share changes once, for the first of them who is a real subject.
        let filed = |subject: &SubjectRef| filed_under(sentiment, *subject, context).id;
        subjects.sort_unstable_by_key(|subject| (filed(subject), filed(subject) == subject.id, subject.id));
        subjects.dedup_by_key(|subject| filed(subject));
        subjects.iter().for_each(|subject| self.learn(sentiment, *subject, lesson(), context));
    }
}

impl Mind {
    /// Changes the learned part that is filed under a subject, or under a set of tags, from what it is now.
    pub fn set_learned(
        &mut self,
        sentiment: SentimentIndex,
        filed: SubjectRef,
        before: f64,
        learned: f64,
        context: &Context,
    ) {
        let plan = &context.plan.sentiments[sentiment];
        // A steady push can bring back a feeling that has faded within this tick, and whose place another has taken.
        let needs_room = plan.capacity > 0 && (before == 0.0 || self.learned(sentiment, filed.id, context) == 0.0);
        let (date, cell) = (self.date(&plan.sum, context), self.cell_mut(sentiment, filed, context));
        (cell.learned, cell.written) = (unless_negligible(before, learned), date);
        if needs_room {
            self.keep_within_capacity(sentiment, filed.id, context);
        }
    }

    /// Forgets the faintest subjects, but not the newest, nor those with a standing of their own.
    fn keep_within_capacity(&mut self, sentiment: SentimentIndex, newest: Id, context: &Context) {
        let counts = |entry: &FeelingEntry| entry.standing.is_none();
        let capacity = context.plan.sentiments[sentiment].capacity as usize;
        for _ in capacity..self.entries_of(sentiment, context).filter(counts).count() {
            let older = self.entries_of(sentiment, context).filter(|entry| counts(entry) && entry.subject != newest);
            let strengths = older.map(|entry| (entry.subject, entry.learned_now(context).abs()));
            let Some((faintest, _)) = strengths.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
            self.drop_tally(Relation::Sentiment(sentiment));
            self.retain_feelings(context, |entry, _| (entry.subject, entry.sentiment) != (faintest, sentiment));
        }
    }
}
