//! Random calls by which a game names, tags and moves its subjects, and writes their feelings.

use crate::random::{self, Action, CHARACTERS, Given, TAGS, handle, level, pick_kind};
use affectgraph::{
    DetailValue, Event, Id, World,
    graph::{Graph, NodeKind},
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};

/// A thing that is no part of the cast, and is away for most of a play.
pub const GUEST: usize = TAGS.len();
pub const GUEST_TAGS: &[&str] = &["c"];
pub const NAMED: [&str; 2] = ["player", "foe"];

#[derive(Clone, Debug)]
pub enum Call {
    Bind {
        name: &'static str,
        subject: Option<usize>,
    },
    Tag {
        subject: usize,
        tag: &'static str,
        has: bool,
    },
    Archetype {
        who: usize,
        like: usize,
    },
    Feeling {
        who: usize,
        sentiment: Index,
        toward: usize,
        share: f64,
    },
    /// An event that names its subjects by id, so the guest can be one.
    Mention(Action),
    /// The guest comes near a character, or else leaves.
    Visit {
        host: usize,
    },
    /// A character is exported, a thing stands in for it near another, and it is imported in that thing's place.
    Return {
        who: usize,
        host: usize,
    },
}

pub fn call() -> impl Strategy<Value = Call> {
    let (who, member) = (|| 0..CHARACTERS, || 0..TAGS.len());
    let subject = || prop_oneof![3 => who(), 1 => member(), 1 => Just(GUEST)];
    let party = || option::weighted(0.9, subject());
    prop_oneof![
        2 => (select(&NAMED[..]), party()).prop_map(|(name, subject)| Call::Bind { name, subject }),
        2 => (member(), select(&["a", "b", "c"][..]), any::<bool>())
            .prop_map(|(subject, tag, has)| Call::Tag { subject, tag, has }),
        1 => (who(), who()).prop_map(|(who, like)| Call::Archetype { who, like }),
        3 => (who(), any::<Index>(), subject(), 0.0..1.0)
            .prop_map(|(who, sentiment, toward, share)| Call::Feeling { who, sentiment, toward, share }),
        9 => (any::<Index>(), -0.5_f32..1.8, party(), party(), vec(subject(), 0..4)).prop_map(
            |(stimulus, intensity, actor, target, witnesses)| {
                Call::Mention(Action::Event { stimulus, intensity, actor, target, witnesses })
            }
        ),
        1 => who().prop_map(|host| Call::Visit { host }),
        1 => (who(), 1..CHARACTERS).prop_map(|(who, next)| Call::Return { who, host: (who + next) % CHARACTERS }),
    ]
}

/// A Sentiment, and a level that may lie a little beyond its range.
pub fn feeling<'g>(graph: &'g Graph, sentiment: &Index, share: f64) -> (&'g str, f32) {
    let (_, name) = pick_kind(graph, sentiment, NodeKind::Sentiment);
    (name, level(graph, name, 1.2 * share - 0.1))
}

impl Call {
    pub fn apply(&self, world: &mut World) {
        let (program, id) = (world.program().clone(), |subject: usize| Id(subject as u64));
        let graph = program.graph();
        match *self {
            Self::Bind { name, subject } => world.bind(name, subject.map(id)).unwrap(),
            Self::Tag { subject, tag, has } => world.set_tag(handle(world, subject), tag, has).unwrap(),
            Self::Archetype { who, like } => {
                world.set_archetype(handle(world, who), random::archetype(graph, like).as_deref()).unwrap();
            }
            Self::Feeling { who, sentiment, toward, share } => {
                let (name, value) = feeling(graph, &sentiment, share);
                world.set_feeling(handle(world, who), program.node(name).unwrap(), id(toward), value).unwrap();
            }
            Self::Mention(ref action) => {
                let Action::Event { stimulus, intensity, actor, target, witnesses } = action else { unreachable!() };
                let witnesses: Vec<_> = witnesses.iter().filter_map(|witness| world.handle(id(*witness))).collect();
                let given = |(detail, value): (&str, Given)| match value {
                    Given::Subject(subject) => (program.detail(detail).unwrap(), DetailValue::from(id(subject))),
                    Given::Number(number) => (program.detail(detail).unwrap(), number.into()),
                };
                let details: Vec<_> = random::details(graph, action).into_iter().map(given).collect();
                let stimulus = program.stimulus(pick_kind(graph, stimulus, NodeKind::Stimulus).1).unwrap();
                let event = Event::new(stimulus).intensity(*intensity).witnesses(&witnesses).details(&details);
                let event = actor.iter().fold(event, |event, actor| event.actor_id(id(*actor)));
                world.send(target.iter().fold(event, |event, target| event.target_id(id(*target)))).unwrap();
            }
            Self::Visit { host } => match world.handle(id(GUEST)) {
                Some(guest) => world.despawn(guest).unwrap(),
                None => {
                    let guest = world.spawn_thing(id(GUEST), GUEST_TAGS).unwrap();
                    world.set_nearness(handle(world, host), guest, 0.75).unwrap();
                }
            },
            Self::Return { who, host } => {
                let away = world.export(&[handle(world, who)]).unwrap();
                world.despawn(handle(world, who)).unwrap();
                let stand_in = world.spawn_thing(id(who), GUEST_TAGS).unwrap();
                world.set_nearness(handle(world, host), stand_in, 0.75).unwrap();
                world.import(&away).unwrap();
                assert_eq!(handle(world, who), stand_in);
            }
        }
    }

    /// The subject whose tags or presence it changes.
    pub fn changes(&self) -> Option<usize> {
        match *self {
            Self::Tag { subject: who, .. } | Self::Archetype { who, .. } | Self::Return { who, .. } => Some(who),
            Self::Visit { .. } => Some(GUEST),
            Self::Bind { .. } | Self::Feeling { .. } | Self::Mention(_) => None,
        }
    }
}
