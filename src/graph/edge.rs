//! The kinds of edge, and which nodes each may join.

use super::{Curve, NodeKind};
use std::fmt;

/// One edge. Its ends are held by the [`Graph`](super::Graph).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// What it does to its target.
    pub kind: EdgeKind,
    /// How strongly.
    pub weight: f64,
    /// Whom a Push from a Stimulus acts on. `None` means the target of the event.
    pub on: Option<Role>,
    /// Reshapes the source's value before the weight.
    pub curve: Option<Curve>,
    /// The level that an Imprint needs. `None` means 90% of the way up its source's range.
    pub above: Option<f64>,
}

/// What an edge with weight w does with its source's value x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EdgeKind {
    /// Adds w × x each second or, from a Stimulus, w × intensity once.
    Push,
    /// Multiplies the target's pushes by max(0, 1 + (w − 1) × x).
    Gain,
    /// Moves the target's resting level by w × x.
    Rest,
    /// Adds w × x to the feeling toward whoever has just driven the source high.
    Imprint,
}

/// A part in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// The one it is done to.
    #[default]
    Target,
    /// The one who does it.
    Actor,
    /// One who sees it.
    Witness,
}

impl Edge {
    /// A plain edge.
    pub fn new(kind: EdgeKind, weight: f64) -> Self {
        Self { kind, weight, on: None, curve: None, above: None }
    }

    /// The same edge, acting on another participant of an event.
    #[must_use]
    pub fn on(self, role: Role) -> Self {
        Self { on: (role != Role::Target).then_some(role), ..self }
    }

    /// Whom it acts on, if it comes from a Stimulus.
    pub fn role(&self) -> Role {
        self.on.unwrap_or_default()
    }

    /// The source's value after the curve.
    pub fn shape(&self, x: f64) -> f64 {
        self.curve.as_ref().map_or(x, |curve| curve.apply(x))
    }
}

impl EdgeKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Push, Self::Gain, Self::Rest, Self::Imprint];

    /// The kind as a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Push => "Push",
            Self::Gain => "Gain",
            Self::Rest => "Rest",
            Self::Imprint => "Imprint",
        }
    }

    /// The weight with which the edge changes nothing.
    pub fn neutral_weight(self) -> f64 {
        if self == Self::Gain { 1.0 } else { 0.0 }
    }

    /// Why this kind of edge cannot join these kinds of node, or `None` if it can.
    pub fn refusal(self, from: NodeKind, to: NodeKind) -> Option<&'static str> {
        use NodeKind::{Formula, Label, Sentiment, Signal, Stimulus, Trait};
        Some(match (self, from, to) {
            (_, _, Stimulus) => "nothing leads into a Stimulus: the game sends it",
            (_, _, Signal) => "nothing leads into a Signal: the game sets it",
            (_, _, Formula) => "a Formula takes its inputs by name, in its expression",
            (_, _, Label) => "a Label takes its inputs by name, in its rule",
            (_, Label, _) => "a Label holds a name, not a number: read it in a Formula",
            (Self::Imprint, _, Sentiment) if from.is_dynamic() => return None,
            (Self::Imprint, ..) => "an Imprint runs from an Emotion, a Mood or a Drive to a Sentiment",
            (Self::Gain | Self::Rest, Stimulus, _) => "a Stimulus holds no value, so it can only Push",
            (Self::Rest, Trait, Trait) => return None,
            (_, _, Trait) => "only a Rest edge from another Trait leads into a Trait",
            (Self::Rest, _, Sentiment) => "a Sentiment rests at its standings, which each character has for itself",
            (Self::Push, _, Sentiment) if from != Stimulus => {
                "only a Stimulus can Push a Sentiment, since a feeling needs a subject"
            }
            _ => return None,
        })
    }
}

impl fmt::Display for EdgeKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl Role {
    /// Every role, in the order in which an event reaches them.
    pub const ALL: &[Self] = &[Self::Target, Self::Actor, Self::Witness];

    /// The role as a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Target => "Target",
            Self::Actor => "Actor",
            Self::Witness => "Witness",
        }
    }
}
