//! Gives each name of a node or a detail one number for the life of the process, so that numbers outlast reloads.

use crate::status::*;
use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

pub(crate) static NODES: Names = Names::new(b'N', "node");
pub(crate) static DETAILS: Names = Names::new(b'D', "detail");

const KIND_SHIFT: u32 = 56;

/// Every name of one kind that any program has had. A number is the kind's byte and a count.
pub(crate) struct Names {
    kind: u8,
    noun: &'static str,
    numbers: Mutex<BTreeMap<String, u64>>,
}

/// The numbers of one program's names.
pub(crate) struct Numbering {
    names: &'static Names,
    /// In the program's order.
    pub numbers: Vec<u64>,
    lowest: u64,
    /// The place in that order of each number from the lowest on, or `u32::MAX`.
    positions: Vec<u32>,
}

impl Names {
    const fn new(kind: u8, noun: &'static str) -> Self {
        Self { kind, noun, numbers: Mutex::new(BTreeMap::new()) }
    }

    pub fn number<'a>(&'static self, names: impl Iterator<Item = &'a str>) -> Numbering {
        let mut known = self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let number = |name: &str| {
            let next = u64::from(self.kind) << KIND_SHIFT | known.len() as u64;
            *known.entry(name.to_owned()).or_insert(next)
        };
        let numbers: Vec<u64> = names.map(number).collect();
        let lowest = numbers.iter().copied().min().unwrap_or(0);
        let mut positions = vec![u32::MAX; numbers.iter().max().map_or(0, |highest| (highest - lowest + 1) as usize)];
        numbers.iter().zip(0..).for_each(|(number, position)| positions[(number - lowest) as usize] = position);
        Numbering { names: self, numbers, lowest, positions }
    }

    #[cold]
    pub fn missing(&self, number: u64) -> Failure {
        let (noun, known) = (self.noun, self.numbers.lock().unwrap_or_else(PoisonError::into_inner));
        match known.iter().find(|(_, known)| **known == number) {
            Some((name, _)) => {
                let cause = "it was looked up in another program, or a reload has renamed or dropped it";
                Failure::new(AG_ERROR_STALE, format!("this program has no {noun} {name:?}; {cause}"))
            }
            None if number == 0 => {
                Failure::new(AG_ERROR_NULL, format!("the {noun} is 0; look it up by its name first"))
            }
            None => {
                Failure::new(AG_ERROR_STALE, format!("this handle is not a {noun}'s; check the order of the arguments"))
            }
        }
    }
}

impl Numbering {
    #[inline]
    pub fn position(&self, number: u64) -> Result<usize> {
        self.find(number).ok_or_else(|| self.names.missing(number))
    }

    #[inline]
    pub fn find(&self, number: u64) -> Option<usize> {
        let position = *self.positions.get(usize::try_from(number.wrapping_sub(self.lowest)).ok()?)?;
        (position != u32::MAX).then_some(position as usize)
    }
}
