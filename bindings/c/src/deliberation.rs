//! A watched character's latest decisions: each option's score, and why the losers lost.

use crate::{
    events::{AgOutcome, number},
    feelings::AgMemoryRecord,
    nodes::AgNode,
    pointers::*,
    status::*,
    subjects::AgSubject,
    world::{AgWorld, Hosted, read},
};
use affectgraph::{Candidate, Outcome, Verdict};
use std::ffi::c_char;

/// One of the AG_VERDICT values.
pub type AgVerdict = u32;

/// It was picked, or kept.
pub const AG_VERDICT_WON: AgVerdict = 1;
/// The winner's total was higher, or it won the tie.
pub const AG_VERDICT_OUTSCORED: AgVerdict = 2;
/// Its score was not above 0.
pub const AG_VERDICT_UNWANTED: AgVerdict = 3;
/// Its cooldown had `seconds_left`.
pub const AG_VERDICT_COOLING_DOWN: AgVerdict = 4;
/// It had been picked as often in a row as it may be.
pub const AG_VERDICT_REPEATED: AgVerdict = 5;
/// `taken_by` had an exclusive pick toward its subject.
pub const AG_VERDICT_TAKEN: AgVerdict = 6;
/// The condition in `outcome`, of the Stimulus that it performs, did not hold.
pub const AG_VERDICT_REFUSED: AgVerdict = 7;
/// The Choice in `node`, to which its own yields, had a pick.
pub const AG_VERDICT_OVERRULED: AgVerdict = 8;
/// It had no subject or record to be scored for, or one that its `with` names was missing.
pub const AG_VERDICT_NO_SUBJECT: AgVerdict = 9;
/// It was among the bids of a Lottery, and another was drawn.
pub const AG_VERDICT_UNDRAWN: AgVerdict = 10;
/// It would retell an event that its subject took part in, or has heard of.
pub const AG_VERDICT_ALREADY_KNOWN: AgVerdict = 11;

/// One option for one subject, as it was weighed. The fields that do not apply to its verdict are zeros.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgCandidate {
    pub verdict: AgVerdict,
    /// The option, for ag_state_name.
    pub state: u32,
    /// Whom or what it would be toward, or nobody.
    pub subject: AgSubject,
    /// The result of its formula. The sum of these three is what is compared.
    pub score: f32,
    /// What it got for being the present pick.
    pub commitment: f32,
    /// What it got by chance.
    pub luck: f32,
    /// How many values its formula read, for ag_candidate_term.
    pub term_count: u32,
    /// The record that it would recall, if `has_record` is 1.
    pub record: AgMemoryRecord,
    pub has_record: u32,
    /// For ag_outcome_reason, with `node`.
    pub outcome: AgOutcome,
    /// The Stimulus that was refused, or the Choice that overruled it.
    pub node: AgNode,
    pub seconds_left: f64,
    pub taken_by: AgSubject,
    pub reserved: [u64; 2],
}

/// The latest decision of a watched character's Choice: the winner, and then the others from the highest total down.
/// The count is 0 if there has been none since the watch began. `tick`, optional, is when it was made, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_deliberation(
    world: AgWorld,
    who: AgSubject,
    choice: AgNode,
    tick: Option<&mut u64>,
    items: *mut AgCandidate,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    read(world, |hosted @ Hosted { world, catalog, .. }| {
        let found = world.deliberation(who.within(world)?, catalog.value(choice)?)?;
        let candidates = found.iter().flat_map(|found| &found.candidates).map(|it| translate(it, choice, hosted));
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_list(candidates, items, capacity, count) }?;
        give(found.map_or(0, |found| found.tick), tick);
        Ok(())
    })
}

/// One thing that a candidate's formula read, as the formula spells it. `value` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_candidate_term(
    world: AgWorld,
    who: AgSubject,
    choice: AgNode,
    candidate: usize,
    term: usize,
    value: Option<&mut f32>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    read(world, |Hosted { world, catalog, .. }| {
        let found = world.deliberation(who.within(world)?, catalog.value(choice)?)?;
        let candidate = nth(found.map_or(&[][..], |found| &found.candidates).iter(), candidate, "the decision")?;
        let (spelling, read) = nth(candidate.terms.iter(), term, "the candidate's list of terms")?;
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(spelling, text, capacity, length) }?;
        give(*read, value);
        Ok(())
    })
}

fn translate(candidate: &Candidate, choice: AgNode, Hosted { world, catalog, .. }: &Hosted) -> AgCandidate {
    let Candidate { option, subject, record, score, commitment, luck, verdict, .. } = *candidate;
    let plain = |verdict| AgCandidate {
        verdict,
        state: option as u32,
        subject: AgSubject::of(subject, world),
        score,
        commitment,
        luck,
        term_count: candidate.terms.len() as u32,
        record: record.map(|record| AgMemoryRecord::of(record, catalog)).unwrap_or_default(),
        has_record: record.is_some().into(),
        ..AgCandidate::default()
    };
    match verdict {
        Verdict::Won => plain(AG_VERDICT_WON),
        Verdict::Outscored => plain(AG_VERDICT_OUTSCORED),
        Verdict::Unwanted => plain(AG_VERDICT_UNWANTED),
        Verdict::CoolingDown(seconds_left) => AgCandidate { seconds_left, ..plain(AG_VERDICT_COOLING_DOWN) },
        Verdict::Repeated => plain(AG_VERDICT_REPEATED),
        Verdict::Taken(id) => AgCandidate { taken_by: AgSubject::of(Some(id), world), ..plain(AG_VERDICT_TAKEN) },
        Verdict::Refused(index) => {
            let node = catalog.performed(choice, option).unwrap_or(0);
            AgCandidate { outcome: number(Outcome::Refused(index)), node, ..plain(AG_VERDICT_REFUSED) }
        }
        Verdict::Overruled(other) => AgCandidate { node: catalog.of_value(other), ..plain(AG_VERDICT_OVERRULED) },
        Verdict::NoSubject => plain(AG_VERDICT_NO_SUBJECT),
        Verdict::Undrawn => plain(AG_VERDICT_UNDRAWN),
        Verdict::AlreadyKnown => plain(AG_VERDICT_ALREADY_KNOWN),
        _ => plain(0),
    }
}
