//! Sending events, and asking whether they would be allowed.

use crate::{
    catalog::Catalog,
    nodes::{AgDetail, AgNode},
    pointers::*,
    program::{AgProgram, inspect},
    status::*,
    subjects::{AgSubject, resolve},
    world::{AgWorld, Hosted, defer, read},
};
use affectgraph::{DetailId, DetailValue, Event, Outcome, World, graph::Body};
use std::{cell::Cell, ffi::c_char};

/// AG_ALLOWED, or which of the Stimulus's conditions refused the event, counted from 1.
pub type AgOutcome = u32;

/// The event's conditions hold.
pub const AG_ALLOWED: AgOutcome = 0;

/// What an event gives for a detail. A list of subjects is one of these for each.
#[repr(C)]
pub struct AgDetailValue {
    pub detail: AgDetail,
    /// If this is nobody, `number` is given.
    pub subject: AgSubject,
    pub number: f32,
    pub reserved: u32,
}

/// One occurrence of a Stimulus.
#[repr(C)]
pub struct AgEvent {
    /// `sizeof(AgEvent)`.
    pub size: u32,
    /// Scales every push. AG_EVENT_INIT sets it to 1; at 0 nothing is felt.
    pub intensity: f32,
    pub stimulus: AgNode,
    /// Who or what does it, or nobody. AG_BY_ID names one who is dead or away, here and in the target and details.
    pub actor: AgSubject,
    /// Whom or what it is done to, or nobody.
    pub target: AgSubject,
    /// Each counts once, and the actor and the target are skipped.
    pub witnesses: *const AgSubject,
    pub witness_count: usize,
    pub details: *const AgDetailValue,
    pub detail_count: usize,
}

impl AgEvent {
    /// The caller's event, with its witnesses and its details.
    ///
    /// # Safety
    /// `event` is null, or a struct of the stated size whose arrays are as it says during `'a`.
    #[inline]
    pub(crate) unsafe fn read<'a>(event: *const Self) -> Result<(&'a Self, &'a [AgSubject], &'a [AgDetailValue])> {
        // SAFETY: the contract is the same.
        unsafe {
            let event = sized(event, "event")?;
            let witnesses = array(event.witnesses, event.witness_count, "witnesses")?;
            Ok((event, witnesses, array(event.details, event.detail_count, "details")?))
        }
    }
}

/// Delivers an event, unless a condition refuses it, which is no error. `outcome` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_send(world: AgWorld, event: *const AgEvent, outcome: Option<&mut AgOutcome>) -> AgStatus {
    // SAFETY: the contract is the same.
    unsafe { ag_send_with_note(world, event, 0, outcome) }
}

/// The same with a number of the game's own, such as a quest's id, which comes back as an AgPastEvent's `note`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_send_with_note(
    world: AgWorld,
    event: *const AgEvent,
    note: u64,
    outcome: Option<&mut AgOutcome>,
) -> AgStatus {
    defer(world, |hosted| {
        // SAFETY: the caller gives a struct of the stated size, whose arrays are as it says.
        let (event, witnesses, given) = unsafe { AgEvent::read(event) }?;
        let bare = bare(event, hosted)?.note(note);
        let Hosted { world, catalog, handles, details, .. } = hosted;
        resolve(witnesses, world, handles)?;
        details.clear();
        for value in given {
            details.push(translate(value, world, catalog)?);
        }
        give(number(world.deferring(|world| world.send(bare.witnesses(handles).details(details)))?), outcome);
        Ok(())
    })
}

thread_local! {
    /// Readers share a world, so each thread has its own, and a steady frame allocates nothing.
    static DETAILS: Cell<Vec<(DetailId, DetailValue)>> = const { Cell::new(Vec::new()) };
}

/// Whether an event would be allowed now, for greying out a menu entry. Witnesses are not looked at, and details need
/// not be given: a condition that depends on a missing or stale one does not refuse the event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_allows(world: AgWorld, event: *const AgEvent, outcome: Option<&mut AgOutcome>) -> AgStatus {
    read(world, |hosted| {
        // SAFETY: the caller gives a struct of the stated size.
        let event = unsafe { sized(event, "event") }?;
        let (outcome, bare) = (required(outcome, "outcome")?, bare(event, hosted)?);
        // SAFETY: the caller gives an array of the stated length.
        let given = unsafe { array(event.details, event.detail_count, "details") }.unwrap_or_default();
        let mut details = DETAILS.try_with(Cell::take).unwrap_or_default();
        details.clear();
        details.extend(given.iter().filter_map(|value| translate(value, &hosted.world, &hosted.catalog).ok()));
        *outcome = number(hosted.world.allows(bare.details(&details))?);
        // A thread that is ending has nowhere to keep it.
        let _ = DETAILS.try_with(|kept| kept.set(details));
        Ok(())
    })
}

/// The reason of the condition that refused an event. It is empty for AG_ALLOWED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_outcome_reason(
    program: AgProgram,
    stimulus: AgNode,
    outcome: AgOutcome,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        catalog.stimulus(stimulus)?;
        let (name, node) = catalog.node(stimulus)?;
        let reason = match (&node.body, outcome.checked_sub(1)) {
            (Body::Stimulus(fields), Some(index)) => {
                let missing = || unusable(format!("{name:?} has no condition {outcome}; pass an outcome of its own"));
                fields.requires.get(index as usize).ok_or_else(missing)?.explanation()
            }
            _ => String::new(),
        };
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(&reason, text, capacity, length) }
    })
}

pub(crate) fn bare(event: &AgEvent, Hosted { world, catalog, .. }: &Hosted) -> Result<Event<'static>> {
    let bare = Event::new(catalog.stimulus(event.stimulus)?).intensity(event.intensity);
    let bare = match event.actor.by_id() {
        Some(id) => bare.actor_id(id),
        None => bare.actor(event.actor.optional(world)?),
    };
    Ok(match event.target.by_id() {
        Some(id) => bare.target_id(id),
        None => bare.target(event.target.optional(world)?),
    })
}

pub(crate) fn translate(given: &AgDetailValue, world: &World, catalog: &Catalog) -> Result<(DetailId, DetailValue)> {
    unreserved(given.reserved)?;
    let value = match given.subject.by_id() {
        Some(id) => DetailValue::Id(id),
        None => given.subject.optional(world)?.map_or(DetailValue::Number(given.number), DetailValue::Subject),
    };
    Ok((catalog.detail(given.detail)?, value))
}

pub(crate) fn number(outcome: Outcome) -> AgOutcome {
    match outcome {
        Outcome::Allowed => AG_ALLOWED,
        Outcome::Refused(index) => index as u32 + 1,
        _ => AgOutcome::MAX,
    }
}
