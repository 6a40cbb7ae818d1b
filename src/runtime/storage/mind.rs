//! The part of a character that does not fit in columns: who is near, and what it feels about whom.

use super::{
    prefetch::fetch,
    roster::{Key, SubjectRef, TagSet},
};
use crate::{
    Id,
    compile::{
        code::FLUSH,
        plan::{SentimentPlan, Tag, TagStandings},
    },
    graph::Decay,
    runtime::{
        choices::{picks::ChoiceState, turns::Moment},
        world::Context,
    },
};

/// A learned part that has fallen to this share of what it was counts as 0. The range has no say in that, since small steps
/// must add up in a wide one.
const NEGLIGIBLE: f64 = 1e-7;

#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub id: Id,
    pub key: Key,
    pub archetype: Option<u32>,
    /// The tags that it has whatever its archetype.
    pub own_tags: TagSet,
    /// A bit for each Sentiment that may hold a feeling. Sentiments share the 64 bits.
    pub felt: u64,
    /// Those of them whose cached sum or its steering may not be 0. It only saves work, so it may hold too many.
    pub summed: u64,
    /// The same for the steering alone.
    pub steered: u64,
    /// The tick at which the sums over `near` must be rebuilt.
    pub due: u64,
    /// Sorted by id.
    pub near: Vec<Neighbor>,
    /// Sorted by subject and Sentiment.
    pub feelings: Vec<FeelingEntry>,
    /// Oldest first.
    pub records: Vec<crate::runtime::relations::memory_fading::Record>,
    /// These come before the archetype's.
    pub tag_standings: TagStandings,
    /// By Choice.
    pub choices: Box<[ChoiceState]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbor {
    pub id: Id,
    pub tags: TagSet,
    pub key: Key,
    pub nearness: f32,
    /// This character's entry in the subject's `near_to`.
    pub listed_at: u32,
}

/// One Sentiment toward one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FeelingEntry {
    pub subject: Id,
    pub sentiment: u32,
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

pub(crate) fn sentiment_bit(sentiment: u32) -> u64 {
    1 << (sentiment % 64)
}

/// The bits that are set, lowest first.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        bit
    })
}

/// Sorts as the pair does, and compares without a branch.
#[inline(always)]
pub(crate) fn joined(major: u64, minor: u64) -> u128 {
    u128::from(major) << 64 | u128::from(minor)
}

/// Whom a learned feeling is kept under: the subject, or all who have its tags.
#[inline]
pub(crate) fn filed_under(sentiment: u32, subject: SubjectRef, context: &Context) -> SubjectRef {
    if context.plan.sentiments[sentiment as usize].per_tags && subject.tags != TagSet::default() {
        SubjectRef { id: Id::of_tag_hashes(context.tag_sets.tags(subject.tags)), ..subject }
    } else {
        subject
    }
}

impl Feeling {
    pub fn value(self, plan: &SentimentPlan) -> f64 {
        (self.standing + self.learned).clamp(plan.limits.low.into(), plan.limits.high.into())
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
    pub fn learned_now(&self, context: &Context) -> f64 {
        faded(self.learned, context.plan.sentiments[self.sentiment as usize].decay, -self.hold_left(context))
    }

    /// The seconds until it starts to fade, or minus those since.
    #[inline]
    pub fn hold_left(&self, context: &Context) -> f64 {
        let hold = context.plan.sentiments[self.sentiment as usize].hold_seconds;
        hold - context.age(self.written) as f64 * context.tape.seconds
    }

    /// A spent tie reads the same as none, so it can be dropped at any time without changing a bit.
    pub fn is_spent(&self, context: &Context) -> bool {
        self.standing.is_none() && self.learned_now(context) == 0.0
    }
}

impl Mind {
    pub fn new(id: Id, key: Key, archetype: Option<u32>, choices: usize, now: u64) -> Self {
        Self {
            id,
            key,
            archetype,
            own_tags: TagSet::default(),
            felt: 0,
            summed: u64::MAX,
            steered: u64::MAX,
            due: u64::MAX,
            near: Vec::new(),
            feelings: Vec::new(),
            records: Vec::new(),
            tag_standings: Vec::new(),
            choices: vec![ChoiceState { since: Moment { tick: now, early: 0.0 }, ..ChoiceState::default() }; choices]
                .into(),
        }
    }

