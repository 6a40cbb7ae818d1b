//! The part of a plan that an event follows.

use super::NodePlan;
use crate::{
    compile::{
        code::{Code, Input, Slot, Whom},
        index::{AppraisalIndex, NodeIndex, PushIndex},
    },
    graph::{Curve, Detail},
};

#[derive(Debug)]
pub(crate) struct AppraisalPlan {
    pub node: NodeIndex,
    pub slot: Slot,
    pub code: Code,
    /// A bit for each detail that is a list and that it depends on.
    pub lists: u64,
    /// What it reads, as its formula spells it.
    pub terms: Vec<(String, Input)>,
}

#[derive(Debug, Default)]
pub(crate) struct StimulusPlan {
    pub conditions: Vec<ConditionPlan>,
    pub details: Vec<(u32, Detail)>,
    /// Indices into [`Plan::foreign`](super::Plan::foreign).
    pub foreign: Vec<u32>,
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
    Code(Code),
}

#[derive(Debug)]
pub(crate) struct ConditionPlan {
    pub code: Code,
    pub reads_actor: bool,
    pub reads_target: bool,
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
