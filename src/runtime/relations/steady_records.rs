//! The records that a steady push makes in a Memory, at each multiple of its `every`.

use super::{Record, SLACK, pushed_lanes};
use crate::{
    compile::{MemoryIndex, MemoryPlan, SteadyPush},
    graph::Memory,
    limits,
    runtime::{Block, Context, Mind, Observed, Scratch, fetch},
};

pub(crate) fn make_steady_records(
    block: &mut Block,
    steady: &SteadyPush,
    index: MemoryIndex,
    context: &Context,
    scratch: &mut Scratch,
) {
    let MemoryPlan { sum, fields: memory, phase: Some(phase) } = &context.plan.memories[index] else { return };
    let usual = Samples::due(memory, 0.0, 1, context);
    if usual.count == 0.0 && block.lanes.at(*phase).iter().fold(true, |all, phase| all & (*phase == 0.0)) {
        return;
    }
    for lane in pushed_lanes(block, steady) {
        if context.is_large() && usual.count > 0.0 {
            block.minds.get(lane + 6).into_iter().for_each(fetch);
            block.minds.get(lane + 3).into_iter().for_each(|mind| fetch(&mind.records[..]));
        }
        let mut character = block.character(lane);
        let samples = match *character.lane.value(*phase) {
            0.0 => usual,
            phase => Samples::due(memory, phase, 1, context),
        };
        if samples.count > 0.0 {
            let (who, amount) = (character.mind.id, character.steady_amount(steady, None, context, scratch));
            let (into, seconds) = (steady.into, 1.0);
            scratch.observe(|| Observed::SteadyPush {
                who,
                into,
                toward: None,
                nearness: 1.0,
                amount,
                seconds,
                before: 0.0,
            });
            character.mind.remember_samples(index, amount, samples, context);
            character.rebuild_sums(sum.bit(), context);
        }
    }
}

/// The moments at which a Memory records its steady push, within some ticks that end now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Samples {
    pub count: f64,
    /// The seconds between them, and since the latest.
    pub spacing: f64,
    pub ago: f64,
}

impl Samples {
    pub fn spacing(memory: &Memory, context: &Context) -> f64 {
        if memory.every == 0.0 { context.tape.seconds } else { memory.every.max(limits::TICK_SECONDS.0) }
    }

    /// `phase` is how many seconds the character is ahead of the world's clock.
    pub fn due(memory: &Memory, phase: f32, ticks: u64, context: &Context) -> Self {
        let spacing = Self::spacing(memory, context);
        if memory.every == 0.0 {
            return Self { count: ticks as f64, spacing, ago: 0.0 };
        }
        let time = |tick: u64| tick as f64 * context.tape.seconds + f64::from(phase);
        let [before, latest] = [context.now - ticks, context.now].map(|tick| ((time(tick) + SLACK) / spacing).floor());
        Self { count: latest - before, spacing, ago: (time(context.now) - latest * spacing).max(0.0) }
    }

    /// The phase of a character who is this many seconds ahead. It is rounded up, so that no moment comes twice. It stays
    /// below the spacing, so that a load gives it back as it is.
    pub fn phase(memory: &Memory, ahead: f64, context: &Context) -> f32 {
        let spacing = Self::spacing(memory, context);
        let exact = ahead.rem_euclid(spacing);
        let nearest = exact as f32;
        let phase = if f64::from(nearest) < exact { nearest.next_up() } else { nearest };
        if nearest >= 1e-12 && f64::from(phase) < spacing { phase } else { 0.0 }
    }
}

impl Mind {
    pub(crate) fn remember_samples(&mut self, index: MemoryIndex, amount: f32, due: Samples, context: &Context) {
        let memory = &context.plan.memories[index].fields;
        let (time, life) = (self.time_of(index, context), memory.hold + memory.fade);
        let (newest, spacing) = (Record::new(index, None, None, amount, time), due.spacing * time.pace);
        let run = Record { offset: newest.offset + due.ago * time.pace, spacing, ..newest };
        if memory.repeat_scale == 1.0 {
            return self.remember(Record { count: due.count, ..run }, context);
        }
        // Each is scaled by those that were live when it was made, so they are made in turn. Two lifetimes of them settle that.
        let kept = if memory.stack > 0 { f64::from(memory.stack).min(life / spacing) } else { life / spacing };
        let mut left = due.count.min(2.0 * kept.ceil() + 1.0);
        let at_once = (left / (4 * limits::RECORDS) as f64).ceil();
        while left > 0.0 {
            let count = at_once.min(left);
            left -= count;
            self.remember(run.part(left, count, time), context);
        }
    }
}