    #[inline]
    pub fn fetch_lists(&self) {
        fetch(&self.feelings[..]);
        fetch(&self.near[..]);
        fetch(&self.records[..]);
    }

    pub fn find_near(&self, subject: Id) -> Result<usize, usize> {
        self.near.binary_search_by_key(&subject, |near| near.id)
    }

    /// Moves all that it has dated into the past.
    pub fn turn_back(&mut self, ticks: u64) {
        let picks =
            self.choices.iter_mut().flat_map(|it| it.ended.iter_mut().map(|(_, end)| end).chain([&mut it.since]));
        let picks = picks.map(|moment| &mut moment.tick);
        let written = self
            .feelings
            .iter_mut()
            .map(|entry| &mut entry.written)
            .chain(self.records.iter_mut().map(|it| &mut it.written));
        let due = Some(&mut self.due).filter(|due| **due != u64::MAX);
        picks.chain(written).chain(due).for_each(|tick| *tick = tick.wrapping_sub(ticks));
    }

    pub fn has_picked(&self, choice: u32, subject: Option<SubjectRef>) -> bool {
        subject.is_some_and(|other| self.choices[choice as usize].held.is_some_and(|aim| aim.subject == Some(other.id)))
    }

    /// The tie that holds what is learned about someone.
    pub fn lesson(&self, sentiment: u32, toward: SubjectRef, context: &Context) -> Option<&FeelingEntry> {
        self.find_feeling(sentiment, filed_under(sentiment, toward, context).id).ok().map(|index| &self.feelings[index])
    }

    pub fn find_feeling(&self, sentiment: u32, subject: Id) -> Result<usize, usize> {
        self.feelings.binary_search_by_key(&joined(subject.0, sentiment.into()), |entry| {
            joined(entry.subject.0, entry.sentiment.into())
        })
    }

    pub fn feeling(&self, sentiment: u32, toward: SubjectRef, context: &Context) -> Feeling {
        if self.felt & sentiment_bit(sentiment) == 0 {
            return Feeling::default();
        }
        let entry = self.find_feeling(sentiment, toward.id).ok().map(|index| &self.feelings[index]);
        let lesson = if context.plan.sentiments[sentiment as usize].per_tags {
            self.lesson(sentiment, toward, context)
        } else {
            entry
        };
        Feeling {
            standing: entry
                .and_then(|entry| entry.standing)
                .map_or_else(|| self.standing_by_tags(sentiment, toward.tags, context), f64::from),
            learned: lesson.map_or(0.0, |entry| entry.learned_now(context)),
        }
    }

    /// The learned part that is filed under an id.
    pub fn learned(&self, sentiment: u32, filed: Id, context: &Context) -> f64 {
        self.find_feeling(sentiment, filed).map_or(0.0, |index| self.feelings[index].learned_now(context))
    }

    pub fn standing(&self, sentiment: u32, toward: SubjectRef, context: &Context) -> f64 {
        let own = self.find_feeling(sentiment, toward.id).ok().and_then(|index| self.feelings[index].standing);
        own.map_or_else(|| self.standing_by_tags(sentiment, toward.tags, context), f64::from)
    }

    fn standing_by_tags(&self, sentiment: u32, tags: TagSet, context: &Context) -> f64 {
        if tags == TagSet::default() {
            return 0.0;
        }
        let shared = self.archetype.map(|archetype| &context.plan.archetypes[archetype as usize].standings);
        let find = |standings: &TagStandings, tag: Tag| {
            standings
                .binary_search_by_key(&joined(sentiment.into(), tag.0), |((sentiment, tag), _)| {
                    joined((*sentiment).into(), tag.0)
                })
                .ok()
                .map(|index| f64::from(standings[index].1))
        };
        let standings = context
            .tag_sets
            .tags(tags)
            .iter()
            .filter_map(|tag| find(&self.tag_standings, *tag).or_else(|| find(shared?, *tag)));
        let (sum, count) = standings.fold((0.0, 0.0), |(sum, count), standing| (sum + standing, count + 1.0));
        if count > 1.0 { sum / count } else { sum }
    }

