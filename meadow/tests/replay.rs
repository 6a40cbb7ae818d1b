//! Recordings and hot reload in the first scene, with no window.

use affectgraph::{
    Program,
    graph::{Graph, Node, NodeKind},
    lab::{Playback, Recording, Scene},
};
use fastrand::Rng;
use meadow::field::{Field, RATE, Recorder, load_graph, random_spot};
use std::fs;

fn field() -> Field {
    Field::new(load_graph(None).unwrap().0, 7, 1).unwrap()
}

fn edited(field: &Field, edit: impl FnOnce(&mut Graph)) -> Program {
    let mut graph = field.world.program().graph().clone();
    edit(&mut graph);
    Program::compile(&graph).unwrap()
}

fn play(field: &mut Field, seconds: u32, mut each_second: impl FnMut(&mut Field)) {
    let mut rng = Rng::with_seed(seconds.into());
    for _ in 0..seconds {
        let (spot, who) = (random_spot(field.bounds, &mut rng), field.creatures[rng.usize(..3)].handle);
        match rng.u32(..12) {
            0 => drop(field.drop_apple(spot).unwrap()),
            1 => field.touch(field.ids.pet, who).unwrap(),
            2 => field.touch(field.ids.hit, who).unwrap(),
            3 => field.clap(spot).unwrap(),
            _ => field.move_hand(Some(spot)),
        }
        (0..RATE).for_each(|_| drop(field.step().unwrap()));
        each_second(field);
    }
}

fn last_digest(scene: &Scene) -> u64 {
    let mut playback = Playback::new(scene).unwrap();
    playback.run_to(scene.last_step());
    playback.world().digest()
}

#[test]
fn both_kinds_of_recording_replay_to_the_games_digest() {
    let (folder, mut field) = (tempfile::tempdir().unwrap(), field());
    let whole = folder.path().join("whole.recording");
    let mut recorder = Recorder::start(&mut field.world, Some(&whole)).unwrap();
    play(&mut field, 300, |field| recorder.flush(&mut field.world).unwrap());
    let recent = recorder.save_recent(&mut field.world, folder.path()).unwrap();
    // Reels of two minutes begin at 0:00, 2:00 and 4:00, and the last two are kept.
    for (path, seconds) in [(&whole, 300), (&recent, 180)] {
        let scene = Scene::load(path).unwrap();
        assert_eq!((scene.last_step(), last_digest(&scene)), (seconds * u64::from(RATE), field.world.digest()));
        assert_eq!(Vec::from_iter(scene.scenario().cast.names()), ["Blue", "Yellow", "Pink"]);
        assert!(scene.scenario().things.get("Hand").is_some());
    }
    assert_ne!(recorder.save_recent(&mut field.world, folder.path()).unwrap(), recent);
}

#[test]
fn a_stream_replaces_nothing_but_a_recording() {
    let (folder, mut field) = (tempfile::tempdir().unwrap(), field());
    let path = folder.path().join("file");
    (0..2).for_each(|_| drop(Recorder::start(&mut field.world, Some(&path)).unwrap()));
    fs::write(&path, "my notes").unwrap();
    assert!(Recorder::start(&mut field.world, Some(&path)).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_reload_keeps_the_minds_and_begins_a_take() {
    let mut field = field();
    field.world.record();
    play(&mut field, 30, |_| ());
    let needs = |field: &Field| {
        Vec::from_iter(field.ids.needs.iter().map(|need| field.world.get(field.creatures[0].handle, *need).unwrap()))
    };
    let (before, digest) = (needs(&field), field.world.digest());
    let program = edited(&field, |graph| graph.add_node("Awe", Node::new(NodeKind::Emotion)).unwrap());
    assert_eq!(field.reload(program).unwrap().defaulted, ["Awe"]);
    assert!(needs(&field) == before && before.iter().any(|need| *need > 0.0));
    play(&mut field, 20, |_| ());
    let recording = Recording::from_bytes(&field.world.drain_recording()).unwrap();
    assert_eq!(Vec::from_iter(recording.takes().iter().map(last_digest)), [digest, field.world.digest()]);
}

#[test]
fn a_graph_that_the_game_cannot_use_changes_nothing() {
    let mut field = field();
    play(&mut field, 10, |_| ());
    let lacking = edited(&field, |graph| graph.rename_node("Pet", "Stroke").unwrap());
    let changed = edited(&field, |graph| {
        graph.rename_node("Preference", "Liking").unwrap();
        graph.add_node("Preference", Node::new(NodeKind::Emotion)).unwrap();
    });
    for (program, name) in [(lacking, "Pet"), (changed, "Preference")] {
        let digest = field.world.digest();
        assert!(field.reload(program).unwrap_err().to_string().contains(name));
        assert_eq!(field.world.digest(), digest);
        play(&mut field, 10, |_| ());
    }
}
