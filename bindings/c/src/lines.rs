//! What a character says on entering a state.

use crate::{
    nodes::AgNode,
    outbox::AgNotice,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, read},
};
use affectgraph::{Line, LineValue};
use std::ffi::c_char;

/// What a placeholder of a line stands for: `subject` unless that is nobody, or `stimulus` unless that is 0, or else
/// `number`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgLineValue {
    pub subject: AgSubject,
    pub stimulus: AgNode,
    pub number: f32,
    pub reserved: u32,
}

/// A drained notice's line, with its placeholders filled from ag_set_name. It is empty if none was drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_notice_line(
    world: AgWorld,
    notice: Option<&AgNotice>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let whole = line(notice, hosted)?.map(|line| line.text).unwrap_or_default();
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(&whole, text, capacity, length) }
    })
}

/// That line's key, such as "Talk/Tell/1", for a game's own translations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_notice_line_key(
    world: AgWorld,
    notice: Option<&AgNotice>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let key = line(notice, hosted)?.map(|line| line.key).unwrap_or_default();
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(&key, text, capacity, length) }
    })
}

/// What that line's placeholders stand for, in the order in which they first appear. A list has one for each subject.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_notice_line_values(
    world: AgWorld,
    notice: Option<&AgNotice>,
    items: *mut AgLineValue,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let (Hosted { world, catalog, .. }, blank) = (hosted, AgLineValue::default());
        let values = line(notice, hosted)?.into_iter().flat_map(|line| line.values).map(|(_, value)| match value {
            LineValue::Subject(id) => AgLineValue { subject: AgSubject::of(Some(id), world), ..blank },
            LineValue::Stimulus(stimulus) => AgLineValue { stimulus: catalog.of_stimulus(stimulus), ..blank },
            LineValue::Number(number) => AgLineValue { number, ..blank },
            _ => blank,
        });
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(values, items, capacity, count) }
    })
}

/// The placeholder, such as "record.actor", of one of those values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_notice_line_placeholder(
    world: AgWorld,
    notice: Option<&AgNotice>,
    index: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let values = line(notice, hosted)?.map(|line| line.values).unwrap_or_default();
        let beyond = || unusable(format!("the line has no value {index}; it has {}, counted from 0", values.len()));
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(&values.get(index).ok_or_else(beyond)?.0, text, capacity, length) }
    })
}

fn line(notice: Option<&AgNotice>, hosted: &Hosted) -> Result<Option<Line>> {
    Ok(hosted.drained.source(notice)?.and_then(|source| hosted.world.line(source)))
}
