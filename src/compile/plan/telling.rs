//! The part of a plan by which a mind gives its reasons, and says its lines.

use crate::{
    compile::{
        code::{Code, RecordSubject, Slot},
        index::NodeIndex,
    },
    graph::Curve,
};

/// A Sentiment or a Formula that has Rest edges, in a form that can be taken apart.
#[derive(Debug, Default)]
pub(crate) struct WeightedSum {
    /// It is above that of every sum among its sources, and above 0.
    pub rank: u32,
    /// A Formula's `is` by itself: for its own value, and toward a subject.
    pub base: [Option<Code>; 2],
    pub terms: Vec<RestTerm>,
}

#[derive(Debug)]
pub(crate) struct RestTerm {
    pub source: NodeIndex,
    pub weight: f32,
    /// The column that takes the place of `weight`.
    pub own_weight: Option<Slot>,
    pub curve: Option<Curve>,
}

/// The lines of one state.
#[derive(Debug)]
pub(crate) struct StateLines {
    /// The hash of its name and its node's.
    pub salt: u64,
    pub lines: Vec<Vec<Piece>>,
}

#[derive(Debug)]
pub(crate) enum Piece {
    Text(Box<str>),
    /// With its name.
    Placeholder(Box<str>, Placeholder),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Placeholder {
    Me,
    Subject,
    Record(RecordSubject),
    Stimulus,
    Detail(u32),
}
