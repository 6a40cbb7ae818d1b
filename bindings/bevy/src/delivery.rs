//! Puts each event in the library's terms, once the graphs of its participants have loaded.

use crate::{Affect, Minds, Refused, messages::Detail, roster::Roster};
use affectgraph::{DetailValue, Id, Refusal, SharedEvent, graph::Body};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use std::{collections::VecDeque, mem::take};

/// How many events may wait, so that a graph that never loads does not fill the memory.
const WAITING: usize = 1_000_000;

/// The events of which a participant's graph has not loaded.
#[derive(Default)]
pub(crate) struct Waiting {
    affects: VecDeque<Affect>,
    /// Everyone in them. A thing among these is kept until they are felt.
    pub named: EntityHashSet,
}

pub(crate) fn deliver(
    mut minds: ResMut<Minds>,
    mut affects: MessageReader<Affect>,
    mut refused: MessageWriter<Refused>,
) {
    let earlier = if take(&mut minds.roster.wait_ended) { take(&mut minds.waiting).affects } else { VecDeque::new() };
    let mut batch = Vec::new();
    for affect in earlier.iter().chain(affects.read()) {
        let everyone = || affect.participants().chain(affect.subjects());
        if !everyone().any(|subject| minds.roster.waits(subject)) {
            batch.extend(minds.translate_affect(affect));
            continue;
        }
        if minds.waiting.affects.len() == WAITING {
            minds.waiting.affects.pop_front();
            minds
                .complaints
                .log(format_args!("over {WAITING} events wait for a graph to load, so the oldest are dropped"));
        }
        let Minds { waiting, roster, .. } = &mut *minds;
        waiting.named.extend(everyone().filter_map(|subject| roster.entity(subject)));
        waiting.affects.push_back(affect.clone());
    }
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    let results = crowds.together().send_batch(batch.iter().map(Translated::event));
    for (Translated { affect, .. }, result) in batch.iter().zip(results) {
        let refusal = complaints.check(format_args!("{:?} is not felt", affect.stimulus), result).flatten();
        refused.write_batch(refusal.map(|refusal| roster.refused(refusal)));
    }
}

/// An [`Affect`] with ids for its entities.
struct Translated<'a> {
    affect: &'a Affect,
    parties: [Option<Id>; 2],
    witnesses: Vec<Id>,
    details: Vec<(&'a str, DetailValue)>,
}

impl Translated<'_> {
    fn event(&self) -> SharedEvent<'_> {
        let (Affect { stimulus, intensity, note, .. }, [actor, target]) = (self.affect, self.parties);
        let event = SharedEvent::new(stimulus).intensity(*intensity).note(*note).actor(actor).target(target);
        event.witnesses(&self.witnesses).details(&self.details)
    }
}

impl Roster {
    pub fn refused(&self, Refusal { stimulus, actor, target, reason, .. }: Refusal) -> Refused {
        let [actor, target] = [actor, target].map(|party| self.entities.get(&party?).copied());
        Refused { stimulus: stimulus.into(), actor, target, reason }
    }
}

impl Minds {
    /// A name that no graph has is no mistake while some graph is still loading.
    fn translate_affect<'a>(&self, affect: &'a Affect) -> Option<Translated<'a>> {
        let (Self { crowds, roster, complaints, .. }, stimulus) = (self, &*affect.stimulus);
        if affect.actor.iter().chain(&affect.target).any(|party| roster.id(*party).is_none()) {
            complaints
                .log(format_args!("the actor or target of \"{stimulus}\" has no Mind or Thing, so it is left out"));
        }
        let all_loaded = crowds.0.iter().all(|crowd| crowd.world.is_some());
        let declared = self.worlds().filter_map(|(_, world)| match &world.program().graph().node(stimulus)?.body {
            Body::Stimulus(fields) => Some(&fields.details),
            _ => None,
        });
        let is_known = declared.clone().next().is_some();
        if !is_known && (!all_loaded || crowds.0.is_empty()) {
            return None;
        }
        let mut details = Vec::new();
        for (name, detail) in &affect.details {
            if declared.clone().any(|details| details.get(name).is_some()) {
                let value = match *detail {
                    Detail::Subject(subject) => roster.id(subject).map(DetailValue::from),
                    Detail::Number(number) => Some(number.into()),
                };
                details.extend(value.map(|value| (&**name, value)));
            } else if all_loaded && is_known {
                complaints.log(format_args!("\"{stimulus}\" has no detail \"{name}\"; check its `details`"));
            }
        }
        let mut witnesses: Vec<Id> = affect.witnesses.iter().filter_map(|entity| self.id(*entity)).collect();
        witnesses.sort_unstable();
        let parties = [affect.actor, affect.target].map(|party| roster.id(party?));
        Some(Translated { affect, parties, witnesses, details })
    }
}
