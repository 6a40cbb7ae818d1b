//! Finds those whose turn it is, and the picks that they want. It only reads the world, so it can run on any thread.

use super::{Bid, Decider, Precedence, Proposal, Rankings, Round, ScoreScratch};
use crate::{
    DetailId,
    compile::ChoiceIndex,
    runtime::{DetailValue, Handle, LANES, PerThread, bits, fetch, lanes_where},
};
use smallvec::SmallVec;
use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

/// The fewest decisions that are worth waking a thread for, and that a thread takes at a time.
const LEAST_DECISIONS: usize = 64;
/// How many decisions early the cache is asked for a mind, and then for its pick.
const AHEAD: [usize; 2] = [16, 8];

/// Buffers that are reused from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChoiceScratch {
    pub scores: ScoreScratch,
    /// The rows of those whose turn it is.
    due: Vec<usize>,
    pub queue: Queue,
    pub rankings: Rankings,
    pub witnesses: Vec<Handle>,
    pub details: Vec<(DetailId, DetailValue)>,
    helpers: Vec<ChoiceScratch>,
    /// What other worlds are to hear of, while there are any.
    pub outgoing: Option<Vec<crate::runtime::Outgoing>>,
}

impl PerThread for ChoiceScratch {
    fn helpers(&mut self) -> &mut Vec<Self> {
        &mut self.helpers
    }

    fn collect(&mut self, helper: &mut Self) {
        self.queue.proposals.append(&mut helper.queue.proposals);
    }
}

/// The proposals that have yet to be committed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    proposals: Vec<Proposal>,
    /// Places among those. The first to be committed is last.
    sorted: Vec<(Precedence, u32)>,
    /// The same for those that were made again.
    again: BinaryHeap<Reverse<(Precedence, u32)>>,
}

impl Queue {
    fn sort(&mut self) {
        self.sorted.extend(self.proposals.iter().map(Proposal::precedence).zip(0..));
        self.sorted.sort_unstable_by_key(|(precedence, _)| Reverse(*precedence));
    }

    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty() && self.again.is_empty()
    }

    /// The next proposal, with a place by which its character can propose again.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Proposal)> {
        let is_again =
            self.again.peek().is_some_and(|Reverse(again)| self.sorted.last().is_none_or(|first| again < first));
        let (_, place) = if is_again { self.again.pop()?.0 } else { self.sorted.pop()? };
        Some((place, self.proposals[place as usize]))
    }

    pub fn propose_again(&mut self, place: u32, proposal: Proposal) {
        self.again.push(Reverse((proposal.precedence(), place)));
        self.proposals[place as usize] = proposal;
    }

    #[inline]
    pub fn fetch(&self, turns: usize) {
        self.ahead(turns).into_iter().for_each(fetch);
    }

    /// One that will come about this many turns on.
    #[inline]
    pub fn ahead(&self, turns: usize) -> Option<&Proposal> {
        self.sorted.get(self.sorted.len().wrapping_sub(turns)).map(|(_, place)| &self.proposals[*place as usize])
    }
}

impl Round<'_> {
    /// Queues the proposal of everyone whose turn it is.
    pub fn gather_proposals(&self, scratch: &mut ChoiceScratch) {
        scratch.queue.proposals.clear();
        if self.turns.count > 0 {
            let least = (LEAST_DECISIONS << 16).div_ceil(self.turns.count as usize);
            let rows = 0..self.population.crowd.minds.len();
            self.env.machine.share(rows, Some(least), scratch, |rows, scratch| self.propose(rows, scratch));
            scratch.queue.sort();
        }
    }

    fn propose(&self, rows: Range<usize>, ChoiceScratch { scores, due, queue, .. }: &mut ChoiceScratch) {
        let (crowd, plan) = (&self.population.crowd, &self.env.plan().choices[self.choice]);
        due.clear();
        let (whole, rest) = crowd.stagger[rows.clone()].as_chunks::<LANES>();
        for (staggers, first) in whole.iter().zip(rows.clone().step_by(LANES)) {
            due.extend(bits(lanes_where(|lane| self.turns.includes(staggers[lane]))).map(|lane| first + lane as usize));
        }
        due.extend((rows.end - rest.len()..rows.end).filter(|row| self.turns.includes(crowd.stagger[*row])));
        let (reads, is_large) = (&plan.reads, self.population.roster.is_large());
        let has_lists = reads.has_near || reads.sums != 0 || !reads.pools_picked.is_empty();
        let mut deciders = SmallVec::<[Decider; LANES]>::new();
        for (place, row) in due.iter().enumerate() {
            if let Some(mind) = due.get(place + AHEAD[0]).filter(|_| is_large).map(|row| &crowd.minds[*row]) {
                if has_lists { fetch(mind) } else { fetch(&mind.id) }
            }
            if let Some(choices) = due.get(place + AHEAD[1]).filter(|_| is_large).map(|row| &crowd.minds[*row].choices)
            {
                fetch(&choices[self.choice].held);
                fetch(&choices[self.choice].since);
                reads.picks.iter().for_each(|other| fetch(&choices[*other].held));
            }
            let decider = self.decider(*row);
            if !decider.is_bound() && decider.overruler().is_none() {
                if is_large {
                    decider.fetch();
                }
                deciders.push(decider);
            }
            if deciders.len() == LANES || place + 1 == due.len() {
                scores.score(&deciders, 0.0);
                for (place, decider) in deciders.iter().enumerate() {
                    queue.proposals.extend(decider.proposal(decider.winner(place, scores)));
                }
                deciders.clear();
            }
        }
    }
}

impl Decider<'_> {
    /// Asks the cache for what its scores read.
    #[inline]
    fn fetch(&self) {
        let (reads, mind) = (&self.plan.reads, self.mind);
        reads.own.iter().for_each(|slot| self.crowd.fetch_value(self.row, *slot));
        let has_subject = |choice: &ChoiceIndex| mind.choices[*choice].held.is_some_and(|aim| aim.subject.is_some());
        if reads.has_near || reads.known & mind.felt != 0 || reads.pools_picked.iter().any(has_subject) {
            mind.fetch_lists(reads.sums & mind.felt, true, self.context.tape);
        }
    }

    /// `None` if the character keeps its pick, or its lack of one.
    #[inline]
    pub fn proposal(&self, bid: Option<Bid>) -> Option<Proposal> {
        if bid.map_or(self.state.held.is_none(), |bid| bid.holds) {
            return None;
        }
        let (roster, mind) = (self.context.roster, self.mind);
        let subject = bid
            .filter(|bid| self.option(bid.aim).perform.is_some() || self.option(bid.aim).retell)
            .and_then(|bid| bid.aim.subject);
        let subject = subject.map(|id| {
            let near = mind.near.find(id).map(|near| roster.handle(id, near.key));
            near.or_else(|| roster.find_handle(id)).unwrap_or(Handle::by_id(id))
        });
        Some(Proposal { row: self.row, who: roster.handle(mind.id, mind.key), bid, subject })
    }
}
