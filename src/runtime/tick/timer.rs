//! The countdown of a `hold` or a `dwell`, in columns.

use crate::{
    compile::Slot,
    runtime::{Lanes, larger},
};

/// An `f32` counts this many ticks exactly. A longer timer counts such laps in a second column.
pub(crate) const LAP: f32 = (1 << 23) as f32;
/// Both columns together count this many: over 30,000 years at 60 ticks a second.
const MOST_TICKS: f64 = (1_u64 << 46) as f64;

/// Its own column is above 0 while it runs, and at least 1 while it has laps left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    /// The hot column of the ticks that are left, with their fraction.
    pub column: u32,
    /// The hot column of the laps that follow them, if it is that long.
    pub laps: Option<u32>,
    /// What the two columns start from.
    pub start: [f32; 2],
}

impl Timer {
    /// `add_column` is called if it needs a second one.
    pub fn new(column: u32, ticks: f64, add_column: impl FnOnce() -> u32) -> Self {
        let timer = Self { column, laps: (ticks > LAP.into()).then(add_column), start: [0.0; 2] };
        Self { start: timer.split(ticks.min(MOST_TICKS)), ..timer }
    }

    fn split(&self, ticks: f64) -> [f32; 2] {
        if self.laps.is_none() {
            return [ticks as f32, 0.0];
        }
        let (ticks, lap) = (ticks.round(), f64::from(LAP));
        let laps = ((ticks - 1.0) / lap).floor().max(0.0);
        [(ticks - laps * lap) as f32, laps as f32]
    }

    fn join([ticks, laps]: [f32; 2]) -> f64 {
        f64::from(ticks) + f64::from(laps) * f64::from(LAP)
    }

    /// Its whole length in ticks.
    pub fn length(&self) -> f64 {
        Self::join(self.start)
    }

    /// The ticks that are left to the character whose columns `value` reads.
    pub fn left(&self, value: impl Fn(Slot) -> f32) -> f64 {
        Self::join([value(Slot::Hot(self.column)), self.laps.map_or(0.0, |laps| value(Slot::Hot(laps)))])
    }

    /// Leaves it this many ticks, or as near to that as it can have.
    pub fn set(&self, lane: &mut Lanes<1>, ticks: f64) {
        self.write(lane, self.split(if ticks > 0.0 { ticks.min(self.length()) } else { 0.0 }));
    }

    #[inline]
    pub fn restart(&self, lane: &mut Lanes<1>) {
        self.write(lane, self.start);
    }

    #[inline]
    fn write(&self, lane: &mut Lanes<1>, [ticks, laps]: [f32; 2]) {
        *lane.value(Slot::Hot(self.column)) = ticks;
        if let Some(column) = self.laps {
            *lane.value(Slot::Hot(column)) = laps;
        }
    }

    /// One tick passes.
    #[inline(always)]
    pub fn count_down<const N: usize>(&self, lanes: &mut Lanes<N>) {
        for ticks in lanes.at(Slot::Hot(self.column)) {
            *ticks = larger(*ticks - 1.0, 0.0);
        }
        if let Some(column) = self.laps {
            let (mut ticks, laps) = (*lanes.at(Slot::Hot(self.column)), lanes.at(Slot::Hot(column)));
            for (ticks, laps) in ticks.iter_mut().zip(laps).filter(|(ticks, laps)| **ticks == 0.0 && **laps > 0.0) {
                (*ticks, *laps) = (LAP, *laps - 1.0);
            }
            *lanes.at(Slot::Hot(self.column)) = ticks;
        }
    }
}
