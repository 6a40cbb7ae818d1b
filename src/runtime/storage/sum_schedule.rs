//! When the cached sums of a block have to be faded and rebuilt, and what has changed in it.

use super::{LANES, Mind, lanes_where};
use crate::compile::SumMask;

/// Its masks only grow, so they are worked out anew from the minds after this many ticks.
const RECOUNT_TICKS: u64 = 1024;

/// It may ask for too much work, but never too little.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct SumSchedule {
    /// The tick of the next rebuild.
    pub tick: u64,
    /// The sums that fade. A tick would leave the others as they are.
    pub fading: SumMask,
    /// Those whose slope column is not all 0.
    pub sloped: SumMask,
    /// A bit for each lane whose mind may have changed since it was last published.
    pub edited: u64,
    /// A bit for each lane whose `when`s with `among` may not give what they gave at their last test.
    pub untested: u64,
    /// Whether its characters or their neighbours may have.
    pub is_regrouped: bool,
    recounted: u64,
    /// Each mind's `due`, so that finding the few who are due does not read them all.
    ticks: [u64; LANES],
}

impl SumSchedule {
    pub const NEVER: Self = Self {
        tick: u64::MAX,
        fading: 0,
        sloped: 0,
        edited: 0,
        untested: u64::MAX,
        is_regrouped: true,
        recounted: 0,
        ticks: [u64::MAX; LANES],
    };

    #[inline]
    pub fn include(&mut self, lane: usize, mind: &Mind) {
        (self.tick, self.ticks[lane % LANES]) = (self.tick.min(mind.due), mind.due);
        self.fading |= if mind.due == u64::MAX { 0 } else { mind.felt & mind.summed };
        self.sloped |= mind.felt & mind.sloped;
    }

    /// Notes that a lane has another mind.
    pub fn replace(&mut self, lane: usize, mind: &Mind) {
        self.include(lane, mind);
        self.note_edit(lane);
        self.is_regrouped = true;
    }

    /// Notes that a lane's mind may be written to.
    #[inline(always)]
    pub fn note_edit(&mut self, lane: usize) {
        self.edited |= 1 << lane;
        self.untested |= 1 << lane;
    }

    pub fn vacate(&mut self, lane: usize) {
        (self.ticks[lane], self.is_regrouped) = (u64::MAX, true);
    }

    /// A bit for each lane that is due.
    #[inline(always)]
    pub fn due_lanes(&self, now: u64) -> u64 {
        lanes_where(|lane| self.ticks[lane] <= now)
    }

    /// After those who were due have been rebuilt.
    #[inline(always)]
    pub fn move_on(&mut self, minds: &[Mind], now: u64) {
        self.tick = u64::MAX;
        for tick in &self.ticks {
            self.tick = self.tick.min(*tick);
        }
        if self.tick == u64::MAX || now.wrapping_sub(self.recounted) >= RECOUNT_TICKS {
            (self.fading, self.sloped, self.recounted) = (0, 0, now);
            minds.iter().enumerate().for_each(|(lane, mind)| self.include(lane, mind));
        }
    }
}
