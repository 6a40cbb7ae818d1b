//! One entity, as the worlds know it.

use crate::{
    Mind, MindGraph, Thing,
    components::Text,
    identity::{Identity, plain},
};
use affectgraph::{Error, Handle, Id, World};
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
    /// Those of its `Mind` or its `Thing`.
    first_tags: Vec<Text>,
    /// The tags that have left its `Tags`, and whether its `Archetype` was removed, since the worlds were last told.
    dropped_tags: Vec<Text>,
    dropped_archetype: bool,
    /// The tags that its stand-ins have, since other worlds cannot look up its archetype.
    shown_tags: Vec<Text>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    /// Its graph has not loaded.
    Waiting,
    Present,
    /// Its `Mind` does not fit its graph. It is tried again after a reload.
    Unfit,
}

/// Whether a subject is to have each of some tags.
pub(crate) type Wanted = BTreeMap<Text, bool>;

impl Member {
    pub fn new(id: Id, thing: &Thing, mind: Option<Mind>, identity: Identity) -> Self {
        let first_tags: Vec<Text> = thing.tags.iter().cloned().map(plain).collect();
        let (status, shown_tags, dropped_tags) = (Status::Waiting, first_tags.clone(), Vec::new());
        Self { id, mind, status, identity, first_tags, dropped_tags, dropped_archetype: false, shown_tags }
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
            None => self.mind.as_ref()?.archetype.as_deref(),
        }
    }

    /// Adopts a subject of the right kind that is there already, from a save or an import.
    pub fn enter(&self, world: &mut World, mind: Option<&Mind>, restored: bool) -> Result<Handle, Error> {
        // A character who was imported over this stand-in waits for its `Mind`.
        let keeps_any = mind.is_none() && self.status == Status::Present && !restored;
        let found = world.handle(self.id);
        let handle = match found.filter(|found| keeps_any || world.index_of(*found).is_ok() == mind.is_some()) {
            Some(handle) => handle,
            None => {
                found.map(|other| world.despawn(other)).transpose()?;
                match mind {
                    Some(mind) => mind.spawn(self.id, self.archetype(), world)?,
                    None => world.spawn_thing(self.id, &Vec::from_iter(self.shown_tags.iter().map(|tag| &**tag)))?,
                }
            }
        };
        match self.identity.name.as_ref().map(Name::as_str) {
            Some(name) if world.name(handle) != Some(name) => world.set_name(handle, name).map(|()| handle),
            _ => Ok(handle),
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

    /// Updates a character's tags in its own world, and returns them as they are there, for its stand-ins.
    pub fn update_tags(&mut self, world: &mut World, who: Handle) -> Result<Wanted, Error> {
        let of_archetype = archetype_tags(world, who);
        let mut wanted = self.take_wanted(&of_archetype);
        set_tags(world, who, &wanted)?;
        for tag in of_archetype.iter().chain(&self.first_tags).chain(&self.shown_tags) {
            wanted.insert(tag.clone(), world.has_tag(who, tag)?);
        }
        self.shown_tags = wanted.iter().filter(|(_, has)| **has).map(|(tag, _)| tag.clone()).collect();
        Ok(wanted)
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
