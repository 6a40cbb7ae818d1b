//! The fields of a Formula node.

use crate::graph::Range;

/// The fields of a Formula. Its value is `is` plus what its Rest edges carry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Formula {
    /// The expression.
    pub is: String,
    /// The limits of the result, if it has any.
    pub range: Option<Range>,
    /// The subjects whose values make its total. Giving it makes the Formula one about someone.
    pub over: Option<FormulaOver>,
    /// How those values make its total. Giving it makes the Formula one about someone.
    pub total: Option<FormulaTotal>,
}

impl Default for Formula {
    fn default() -> Self {
        Self { is: "0".into(), range: None, over: None, total: None }
    }
}

/// The subjects that a Formula about someone is totalled over.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum FormulaOver {
    /// Those who are near. A sum and a mean weigh each by its nearness.
    #[default]
    Near,
    /// Everyone in the world whom this Sentiment or Memory holds something about.
    Known(String),
    /// The same, and also those who are dead or away.
    Remembered(String),
    /// The subjects of this `Subjects` detail. The Formula is then an appraisal that gives one total.
    Listed(String),
}

impl FormulaOver {
    /// The name by which a file gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Near => "Near",
            Self::Known(_) => "Known",
            Self::Remembered(_) => "Remembered",
            Self::Listed(_) => "Listed",
        }
    }

    /// One of each variant, with an empty name where it has one.
    pub fn one_of_each() -> Vec<Self> {
        vec![Self::Near, Self::Known(String::new()), Self::Remembered(String::new()), Self::Listed(String::new())]
    }

    /// The node that it names.
    pub fn node(&self) -> Option<&str> {
        if let Self::Known(node) | Self::Remembered(node) = self { Some(node) } else { None }
    }

    /// The node that it names, to change.
    pub fn node_mut(&mut self) -> Option<&mut String> {
        if let Self::Known(node) | Self::Remembered(node) = self { Some(node) } else { None }
    }

    /// The detail that it names.
    pub fn detail(&self) -> Option<&str> {
        if let Self::Listed(detail) = self { Some(detail) } else { None }
    }
}

/// How a Formula's values toward its subjects make one number. With nobody, that is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormulaTotal {
    /// The values, added.
    #[default]
    Sum,
    /// Their mean.
    Mean,
    /// The highest.
    Max,
    /// The lowest.
    Min,
}

named_variants!(FormulaTotal { Sum, Mean, Max, Min });
