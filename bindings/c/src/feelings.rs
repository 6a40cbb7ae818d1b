//! What is felt and remembered about each subject. That one is named by id, since a feeling outlives a despawn.

use crate::{
    catalog::Catalog,
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::{AgSubject, texts},
    world::{AgWorld, Hosted, change, read},
};
use affectgraph::{Id, MemoryRecord, Toward};
use std::ffi::c_char;

/// Where a feeling rests.
#[repr(C)]
pub struct AgStanding {
    pub sentiment: AgNode,
    /// Whom it is toward, if `tag` is NULL. That subject need not be in the world.
    pub subject_id: u64,
    pub value: f32,
    pub reserved: u32,
    /// Optional: it is toward everyone with this tag.
    pub tag: *const c_char,
}

/// What is felt toward one subject.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgFeeling {
    pub subject_id: u64,
    pub value: f32,
    pub reserved: u32,
}

/// One live record of a Memory.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgMemoryRecord {
    /// The kind of event that made it, or 0 if an edge from another node did.
    pub stimulus: AgNode,
    /// Whom or what it is about, if `has_subject` is 1.
    pub subject_id: u64,
    pub has_subject: u32,
    /// What it counts for now.
    pub amount: f32,
    pub age_seconds: f64,
    pub seconds_left: f64,
    /// The event that made it, for ag_get_event, or 0 if there is none.
    pub event_id: u64,
    pub reserved: [u64; 2],
}

impl AgMemoryRecord {
    pub(crate) fn of(record: MemoryRecord, catalog: &Catalog) -> Self {
        Self {
            stimulus: record.stimulus.map_or(0, |stimulus| catalog.of_stimulus(stimulus)),
            subject_id: record.subject.map_or(0, |id| id.0),
            has_subject: record.subject.is_some().into(),
            amount: record.amount,
            age_seconds: record.age_seconds,
            seconds_left: record.seconds_left,
            event_id: record.event.map_or(0, |event| event.id),
            reserved: [0; 2],
        }
    }
}

/// What a character feels toward a subject, near or not: a Sentiment, a Formula or a Fuzzy node. For a Memory, the
/// total of the records about the subject, and for a Label, the index of its state toward the subject.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_feeling(
    world: AgWorld,
    who: AgSubject,
    node: AgNode,
    id: u64,
    value: Option<&mut f32>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        *required(value, "value")? = world.feeling(who.within(world)?, catalog.value(node)?, Id(id))?;
        Ok(())
    })
}

/// The name of the state that a Label's inputs toward a subject give, with no hysteresis or dwell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_state_toward(
    world: AgWorld,
    who: AgSubject,
    label: AgNode,
    id: u64,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        let state = world.state_toward(who.within(world)?, catalog.value(label)?, Id(id))?;
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(state, text, capacity, length) }
    })
}

/// Writes a feeling, as an edge with `merge: Set` does: to seed a past, or to forgive. It then fades as any other.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set_feeling(world: AgWorld, who: AgSubject, sentiment: AgNode, id: u64, value: f32) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| {
        Ok(world.set_feeling(who.within(world)?, catalog.value(sentiment)?, Id(id), value)?)
    })
}

/// The feelings toward each subject that the character has learned about, has a standing toward, or knows through the
/// Sentiment's Rest edges, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_feelings(
    world: AgWorld,
    who: AgSubject,
    sentiment: AgNode,
    items: *mut AgFeeling,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        let feelings = world.feelings(who.within(world)?, catalog.value(sentiment)?)?;
        let feelings = feelings.map(|(Id(subject_id), value)| AgFeeling { subject_id, value, reserved: 0 });
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(feelings, items, capacity, count) }
    })
}

/// The id under which a Sentiment with `per: Tags` lists what it has learned about subjects with just these tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_id_of_tags(tags: *const *const c_char, tag_count: usize, id: Option<&mut u64>) -> AgStatus {
    guard(|| {
        // SAFETY: the caller gives `tag_count` texts that end with NUL.
        *required(id, "id")? = Id::of_tags(&unsafe { texts(tags, tag_count) }?).0;
        Ok(())
    })
}

/// The live records of a Memory, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_memories(
    world: AgWorld,
    who: AgSubject,
    memory: AgNode,
    items: *mut AgMemoryRecord,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        let records = world.memories(who.within(world)?, catalog.value(memory)?)?;
        let records = records.map(|record| AgMemoryRecord::of(record, catalog));
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(records, items, capacity, count) }
    })
}

/// Sets where a feeling rests, clamped to the Sentiment's range: toward `tag`, or toward `id` if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_set_standing(
    world: AgWorld,
    who: AgSubject,
    sentiment: AgNode,
    tag: *const c_char,
    id: u64,
    value: f32,
) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        let toward = unsafe { toward(tag, id) }?;
        Ok(world.set_standing(who.within(world)?, catalog.value(sentiment)?, toward, Some(value))?)
    })
}

/// Removes a character's own standing, so that its archetype's counts again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_clear_standing(
    world: AgWorld,
    who: AgSubject,
    sentiment: AgNode,
    tag: *const c_char,
    id: u64,
) -> AgStatus {
    change(world, |Hosted { world, catalog, .. }| {
        // SAFETY: the caller gives text that ends with NUL.
        let toward = unsafe { toward(tag, id) }?;
        Ok(world.set_standing(who.within(world)?, catalog.value(sentiment)?, toward, None)?)
    })
}

/// # Safety
/// As for [`utf8`].
pub(crate) unsafe fn toward<'a>(tag: *const c_char, id: u64) -> Result<Toward<'a>> {
    // SAFETY: the contract is the same.
    Ok(unsafe { optional_utf8(tag, "tag") }?.map_or(Toward::Subject(Id(id)), Toward::Tag))
}
