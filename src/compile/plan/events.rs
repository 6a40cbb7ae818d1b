//! The part of a plan that an event follows.

use super::NodePlan;
use crate::{
    compile::{
        code::{Code, Input, Slot, Whom},
        index::{AppraisalIndex, NodeIndex, PushIndex},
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
}

/// What is worked out once for each combination of the subjects of some details.
#[derive(Debug)]
pub(crate) struct Pass {
    /// A bit for each of those details.
    pub details: u64,
    pub appraisals: Vec<AppraisalIndex>,
    pub pushes: Vec<PushIndex>,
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
