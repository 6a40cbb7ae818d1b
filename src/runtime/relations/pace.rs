//! The clocks by which feelings and records age. One with a `pace` is each character's own.

use crate::{
    compile::{Slot, SumPlan},
    runtime::{Block, Context, Mind},
};

/// It counts ticks, each as `pace` of them. A new one stands still at 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PacedClock {
    /// What it read at the world's tick `since`.
    pub reading: f64,
    pub since: u64,
    pub pace: f32,
}

impl PacedClock {
    /// Whether it reads as one that has never run.
    pub fn is_new(&self) -> bool {
        self.reading == 0.0 && self.pace == 0.0
    }

    #[inline]
    pub fn at(&self, now: u64) -> f64 {
        self.reading + f64::from(self.pace) * now.wrapping_sub(self.since) as i64 as f64
    }
}

/// The reading of a Sentiment's or a Memory's clock in ticks, if that is not the world's.
#[inline]
pub(crate) fn paced_reading(clocks: &[PacedClock], sum: &SumPlan, now: u64) -> Option<f64> {
    sum.clock.map(|clock| clocks.get(clock as usize).map_or(0.0, |clock| clock.at(now)))
}

impl Mind {
    /// The time by which a Sentiment's feelings are dated, in ticks.
    #[inline]
    pub fn date(&self, sum: &SumPlan, context: &Context) -> f64 {
        match sum.clock {
            None => context.now as f64,
            Some(_) => paced_reading(&self.extras().clocks, sum, context.now).unwrap_or(0.0),
        }
    }

    /// How fast the clock of a Sentiment or a Memory runs.
    #[inline]
    pub fn pace(&self, sum: &SumPlan) -> f64 {
        sum.clock.map_or(1.0, |clock| self.extras().clocks.get(clock as usize).map_or(0.0, |clock| clock.pace.into()))
    }

    pub fn clock_mut(&mut self, clock: u32) -> &mut PacedClock {
        let clocks = &mut self.extras_mut().clocks;
        clocks.resize(clocks.len().max(clock as usize + 1), PacedClock::default());
        &mut clocks[clock as usize]
    }

    /// The clock runs at this pace from now on.
    pub fn set_pace(&mut self, clock: u32, pace: f32, now: u64) {
        let clock = self.clock_mut(clock);
        *clock = PacedClock { reading: clock.at(now), since: now, pace };
    }
}

/// Sets the clocks to the paces that the coming tick has. The context is at the end of the tick before.
#[inline(never)]
pub(crate) fn follow_paces(block: &mut Block, context: &Context) {
    for ((relation, column), clock) in context.plan.paced.iter().zip(0..) {
        let (sum, paces) = (context.plan.sum(*relation), *block.lanes.at(Slot::Hot(*column)));
        // A clock starts with the first feeling or record, which a steady push can make within the tick.
        let is_pushed = context.plan.steady_pushes.iter().any(|steady| steady.into == *relation);
        for (lane, pace) in paces.into_iter().enumerate().take(block.minds.len()) {
            if (is_pushed || block.minds[lane].felt & sum.bit() != 0) && block.minds[lane].pace(sum) != f64::from(pace)
            {
                let mut character = block.character(lane);
                character.mind.set_pace(clock, pace, context.now);
                character.rebuild_sums(sum.bit(), context);
            }
        }
    }
}
