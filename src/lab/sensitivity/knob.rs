//! The numbers of a graph that can be tuned or ranked.

use crate::{graph::Graph, lab::weights::Layer};

/// One number in a graph. An edge is known by its index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Knob {
    /// An edge's weight.
    Weight(usize),
    /// The level of an edge's `Threshold` curve.
    Threshold(usize),
    /// An Imprint's `above`.
    Above(usize),
    /// A Trait's value.
    Value(String),
    /// A node's half-life, or the rate of its linear decay.
    Decay(String),
    /// The level at which a Label, named first, enters the state that is named second.
    From(String, String),
}

impl Knob {
    /// The edge that it belongs to, if any.
    pub fn edge(&self) -> Option<usize> {
        match self {
            Self::Weight(edge) | Self::Threshold(edge) | Self::Above(edge) => Some(*edge),
            _ => None,
        }
    }

    /// The node that it belongs to, if any.
    pub fn node(&self) -> Option<&str> {
        match self {
            Self::Value(node) | Self::Decay(node) | Self::From(node, _) => Some(node),
            _ => None,
        }
    }

    /// A description, such as `Push on Actor: Hug → Joy`.
    pub(crate) fn name(&self, graph: &Graph) -> String {
        let edge = |index: &usize| {
            let link = graph.edge(*index).expect("a knob is named in its own graph");
            format!("{}: {} → {}", Layer::of(graph, link), link.from, link.to)
        };
        match self {
            Self::Weight(index) => edge(index),
            Self::Threshold(index) | Self::Above(index) => format!("Threshold of {}", edge(index)),
            Self::Value(node) => format!("Trait: {node}"),
            Self::Decay(node) => format!("Decay: {node}"),
            Self::From(label, state) => format!("Threshold of {label}: {state}"),
        }
    }
}
