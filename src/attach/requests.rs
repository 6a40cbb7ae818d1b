//! Carries out the editor's requests on the game's world.

use super::{
    RemoteEvent,
    event::Given,
    protocol::{Answer, CharacterState, Named},
};
use crate::{
    DetailValue, Error, Event, Handle, Id, NodeId, Origin, Outcome, World,
    graph::NodeKind,
    lab::{
        Relationships, directed_nodes,
        why::{live_world, named_reasons},
    },
};

/// The characters that one search looks at, and the most that it finds.
const SEARCHED: usize = 8192;
const PAGE: usize = 50;
/// The most subjects that are offered as actors. In a larger world they are those around the character.
const MOST_OTHERS: usize = 128;
const MOST_OPTIONS: usize = 400;
const MOST_LISTED: usize = 8;
const MOST_RELATED: usize = 60;

fn named(world: &World, id: Id) -> Named {
    (id.0, live_world::name(world, id))
}

fn find(world: &World, id: u64) -> Result<Handle, String> {
    world.handle(Id(id)).ok_or_else(|| format!("#{id} has left the game"))
}

/// The name is checked first, because a failed look-up would spend time searching for a suggestion.
fn find_node(world: &World, name: &str) -> Option<NodeId> {
    world.program().graph().position(name).and_then(|_| world.program().node(name).ok())
}

/// Everyone in a small world. In a large one, a character with its neighbours, and theirs while there is room.
fn company(world: &World, who: Handle, most: usize) -> Vec<Id> {
    if world.ids().len() <= most {
        return world.ids().collect();
    }
    let (mut found, mut next) = (vec![who], 0);
    while let Some(from) = found.get(next).copied().filter(|_| found.len() < most) {
        for (near, _) in world.neighbors(from).into_iter().flatten().take(most) {
            found.extend((found.len() < most && !found.contains(&near)).then_some(near));
        }
        next += 1;
    }
    found.into_iter().map(Handle::id).collect()
}

pub fn relate(world: &World, around: Id, node: Option<&str>) -> Relationships {
    let mut ids = world.handle(around).map(|who| company(world, who, MOST_RELATED)).unwrap_or_default();
    let is_thing = |id: &Id| world.handle(*id).is_none_or(|subject| world.index_of(subject).is_err());
    ids.sort_unstable_by_key(|id| (is_thing(id), *id));
    let (characters, node) = (ids.partition_point(|id| !is_thing(id)), node.and_then(|name| find_node(world, name)));
    let node = node.filter(|node| world.program().has_toward(*node));
    Relationships::among(world, &ids, characters, node, |id| live_world::name(world, id))
}

