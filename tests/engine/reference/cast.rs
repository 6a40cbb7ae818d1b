//! Who is in the world, what they are called and tagged, and who is near whom.

use super::{Mind, Reference, choices};
use affectgraph::graph::{Body, EdgeKind, NodeKind, Profile};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

#[derive(Clone, Default)]
pub struct Cast<'g> {
    /// The characters and things that are in the world.
    pub present: BTreeSet<u64>,
    pub bound: BTreeMap<&'g str, u64>,
    /// These outlive a despawn.
    looks: BTreeMap<u64, Looks<'g>>,
}

#[derive(Clone, Default)]
struct Looks<'g> {
    archetype: Option<&'g Profile>,
    /// The tags that the game has given or taken.
    tags: BTreeMap<&'g str, bool>,
}

/// A character who has been exported.
pub struct Export<'g> {
    who: u64,
    mind: Rc<Mind<'g>>,
    /// What others will see of it until the next tick.
    shown: Rc<Mind<'g>>,
    looks: Looks<'g>,
}

impl<'g> Cast<'g> {
    pub fn tags(&self, id: u64) -> BTreeSet<&'g str> {
        let Some(looks) = self.looks.get(&id) else { return BTreeSet::new() };
        let of_archetype = looks.archetype.iter().flat_map(|profile| &profile.tags).map(String::as_str);
        of_archetype.chain(looks.tags.keys().copied()).filter(|tag| looks.tags.get(tag) != Some(&false)).collect()
    }
}

impl<'g> Reference<'g> {
    pub fn spawn_thing(&mut self, id: u64, tags: &[&'g str]) {
        self.enter(id, None, tags);
        self.notice(id);
    }

    pub fn spawn(&mut self, who: u64, archetype: Option<&str>, tags: &[&'g str], values: &[(&'g str, f64)]) {
        let (rules, mut mind) = (self.rules.clone(), Mind::default());
        self.enter(who, archetype, tags);
        for (name, node) in rules.graph.nodes() {
            match &node.body {
                Body::Trait(level) | Body::Signal(level) => _ = mind.values.insert(name, level.value),
                Body::Sentiment(_) => _ = mind.feelings.insert(name, Default::default()),
                Body::Memory(_) => _ = mind.records.insert(name, Vec::new()),
                Body::Choice(_) => _ = mind.choices.insert(name, choices::State::default()),
                _ => {}
            }
        }
        mind.archetype = self.profile(archetype);
        if let Some(profile) = mind.archetype {
            mind.values.extend(profile.values.iter().map(|(name, value)| (name, *value)));
        }
        mind.values.extend(values.iter().map(|(name, value)| (*name, rules.range(name).clamp(*value))));
        self.minds.insert(who, Rc::new(mind));
        for (name, node) in rules.graph.nodes() {
            let Some(dynamic) = node.dynamic() else { continue };
            let from_traits = rules.edges(name, EdgeKind::Rest).filter(|link| rules.is(link.from, NodeKind::Trait));
            let rest = dynamic.range.clamp(dynamic.rest + self.weigh(who, from_traits));
            self.mind_mut(who).values.entry(name).or_insert(rest);
        }
        self.update_labels(who);
        self.publish_newcomer(who, self.copy(who, self));
        self.notice(who);
    }

    fn enter(&mut self, id: u64, archetype: Option<&str>, tags: &[&'g str]) {
        let looks = Looks { archetype: self.profile(archetype), tags: tags.iter().map(|tag| (*tag, true)).collect() };
        self.cast_mut().looks.insert(id, looks);
        self.cast_mut().present.insert(id);
    }

    pub fn despawn(&mut self, id: u64) {
        self.cast_mut().present.remove(&id);
        self.minds.remove(&id);
        self.withdraw(id);
        for who in self.characters() {
            if self.mind_mut(who).near.remove(&id).is_some() {
                self.update_labels(who);
            }
        }
        self.notice(id);
    }

    pub fn export(&self, who: u64) -> Export<'g> {
        Export {
            who,
            mind: self.minds[&who].clone(),
            shown: self.copy(who, self),
            looks: self.cast.looks[&who].clone(),
        }
    }

