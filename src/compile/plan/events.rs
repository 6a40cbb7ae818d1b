//! The part of a plan that an event follows.

use super::{ChangeMask, NodePlan, SumMask};
use crate::{
    compile::{
        code::{Code, Input, Slot, Whom},
        index::{AppraisalIndex, ChoiceIndex, NodeIndex, PushIndex},
        routine::Routine,
    },
    graph::{Curve, Detail, FormulaTotal},
};

#[derive(Debug)]
pub(crate) struct AppraisalPlan {
    pub node: NodeIndex,
    pub slot: Slot,
    pub code: Code,
    /// A bit for each detail that is a list and that it depends on.
    pub lists: u64,
    pub total: Option<ListedTotal>,
    /// What it reads, as its formula spells it.
    pub terms: Vec<(String, Input)>,
}

/// Makes an appraisal the total of its values for the subjects of a list.
#[derive(Debug)]
pub(crate) struct ListedTotal {
    pub detail: u32,
    pub total: FormulaTotal,
    /// The appraisals that it reads and that depend on the list, each after those that it reads.
    pub inner: Vec<AppraisalIndex>,
    /// 1, unless there are totals among those.
    pub depth: usize,
}

#[derive(Debug, Default)]
pub(crate) struct StimulusPlan {
    pub conditions: Vec<Code>,
    pub details: Vec<(u32, Detail)>,
    /// Indices into [`Plan::foreign`](super::Plan::foreign): what is the same for the whole event, and what depends on
    /// the participant or on a list.
    pub foreign: Vec<u32>,
    pub foreign_by_participant: Vec<u32>,
    /// Whether it can leave a record in a Memory.
    pub is_remembered: bool,
    /// Whether it can draw a random number.
    pub is_random: bool,
    /// The column of whether its `when` was true a tick ago, unless that is kept for each subject.
    pub latch: Option<Slot>,
    /// By [`Role`](crate::graph::Role).
    pub passes: [Vec<Pass>; 3],
    pub footprints: [Footprint; 3],
    /// What its conditions and appraisals read before anyone feels it.
    pub reads: MindsRead,
}

/// What some work on one character is likely to touch, so that the cache can be asked for it.
#[derive(Debug, Default)]
pub(crate) struct Footprint {
    pub slots: Vec<Slot>,
    /// The changes whose refresh those include.
    pub changes: ChangeMask,
    pub read: SumMask,
    pub written: SumMask,
    pub reads_near: bool,
    /// The Choices whose subjects are read.
    pub picks: Vec<ChoiceIndex>,
}

/// Whose minds have to be up to date for some work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MindsRead {
    #[default]
    Nobody,
    /// The actor's and the target's.
    Parties,
    Anyone,
}

/// What is worked out once for each combination of the subjects of some details.
#[derive(Debug)]
pub(crate) struct Pass {
    /// A bit for each of those details.
    pub details: u64,
    pub appraisals: Vec<AppraisalIndex>,
    pub pushes: Vec<PushIndex>,
    pub specialized: Option<Box<SpecializedPass>>,
}

/// What is left of a pass for its Stimulus and role, in an event whose actor is not its target.
#[derive(Debug)]
pub(crate) struct SpecializedPass {
    /// Its results are the appraisals', by index.
    pub routine: Routine,
    pub tiles: Vec<TileSpan>,
    /// Each with the appraisal that must not be 0 for it to act.
    pub pushes: Vec<(PushIndex, Option<AppraisalIndex>)>,
}

/// Appraisals that follow one another, from the index `first`, and lie together in a tile from `place`.
#[derive(Debug)]
pub(crate) struct TileSpan {
    pub first: u32,
    pub place: u32,
    pub count: u32,
}

#[derive(Debug)]
pub(crate) enum MergeRule {
    Add,
    Max,
    Mean,
    Saturating,
    Set,
    Scale,
    Code(Code),
}

impl MergeRule {
    #[inline]
    pub fn replaces(&self) -> bool {
        matches!(self, Self::Set | Self::Scale)
    }
}

#[derive(Debug)]
pub(crate) struct EventPush {
    #[cfg_attr(not(feature = "lab"), expect(dead_code, reason = "only the lab reads it"))]
    pub edge: u32,
    /// The appraisal that it carries, if any.
    pub from: Option<AppraisalIndex>,
    /// It comes from an appraisal and has no `on`.
    pub on_everyone: bool,
    pub about: Whom,
    /// With a bit for each list that it depends on.
    pub only: Option<Box<(Code, u64)>>,
    pub merge: MergeRule,
    pub to: NodePlan,
    pub weight: f32,
    /// The column that takes the place of `weight`.
    pub own_weight: Option<Slot>,
    pub curve: Option<Curve>,
    pub gain: EventGain,
}

#[derive(Debug)]
pub(crate) struct Imprint {
    pub above: f32,
    pub push: PushIndex,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum EventGain {
    One,
    Hoisted(Slot),
    /// An index into [`Plan::event_gains`](super::Plan::event_gains).
    Computed(u32),
}
