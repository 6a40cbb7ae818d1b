//! The length of a tick, and the counting of whole ticks out of frame times.

use crate::{Error, limits};
use std::time::Duration;

/// How long one step of a world lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    seconds: f64,
}

impl Tick {
    /// This many ticks in each second.
    pub fn per_second(rate: u32) -> Self {
        Self::seconds(1.0 / f64::from(rate))
    }

    /// A tick of this many seconds.
    pub fn seconds(seconds: f64) -> Self {
        Self { seconds }
    }

    /// Its length in seconds.
    pub fn as_seconds(self) -> f64 {
        self.seconds
    }

    /// The whole number of ticks nearest to a time. It is 0 for a negative time, or NaN.
    pub fn ticks_in(self, seconds: f64) -> u64 {
        self.count_in(seconds) as u64
    }

    /// The same as a float, which keeps a count that is too large.
    pub(crate) fn count_in(self, seconds: f64) -> f64 {
        (seconds / self.seconds + 0.5 + 1e-9).floor()
    }

    /// A time in ticks, with its fraction. One that is all but whole is whole, since a tick of 0.016666667 is inexact.
    pub(crate) fn span(self, seconds: f64) -> f64 {
        let (exact, whole) = (seconds / self.seconds, self.count_in(seconds));
        if whole > 0.0 && (exact - whole).abs() < 1e-3 { whole } else { exact }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let (shortest, longest) = limits::TICK_SECONDS;
        if (shortest..=longest).contains(&self.seconds) { Ok(()) } else { Err(Error::BadTick) }
    }
}

/// Time is counted in millionths of a nanosecond, since a sixtieth of a second is no whole number of them.
const PARTS_PER_NANOSECOND: u128 = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    pub tick: Tick,
    pub now: u64,
    pub longest_advance: u32,
    tick_parts: u128,
    pub remainder: u128,
}

impl Clock {
    pub fn new(tick: Tick) -> Self {
        // Rounded down, so that a second always holds its full number of ticks.
        let tick_parts = (tick.seconds * 1e15 * (1.0 - f64::EPSILON)) as u128;
        Self { tick, now: 0, longest_advance: tick.count_in(1.0).max(8.0) as u32, tick_parts, remainder: 0 }
    }

    pub fn set(&mut self, now: u64, remainder: u128) {
        (self.now, self.remainder) = (now, remainder % self.tick_parts);
    }

    /// How many ticks are due after this much more time. Time beyond the catch-up limit is dropped.
    pub fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        let parts = self.remainder + elapsed.as_nanos() * PARTS_PER_NANOSECOND;
        self.remainder = parts % self.tick_parts;
        (parts / self.tick_parts).min(self.longest_advance.into()) as u32
    }
}
