//! The part of a plan that Choices follow.

use crate::compile::{
    code::Code,
    index::{ChoiceIndex, NodeIndex, Relation},
};

#[derive(Debug, Default)]
pub(crate) struct ChoicePlan {
    pub node: NodeIndex,
    /// Its column holds the index of one of these.
    pub states: Vec<String>,
    pub options: Vec<OptionPlan>,
    /// Each set of subjects, with the options that are scored for it.
    pub pools: Vec<(SubjectPool, Vec<u32>)>,
    pub every: f64,
    pub commitment: f32,
    pub randomness: f32,
    /// The Choices of higher priority, directly or not, and those of lower priority.
    pub yields_to: Vec<ChoiceIndex>,
    pub overrules: Vec<ChoiceIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SubjectPool {
    Nobody,
    Near,
    Known(Relation),
    Picked(ChoiceIndex),
}

#[derive(Debug)]
pub(crate) struct OptionPlan {
    pub score: Code,
    /// What the score reads, as its formula spells it.
    pub terms: Vec<(String, Code)>,
    /// A Stimulus.
    pub perform: Option<NodeIndex>,
    pub witnessed: bool,
    pub lasts: f64,
    pub cooldown: f64,
    pub max_in_a_row: u32,
    pub exclusive: bool,
    /// The hash of its name and its Choice's, so that chance does not depend on their order.
    pub salt: u64,
}
