//! Every later version must open the files in `tests/fixtures`. Add to them, and never change one.

use crate::{assert_near, get, node, played, set, state, who};
use affectgraph::{
    Event, Id, Outcome, Program, Snapshot, Source, Tick, World, files,
    lab::{Recording, Scene, weights},
};

const VERSIONS: [u8; 2] = [1, 2];

pub fn fixture(version: u8, name: &str) -> String {
    format!("tests/fixtures/v{version}-{name}")
}

pub fn empty() -> World {
    World::new(Program::load("tests/fixtures/mind.ron").unwrap(), Tick::per_second(1)).unwrap()
}

pub fn bite(world: &mut World, actor: u64, target: u64) -> Outcome {
    let (program, actor) = (world.program(), who(world, actor));
    let details = [(program.detail("with").unwrap(), actor.into()), (program.detail("force").unwrap(), 2.0.into())];
    let event = Event::new(program.stimulus("Bite").unwrap()).actor(actor).target(who(world, target));
    world.send(event.details(&details)).unwrap()
}

/// Ann is bitten at tick 2, and three ticks pass. The second part is the recording of it.
pub fn bitten() -> (World, Vec<u8>) {
    let mut world = empty();
    world.record();
    world.set_seed(7);
    let wolf = world.spawn_thing(Id(9), &["wolf"]).unwrap();
    world.step_by(2);
    let ann = world.spawn(Id(1)).archetype("Guard").standing("Dread", "@ghost", 1.0).finish().unwrap();
    world.set_name(ann, "Ann").unwrap();
    world.set_neighbors(ann, &[(wolf, 0.5)]).unwrap();
    world.set_nearness(ann, wolf, 1.0).unwrap();
    world.set_standing(ann, node(&world, "Dread"), Id(5), Some(0.25)).unwrap();
    set(&mut world, "Dark", 0.5);
    world.set_all(node(&world, "Dark"), &[1.0]).unwrap();
    let mut file = world.drain_recording();
    bite(&mut world, 9, 1);
    let bo = world.spawn(Id(2)).finish().unwrap();
    let away = world.export(&[bo]).unwrap();
    world.despawn(bo).unwrap();
    world.import(&away).unwrap();
    world.catch_up(&[who(&world, 2)], std::time::Duration::from_secs(1)).unwrap();
    world.forget(&[Id(77)]);
    file.extend(world.drain_recording());
    world.step_by(3);
    file.extend(world.drain_recording());
    (world, file)
}

#[test]
#[ignore = "writes the fixtures of a new version, beside the older ones"]
fn write_fixtures() {
    let (world, recording) = bitten();
    let ann = world.export(&[who(&world, 1)]).unwrap();
    write_new("world.snapshot", world.snapshot().as_bytes());
    write_new("ann.snapshot", ann.as_bytes());
    write_new("bite.recording", &recording);
}

/// Writes a fixture under the version in its header, unless there is one.
pub fn write_new(name: &str, bytes: &[u8]) {
    let path = fixture(bytes[8], name);
    if !std::fs::exists(&path).unwrap() {
        files::save(path, bytes).unwrap();
    }
}

fn assert_bitten(world: &World) {
    // Fear is held for a second and then halves in two. Dread's learned half has halved, above a standing of an eighth.
    let values = [("Nerves", 0.75), ("Dark", 1.0), ("Hurt", 2.0), ("Fear", 0.4), ("Gloom", -0.37), ("Dread", 0.375)];
    for (name, value) in values.into_iter().chain([("Wounds", 2.0), ("Alarm", 0.75), ("Body/Pain", 0.25)]) {
        assert_near(get(world, name), value);
    }
    let ann = who(world, 1);
    assert_eq!((state(world, "Face"), state(world, "Plan")), ("Pale", "Watch"));
    assert_eq!(world.pick(ann, node(world, "Plan")).unwrap().subject, Some(Id(9)));
    assert_eq!(world.feeling(ann, node(world, "Dread"), Id(5)).unwrap(), 0.25);
    let wounds =
        world.memories(ann, node(world, "Wounds")).unwrap().map(|it| (it.subject, it.age_seconds, it.seconds_left));
    assert_eq!(Vec::from_iter(wounds), [(Some(Id(9)), 3.0, 57.0)]);
}

#[test]
fn the_text_files_open() {
    let scene = Scene::load("tests/fixtures/bite.scenario.ron").unwrap();
    assert_eq!((played(&scene).failures(), scene.scenario().timeline.len()), (0, 5));
    let (graph, table) = (scene.program().graph(), Source::open("tests/fixtures/weights.csv").unwrap());
    assert_eq!(graph.node("Fear").unwrap().was, ["Fright"]);
    let mut changed = graph.clone();
    weights::apply(&mut changed, &weights::read(graph, &table).unwrap());
    let into_fear = changed.edges_into("Fear").into_iter().map(|link| (link.from, link.edge.weight));
    assert_eq!(Vec::from_iter(into_fear), [("Bite", 0.6), ("Nerves", 2.0)]);
}

#[test]
fn the_world_of_each_version_opens() {
    for version in VERSIONS {
        let mut world = empty();
        assert!(world.restore(&Snapshot::open(fixture(version, "world.snapshot")).unwrap()).unwrap().is_empty());
        assert_bitten(&world);
        assert_eq!((world.ticks(), world.characters().len()), (5, 2));
        assert_eq!(world.drain_outbox().len(), 2);
        let wound = world.memories(who(&world, 1), node(&world, "Wounds")).unwrap().next().unwrap();
        assert_eq!(wound.event.map(|event| event.actor), (version > 1).then_some(Some(Id(9))));
    }
}

#[test]
fn the_character_of_each_version_opens_in_a_younger_world() {
    for version in VERSIONS {
        let mut world = empty();
        world.spawn_thing(Id(9), &["wolf"]).unwrap();
        assert!(world.import(&Snapshot::open(fixture(version, "ann.snapshot")).unwrap()).unwrap().is_empty());
        assert_bitten(&world);
        let ghost = world.spawn_thing(Id(3), &["ghost"]).unwrap();
        assert_eq!(world.feeling(who(&world, 1), node(&world, "Dread"), ghost).unwrap(), 1.0);
    }
}

#[test]
fn the_recording_of_each_version_opens() {
    for version in VERSIONS {
        let recording = Recording::open(fixture(version, "bite.recording")).unwrap();
        let scene = &recording.takes()[0];
        assert_eq!((Vec::from_iter(scene.scenario().cast.names()), scene.last_step()), (vec!["Ann", "#2"], 5));
        assert_bitten(played(scene).world());
    }
}

#[test]
fn every_word_of_format_1_is_read() {
    let scene = affectgraph::lab::Scene::load("tests/fixtures/v1-words.scenario.ron").unwrap();
    let graph = scene.program().graph();
    assert!(affectgraph::graph::NodeKind::ALL.iter().all(|kind| graph.nodes().any(|(_, node)| node.kind() == *kind)));
    assert_eq!(played(&scene).failures(), 0);
}
