//! Carries out the editor's requests on the game's world.

use super::{
    RemoteEvent,
    event::Given,
    protocol::{Answer, CharacterState, Named},
};
use crate::{DetailValue, Error, Event, Handle, Id, Origin, Outcome, World, graph::NodeKind, lab::why::live_world};

/// The characters that one search looks at, and the most that it finds.
const SEARCHED: usize = 8192;
const PAGE: usize = 50;
/// The most subjects that are offered as actors. In a larger world they are the character's neighbours.
const MOST_OTHERS: usize = 128;
const MOST_OPTIONS: usize = 400;

fn named(world: &World, id: Id) -> Named {
    (id.0, live_world::name(world, id))
}

fn find(world: &World, id: u64) -> Result<Handle, String> {
    world.handle(Id(id)).ok_or_else(|| format!("#{id} has left the game"))
}

/// `None` if there is no such character.
pub fn look(
    world: &mut World,
    who: Id,
    actor: Option<Id>,
    asked: Option<String>,
    toward: Option<Id>,
) -> Option<Box<CharacterState>> {
    let handle = world.handle(who).filter(|handle| world.index_of(*handle).is_ok());
    world.watch_for_tool(handle);
    let (world, handle) = (&*world, handle?);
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
    let mut others: Vec<Id> = match world.ids().len() {
        ..=MOST_OTHERS => world.ids().collect(),
        _ => world.neighbors(handle).ok()?.take(MOST_OTHERS).map(|(near, _)| near.id()).collect(),
    };
    others.sort_unstable();
    // The name is checked first, because a failed look-up would spend time searching for a suggestion.
    let node = asked.as_deref().filter(|name| program.graph().position(name).is_some());
    let node = node.and_then(|name| program.node(name).ok());
    let felt = node.zip(toward).and_then(|(node, subject)| Some((subject, world.feeling(handle, node, subject).ok()?)));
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
        others: others.into_iter().filter(|id| *id != who).map(|id| named(world, id)).collect(),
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
