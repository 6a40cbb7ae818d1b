//! Reading and writing nodes, and who is near whom.

use crate::{
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, change, defer, read},
};
use affectgraph::{Handle, World};
use std::ffi::c_char;

/// Someone or something near a character.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgNeighbor {
    pub subject: AgSubject,
    /// From 0, not at all, to 1.
    pub nearness: f32,
    pub reserved: u32,
}

/// A node's value. A Sentiment's is the sum over those near, and a Label's or a Choice's is the index of its state.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get(world: AgWorld, who: AgSubject, node: AgNode, value: Option<&mut f32>) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        *required(value, "value")? = world.get(who.within(world)?, catalog.value(node)?)?;
        Ok(())
    })
}

/// The name of the state that a Label or a Choice is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_state(
    world: AgWorld,
    who: AgSubject,
    node: AgNode,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(world.state(who.within(world)?, catalog.value(node)?)?, text, capacity, length) }
    })
}

/// Sets a Trait, a Signal, an Emotion, a Mood or a Drive, clamped to its range.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set(world: AgWorld, who: AgSubject, node: AgNode, value: f32) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| Ok(world.set(who.within(world)?, catalog.value(node)?, value)?))
}

/// ag_get for everyone, in the order of ag_characters. `count` must be the number of characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_all(world: AgWorld, node: AgNode, values: *mut f32, count: usize) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives an array of the stated length.
        Ok(world.get_all(catalog.value(node)?, unsafe { array_mut(values, count, "values") }?)?)
    })
}

/// ag_set for everyone, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_all(world: AgWorld, node: AgNode, values: *const f32, count: usize) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives an array of the stated length.
        Ok(world.set_all(catalog.value(node)?, unsafe { array(values, count, "values") }?)?)
    })
}

/// Sets how near a subject is to a character, from 0 to 1. It is one-way, and holds until it is changed.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set_nearness(world: AgWorld, who: AgSubject, subject: AgSubject, nearness: f32) -> AgStatus {
    change(world, |Hosted { world, .. }| {
        Ok(world.set_nearness(who.within(world)?, subject.within(world)?, nearness)?)
    })
}

/// Replaces everyone who is near a character. An unchanged list costs little.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_neighbors(
    world: AgWorld,
    who: AgSubject,
    items: *const AgNeighbor,
    count: usize,
) -> AgStatus {
    defer(world, |Hosted { world, neighbors, .. }| {
        neighbors.clear();
        let who = who.within(world);
        // SAFETY: the caller gives an array of the stated length.
        add_neighbors(unsafe { array(items, count, "items") }?, world, neighbors)?;
        let who = who?;
        Ok(world.deferring(|world| world.set_neighbors(who, neighbors))?)
    })
}

#[inline]
pub(crate) fn add_neighbors(items: &[AgNeighbor], world: &World, neighbors: &mut Vec<(Handle, f32)>) -> Result {
    for neighbor in items {
        unreserved(neighbor.reserved)?;
        neighbors.push((neighbor.subject.within(world)?, neighbor.nearness));
    }
    Ok(())
}

/// Everyone who is near a character, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_neighbors(
    world: AgWorld,
    who: AgSubject,
    items: *mut AgNeighbor,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        let near = world.neighbors(who.within(world)?)?;
        let near = near.map(|(subject, nearness)| AgNeighbor { subject: subject.into(), nearness, reserved: 0 });
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(near, items, capacity, count) }
    })
}
