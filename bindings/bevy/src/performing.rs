//! Takes what a Choice performs to those who have their minds in other worlds.

use crate::{MindGraph, Minds};
use affectgraph::{Event, Handle, Id, Pick, Program, World};
use bevy_asset::AssetId;
use std::collections::BTreeMap;

/// An event that has been felt in its actor's world.
pub(crate) struct Performance {
    home: AssetId<MindGraph>,
    stimulus: String,
    actor: Id,
    target: Option<Id>,
    witnessed: bool,
}

impl Performance {
    pub fn of(pick: &Pick, program: &Program, home: AssetId<MindGraph>) -> Option<Self> {
        let choice = program.graph().node(program.name(pick.choice).ok()?)?.choice()?;
        let (_, option) = choice.options.at(pick.state)?;
        let (stimulus, witnessed) = (option.perform.clone()?, option.witnessed);
        Some(Self { home, stimulus, actor: pick.who.id(), target: pick.subject, witnessed })
    }
}

pub(crate) fn send_abroad(minds: &mut Minds, performances: &[Performance]) {
    let Minds { crowds, complaints, .. } = minds;
    for (graph, name, world) in crowds.worlds() {
        let foreign = || performances.iter().filter(|performance| performance.home != graph);
        let onlookers = onlookers(world, foreign().filter(|it| it.witnessed).map(|it| it.actor));
        for Performance { stimulus, actor, target, witnessed, .. } in foreign() {
            let Ok(stimulus) = world.program().stimulus(stimulus) else { continue };
            let witnesses = if *witnessed { &onlookers[actor][..] } else { &[] };
            let (actor, target) = (world.handle(*actor), target.and_then(|id| world.handle(id)));
            if !witnesses.is_empty() || target.is_some_and(|target| world.index_of(target).is_ok()) {
                complaints
                    .check(name, world.send(Event::new(stimulus).actor(actor).target(target).witnesses(witnesses)));
            }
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
