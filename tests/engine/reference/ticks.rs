//! A tick: every new value from the old ones, then the events that start themselves, and then the Choices.

use super::Reference;
use affectgraph::graph::{Decay, Dynamic, EdgeKind, NodeKind};
use std::f64::consts::LN_2;

impl<'g> Reference<'g> {
    pub fn step(&mut self) {
        let (rules, everyone) = (self.rules.clone(), self.characters());
        if std::mem::take(&mut self.has_news) {
            everyone.iter().for_each(|who| self.update_labels(*who));
        }
        let before = self.clone();
        self.ticks += 1;
        for &who in &everyone {
            for (name, node) in rules.graph.nodes() {
                match (node.kind(), node.dynamic()) {
                    (_, Some(dynamic)) => self.tick_dynamic(&before, who, name, dynamic),
                    (NodeKind::Sentiment, _) => {
                        self.tick_clock(&before, who, name);
                        self.tick_feelings(&before, who, name);
                    }
                    (NodeKind::Memory, _) => self.tick_clock(&before, who, name),
                    _ => {}
                }
            }
        }
        for (name, node) in rules.graph.nodes() {
            match node.kind() {
                NodeKind::Memory => everyone.iter().for_each(|who| self.tick_memory(&before, *who, name)),
                NodeKind::Sentiment => everyone.iter().for_each(|who| self.push_feelings(&before, *who, name)),
                _ => {}
            }
        }
        everyone.iter().for_each(|who| self.update_some_labels(*who, |name| !rules.outward.contains(name)));
        self.publish(&before);
        everyone.iter().for_each(|who| self.update_some_labels(*who, |name| rules.outward.contains(name)));
        self.trigger();
        rules.choices.iter().for_each(|name| self.decide(name));
    }

    /// How many times as fast a Sentiment's or a Memory's clock runs in the next tick.
    pub fn pace(&self, who: u64, name: &str) -> f64 {
        self.rules.node(name).pace().map_or(1.0, |pace| self.value(who, pace).clamp(0.0, 1e6))
    }

    fn tick_clock(&mut self, before: &Self, who: u64, name: &'g str) {
        *self.mind_mut(who).ahead.entry(name).or_default() += (before.pace(who, name) - 1.0) * before.tick;
    }

    fn tick_dynamic(&mut self, before: &Self, who: u64, name: &'g str, node: &Dynamic) {
        let (rules, now) = (&before.rules, self.now());
        let rest = node.range.clamp(node.rest + before.weigh(who, rules.edges(name, EdgeKind::Rest)));
        let push =
            before.gained(name, before.weigh(who, rules.steady_pushes(name)), |source| before.value(who, source));
        if node.hold > 0.0 && self.notes.against(push, 0.0, 1e-4 * rules.scale(name), "a faint steady push") != 0.0 {
            self.mind_mut(who).held_until.insert(name, now + node.hold);
        }
        let free = (now - self.minds[&who].held_until.get(name).unwrap_or(&0.0)).clamp(0.0, self.tick) / self.tick;
        let pace = node.pace.as_ref().map_or(1.0, |pace| before.value(who, pace).max(0.0));
        self.notes.used("hold", free == 0.0);
        self.notes.used("pace", pace != 1.0);
        let value = moved(node.decay, before.value(who, name), rest, push, free * pace, self.tick);
        self.mind_mut(who).values.insert(name, node.range.clamp(value));
    }
}

/// A value after some seconds under a steady push, with a decay that runs `speed` times as fast as it is written.
pub fn moved(decay: Decay, value: f64, rest: f64, push: f64, speed: f64, seconds: f64) -> f64 {
    let pushed = value + push * seconds;
    match decay {
        Decay::HalfLife(half_life) if speed > 0.0 => {
            // This is s + (v − s) × 2^(−dt / h), in a form that stays exact when s is far away.
            let rate = speed * LN_2 / half_life;
            value - (rest - value + push / rate) * libm::expm1(-rate * seconds)
        }
        Decay::Linear(rate) => rest.clamp(pushed - rate * speed * seconds, pushed + rate * speed * seconds),
        _ => pushed,
    }
}
