//! Fuzzy rules.

use super::{Range, Table};

/// The fields of a Fuzzy node: Mamdani rules over named sets.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fuzzy {
    /// The sets of each node that it reads.
    pub inputs: Table<Table<FuzzySet>>,
    /// The sets of its own value.
    pub sets: Table<FuzzySet>,
    /// The rules.
    pub rules: Vec<FuzzyRule>,
    /// The limits of its value. Sets are cut off at them.
    pub range: Range,
    /// How the sets that the rules reach become one number.
    pub by: Defuzzify,
}

/// A trapezoid: where it starts to rise, reaches 1, starts to fall and reaches 0. A file may give a triangle's three.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FuzzySet(pub [f64; 4]);

/// "When these inputs are in these sets, the value is in that one."
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FuzzyRule {
    /// A set for each input that matters. The rule is as strong as the weakest.
    pub when: Table<String>,
    /// One of the node's own sets.
    pub then: String,
}

/// How a fuzzy result becomes a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defuzzify {
    /// The centre of its area.
    #[default]
    Centroid,
    /// The mean of the values at which it is highest.
    MiddleOfMaximum,
}

named_variants!(Defuzzify { Centroid, MiddleOfMaximum });

impl FuzzySet {
    /// How far `x` belongs to the set, from 0 to 1.
    pub fn membership(&self, x: f64) -> f64 {
        let [start, top, top_end, end] = self.0;
        match x {
            // Values are stored as `f32`, and one that sits on an upright side is inside.
            _ if (top as f32..=top_end as f32).contains(&(x as f32)) => 1.0,
            _ if x <= start || x >= end => 0.0,
            _ if x < top => (x - start) / (top - start),
            _ => (end - x) / (end - top_end),
        }
    }
}
