//! Which option wins, and who goes first, when totals are compared or tied.

use super::Aim;
use crate::Id;
use std::cmp::{Ordering, Reverse};

/// An option that has been scored for one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub aim: Aim,
    pub score: f32,
    pub commitment: f32,
    pub luck: f32,
    /// Whether it is the present pick, going on.
    pub holds: bool,
}

impl Bid {
    pub fn total(&self) -> f32 {
        self.score + self.commitment + self.luck
    }

    /// The higher total wins. In a tie the present pick does, then the earlier option, then the subject with the lower id.
    pub fn beats(&self, other: &Self) -> bool {
        let rank = |bid: &Self| (bid.total(), bid.holds, Reverse((bid.aim.option, bid.aim.subject)));
        rank(self) > rank(other)
    }
}

/// A character's wish to change its pick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proposal {
    pub row: usize,
    pub id: Id,
    /// `None` gives the present pick up.
    pub bid: Option<Bid>,
}

/// The greatest is committed first: those who give a pick up, then the higher total, then the lower id.
impl Ord for Proposal {
    fn cmp(&self, other: &Self) -> Ordering {
        let total = |proposal: &Self| proposal.bid.map_or(f32::INFINITY, |bid| bid.total());
        total(self).total_cmp(&total(other)).then(other.id.cmp(&self.id))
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
