//! The events behind records and notices, and the records that picks recall.

use crate::{
    events::AgDetailValue,
    feelings::AgMemoryRecord,
    nodes::AgNode,
    outbox::AgNotice,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, read},
};
use affectgraph::{DetailValue, Notice, PastEvent};

/// An event that made a record, or tipped a Label. It is all zeros if there is none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgPastEvent {
    /// It is the same for all who saw or heard of the event, and differs between two that are alike.
    pub id: u64,
    /// Its kind, or 0 if a reload has dropped that.
    pub stimulus: AgNode,
    /// Who or what did it, or nobody.
    pub actor: AgSubject,
    /// Whom or what it was done to, or nobody.
    pub target: AgSubject,
    /// Who told this character of it, or nobody if the character was there.
    pub teller: AgSubject,
    /// What ag_send_with_note was given, or 0.
    pub note: u64,
    pub intensity: f32,
    pub reserved: [u32; 5],
}

/// The event with a record's `event_id`, as a character knows it. There is none once it has no live record of that.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_event(
    world: AgWorld,
    who: AgSubject,
    event_id: u64,
    event: Option<&mut AgPastEvent>,
) -> AgStatus {
    read(world, |hosted| {
        *required(event, "event")? = translate(remembered(who, event_id, hosted)?, hosted);
        Ok(())
    })
}

/// That event's details, in the order of its Stimulus's `details`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_event_details(
    world: AgWorld,
    who: AgSubject,
    event_id: u64,
    items: *mut AgDetailValue,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let details = details(remembered(who, event_id, hosted)?, hosted);
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(details, items, capacity, count) }
    })
}

/// The record that a character's pick recalls. `has` is 1 while there is one, and `record` is optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_pick_record(
    world: AgWorld,
    who: AgSubject,
    choice: AgNode,
    record: Option<&mut AgMemoryRecord>,
    has: Option<&mut u32>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        let found = world.pick(who.within(world)?, catalog.value(choice)?)?.record;
        *required(has, "has")? = found.is_some().into();
        give(found.map(|found| AgMemoryRecord::of(found, catalog)).unwrap_or_default(), record);
        Ok(())
    })
}

/// The same for the pick of a drained notice, as the record was then. Make this and the other ag_notice calls before
/// the next drain, passing of time, restore, import or reload; afterwards they give AG_ERROR_STALE.
#[unsafe(no_mangle)]
pub extern "C" fn ag_notice_record(
    world: AgWorld,
    notice: Option<&AgNotice>,
    record: Option<&mut AgMemoryRecord>,
    has: Option<&mut u32>,
) -> AgStatus {
    read(world, |Hosted { drained, catalog, .. }| {
        let found = match drained.source(notice)? {
            Some(Notice::Pick(pick)) => pick.record,
            _ => None,
        };
        *required(has, "has")? = found.is_some().into();
        give(found.map(|found| AgMemoryRecord::of(found, catalog)).unwrap_or_default(), record);
        Ok(())
    })
}

/// The event that tipped a drained notice's Label, or that of the record which its pick recalls.
#[unsafe(no_mangle)]
pub extern "C" fn ag_notice_event(
    world: AgWorld,
    notice: Option<&AgNotice>,
    event: Option<&mut AgPastEvent>,
) -> AgStatus {
    read(world, |hosted| {
        *required(event, "event")? = translate(noticed(notice, hosted)?, hosted);
        Ok(())
    })
}

/// That event's details, in the order of its Stimulus's `details`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_notice_details(
    world: AgWorld,
    notice: Option<&AgNotice>,
    items: *mut AgDetailValue,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let details = details(noticed(notice, hosted)?, hosted);
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(details, items, capacity, count) }
    })
}

fn remembered(who: AgSubject, id: u64, Hosted { world, catalog, .. }: &Hosted) -> Result<Option<PastEvent>> {
    let who = who.within(world)?;
    for memory in catalog.memories() {
        if let Some(event) = world.memories(who, memory)?.filter_map(|record| record.event).find(|it| it.id == id) {
            return Ok(Some(event));
        }
    }
    Ok(None)
}

fn noticed(notice: Option<&AgNotice>, hosted: &Hosted) -> Result<Option<PastEvent>> {
    Ok(match hosted.drained.source(notice)? {
        Some(Notice::Label(change)) => change.event,
        Some(Notice::Pick(pick)) => pick.record.and_then(|record| record.event),
        _ => None,
    })
}

fn translate(event: Option<PastEvent>, Hosted { world, catalog, .. }: &Hosted) -> AgPastEvent {
    let Some(PastEvent { id, stimulus, actor, target, teller, intensity, note, .. }) = event else {
        return AgPastEvent::default();
    };
    let [actor, target, teller] = [actor, target, teller].map(|id| AgSubject::of(id, world));
    let stimulus = stimulus.map_or(0, |stimulus| catalog.of_stimulus(stimulus));
    AgPastEvent { id, stimulus, actor, target, teller, note, intensity, reserved: [0; 5] }
}

fn details(event: Option<PastEvent>, Hosted { world, catalog, .. }: &Hosted) -> impl Iterator<Item = AgDetailValue> {
    event.into_iter().flat_map(|event| world.details(&event)).filter_map(|(detail, value)| {
        let (id, number) = match value {
            DetailValue::Id(id) => (Some(id), 0.0),
            DetailValue::Number(number) => (None, number),
            _ => return None,
        };
        Some(AgDetailValue {
            detail: catalog.of_detail(detail),
            subject: AgSubject::of(id, world),
            number,
            reserved: 0,
        })
    })
}
