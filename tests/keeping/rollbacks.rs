//! Recordings of a world that is rolled back to its clones.

use crate::{
    fixtures::{bite, bitten},
    played, set,
};
use affectgraph::{World, lab::Recording};
use std::time::Duration;

#[track_caller]
fn assert_replays(file: &[u8], world: &World) {
    let recording = Recording::from_bytes(file).unwrap();
    assert_eq!(recording.takes().len(), 1);
    assert_eq!(played(&recording.takes()[0]).world().digest(), world.digest());
}

#[test]
fn a_recording_replays_the_history_that_stood() {
    for seed in 0..20 {
        let ((mut world, mut file), mut random) = (bitten(), fastrand::Rng::with_seed(seed));
        world.record_recent(Duration::from_secs(7));
        let mut checkpoints = vec![world.clone()];
        for _ in 0..60 {
            match random.u8(..6) {
                0 => checkpoints.push(world.clone()),
                1 => world = checkpoints[random.usize(..checkpoints.len())].clone(),
                2 => file.extend(world.drain_recording()),
                3 => set(&mut world, "Dark", random.f32()),
                4 => _ = bite(&mut world, 9, 1),
                _ => world.step(),
            }
        }
        file.extend(world.drain_recording());
        assert_replays(&file, &world);
        assert_replays(&world.recent_recording().unwrap(), &world);
    }
}

#[test]
fn a_clone_from_before_the_first_drain_goes_on_with_the_same_file() {
    let (mut world, _) = bitten();
    world.record();
    let mut checkpoint = world.clone();
    world.step_by(5);
    let mut file = world.drain_recording();
    bite(&mut checkpoint, 9, 1);
    file.extend(checkpoint.drain_recording());
    assert_replays(&file, &checkpoint);
}
