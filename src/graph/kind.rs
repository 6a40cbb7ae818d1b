//! The kinds of node, without their fields.

use std::fmt;

/// A kind of node, without its fields. [`Body`](super::Body) describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum NodeKind {
    Trait,
    Signal,
    Stimulus,
    Sentiment,
    Emotion,
    Mood,
    Drive,
    Memory,
    Formula,
    Fuzzy,
    Label,
    Choice,
}

named_variants!(NodeKind {
    Trait,
    Signal,
    Stimulus,
    Sentiment,
    Emotion,
    Mood,
    Drive,
    Memory,
    Formula,
    Fuzzy,
    Label,
    Choice
});

impl NodeKind {
    /// Whether it is pushed and decays: an Emotion, a Mood or a Drive.
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::Emotion | Self::Mood | Self::Drive)
    }

    /// Whether it is a number worked out at once from other nodes: a Formula or a Fuzzy node.
    pub fn is_computed(self) -> bool {
        matches!(self, Self::Formula | Self::Fuzzy)
    }

    /// Whether its value is one of some named states: a Label or a Choice.
    pub fn has_states(self) -> bool {
        matches!(self, Self::Label | Self::Choice)
    }

    /// Whether its value is a number: anything but a Stimulus, a Label or a Choice.
    pub fn has_number(self) -> bool {
        use NodeKind::*;
        match self {
            Trait | Signal | Sentiment | Emotion | Mood | Drive | Memory | Formula | Fuzzy => true,
            Stimulus | Label | Choice => false,
        }
    }

    /// Whether it keeps a value for each subject: a Sentiment or a Memory.
    pub(crate) fn has_subjects(self) -> bool {
        matches!(self, Self::Sentiment | Self::Memory)
    }

    /// Its name for a message: "a Trait", "an Emotion".
    pub(crate) fn with_article(self) -> String {
        format!("{} {}", if self == Self::Emotion { "an" } else { "a" }, self.name())
    }
}

impl fmt::Display for NodeKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
