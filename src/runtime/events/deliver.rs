//! Takes an allowed event to each participant: the target, then the actor, then each witness.

use super::{Backlog, Event, Participant, Parties, ResolvedEvent};
use crate::{
    compile::{Code, Input, MindsRead, Plan, Whom},
    graph::Role,
    runtime::{
        BlockRange, Character, Context, Crowd, Environment, Handle, Observed, Population, Refresh, Scratch, fetch,
        place_of,
    },
};

/// It leaves the feeling of it to the backlog, if that is open.
#[inline]
pub(crate) fn deliver(
    (event, parties, resolved): (&Event, &Parties, &ResolvedEvent),
    Population { roster, crowd, .. }: &mut Population,
    env: &Environment,
    backlog: &mut Backlog,
    scratch: &mut Scratch,
) {
    if scratch.observed.is_some() && !event.is_the_games() {
        observe_performance(event, resolved, scratch);
    }
    if let Some(hearsay) = event.hearsay
        && let Some(kept) = roster.history.get_mut(resolved.kept)
    {
        event.witnesses.iter().for_each(|listener| kept.tell(listener.id(), Some(hearsay.teller)));
        roster.history.until_sweep -= 1;
    }
    let context = &env.context(roster);
    let stimulus = &context.plan.stimuli[resolved.stimulus];
    let has_part = |role: Role| !stimulus.passes[role as usize].is_empty() || stimulus.is_random || roster.has_news;
    let mut deliver_to = |participant: Participant, role, scratch: &mut Scratch| {
        scratch.observe(|| Observed::Turn(participant.row.and(participant.reference).map(|it| it.id), role));
        match participant.row.filter(|_| has_part(role)) {
            Some(row) if backlog.is_open => backlog.add_part(row, role),
            Some(row) => crowd.character(row).take_part(resolved, role, context, scratch),
            None => {}
        }
    };
    deliver_to(if event.hearsay.is_some() { Participant::default() } else { parties.target }, Role::Target, scratch);
    if !event.is_triggered && event.hearsay.is_none() {
        deliver_to(parties.actor, Role::Actor, scratch);
    }
    if event.witnesses.is_empty() {
        return;
    }
    scratch.witnessed.resize(roster.subjects.capacity() / 64 + 1, 0);
    for witness in
        event.witnesses.iter().filter(|witness| event.actor != Some(**witness) && event.target != Some(**witness))
    {
        let (seen, bit) = (&mut scratch.witnessed[place_of(witness.key) / 64], 1 << (place_of(witness.key) % 64));
        if std::mem::replace(seen, *seen | bit) & bit == 0 {
            deliver_to(Participant::of(&roster.subjects[witness.key]), Role::Witness, scratch);
        }
    }
    event.witnesses.iter().for_each(|witness| scratch.witnessed[place_of(witness.key) / 64] = 0);
}

#[cold]
fn observe_performance(event: &Event, resolved: &ResolvedEvent, scratch: &mut Scratch) {
    scratch.observe(|| Observed::Performed {
        stimulus: resolved.node,
        actor: event.actor.map(Handle::id),
        target: event.target.map(Handle::id),
        witnesses: event.witnesses.iter().map(|handle| handle.id()).collect(),
        details: event.details.to_vec(),
        triggered: event.is_triggered,
        teller: event.hearsay.map(|hearsay| hearsay.teller),
    });
}

impl Character<'_> {
    #[inline(always)]
    pub(super) fn take_part(&mut self, resolved: &ResolvedEvent, role: Role, context: &Context, scratch: &mut Scratch) {
        if context.roster.has_news {
            self.follow_tags(context, scratch);
            self.refresh(Refresh::Write(context.plan.subject_changes), context, scratch);
        }
        self.feel(resolved, role, context, scratch);
        if context.plan.stimuli[resolved.stimulus].is_random {
            self.mind.extras_mut().draws += 1;
        }
    }
}

/// Asks the cache for what an event will read and write in its two parties, so that it waits for all of it at once.
pub(crate) fn prefetch_parties(parties: &Parties, crowd: &mut Crowd, env: &Environment) {
    let (stimulus, blocks) = (&env.plan().stimuli[parties.stimulus], BlockRange::of(crowd));
    let part = |party: Participant, role: Role| {
        party
            .row
            .filter(|_| !stimulus.passes[role as usize].is_empty())
            .map(|row| (row, &stimulus.footprints[role as usize]))
    };
    let parts = [part(parties.target, Role::Target), part(parties.actor, Role::Actor)];
    parts.iter().flatten().for_each(|(row, footprint)| blocks.fetch(*row, &footprint.slots));
    if !env.plan().relations.is_empty() {
        parts.iter().flatten().for_each(|(row, footprint)| blocks.mind(*row).fetch_footprint(footprint, &env.tape));
    }
}

impl Parties {
    /// Asks the cache for the minds that are read before anyone feels the event.
    #[inline]
    pub fn fetch_for_conditions(&self, crowd: &Crowd, plan: &Plan) {
        let stimulus = &plan.stimuli[self.stimulus];
        if stimulus.reads != MindsRead::Nobody {
            let judged = stimulus.conditions.iter().flat_map(Code::inputs);
            for input in judged.chain(stimulus.foreign.iter().map(|index| Input::Foreign(*index))) {
                let (party, what) = match input {
                    Input::Foreign(index) if plan.foreign[index as usize].whose == Whom::Actor => {
                        (self.actor, plan.foreign[index as usize].what)
                    }
                    Input::Foreign(index) => (self.target, plan.foreign[index as usize].what),
                    _ => (self.actor, input),
                };
                match (party.row, what) {
                    (Some(row), Input::Own(slot)) => crowd.fetch_value(row, slot),
                    (Some(row), _) => fetch(&crowd.minds[row]),
                    (None, _) => {}
                }
            }
        }
    }
}