    /// No time may have passed since the export. A thing with the same id gives up its place.
    pub fn import(&mut self, Export { who, mind, shown, looks }: Export<'g>) {
        self.notes.used("a stand-in", self.is_present(who));
        self.cast_mut().present.insert(who);
        self.cast_mut().looks.insert(who, looks);
        self.minds.insert(who, mind);
        self.publish_newcomer(who, shown);
        self.notice(who);
    }

    pub fn forget(&mut self, id: u64) {
        if !self.is_present(id) {
            self.cast_mut().looks.remove(&id);
        }
        for who in self.characters() {
            let mind = self.mind_mut(who);
            mind.feelings.values_mut().for_each(|feelings| feelings.forget(id));
            mind.records.values_mut().for_each(|records| records.retain(|record| record.subject != Some(id)));
            self.update_labels(who);
        }
    }

    pub fn bind(&mut self, name: &'g str, subject: Option<u64>) {
        self.cast_mut().bound.remove(name);
        self.cast_mut().bound.extend(subject.map(|id| (name, id)));
        self.characters().into_iter().for_each(|who| self.update_labels(who));
    }

    pub fn set_tag(&mut self, id: u64, tag: &'g str, has: bool) {
        self.notes.used(if has { "a tag given" } else { "a tag taken" }, self.cast.tags(id).contains(tag) != has);
        self.cast_mut().looks.entry(id).or_default().tags.insert(tag, has);
        self.notice(id);
    }

    pub fn set_archetype(&mut self, who: u64, archetype: Option<&str>) {
        let archetype = self.profile(archetype);
        if archetype.map(std::ptr::from_ref) == self.minds[&who].archetype.map(std::ptr::from_ref) {
            return;
        }
        self.notes.used("another archetype", true);
        self.mind_mut(who).archetype = archetype;
        let looks = self.cast_mut().looks.entry(who).or_default();
        looks.archetype = archetype;
        looks.tags.retain(|_, has| *has);
        self.notice(who);
    }

    pub fn set_nearness(&mut self, who: u64, subject: u64, nearness: f64) {
        let near = &mut self.mind_mut(who).near;
        near.insert(subject, nearness);
        near.retain(|_, nearness| *nearness > 0.0);
        self.update_labels(who);
    }

    /// The world with one more subject, who is away and of whom only the tags are known.
    pub(super) fn with_stranger(&self, id: u64, tags: &BTreeSet<&'g str>) -> Self {
        let (mut world, tags) = (self.clone(), tags.iter().map(|tag| (*tag, true)).collect());
        world.cast_mut().looks.insert(id, Looks { archetype: None, tags });
        world
    }

    pub fn is_present(&self, id: u64) -> bool {
        self.cast.present.contains(&id)
    }

    /// Whether a character's totals follow a subject's tags and presence at once, or may wait for the next tick.
    pub fn is_aware_of(&self, who: u64, id: u64) -> bool {
        who == id || self.nearness(who, Some(id)) > 0.0 || self.cast.bound.values().any(|bound| *bound == id)
    }

    pub(super) fn nearness(&self, who: u64, subject: Option<u64>) -> f64 {
        subject.and_then(|subject| self.minds[&who].near.get(&subject).copied()).unwrap_or(0.0)
    }

    fn notice(&mut self, id: u64) {
        self.has_news = true;
        for who in self.characters() {
            if self.is_aware_of(who, id) {
                self.update_labels(who);
            }
        }
    }

    fn profile(&self, archetype: Option<&str>) -> Option<&'g Profile> {
        archetype.map(|name| &self.rules.graph.archetypes.get(name).unwrap().profile)
    }

    fn cast_mut(&mut self) -> &mut Cast<'g> {
        Rc::make_mut(&mut self.cast)
    }
}
