//! The last phase of a tick: those who are due decide, and their picks are committed and performed.
//!
//! Each Choice decides at most once in a tick, so characters who answer each other cannot hang one.

use super::{
    picks::Aim,
    scoring::{Bid, Decider, ScoreScratch},
    turns::{Turn, Turns},
};
use crate::{
    Id, StimulusId,
    runtime::{
        eval::derived::Refresh,
        events::{event::Event, outbox::Notice},
        storage::{block::LANES, mind::bits, prefetch::fetch, roster::Handle},
        world::{World, context},
    },
};
use std::{cmp::Ordering, collections::BinaryHeap, ops::Range};

/// Room that is reused from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChoiceScratch {
    scores: ScoreScratch,
    /// The rows of those whose turn it is.
    due: Vec<usize>,
    proposals: Vec<Proposal>,
    queue: BinaryHeap<Proposal>,
    witnesses: Vec<Handle>,
    /// One for each thread but the caller's.
    #[cfg(feature = "threads")]
    helpers: Vec<ChoiceScratch>,
}

/// A character's wish to change its pick.
#[derive(Clone, Copy, Debug)]
struct Proposal {
    row: usize,
    id: Id,
    bid: Option<Bid>,
}

/// Of two who want one subject the keener goes first, and before both goes one who lets go.
impl Ord for Proposal {
    fn cmp(&self, other: &Self) -> Ordering {
        let keenness = |proposal: &Self| proposal.bid.map_or(f32::INFINITY, |bid| bid.total());
        keenness(self).total_cmp(&keenness(other)).then(other.id.cmp(&self.id))
    }
}

impl PartialOrd for Proposal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Proposal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Proposal {}

impl World {
    pub(crate) fn turns(&self, choice: usize) -> Turns {
        Turns::new(self.program.plan().choices[choice].every, self.tick_length(), self.clock.now)
    }

    pub(crate) fn choose(&mut self) {
        let mut scratch = std::mem::take(&mut self.choice_scratch);
        for choice in 0..self.program.plan().choices.len() {
            let due = self.turns(choice);
            self.gather_proposals(choice, &due, &mut scratch);
            for watch in 0..self.watches.len() {
                let row = self.roster.row(self.watches[watch].who).expect("despawning ends a watch");
                if due.includes(self.crowd.stagger[row]) && !Decider::new(self, row, choice).is_bound() {
                    self.note_deliberation(row, choice);
                }
            }
            scratch.queue.extend(scratch.proposals.drain(..));
            while let Some(proposal) = scratch.queue.pop() {
                self.commit(proposal, choice, &due, &mut scratch);
            }
        }
        self.choice_scratch = scratch;
    }

    fn gather_proposals(&self, choice: usize, due: &Turns, scratch: &mut ChoiceScratch) {
        let rows = self.crowd.minds.len();
        #[cfg(feature = "threads")]
        if let Some(pool) = self.machine.pool.as_deref().filter(|_| (rows * due.count as usize) >> 16 >= 64) {
            let share = rows.div_ceil(pool.current_num_threads() + 1);
            let mut helpers = std::mem::take(&mut scratch.helpers);
            helpers.resize_with(pool.current_num_threads(), ChoiceScratch::default);
            pool.in_place_scope(|scope| {
                for (helper, first) in helpers.iter_mut().zip((share..rows).step_by(share)) {
                    scope.spawn(move |_| self.propose(first..rows.min(first + share), choice, due, helper));
                }
                self.propose(0..share, choice, due, scratch);
            });
            helpers.iter_mut().for_each(|helper| scratch.proposals.append(&mut helper.proposals));
            scratch.helpers = helpers;
            return;
        }
        self.propose(0..rows, choice, due, scratch);
    }

    fn propose(&self, rows: Range<usize>, choice: usize, due: &Turns, scratch: &mut ChoiceScratch) {
        scratch.due.clear();
        for (staggers, first) in self.crowd.stagger[rows.clone()].chunks(LANES).zip(rows.step_by(LANES)) {
            let mut flags = [0_u8; LANES];
            for (flag, stagger) in flags.iter_mut().zip(staggers) {
                *flag = due.includes(*stagger).into();
            }
            // Eight at a time, as most are not due.
            for (flags, first) in flags.as_chunks().0.iter().zip((first..).step_by(8)) {
                scratch.due.extend(bits(u64::from_le_bytes(*flags)).map(|bit| first + bit as usize / 8));
            }
        }
        for (place, row) in scratch.due.iter().enumerate() {
            if self.crowd.is_large() {
                self.fetch_deciders(&scratch.due[place..], choice);
            }
            scratch.proposals.extend(self.proposal(*row, choice, due, &mut scratch.scores));
        }
    }

