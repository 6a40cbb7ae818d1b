//! The kinds of edge, and which nodes each may join.

use super::{Curve, Merge, NodeKind, Range};
use std::fmt;

/// One edge. Its ends are held by the [`Graph`](super::Graph).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// What it does to its target.
    pub kind: EdgeKind,
    /// How strongly it acts.
    pub weight: f64,
    /// Whom an event's Push acts on. `None` means the target from a Stimulus, and everyone from an appraisal.
    pub on: Option<Role>,
    /// Reshapes the source's value before the weight.
    pub curve: Option<Curve>,
    /// The level that an Imprint needs. `None` means 90% of the way up its source's range.
    pub above: Option<f64>,
    /// Whom an event's Push into a Sentiment or a Memory is about: one of [`EVENT_SUBJECTS`](super::EVENT_SUBJECTS)
    /// or any other subject that an appraisal can name, or `all`. `None` means the other party.
    pub about: Option<String>,
    /// A formula that is read as an appraisal. Where it is 0, the edge does nothing.
    pub only: Option<String>,
    /// How an event's push joins the target's value. `None` means by the target's own rule.
    pub merge: Option<Merge>,
    /// Whether tuning must leave the weight alone.
    pub locked: bool,
    /// The limits within which tuning keeps the weight.
    pub bounds: Option<Range>,
    /// The position of a Trait that replaces `weight`. The lab sets it to try a different weight on each character.
    pub(crate) weight_from: Option<usize>,
}

/// What an edge with weight w does with its source's value x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EdgeKind {
    /// Adds w × x each second or, from a Stimulus, w × intensity once.
    Push,
    /// Multiplies the target's pushes by max(0, 1 + (w − 1) × x).
    Gain,
    /// Adds w × x to the target's resting level, or to its value if that is computed.
    Rest,
    /// Adds w × x to the feeling toward whoever has just driven the source high.
    Imprint,
    /// Passes on each push that an event gives the source, times w, at once.
    Relay,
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
        Self {
            kind,
            weight,
            on: None,
            curve: None,
            above: None,
            about: None,
            only: None,
            merge: None,
            locked: false,
            bounds: None,
            weight_from: None,
        }
    }

    /// Whom it acts on, if it comes from a Stimulus.
    pub fn role(&self) -> Role {
        self.on.unwrap_or_default()
    }

    /// Two edges between the same nodes must differ in this.
    pub(crate) fn identity(&self) -> (EdgeKind, Role, Option<&str>, Option<&str>) {
        (self.kind, self.role(), self.about.as_deref(), self.only.as_deref())
    }

    /// The level that the source of an Imprint must reach, given that source's range.
    pub(crate) fn imprint_level(&self, source: Range) -> f64 {
        self.above.unwrap_or(source.low + 0.9 * source.span())
    }

    /// The source's value after the curve.
    pub fn shape(&self, x: f64) -> f64 {
        self.curve.as_ref().map_or(x, |curve| curve.apply(x))
    }
}

named_variants!(EdgeKind { Push, Gain, Rest, Imprint, Relay });

impl EdgeKind {
    /// The weight with which the edge changes nothing.
    pub fn neutral_weight(self) -> f64 {
        if self == Self::Gain { 1.0 } else { 0.0 }
    }

    /// Why this kind of edge cannot join these kinds of node, or `None` if it can.
    pub fn refusal(self, from: NodeKind, to: NodeKind) -> Option<&'static str> {
        use NodeKind::*;
        Some(match (self, from, to) {
            (_, _, Stimulus) => {
                "nothing leads into a Stimulus: the game sends it, a Choice performs it, or its `when` starts it"
            }
            (_, _, Signal) => "nothing leads into a Signal: the game sets it",
            (_, _, Fuzzy) => "a Fuzzy node takes its inputs by name, each with its sets",
            (_, _, Label) => "a Label takes its inputs by name, in its rule",
            (_, _, Choice) => "a Choice takes its inputs by name, in the scores of its options",
            (_, Label, _) => "a Label holds a name, not a number: read it in a Formula",
            (_, Choice, _) => "a Choice holds a name, not a number: read it in a Formula",
            (Self::Rest, _, Formula) if from != Stimulus => return None,
            (_, _, Formula) => "a Formula takes its inputs by name, or by Rest edges from nodes that hold a number",
            (Self::Imprint, _, Sentiment) if from.is_dynamic() => return None,
            (Self::Imprint, ..) => "an Imprint runs from an Emotion, a Mood or a Drive to a Sentiment",
            (Self::Relay, ..) if from.is_dynamic() && (to.is_dynamic() || matches!(to, Memory | Trait)) => return None,
            (Self::Relay, ..) => "a Relay runs from an Emotion, a Mood or a Drive to one of those, a Memory or a Trait",
            (Self::Gain | Self::Rest, Stimulus, _) => "a Stimulus holds no value, so it can only Push",
            (Self::Rest, Trait, Trait) | (Self::Push, Stimulus | Formula | Fuzzy, Trait) => return None,
            (_, _, Trait) => "a Trait takes only a Rest edge from another Trait, or the push of an event",
            (Self::Rest, _, Memory) => "a Memory has no resting level",
            (_, _, Sentiment | Memory | Emotion | Mood | Drive) => return None,
        })
    }
}

impl fmt::Display for EdgeKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

named_variants!(Role { Target, Actor, Witness });
