//! The limits of a value.

use std::fmt;

/// The lowest and highest value of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The low end.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Range {
    /// From 0 to 1.
    pub const UNIT: Self = Self::new(0.0, 1.0);

    /// A range from its ends.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// The distance between the ends.
    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The largest magnitude in the range.
    pub fn reach(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Whether a value is within the range, ends included.
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The nearest value within the range.
    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }
}

impl Default for Range {
    fn default() -> Self {
        Self::UNIT
    }
}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let short = crate::diagnostic::short;
        write!(out, "{} to {}", short(self.low), short(self.high))
    }
}
