//! Events that start themselves.

use super::{
    Event, Reference,
    reading::{Facing, Place, Reader},
};
use affectgraph::graph::Body;
use std::rc::Rc;

impl<'g> Reference<'g> {
    /// Every `when` is tested before any of them fires.
    pub(super) fn trigger(&mut self) {
        let tested = self.clone();
        for who in self.characters() {
            let aroused = tested.aroused(who);
            self.mind_mut(who).aroused = aroused.iter().copied().collect();
            for (stimulus, actor) in aroused.into_iter().filter(|it| !tested.minds[&who].aroused.contains(it)) {
                let event = Event { stimulus, intensity: 1.0, actor, target: Some(who), ..Event::default() };
                if self.allows(&event) {
                    self.notes.used(if actor.is_some() { "when among" } else { "when" }, true);
                    Rc::make_mut(&mut self.triggered).push((who, stimulus, actor));
                    self.deliver_to(&event, |participant| participant == who);
                } else {
                    self.notes.used("a refused trigger", true);
                }
            }
        }
    }

    /// Each `when` that is true, in the order of the file and then of the subjects' ids.
    fn aroused(&self, who: u64) -> Vec<(&'g str, Option<u64>)> {
        let mut aroused = Vec::new();
        for (name, node) in self.rules.graph.nodes() {
            let Body::Stimulus(stimulus) = &node.body else { continue };
            let Some(when) = &stimulus.when else { continue };
            for subject in self.subjects(who, &stimulus.among) {
                let reader = Reader { world: self, who: Some(who), facing: Facing::any(subject), place: Place::Node };
                if self.is_true(self.formula(when, &reader).unwrap()) {
                    aroused.push((name, subject));
                }
            }
        }
        aroused
    }
}
