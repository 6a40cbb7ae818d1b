//! One entity, as the worlds know it.

use crate::{
    Mind, MindCast, MindGraph, Thing,
    components::Text,
    identity::{Identity, plain},
};
use affectgraph::{Cast, Error, Handle, Id, World};
use bevy_asset::AssetId;
use bevy_ecs::name::Name;
use std::{
    collections::BTreeMap,
    mem::{replace, take},
};

pub(crate) struct Member {
    pub id: Id,
    pub mind: Option<Mind>,
    pub status: Status,
    pub identity: Identity,
    /// Its cast, and its name there.
    pub role: Option<(bevy_asset::Handle<MindCast>, Text)>,
    /// The archetype that its cast gives it.
    cast_archetype: Option<String>,
    /// Those of its `Mind` or its `Thing`, and of its cast.
    first_tags: Vec<Text>,
    /// The tags that have left its `Tags`, and whether its `Archetype` was removed, since the worlds were last told.
    dropped_tags: Vec<Text>,
    dropped_archetype: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    /// Its graph or its cast has not loaded.
    Waiting,
    Present,
    /// It does not fit its graph or its cast. It is tried again after a reload or, if it has a cast, in each tick.
    Unfit,
}

/// Whether a subject is to have each of some tags.
pub(crate) type Wanted = BTreeMap<Text, bool>;

impl Member {
    pub fn new(id: Id, thing: &Thing, mind: Option<Mind>, identity: Identity) -> Self {
        let first_tags: Vec<Text> = thing.tags.iter().cloned().map(plain).collect();
        let (status, role, (dropped_tags, dropped_archetype)) =
            (Status::Waiting, thing.role.clone(), Default::default());
        Self { id, mind, status, identity, role, cast_archetype: None, first_tags, dropped_tags, dropped_archetype }
    }

    /// Takes its tags, archetype and name from its cast.
    pub fn read_cast(&mut self, cast: &Cast) -> Result<(), Error> {
        let Some((_, name)) = &self.role else { return Ok(()) };
        let tags = match (cast.characters.get(name), cast.things.get(name)) {
            (Some(character), _) => {
                self.cast_archetype.clone_from(&character.archetype);
                &character.profile.tags
            }
            (None, Some(thing)) if self.mind.is_none() => &thing.tags,
            (None, Some(_)) => return Err(Error::Unavailable(format!("{name:?} is a thing; use Thing::from_cast"))),
            (None, None) => return Err(cast.unknown(name)),
        };
        self.first_tags.extend(tags.iter().map(|tag| plain(tag.clone().into())));
        self.first_tags.sort_unstable();
        self.first_tags.dedup();
        self.identity.name.get_or_insert_with(|| Name::new(name.clone()));
        Ok(())
    }

    pub fn graph(&self) -> Option<AssetId<MindGraph>> {
        self.mind.as_ref().map(|mind| mind.graph.id())
    }

    pub fn change(&mut self, identity: Identity) {
        let Identity { tags, archetype, name, .. } = replace(&mut self.identity, identity);
        self.identity.name = self.identity.name.take().or(name);
        self.dropped_tags.extend(tags.0.into_keys().filter(|tag| !self.identity.tags.0.contains_key(tag)));
        self.dropped_archetype |= archetype.is_some() && self.identity.archetype.is_none();
    }

    fn archetype(&self) -> Option<&str> {
        match &self.identity.archetype {
            Some(archetype) => archetype.0.as_deref(),
            None => self.mind.as_ref()?.archetype.as_deref().or(self.cast_archetype.as_deref()),
        }
    }

    /// Gives it its mind. It adopts a character who is there already, from a save or an import.
    pub fn enter(
        &self,
        world: &mut World,
        mind: &Mind,
        cast: Option<&Cast>,
        id_of: impl Fn(&str) -> Id,
    ) -> Result<Handle, Error> {
        let found = world.handle(self.id);
        if let Some(who) = found.filter(|found| world.index_of(*found).is_ok()) {
            return self.name(world, who);
        }
        found.map(|thing| world.despawn(thing)).transpose()?;
        let character =
            self.role.as_ref().zip(cast).and_then(|((_, name), cast)| Some((cast, cast.characters.get(name)?)));
        let spawn = match character {
            Some((cast, character)) => world.begin_member(cast, character, self.id, id_of)?,
            None => world.spawn(self.id),
        };
        let who = mind.spawn(spawn, self.archetype())?;
        self.name(world, who)
    }

    /// Removes a character with its id from a world where it has no mind.
    pub fn make_room(&self, world: &mut World, restored: bool) -> Result<(), Error> {
        // A character who was imported over its stand-in waits for its `Mind`.
        let is_imported = self.status == Status::Present && !restored;
        let other = world.handle(self.id).filter(|found| !is_imported && world.index_of(*found).is_ok());
        other.map_or(Ok(()), |other| world.despawn(other))
    }

    /// Enters it as a thing. It adopts one that is there already.
    pub fn enter_as_thing(&self, world: &mut World) -> Result<Handle, Error> {
        let tags = Vec::from_iter(self.first_tags.iter().map(|tag| &**tag));
        let thing = world.handle(self.id).map_or_else(|| world.spawn_thing(self.id, &tags), Ok)?;
        self.name(world, thing)
    }

    fn name(&self, world: &mut World, subject: Handle) -> Result<Handle, Error> {
        match self.identity.name.as_ref().map(Name::as_str) {
            Some(name) if world.name(subject) != Some(name) => world.set_name(subject, name).map(|()| subject),
            _ => Ok(subject),
        }
    }

    /// With no `Archetype`, a character from a save keeps the archetype that it had.
    pub fn update_archetype(&mut self, world: &mut World, who: Handle) -> Result<(), Error> {
        let is_asked = take(&mut self.dropped_archetype) || self.identity.archetype.is_some();
        if is_asked && world.archetype(who)? != self.archetype() {
            let before = archetype_tags(world, who);
            world.set_archetype(who, self.archetype())?;
            self.dropped_tags.extend(before.into_iter().chain(archetype_tags(world, who)));
        }
        Ok(())
    }

    /// The tags that its components speak of. A subject from a save keeps its others as they were.
    pub fn take_wanted(&mut self, of_archetype: &[Text]) -> Wanted {
        let usual = |tag: Text| {
            let has = self.first_tags.contains(&tag) || of_archetype.contains(&tag);
            (tag, has)
        };
        let mut wanted: Wanted = take(&mut self.dropped_tags).into_iter().map(plain).map(usual).collect();
        wanted.extend(self.identity.tags.0.iter().map(|(tag, has)| (plain(tag.clone()), *has)));
        wanted
    }

    /// Updates a character's tags in its own world.
    pub fn update_tags(&mut self, world: &mut World, who: Handle) -> Result<(), Error> {
        let wanted = self.take_wanted(&archetype_tags(world, who));
        set_tags(world, who, &wanted)
    }
}

fn archetype_tags(world: &World, who: Handle) -> Vec<Text> {
    let archetype = world.archetype(who).ok().flatten().and_then(|name| world.program().graph().archetypes.get(name));
    archetype.iter().flat_map(|archetype| &archetype.profile.tags).map(|tag| plain(tag.clone().into())).collect()
}

/// Writes only what differs, so that a recording holds only changes.
pub(crate) fn set_tags(world: &mut World, subject: Handle, wanted: &Wanted) -> Result<(), Error> {
    for (tag, has) in wanted {
        if world.has_tag(subject, tag)? != *has {
            world.set_tag(subject, tag, *has)?;
        }
    }
    Ok(())
}
