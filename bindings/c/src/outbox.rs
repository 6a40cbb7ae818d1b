//! Label changes, picks, triggers and unbound names.

use crate::{
    catalog::Catalog,
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, change, read},
};
use affectgraph::{Notice, Pick};

/// One of the AG_NOTICE values.
pub type AgNoticeKind = u32;

/// A Label entered another state.
pub const AG_NOTICE_LABEL: AgNoticeKind = 1;
/// A Choice picked something, or was left with no pick. If the option performs an event, that has been felt.
pub const AG_NOTICE_PICK: AgNoticeKind = 2;
/// A Stimulus's `when` became true, and the character has felt the event.
pub const AG_NOTICE_TRIGGER: AgNoticeKind = 3;
/// A step found a name in the graph's `named` unbound. It is told once, and has only `state`, an index for ag_named.
pub const AG_NOTICE_UNBOUND: AgNoticeKind = 4;

/// Something that happened inside a mind.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgNotice {
    pub kind: AgNoticeKind,
    /// The state that a Label or a Choice entered, for ag_state_name.
    pub state: u32,
    /// The world's tick count at the time.
    pub tick: u64,
    /// Stale if the character has been despawned since, though its id can still be read.
    pub who: AgSubject,
    /// The Label, the Choice or the Stimulus.
    pub node: AgNode,
    /// Whom or what a pick or a trigger is toward, if `has_subject` is 1. That one may have been despawned.
    pub subject_id: u64,
    pub has_subject: u32,
    /// The state that a Label left. It is 0 for any other kind.
    pub previous_state: u32,
    pub reserved: [u64; 3],
}

/// Empties the outbox into a batch for ag_read_notices, in place of the batch before. `count` is optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_drain_outbox(world: AgWorld, count: Option<&mut usize>) -> AgStatus {
    change(world, |Hosted { world, catalog, drained, .. }| {
        drained.clear();
        drained.extend(world.drain_outbox().filter_map(|notice| match notice {
            Notice::Label(change) => Some(AgNotice {
                kind: AG_NOTICE_LABEL,
                state: change.to as u32,
                tick: change.tick,
                who: change.who.into(),
                node: catalog.of_value(change.label),
                previous_state: change.from as u32,
                ..AgNotice::default()
            }),
            Notice::Pick(pick) => Some(of_pick(pick, catalog)),
            Notice::Trigger(trigger) => Some(AgNotice {
                kind: AG_NOTICE_TRIGGER,
                tick: trigger.tick,
                who: trigger.who.into(),
                node: catalog.of_stimulus(trigger.stimulus),
                subject_id: trigger.subject.map_or(0, |id| id.0),
                has_subject: trigger.subject.is_some().into(),
                ..AgNotice::default()
            }),
            Notice::Unbound(index) => {
                Some(AgNotice { kind: AG_NOTICE_UNBOUND, state: index as u32, ..AgNotice::default() })
            }
            _ => None,
        }));
        give(drained.len(), count);
        Ok(())
    })
}

/// Copies `count` notices of that batch, oldest first, from the index `first`. Any call may be made between reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_read_notices(world: AgWorld, first: usize, items: *mut AgNotice, count: usize) -> AgStatus {
    read(world, |Hosted { drained, .. }| {
        let beyond = || {
            unusable(format!("{count} notices from index {first} go beyond the {} that were drained", drained.len()))
        };
        let notices = drained.get(first..).and_then(|rest| rest.get(..count)).ok_or_else(beyond)?;
        // SAFETY: the caller gives an array of the stated length.
        unsafe { array_mut(items, count, "items") }?.copy_from_slice(notices);
        Ok(())
    })
}

/// What a character's Choice has picked, as a notice whose `tick` says when that began.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_pick(world: AgWorld, who: AgSubject, choice: AgNode, pick: Option<&mut AgNotice>) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        *required(pick, "pick")? = of_pick(world.pick(who.within(world)?, catalog.value(choice)?)?, catalog);
        Ok(())
    })
}

fn of_pick(pick: Pick, catalog: &Catalog) -> AgNotice {
    AgNotice {
        kind: AG_NOTICE_PICK,
        state: pick.state as u32,
        tick: pick.tick,
        who: pick.who.into(),
        node: catalog.of_value(pick.choice),
        subject_id: pick.subject.map_or(0, |id| id.0),
        has_subject: pick.subject.is_some().into(),
        ..AgNotice::default()
    }
}
