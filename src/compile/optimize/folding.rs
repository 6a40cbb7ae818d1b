//! Turns code into steps on values. What is constant is folded, and what is repeated is shared.

use crate::{
    compile::{
        arithmetic::{Escapes, bend, binary, look_up, unary},
        code::{Code, FuzzyCode, Input, Limits, Op, Operand, Slot},
        routine::{Operation, Routine},
    },
    graph::formula::{Binary, Unary},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Its bits.
    Number(u32),
    /// That of the step with this index.
    Result(u32),
}

impl Value {
    pub const ZERO: Self = Self::Number(0);
    const ONE: Self = Self::Number(1.0_f32.to_bits());

    /// No operation tells −0 from 0.
    pub fn of(number: f32) -> Self {
        if number == 0.0 { Self::ZERO } else { Self::Number(number.to_bits()) }
    }

    pub fn number(self) -> Option<f32> {
        if let Self::Number(bits) = self { Some(f32::from_bits(bits)) } else { None }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub operation: Operation,
    pub from: SmallVec<[Value; 3]>,
    pub index: u32,
}

#[derive(Default)]
pub(super) struct Folder {
    pub steps: Vec<Step>,
    /// It has the lists that steps point into, and no instructions yet.
    pub routine: Routine,
    known: FxHashMap<Step, Value>,
    reads: FxHashMap<(Input, u64), Value>,
}

impl Folder {
    /// The routine of all outputs so far. The folder is then as new.
    pub fn finish(&mut self) -> Option<Routine> {
        self.known.clear();
        self.reads.clear();
        let routine = super::registers::assign(&self.steps, std::mem::take(&mut self.routine));
        self.steps.clear();
        routine
    }

