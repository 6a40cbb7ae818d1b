//! Which option wins, and who goes first, when totals are compared or tied.

use super::Aim;
use crate::{Id, runtime::Handle};
use std::cmp::{Ordering, Reverse};

/// An option that has been scored for one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub aim: Aim,
    /// The [number](super::Topic::number) of the record that it recalls.
    pub topic: u32,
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

    /// The higher total wins. In a tie the present pick does, then the earlier option, then the subject with the lower
    /// id, and then the older record.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        let rank = |bid: &Self| (bid.holds, Reverse((bid.aim.option, bid.aim.subject, bid.topic)));
        self.total().total_cmp(&other.total()).then_with(|| rank(self).cmp(&rank(other)))
    }

    #[inline]
    pub fn beats(&self, other: &Self) -> bool {
        self.compare(other).is_gt()
    }
}

/// A character's wish to change its pick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proposal {
    pub row: usize,
    pub who: Handle,
    /// `None` gives the present pick up.
    pub bid: Option<Bid>,
    /// Its subject, by id if that is not in the world. It is looked up only if there is an event for it.
    pub subject: Option<Handle>,
}

/// When a proposal is committed. The least is first: those who give a pick up, then the higher total, then the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Precedence(Reverse<u32>, Id);

impl Proposal {
    #[inline]
    pub fn precedence(&self) -> Precedence {
        // Totals are above 0, where their bits are in order.
        Precedence(Reverse(self.bid.map_or(u32::MAX, |bid| bid.total().to_bits())), self.who.id())
    }
}
