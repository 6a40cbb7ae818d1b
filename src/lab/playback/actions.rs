//! Turns a scenario's names into calls on a world.

use crate::{
    DetailValue, Error, Event, Handle, Id, Outcome, Spawn, Toward, World,
    lab::{Action, CastMember, EventEntry, Given, Scenario},
};

/// Spawns `copies` of each character and thing that a recording does not bring. The handles are by subject and then
/// by copy. `id_of` is given a copy's number and a name, and `vary` a copy's number and a position in the cast.
pub(super) fn spawn_subjects(
    world: &mut World,
    scenario: &Scenario,
    copies: usize,
    id_of: impl Fn(usize, &str) -> Id,
    mut vary: impl for<'w> FnMut(usize, usize, Spawn<'w>) -> Spawn<'w>,
) -> Result<Vec<Handle>, Error> {
    let cast = scenario.cast.iter().enumerate().filter(|(_, (name, _))| scenario.recorded_id(name).is_none());
    world.reserve(cast.clone().count().saturating_mul(copies))?;
    let mut handles = Vec::new();
    for (position, (name, member)) in cast {
        for copy in 0..copies {
            let spawn = apply_profile(world.spawn(id_of(copy, name)), member, |name| id_of(copy, name));
            handles.push(vary(copy, position, spawn).finish()?);
        }
    }
    for (name, thing) in scenario.things.iter().filter(|(name, _)| scenario.recorded_id(name).is_none()) {
        let tags: Vec<&str> = thing.tags.iter().map(String::as_str).collect();
        for copy in 0..copies {
            handles.push(world.spawn_thing(id_of(copy, name), &tags)?);
        }
    }
    Ok(handles)
}

fn apply_profile<'w>(mut spawn: Spawn<'w>, member: &CastMember, id_of: impl Fn(&str) -> Id) -> Spawn<'w> {
    if let Some(archetype) = &member.archetype {
        spawn = spawn.archetype(archetype);
    }
    spawn = member.profile.values.iter().fold(spawn, |spawn, (node, value)| spawn.with(node, *value as f32));
    spawn = member.profile.tags.iter().fold(spawn, |spawn, tag| spawn.tag(tag));
    for (sentiment, standings) in member.profile.sentiments.iter() {
        for (subject, standing) in standings.iter() {
            let toward = subject.strip_prefix('@').map_or_else(|| id_of(subject).into(), Toward::Tag);
            spawn = spawn.standing(sentiment, toward, *standing as f32);
        }
    }
    spawn
}

/// Finds a character or a thing by its name in the scenario.
type Named<'a> = &'a dyn Fn(&World, &str) -> Result<Handle, Error>;

/// Applies the action at an index of the timeline. An Expect changes nothing, and only an Event can be refused.
pub(super) fn apply(world: &mut World, index: usize, action: &Action, named: Named) -> Result<Outcome, Error> {
    match action {
        Action::Event(event) => return send(world, index, event, named),
        Action::Set(set) => world.set(named(world, &set.who)?, world.program().node(&set.node)?, set.value as f32)?,
        Action::Near(near) => {
            world.set_nearness(named(world, &near.who)?, named(world, &near.subject)?, near.nearness as f32)?
        }
        Action::Expect(_) => {}
    }
    Ok(Outcome::Allowed)
}

fn send(world: &mut World, index: usize, entry: &EventEntry, named: Named) -> Result<Outcome, Error> {
    let party = |name: &Option<String>| name.as_deref().map(|name| named(world, name)).transpose();
    let event = Event::new(world.program().stimulus(&entry.stimulus)?).note(index as u64);
    let event = event.actor(party(&entry.actor)?).target(party(&entry.target)?).intensity(entry.intensity as f32);
    let witnesses = entry.witnesses.iter().map(|name| named(world, name)).collect::<Result<Vec<_>, _>>()?;
    let mut details = Vec::new();
    for (name, given) in entry.details.iter() {
        let detail = world.program().detail(name)?;
        match given {
            Given::Number(number) => details.push((detail, DetailValue::Number(*number as f32))),
            Given::Subjects(names) => {
                for name in names {
                    details.push((detail, named(world, name)?.into()));
                }
            }
        }
    }
    world.send(event.witnesses(&witnesses).details(&details))
}
