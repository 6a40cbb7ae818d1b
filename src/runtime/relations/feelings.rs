//! What a character feels toward each subject: a standing, and a learned part that fades.

use crate::{
    Id,
    compile::{FLUSH, Plan, Relation, SentimentIndex, SentimentPlan, SumMask, Tag, TagStandings},
    graph::Decay,
    runtime::{Context, Mind, SubjectRef, TagSet, joined},
};

/// A learned part that has fallen to this share of what it was counts as 0. The range has no say in that, since small steps
/// must add up in a wide one.
const NEGLIGIBLE: f64 = 1e-7;

/// What is stored of one Sentiment toward one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FeelingEntry {
    pub subject: Id,
    pub sentiment: SentimentIndex,
    /// The subject's tags when this was last written, for after it is despawned.
    pub tags: TagSet,
    pub standing: Option<f32>,
    /// The learned part as it was at the tick `written`.
    pub learned: f64,
    pub written: u64,
}

/// The two parts of a feeling, before the clamp.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feeling {
    pub standing: f64,
    pub learned: f64,
}

/// Whom a learned feeling is kept under: the subject, or all who have its tags.
#[inline]
pub(crate) fn filed_under(sentiment: SentimentIndex, subject: SubjectRef, context: &Context) -> SubjectRef {
    if context.plan.sentiments[sentiment].per_tags && subject.tags != TagSet::default() {
        SubjectRef { id: Id::of_tag_hashes(context.tag_sets.tags(subject.tags)), ..subject }
    } else {
        subject
    }
}

impl Feeling {
    pub fn value(self, plan: &SentimentPlan) -> f64 {
        (self.standing + self.learned).clamp(plan.sum.limits.low.into(), plan.sum.limits.high.into())
    }
}

/// What is left of a learned part that has gone from `before` to `after`.
#[inline]
fn unless_negligible(before: f64, after: f64) -> f64 {
    if after.abs() > (NEGLIGIBLE * before.abs()).max(FLUSH.into()) { after } else { 0.0 }
}

/// What is left of a learned part after it has faded for a time.
#[inline]
pub(crate) fn faded(learned: f64, decay: Decay, seconds: f64) -> f64 {
    let left = match decay {
        _ if seconds <= 0.0 || learned == 0.0 => learned,
        Decay::HalfLife(half_life) => learned * libm::exp2(-seconds / half_life),
        Decay::Linear(rate) => (learned.abs() - rate * seconds).max(0.0).copysign(learned),
        Decay::Never => learned,
    };
    unless_negligible(learned, left)
}

impl FeelingEntry {
    pub fn reference(&self) -> SubjectRef {
        SubjectRef { id: self.subject, tags: self.tags }
    }

    pub fn learned_now(&self, context: &Context) -> f64 {
        faded(self.learned, context.plan.sentiments[self.sentiment].decay, -self.hold_left(context))
    }

    /// The seconds until it starts to fade, or minus those since.
    #[inline]
    pub fn hold_left(&self, context: &Context) -> f64 {
        let hold = context.plan.sentiments[self.sentiment].hold_seconds;
        hold - context.age(self.written) as f64 * context.tape.seconds
    }

    /// A spent entry reads the same as none, so it can be dropped at any time without changing a bit.
    pub fn is_spent(&self, context: &Context) -> bool {
        self.standing.is_none() && self.learned_now(context) == 0.0
    }
}

/// Whom a standing is toward.
#[derive(Clone, Copy)]
pub(crate) enum StandingTarget {
    Tag(Tag),
    Subject(SubjectRef),
}

impl Mind {
    pub fn entry_of(&self, sentiment: SentimentIndex, subject: Id) -> Option<&FeelingEntry> {
        self.find_feeling(sentiment, subject).ok().map(|index| &self.feelings[index])
    }

