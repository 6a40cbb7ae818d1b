//! The code that formulas, gains and resting levels are lowered to: steps on one running value.

use crate::graph::{
    Curve, Range,
    formula::{Binary, Unary},
};
use crate::limits;

/// A column of a block. Hot columns are the ones that a tick touches; cold ones are kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Hot(u32),
    Cold(u32),
}

/// A value that code reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Own(Slot),
    /// In an event: the feeling of this Sentiment toward the other party.
    Feeling(u32),
    /// In a condition: the target's value.
    Target(Slot),
    /// In a condition: the target's feeling toward the actor.
    TargetFeeling(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operand {
    Number(f32),
    Input(Input),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Load(Operand),
    /// Sets the running value aside.
    Save,
    Unary(Unary),
    /// The running value is the left side.
    Binary(Binary, Operand),
    /// The value last set aside is the left side, and the running value the right.
    Combine(Binary),
    /// Of the last two values set aside, the second where the first is true; elsewhere the running value.
    Select,
    /// The entry for the running value, which is a Label's cell.
    Table(Box<[f32]>),
    Curve(Curve),
    /// Adds the input times this weight.
    AddWeighted(Input, f32),
    /// Multiplies by max(0, 1 + this slope × the input).
    Gain(Input, f32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    pub limits: Limits,
}

impl Code {
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.ops.iter().filter_map(|op| match op {
            Op::Load(Operand::Input(input))
            | Op::Binary(_, Operand::Input(input))
            | Op::AddWeighted(input, _)
            | Op::Gain(input, _) => Some(*input),
            _ => None,
        })
    }
}

/// Smaller magnitudes become +0, which keeps state clear of slow subnormal numbers and of −0.
pub(crate) const FLUSH: f32 = 1.0 / (1u64 << 60) as f32;

/// A range as the runtime holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub low: f32,
    pub high: f32,
}

impl Limits {
    pub const WIDEST: Self = Self { low: -limits::MAGNITUDE as f32, high: limits::MAGNITUDE as f32 };

    pub fn of(range: Option<Range>) -> Self {
        range.map_or(Self::WIDEST, |range| Self { low: range.low as f32 + 0.0, high: range.high as f32 + 0.0 })
    }

    /// The gate that every stored value passes. NaN counts as 0.
    #[inline(always)]
    pub fn admit(self, value: f32) -> f32 {
        let value = if value.abs() >= FLUSH { value } else { 0.0 };
        let value = if value > self.low { value } else { self.low };
        if value < self.high { value } else { self.high }
    }

    /// Whether a gain leaves a negative push as it is.
    pub fn spares_falls(self) -> bool {
        self.low >= 0.0
    }
}
