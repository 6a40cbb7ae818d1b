//! The part of a character that does not fit in columns: who is near, and what it feels about whom.

use super::{
    prefetch::fetch,
    roster::{Key, Other, TagSet},
};
use crate::{
    Id,
    compile::{
        code::FLUSH,
        plan::{SentimentPlan, Tag, TagStandings},
    },
    graph::Decay,
    runtime::{
        choices::{picks::Choosing, turns::Moment},
        world::Setting,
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
    pub near: Vec<Near>,
    /// Sorted by subject and Sentiment.
    pub ties: Vec<Tie>,
    /// Oldest first.
    pub records: Vec<crate::runtime::relations::records::Record>,
    /// These come before the archetype's.
    pub tag_standings: TagStandings,
    /// By Choice.
    pub choosing: Box<[Choosing]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Near {
    pub id: Id,
    pub tags: TagSet,
    pub key: Key,
    pub nearness: f32,
    /// This character's entry in the subject's `near_to`.
    pub listed_at: u32,
}

/// One Sentiment toward one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tie {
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
pub(crate) fn filed_under(sentiment: u32, subject: Other, setting: &Setting) -> Other {
    if setting.plan.sentiments[sentiment as usize].per_tags && subject.tags != TagSet::default() {
        Other { id: Id::of_tag_hashes(setting.tag_sets.tags(subject.tags)), ..subject }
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

impl Tie {
    pub fn learned_now(&self, setting: &Setting) -> f64 {
        faded(self.learned, setting.plan.sentiments[self.sentiment as usize].decay, -self.hold_left(setting))
    }

    /// The seconds until it starts to fade, or minus those since.
    #[inline]
    pub fn hold_left(&self, setting: &Setting) -> f64 {
        let hold = setting.plan.sentiments[self.sentiment as usize].hold_seconds;
        hold - setting.age(self.written) as f64 * setting.tape.seconds
    }

    /// A spent tie reads the same as none, so it can be dropped at any time without changing a bit.
    pub fn is_spent(&self, setting: &Setting) -> bool {
        self.standing.is_none() && self.learned_now(setting) == 0.0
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
            ties: Vec::new(),
            records: Vec::new(),
            tag_standings: Vec::new(),
            choosing: vec![Choosing { since: Moment { tick: now, early: 0.0 }, ..Choosing::default() }; choices].into(),
        }
    }

    #[inline]
    pub fn fetch_lists(&self) {
        fetch(&self.ties[..]);
        fetch(&self.near[..]);
        fetch(&self.records[..]);
    }

    pub fn find_near(&self, subject: Id) -> Result<usize, usize> {
        self.near.binary_search_by_key(&subject, |near| near.id)
    }

    /// Moves all that it has dated into the past.
    pub fn turn_back(&mut self, ticks: u64) {
        let picks =
            self.choosing.iter_mut().flat_map(|it| it.ended.iter_mut().map(|(_, end)| end).chain([&mut it.since]));
        let picks = picks.map(|moment| &mut moment.tick);
        let written =
            self.ties.iter_mut().map(|tie| &mut tie.written).chain(self.records.iter_mut().map(|it| &mut it.written));
        let due = Some(&mut self.due).filter(|due| **due != u64::MAX);
        picks.chain(written).chain(due).for_each(|tick| *tick = tick.wrapping_sub(ticks));
    }

    pub fn has_picked(&self, choice: u32, subject: Option<Other>) -> bool {
        subject
            .is_some_and(|other| self.choosing[choice as usize].held.is_some_and(|aim| aim.subject == Some(other.id)))
    }

    /// The tie that holds what is learned about someone.
    pub fn lesson(&self, sentiment: u32, toward: Other, setting: &Setting) -> Option<&Tie> {
        self.find_tie(sentiment, filed_under(sentiment, toward, setting).id).ok().map(|index| &self.ties[index])
    }

    pub fn find_tie(&self, sentiment: u32, subject: Id) -> Result<usize, usize> {
        self.ties.binary_search_by_key(&joined(subject.0, sentiment.into()), |tie| {
            joined(tie.subject.0, tie.sentiment.into())
        })
    }

    pub fn feeling(&self, sentiment: u32, toward: Other, setting: &Setting) -> Feeling {
        if self.felt & sentiment_bit(sentiment) == 0 {
            return Feeling::default();
        }
        let tie = self.find_tie(sentiment, toward.id).ok().map(|index| &self.ties[index]);
        let lesson = if setting.plan.sentiments[sentiment as usize].per_tags {
            self.lesson(sentiment, toward, setting)
        } else {
            tie
        };
        Feeling {
            standing: tie
                .and_then(|tie| tie.standing)
                .map_or_else(|| self.standing_by_tags(sentiment, toward.tags, setting), f64::from),
            learned: lesson.map_or(0.0, |tie| tie.learned_now(setting)),
        }
    }

    /// The learned part that is filed under an id.
    pub fn learned(&self, sentiment: u32, filed: Id, setting: &Setting) -> f64 {
        self.find_tie(sentiment, filed).map_or(0.0, |index| self.ties[index].learned_now(setting))
    }

    pub fn standing(&self, sentiment: u32, toward: Other, setting: &Setting) -> f64 {
        let own = self.find_tie(sentiment, toward.id).ok().and_then(|index| self.ties[index].standing);
        own.map_or_else(|| self.standing_by_tags(sentiment, toward.tags, setting), f64::from)
    }

    fn standing_by_tags(&self, sentiment: u32, tags: TagSet, setting: &Setting) -> f64 {
        if tags == TagSet::default() {
            return 0.0;
        }
        let shared = self.archetype.map(|archetype| &setting.plan.archetypes[archetype as usize].standings);
        let find = |standings: &TagStandings, tag: Tag| {
            standings
                .binary_search_by_key(&joined(sentiment.into(), tag.0), |((sentiment, tag), _)| {
                    joined((*sentiment).into(), tag.0)
                })
                .ok()
                .map(|index| f64::from(standings[index].1))
        };
        let standings = setting
            .tag_sets
            .tags(tags)
            .iter()
            .filter_map(|tag| find(&self.tag_standings, *tag).or_else(|| find(shared?, *tag)));
        let (sum, count) = standings.fold((0.0, 0.0), |(sum, count), standing| (sum + standing, count + 1.0));
        if count > 1.0 { sum / count } else { sum }
    }

    /// Changes the feeling toward someone.
    pub fn learn(&mut self, sentiment: u32, toward: Other, setting: &Setting, change: impl FnOnce(f64) -> f64) {
        let before = self.feeling(sentiment, toward, setting);
        let plan = &setting.plan.sentiments[sentiment as usize];
        let after = Feeling { standing: change(before.value(plan)), learned: 0.0 }.value(plan);
        let filed = filed_under(sentiment, toward, setting);
        // A part that others share must not lose what this subject's own standing puts out of range.
        let learned =
            if filed == toward { after - before.standing } else { before.learned + (after - before.value(plan)) };
        self.set_learned(sentiment, filed, before.learned, learned, setting);
    }

    /// Changes the learned part that is filed under a subject, or under a set of tags, from what it is now.
    pub fn set_learned(&mut self, sentiment: u32, filed: Other, before: f64, learned: f64, setting: &Setting) {
        let tie = self.tie(sentiment, filed, setting);
        (tie.learned, tie.written) = (unless_negligible(before, learned), setting.now);
        if setting.plan.sentiments[sentiment as usize].capacity > 0 && before == 0.0 {
            self.keep_within_capacity(sentiment, filed.id, setting);
        }
    }

    /// Forgets the faintest subjects, but not the newest, nor those with a standing of their own.
    fn keep_within_capacity(&mut self, sentiment: u32, newest: Id, setting: &Setting) {
        let counts = |tie: &Tie| tie.sentiment == sentiment && tie.standing.is_none() && !tie.is_spent(setting);
        let capacity = setting.plan.sentiments[sentiment as usize].capacity as usize;
        for _ in capacity..self.ties.iter().filter(|tie| counts(tie)).count() {
            let older = self.ties.iter().enumerate().filter(|(_, tie)| counts(tie) && tie.subject != newest);
            let faintest =
                older.map(|(index, tie)| (index, tie.learned_now(setting).abs())).min_by(|a, b| a.1.total_cmp(&b.1));
            faintest.map(|(index, _)| self.ties.remove(index));
        }
    }

    /// `ids` is sorted. Returns whether a sum may have changed.
    pub fn forget(&mut self, ids: &[Id], setting: &Setting) -> bool {
        let listed = |id: Id| ids.binary_search(&id).is_ok();
        // Whether a spent tie is still there is an accident, so it must not decide when sums are rebuilt.
        let ties = self.ties.extract_if(.., |tie| listed(tie.subject)).filter(|tie| !tie.is_spent(setting)).count();
        ties + self.records.extract_if(.., |record| record.subject.is_some_and(listed)).count() > 0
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
    pub fn tie(&mut self, sentiment: u32, toward: Other, setting: &Setting) -> &mut Tie {
        self.felt |= sentiment_bit(sentiment);
        let index = self.find_tie(sentiment, toward.id).unwrap_or_else(|_| {
            // Sweeping only instead of growing keeps the cost of a sweep constant for each tie made.
            if self.ties.len() == self.ties.capacity() {
                self.ties.retain(|tie| !tie.is_spent(setting));
                self.ties.reserve(self.ties.len() / 2);
            }
            let (Ok(index) | Err(index)) = self.find_tie(sentiment, toward.id);
            self.ties.insert(
                index,
                Tie {
                    subject: toward.id,
                    sentiment,
                    tags: toward.tags,
                    standing: None,
                    learned: 0.0,
                    written: setting.now,
                },
            );
            index
        });
        self.ties[index].tags = toward.tags;
        &mut self.ties[index]
    }
}
