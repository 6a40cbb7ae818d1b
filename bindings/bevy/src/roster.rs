//! Keeps every world in step with the entities.

use crate::{
    Mind, MindGraph, Minds, Thing,
    components::{Text, Touched},
};
use affectgraph::{Error, Handle, Id, World};
use bevy_asset::{AssetId, uuid::Uuid};
use bevy_ecs::{
    entity::{EntityHashMap, EntityHashSet},
    prelude::*,
    world::World as EcsWorld,
};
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
    pub grown: bool,
    /// Whether someone who was waiting for a graph no longer is.
    pub wait_ended: bool,
    /// Added to an `Entity`'s bits, which recur from run to run, to make an id that is in no earlier run's save.
    id_offset: u64,
}

impl Roster {
    pub fn new() -> Self {
        Self { id_offset: Uuid::new_v4().as_u64_pair().1 & u64::MAX >> 2, ..Self::default() }
    }

    fn id_for(&self, entity: Entity, thing: &Thing) -> Id {
        thing.id.unwrap_or(Id(entity.to_bits().wrapping_add(self.id_offset) | 1 << 63))
    }

    fn add(&mut self, entity: Entity, member: Member) {
        self.arriving.push(member.id);
        self.entities.insert(member.id, entity);
        self.members.insert(entity, member);
    }

    pub fn is_leaving(&self, id: Id, entity: Entity) -> bool {
        self.leaving.binary_search(&(id, entity)).is_ok()
    }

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
            self.roster.wait_ended = true;
            self.roster.early.remove(&entity);
        }
        for (_, name, world) in self.crowds.worlds() {
            self.complaints.check(name, world.handle(member.id).map(|handle| world.despawn(handle)).transpose());
        }
    }
}

/// It reads the ECS directly, since a query would pass over disabled entities.
pub(crate) fn enrol(ecs: &mut EcsWorld) {
    let mut touched = ecs.resource_mut::<Touched>();
    let (subjects, discarded) = (take(&mut touched.subjects), take(&mut touched.discarded));
    ecs.resource_scope(|ecs, mut minds: Mut<Minds>| {
        let restoring = minds.crowds.0.iter().any(|crowd| crowd.save.is_some());
        let passing = discarded.into_iter().filter(|(entity, _)| !restoring && !is_subject(ecs, *entity));
        let passing = passing.filter(|(entity, _)| !minds.roster.members.contains_key(entity)).collect();
        enrol_lasting(&mut minds, ecs, subjects, restoring);
        enrol_passing(&mut minds.roster, passing);
    });
}

fn is_subject(ecs: &EcsWorld, entity: Entity) -> bool {
    ecs.get::<Mind>(entity).is_some() || ecs.get::<Thing>(entity).is_some()
}

/// A thing that came and went between two ticks is there for one tick's events, unless another has its id.
fn enrol_passing(roster: &mut Roster, mut things: Vec<(Entity, Thing)>) {
    things.sort_unstable_by_key(|(entity, _)| *entity);
    for (entity, thing) in things {
        let id = roster.id_for(entity, &thing);
        if !roster.entities.contains_key(&id) {
            roster.add(entity, Member { id, mind: None, tags: thing.tags, name: None, status: Status::Waiting });
            roster.leaving.push((id, entity));
        }
    }
    roster.leaving.sort_unstable();
}

fn enrol_lasting(minds: &mut Minds, ecs: &EcsWorld, touched: EntityHashSet, restoring: bool) {
    let mut newcomers = Vec::new();
    for entity in touched {
        if let Some(member) = minds.roster.members.get(&entity) {
            let id = member.id;
            minds.roster.leaving.push((id, entity));
        }
        let (mind, name) = (ecs.get::<Mind>(entity), ecs.get::<Name>(entity));
        let Some(thing) = mind.map(|mind| &mind.thing).or(ecs.get(entity)) else { continue };
        let id = minds.roster.id_for(entity, thing);
        let (mind, tags, name) = (mind.cloned(), thing.tags.clone(), name.map(|name| name.as_str().to_owned()));
        newcomers.push((entity, Member { id, mind, tags, name, status: Status::Waiting }));
    }
    newcomers.sort_unstable_by_key(|(entity, member)| (member.id, entity.index_u32()));
    minds.roster.leaving.sort_unstable();

    // Unless its place is needed, a subject stays for this tick's events: an arrow is despawned as it hits.
    for (id, entity) in take(&mut minds.roster.leaving) {
        let is_taken = newcomers.binary_search_by_key(&id, |(_, member)| member.id).is_ok();
        if restoring || is_taken || is_subject(ecs, entity) {
            minds.remove(entity);
        } else {
            minds.roster.leaving.push((id, entity));
        }
    }
    let Minds { crowds, roster, complaints, .. } = minds;
    for (entity, member) in newcomers {
        if let Some(owner) = roster.entities.get(&member.id) {
            complaints.log(format_args!("{entity} is left out, as {owner} has id {}; give each its own", member.id));
            continue;
        }
        member.mind.iter().for_each(|mind| _ = crowds.get_or_add(&mind.graph));
        roster.add(entity, member);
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
            roster.wait_ended |= member.status == Status::Waiting;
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
    for (id, entity) in take(&mut minds.roster.leaving) {
        let is_thing = minds.roster.members.get(&entity).is_some_and(|member| member.mind.is_none());
        if is_thing && minds.waiting.named.contains(&entity) {
            minds.roster.leaving.push((id, entity));
        } else {
            minds.remove(entity);
        }
    }
}
