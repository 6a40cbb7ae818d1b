//! Many events, or many lists of neighbours, in one call.

use crate::{
    events::{AgEvent, AgOutcome, bare, number, translate},
    pointers::*,
    status::*,
    subjects::AgSubject,
    values::{AgNeighbor, add_neighbors},
    world::{AgWorld, Hosted, change},
};
use affectgraph::{Event, Handle};
use std::ops::Range;

/// Everyone who is near one character.
#[repr(C)]
pub struct AgNeighborList {
    pub who: AgSubject,
    pub neighbors: *const AgNeighbor,
    pub neighbor_count: usize,
}

/// The entries of a batch, each with its places in the world's lists. They are kept for their memory.
#[derive(Default)]
pub(crate) struct Entries {
    events: Vec<(Event<'static>, Range<usize>, Range<usize>)>,
    lists: Vec<(Handle, Range<usize>)>,
}

/// ag_send for each event in turn, with the same results. In a large crowd it uses the world's threads. If any event
/// has a fault none is sent, and the message says which. All must have the same `size`. `notes` and `outcomes` are
/// optional, with one entry for each event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_send_batch(
    world: AgWorld,
    events: *const AgEvent,
    count: usize,
    notes: *const u64,
    outcomes: *mut AgOutcome,
) -> AgStatus {
    change(world, |hosted| {
        let given = |items: bool| if items { count } else { 0 };
        // SAFETY: the caller gives arrays of the stated length.
        let (notes, outcomes) = unsafe {
            array(events, count, "events")?;
            (
                array(notes, given(!notes.is_null()), "notes")?,
                array_mut(outcomes, given(!outcomes.is_null()), "outcomes")?,
            )
        };
        hosted.entries.events.clear();
        hosted.handles.clear();
        hosted.details.clear();
        let mut stride = None;
        for index in 0..count {
            // SAFETY: the caller gives `count` structs of the size that the first states, whose arrays are as they say.
            let added = unsafe { sized(events.byte_add(index * stride.unwrap_or(0)), "event") }.and_then(|event| {
                if *stride.get_or_insert(event.size as usize) != event.size as usize {
                    return Err(unusable("its `size` is not that of the first; begin each with AG_EVENT_INIT"));
                }
                // SAFETY: as above.
                unsafe { add_event(event, notes.get(index).copied().unwrap_or(0), hosted) }
            });
            added.map_err(|failure| failure.in_batch(index))?;
        }
        let Hosted { world, entries, handles, details, .. } = hosted;
        let events = entries
            .events
            .iter()
            .map(|(event, seen, given)| event.witnesses(&handles[seen.clone()]).details(&details[given.clone()]));
        outcomes.iter_mut().zip(world.send_batch(events)?).for_each(|(place, outcome)| *place = number(*outcome));
        Ok(())
    })
}

/// # Safety
/// The event's arrays are as it says.
unsafe fn add_event(event: &AgEvent, note: u64, hosted: &mut Hosted) -> Result {
    // SAFETY: the contract is the same.
    let (witnesses, given) = unsafe {
        (
            array(event.witnesses, event.witness_count, "witnesses")?,
            array(event.details, event.detail_count, "details")?,
        )
    };
    let bare = bare(event, hosted)?.note(note);
    let Hosted { world, catalog, entries, handles, details, .. } = hosted;
    entries.events.push((
        bare,
        handles.len()..handles.len() + witnesses.len(),
        details.len()..details.len() + given.len(),
    ));
    for witness in witnesses {
        handles.push(witness.within(world)?);
    }
    for value in given {
        details.push(translate(value, world, catalog)?);
    }
    Ok(())
}

/// ag_set_neighbors for each list in turn, with the same results. In a large crowd it uses the world's threads. If any
/// list has a fault none is set, and the message says which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_neighbors_batch(
    world: AgWorld,
    lists: *const AgNeighborList,
    count: usize,
) -> AgStatus {
    change(world, |Hosted { world, entries, neighbors, .. }| {
        entries.lists.clear();
        neighbors.clear();
        // SAFETY: the caller gives an array of the stated length.
        for (index, list) in unsafe { array(lists, count, "lists") }?.iter().enumerate() {
            let first = neighbors.len();
            // SAFETY: and each list has one too.
            let items = unsafe { array(list.neighbors, list.neighbor_count, "neighbors") };
            let who =
                items.and_then(|items| add_neighbors(items, world, neighbors)).and_then(|()| list.who.within(world));
            entries.lists.push((who.map_err(|failure| failure.in_batch(index))?, first..neighbors.len()));
        }
        Ok(world.set_neighbors_batch(entries.lists.iter().map(|(who, near)| (*who, &neighbors[near.clone()])))?)
    })
}
