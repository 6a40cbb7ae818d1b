//! A despawn, an export or a save changes no one's feeling toward anyone.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    social_play,
    variation::varied_play,
};
use crate::{
    plays::Play,
    random::{CHARACTERS, TAGS, handle},
};
use affectgraph::{
    Id, Snapshot, World,
    graph::{EdgeKind, Graph, NodeKind},
};

fn through_bytes(snapshot: Snapshot) -> Snapshot {
    Snapshot::from_bytes(snapshot.into_bytes()).unwrap()
}

fn saved_and_loaded(world: &World) -> World {
    let mut loaded = World::new(world.program().clone(), world.tick_length()).unwrap();
    loaded.restore(&through_bytes(world.snapshot())).unwrap();
    loaded
}

/// Whether a node's value toward someone is free of who is near and who is in the world, which a Formula can ask.
fn is_lasting(graph: &Graph, name: &str) -> bool {
    let mut rests = graph.edges_into(name).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest);
    let kind = graph.kind(name).unwrap();
    !kind.is_computed() && (kind != NodeKind::Sentiment || rests.all(|link| is_lasting(graph, link.from)))
}

fn compare(probes: &[Probe], before: &World, after: &World, what: String) -> Outcome {
    let present = probes.iter().filter(|probe| after.handle(Id(probe.who as u64)).is_some());
    let mut readings = present.map(|probe| (probe, probe.of_world(before), probe.of_world(after)));
    match readings.find(|(probe, old, new)| (old - new).abs() > 1e-6 * probe.span) {
        Some((probe, old, new)) => Err(Stop::Wrong(format!("{probe} went from {old} to {new} when {what}"))),
        None => Ok(()),
    }
}

fn holds(play: &Play) -> Outcome {
    let mut before = play.start();
    play.moves.iter().for_each(|next| next.apply(&mut before));
    let all = probes(&play.graph);
    let mut lasting = all.clone();
    lasting.retain(|it| {
        matches!(it.part, Part::Feeling(_) | Part::Recorded(_) | Part::Events) && is_lasting(&play.graph, it.node)
    });
    let unchanged = |after: &World, what: String| compare(&lasting, &before, after, what);
    compare(&all, &before, &saved_and_loaded(&before), "the world was saved".into())?;
    for first in 0..TAGS.len() {
        // Two leave, so that the second is exported with feelings about someone who is gone.
        let (mut world, mut exports) = (before.clone(), Vec::new());
        for subject in [first, (first + 1) % CHARACTERS] {
            let who = handle(&world, subject);
            if subject < CHARACTERS {
                exports.push(through_bytes(world.export(&[who]).unwrap()));
                unchanged(&world, format!("{subject} was exported"))?;
            }
            world.despawn(who).unwrap();
            unchanged(&world, format!("{subject} was despawned"))?;
        }
        let loaded = saved_and_loaded(&world);
        compare(&all, &world, &loaded, format!("the world was saved without {first} and another"))?;
        world = loaded;
        for export in exports.iter().rev() {
            world.import(export).unwrap();
            unchanged(&world, format!("someone was imported after {first} and another had left"))?;
        }
    }
    Ok(())
}

#[test]
fn feelings_outlive_a_despawn_an_export_and_a_save() {
    check(30, 1.0, varied_play(), holds);
}

#[test]
fn a_save_or_a_reload_after_any_move_changes_no_bit() {
    check(6, 1.0, social_play(), |play| {
        let (mut straight, mut saved) = (play.start(), play.start());
        for (index, next) in play.moves.iter().enumerate() {
            next.apply(&mut straight);
            next.apply(&mut saved);
            saved = saved_and_loaded(&saved);
            saved.reload(straight.program().clone()).unwrap();
            if saved.digest() != straight.digest() {
                compare(&probes(&play.graph), &straight, &saved, format!("it was saved after move {index}"))?;
                return Err(Stop::Wrong(format!("the digests differ after move {index}")));
            }
        }
        Ok(())
    });
}

#[test]
fn opinions_outlive_a_despawn_an_export_and_a_save() {
    check(8, 1.0, social_play(), holds);
}