/// `None` if there is no such character.
pub fn look(
    world: &mut World,
    who: Id,
    actor: Option<Id>,
    asked: Option<String>,
    toward: Option<Id>,
    listed: &[String],
) -> Option<Box<CharacterState>> {
    let handle = world.handle(who).filter(|handle| world.index_of(*handle).is_ok());
    world.watch_for_tool(handle);
    let (said, world, handle) = (world.take_said_for_tool(), &*world, handle?);
    let (program, actor) = (world.program(), actor.and_then(|actor| world.handle(actor)));
    let values = program.plan().nodes.iter_enumerated().map(|(at, node)| {
        if node.kind == NodeKind::Stimulus { 0.0 } else { world.get(handle, program.id(at)).unwrap_or(0.0) }
    });
    let subjects = program.plan().choices.iter().filter_map(|choice| {
        Some((choice.node.raw(), live_world::name(world, world.pick(handle, program.id(choice.node)).ok()?.subject?)))
    });
    let refusals = program.stimuli().filter_map(|(_, stimulus)| {
        let outcome = world.allows(Event::new(stimulus).actor(actor).target(handle)).ok()?;
        Some((stimulus.0.position, world.condition(stimulus, outcome)?.explanation()))
    });
    let events = world.origins(handle).filter_map(|origin| match origin {
        Origin::Event { stimulus, tick, .. } => Some((stimulus.0.position, tick)),
        _ => None,
    });
    let mut others = company(world, handle, MOST_OTHERS);
    others.retain(|id| *id != who);
    others.sort_unstable();
    let node = asked.as_deref().and_then(|name| find_node(world, name));
    let is_directed =
        |node: NodeId| toward.is_some() && directed_nodes(program).contains(&program.name_at(node.position));
    let latest = world.origins(handle).filter_map(|origin| match origin {
        Origin::Event { tick, actor, target, .. } => {
            Some((tick, actor.into_iter().chain(target).find(|id| *id != who)?))
        }
        _ => None,
    });
    let feelings = toward.map(|subject| {
        let value = |node: NodeId| Some((node.position, world.feeling(handle, node, subject).ok()?));
        (
            subject.0,
            program.nodes().map(|(_, node)| node).filter(|node| program.has_toward(*node)).filter_map(value).collect(),
        )
    });
    let listed = Vec::from_iter(listed.iter().take(MOST_LISTED).filter_map(|name| find_node(world, name)));
    let list = |node: &NodeId| {
        let values = others.iter().map(|other| world.feeling(handle, *node, *other).ok());
        Some((node.position, values.collect::<Option<_>>()?))
    };
    let reasons = listed.first().and_then(|node| {
        let toward = toward.filter(|_| is_directed(*node));
        let found = named_reasons(world, handle, *node, toward, |id| live_world::name(world, id)).ok()?.reasons;
        Some((node.position, found.into_iter().take(MOST_OPTIONS).map(|it| (it.label, it.amount)).collect()))
    });
    let felt = node
        .filter(|node| is_directed(*node))
        .zip(toward)
        .and_then(|(node, subject)| Some((subject, world.feeling(handle, node, subject).ok()?)));
    let causes = node
        .and_then(|node| live_world::causes(world, handle, node, felt.map(|(subject, _)| subject)).ok())
        .unwrap_or_default();
    let decision = node.and_then(|node| live_world::decision(world, handle, node).ok()?);
    Some(Box::new(CharacterState {
        who: named(world, who),
        ticks: world.ticks(),
        tick_seconds: world.tick_length().as_seconds(),
        values: values.collect(),
        subjects: subjects.collect(),
        refusals: refusals.collect(),
        events: events.collect(),
        others: others.iter().map(|id| named(world, *id)).collect(),
        latest: latest.max().map(|(_, id)| named(world, id)),
        lists: listed.iter().filter_map(list).collect(),
        feelings,
        reasons,
        said,
        asked: asked.filter(|_| node.is_some()),
        toward: felt.map(|(subject, value)| (named(world, subject), value)),
        causes: causes.into_iter().map(Into::into).collect(),
        decision: decision.map(|it| (it.step, it.options.into_iter().take(MOST_OPTIONS).map(Into::into).collect())),
    }))
}

pub fn search(world: &World, text: &str, from: u64) -> Answer {
    let (count, mut found) = (world.characters().len(), Vec::new());
    let wanted: String = text.trim().chars().take(200).flat_map(char::to_lowercase).collect();
    let numbered = wanted.trim_start_matches('#').parse().ok().and_then(|id| world.handle(Id(id)));
    let numbered = numbered.filter(|handle| world.index_of(*handle).is_ok()).map(Handle::id);
    found.extend(numbered.filter(|_| from == 0).map(|id| named(world, id)));
    let mut lowered = String::new();
    let mut matches = |who: Handle| {
        lowered.clear();
        lowered.extend(world.name(who).iter().flat_map(|name| name.chars()).flat_map(char::to_lowercase));
        lowered.contains(&wanted) && Some(who.id()) != numbered
    };
    let mut row = from.min(count as u64) as usize;
    for who in world.characters().skip(row).take(SEARCHED) {
        if found.len() >= PAGE {
            break;
        }
        found.extend(matches(who).then(|| named(world, who.id())));
        row += 1;
    }
    Answer::Page { found, next: (row < count).then_some(row as u64), characters: count as u64 }
}

pub fn fire(world: &mut World, event: &RemoteEvent) -> Result<(), String> {
    let RemoteEvent { stimulus: name, actor, target, details } = event;
    let words = |error: Error| error.to_string();
    let stimulus = world.program().stimulus(name).map_err(words)?;
    let detail = |(name, given): &(String, Given)| {
        let value = match *given {
            Given::Subject(id) => DetailValue::Subject(find(world, id)?),
            Given::Number(number) => DetailValue::Number(number),
        };
        Ok((world.program().detail(name).map_err(words)?, value))
    };
    let details = details.iter().map(detail).collect::<Result<Vec<_>, String>>()?;
    let actor = actor.map(|actor| find(world, actor)).transpose()?;
    let event = Event::new(stimulus).actor(actor).target(find(world, *target)?).details(&details);
    match world.send(event).map_err(words)? {
        Outcome::Allowed => Ok(()),
        refused => {
            let reason = world.condition(stimulus, refused).map(|condition| condition.explanation());
            Err(format!("{name} is refused: {}", reason.unwrap_or_default()))
        }
    }
}

pub fn set(world: &mut World, who: u64, node: &str, value: f32) -> Result<(), String> {
    let who = find(world, who)?;
    world.program().node(node).and_then(|node| world.set(who, node, value)).map_err(|error| error.to_string())
}
