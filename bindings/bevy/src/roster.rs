//! Keeps every world in step with the entities.

use crate::{
    Mind, MindGraph, Minds, Near, Thing,
    components::{Text, Touched},
};
use affectgraph::{Error, Handle, Id, World};
use bevy_asset::AssetId;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use std::{collections::BTreeMap, mem::take};

pub(crate) struct Member {
    pub id: Id,
    mind: Option<Mind>,
    tags: Vec<Text>,
    name: Option<String>,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    /// Its graph has not loaded.
    Waiting,
    Present,
    /// Its `Mind` does not fit its graph. It is tried again after a reload.
    Unfit,
}

impl Member {
    pub fn graph(&self) -> Option<AssetId<MindGraph>> {
        self.mind.as_ref().map(|mind| mind.graph.id())
    }

    /// Adopts a subject of the right kind that is there already, from a save or an import.
    fn enter(&self, world: &mut World, mind: Option<&Mind>) -> Result<(), Error> {
        let found = world.handle(self.id);
        let handle = match found.filter(|found| world.index_of(*found).is_ok() == mind.is_some()) {
            Some(handle) => handle,
            None => {
                found.map(|other| world.despawn(other)).transpose()?;
                match mind {
                    Some(mind) => mind.spawn(self.id, world)?,
                    None => world.spawn_thing(self.id, &self.tags.iter().map(|tag| &**tag).collect::<Vec<_>>())?,
                }
            }
        };
        match &self.name {
            Some(name) if world.name(handle) != Some(name) => world.set_name(handle, name),
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Roster {
    pub members: EntityHashMap<Member>,
    pub entities: BTreeMap<Id, Entity>,
    /// Values that were set before the entity had its mind.
    pub early: EntityHashMap<BTreeMap<String, f32>>,
    arriving: Vec<Id>,
    leaving: Vec<(Id, Entity)>,
    /// Whether a `Near` that has not changed may name someone new.
    grown: bool,
}

impl Roster {
    /// Has everyone looked at again, since a world is new or has changed.
    pub fn review(&mut self) {
        self.arriving = self.entities.keys().copied().collect();
    }

    pub fn handle(&self, entity: Entity, world: &World) -> Option<Handle> {
        world.handle(self.members.get(&entity)?.id)
    }
}

impl Minds {
    fn remove(&mut self, entity: Entity) {
        let Some(member) = self.roster.members.remove(&entity) else { return };
        self.roster.entities.remove(&member.id);
        if member.status != Status::Present {
            self.roster.early.remove(&entity);
        }
        for (_, name, world) in self.crowds.worlds() {
            self.complaints.check(name, world.handle(member.id).map(|handle| world.despawn(handle)).transpose());
        }
    }
}

type Subject<'a> = (Option<&'a Mind>, Option<&'a Thing>, Option<&'a Name>);

pub(crate) fn enrol(mut minds: ResMut<Minds>, mut touched: ResMut<Touched>, subjects: Query<Subject>) {
    let mut newcomers = Vec::new();
    for entity in touched.subjects.drain() {
        if let Some(member) = minds.roster.members.get(&entity) {
            let id = member.id;
            minds.roster.leaving.push((id, entity));
        }
        let Ok((mind, thing, name)) = subjects.get(entity) else { continue };
        let Some(thing) = mind.map(|mind| &mind.thing).or(thing) else { continue };
        let id = thing.id.unwrap_or(Id(entity.to_bits() | 1 << 63));
        let (mind, tags, name) = (mind.cloned(), thing.tags.clone(), name.map(|name| name.as_str().to_owned()));
        newcomers.push((entity, Member { id, mind, tags, name, status: Status::Waiting }));
    }
    newcomers.sort_unstable_by_key(|(entity, member)| (member.id, entity.index_u32()));
    minds.roster.leaving.sort_unstable();

    // Unless its place is needed, a subject stays for this tick's events: an arrow is despawned as it hits.
    let restoring = minds.crowds.0.iter().any(|crowd| crowd.save.is_some());
    for (id, entity) in take(&mut minds.roster.leaving) {
        let replaced = subjects.get(entity).is_ok_and(|(mind, thing, _)| mind.is_some() || thing.is_some());
        if restoring || replaced || newcomers.binary_search_by_key(&id, |(_, member)| member.id).is_ok() {
            minds.remove(entity);
        } else {
            minds.roster.leaving.push((id, entity));
        }
    }
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    for (entity, member) in newcomers {
        if let Some(owner) = roster.entities.get(&member.id) {
            complaints.log(format_args!("{entity} is left out, as {owner} has id {}; give each its own", member.id));
            continue;
        }
        member.mind.iter().for_each(|mind| _ = crowds.get_or_add(&mind.graph));
        roster.arriving.push(member.id);
        roster.entities.insert(member.id, entity);
        roster.members.insert(entity, member);
    }
    roster.early.retain(|entity, _| roster.members.get(entity).is_some_and(|member| member.mind.is_some()));
}

/// Brings those who are arriving into each world, in order of id.
pub(crate) fn settle(mut minds: ResMut<Minds>) {
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    roster.arriving.sort_unstable();
    for id in take(&mut roster.arriving) {
        let Some(&entity) = roster.entities.get(&id) else { continue };
        let Some(member) = roster.members.get_mut(&entity) else { continue };
        if let Some(mind) = &member.mind {
            let Some((_, name, world)) = crowds.worlds().find(|(graph, ..)| *graph == mind.graph.id()) else {
                continue;
            };
            let entered = member.enter(world, Some(mind));
            if complaints.check(format_args!("a Mind does not fit {name}"), entered).is_none() {
                member.status = Status::Unfit;
                continue;
            }
            member.tags = mind.all_tags(world);
            for (node, value) in roster.early.remove(&entity).unwrap_or_default() {
                let Some(who) = world.handle(id) else { break };
                complaints.check(name, world.program().node(&node).and_then(|node| world.set(who, node, value)));
            }
        }
        for (_, name, world) in crowds.worlds().filter(|(graph, ..)| Some(*graph) != member.graph()) {
            complaints.check(name, member.enter(world, None));
        }
        (member.status, roster.grown) = (Status::Present, true);
    }
}

pub(crate) fn dismiss(mut minds: ResMut<Minds>) {
    for (_, entity) in take(&mut minds.roster.leaving) {
        minds.remove(entity);
    }
}

pub(crate) fn read_nearness(
    mut minds: ResMut<Minds>,
    mut touched: ResMut<Touched>,
    lists: Query<(Entity, Ref<Near>), With<Mind>>,
    mut changed: Local<Vec<(Id, Entity)>>,
    mut neighbors: Local<Vec<(Handle, f32)>>,
) {
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    let grown = take(&mut roster.grown);
    let entities = lists.iter().filter(|(_, near)| grown || near.is_changed()).map(|(entity, _)| entity);
    let entities = entities.chain(touched.no_longer_near.drain());
    changed.extend(entities.filter_map(|entity| Some((roster.members.get(&entity)?.id, entity))));
    changed.sort_unstable();
    for (id, entity) in changed.drain(..) {
        let own = roster.members.get(&entity).and_then(Member::graph);
        let Some((_, name, world)) = crowds.worlds().find(|(graph, ..)| Some(*graph) == own) else { continue };
        // One who is leaving has lost its `Near` too, and keeps its neighbours for its last events.
        let Some(who) = world.handle(id).filter(|_| roster.leaving.binary_search(&(id, entity)).is_err()) else {
            continue;
        };
        let list = lists.get(entity).map_or(&[][..], |(_, near)| &near.into_inner().0);
        neighbors.clear();
        neighbors.extend(list.iter().filter_map(|(other, near)| Some((roster.handle(*other, world)?, *near))));
        complaints.check(name, world.set_neighbors(who, &neighbors));
    }
}
