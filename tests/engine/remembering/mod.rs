//! Records that keep their events, gossip, lines and reasons, worked out by hand.

mod gossip;
mod lines;
mod reasons;
mod records;

use affectgraph::{Handle, Id, MemoryRecord, World};

fn records(world: &World, who: Handle, memory: &str) -> Vec<MemoryRecord> {
    world.memories(who, world.program().node(memory).unwrap()).unwrap().collect()
}

fn spawn(world: &mut World, id: u64) -> Handle {
    world.spawn(Id(id)).finish().unwrap()
}
