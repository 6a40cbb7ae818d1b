//! The limits of a value.

use crate::diagnostic::short;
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

    /// How far from 0 its further end is.
    pub fn largest_magnitude(self) -> f64 {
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
        write!(out, "{} to {}", short(self.low), short(self.high))
    }
}

/// Formats a number that is outside a range, with enough digits to show that it is.
pub(crate) fn format_outside(number: impl Copy + Into<f64> + ToString, range: Range) -> String {
    let rounded = short(number.into());
    if rounded.parse().is_ok_and(|rounded| range.contains(rounded)) { number.to_string() } else { rounded }
}
