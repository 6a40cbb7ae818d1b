//! Finds those whose turn it is, and the picks that they want. It only reads the world, so it can run on any thread.

use super::{Proposal, Round, ScoreScratch};
use crate::{
    DetailId,
    runtime::{DetailValue, Handle, LANES, bits, fetch},
};
use std::{collections::BinaryHeap, ops::Range};

/// Buffers that are reused from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChoiceScratch {
    pub scores: ScoreScratch,
    /// The rows of those whose turn it is.
    due: Vec<usize>,
    found: Vec<Proposal>,
    /// The proposals that have yet to be committed.
    pub queue: BinaryHeap<Proposal>,
    pub witnesses: Vec<Handle>,
    pub details: Vec<(DetailId, DetailValue)>,
    /// One for each thread but the caller's.
    #[cfg(feature = "threads")]
    helpers: Vec<ChoiceScratch>,
    /// What has been performed, while a host asks for that.
    pub performed: Option<Vec<crate::Performed>>,
}

impl Round<'_> {
    /// Queues the proposal of everyone whose turn it is.
    pub fn gather_proposals(&self, scratch: &mut ChoiceScratch) {
        let rows = self.population.crowd.minds.len();
        #[cfg(feature = "threads")]
        if let Some(pool) = self.env.machine.pool.as_deref().filter(|_| (rows * self.turns.count as usize) >> 16 >= 64)
        {
            let share = rows.div_ceil(pool.current_num_threads() + 1);
            let mut helpers = std::mem::take(&mut scratch.helpers);
            helpers.resize_with(pool.current_num_threads(), ChoiceScratch::default);
            pool.in_place_scope(|scope| {
                for (helper, first) in helpers.iter_mut().zip((share..rows).step_by(share)) {
                    scope.spawn(move |_| self.propose(first..rows.min(first + share), helper));
                }
                self.propose(0..share, scratch);
            });
            helpers.iter_mut().for_each(|helper| scratch.found.append(&mut helper.found));
            scratch.helpers = helpers;
            return scratch.queue.extend(scratch.found.drain(..));
        }
        self.propose(0..rows, scratch);
        scratch.queue.extend(scratch.found.drain(..));
    }

    fn propose(&self, rows: Range<usize>, scratch: &mut ChoiceScratch) {
        let crowd = &self.population.crowd;
        scratch.due.clear();
        for (staggers, first) in crowd.stagger[rows.clone()].chunks(LANES).zip(rows.step_by(LANES)) {
            let mut flags = [0_u8; LANES];
            for (flag, stagger) in flags.iter_mut().zip(staggers) {
                *flag = self.turns.includes(*stagger).into();
            }
            // Eight at a time, as most are not due.
            for (flags, first) in flags.as_chunks().0.iter().zip((first..).step_by(8)) {
                scratch.due.extend(bits(u64::from_le_bytes(*flags)).map(|bit| first + bit as usize / 8));
            }
        }
        for (place, row) in scratch.due.iter().enumerate() {
            if crowd.is_large() {
                self.prefetch(&scratch.due[place..]);
            }
            scratch.found.extend(self.proposal(*row, &mut scratch.scores));
        }
    }

    /// Asks the cache for a mind a few turns before it decides, and for its lists once the mind has come.
    fn prefetch(&self, rows: &[usize]) {
        let crowd = &self.population.crowd;
        if let Some(row) = rows.get(4) {
            fetch(&crowd.minds[*row]);
        }
        if let Some(&row) = rows.get(2) {
            fetch(&crowd.minds[row].choices[self.choice]);
            crowd.minds[row].fetch_lists();
            self.env.tape.choice_reads[self.choice].iter().for_each(|slot| crowd.fetch_value(row, *slot));
        }
    }

    /// `None` if the character keeps its pick, or its lack of one.
    pub fn proposal(&self, row: usize, scores: &mut ScoreScratch) -> Option<Proposal> {
        let decider = self.decider(row);
        if decider.is_bound() || decider.overruler().is_some() {
            return None;
        }
        let bid = decider.decide(scores);
        let stays = bid.map_or(decider.state.held.is_none(), |bid| bid.holds);
        (!stays).then(|| Proposal { row, id: self.population.crowd.minds[row].id, bid })
    }
}
