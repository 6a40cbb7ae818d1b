//! Sentiments: standings, Rest edges, and what is learned.

use super::{Reference, reading::Facing, ticks::moved};
use affectgraph::{
    Id,
    graph::{Body, EdgeKind, Link, Over, Per, Sentiment},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Toward<'g> {
    Subject(u64),
    Tag(&'g str),
}

/// What a learned part is kept under: a subject, or a set of tags. Where order counts, it is that of the ids.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'g> {
    id: u64,
    tags: Option<BTreeSet<&'g str>>,
}

impl Key<'_> {
    fn of(id: u64) -> Self {
        Self { id, tags: None }
    }
}

#[derive(Clone, Copy, Default)]
struct Learned {
    amount: f64,
    /// What the latest push left it at.
    pushed_to: f64,
    /// By the Sentiment's own clock.
    held_until: f64,
}

/// One Sentiment of one character.
#[derive(Clone, Default)]
pub struct Feelings<'g> {
    /// Those that the game has written. They come before the archetype's.
    standings: BTreeMap<Toward<'g>, f64>,
    learned: BTreeMap<Key<'g>, Learned>,
}

impl<'g> Feelings<'g> {
    pub fn forget(&mut self, id: u64) {
        self.standings.remove(&Toward::Subject(id));
        self.learned.remove(&Key::of(id));
    }

    fn learned(&self, key: &Key<'g>) -> Learned {
        self.learned.get(key).copied().unwrap_or_default()
    }

    fn has_own_standing(&self, key: &Key) -> bool {
        self.standings.contains_key(&Toward::Subject(key.id))
    }
}

impl<'g> Reference<'g> {
    pub fn set_standing(&mut self, who: u64, name: &'g str, toward: Toward<'g>, standing: f64) {
        self.feelings_mut(who, name).standings.insert(toward, standing);
        self.update_labels(who);
    }

    pub fn feeling(&self, who: u64, name: &str, subject: u64) -> f64 {
        let learned = self.feelings(who, name).learned(&self.key(name, subject));
        self.rules.range(name).clamp(self.base(who, name, subject) + learned.amount)
    }

