//! A despawn, an export or a save changes no one's feeling toward anyone.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, probes},
    variation::varied_play,
};
use crate::{
    plays::Play,
    random::{CHARACTERS, TAGS, handle},
};
use affectgraph::{Id, Snapshot, World};

fn through_bytes(snapshot: Snapshot) -> Snapshot {
    Snapshot::from_bytes(snapshot.into_bytes()).unwrap()
}

fn saved_and_loaded(world: &World) -> World {
    let mut loaded = World::new(world.program().clone(), world.tick_length()).unwrap();
    loaded.restore(&through_bytes(world.snapshot())).unwrap();
    loaded
}

fn holds(play: &Play) -> Outcome {
    let mut before = play.start();
    play.moves.iter().for_each(|next| next.apply(&mut before));
    let mut probes = probes(&play.graph);
    probes.retain(|probe| matches!(probe.part, Part::Feeling(_) | Part::Recorded(_)));
    let unchanged = |after: &World, what: String| {
        let present = probes.iter().filter(|probe| after.handle(Id(probe.who as u64)).is_some());
        let mut readings = present.map(|probe| (probe, probe.of_world(&before), probe.of_world(after)));
        match readings.find(|(probe, old, new)| (old - new).abs() > 1e-6 * probe.span) {
            Some((probe, old, new)) => Err(Stop::Wrong(format!("{probe} went from {old} to {new} when {what}"))),
            None => Ok(()),
        }
    };
    unchanged(&saved_and_loaded(&before), "the world was saved".into())?;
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
        world = saved_and_loaded(&world);
        unchanged(&world, format!("the world was saved without {first} and another"))?;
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
