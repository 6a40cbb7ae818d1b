//! The conditions of a Stimulus.

use super::{
    Event, Reference,
    reading::{Facing, Place, Reader},
};
use affectgraph::graph::Body;

impl<'g> Reference<'g> {
    pub fn allows(&self, event: &Event<'g>) -> bool {
        let Body::Stimulus(stimulus) = &self.rules.node(event.stimulus).body else { panic!("it is no Stimulus") };
        let (facing, place) = (Facing::Subject(event.target), Place::Condition(event));
        let reader = Reader { world: self, who: event.actor, facing, place };
        let mut results = stimulus.requires.iter().map(|condition| self.formula(&condition.that, &reader));
        let is_allowed = results.all(|result| result.is_none_or(|result| self.is_true(result)));
        self.notes.used("a refusal", !is_allowed);
        is_allowed
    }
}
