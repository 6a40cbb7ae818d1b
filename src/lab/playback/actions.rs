//! Turns a scenario's names into calls on a world.

use crate::{
    DetailValue, Error, Event, Handle, Id, Outcome, Spawn, StimulusId, World,
    cast::with_member,
    diagnostic::quoted,
    lab::{Action, EventEntry, Given, Scenario},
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
            let subject = |name: &str| {
                let own = scenario.position(name).map(|_| id_of(copy, name));
                own.or_else(|| Some(id_of(copy, scenario.named.get(name)?)))
            };
            let spawn = with_member(world.spawn(id_of(copy, name)), member, subject);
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

/// Binds the graph's names to the ids that `id_of` gives for the scenario's.
pub(super) fn bind_names(world: &mut World, scenario: &Scenario, id_of: impl Fn(&str) -> Id) -> Result<(), Error> {
    scenario.named.iter().try_for_each(|(name, subject)| world.bind(name, id_of(subject)))
}

/// Gives the id for a name in the scenario.
type IdOf<'a> = &'a dyn Fn(&str) -> Id;

/// The handle of one who has to be in the world.
pub(super) fn present(world: &World, id: Id, name: &str) -> Result<Handle, Error> {
    let absent = || Error::Unavailable(format!("{} is not there at this moment; choose another", quoted(name)));
    world.handle(id).ok_or_else(absent)
}

/// Applies the action at an index of the timeline. An Expect changes nothing, and only an Event can be refused.
pub(super) fn apply(world: &mut World, index: usize, action: &Action, id_of: IdOf) -> Result<Outcome, Error> {
    let named = |name: &str| present(world, id_of(name), name);
    match action {
        Action::Event(event) => return send(world, index, event, id_of),
        Action::Set(set) => {
            let (who, node, value) = (named(&set.who)?, world.program().node(&set.node)?, set.value as f32);
            match &set.toward {
                Some(subject) => world.set_feeling(who, node, id_of(subject), value)?,
                None => world.set(who, node, value)?,
            }
        }
        Action::Near(near) => world.set_nearness(named(&near.who)?, named(&near.subject)?, near.nearness as f32)?,
        Action::Tag(tag) => world.set_tag(named(&tag.who)?, &tag.tag, tag.has)?,
        Action::Leave(leave) => world.despawn(named(&leave.who)?)?,
        Action::Skip(skip) => world.skip_by(skip.seconds)?,
        Action::Expect(_) => {}
    }
    Ok(Outcome::Allowed)
}

/// An event between two parties, who need not be in the world.
pub(crate) fn event_between(stimulus: StimulusId, actor: Option<Id>, target: Option<Id>) -> Event<'static> {
    let event = actor.into_iter().fold(Event::new(stimulus), Event::actor_id);
    target.into_iter().fold(event, Event::target_id)
}

fn send(world: &mut World, index: usize, entry: &EventEntry, id_of: IdOf) -> Result<Outcome, Error> {
    let [actor, target] = [&entry.actor, &entry.target].map(|name| name.as_deref().map(id_of));
    let event = event_between(world.program().stimulus(&entry.stimulus)?, actor, target);
    let witnesses = entry.witnesses.iter().map(|name| present(world, id_of(name), name));
    let witnesses = witnesses.collect::<Result<Vec<_>, _>>()?;
    let mut details = Vec::new();
    for (name, given) in entry.details.iter() {
        let detail = world.program().detail(name)?;
        match given {
            Given::Number(number) => details.push((detail, DetailValue::Number(*number as f32))),
            Given::Subjects(names) => details.extend(names.iter().map(|name| (detail, id_of(name).into()))),
        }
    }
    world.send(event.note(index as u64).intensity(entry.intensity as f32).witnesses(&witnesses).details(&details))
}
