//! Code in the form that is quickest for one character: instructions on numbered registers, with nothing worked out twice.

use super::code::{FuzzyCode, Input, Limits};
use crate::graph::{Curve, formula::Unary};

/// Code that needs more has no routine, and is interpreted as it stands.
pub(crate) const REGISTERS: usize = 64;

/// It gives the bits of the code that it was made from, as long as no number leaves the range of `f32`.
#[derive(Debug, Default)]
pub(crate) struct Routine {
    pub instructions: Vec<Instruction>,
    /// Each with the lists that a `random()` is drawn for.
    pub inputs: Vec<(Input, u64)>,
    /// Places among the results, each with its limits.
    pub outputs: Vec<(u32, Limits)>,
    pub tables: Vec<Box<[f32]>>,
    pub curves: Vec<Curve>,
    /// Each with the registers of its inputs.
    pub fuzzies: Vec<(FuzzyCode, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    pub to: u8,
    pub from: [u8; 3],
    /// What register 0 holds for this instruction.
    pub number: f32,
    /// A column, or a place in one of the routine's lists.
    pub index: u32,
}

/// The binary operators are spelled out, so that an instruction takes one jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Hot,
    Cold,
    Read,
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
    /// The second operand if the first is true, or else the third.
    Select,
    /// Adds the product of the second and third operands to the first.
    AddWeighted,
    Gain,
    Table,
    Curve,
    Fuzzy,
    /// Limits its operand, and writes it to the results.
    Output,
    Unary(Unary),
}
