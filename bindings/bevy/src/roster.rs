//! Keeps every world in step with the entities.

use crate::{
    Mind, MindCast, Minds, Subject, Thing,
    absent::AbsentNames,
    components::{Text, Touched},
    identity::Identity,
    member::{Member, Status, set_tags},
    naming::Bindings,
};
use affectgraph::{Handle, Id, World};
use bevy_asset::{Assets, uuid::Uuid};
use bevy_ecs::{
    entity::{EntityHashMap, EntityHashSet},
    prelude::*,
    world::World as EcsWorld,
};
use std::{
    collections::BTreeMap,
    mem::{replace, take},
};

#[derive(Default)]
pub(crate) struct Roster {
    pub members: EntityHashMap<Member>,
    pub entities: BTreeMap<Id, Entity>,
    /// Values that were set before the entity had its mind.
    pub early: EntityHashMap<BTreeMap<String, f32>>,
    pub bindings: Bindings,
    pub absent: AbsentNames,
    /// The id of each who has been spawned from a cast, for the standings toward that name.
    cast_ids: BTreeMap<Text, Id>,
    /// Those who are new or have changed.
    arriving: Vec<Id>,
    leaving: Vec<(Id, Entity)>,
    /// Whether a `Near` that has not changed may name someone new.
    pub grown: bool,
    /// Whether someone who was waiting for a graph no longer is.
    pub wait_ended: bool,
    /// Whether a save has replaced some world's subjects in this tick.
    pub restored: bool,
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
        member.identity.named.0.iter().for_each(|name| self.bindings.claim(name, member.id));
        self.cast_ids.extend(member.role.as_ref().map(|(_, name)| (name.clone(), member.id)));
        self.arriving.push(member.id);
        self.entities.insert(member.id, entity);
        self.members.insert(entity, member);
    }

    pub fn change(&mut self, entity: Entity, identity: Identity) {
        let Some(member) = self.members.get_mut(&entity).filter(|member| member.identity != identity) else { return };
        let (id, old, new) = (member.id, &member.identity.named.0, &identity.named.0);
        old.iter().filter(|name| !new.contains(name)).for_each(|name| self.bindings.release(name, id, false));
        new.iter().filter(|name| !old.contains(name)).for_each(|name| self.bindings.claim(name, id));
        member.change(identity);
        self.arriving.push(id);
    }

    pub fn is_leaving(&self, id: Id, entity: Entity) -> bool {
        self.leaving.binary_search(&(id, entity)).is_ok()
    }

    /// Has everyone looked at again, since a world is new or has changed.
    pub fn review(&mut self) {
        self.arriving = self.entities.keys().copied().collect();
        (self.grown, self.bindings.are_due) = (true, true);
        self.absent.review();
    }

    pub fn handle(&self, entity: Entity, world: &World) -> Option<Handle> {
        world.handle(self.members.get(&entity)?.id)
    }

    pub fn id(&self, subject: Subject) -> Option<Id> {
        match subject {
            Subject::Entity(entity) => self.members.get(&entity).map(|member| member.id),
            Subject::Id(id) => Some(id),
        }
    }

    pub fn entity(&self, subject: Subject) -> Option<Entity> {
        match subject {
            Subject::Entity(entity) => Some(entity),
            Subject::Id(id) => self.entities.get(&id).copied(),
        }
    }

    /// Whether it is an entity whose graph or cast has not loaded.
    pub fn waits(&self, subject: Subject) -> bool {
        self.entity(subject).and_then(|entity| self.members.get(&entity)).is_some_and(|it| it.status == Status::Waiting)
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
        member.identity.named.0.iter().for_each(|name| self.roster.bindings.release(name, member.id, true));
        for (graph, name, world) in self.crowds.worlds() {
            // A character who was imported over its stand-in stays, for an entity to take over.
            let is_its = |handle: &Handle| member.graph() == Some(graph) || world.index_of(*handle).is_err();
            let handle = world.handle(member.id).filter(is_its);
            self.complaints.check(name, handle.map(|handle| world.despawn(handle)).transpose());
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
fn enrol_passing(roster: &mut Roster, mut things: Vec<(Entity, (Thing, Identity))>) {
    things.sort_unstable_by_key(|(entity, _)| *entity);
    for (entity, (thing, identity)) in things {
        let id = roster.id_for(entity, &thing);
        if !roster.entities.contains_key(&id) {
            roster.add(entity, Member::new(id, &thing, None, identity));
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
        let mind = ecs.get::<Mind>(entity);
        let Some(thing) = mind.map(|mind| &mind.thing).or(ecs.get(entity)) else { continue };
        let id = minds.roster.id_for(entity, thing);
        newcomers.push((entity, Member::new(id, thing, mind.cloned(), Identity::of(ecs, entity))));
    }
    newcomers.sort_unstable_by_key(|(entity, member)| (member.id, entity.index_u32()));
    minds.roster.leaving.sort_unstable();

    // Unless its place is needed, a subject stays for this tick's events: an arrow is despawned as it hits.
    for (id, entity) in take(&mut minds.roster.leaving) {
        let is_taken = newcomers.binary_search_by_key(&id, |(_, member)| member.id).is_ok();
        if is_subject(ecs, entity) {
            // It is not gone, so it keeps no name that it has just lost.
            minds.roster.change(entity, Identity::of(ecs, entity));
            minds.remove(entity);
        } else if restoring || is_taken {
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

/// Gives each world those who are new or have changed, in order of id.
pub(crate) fn settle(mut minds: ResMut<Minds>, casts: Res<Assets<MindCast>>) {
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    let restored = take(&mut roster.restored);
    roster.arriving.sort_unstable();
    roster.arriving.dedup();
    for id in take(&mut roster.arriving) {
        let Some(&entity) = roster.entities.get(&id) else { continue };
        let Some(member) = roster.members.get_mut(&entity) else { continue };
        let mut cast = None;
        if member.role.is_some() {
            // Its standings may be toward the graph's names.
            roster.bindings.apply(crowds, complaints);
            cast = member.role.as_ref().and_then(|(cast, _)| casts.get(cast)).map(|cast| &cast.0);
            if member.status != Status::Present {
                // No event says that a cast has loaded or a name is bound, so it is looked at until it is in.
                roster.arriving.push(id);
                let Some(cast) = cast else { continue };
                if complaints.check("an entity does not fit its cast", member.read_cast(cast)).is_none() {
                    roster.wait_ended |= replace(&mut member.status, Status::Unfit) == Status::Waiting;
                    continue;
                }
            }
        }
        if member.identity.name.is_some() {
            roster.absent.remove(id);
        }
        if let Some(mind) = &member.mind {
            let Some((_, name, world)) = crowds.worlds().find(|(graph, ..)| *graph == mind.graph.id()) else {
                continue;
            };
            roster.wait_ended |= member.status == Status::Waiting;
            let id_of = |name: &str| roster.cast_ids.get(name).copied().unwrap_or_else(|| Id::of_name(name));
            let entered = member.enter(world, mind, cast, id_of);
            let Some(who) = complaints.check(format_args!("a Mind does not fit {name}"), entered) else {
                member.status = Status::Unfit;
                continue;
            };
            complaints.check(name, member.update_archetype(world, who));
            for (node, value) in roster.early.remove(&entity).unwrap_or_default() {
                complaints.check(name, world.program().node(&node).and_then(|node| world.set(who, node, value)));
            }
            complaints.check(name, member.update_tags(world, who));
        }
        for (_, name, world) in crowds.worlds().filter(|(graph, ..)| Some(*graph) != member.graph()) {
            complaints.check(name, member.make_room(world, restored));
        }
        if member.mind.is_some() {
            complaints.check("a Mind has no stand-in in another graph", crowds.together().share(id));
        } else {
            if member.identity.archetype.is_some() {
                complaints.log("a Thing's Archetype is ignored; give it a Mind, or use Tags");
            }
            roster.wait_ended |= member.role.is_some() && member.status == Status::Waiting;
            let tags = member.take_wanted(&[]);
            for (_, name, world) in crowds.worlds() {
                complaints.check(name, member.enter_as_thing(world).and_then(|it| set_tags(world, it, &tags)));
            }
        }
        roster.grown |= member.status != Status::Present;
        member.status = Status::Present;
    }
    let Roster { absent, entities, members, .. } = roster;
    let member = |id: Id| members.get(entities.get(&id)?);
    absent.apply(crowds, |id| member(id).is_some_and(|member| member.identity.name.is_some()));
    roster.bindings.apply(crowds, complaints);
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
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    roster.bindings.apply(crowds, complaints);
}
