//! Runs a routine for one character.

use super::fuzzy::infer;
use crate::{
    compile::{
        Input, Instruction, Operation, REGISTERS, Routine, Slot,
        arithmetic::{Escapes, bend, binary, gain, look_up, unary},
    },
    graph::formula::Binary,
    runtime::Lanes,
};

/// Returns false if a number left the range of `f32`. The results then have to be worked out from the code.
#[inline(always)]
pub(crate) fn run_routine(
    routine: &Routine,
    lane: &Lanes<1>,
    results: &mut [f32],
    mut read: impl FnMut(Input, u64, &[f32]) -> f32,
) -> bool {
    let (mut registers, mut escapes) = ([0.0_f32; REGISTERS], Escapes::default());
    for &Instruction { operation, to, from, number, index } in &routine.instructions {
        registers[0] = number;
        let at = |register: u8| registers[usize::from(register) % REGISTERS];
        let (mut value, second) = ([at(from[0])], at(from[1]));
        let mut apply = |operator| binary(operator, &mut value, &[second], &mut escapes);
        match operation {
            Operation::Add => apply(Binary::Add),
            Operation::Subtract => apply(Binary::Subtract),
            Operation::Multiply => apply(Binary::Multiply),
            Operation::Divide => apply(Binary::Divide),
            Operation::Power => apply(Binary::Power),
            Operation::Min => apply(Binary::Min),
            Operation::Max => apply(Binary::Max),
            Operation::Less => apply(Binary::Less),
            Operation::AtMost => apply(Binary::AtMost),
            Operation::Equal => apply(Binary::Equal),
            Operation::Unequal => apply(Binary::Unequal),
            Operation::And => apply(Binary::And),
            Operation::Or => apply(Binary::Or),
            Operation::Hot => value = *lane.get(Slot::Hot(index)),
            Operation::Cold => value = *lane.get(Slot::Cold(index)),
            Operation::Read => {
                let (input, lists) = routine.inputs[index as usize];
                value = [read(input, lists, results)];
            }
            Operation::Copy => {}
            Operation::Select => value = [if value[0] != 0.0 { second } else { at(from[2]) }],
            Operation::AddWeighted => value[0] += at(from[2]) * second,
            Operation::Gain => value = [gain(value[0], second, at(from[2]))],
            Operation::Table => look_up(&routine.tables[index as usize], &mut value),
            Operation::Curve => bend(&routine.curves[index as usize], &mut value, &mut escapes),
            Operation::Fuzzy => {
                let (fuzzy, inputs) = &routine.fuzzies[index as usize];
                value = [infer(fuzzy, |input| at(inputs[input]))];
            }
            Operation::Output => {
                let (place, limits) = routine.outputs[index as usize];
                value = [limits.sanitize(value[0])];
                results[place as usize] = value[0];
            }
            Operation::Unary(operator) => unary(operator, &mut value, &mut escapes),
        }
        registers[usize::from(to) % REGISTERS] = value[0];
    }
    !escapes.any()
}