    pub(super) fn sum_of_feelings(&self, who: u64, name: &str) -> f64 {
        let (sentiment, feelings) = (self.sentiment(name), self.feelings(who, name));
        if sentiment.over == Over::Near {
            return self.minds[&who].near.iter().map(|(id, nearness)| nearness * self.feeling(who, name, *id)).sum();
        }
        let toward = |key: &Key<'g>| match &key.tags {
            None => self.feeling(who, name, key.id),
            Some(_) => {
                sentiment.range.clamp(self.base_under(who, name, key, &BTreeSet::new()) + feelings.learned(key).amount)
            }
        };
        let mut known = self.known(who, name);
        known.extend(self.known_subjects(who, name).into_iter().map(Key::of));
        let sum = known.iter().map(toward).sum();
        self.notes.used("over All", sum != 0.0);
        sum
    }

    /// Those who were learned about or have a standing by name.
    pub(super) fn felt_subjects(&self, who: u64, name: &str) -> BTreeSet<u64> {
        self.known(who, name).into_iter().filter(|key| key.tags.is_none()).map(|key| key.id).collect()
    }

    /// An event's push makes a feeling this.
    pub(super) fn move_feeling(&mut self, who: u64, name: &'g str, subject: u64, feeling: f64) {
        let key = self.key(name, subject);
        self.notes.used("per Tags", key.tags.is_some());
        let amount = match self.may_exceed(name, &key) {
            false => feeling - self.standing(who, name, subject),
            true => self.feelings(who, name).learned(&key).amount + feeling - self.feeling(who, name, subject),
        };
        self.learn(who, name, key, amount);
    }

    /// The game's call.
    pub fn set_feeling(&mut self, who: u64, name: &'g str, subject: u64, feeling: f64) {
        self.notes.used("a written feeling", true);
        self.replace_feeling(who, name, subject, feeling);
        self.update_labels(who);
    }

    /// `merge: Set`
    pub(super) fn replace_feeling(&mut self, who: u64, name: &'g str, subject: u64, feeling: f64) {
        let amount = self.rules.range(name).clamp(feeling) - self.base(who, name, subject);
        self.learn(who, name, self.key(name, subject), amount);
    }

    pub(super) fn replace_all_feelings(&mut self, who: u64, name: &'g str, feeling: f64) {
        let mut subjects = self.known_subjects(who, name);
        subjects.extend(self.minds[&who].near.keys());
        self.notes.used("Set about all", subjects.len() > 1);
        let mut keys: BTreeSet<_> = subjects.iter().map(|subject| self.key(name, *subject)).collect();
        keys.extend(self.known(who, name).into_iter().filter(|key| key.tags.is_some()));
        for key in keys {
            let amount = self.rules.range(name).clamp(feeling) - self.base_under(who, name, &key, &subjects);
            self.learn(who, name, key, amount);
        }
    }

    /// `merge: Scale`
    pub(super) fn scale_feeling(&mut self, who: u64, name: &'g str, subject: u64, factor: f64) {
        self.scale_learned(who, name, self.key(name, subject), self.base(who, name, subject), factor);
    }

    pub(super) fn scale_all_feelings(&mut self, who: u64, name: &'g str, factor: f64) {
        let keys: Vec<_> = self.feelings(who, name).learned.keys().cloned().collect();
        self.notes.used("Scale about all", keys.len() > 1);
        let subjects = self.known_subjects(who, name);
        for key in keys {
            let base = self.base_under(who, name, &key, &subjects);
            self.scale_learned(who, name, key, base, factor);
        }
    }

    fn scale_learned(&mut self, who: u64, name: &'g str, key: Key<'g>, base: f64, factor: f64) {
        let (old, range) = (self.feelings(who, name).learned(&key).amount, self.rules.range(name));
        let (low, high) = (old.min(range.low - base).min(0.0), old.max(range.high - base).max(0.0));
        self.notes.used("a scaled feeling", old != 0.0);
        self.learn(who, name, key, (old * factor).clamp(low, high));
    }

    /// Moves the learned parts through the tick that has just ended, with the steady push from before it.
    pub(super) fn tick_feelings(&mut self, before: &Self, who: u64, name: &'g str) {
        let (sentiment, old) = (self.sentiment(name), before.feelings(who, name));
        let (start, tick, pace) = (before.clock(who, name), self.tick, before.pace(who, name));
        self.notes.used("a Sentiment's pace", pace != 1.0 && !old.learned.is_empty());
        for learned in self.feelings_mut(who, name).learned.values_mut() {
            let free = (start + pace * tick - learned.held_until).clamp(0.0, pace * tick);
            learned.amount = moved(sentiment.decay, learned.amount, 0.0, 0.0, free / tick, tick);
            if learned.amount != 0.0 && learned.amount.abs() <= 1e-7 * learned.pushed_to.abs() {
                learned.amount = before.notes.either(learned.amount, 0.0, "a feeling has faded past what f32 can add");
            }
        }
        self.notes.used("a held feeling", old.learned.values().any(|learned| learned.held_until > start));
    }

    /// Moves the learned parts that have a steady push through the same tick, in place of their fading alone.
    pub(super) fn push_feelings(&mut self, before: &Self, who: u64, name: &'g str) {
        if self.rules.steady_pushes(name).next().is_none() {
            return;
        }
        let sentiment = self.sentiment(name);
        let midway = self.midway(before, who);
        let mut shares: BTreeMap<Key, Vec<(u64, f64)>> = BTreeMap::new();
        for (&subject, nearness) in &before.minds[&who].near {
            let carried = |link: &Link| {
                let is_toward = self.rules.is_about_someone(link.from);
                let x = if is_toward { before.toward(who, link.from, subject) } else { before.value(who, link.from) };
                self.notes.used("a steady push toward each", is_toward && x != 0.0);
                link.edge.weight * self.shape(link, x)
            };
            let steady: f64 = self.rules.steady_pushes(name).map(carried).sum();
            let push = self.gained(name, steady * nearness, |source| match self.rules.has_subjects(source) {
                true => midway.toward(who, source, subject),
                false => self.value_midway(before, who, source),
            });
            shares.entry(self.key(name, subject)).or_default().push((subject, push));
        }
        for (key, pushes) in shares {
            let push = pushes.iter().map(|(_, push)| push).sum();
            let speed = if sentiment.hold == 0.0 { before.pace(who, name) } else { 0.0 };
            if self.notes.against(push, 0.0, 1e-6 * self.rules.scale(name), "a faint steady push") == 0.0 {
                continue;
            }
            self.notes.used("a steady feeling", true);
            let standings = pushes.iter().map(|(subject, _)| midway.base(who, name, *subject));
            let low = sentiment.range.low - standings.clone().fold(f64::MIN, f64::max);
            let high = sentiment.range.high - standings.fold(f64::MAX, f64::min);
            // It may have been forgotten just now, to make room.
            let is_kept = self.feelings(who, name).learned.contains_key(&key);
            let old = if is_kept { before.feelings(who, name).learned(&key).amount } else { 0.0 };
            let old = if self.may_exceed(name, &key) { old } else { old.clamp(low, high) };
            let new = moved(sentiment.decay, old, 0.0, push, speed, self.tick);
            self.learn(who, name, key, new.clamp(low.min(old), high.max(old)));
        }
    }

    fn learn(&mut self, who: u64, name: &'g str, key: Key<'g>, amount: f64) {
        let (sentiment, feelings) = (self.sentiment(name), self.feelings(who, name));
        let counts = |key: &Key<'g>, amount| !feelings.has_own_standing(key) && self.is_learned(name, amount);
        let others = feelings.learned.iter().filter(|(other, it)| **other != key && counts(other, it.amount));
        let others: Vec<_> = others.map(|(other, learned)| (learned.amount.abs(), other.clone())).collect();
        if sentiment.capacity > 0 && others.len() >= sentiment.capacity as usize && counts(&key, amount) {
            self.notes.used("capacity", true);
            let least = others.iter().map(|other| other.0).fold(f64::MAX, f64::min);
            let size =
                |amount| self.notes.against(amount, least, 1e-2 * self.rules.scale(name), "the faintest feeling");
            let (_, faintest) = others.iter().min_by(|a, b| size(a.0).total_cmp(&size(b.0))).unwrap();
            self.feelings_mut(who, name).learned.remove(faintest);
        }
        let held_until = self.clock(who, name) + sentiment.hold;
        self.feelings_mut(who, name).learned.insert(key, Learned { amount, pushed_to: amount, held_until });
    }

    /// Whether a learned part keeps what lies beyond the range, for others who share it or for when a Rest moves.
    fn may_exceed(&self, name: &str, key: &Key) -> bool {
        key.tags.is_some() || self.rules.edges(name, EdgeKind::Rest).next().is_some()
    }

    fn is_learned(&self, name: &str, amount: f64) -> bool {
        self.notes.against(amount, 0.0, 1e-2 * self.rules.scale(name), "a faint lesson") != 0.0
    }

    fn known(&self, who: u64, name: &str) -> BTreeSet<Key<'g>> {
        let feelings = self.feelings(who, name);
        let named = feelings.standings.keys().filter_map(|toward| match toward {
            Toward::Subject(id) => Some(Key::of(*id)),
            Toward::Tag(_) => None,
        });
        let learned = feelings.learned.iter().filter(|(_, learned)| self.is_learned(name, learned.amount));
        learned.map(|(key, _)| key.clone()).chain(named).collect()
    }

    /// A feeling but for its learned part and its range.
    fn base(&self, who: u64, name: &str, subject: u64) -> f64 {
        self.standing(who, name, subject) + self.rests(name, &self.reader(who, Facing::Subject(Some(subject))))
    }

    /// The same for a key. A set of tags goes by the first of `subjects` who has it, or else by a stranger who does.
    fn base_under(&self, who: u64, name: &str, key: &Key<'g>, subjects: &BTreeSet<u64>) -> f64 {
        match (&key.tags, subjects.iter().find(|subject| self.key(name, **subject) == *key)) {
            (Some(tags), None) => self.with_stranger(key.id, tags).base(who, name, key.id),
            (_, first) => self.base(who, name, *first.unwrap_or(&key.id)),
        }
    }

    fn standing(&self, who: u64, name: &str, subject: u64) -> f64 {
        let own = self.feelings(who, name).standings.get(&Toward::Subject(subject));
        own.copied().unwrap_or_else(|| self.standing_by_tags(who, name, &self.cast.tags(subject)))
    }

    fn standing_by_tags(&self, who: u64, name: &str, tags: &BTreeSet<&'g str>) -> f64 {
        let of_archetype = self.minds[&who].archetype.and_then(|profile| profile.sentiments.get(name));
        let entry = |tag: &&'g str| {
            let inherited = || Some(of_archetype?.iter().find(|(key, _)| key[1..] == **tag)?.1);
            self.feelings(who, name).standings.get(&Toward::Tag(tag)).or_else(inherited)
        };
        let (sum, count) = tags.iter().filter_map(entry).fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    fn key(&self, name: &str, subject: u64) -> Key<'g> {
        match (self.sentiment(name).per == Per::Tags).then(|| self.cast.tags(subject)) {
            Some(tags) if !tags.is_empty() => {
                Key { id: Id::of_tags(&Vec::from_iter(tags.iter().copied())).0, tags: Some(tags) }
            }
            _ => Key::of(subject),
        }
    }

    fn sentiment(&self, name: &str) -> &'g Sentiment {
        let Body::Sentiment(sentiment) = &self.rules.node(name).body else { panic!("{name} is no Sentiment") };
        sentiment
    }

    fn feelings(&self, who: u64, name: &str) -> &Feelings<'g> {
        &self.minds[&who].feelings[name]
    }

    fn feelings_mut(&mut self, who: u64, name: &'g str) -> &mut Feelings<'g> {
        self.mind_mut(who).feelings.entry(name).or_default()
    }
}
