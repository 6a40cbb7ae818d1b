//! Gives each world the `Near` lists that have changed.

use crate::{
    Mind, Minds, Near,
    components::{Touched, with_disabled},
    member::Member,
};
use affectgraph::{Handle, Id};
use bevy_ecs::prelude::*;
use std::{mem::take, ops::Range};

type Lists = QueryState<(Entity, Ref<'static, Near>), With<Mind>>;

pub(crate) fn read(
    ecs: &mut World,
    mut query: Local<Option<Lists>>,
    mut changed: Local<Vec<(Id, Entity)>>,
    mut neighbors: Local<Vec<(Handle, f32)>>,
    mut spans: Local<Vec<(Handle, Range<usize>)>>,
) {
    let query = query.get_or_insert_with(|| with_disabled(ecs));
    let no_longer_near = take(&mut ecs.resource_mut::<Touched>().no_longer_near);
    ecs.resource_scope(|ecs, mut minds: Mut<Minds>| {
        let (Minds { crowds, roster, complaints, .. }, lists) = (&mut *minds, query.query(ecs));
        let grown = take(&mut roster.grown);
        let entities = lists.iter().filter(|(_, near)| grown || near.is_changed()).map(|(entity, _)| entity);
        let entities = entities.chain(no_longer_near);
        changed.extend(entities.filter_map(|entity| Some((roster.members.get(&entity)?.id, entity))));
        changed.sort_unstable();
        for (graph, name, world) in crowds.worlds() {
            neighbors.clear();
            spans.clear();
            let lives_here = |entity: &Entity| roster.members.get(entity).and_then(Member::graph) == Some(graph);
            for &(id, entity) in changed.iter().filter(|(_, entity)| lives_here(entity)) {
                // One who is leaving has lost its `Near` too, and keeps its neighbours for its last events.
                let Some(who) = world.handle(id).filter(|_| !roster.is_leaving(id, entity)) else { continue };
                let (list, first) =
                    (lists.get(entity).map_or(&[][..], |(_, near)| &near.into_inner().0), neighbors.len());
                neighbors.extend(list.iter().filter_map(|(other, near)| Some((roster.handle(*other, world)?, *near))));
                spans.push((who, first..neighbors.len()));
            }
            let batch = spans.iter().map(|(who, span)| (*who, &neighbors[span.clone()]));
            // A faulty list must not hold back the others.
            if world.set_neighbors_batch(batch.clone()).is_err() {
                batch.for_each(|(who, near)| _ = complaints.check(name, world.set_neighbors(who, near)));
            }
        }
        changed.clear();
    });
}
