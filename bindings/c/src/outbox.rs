//! Label changes, picks, triggers and unbound names.

use crate::{
    catalog::Catalog,
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, change, read},
};
use affectgraph::{LabelChange, Notice, Pick};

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
    /// The line that was drawn, counted from 1 among the state's `lines`, or 0 if none was. See ag_notice_line.
    pub line: u32,
    pub reserved: u32,
    /// The event that tipped a Label, or that of the record which a pick recalls, or 0. See ag_notice_event.
    pub event_id: u64,
    /// Opaque: how the ag_notice calls find it.
    pub serial: u64,
}

/// The notices of the latest drain.
#[derive(Default)]
pub(crate) struct Batch {
    notices: Vec<AgNotice>,
    /// Those that have a line, an event or a record, in the order of their serials.
    sources: Vec<Notice>,
    /// How many serials were given out before those.
    expired: u64,
}

impl Batch {
    pub fn expire(&mut self) {
        self.expired += self.sources.len() as u64;
        self.sources.clear();
    }

    fn add(&mut self, source: Notice, catalog: &Catalog) {
        let Some(mut notice) = translate(&source, catalog) else { return };
        if notice.line != 0 || notice.event_id != 0 || matches!(source, Notice::Pick(Pick { record: Some(_), .. })) {
            self.sources.push(source);
            notice.serial = self.expired + self.sources.len() as u64;
        }
        self.notices.push(notice);
    }

    /// `None` for a notice that has no more to tell.
    pub fn source(&self, notice: Option<&AgNotice>) -> Result<Option<&Notice>> {
        let notice = required(notice, "notice")?;
        if notice.serial == 0 {
            return Ok(None);
        }
        let is_its = |source: &&Notice| match source {
            Notice::Label(LabelChange { who, .. }) | Notice::Pick(Pick { who, .. }) => notice.who == (*who).into(),
            _ => false,
        };
        let place = notice.serial.checked_sub(self.expired + 1).and_then(|place| usize::try_from(place).ok());
        let source = place.and_then(|place| self.sources.get(place)).filter(is_its);
        let message = "this notice is out of date, or from another world; ask about it before the next drain, \
                       passing of time, restore, import or reload";
        source.map(Some).ok_or_else(|| Failure::new(AG_ERROR_STALE, message))
    }
}

/// Empties the outbox into a batch for ag_read_notices, in place of the batch before. `count` is optional.
#[unsafe(no_mangle)]
pub extern "C" fn ag_drain_outbox(world: AgWorld, count: Option<&mut usize>) -> AgStatus {
    change(world, |Hosted { world, catalog, drained, .. }| {
        drained.expire();
        drained.notices.clear();
        world.drain_outbox().for_each(|notice| drained.add(notice, catalog));
        give(drained.notices.len(), count);
        Ok(())
    })
}

/// Copies `count` notices of that batch, oldest first, from the index `first`. Any call may be made between reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_read_notices(world: AgWorld, first: usize, items: *mut AgNotice, count: usize) -> AgStatus {
    read(world, |Hosted { drained: Batch { notices: drained, .. }, .. }| {
        let beyond = || {
            unusable(format!("{count} notices from index {first} go beyond the {} that were drained", drained.len()))
        };
        let notices = drained.get(first..).and_then(|rest| rest.get(..count)).ok_or_else(beyond)?;
        // SAFETY: the caller gives an array of the stated length.
        unsafe { array_mut(items, count, "items") }?.copy_from_slice(notices);
        Ok(())
    })
}

/// What a character's Choice has picked, as a notice whose `tick` says when that began. It has no line. Ask
/// ag_get_pick_record and ag_get_event, and not the ag_notice calls, for what it recalls.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_pick(world: AgWorld, who: AgSubject, choice: AgNode, pick: Option<&mut AgNotice>) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        *required(pick, "pick")? = of_pick(world.pick(who.within(world)?, catalog.value(choice)?)?, catalog);
        Ok(())
    })
}

fn translate(notice: &Notice, catalog: &Catalog) -> Option<AgNotice> {
    Some(match *notice {
        Notice::Label(change) => AgNotice {
            kind: AG_NOTICE_LABEL,
            state: change.to as u32,
            tick: change.tick,
            who: change.who.into(),
            node: catalog.of_value(change.label),
            previous_state: change.from as u32,
            line: change.line.map_or(0, |index| index as u32 + 1),
            event_id: change.event.map_or(0, |event| event.id),
            ..AgNotice::default()
        },
        Notice::Pick(pick) => of_pick(pick, catalog),
        Notice::Trigger(trigger) => AgNotice {
            kind: AG_NOTICE_TRIGGER,
            tick: trigger.tick,
            who: trigger.who.into(),
            node: catalog.of_stimulus(trigger.stimulus),
            subject_id: trigger.subject.map_or(0, |id| id.0),
            has_subject: trigger.subject.is_some().into(),
            ..AgNotice::default()
        },
        Notice::Unbound(index) => AgNotice { kind: AG_NOTICE_UNBOUND, state: index as u32, ..AgNotice::default() },
        _ => return None,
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
        line: pick.line.map_or(0, |index| index as u32 + 1),
        event_id: pick.record.as_ref().map_or(0, event_id),
        ..AgNotice::default()
    }
}

/// Inlined, its test is merged with that for a missing record, and Valgrind reports a branch on bytes that were never set.
#[inline(never)]
fn event_id(record: &affectgraph::MemoryRecord) -> u64 {
    record.event.map_or(0, |event| event.id)
}
