//! When characters take their turns of a Choice. Turns keep true time, so they fall between ticks.

use crate::{Id, runtime::Tick};

/// A period is cut into this many places, and each character has its turn at one of them.
const PLACES: f64 = 65_536.0;
/// The shortest period, in ticks.
const SHORTEST: f64 = 1.0 / 1024.0;
/// Times that are this share of a tick apart count as equal, so that four turns of 0.25 s always make a second.
const SLACK: f64 = 1e-4;

/// A character's place in each period. It depends on the id alone, so it is the same in every world.
pub(crate) fn stagger(id: Id) -> u16 {
    xxhash_rust::xxh3::xxh3_64(&id.0.to_le_bytes()) as u16
}

/// An instant of true time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// The first tick count at or after it.
    pub tick: u64,
    /// The share of a tick by which it came before that.
    pub early: f32,
}

/// The turns of one Choice in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    pub now: u64,
    /// In ticks.
    period: f64,
    /// The latest of the periods' [`PLACES`] that the clock has reached, counted from tick 0.
    passed: i64,
    /// How many places the clock went past in this tick.
    pub count: u32,
}

impl Turns {
    pub fn new(every: f64, tick: Tick, now: u64) -> Self {
        let period = if every == 0.0 { 1.0 } else { (every / tick.as_seconds()).max(SHORTEST) };
        let passed = |now: u64| (now as f64 * PLACES / period) as i64;
        let count = if period <= 1.0 { PLACES as i64 } else { passed(now) - passed(now.saturating_sub(1)) };
        Self { now, period, passed: passed(now), count: count.min(PLACES as i64) as u32 }
    }

    #[inline(always)]
    fn places_since(&self, stagger: u16) -> u16 {
        (self.passed as u16).wrapping_sub(stagger)
    }

    /// Whether a character has a turn in this tick.
    #[inline(always)]
    pub fn includes(&self, stagger: u16) -> bool {
        u32::from(self.places_since(stagger)) < self.count
    }

    /// A character's latest turn.
    #[inline]
    pub fn latest(&self, stagger: u16) -> Turn {
        let place = self.passed - i64::from(self.places_since(stagger));
        let ago = (self.now as f64 - place as f64 * (self.period / PLACES)).clamp(0.0, self.period);
        Turn { now: self.now, period: self.period, ago, number: (place >> 16) as u64 }
    }
}

/// One turn of one character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    now: u64,
    period: f64,
    /// The ticks from it to the end of this tick.
    ago: f64,
    /// How many turns the character had before this one.
    pub number: u64,
}

impl Turn {
    /// A stand-in for a pick that ends between its turns, because another Choice overrules it.
    pub fn at(moment: Moment) -> Self {
        Self { now: moment.tick, period: 1.0, ago: moment.early.into(), number: 0 }
    }

    /// The ticks from this turn to the end of a wait that began at `since`. It is not above 0 once that has passed.
    #[inline]
    pub fn until(&self, since: Moment, ticks: f64) -> f64 {
        let left = ticks - (self.now.wrapping_sub(since.tick) as f64 + f64::from(since.early) - self.ago);
        if left.abs() < SLACK { 0.0 } else { left }
    }

    /// Of the turns in this tick, the first that is not before a wait's end, as [`until`](Self::until) gives it.
    pub fn first_after(&self, until: f64) -> Moment {
        let room = (SLACK - until).min(1.0 - SLACK - self.ago);
        let earlier = if self.period < 1.0 && room > 0.0 { (room / self.period).floor() * self.period } else { 0.0 };
        Moment { tick: self.now, early: (self.ago + earlier) as f32 }
    }

    /// In how many ticks the first later turn is taken that is not before a wait's end.
    pub fn ticks_to_next(&self, until: f64) -> f64 {
        let turns = ((until - SLACK) / self.period).ceil().max(1.0);
        (turns * self.period - self.ago - 1e-9).ceil().max(1.0)
    }
}
