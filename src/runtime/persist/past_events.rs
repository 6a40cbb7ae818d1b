//! Saves and loads the events that records and notices refer to.

use super::{Matching, Saver};
use crate::{
    Id, Program,
    compile::Limits,
    runtime::{
        History, KeptEvent, Mind, NO_EVENT, Notice, place_of,
        stored::{Given, Sort, StoredHistory, StoredPastEvent},
    },
};
use rustc_hash::FxHashSet;

impl Saver<'_> {
    /// The events that some characters remember or know of. A whole world also keeps those of its notices.
    pub(super) fn save_history(&self, rows: &[usize], is_whole: bool) -> StoredHistory {
        let (roster, history) = (&self.population.roster, &self.population.roster.history);
        let minds = || rows.iter().map(|row| &self.population.crowd.minds[*row]);
        let shown = minds().filter(|_| is_whole).filter_map(|mind| roster.public.mind(place_of(mind.key)));
        let slots: FxHashSet<u32> =
            minds().chain(shown).flat_map(|mind: &Mind| &mind.records).map(|record| record.event).collect();
        let mut events: Vec<&KeptEvent> = slots.into_iter().filter_map(|slot| history.get(slot)).collect();
        if is_whole {
            let noticed = self.outbox.notices.iter().filter_map(Notice::event);
            events.extend(noticed.filter_map(|event| history.get(history.slot_of(event.id))));
            events.extend(history.iter().filter(|event| !event.known_to.is_empty()));
        } else if self.env.plan().retells {
            // One who did not believe it has no record, and must still not hear it again.
            let ids: FxHashSet<Id> = minds().map(|mind| mind.id).collect();
            events.extend(history.iter().filter(|event| event.known_to.iter().any(|(id, _)| ids.contains(id))));
        }
        events.sort_unstable_by_key(|event| event.id);
        events.dedup_by_key(|event| event.id);
        let raw = |id: Option<Id>| id.map(|id| id.0);
        let stored = |event: &KeptEvent| StoredPastEvent {
            id: event.id,
            stimulus: event.stimulus.map(|node| node.raw()),
            actor: raw(event.actor),
            target: raw(event.target),
            intensity: event.intensity,
            note: event.note,
            details: event.details.clone(),
            known_to: event.known_to.iter().map(|(id, teller)| (id.0, raw(*teller))).collect(),
        };
        StoredHistory {
            details: self.env.plan().details.names().map(str::to_owned).collect(),
            events: events.into_iter().map(stored).collect(),
            chain: history.chain,
            notice_chain: history.notice_chain,
            until_sweep: history.until_sweep,
        }
    }
}

impl History {
    /// Takes in saved events: in the place of its own, or beside them. Of one that it has, it learns who else knows.
    pub(super) fn load(&mut self, stored: &StoredHistory, is_replacing: bool, matching: &Matching, program: &Program) {
        if is_replacing {
            *self = Self::default();
            (self.chain, self.notice_chain) = (stored.chain, stored.notice_chain);
            self.until_sweep = stored.until_sweep.clamp(i32::MIN.into(), i32::MAX.into());
        } else if !stored.events.is_empty() {
            // This world's next events must not get the ids that the other world gave to its own.
            self.advance_chain([stored.chain, 0]);
            self.until_sweep -= stored.events.len() as i64;
        }
        let details: Vec<_> = stored.details.iter().map(|name| program.plan().details.position(name)).collect();
        let detail = |(index, given): &(u32, Given)| {
            let given = if let Given::Number(number) = *given {
                Given::Number(Limits::WIDEST.sanitize(number))
            } else {
                *given
            };
            Some(((*details.get(*index as usize)?)? as u32, given))
        };
        for saved in stored.events.iter().filter(|event| event.id != 0) {
            if self.slot_of(saved.id) == NO_EVENT {
                let (_, event) = self.add(saved.id);
                event.stimulus = saved.stimulus.and_then(|node| matching.node(node, Sort::Stimulus));
                (event.actor, event.target) = (saved.actor.map(Id), saved.target.map(Id));
                (event.intensity, event.note) = (Limits::WIDEST.sanitize(saved.intensity), saved.note);
                event.details.extend(saved.details.iter().filter_map(detail));
            }
            let Some(KeptEvent { known_to, .. }) = self.get_mut(self.slot_of(saved.id)) else { continue };
            known_to.extend(saved.known_to.iter().map(|(id, teller)| (Id(*id), teller.map(Id))));
            known_to.sort_by_key(|(id, _)| *id);
            known_to.dedup_by_key(|(id, _)| *id);
        }
    }
}
