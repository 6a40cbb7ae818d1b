//! The conditions of a Stimulus.

use super::{Event, Reference, formulas::Scope, syntax::Read};
use affectgraph::graph::Body;

struct Parties<'r, 'g>(&'r Reference<'g>, &'r Event<'g>);

impl Parties<'_, '_> {
    /// Whose mind is read, and the other party. A thing's mind is unknown, as is that of someone who is missing.
    fn sides(&self, read: Read) -> Option<(u64, Option<u64>)> {
        let Event { actor, target, .. } = *self.1;
        let (who, other) = if read.owner == Some("target") { (target, actor) } else { (actor, target) };
        let who = who.filter(|who| self.0.minds.contains_key(who));
        self.0.notes.used("an unknown", who.is_none());
        Some((who?, other))
    }
}

impl Scope for Parties<'_, '_> {
    fn number(&self, read: Read) -> Option<f64> {
        self.sides(read).map(|(who, other)| self.0.value_facing(who, read.name, other))
    }

    fn state(&self, read: Read) -> Option<Option<&str>> {
        self.sides(read).map(|(who, _)| Some(self.0.state(who, read.name)))
    }
}

impl<'g> Reference<'g> {
    pub fn allows(&self, event: &Event<'g>) -> bool {
        let Body::Stimulus(stimulus) = &self.rules.node(event.stimulus).body else { panic!("it is no Stimulus") };
        let mut results =
            stimulus.requires.iter().map(|condition| self.formula(&condition.that, &Parties(self, event)));
        let is_allowed = results.all(|result| result.is_none_or(|result| self.is_true(result)));
        self.notes.used("a refusal", !is_allowed);
        is_allowed
    }
}
