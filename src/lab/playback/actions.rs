//! Turns a scenario's names into calls on a world.

use crate::{
    DetailValue, Error, Event, Handle, Id, Outcome, Spawn, Toward, World,
    lab::{CastMember, EventEntry, Given},
};

/// Gives a character in the making its archetype and its profile.
pub(crate) fn apply_profile<'w>(mut spawn: Spawn<'w>, member: &CastMember, id_of: impl Fn(&str) -> Id) -> Spawn<'w> {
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

/// Sends the event of the entry at an index of the timeline.
pub(crate) fn send(
    world: &mut World,
    index: usize,
    entry: &EventEntry,
    named: impl Fn(&World, &str) -> Result<Handle, Error>,
) -> Result<Outcome, Error> {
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
                names.iter().try_for_each(|name| named(world, name).map(|it| details.push((detail, it.into()))))?
            }
        }
    }
    world.send(event.witnesses(&witnesses).details(&details))
}
