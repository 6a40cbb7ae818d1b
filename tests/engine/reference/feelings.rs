//! Sentiments: standings, and what is learned.

use super::{Reference, ticks::moved};
use affectgraph::{
    Id,
    graph::{Body, NodeKind, Over, Per, Sentiment},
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
    held_until: f64,
}

/// One Sentiment of one character.
#[derive(Clone, Default)]
pub struct Feelings<'g> {
    pub standings: BTreeMap<Toward<'g>, f64>,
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

    fn standing_by_tags(&self, tags: &BTreeSet<&'g str>) -> f64 {
        let entries = || tags.iter().filter_map(|tag| self.standings.get(&Toward::Tag(tag)));
        entries().sum::<f64>() / entries().count().max(1) as f64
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
        self.rules.range(name).clamp(self.standing(who, name, subject) + learned.amount)
    }

    pub(super) fn sum_of_feelings(&self, who: u64, name: &str) -> f64 {
        let (sentiment, feelings) = (self.sentiment(name), self.feelings(who, name));
        if sentiment.over == Over::Near {
            return self.minds[&who].near.iter().map(|(id, nearness)| nearness * self.feeling(who, name, *id)).sum();
        }
        let toward = |key: &Key<'g>| match &key.tags {
            None => self.feeling(who, name, key.id),
            Some(tags) => sentiment.range.clamp(feelings.standing_by_tags(tags) + feelings.learned(key).amount),
        };
        let sum = self.known(who, name).iter().map(toward).sum();
        self.notes.used("over All", sum != 0.0);
        sum
    }

    /// Whether the subject was learned about or has a standing by name.
    pub(super) fn has_feeling_about(&self, who: u64, name: &str, subject: u64) -> bool {
        self.known(who, name).contains(&Key::of(subject))
    }

    /// An event makes a feeling this.
    pub(super) fn set_feeling(&mut self, who: u64, name: &'g str, subject: u64, feeling: f64) {
        let key = self.key(name, subject);
        self.notes.used("per Tags", key.tags.is_some());
        let amount = match key.tags {
            None => feeling - self.standing(who, name, subject),
            Some(_) => self.feelings(who, name).learned(&key).amount + feeling - self.feeling(who, name, subject),
        };
        self.learn(who, name, key, amount);
    }

    /// Moves the learned parts through the tick that has just ended, with the steady push from before it.
    pub(super) fn tick_feelings(&mut self, before: &Self, who: u64, name: &'g str) {
        let (sentiment, old) = (self.sentiment(name), before.feelings(who, name));
        let (start, tick) = (before.now(), self.tick);
        for learned in self.feelings_mut(who, name).learned.values_mut() {
            let free = (start + tick - learned.held_until).clamp(0.0, tick);
            learned.amount = moved(sentiment.decay, learned.amount, 0.0, 0.0, free / tick, tick);
            if learned.amount != 0.0 && learned.amount.abs() <= 1e-7 * learned.pushed_to.abs() {
                learned.amount = before.notes.either(learned.amount, 0.0, "a feeling has faded past what f32 can add");
            }
        }
        self.notes.used("a held feeling", old.learned.values().any(|learned| learned.held_until > start));
    }

    /// Moves the learned parts that have a steady push through the same tick, in place of their fading alone.
    pub(super) fn push_feelings(&mut self, before: &Self, who: u64, name: &'g str) {
        let sentiment = self.sentiment(name);
        let steady = before.weigh(who, before.rules.steady_pushes(name));
        let mut shares: BTreeMap<Key, Vec<(u64, f64)>> = BTreeMap::new();
        for (&subject, nearness) in &before.minds[&who].near {
            let push = self.gained(name, steady * nearness, |source| match self.rules.node(source).kind() {
                NodeKind::Sentiment => self.feeling(who, source, subject),
                _ => self.value_midway(before, who, source),
            });
            shares.entry(self.key(name, subject)).or_default().push((subject, push));
        }
        for (key, pushes) in shares {
            let (push, speed) = (pushes.iter().map(|(_, push)| push).sum(), f64::from(sentiment.hold == 0.0));
            if self.notes.against(push, 0.0, 1e-6 * self.rules.scale(name), "a faint steady push") == 0.0 {
                continue;
            }
            self.notes.used("a steady feeling", true);
            let standings = pushes.iter().map(|(subject, _)| self.standing(who, name, *subject));
            let low = sentiment.range.low - standings.clone().fold(f64::MIN, f64::max);
            let high = sentiment.range.high - standings.fold(f64::MAX, f64::min);
            // It may have been forgotten just now, to make room.
            let is_kept = self.feelings(who, name).learned.contains_key(&key);
            let old = if is_kept { before.feelings(who, name).learned(&key).amount } else { 0.0 };
            // A shared part keeps what lies beyond the range for these subjects, since others may feel it.
            let old = if key.tags.is_none() { old.clamp(low, high) } else { old };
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
        let held_until = self.now() + sentiment.hold;
        self.feelings_mut(who, name).learned.insert(key, Learned { amount, pushed_to: amount, held_until });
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

    fn standing(&self, who: u64, name: &str, subject: u64) -> f64 {
        let feelings = self.feelings(who, name);
        let by_tags = || self.tags.get(&subject).map_or(0.0, |tags| feelings.standing_by_tags(tags));
        feelings.standings.get(&Toward::Subject(subject)).copied().unwrap_or_else(by_tags)
    }

    fn key(&self, name: &str, subject: u64) -> Key<'g> {
        match self.tags.get(&subject) {
            Some(tags) if self.sentiment(name).per == Per::Tags && !tags.is_empty() => {
                Key { id: Id::of_tags(&Vec::from_iter(tags.iter().copied())).0, tags: Some(tags.clone()) }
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