    /// Asks the cache for a mind a few turns before it decides, and for what hangs from it once that has come.
    fn fetch_deciders(&self, rows: &[usize], choice: usize) {
        if let Some(row) = rows.get(4) {
            fetch(&self.crowd.minds[*row]);
        }
        if let Some(&row) = rows.get(2) {
            let mind = &self.crowd.minds[row];
            fetch(&mind.choices[choice]);
            mind.fetch_lists();
            self.tape.choice_reads[choice].iter().for_each(|slot| self.crowd.fetch_value(row, *slot));
        }
    }

    fn proposal(&self, row: usize, choice: usize, due: &Turns, scores: &mut ScoreScratch) -> Option<Proposal> {
        let decider = Decider::at(self, context!(self), &self.crowd, row, choice, due);
        if decider.is_bound() || decider.overruler().is_some() {
            return None;
        }
        let bid = decider.decide(scores);
        let stays = bid.map_or(decider.choices.held.is_none(), |bid| bid.holds);
        (!stays).then(|| Proposal { row, id: self.crowd.minds[row].id, bid })
    }

    fn commit(&mut self, Proposal { row, bid, .. }: Proposal, choice: usize, due: &Turns, scratch: &mut ChoiceScratch) {
        let mut saved = std::mem::take(&mut self.scratch.saved_one);
        let decider = Decider::at(self, context!(self), &self.crowd, row, choice, due);
        let (turn, barred) = (decider.turn, bid.is_some_and(|bid| decider.bar(&bid, &mut saved).is_some()));
        self.scratch.saved_one = saved;
        // An earlier pick of this tick has taken the subject, or its event has broken a condition.
        if barred {
            if self.is_watching() {
                self.note_deliberation(row, choice);
            }
            return scratch.queue.extend(self.proposal(row, choice, due, &mut scratch.scores));
        }
        let Some(Bid { aim, .. }) = bid else { return self.hold(row, choice, None, &turn) };
        self.hold(row, choice, Some(aim), &turn);
        for index in 0..self.program.plan().choices[choice].overrules.len() {
            let other = self.program.plan().choices[choice].overrules[index] as usize;
            if self.crowd.minds[row].choices[other].held.is_some() {
                if self.is_watching() {
                    self.note_deliberation(row, other);
                }
                self.hold(row, other, None, &Turn::at(self.crowd.minds[row].choices[choice].since));
            }
        }
        self.perform(row, choice, aim, &mut scratch.witnesses);
    }

    fn hold(&mut self, row: usize, choice: usize, aim: Option<Aim>, turn: &Turn) {
        let (plan, mind) = (&self.program.plan().choices[choice], &mut self.crowd.minds[row]);
        let choices = &mut mind.choices[choice];
        self.claims.release(choices.claim(plan));
        choices.change(aim, plan, self.clock.tick, turn);
        self.claims.take(choices.claim(plan), mind.id);
        let (node, state) = (self.program.plan().nodes[plan.node as usize], choices.state(plan) as f32);
        self.tell(Notice::Pick(self.pick_at(row, choice)));
        self.change(row, |character, context, scratch| {
            *character.lane.value(node.slot) = state;
            character.refresh(Refresh::Write(node.changes), context, scratch);
        });
        if self.is_watching() {
            self.mirror_pick(row, &node);
        }
        self.post();
    }

    fn perform(&mut self, row: usize, choice: usize, aim: Aim, witnesses: &mut Vec<Handle>) {
        let (plan, mind) = (&self.program.plan().choices[choice], &self.crowd.minds[row]);
        let option = &plan.options[aim.option as usize];
        let Some(stimulus) = option.perform else { return };
        witnesses.clear();
        if option.witnessed {
            let near_to = self.roster.subjects[mind.key].near_to.iter();
            witnesses.extend(near_to.map(|(_, key)| self.roster.handle(self.roster.subjects[*key].other.id, *key)));
            witnesses.sort_unstable_by_key(|witness| witness.id());
        }
        let event =
            Event { choice: Some(self.program.id(plan.node)), ..Event::new(StimulusId(self.program.id(stimulus))) };
        let event =
            event.actor(self.roster.handle(mind.id, mind.key)).target(aim.subject.and_then(|id| self.handle(id)));
        self.send(event.witnesses(witnesses)).expect("a Choice performs only what needs no details");
    }
}
