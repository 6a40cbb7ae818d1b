//! The part of a plan about Sentiments and Memories.

use super::{ChangeMask, EventGain};
use crate::{
    compile::{
        code::{Code, Limits, Slot},
        index::{NodeIndex, Relation, TowardIndex},
    },
    graph::{Decay, Memory},
};

/// A set of Sentiments and Memories. They share its 64 bits, so it may hold too many but never too few.
pub(crate) type SumMask = u64;

/// Where the value of a Sentiment or a Memory is cached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SumPlan {
    pub node: NodeIndex,
    /// Its place in [`Plan::relations`](super::Plan::relations).
    pub place: u32,
    pub column: u32,
    /// The cold column of what a tick adds to it. That is mostly 0, and is then not read.
    pub slope: u32,
    pub limits: Limits,
    pub changes: ChangeMask,
    /// With a `pace`: its place in [`Plan::paced`](super::Plan::paced), and so among a mind's clocks.
    pub clock: Option<u32>,
}

impl SumPlan {
    #[inline]
    pub fn bit(&self) -> SumMask {
        1 << (self.place % 64)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct SentimentPlan {
    pub sum: SumPlan,
    pub decay: Decay,
    pub hold_seconds: f64,
    pub over_all: bool,
    pub per_tags: bool,
    /// 0 for no limit.
    pub capacity: u32,
    /// What its Rest edges add to each feeling. With any, its column is a derived value and no cached sum.
    pub rest: Option<TowardIndex>,
    /// The other Sentiments and the Memories that those read toward the same subject.
    pub sources: Vec<Relation>,
}

impl SentimentPlan {
    /// A steady push renews a hold all the time.
    pub fn pace_while_pushed(&self) -> f64 {
        if self.hold_seconds > 0.0 { 0.0 } else { 1.0 }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct MemoryPlan {
    pub sum: SumPlan,
    pub fields: Memory,
    /// With a steady push: the column of the seconds by which a character's records fall due before the world's clock
    /// says, because it has been away.
    pub phase: Option<Slot>,
}

/// The steady pushes into one Sentiment or Memory.
#[derive(Debug)]
pub(crate) struct SteadyPush {
    pub into: Relation,
    /// The hot column of their sum.
    pub rate: u32,
    /// The sum of those that differ from one subject to the next.
    pub toward: Option<Code>,
    pub gain: EventGain,
}