    /// A Sentiment's feeling toward someone, or a Memory's total of the records about them.
    pub fn toward(&self, relation: Relation, subject: Option<SubjectRef>, context: &Context) -> f32 {
        subject.map_or(0.0, |subject| match relation {
            Relation::Memory(index) => self.total(index, context, |record| record.subject == Some(subject.id)),
            Relation::Sentiment(index) => {
                self.feeling(index, subject, context).value(&context.plan.sentiments[index]) as f32
            }
        })
    }

    /// Those in which it, or its archetype, has a standing toward a tag.
    pub fn sentiments_with_tag_standings(&self, plan: &Plan) -> SumMask {
        let shared = self.archetype.map_or(&[][..], |index| &plan.archetypes[index].standings);
        let standings = shared.iter().chain(&self.tag_standings);
        standings.fold(0, |mask, ((index, _), _)| mask | plan.sentiments[*index].sum.bit())
    }

    /// `None` removes the character's own standing.
    pub fn set_standing(
        &mut self,
        sentiment: SentimentIndex,
        toward: StandingTarget,
        standing: Option<f32>,
        context: &Context,
    ) {
        self.felt |= context.plan.sentiments[sentiment].sum.bit();
        let tag = match toward {
            StandingTarget::Subject(subject) => return self.entry(sentiment, subject, context).standing = standing,
            StandingTarget::Tag(tag) => tag,
        };
        match (self.tag_standings.binary_search_by_key(&(sentiment, tag), |(key, _)| *key), standing) {
            (Ok(index), Some(standing)) => self.tag_standings[index].1 = standing,
            (Err(index), Some(standing)) => self.tag_standings.insert(index, ((sentiment, tag), standing)),
            (Ok(index), None) => drop(self.tag_standings.remove(index)),
            (Err(_), None) => {}
        }
    }

    pub fn find_feeling(&self, sentiment: SentimentIndex, subject: Id) -> Result<usize, usize> {
        self.feelings.binary_search_by_key(&joined(subject.0, sentiment.raw().into()), |entry| {
            joined(entry.subject.0, entry.sentiment.raw().into())
        })
    }

    /// The entry that holds what is learned about someone.
    pub fn shared_entry(
        &self,
        sentiment: SentimentIndex,
        toward: SubjectRef,
        context: &Context,
    ) -> Option<&FeelingEntry> {
        self.entry_of(sentiment, filed_under(sentiment, toward, context).id)
    }

    pub fn feeling(&self, sentiment: SentimentIndex, toward: SubjectRef, context: &Context) -> Feeling {
        if self.felt & context.plan.sentiments[sentiment].sum.bit() == 0 {
            return Feeling::default();
        }
        let entry = self.entry_of(sentiment, toward.id);
        let shared_entry = if context.plan.sentiments[sentiment].per_tags {
            self.shared_entry(sentiment, toward, context)
        } else {
            entry
        };
        Feeling {
            standing: entry
                .and_then(|entry| entry.standing)
                .map_or_else(|| self.standing_by_tags(sentiment, toward.tags, context), f64::from),
            learned: shared_entry.map_or(0.0, |entry| entry.learned_now(context)),
        }
    }

    /// The learned part that is filed under an id.
    pub fn learned(&self, sentiment: SentimentIndex, filed: Id, context: &Context) -> f64 {
        self.find_feeling(sentiment, filed).map_or(0.0, |index| self.feelings[index].learned_now(context))
    }

    pub fn standing(&self, sentiment: SentimentIndex, toward: SubjectRef, context: &Context) -> f64 {
        let own = self.find_feeling(sentiment, toward.id).ok().and_then(|index| self.feelings[index].standing);
        own.map_or_else(|| self.standing_by_tags(sentiment, toward.tags, context), f64::from)
    }

