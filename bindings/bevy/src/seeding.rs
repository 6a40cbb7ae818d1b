//! Writes the feelings that a game sets, as soon as both parties are in the world.

use crate::{Minds, Subject, member::Status};
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use std::mem::take;

pub(crate) struct Seed {
    pub sentiment: String,
    pub toward: Subject,
    pub value: f32,
}

/// By whose feelings they are, in the order in which they were set.
pub(crate) type Seeds = EntityHashMap<Vec<Seed>>;

impl Minds {
    pub(crate) fn defer(&mut self, entity: Entity, seed: Seed) {
        let seeds = self.seeds.entry(entity).or_default();
        seeds.retain(|earlier| (&earlier.sentiment, earlier.toward) != (&seed.sentiment, seed.toward));
        seeds.push(seed);
    }

    /// Returns `false` if it has to wait. What is learned depends on the subject's tags, so it waits for that one too.
    pub(crate) fn write_feeling(&mut self, entity: Entity, sentiment: &str, toward: Subject, value: f32) -> bool {
        let Self { crowds, roster, complaints, .. } = self;
        let member = roster.members.get(&entity).filter(|it| it.status == Status::Present && !roster.waits(toward));
        let (Some(member), Some(toward)) = (member, roster.id(toward)) else { return false };
        let Some((_, name, world)) = crowds.worlds().find(|(graph, ..)| Some(*graph) == member.graph()) else {
            return false;
        };
        let Some(who) = world.handle(member.id) else { return false };
        let written = world.program().node(sentiment).and_then(|node| world.set_feeling(who, node, toward, value));
        complaints.check(name, written);
        true
    }
}

pub(crate) fn write_deferred(mut minds: ResMut<Minds>) {
    let has_mind = |entity: &Entity| minds.roster.members.get(entity).is_some_and(|member| member.mind.is_some());
    let mut entities: Vec<Entity> = minds.seeds.keys().copied().filter(has_mind).collect();
    entities.sort_unstable_by_key(|entity| minds.id(*entity));
    let mut seeds = take(&mut minds.seeds);
    for entity in entities {
        for seed in seeds.remove(&entity).unwrap_or_default() {
            if minds.roster.id(seed.toward).is_none() {
                let name = seed.sentiment;
                minds
                    .complaints
                    .log(format_args!("\"{name}\" is not set toward an entity with no Mind or Thing; pass an Id"));
            } else if !minds.write_feeling(entity, &seed.sentiment, seed.toward, seed.value) {
                minds.seeds.entry(entity).or_default().push(seed);
            }
        }
    }
}
