//! The part of a plan that Choices follow.

use super::{Computed, Footprint, MindsRead, SubjectPool, SumMask};
use crate::compile::{
    code::{Code, Input, Slot, Whom},
    index::{ChoiceIndex, MemoryIndex, NodeIndex, SentimentIndex},
};

#[derive(Debug, Default)]
pub(crate) struct ChoicePlan {
    pub node: NodeIndex,
    /// Its column holds the index of one of these.
    pub states: Vec<String>,
    pub options: Vec<OptionPlan>,
    pub pools: Vec<BidPool>,
    pub reads: ScoreReads,
    /// Of a change of pick.
    pub footprint: Footprint,
    /// How many of the best bids the winner is drawn from.
    pub lottery: usize,
    /// The hash of its name.
    pub salt: u64,
    pub every: f64,
    pub commitment: f32,
    pub randomness: f32,
    /// The Choices of higher priority, directly or not, and those of lower priority.
    pub yields_to: Vec<ChoiceIndex>,
    pub overrules: Vec<ChoiceIndex>,
}

/// What a decision reads.
#[derive(Debug, Default)]
pub(crate) struct ScoreReads {
    pub own: Vec<Slot>,
    /// The Sentiments and Memories that it reads, and those of them whose subjects it goes over.
    pub sums: SumMask,
    pub known: SumMask,
    /// The same for the picks of Choices.
    pub picks: Vec<ChoiceIndex>,
    pub pools_picked: Vec<ChoiceIndex>,
    /// Whether it goes over those who are near.
    pub has_near: bool,
    /// Whether it reads other minds.
    pub has_others: bool,
}

#[derive(Debug)]
pub(crate) struct OptionPlan {
    pub score: Code,
    /// What the score reads, as its formula spells it.
    pub terms: Vec<(String, Code)>,
    pub recall: Option<MemoryIndex>,
    pub retell: bool,
    /// A Stimulus.
    pub perform: Option<NodeIndex>,
    /// The details of that event, by index.
    pub subjects_given: Vec<(u32, Whom)>,
    pub numbers_given: Vec<(u32, Code)>,
    pub witnessed: bool,
    pub lasts: f64,
    pub cooldown: f64,
    pub max_in_a_row: u32,
    pub exclusive: bool,
    /// What is read when its pick is committed.
    pub reads: MindsRead,
    /// The hash of its name and its Choice's, so that chance does not depend on their order.
    pub salt: u64,
}

/// The options that are scored for one set of subjects, and for each record of one Memory.
#[derive(Debug)]
pub(crate) struct BidPool {
    pub subjects: SubjectPool,
    pub recall: Option<MemoryIndex>,
    pub options: Vec<u32>,
    pub sheet: Sheet,
}

/// Columns whose lanes are each a character with a subject. What is read goes into the column given last in each entry.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub columns: u32,
    /// One for each option, which write the first columns. Each comes after the Formulas about the subject that it reads.
    pub scores: Vec<Computed>,
    pub own: Vec<(Slot, u32)>,
    /// The subject's own values, each with what one without a mind gives.
    pub theirs: Vec<(Slot, f32, u32)>,
    pub nearness: Option<u32>,
    /// Toward the subject, of Sentiments with no Rest edge. Sorted.
    pub feelings: Vec<(SentimentIndex, u32)>,
    /// Anything else, each with the option that reads it.
    pub others: Vec<(Input, u32, u32)>,
}
