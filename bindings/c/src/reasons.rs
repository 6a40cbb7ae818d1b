//! What a value is made of now, for a tooltip.

use crate::{
    feelings::AgMemoryRecord,
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, read},
};
use affectgraph::{Reason, ReasonKind};
use std::{ffi::c_char, sync::PoisonError};

/// One of the AG_REASON values.
pub type AgReasonKind = u32;

/// A record of a Memory.
pub const AG_REASON_RECORD: AgReasonKind = 1;
/// A standing toward a tag, or toward the subject itself.
pub const AG_REASON_STANDING: AgReasonKind = 2;
/// A source that is not taken apart further.
pub const AG_REASON_NODE: AgReasonKind = 3;
/// What pushes have added to a feeling.
pub const AG_REASON_LEARNED: AgReasonKind = 4;
/// A Formula's own `is`.
pub const AG_REASON_BASE: AgReasonKind = 5;
/// What a range or a curve took off or added.
pub const AG_REASON_LIMIT: AgReasonKind = 6;

/// One part of a value.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgReason {
    pub kind: AgReasonKind,
    /// The tag that a standing is toward, for ag_reason_tag in the same world, or 0.
    pub tag: u32,
    /// What it adds to the value, after every weight on the way.
    pub amount: f64,
    /// The node that it is in.
    pub node: AgNode,
    /// Toward whom that node was read, or nobody.
    pub toward: AgSubject,
    /// All zeros unless `kind` is AG_REASON_RECORD.
    pub record: AgMemoryRecord,
    pub reserved: [u64; 3],
}

/// The parts of a character's value toward a subject, or of the node's own value if `toward` is nobody. The largest
/// comes first, and the amounts of all add up to `value`, which is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_get_reasons(
    world: AgWorld,
    who: AgSubject,
    node: AgNode,
    toward: AgSubject,
    value: Option<&mut f32>,
    items: *mut AgReason,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let Hosted { world, catalog, .. } = hosted;
        let found = world.reasons(who.within(world)?, catalog.value(node)?, toward.optional_id(world)?)?;
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(found.reasons.into_iter().map(|it| translate(it, hosted)), items, capacity, count) }?;
        give(found.value, value);
        Ok(())
    })
}

/// The name of a reason's `tag`, with no `@`. It is empty for 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_reason_tag(
    world: AgWorld,
    tag: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted| {
        let tags = hosted.tags.lock().unwrap_or_else(PoisonError::into_inner);
        let name = tag.checked_sub(1).map_or(Some(""), |place| tags.get(place as usize).map(String::as_str));
        let unknown = || unusable(format!("no reason of this world has had the tag {tag}; pass an AgReason's `tag`"));
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(name.ok_or_else(unknown)?, text, capacity, length) }
    })
}

fn translate(Reason { amount, node, toward, kind, .. }: Reason, hosted: &Hosted) -> AgReason {
    let (node, toward) = (hosted.catalog.of_value(node), AgSubject::of(toward, &hosted.world));
    let plain = |kind| AgReason { kind, amount, node, toward, ..AgReason::default() };
    match kind {
        ReasonKind::Record(record) => {
            AgReason { record: AgMemoryRecord::of(record, &hosted.catalog), ..plain(AG_REASON_RECORD) }
        }
        ReasonKind::Standing(tag) => {
            AgReason { tag: tag.map_or(0, |tag| number(tag, hosted)), ..plain(AG_REASON_STANDING) }
        }
        ReasonKind::Learned => plain(AG_REASON_LEARNED),
        ReasonKind::Base => plain(AG_REASON_BASE),
        ReasonKind::Limit => plain(AG_REASON_LIMIT),
        _ => plain(AG_REASON_NODE),
    }
}

fn number(tag: String, hosted: &Hosted) -> u32 {
    let mut tags = hosted.tags.lock().unwrap_or_else(PoisonError::into_inner);
    let place = tags.iter().position(|known| *known == tag).unwrap_or_else(|| {
        tags.push(tag);
        tags.len() - 1
    });
    place as u32 + 1
}
