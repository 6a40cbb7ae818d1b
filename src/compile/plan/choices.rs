//! The part of a plan that Choices follow.

use super::SubjectPool;
use crate::compile::{
    code::{Code, Whom},
    index::{ChoiceIndex, MemoryIndex, NodeIndex},
};

#[derive(Debug, Default)]
pub(crate) struct ChoicePlan {
    pub node: NodeIndex,
    /// Its column holds the index of one of these.
    pub states: Vec<String>,
    pub options: Vec<OptionPlan>,
    /// Each with the options that are scored for it.
    pub pools: Vec<(BidPool, Vec<u32>)>,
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
    /// The hash of its name and its Choice's, so that chance does not depend on their order.
    pub salt: u64,
}

/// A set of subjects, and the Memory whose records are recalled for each.
pub(crate) type BidPool = (SubjectPool, Option<MemoryIndex>);
