//! Events and time in every world at once, and the refusals that come of them.

use super::{AgWorlds, Borrowed, GROUPS, change, move_on};
use crate::{
    events::{AgDetailValue, AgEvent},
    nodes::AgNode,
    numbers::{DETAILS, NODES},
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::AgWorld,
};
use affectgraph::{DetailValue, Refusal, SharedEvent};
use std::ffi::c_char;

/// One world refused an event, so nobody felt it in any world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgRefusal {
    /// The world that refused it.
    pub world: AgWorld,
    pub stimulus: AgNode,
    /// Who would have done it, or nobody.
    pub actor: AgSubject,
    /// Whom it would have been done to, or nobody.
    pub target: AgSubject,
    /// 1 if it was no condition, but an event of a Choice that does not fit that world's Stimulus. The reason then says
    /// what to mend, and the other worlds have felt the event.
    pub is_fault: u32,
    pub reserved: [u32; 3],
}

/// Delivers an event in each world that has both its Stimulus and the mind of a participant. If one of those refuses
/// it, nobody feels it. `note` is as in ag_send_with_note. `refusals`, optional, is 1 if it was refused, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_send(
    worlds: AgWorlds,
    event: *const AgEvent,
    note: u64,
    refusals: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives a struct of the stated size, whose arrays are as it says.
    change(worlds, |all| unsafe { all.judge(event, refusals, |all, event| Ok(all.worlds.send(event.note(note))?)) })
}

/// What that would give now, for greying out a menu entry. Details need not be given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_allows(
    worlds: AgWorlds,
    event: *const AgEvent,
    refusals: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives a struct of the stated size, whose arrays are as it says.
    change(worlds, |all| unsafe { all.judge(event, refusals, |all, event| Ok(all.worlds.refusal(event)?)) })
}

/// Runs exactly this many ticks of every world, and takes what their Choices do to the others. `refusals`, optional, is
/// how many of those events were refused.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_step(worlds: AgWorlds, ticks: u32, refusals: Option<&mut usize>) -> AgStatus {
    move_on(worlds, |all| {
        let found = all.worlds.step_by(ticks.into());
        all.keep(found, refusals)
    })
}

/// The same for the whole ticks that fit in a frame's time.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_advance(worlds: AgWorlds, seconds: f64, refusals: Option<&mut usize>) -> AgStatus {
    move_on(worlds, |all| {
        let found = all.worlds.advance(duration(seconds)?);
        all.keep(found, refusals)
    })
}

/// ag_skip in every world.
#[unsafe(no_mangle)]
pub extern "C" fn ag_worlds_skip(worlds: AgWorlds, seconds: f64) -> AgStatus {
    move_on(worlds, |all| Ok(all.worlds.skip(duration(seconds)?)?))
}

/// One of the refusals that the latest send, allows, step or advance counted, with its reason. `refusal` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_worlds_refusal(
    worlds: AgWorlds,
    index: usize,
    refusal: Option<&mut AgRefusal>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    guard(|| {
        GROUPS.read(worlds, |group| {
            let (found, reason) = nth(group.refusals.iter(), index, "the list of refusals")?;
            // SAFETY: the caller gives room for `capacity` entries.
            unsafe { give_text(reason, text, capacity, length) }?;
            give(*found, refusal);
            Ok(())
        })
    })
}

impl<'a> Borrowed<'a> {
    /// Puts an event in names and ids for `work`, and keeps the refusal that it returns.
    ///
    /// # Safety
    /// `event` is null, or a struct of the stated size whose arrays are as it says.
    unsafe fn judge(
        &mut self,
        event: *const AgEvent,
        count: Option<&mut usize>,
        work: impl FnOnce(&mut Self, SharedEvent) -> Result<Option<Refusal>>,
    ) -> Result {
        // SAFETY: the contract is the same.
        let (event, witnesses, details) = unsafe { AgEvent::read(event) }?;
        let witnesses = witnesses.iter().map(|witness| self.id(*witness)).collect::<Result<Vec<_>>>()?;
        let details = details.iter().map(|given| self.detail(given)).collect::<Result<Vec<_>>>()?;
        let stimulus = self.catalogs.iter().find_map(|catalog| catalog.node_name(event.stimulus));
        let shared = SharedEvent::new(stimulus.ok_or_else(|| NODES.missing(event.stimulus))?)
            .intensity(event.intensity)
            .actor(self.optional_id(event.actor)?)
            .target(self.optional_id(event.target)?);
        let found = work(self, shared.witnesses(&witnesses).details(&details))?;
        self.keep(found, count)
    }

    fn detail(&self, given: &AgDetailValue) -> Result<(&'a str, DetailValue)> {
        unreserved(given.reserved)?;
        let name = self.catalogs.iter().find_map(|catalog| catalog.detail_name(given.detail));
        let value = self.optional_id(given.subject)?.map_or(DetailValue::Number(given.number), DetailValue::Id);
        Ok((name.ok_or_else(|| DETAILS.missing(given.detail))?, value))
    }

    fn keep(&mut self, refusals: impl IntoIterator<Item = Refusal>, count: Option<&mut usize>) -> Result {
        self.refusals.clear();
        for Refusal { world, stimulus, actor, target, reason, is_fault, .. } in refusals {
            let world = self.members.iter().find(|(name, _)| **name == world).map_or(0, |(_, world)| *world);
            let (stimulus, is_fault) = (self.member(world)?.1.find(&stimulus)?, is_fault.into());
            let [actor, target] = [actor, target].map(|id| self.subject(id));
            self.refusals.push((AgRefusal { world, stimulus, actor, target, is_fault, reserved: [0; 3] }, reason));
        }
        give(self.refusals.len(), count);
        Ok(())
    }
}
