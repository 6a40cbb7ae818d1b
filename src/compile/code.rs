//! The code that formulas, gains and resting levels are lowered to: steps on one running value.

use super::index::{AppraisalIndex, ChoiceIndex, NodeIndex, Relation, TowardIndex};
use crate::graph::{
    Curve, Defuzzify, FuzzySet, Range,
    formula::{Binary, Question, Unary},
};
use crate::limits;

/// Where a block keeps one value of each character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Slot {
    /// A column that a tick touches.
    Hot(u32),
    /// A column that is kept apart from those.
    Cold(u32),
    /// The room of that cold column. Each [`TILE`] of them are laid out by character, so that an event writes the results
    /// of its appraisals to a few cache lines and not to one each.
    Tiled(u32),
}

/// The values in one cache line.
pub(crate) const TILE: u32 = 16;

/// A subject that code names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Whom {
    Actor,
    Target,
    /// The other party of an event, or `it` outside one.
    Other,
    Me,
    Detail(u32),
    /// An index into the graph's `named`.
    Named(u32),
    /// The subject of a Choice's pick.
    Picked(ChoiceIndex),
    /// Who told of an event that is being heard.
    Teller,
    /// One that the record in hand names.
    Record(RecordSubject),
    /// For a push: not a subject, but each of them.
    All,
    /// For a Memory: not a subject, but its records of the same Stimulus.
    SameStimulus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RecordSubject {
    Actor,
    Target,
    /// Whom it is about.
    Subject,
    Teller,
}

impl RecordSubject {
    pub fn named(field: &str) -> Option<Self> {
        let all =
            [("actor", Self::Actor), ("target", Self::Target), ("subject", Self::Subject), ("teller", Self::Teller)];
        all.into_iter().find(|(name, _)| *name == field).map(|(_, subject)| subject)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FuzzyCode {
    pub inputs: Vec<Input>,
    /// Each rule's inputs with their sets, and its own set.
    pub rules: Vec<(Vec<(usize, FuzzySet)>, usize)>,
    pub sets: Vec<FuzzySet>,
    pub range: Range,
    pub by: Defuzzify,
}

/// A value that code reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Own(Slot),
    /// The feeling of this Sentiment, or the total of this Memory, about someone.
    Feeling(Relation, Whom),
    /// A Formula's value, or a Label's cell, toward someone. Toward one who is missing it is 0, or no cell.
    Toward(TowardIndex, Whom),
    /// A Formula that is read bare. It is worked out as if it were written in place, even if the subject is missing.
    Inlined(TowardIndex, Whom),
    /// Whether the pick of a Choice is toward someone.
    Chosen(ChoiceIndex, Whom),
    /// The event's intensity if it is of this Stimulus, or else 0.
    Intensity(NodeIndex),
    /// The detail with this index.
    Number(u32),
    Party(Question, Whom),
    /// With an index into [`Plan::tested_tags`](super::Plan::tested_tags).
    Tagged(Whom, u32),
    Same(Whom, Whom),
    /// With the hash of its place in the graph.
    Random(u32),
    /// Of the record that an option is scored for: what it counts for now, its seconds, and whether this Stimulus made it.
    RecordAmount,
    RecordAge,
    RecordIs(NodeIndex),
    /// An earlier appraisal of the same event.
    Appraised(AppraisalIndex),
    /// One of the plan's values from another's mind.
    Foreign(u32),
    /// In a merge formula.
    Old,
    New,
}

impl Input {
    /// The subjects that it names, unless it is read in another mind.
    pub fn subjects(self) -> impl Iterator<Item = Whom> {
        use Input::*;
        let subjects = match self {
            Feeling(_, whom) | Toward(_, whom) | Inlined(_, whom) => [Some(whom), None],
            Chosen(_, whom) | Party(_, whom) | Tagged(whom, _) => [Some(whom), None],
            Same(first, second) => [Some(first), Some(second)],
            Own(_) | Intensity(_) | Number(_) | Random(_) | Appraised(_) | Foreign(_) | Old | New => [None, None],
            RecordAmount | RecordAge | RecordIs(_) => [None, None],
        };
        subjects.into_iter().flatten()
    }
}

/// The cell of a Label or a Choice in one who has no mind. It is none of their states.
pub(crate) const NO_STATE: f32 = f32::MAX;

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
    Fuzzy(Box<FuzzyCode>),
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
    /// Whether its result may have a kink or a jump, other than at its limits.
    pub fn can_branch(&self) -> bool {
        self.ops.iter().any(|op| match op {
            Op::Binary(operator, _) | Op::Combine(operator) => {
                !matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide)
            }
            Op::Unary(_) | Op::Curve(_) => true,
            _ => false,
        })
    }

    /// The same code, reading other inputs.
    pub fn with_inputs(&self, mut replace: impl FnMut(Input) -> Input) -> Self {
        let mut code = self.clone();
        for op in &mut code.ops {
            match op {
                Op::Load(Operand::Input(input))
                | Op::Binary(_, Operand::Input(input))
                | Op::AddWeighted(input, _)
                | Op::Gain(input, _) => *input = replace(*input),
                Op::Fuzzy(fuzzy) => fuzzy.inputs.iter_mut().for_each(|input| *input = replace(*input)),
                _ => {}
            }
        }
        code
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let inputs = self.ops.iter().flat_map(|op| match op {
            Op::Load(Operand::Input(input))
            | Op::Binary(_, Operand::Input(input))
            | Op::AddWeighted(input, _)
            | Op::Gain(input, _) => std::slice::from_ref(input),
            Op::Fuzzy(fuzzy) => &fuzzy.inputs,
            _ => &[],
        });
        inputs.copied()
    }
}

/// Smaller magnitudes become +0, which keeps state clear of slow subnormal numbers and of −0.
pub(crate) const FLUSH: f32 = 1.0 / (1u64 << 60) as f32;

/// Smaller products and quotients become 0. Sums of what is left cannot be subnormal, so a host that has told the CPU to
/// flush subnormal numbers gets the same bits.
pub(crate) const TINY: f32 = 1.0 / (1u128 << 100) as f32;

#[inline(always)]
pub(crate) fn flush_tiny(number: f32) -> f32 {
    if number.abs() < TINY { 0.0 } else { number }
}

/// A range as the runtime holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub low: f32,
    pub high: f32,
}

impl Limits {
    pub const WIDEST: Self = Self { low: -limits::MAGNITUDE as f32, high: limits::MAGNITUDE as f32 };

    pub fn of(range: Option<Range>) -> Self {
        // A value that was clamped to an end must be left alone by the next `sanitize`.
        let end = |end: f64| if (end as f32).abs() < FLUSH { 0.0 } else { end as f32 };
        range.map_or(Self::WIDEST, |range| Self { low: end(range.low), high: end(range.high) })
    }

    /// Clamps a value, and turns NaN, −0 and tiny magnitudes into +0. Every stored value passes through this.
    #[inline(always)]
    pub fn sanitize(self, value: f32) -> f32 {
        let value = if value.abs() >= FLUSH { value } else { 0.0 };
        let value = if value > self.low { value } else { self.low };
        if value < self.high { value } else { self.high }
    }

    /// Whether a gain leaves a negative push as it is.
    pub fn spares_falls(self) -> bool {
        self.low >= 0.0
    }
}
