//! Those who lose a subject to a rival decide again. One with many bids keeps them, so that a crowd who want the same
//! seats are not scored once for each seat.

use super::{Bid, Decider, ScoreScratch};
use crate::{Id, runtime::Verdict};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// With no more bids than this, scoring them again is as quick.
const FEW_BIDS: usize = 16;

/// One character's bids in this round.
#[derive(Clone, Debug)]
struct Ranking {
    /// Its places in the lists of [`Rankings`]. It starts at a multiple of 64.
    bids: Range<usize>,
    /// How many releases it has heard of.
    releases: usize,
    /// Its places in `by_subject`, once a release has needed those.
    by_subject: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rankings {
    by_row: FxHashMap<usize, Ranking>,
    /// Each character's, from the highest down.
    bids: Vec<Bid>,
    /// A bit for each of those that may be open.
    open: Vec<u64>,
    by_subject: Vec<(Option<Id>, usize)>,
    /// The subjects whose claims were given up while anyone had a ranking.
    released: Vec<Id>,
}

impl Rankings {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_row.is_empty()
    }

    pub fn clear(&mut self) {
        self.by_row.clear();
        self.bids.clear();
        self.open.clear();
        self.by_subject.clear();
        self.released.clear();
    }

    /// For a character whose scores may have changed.
    pub fn discard(&mut self, row: usize) {
        self.by_row.remove(&row);
        if self.is_empty() {
            self.clear();
        }
    }

    pub fn release(&mut self, subject: Option<Id>) {
        if !self.is_empty() {
            self.released.extend(subject);
        }
    }

    /// As [`Decider::decide`].
    pub fn decide(&mut self, decider: &Decider, scores: &mut ScoreScratch) -> Option<Bid> {
        if !self.by_row.contains_key(&decider.row) {
            scores.score(std::slice::from_ref(decider), 0.0);
            if scores.bids_of(0).nth(FEW_BIDS).is_none() {
                return decider.winner(0, scores);
            }
            scores.rank(0);
            self.add(decider.row, &scores.ranked);
        }
        let bids = self.follow_releases(decider.row);
        scores.finalists.clear();
        for word in bids.start / 64..bids.end.div_ceil(64) {
            for bit in crate::runtime::bits(self.open[word]) {
                let bid = self.bids[word * 64 + bit as usize];
                match decider.bar(&bid, &mut scores.saved_one) {
                    None => scores.finalists.push(bid),
                    // These hold until the round ends, or the subject is released.
                    Some(Verdict::Taken(_) | Verdict::CoolingDown(_) | Verdict::Repeated) => {
                        self.open[word] &= !(1 << bit)
                    }
                    Some(_) => {}
                }
                if scores.finalists.len() == decider.plan.lottery {
                    return decider.draw_lots(&scores.finalists);
                }
            }
        }
        decider.draw_lots(&scores.finalists)
    }

    fn add(&mut self, row: usize, ranked: &[Bid]) {
        self.bids.resize(self.open.len() * 64, ranked[0]);
        let bids = self.bids.len()..self.bids.len() + ranked.len();
        self.bids.extend_from_slice(ranked);
        self.open.extend(ranked.chunks(64).map(|bids| u64::MAX >> (64 - bids.len())));
        self.by_row.insert(row, Ranking { bids, releases: self.released.len(), by_subject: None });
    }

    /// Opens a character's bids for the subjects that have been released. Returns the places of all its bids.
    fn follow_releases(&mut self, row: usize) -> Range<usize> {
        let ranking = self.by_row.get_mut(&row).expect("it has a ranking");
        for subject in &self.released[std::mem::replace(&mut ranking.releases, self.released.len())..] {
            let own = ranking.by_subject.get_or_insert_with(|| {
                let first = self.by_subject.len();
                self.by_subject.extend(ranking.bids.clone().map(|place| (self.bids[place].aim.subject, place)));
                self.by_subject[first..].sort_unstable();
                first..self.by_subject.len()
            });
            let own = &self.by_subject[own.clone()];
            let from = &own[own.partition_point(|(other, _)| *other < Some(*subject))..];
            for (_, place) in from.iter().take_while(|(other, _)| *other == Some(*subject)) {
                self.open[place / 64] |= 1 << (place % 64);
            }
        }
        ranking.bids.clone()
    }
}
