//! Snapshots, reloading, catching up and recordings. The random plays are in `tests/engine/world/keeping.rs`.

mod away;
mod away_about;
mod damage;
mod departures;
mod fixtures;
mod patches;
mod recordings;
mod reloading;
mod rollbacks;
mod rules;
mod skipping;
mod snapshots;
mod stirring;

use affectgraph::{
    Handle, Id, NodeId, Program, Source, Tick, World,
    lab::{Playback, Scene},
};

fn read(fields: &str) -> Program {
    Program::read(&Source::new("test.ron", &format!("Graph(format: 1, {fields})")))
        .unwrap_or_else(|faults| panic!("{faults}"))
}

fn program(nodes: &str, edges: &str) -> Program {
    read(&format!("nodes: {{{nodes}}}, edges: [{edges}]"))
}

/// It ticks once a second, and has one character, whose id is 1.
fn world(program: Program) -> World {
    let mut world = World::new(program, Tick::per_second(1)).unwrap();
    world.spawn(Id(1)).finish().unwrap();
    world
}

fn who(world: &World, id: u64) -> Handle {
    world.handle(Id(id)).unwrap()
}

fn node(world: &World, name: &str) -> NodeId {
    world.program().node(name).unwrap()
}

/// A value of character 1.
fn get(world: &World, name: &str) -> f32 {
    world.get(who(world, 1), node(world, name)).unwrap()
}

fn set(world: &mut World, name: &str, value: f32) {
    world.set(who(world, 1), node(world, name), value).unwrap();
}

fn state<'w>(world: &'w World, name: &str) -> &'w str {
    world.state(who(world, 1), node(world, name)).unwrap()
}

fn played(scene: &Scene) -> Playback {
    let mut playback = Playback::new(scene).unwrap();
    playback.run_to(scene.last_step());
    playback
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-5, "found {found}, expected {expected}");
}
