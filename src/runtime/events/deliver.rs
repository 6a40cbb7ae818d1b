//! Takes an allowed event to each participant: the target, then the actor, then each witness.

use super::{Event, Participant, Parties, ResolvedEvent};
use crate::{
    compile::{EventGain, Plan},
    graph::Role,
    runtime::{Crowd, Environment, Handle, Observed, Population, Refresh, Roster, Scratch, fetch},
};

#[inline]
pub(crate) fn deliver(
    event: &Event,
    parties: &Parties,
    resolved: &ResolvedEvent,
    population: &mut Population,
    env: &Environment,
    scratch: &mut Scratch,
) {
    let Population { roster, crowd, .. } = population;
    if event.choice.is_some() || event.is_triggered {
        let ([actor, target], triggered) =
            ([event.actor, event.target].map(|party| party.map(Handle::id)), event.is_triggered);
        let witnesses = || event.witnesses.iter().map(|handle| handle.id()).collect();
        scratch.observe(|| Observed::Performed {
            stimulus: resolved.node,
            actor,
            target,
            witnesses: witnesses(),
            details: event.details.to_vec(),
            triggered,
            teller: event.hearsay.map(|hearsay| hearsay.teller),
        });
    }
    if let Some((hearsay, kept)) = event.hearsay.zip(roster.history.get_mut(resolved.kept)) {
        event.witnesses.iter().for_each(|listener| kept.tell(listener.id(), Some(hearsay.teller)));
        roster.history.until_sweep -= 1;
    }
    let is_random = env.plan().stimuli[resolved.stimulus].is_random;
    let mut deliver_to = |participant: Participant, role, roster: &Roster| {
        scratch.observe(|| Observed::Turn(participant.row.and(participant.reference).map(|it| it.id), role));
        let Some(mut character) = participant.row.map(|row| crowd.character(row)) else { return };
        let context = &env.context(roster);
        if roster.has_news {
            character.follow_tags(context, scratch);
            character.refresh(Refresh::Write(context.plan.subject_changes), context, scratch);
        }
        character.feel(resolved, role, context, scratch);
        if is_random {
            character.mind.extras_mut().draws += 1;
        }
    };
    deliver_to(if event.hearsay.is_some() { Participant::default() } else { parties.target }, Role::Target, roster);
    if !event.is_triggered && event.hearsay.is_none() {
        deliver_to(parties.actor, Role::Actor, roster);
    }
    roster.events_sent += 1;
    for witness in event.witnesses.iter().filter(|witness| ![event.actor, event.target].contains(&Some(**witness))) {
        let subject = &mut roster.subjects[witness.key];
        if std::mem::replace(&mut subject.last_event, roster.events_sent) != roster.events_sent {
            deliver_to(Participant::of(subject), Role::Witness, roster);
        }
    }
}

/// Asks the cache for what an event will read and write in its two parties, so that it waits for all of it at once.
pub(crate) fn prefetch_parties(Parties { stimulus, actor, target, .. }: Parties, crowd: &Crowd, plan: &Plan) {
    let parties = [(target, Role::Target), (actor, Role::Actor)];
    let parties = parties.map(|(party, role)| Some((party.row?, &plan.stimuli[stimulus].passes[role as usize])));
    let parties = || parties.iter().flatten().filter(|(_, passes)| !passes.is_empty());
    for (row, passes) in parties() {
        fetch(&crowd.minds[*row]);
        let cell = |slot| crowd.fetch_value(*row, slot);
        for pass in *passes {
            pass.appraisals.iter().for_each(|index| cell(plan.appraisals[*index].slot));
            for push in pass.pushes.iter().map(|index| &plan.pushes[*index]) {
                cell(push.to.slot);
                if let EventGain::Hoisted(slot) = push.gain {
                    cell(slot);
                }
                for imprint in plan.dynamic(&push.to).map_or(&[][..], |node| &node.imprints) {
                    cell(plan.pushes[imprint.push].to.slot);
                }
            }
        }
    }
    for (row, _) in parties().filter(|_| !plan.relations.is_empty()) {
        crowd.minds[*row].fetch_lists();
    }
}
