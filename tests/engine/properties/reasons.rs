//! Reasons add up to their value, are the same after a save and load, and asking for them changes no bit.

use super::{
    cases::{Outcome, Stop, check},
    social_play,
};
use crate::plays::Play;
use affectgraph::{Handle, Id, NodeId, Reason, ReasonKind, Snapshot, World, graph::EdgeKind};

fn value_of(world: &World, who: Handle, node: NodeId, toward: Option<Id>) -> f32 {
    toward.map_or_else(|| world.get(who, node), |id| world.feeling(who, node, id)).unwrap()
}

/// A `limit` must not be where the parts that were missed end up, so each needs a clamp or a curve behind it.
fn is_justified(world: &World, who: Handle, reason: &Reason) -> bool {
    let (graph, name) = (world.program().graph(), world.program().name(reason.node).unwrap());
    let is_curved = graph.edges_into(name).iter().any(|it| it.edge.kind == EdgeKind::Rest && it.edge.curve.is_some());
    let value = f64::from(value_of(world, who, reason.node, reason.toward));
    let is_at = |end: f64| (value - end).abs() <= 1e-5 * end.abs().max(1.0);
    is_curved || graph.node(name).unwrap().range().is_some_and(|range| is_at(range.low) || is_at(range.high))
}

fn holds(play: &Play) -> Outcome {
    let mut world = play.start();
    play.moves.iter().for_each(|next| next.apply(&mut world));
    world.step();
    let (snapshot, program) = (world.snapshot(), world.program().clone());
    let mut loaded = World::new(program.clone(), world.tick_length()).unwrap();
    loaded.restore(&Snapshot::from_bytes(snapshot.as_bytes().to_vec()).unwrap()).unwrap();
    for (who, (name, node)) in world.characters().flat_map(|who| program.nodes().map(move |node| (who, node))) {
        for toward in (0..6).map(|id| Some(Id(id))).chain([None]) {
            // Labels, Choices and most nodes have no number toward a subject.
            let Ok(found) = world.reasons(who, node, toward) else { continue };
            let wrong = |how: &str| Err(Stop::Wrong(format!("{name} of {who:?} toward {toward:?} {how}: {found:?}")));
            let total: f64 = found.reasons.iter().map(|reason| reason.amount).sum();
            let slack = 1e-3 * found.reasons.first().map_or(0.0, |largest| largest.amount.abs()) + 1e-6;
            if (total - f64::from(value_of(&world, who, node, toward))).abs() > slack {
                return wrong("does not add up");
            }
            let mut limits = found.reasons.iter().filter(|it| it.kind == ReasonKind::Limit && it.amount.abs() > slack);
            if !limits.all(|limit| is_justified(&world, who, limit)) {
                return wrong("has a part that nothing explains");
            }
            if loaded.reasons(loaded.handle(who.id()).unwrap(), node, toward).unwrap() != found {
                return wrong("differs after a load");
            }
        }
    }
    if world.snapshot().as_bytes() == snapshot.as_bytes() {
        Ok(())
    } else {
        Err(Stop::Wrong("asking changed it".into()))
    }
}

#[test]
fn reasons_add_up_and_outlast_a_save() {
    check(12, 1.0, social_play(), holds);
}
