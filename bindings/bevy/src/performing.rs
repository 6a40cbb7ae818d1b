//! Takes what a Choice performs to those who have their minds in other worlds.

use crate::{MindGraph, Minds, delivery::declares};
use affectgraph::{Event, Handle, Id, Performed, Program, World};
use bevy_asset::AssetId;
use std::collections::BTreeMap;

/// What the Choices of one world have performed in a tick, which has been felt there.
pub(crate) struct Performances {
    pub home: AssetId<MindGraph>,
    pub program: Program,
    pub events: Vec<Performed>,
}

pub(crate) fn send_abroad(minds: &mut Minds, performances: &[Performances]) {
    let Minds { crowds, complaints, .. } = minds;
    for (graph, name, world) in crowds.worlds() {
        let others = || performances.iter().filter(|it| it.home != graph);
        let foreign = || others().flat_map(|it| it.events.iter().map(|event| (&it.program, event)));
        let onlookers = onlookers(world, foreign().filter(|(_, it)| it.witnessed).map(|(_, it)| it.actor));
        for (home, Performed { stimulus, actor, target, witnessed, details }) in foreign() {
            let witnesses = if *witnessed { &onlookers[actor][..] } else { &[] };
            let has_target = target.and_then(|id| world.handle(id)).is_some_and(|it| world.index_of(it).is_ok());
            if witnesses.is_empty() && !has_target {
                continue;
            }
            let (program, stimulus) = (world.program(), home.stimulus_name(*stimulus).unwrap_or_default());
            let Ok(event) = program.stimulus(stimulus).map(Event::new) else { continue };
            let details = details.iter().filter_map(|(given, value)| {
                let (detail, _) = home.details().find(|(name, id)| id == given && declares(program, stimulus, name))?;
                Some((program.detail(detail).ok()?, *value))
            });
            let (event, details) = (target.map_or(event, |target| event.target_id(target)), Vec::from_iter(details));
            complaints.check(name, world.send(event.actor_id(*actor).witnesses(witnesses).details(&details)));
        }
    }
}

/// The characters who have each actor near them, in order of id.
fn onlookers(world: &World, actors: impl Iterator<Item = Id>) -> BTreeMap<Id, Vec<Handle>> {
    let mut onlookers: BTreeMap<Id, Vec<Handle>> = actors.map(|actor| (actor, Vec::new())).collect();
    if onlookers.is_empty() {
        return onlookers;
    }
    for who in world.characters() {
        for (neighbor, _) in world.neighbors(who).into_iter().flatten() {
            onlookers.entry(neighbor.id()).and_modify(|list| list.push(who));
        }
    }
    onlookers.values_mut().for_each(|list| list.sort_unstable_by_key(|who| who.id()));
    onlookers
}