    /// Changes the feeling toward someone.
    pub fn learn(&mut self, sentiment: u32, toward: SubjectRef, context: &Context, change: impl FnOnce(f64) -> f64) {
        let before = self.feeling(sentiment, toward, context);
        let plan = &context.plan.sentiments[sentiment as usize];
        let after = Feeling { standing: change(before.value(plan)), learned: 0.0 }.value(plan);
        let filed = filed_under(sentiment, toward, context);
        // A part that others share must not lose what this subject's own standing puts out of range.
        let learned =
            if filed == toward { after - before.standing } else { before.learned + (after - before.value(plan)) };
        self.set_learned(sentiment, filed, before.learned, learned, context);
    }

    /// Changes the learned part that is filed under a subject, or under a set of tags, from what it is now.
    pub fn set_learned(&mut self, sentiment: u32, filed: SubjectRef, before: f64, learned: f64, context: &Context) {
        let entry = self.entry(sentiment, filed, context);
        (entry.learned, entry.written) = (unless_negligible(before, learned), context.now);
        if context.plan.sentiments[sentiment as usize].capacity > 0 && before == 0.0 {
            self.keep_within_capacity(sentiment, filed.id, context);
        }
    }

    /// Forgets the faintest subjects, but not the newest, nor those with a standing of their own.
    fn keep_within_capacity(&mut self, sentiment: u32, newest: Id, context: &Context) {
        let counts =
            |entry: &FeelingEntry| entry.sentiment == sentiment && entry.standing.is_none() && !entry.is_spent(context);
        let capacity = context.plan.sentiments[sentiment as usize].capacity as usize;
        for _ in capacity..self.feelings.iter().filter(|entry| counts(entry)).count() {
            let older = self.feelings.iter().enumerate().filter(|(_, entry)| counts(entry) && entry.subject != newest);
            let faintest = older
                .map(|(index, entry)| (index, entry.learned_now(context).abs()))
                .min_by(|a, b| a.1.total_cmp(&b.1));
            faintest.map(|(index, _)| self.feelings.remove(index));
        }
    }

    /// `ids` is sorted. Returns whether a sum may have changed.
    pub fn forget(&mut self, ids: &[Id], context: &Context) -> bool {
        let listed = |id: Id| ids.binary_search(&id).is_ok();
        // Whether a spent tie is still there is an accident, so it must not decide when sums are rebuilt.
        let feelings = self
            .feelings
            .extract_if(.., |entry| listed(entry.subject))
            .filter(|entry| !entry.is_spent(context))
            .count();
        feelings + self.records.extract_if(.., |record| record.subject.is_some_and(listed)).count() > 0
    }

    pub fn set_tag_standing(&mut self, sentiment: u32, tag: Tag, standing: Option<f32>) {
        self.felt |= sentiment_bit(sentiment);
        match (self.tag_standings.binary_search_by_key(&(sentiment, tag), |(key, _)| *key), standing) {
            (Ok(index), Some(standing)) => self.tag_standings[index].1 = standing,
            (Err(index), Some(standing)) => self.tag_standings.insert(index, ((sentiment, tag), standing)),
            (Ok(index), None) => drop(self.tag_standings.remove(index)),
            (Err(_), None) => {}
        }
    }

    /// The tie toward someone, made if need be.
    pub fn entry(&mut self, sentiment: u32, toward: SubjectRef, context: &Context) -> &mut FeelingEntry {
        self.felt |= sentiment_bit(sentiment);
        let index = self.find_feeling(sentiment, toward.id).unwrap_or_else(|_| {
            // Sweeping only instead of growing keeps the cost of a sweep constant for each tie made.
            if self.feelings.len() == self.feelings.capacity() {
                self.feelings.retain(|entry| !entry.is_spent(context));
                self.feelings.reserve(self.feelings.len() / 2);
            }
            let (Ok(index) | Err(index)) = self.find_feeling(sentiment, toward.id);
            self.feelings.insert(
                index,
                FeelingEntry {
                    subject: toward.id,
                    sentiment,
                    tags: toward.tags,
                    standing: None,
                    learned: 0.0,
                    written: context.now,
                },
            );
            index
        });
        self.feelings[index].tags = toward.tags;
        &mut self.feelings[index]
    }
}