    fn standing_by_tags(&self, sentiment: SentimentIndex, tags: TagSet, context: &Context) -> f64 {
        if tags == TagSet::default() {
            return 0.0;
        }
        let shared = self.archetype.map(|archetype| &context.plan.archetypes[archetype].standings);
        let find = |standings: &TagStandings, tag: Tag| {
            standings
                .binary_search_by_key(&joined(sentiment.raw().into(), tag.0), |((sentiment, tag), _)| {
                    joined(sentiment.raw().into(), tag.0)
                })
                .ok()
                .map(|index| f64::from(standings[index].1))
        };
        let tags = context.tag_sets.tags(tags).iter();
        let standings = tags.filter_map(|tag| find(&self.tag_standings, *tag).or_else(|| find(shared?, *tag)));
        let (sum, count) = standings.fold((0.0, 0.0), |(sum, count), standing| (sum + standing, count + 1.0));
        if count > 1.0 { sum / count } else { sum }
    }

    /// Changes the feeling toward someone.
    pub fn learn(
        &mut self,
        sentiment: SentimentIndex,
        toward: SubjectRef,
        context: &Context,
        change: impl FnOnce(f64) -> f64,
    ) {
        let before = self.feeling(sentiment, toward, context);
        let plan = &context.plan.sentiments[sentiment];
        let after = Feeling { standing: change(before.value(plan)), learned: 0.0 }.value(plan);
        let filed = filed_under(sentiment, toward, context);
        // A part that others share must not lose what this subject's own standing puts out of range.
        let learned =
            if filed == toward { after - before.standing } else { before.learned + (after - before.value(plan)) };
        self.set_learned(sentiment, filed, before.learned, learned, context);
    }

    /// Changes the learned part that is filed under a subject, or under a set of tags, from what it is now.
    pub fn set_learned(
        &mut self,
        sentiment: SentimentIndex,
        filed: SubjectRef,
        before: f64,
        learned: f64,
        context: &Context,
    ) {
        let entry = self.entry(sentiment, filed, context);
        (entry.learned, entry.written) = (unless_negligible(before, learned), context.now);
        if context.plan.sentiments[sentiment].capacity > 0 && before == 0.0 {
            self.keep_within_capacity(sentiment, filed.id, context);
        }
    }

    /// Forgets the faintest subjects, but not the newest, nor those with a standing of their own.
    fn keep_within_capacity(&mut self, sentiment: SentimentIndex, newest: Id, context: &Context) {
        let counts =
            |entry: &FeelingEntry| entry.sentiment == sentiment && entry.standing.is_none() && !entry.is_spent(context);
        let capacity = context.plan.sentiments[sentiment].capacity as usize;
        for _ in capacity..self.feelings.iter().filter(|entry| counts(entry)).count() {
            let older = self.feelings.iter().enumerate().filter(|(_, entry)| counts(entry) && entry.subject != newest);
            let faintest = older
                .map(|(index, entry)| (index, entry.learned_now(context).abs()))
                .min_by(|a, b| a.1.total_cmp(&b.1));
            faintest.map(|(index, _)| self.feelings.remove(index));
        }
    }

    /// The entry toward someone, made if need be.
    pub fn entry(&mut self, sentiment: SentimentIndex, toward: SubjectRef, context: &Context) -> &mut FeelingEntry {
        self.felt |= context.plan.sentiments[sentiment].sum.bit();
        let index = self.find_feeling(sentiment, toward.id).unwrap_or_else(|_| {
            // Sweeping only instead of growing keeps the cost of a sweep constant for each entry made.
            if self.feelings.len() == self.feelings.capacity() {
                self.feelings.retain(|entry| !entry.is_spent(context));
                self.feelings.reserve(self.feelings.len() / 2);
            }
            let (Ok(index) | Err(index)) = self.find_feeling(sentiment, toward.id);
            let (SubjectRef { id: subject, tags }, written) = (toward, context.now);
            let new = FeelingEntry { subject, sentiment, tags, standing: None, learned: 0.0, written };
            self.feelings.insert(index, new);
            index
        });
        self.feelings[index].tags = toward.tags;
        &mut self.feelings[index]
    }
}
