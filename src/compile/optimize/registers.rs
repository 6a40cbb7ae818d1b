//! Drops the steps that no output needs, and gives the others registers.

use super::folding::{Step, Value};
use crate::compile::routine::{Instruction, Operation, REGISTERS, Routine};

/// `None` if too many values are needed at once.
pub(super) fn assign(steps: &[Step], mut routine: Routine) -> Option<Routine> {
    let results = |step: &'_ Step| {
        step.from.clone().into_iter().filter_map(|value| match value {
            Value::Result(step) => Some(step as usize),
            Value::Number(_) => None,
        })
    };
    let mut last_use = vec![None; steps.len()];
    for (index, step) in steps.iter().enumerate().rev() {
        if step.operation == Operation::Output {
            last_use[index].get_or_insert(index);
        }
        if last_use[index].is_some() {
            results(step).for_each(|source| _ = last_use[source].get_or_insert(index));
        }
    }
    // Register 0 holds each instruction's number.
    let (mut registers, mut taken) = (vec![0_u8; steps.len()], 1_u64);
    const { assert!(REGISTERS == u64::BITS as usize) };
    for (place, step) in steps.iter().enumerate().filter(|(place, _)| last_use[*place].is_some()) {
        let sources =
            step.from.iter().map(|value| if let Value::Result(step) = value { registers[*step as usize] } else { 0 });
        let mut from = [0; 3];
        from.iter_mut().zip(sources.clone()).for_each(|(operand, register)| *operand = register);
        if step.operation == Operation::Fuzzy {
            routine.fuzzies[step.index as usize].1 = sources.collect();
        }
        for source in results(step).filter(|source| last_use[*source] == Some(place)) {
            taken &= !(1 << registers[source]);
        }
        let to = Some(taken.trailing_ones()).filter(|free| (*free as usize) < REGISTERS)? as u8;
        registers[place] = to;
        taken |= u64::from(last_use[place] != Some(place)) << to;
        let number = step.from.iter().find_map(|value| value.number()).unwrap_or(0.0);
        routine.instructions.push(Instruction { operation: step.operation, to, from, number, index: step.index });
    }
    Some(routine)
}