    fn step(&mut self, operation: Operation, from: &[Value], index: usize) -> Value {
        // An instruction has room for one number, and a Fuzzy's for none.
        let mut has_room = operation != Operation::Fuzzy;
        let from = from.iter().map(|value| match value {
            Value::Number(_) if !std::mem::take(&mut has_room) => self.step(Operation::Copy, &[*value], 0),
            _ => *value,
        });
        let step = Step { operation, from: from.collect(), index: index as u32 };
        *self.known.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            Value::Result(self.steps.len() as u32 - 1)
        })
    }

    fn made_by(&self, value: Value) -> Option<&Step> {
        if let Value::Result(step) = value { Some(&self.steps[step as usize]) } else { None }
    }

    /// Whether it is always 0 or 1.
    fn is_truth(&self, value: Value) -> bool {
        use Operation::*;
        let operation = self.made_by(value).map(|step| step.operation);
        matches!(operation, Some(Less | AtMost | Equal | Unequal | And | Or | Unary(self::Unary::Not)))
    }

    /// Whether it is never so small that a product with 1 would flush it.
    fn is_flushed(&self, value: Value) -> bool {
        use Operation::*;
        self.is_truth(value)
            || self.made_by(value).is_some_and(|step| match step.operation {
                Read => !matches!(self.routine.inputs[step.index as usize].0, Input::Feeling(..) | Input::Foreign(_)),
                operation => matches!(operation, Hot | Cold | Output | Multiply | Divide),
            })
    }

    fn truth(&mut self, value: Value) -> Value {
        if self.is_truth(value) { value } else { self.step(Operation::Unequal, &[value, Value::ZERO], 0) }
    }

    /// `lists` are those that the formula depends on.
    pub fn read(&mut self, input: Input, lists: u64) -> Value {
        let key = match input {
            Input::Own(Slot::Hot(column)) => return self.step(Operation::Hot, &[], column as usize),
            Input::Own(Slot::Cold(column)) => return self.step(Operation::Cold, &[], column as usize),
            Input::Random(_) => (input, lists),
            _ => (input, 0),
        };
        if let Some(value) = self.reads.get(&key) {
            return *value;
        }
        let value = self.step(Operation::Read, &[], self.routine.inputs.len());
        self.routine.inputs.push(key);
        self.reads.insert(key, value);
        value
    }

    /// Gives a value its limits and a place among the results. Results start at 0, so that is not written.
    pub fn output(&mut self, place: u32, value: Value, limits: Limits) -> Value {
        let number = value.number().map(|number| Value::of(limits.sanitize(number)));
        if number == Some(Value::ZERO) {
            return Value::ZERO;
        }
        let limited = self.step(Operation::Output, &[value], self.routine.outputs.len());
        self.routine.outputs.push((place, limits));
        let is_within = self.is_truth(value) && limits.low <= 0.0 && limits.high >= 1.0;
        number.unwrap_or(if is_within { value } else { limited })
    }

    /// The value of some code, before its limits.
    pub fn run(&mut self, code: &Code, mut read: impl FnMut(&mut Self, Input) -> Value) -> Value {
        let (mut value, mut saved) = (Value::ZERO, SmallVec::<[Value; 16]>::new());
        let mut load = |this: &mut Self, operand: Operand| match operand {
            Operand::Number(number) => Value::of(number),
            Operand::Input(input) => read(this, input),
        };
        for op in &code.ops {
            let mut take = || saved.pop().expect("code takes only what it set aside");
            value = match op {
                Op::Load(operand) => load(self, *operand),
                Op::Save => {
                    saved.push(value);
                    value
                }
                Op::Unary(operator) => constant(value, |value, escapes| unary(*operator, value, escapes))
                    .unwrap_or_else(|| self.step(Operation::Unary(*operator), &[value], 0)),
                Op::Binary(operator, operand) => {
                    let right = load(self, *operand);
                    self.binary(*operator, value, right)
                }
                Op::Combine(operator) => self.binary(*operator, take(), value),
                Op::Select => match (take(), take()) {
                    (_, Value::ZERO) => value,
                    (then, condition) if condition.number().is_some() || then == value => then,
                    (then, condition) => self.step(Operation::Select, &[condition, then, value], 0),
                },
                Op::Table(entries) => constant(value, |value, _| look_up(entries, value)).unwrap_or_else(|| {
                    self.routine.tables.push(entries.clone());
                    self.step(Operation::Table, &[value], self.routine.tables.len() - 1)
                }),
                Op::Curve(curve) => {
                    constant(value, |value, escapes| bend(curve, value, escapes)).unwrap_or_else(|| {
                        self.routine.curves.push(curve.clone());
                        self.step(Operation::Curve, &[value], self.routine.curves.len() - 1)
                    })
                }
                Op::Fuzzy(fuzzy) => {
                    let inputs = Vec::from_iter(fuzzy.inputs.iter().map(|input| load(self, Operand::Input(*input))));
                    self.fuzzy(fuzzy, &inputs)
                }
                Op::AddWeighted(input, weight) => match load(self, Operand::Input(*input)) {
                    Value::Number(bits) => self.binary(Binary::Add, value, Value::of(weight * f32::from_bits(bits))),
                    input => self.step(Operation::AddWeighted, &[value, input, Value::of(*weight)], 0),
                },
                Op::Gain(input, slope) => {
                    let input = load(self, Operand::Input(*input));
                    self.step(Operation::Gain, &[value, input, Value::of(*slope)], 0)
                }
            };
        }
        value
    }

    fn binary(&mut self, operator: Binary, left: Value, right: Value) -> Value {
        let with_number = |right| constant(left, |left, escapes| binary(operator, left, &[right], escapes));
        if let Some(folded) = right.number().and_then(with_number) {
            return folded;
        }
        let (operation, from) = match (operator, left, right) {
            (Binary::Multiply | Binary::Divide | Binary::And, Value::ZERO, _)
            | (Binary::Multiply | Binary::Divide | Binary::And, _, Value::ZERO) => return Value::ZERO,
            (Binary::Add, Value::ZERO, other) | (Binary::Add | Binary::Subtract, other, Value::ZERO) => return other,
            (Binary::Multiply, Value::ONE, other) | (Binary::Multiply | Binary::Divide, other, Value::ONE)
                if self.is_flushed(other) =>
            {
                return other;
            }
            (Binary::Or, Value::ZERO, other)
            | (Binary::Or, other, Value::ZERO)
            | (Binary::And, Value::Number(_), other)
            | (Binary::And, other, Value::Number(_)) => return self.truth(other),
            (Binary::Or, Value::Number(_), _) | (Binary::Or, _, Value::Number(_)) => return Value::ONE,
            (Binary::Greater, ..) => (Operation::Less, [right, left]),
            (Binary::AtLeast, ..) => (Operation::AtMost, [right, left]),
            (Binary::Add, ..) => (Operation::Add, [left, right]),
            (Binary::Subtract, ..) => (Operation::Subtract, [left, right]),
            (Binary::Multiply, ..) => (Operation::Multiply, [left, right]),
            (Binary::Divide, ..) => (Operation::Divide, [left, right]),
            (Binary::Power, ..) => (Operation::Power, [left, right]),
            (Binary::Min, ..) => (Operation::Min, [left, right]),
            (Binary::Max, ..) => (Operation::Max, [left, right]),
            (Binary::Less, ..) => (Operation::Less, [left, right]),
            (Binary::AtMost, ..) => (Operation::AtMost, [left, right]),
            (Binary::Equal, ..) => (Operation::Equal, [left, right]),
            (Binary::Unequal, ..) => (Operation::Unequal, [left, right]),
            (Binary::And, ..) => (Operation::And, [left, right]),
            (Binary::Or, ..) => (Operation::Or, [left, right]),
        };
        self.step(operation, &from, 0)
    }

    /// Rules that a constant input rules out are dropped. With none left, the value is 0.
    fn fuzzy(&mut self, fuzzy: &FuzzyCode, inputs: &[Value]) -> Value {
        let mut fuzzy = fuzzy.clone();
        fuzzy.rules.retain(|(clauses, _)| {
            clauses.iter().all(|(input, set)| inputs[*input].number().is_none_or(|x| set.membership(x.into()) > 0.0))
        });
        if fuzzy.rules.is_empty() {
            return Value::ZERO;
        }
        self.routine.fuzzies.push((fuzzy, Vec::new()));
        self.step(Operation::Fuzzy, inputs, self.routine.fuzzies.len() - 1)
    }
}

/// What an operation makes of a number. `None` if the value is no number, or the result is beyond `f32`.
fn constant(value: Value, operation: impl FnOnce(&mut [f32; 1], &mut Escapes)) -> Option<Value> {
    let (mut value, mut escapes) = ([value.number()?], Escapes::default());
    operation(&mut value, &mut escapes);
    (!escapes.any()).then(|| Value::of(value[0]))
}
