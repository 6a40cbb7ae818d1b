//! Recordings as scenes: takes, rewinding, asking why and what if.

use crate::{
    assert_near,
    fixtures::{bite, bitten, empty},
    get, played, program, who, world,
};
use affectgraph::{
    Id, Outcome, Program,
    lab::{Incident, Playback, Recording, Replay, Scene, why},
};
use std::time::Duration;

fn takes(bytes: &[u8]) -> Vec<Scene> {
    Recording::from_bytes(bytes).unwrap().takes().to_vec()
}

#[test]
fn each_reload_and_restore_begins_a_take() {
    let (mut world, mut file) = bitten();
    let (snapshot, mut ends) = (world.snapshot(), vec![world.digest()]);
    let mut graph = world.program().graph().clone();
    graph.edge_mut(0).unwrap().weight = 0.5;
    world.reload(Program::compile(&graph).unwrap()).unwrap();
    assert_eq!([bite(&mut world, 9, 1), bite(&mut world, 1, 2)], [Outcome::Allowed, Outcome::Refused(0)]);
    world.step_by(4);
    ends.push(world.digest());
    world.restore(&snapshot).unwrap();
    world.step();
    ends.push(world.digest());
    file.extend(world.drain_recording());
    let takes = takes(&file);
    assert_eq!(Vec::from_iter(takes.iter().map(|take| played(take).world().digest())), ends);
    let happenings = played(&takes[1]).take_happenings();
    assert!(happenings.iter().any(|it| it.incident == Incident::Refused { entry: 1, reason: "scared".into() }));
}

#[test]
fn a_rolling_recording_holds_from_one_span_to_two() {
    let mut world = empty();
    world.record_recent(Duration::from_secs(10));
    for tick in 1..50 {
        world.step();
        let scene = takes(&world.recent_recording().unwrap()).remove(0);
        assert!((tick.min(10)..=20).contains(&scene.last_step()));
        assert_eq!(played(&scene).world().digest(), world.digest());
    }
}

#[test]
fn one_who_comes_late_and_leaves_can_be_rewound_and_explained() {
    let (mut world, mut file) = bitten();
    world.step();
    world.despawn(who(&world, 1)).unwrap();
    world.step_by(100);
    file.extend(world.drain_recording());
    let mut replay = Replay::new(Playback::watching(&takes(&file)[0], "Ann").unwrap());
    replay.record(u64::MAX);
    assert_eq!(replay.at(106).world().digest(), world.digest());
    let causes = why::causes(&replay.at(5), "Ann", "Fear").unwrap();
    assert_eq!(causes[0].label, "Bite (#9) from #9 at 0:02");
    assert_near(causes[0].amount as f32, 0.4);
    assert_eq!(Vec::from_iter(replay.deliveries(2).into_iter().map(|it| it.who)), ["Ann"]);
    for step in [1, 6] {
        assert!(why::causes(&replay.at(step), "Ann", "Fear").unwrap_err().to_string().contains("not there"));
    }
}

#[test]
fn the_same_inputs_play_under_an_edited_graph() {
    let scene = takes(&bitten().1).remove(0);
    let mut graph = scene.program().graph().clone();
    graph.edge_mut(0).unwrap().weight = 0.4;
    // This moves every other node up a place.
    graph.archetypes.get_mut("Guard").unwrap().profile.values.remove("Nerves");
    graph.remove_node("Nerves");
    let end = played(&Scene::new(Program::compile(&graph).unwrap(), scene.scenario().clone()).unwrap());
    [("Fear", 0.2), ("Dark", 1.0), ("Dread", 0.375)]
        .into_iter()
        .for_each(|(name, value)| assert_near(get(end.world(), name), value));
}

#[test]
fn a_trace_has_no_samples_of_one_who_is_not_there() {
    let mut world = world(program(r#""Nerves": Trait(value: 0.75)"#, ""));
    world.record();
    world.step_by(2);
    let late = world.spawn(Id(2)).finish().unwrap();
    world.step_by(2);
    world.despawn(late).unwrap();
    world.step_by(2);
    let mut replay = Replay::new(Playback::new(&takes(&world.drain_recording())[0]).unwrap());
    replay.record(u64::MAX);
    let nerves = replay.scene().program().node("Nerves").unwrap();
    assert_eq!(replay.trace().series(1, nerves, ..).collect::<Vec<_>>(), [(2, 0.75), (3, 0.75)]);
    assert_eq!(replay.trace().start(1, nerves), Some(0.75));
}

#[test]
fn zeros_from_a_power_cut_end_a_recording_early() {
    let mut world = world(program(r#""Dark": Signal()"#, ""));
    world.record();
    world.step_by(3);
    let mut bytes = world.drain_recording();
    for _ in 0..20 {
        world.set(world.handle(Id(1)).unwrap(), world.program().node("Dark").unwrap(), 0.3).unwrap();
        world.step();
    }
    bytes.extend(world.drain_recording());
    bytes.iter_mut().rev().take(100).for_each(|byte| *byte = 0);
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!((recording.is_cut_short(), recording.takes()[0].last_step()), (true, 3));
}
