//! Who is in the world, and who is near whom.

use super::{Mind, Reference, Toward, choices};
use affectgraph::graph::{Body, EdgeKind, NodeKind, Profile};

impl<'g> Reference<'g> {
    pub fn spawn_thing(&mut self, id: u64, tags: &[&'g str]) {
        self.present.insert(id);
        self.tags.insert(id, tags.iter().copied().collect());
    }

    pub fn spawn(&mut self, who: u64, archetype: Option<&str>, tags: &[&'g str], values: &[(&'g str, f64)]) {
        let (rules, mut mind) = (self.rules.clone(), Mind::default());
        let profile: Option<&'g Profile> = archetype.map(|name| &rules.graph.archetypes.get(name).unwrap().profile);
        self.spawn_thing(who, tags);
        for (name, node) in rules.graph.nodes() {
            match &node.body {
                Body::Trait(level) | Body::Signal(level) => _ = mind.values.insert(name, level.value),
                Body::Sentiment(_) => _ = mind.feelings.insert(name, Default::default()),
                Body::Memory(_) => _ = mind.records.insert(name, Vec::new()),
                Body::Choice(_) => _ = mind.choices.insert(name, choices::State::default()),
                _ => {}
            }
        }
        if let Some(profile) = profile {
            self.tags.entry(who).or_default().extend(profile.tags.iter().map(String::as_str));
            mind.values.extend(profile.values.iter().map(|(name, value)| (name, *value)));
            for (sentiment, standings) in profile.sentiments.iter() {
                let standings = standings.iter().map(|(tag, standing)| (Toward::Tag(&tag[1..]), *standing));
                mind.feelings.entry(sentiment).or_default().standings.extend(standings);
            }
        }
        mind.values.extend(values.iter().map(|(name, value)| (*name, rules.range(name).clamp(*value))));
        self.minds.insert(who, mind);
        for (name, node) in rules.graph.nodes() {
            let Some(dynamic) = node.dynamic() else { continue };
            let from_traits = rules.edges(name, EdgeKind::Rest).filter(|link| rules.is(link.from, NodeKind::Trait));
            let rest = dynamic.range.clamp(dynamic.rest + self.weigh(who, from_traits));
            self.mind_mut(who).values.entry(name).or_insert(rest);
        }
        self.update_labels(who);
    }

    pub fn despawn(&mut self, id: u64) {
        self.present.remove(&id);
        self.minds.remove(&id);
        for who in self.characters() {
            self.set_nearness(who, id, 0.0);
        }
    }

    pub fn forget(&mut self, id: u64) {
        if !self.present.contains(&id) {
            self.tags.remove(&id);
        }
        for who in self.characters() {
            let mind = self.mind_mut(who);
            mind.feelings.values_mut().for_each(|feelings| feelings.forget(id));
            mind.records.values_mut().for_each(|records| records.retain(|record| record.subject != Some(id)));
            self.update_labels(who);
        }
    }

    pub fn set_nearness(&mut self, who: u64, subject: u64, nearness: f64) {
        let near = &mut self.mind_mut(who).near;
        near.insert(subject, nearness);
        near.retain(|_, nearness| *nearness > 0.0);
        self.update_labels(who);
    }

    pub(super) fn nearness(&self, who: u64, subject: Option<u64>) -> f64 {
        subject.and_then(|subject| self.minds[&who].near.get(&subject).copied()).unwrap_or(0.0)
    }
}
