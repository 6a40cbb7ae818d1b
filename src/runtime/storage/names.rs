//! The names by which tools and lines show subjects. Lines go on naming the dead for as long as anyone thinks of them.

use super::{Mind, Population};
use crate::{
    Id,
    runtime::{Environment, stored::Given},
};
use rustc_hash::FxHashSet;

/// So that a small world never sweeps.
const SPARE: usize = 4096;

impl Population {
    pub(super) fn retire_name(&mut self, id: Id, env: &Environment) {
        let roster = &mut self.roster;
        if env.plan().lines.is_empty() {
            roster.names.remove(&id);
        } else if roster.names.contains_key(&id) {
            roster.retired_names.insert(id);
            // A sweep visits every mind, so it waits for as many departures.
            if roster.retired_names.len() >= 2 * roster.retired_in_use + self.crowd.minds.len() + SPARE {
                self.sweep_names();
            }
        }
    }

    #[cold]
    fn sweep_names(&mut self) {
        let roster = &mut self.roster;
        let mut unused = std::mem::take(&mut roster.retired_names);
        unused.retain(|id| !roster.keys.contains_key(id));
        let in_minds = self.crowd.minds.iter().flat_map(Mind::mentioned);
        let in_events = roster.history.iter().flat_map(|event| {
            let details = event.details.iter().filter_map(|(_, given)| match given {
                Given::Subject(id) => Some(Id(*id)),
                _ => None,
            });
            let tellers = event.known_to.iter().filter_map(|(_, teller)| *teller);
            event.actor.into_iter().chain(event.target).chain(details).chain(tellers)
        });
        let bound = roster.named.iter().filter_map(|binding| binding.subject);
        let used: FxHashSet<Id> = in_minds.chain(in_events).chain(bound).filter(|id| unused.remove(id)).collect();
        unused.iter().for_each(|id| _ = roster.names.remove(id));
        (roster.retired_in_use, roster.retired_names) = (used.len(), used);
    }
}
