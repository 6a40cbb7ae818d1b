//! The part of a plan about values toward subjects, other minds, and events that start themselves.

use crate::{
    compile::{
        code::{Code, Input, Slot, Whom},
        index::{ChoiceIndex, LabelIndex, NodeIndex, Relation},
    },
    graph::FormulaTotal,
};

/// A set of subjects that a character goes over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SubjectPool {
    Nobody,
    Near,
    Known(Relation),
    Remembered(Relation),
    /// Those who are remembered, the character itself among them.
    Everyone(Relation),
    Picked(ChoiceIndex),
}

/// How a value is worked out toward one subject, who is [`Whom::Other`] in it.
#[derive(Debug)]
pub(crate) struct TowardPlan {
    pub node: NodeIndex,
    pub rule: TowardRule,
    /// How deeply it calls others, and how many operations that takes in all.
    pub depth: usize,
    pub operations: usize,
}

#[derive(Debug)]
pub(crate) enum TowardRule {
    /// A Formula, a Fuzzy node, or the Rest edges of a Sentiment.
    Code(Code),
    /// With what stands in for each column that its rule reads, sorted by column.
    Label(LabelIndex, Vec<(Slot, Input)>),
}

impl TowardPlan {
    pub fn is_within_limits(&self) -> bool {
        self.depth <= crate::limits::TOWARD_DEPTH && self.operations <= crate::limits::TOWARD_OPERATIONS
    }
}

impl TowardRule {
    pub fn inputs(&self) -> Vec<Input> {
        match self {
            Self::Code(code) => code.inputs().collect(),
            Self::Label(_, inputs) => inputs.iter().map(|(_, input)| *input).collect(),
        }
    }
}

/// A column whose code reads more than the character's own columns.
#[derive(Debug)]
pub(crate) struct Related {
    pub slot: Slot,
    pub code: Code,
    /// If it is the total of the code's values toward some subjects.
    pub total: Option<(SubjectPool, FormulaTotal)>,
}

/// Something that is read in another's mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ForeignRead {
    pub whose: Whom,
    /// Its subjects are the reader's.
    pub what: Input,
    /// What one without a mind gives.
    pub blank: f32,
}

impl ForeignRead {
    pub fn subjects(&self) -> impl Iterator<Item = Whom> + use<> {
        self.what.subjects().chain([self.whose])
    }
}

/// What each mind shows to the nodes of others.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct PublicPlan {
    /// Sorted.
    pub columns: Vec<Slot>,
    /// Whether its feelings, records, neighbours or picks are read too.
    pub minds: bool,
    /// Whether a total over those near reads other minds.
    pub has_near_totals: bool,
}

impl PublicPlan {
    #[inline]
    pub fn is_used(&self) -> bool {
        self.minds || !self.columns.is_empty()
    }

    #[inline]
    pub fn place(&self, slot: Slot) -> Option<usize> {
        self.columns.binary_search(&slot).ok()
    }
}

/// A Stimulus's `when`.
#[derive(Debug)]
pub(crate) struct TriggerPlan {
    pub node: NodeIndex,
    pub test: TriggerTest,
}

#[derive(Debug)]
pub(crate) enum TriggerTest {
    /// The columns of its formula, and of whether that was true a tick ago.
    Own {
        value: Slot,
        latch: Slot,
    },
    Among(SubjectPool, Code),
}
