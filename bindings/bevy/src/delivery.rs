//! Takes each event to the worlds of its participants.

use crate::{Affect, Minds, Refused, Subject, messages::Detail, roster::Roster};
use affectgraph::{DetailId, DetailValue, Error, Event, Handle, Outcome, Program, World, graph::Body};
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
            match <[Local; 1]>::try_from(minds.localise(affect)) {
                Ok([local]) => batch.push((affect, local)),
                Err(locals) => {
                    refused.write_batch(minds.send_batch(&take(&mut batch)));
                    refused.write_batch(minds.send(affect, locals));
                }
            }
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
    refused.write_batch(minds.send_batch(&batch));
}

/// An event in one world's terms.
struct Local {
    crowd: usize,
    event: Event<'static>,
    witnesses: Vec<Handle>,
    details: Vec<(DetailId, DetailValue)>,
}

impl Local {
    fn whole(&self) -> Event<'_> {
        self.event.witnesses(&self.witnesses).details(&self.details)
    }
}

impl Minds {
    /// Sends events that each lie within one world.
    fn send_batch(&mut self, batch: &[(&Affect, Local)]) -> Vec<Refused> {
        let mut outcomes = vec![None; batch.len()];
        for (index, crowd) in self.crowds.0.iter_mut().enumerate() {
            let Some(world) = &mut crowd.world else { continue };
            let places = (0..batch.len()).filter(|place| batch[*place].1.crowd == index);
            match world.send_batch(places.clone().map(|place| batch[place].1.whole())) {
                Ok(sent) => places.zip(sent).for_each(|(place, outcome)| outcomes[place] = Some(*outcome)),
                // A faulty event must not hold back the others.
                Err(_) => places.for_each(|place| {
                    outcomes[place] = self.complaints.check(&crowd.name, world.send(batch[place].1.whole()))
                }),
            }
        }
        batch
            .iter()
            .zip(outcomes)
            .filter_map(|((affect, local), outcome)| self.refusal(affect, local, outcome?))
            .collect()
    }

    fn refusal(&self, affect: &Affect, local: &Local, outcome: Outcome) -> Option<Refused> {
        let world = self.crowds.0[local.crowd].world.as_ref().filter(|_| !outcome.is_allowed())?;
        let reason = world.condition(world.program().stimulus(&affect.stimulus).ok()?, outcome)?.explanation();
        let [actor, target] = [affect.actor, affect.target].map(|party| self.roster.entity(party?));
        Some(Refused { stimulus: affect.stimulus.clone(), actor, target, reason })
    }

    /// Sends an event that crosses worlds.
    fn send(&mut self, affect: &Affect, mut locals: Vec<Local>) -> Option<Refused> {
        // Each world sees only its own minds, so any of them may refuse for all. That one is still told, for its recording.
        let refuses = |local: &Local| {
            let world = self.crowds.0[local.crowd].world.as_ref();
            world.is_some_and(|world| {
                matches!(world.allows(local.event.details(&local.details)), Ok(Outcome::Refused(_)))
            })
        };
        if let Some(index) = locals.iter().position(refuses) {
            locals = vec![locals.swap_remove(index)];
        }
        locals.iter().find_map(|local| {
            let crowd = &mut self.crowds.0[local.crowd];
            let outcome = self.complaints.check(&crowd.name, crowd.world.as_mut()?.send(local.whole()))?;
            self.refusal(affect, local, outcome)
        })
    }

    /// A name is a mistake only if no graph has it, since graphs may care about different things.
    fn localise(&self, affect: &Affect) -> Vec<Local> {
        let Self { crowds, roster, complaints, .. } = self;
        let stimulus = &*affect.stimulus;
        if affect.actor.iter().chain(&affect.target).any(|party| roster.id(*party).is_none()) {
            complaints
                .log(format_args!("the actor or target of \"{stimulus}\" has no Mind or Thing, so it is left out"));
        }
        let programs = || crowds.0.iter().filter_map(|crowd| Some(crowd.world.as_ref()?.program()));
        let all_loaded = crowds.0.iter().all(|crowd| crowd.world.is_some());
        let mut locals = Vec::new();
        for (index, crowd) in crowds.0.iter().enumerate() {
            let Some(world) = &crowd.world else { continue };
            let lives_here = |party| match roster.entity(party) {
                Some(entity) => roster.members.get(&entity).is_some_and(|it| it.graph() == Some(crowd.graph.id())),
                // A saved character may have no entity yet.
                None => roster.id(party).and_then(|id| world.handle(id)).is_some_and(|it| world.index_of(it).is_ok()),
            };
            if !affect.participants().any(lives_here) {
                continue;
            }
            let has_it = |program: &Program| {
                program.graph().node(stimulus).is_some_and(|node| matches!(node.body, Body::Stimulus(_)))
            };
            if !has_it(world.program()) && (!all_loaded || programs().any(has_it)) {
                continue;
            }
            locals.extend(complaints.check(&crowd.name, translate(affect, roster, index, world)));
            for (detail, _) in &affect.details {
                if all_loaded && has_it(world.program()) && !programs().any(|it| declares(it, stimulus, detail)) {
                    complaints.log(format_args!(
                        "{}: \"{stimulus}\" has no detail \"{detail}\"; check its `details`",
                        crowd.name
                    ));
                }
            }
        }
        locals
    }
}

fn translate(affect: &Affect, roster: &Roster, crowd: usize, world: &World) -> Result<Local, Error> {
    let (program, handle) = (world.program(), |entity| roster.handle(entity, world));
    let event = Event::new(program.stimulus(&affect.stimulus)?).intensity(affect.intensity).note(affect.note);
    let id_of = |subject| match subject {
        Subject::Entity(entity) => handle(entity).map(Handle::id),
        Subject::Id(id) => Some(id),
    };
    let event = affect.actor.and_then(id_of).map_or(event, |actor| event.actor_id(actor));
    let event = affect.target.and_then(id_of).map_or(event, |target| event.target_id(target));
    let mut witnesses: Vec<Handle> = affect.witnesses.iter().copied().filter_map(handle).collect();
    witnesses.sort_unstable_by_key(|witness| witness.id());
    let mut details = Vec::new();
    for (name, detail) in affect.details.iter().filter(|(name, _)| declares(program, &affect.stimulus, name)) {
        let (id, value) = (
            program.detail(name)?,
            match *detail {
                Detail::Subject(subject) => id_of(subject).map(DetailValue::from),
                Detail::Number(number) => Some(number.into()),
            },
        );
        details.extend(value.map(|value| (id, value)));
    }
    Ok(Local { crowd, event, witnesses, details })
}

pub(crate) fn declares(program: &Program, stimulus: &str, detail: &str) -> bool {
    let body = program.graph().node(stimulus).map(|node| &node.body);
    matches!(body, Some(Body::Stimulus(fields)) if fields.details.get(detail).is_some())
}
