//! Makes the moves of a play in the reference evaluator.

use crate::{
    calls::{self, Call, GUEST, GUEST_TAGS},
    plays::Move,
    random::{self, Action, CHARACTERS, Given, TAGS, level, pick, pick_kind},
    reference::{Event, Reference, Toward},
};
use affectgraph::graph::{Graph, NodeKind};

pub fn cast<'g>(mut reference: Reference<'g>, graph: &Graph, seed: u64) -> Reference<'g> {
    reference.seed = seed;
    (0..TAGS.len()).for_each(|subject| spawn(&mut reference, graph, subject));
    reference
}

fn spawn(reference: &mut Reference, graph: &Graph, subject: usize) {
    if subject >= CHARACTERS {
        return reference.spawn_thing(subject as u64, TAGS[subject]);
    }
    let nature = [("N0", random::nature(graph, subject).into())];
    reference.spawn(subject as u64, random::archetype(graph, subject).as_deref(), TAGS[subject], &nature);
}

pub fn apply<'g>(next: &Move, reference: &mut Reference<'g>, graph: &'g Graph) {
    match next {
        Move::Act(action) => perform(action, reference, graph),
        Move::Replace(subject) => {
            reference.despawn(*subject as u64);
            reference.step();
            spawn(reference, graph, *subject);
        }
        Move::Forget(subject) => reference.forget(*subject as u64),
        Move::Call(next) => call(next, reference, graph),
    }
}

fn call<'g>(call: &Call, reference: &mut Reference<'g>, graph: &'g Graph) {
    let id = |subject: usize| subject as u64;
    match *call {
        Call::Bind { name, subject } => reference.bind(name, subject.map(id)),
        Call::Tag { subject, tag, has } => reference.set_tag(id(subject), tag, has),
        Call::Archetype { who, like } => reference.set_archetype(id(who), random::archetype(graph, like).as_deref()),
        Call::Feeling { who, sentiment, toward, share } => {
            let (name, value) = calls::feeling(graph, &sentiment, share);
            reference.set_feeling(id(who), name, id(toward), value.into());
        }
        Call::Mention(ref event) => perform(event, reference, graph),
        Call::Visit { .. } if reference.is_present(id(GUEST)) => reference.despawn(id(GUEST)),
        Call::Visit { host } => {
            reference.spawn_thing(id(GUEST), GUEST_TAGS);
            reference.set_nearness(id(host), id(GUEST), 0.75);
        }
        Call::Return { who, host } => {
            let away = reference.export(id(who));
            reference.despawn(id(who));
            reference.spawn_thing(id(who), GUEST_TAGS);
            reference.set_nearness(id(host), id(who), 0.75);
            reference.import(away);
        }
    }
}

fn perform<'g>(action: &Action, reference: &mut Reference<'g>, graph: &'g Graph) {
    let id = |subject: &usize| *subject as u64;
    match action {
        Action::Set { who, node, share } => {
            let (_, name) = pick(graph, node, |name| graph.is_settable(name));
            reference.set(id(who), name, level(graph, name, *share).into());
        }
        Action::Near { who, subject, nearness } => reference.set_nearness(id(who), id(subject), (*nearness).into()),
        Action::Standing { who, sentiment, toward, share } => {
            let (_, name) = pick_kind(graph, sentiment, NodeKind::Sentiment);
            let toward = toward.map_or_else(Toward::Tag, |subject| Toward::Subject(id(&subject)));
            reference.set_standing(id(who), name, toward, level(graph, name, *share).into());
        }
        Action::Event { stimulus, intensity, actor, target, witnesses } => {
            let mut event = Event {
                stimulus: pick_kind(graph, stimulus, NodeKind::Stimulus).1,
                intensity: (*intensity).into(),
                actor: actor.as_ref().map(id),
                target: target.as_ref().map(id),
                witnesses: witnesses.iter().map(id).collect(),
                ..Event::default()
            };
            for (detail, given) in random::details(graph, action) {
                match given {
                    Given::Subject(subject) => event.subjects.push((detail, id(&subject))),
                    Given::Number(number) => event.numbers.push((detail, number.into())),
                }
            }
            reference.send(&event);
        }
        Action::Wait(ticks) => (0..*ticks).for_each(|_| reference.step()),
    }
}
