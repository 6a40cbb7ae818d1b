//! How records are added to a Memory, and the total that they make.

use super::{Fading, MemoryTime, Record, SLACK, paced_reading};
use crate::{
    Id, StimulusId,
    compile::{Limits, MemoryIndex, MemoryPlan},
    graph::{Memory, Total},
    limits,
    runtime::{Context, Mind, PastEvent},
};
use std::ops::Range;

/// One live record of a Memory, as a game can list it for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemoryRecord {
    /// The kind of event that made it, unless an edge from another node did.
    pub stimulus: Option<StimulusId>,
    /// Whom or what it is about.
    pub subject: Option<Id>,
    /// The event that made it. A steady record has none, and nor has one from a snapshot of version 1.
    pub event: Option<PastEvent>,
    /// What it counts for now.
    pub amount: f32,
    /// The seconds since it was made.
    pub age_seconds: f64,
    /// The seconds until it is gone, at the Memory's present `pace`. They are infinite while that is 0.
    pub seconds_left: f64,
}

/// A total of some records, with its change in a tick and the ticks for which that holds.
pub(crate) struct Recalled {
    pub value: f64,
    pub slope: f64,
    pub steady: Option<f64>,
}

impl Record {
    /// Tells it from the others of its Memory, in any world and after any save. It is never 0. `later` are the records
    /// after it, since one event can leave several about one subject, and a full stack drops the first of those.
    fn key(&self, later: &[Record], context: &Context) -> u64 {
        let alike = later.iter().take_while(|it| it.event == self.event).filter(|it| it.subject == self.subject);
        let event = context.event(self.event);
        let first = event.map_or(self.amount.to_bits().into(), |event| event.id.wrapping_add(alike.count() as u64));
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.subject.map_or(0, |id| !id.0).to_le_bytes(), first).max(1)
    }
}

impl Mind {
    #[inline]
    pub fn time_of(&self, index: MemoryIndex, context: &Context) -> MemoryTime {
        let (sum, now, tick_seconds) = (&context.plan.memories[index].sum, context.now, context.tape.seconds);
        let paced =
            sum.clock.and_then(|_| paced_reading(&self.extras().clocks, sum, now)).map(|ticks| ticks * tick_seconds);
        MemoryTime { now, tick_seconds, paced, pace: self.pace(sum) }
    }

    #[inline]
    fn span_of(&self, index: MemoryIndex) -> Range<usize> {
        let start = self.records.partition_point(|record| record.memory < index);
        start..start + self.records[start..].partition_point(|record| record.memory == index)
    }

    /// Oldest first. Some may be gone.
    #[inline]
    pub fn records_of(&self, index: MemoryIndex) -> &[Record] {
        &self.records[self.span_of(index)]
    }

    pub fn recall(&self, index: MemoryIndex, context: &Context, counts: impl Fn(&Record) -> bool) -> Recalled {
        let (mut value, mut slope, mut count, mut steady) = (0.0, 0.0, 0.0_f64, f64::INFINITY);
        let (memory, time) = (&context.plan.memories[index].fields, self.time_of(index, context));
        for record in self.records_of(index).iter().filter(|record| counts(record)) {
            let Some(remains) = record.remains(Fading::of(memory), record.elapsed(time)) else { continue };
            value += f64::from(record.amount) * remains.shares;
            slope += f64::from(record.amount) * remains.slope * context.tape.seconds * time.pace;
            (count, steady) = (count + remains.count, steady.min(remains.steady));
        }
        let (value, slope) = match memory.total {
            Total::Sum => (value, slope),
            Total::Mean => (value / count.max(1.0), slope / count.max(1.0)),
            Total::Count => (count, 0.0),
        };
        Recalled { value, slope, steady: (count > 0.0).then(|| time.ticks_until(steady)) }
    }

    /// Adds a record, or a run of them that is scaled as its first would be.
    pub fn remember(&mut self, mut record: Record, context: &Context) {
        let MemoryPlan { sum, fields: memory, .. } = &context.plan.memories[record.memory];
        self.felt |= sum.bit();
        // It joins those that were live at its own moment, which may be before the end of this tick.
        let (fading, time) = (Fading::of(memory), self.time_of(record.memory, context));
        self.drop_gone(record.memory, Fading { hold: fading.hold + record.elapsed(time), ..fading }, context);
        let (mut runs, mut count, mut oldest) = (0, 0.0, None);
        for other in self.records_of(record.memory).iter().filter(|other| other.is_like(&record)) {
            (runs, count, oldest) = (runs + 1, count + other.count, oldest.or(Some(other.repeats)));
        }
        let stack = if memory.stack == 0 { f64::INFINITY } else { memory.stack.into() };
        // It takes over the scale of the one that it replaces, or one more push would shrink the total.
        record.repeats = oldest.filter(|_| count >= stack).unwrap_or(count as u32);
        record.count = record.count.min(stack);
        if count + record.count > stack {
            self.drop_oldest(&record, count + record.count - stack);
        }
        if record.repeats > 0 && memory.repeat_scale != 1.0 {
            let scale = libm::pow(memory.repeat_scale, record.repeats.into()).min(f64::MAX);
            record.amount = Limits::WIDEST.sanitize((f64::from(record.amount) * scale) as f32);
        }
        if !self.extend_run(&record, memory, time) {
            self.records.insert(self.span_of(record.memory).end, record);
            if runs >= limits::RECORDS {
                self.pool(&record, memory, time);
            }
        }
    }

    /// Adds the record of an event that it is told of, and that was at the tick `written`. It is as if it had been there,
    /// with the Memory's present `pace`.
    #[cold]
    pub fn remember_hearsay(&mut self, mut record: Record, written: u64, pace: f64, context: &Context) {
        let (index, time) = (record.memory, self.time_of(record.memory, context));
        let (memory, now) = (&context.plan.memories[index].fields, record);
        record.written = written;
        record.offset += if time.paced.is_some() { time.since(written) * pace } else { 0.0 };
        self.drop_gone(index, Fading::of(memory), context);
        let alike = self.records_of(index).iter().filter(|other| other.is_like(&record));
        let is_older = |other: &Record| other.elapsed(time) + SLACK >= record.elapsed(time);
        let is_crowded_out = memory.stack > 0
            && alike.clone().map(|other| other.count).sum::<f64>() >= memory.stack.into()
            && !alike.clone().any(is_older);
        if is_crowded_out || record.live(Fading::of(memory), time) == 0.0 {
            return;
        }
        // It is scaled as a new one is, and then takes its place by age.
        self.remember(now, context);
        let span = self.span_of(index);
        let records = &mut self.records[span];
        let Some((newest, others)) = records.split_last_mut().filter(|(newest, _)| newest.count == 1.0) else { return };
        (newest.written, newest.offset) = (record.written, record.offset);
        let place = others.iter().rposition(is_older).map_or(0, |older| older + 1);
        records[place..].rotate_right(1);
    }

    /// Adds steady records to the Memory's latest run, if they go on just as that went.
    fn extend_run(&mut self, new: &Record, memory: &Memory, time: MemoryTime) -> bool {
        // Steady records of a clock that stands still have no spacing either.
        if new.spacing == 0.0 && (new.stimulus.is_some() || time.paced.is_none()) {
            return false;
        }
        let Some(run) = self.records.iter_mut().rfind(|run| run.memory == new.memory) else { return false };
        let gap = run.elapsed(time) - (new.elapsed(time) + new.length());
        let keeps_scales = memory.stack > 0 && memory.repeat_scale != 1.0;
        let goes_on = run.is_like(new)
            && (run.amount, run.spacing) == (new.amount, new.spacing)
            && (gap - new.spacing).abs() <= new.spacing * 1e-5
            && (!keeps_scales || run.repeats == new.repeats);
        if goes_on {
            *run = Record { count: run.count + new.count, repeats: run.repeats, ..*new };
        }
        goes_on
    }

    fn drop_oldest(&mut self, like: &Record, mut count: f64) {
        self.records.retain_mut(|record| {
            let dropped = if record.is_like(like) { count.min(record.count) } else { 0.0 };
            (record.count, count) = (record.count - dropped, count - dropped);
            record.count > 0.0
        });
    }

    /// Makes one run of the two neighbouring ones, among those like a record, that this changes least.
    #[cold]
    fn pool(&mut self, like: &Record, memory: &Memory, time: MemoryTime) {
        let length = |old: &Record, new: &Record| (old.elapsed(time) + old.length() - new.elapsed(time)).max(0.0);
        let harm = |old: &Record, new: &Record| {
            let size = if memory.total == Total::Count { 1.0 } else { old.amount.abs().max(new.amount.abs()) };
            length(old, new) * (old.count + new.count) * f64::from(size)
        };
        let alike = self.records.iter().enumerate().filter(|(_, record)| record.is_like(like));
        let pairs = alike.clone().zip(alike.skip(1)).map(|((at, old), (to, new))| (at, to, harm(old, new)));
        let Some((at, to, _)) = pairs.min_by(|a, b| a.2.total_cmp(&b.2)) else { return };
        let (old, new) = (self.records[at], self.records[to]);
        let count = old.count + new.count;
        let amount = (f64::from(old.amount) * old.count + f64::from(new.amount) * new.count) / count;
        let (amount, spacing) = (Limits::WIDEST.sanitize(amount as f32), length(&old, &new) / (count - 1.0));
        self.records[to] = Record { amount, count, spacing, ..new };
        self.records.remove(at);
    }

    /// Multiplies the amounts of the records that `counts` accepts. Those that this leaves at 0 go.
    #[cold]
    pub fn scale_records(&mut self, index: MemoryIndex, factor: f32, counts: impl Fn(&Record) -> bool) {
        self.records.retain_mut(|record| {
            let is_scaled = record.memory == index && counts(record);
            if is_scaled {
                record.amount = Limits::WIDEST.sanitize(record.amount * factor);
            }
            !is_scaled || record.amount != 0.0
        });
    }

    /// The subject of each live record.
    pub fn remembered(&self, index: MemoryIndex, context: &Context) -> impl Iterator<Item = Id> {
        let (fading, time) = (Fading::of(&context.plan.memories[index].fields), self.time_of(index, context));
        let live = self.records_of(index).iter().filter(move |record| record.live(fading, time) > 0.0);
        live.filter_map(|record| record.subject)
    }

    /// The clamped total of the records that `counts` accepts.
    pub fn total(&self, index: MemoryIndex, context: &Context, counts: impl Fn(&Record) -> bool) -> f32 {
        context.plan.memories[index].sum.limits.sanitize(self.recall(index, context, counts).value as f32)
    }

    /// Each live record by itself, oldest first. `pace` is that of the coming tick.
    pub fn list_records<'a>(
        &'a self,
        index: MemoryIndex,
        pace: f64,
        context: Context<'a>,
    ) -> impl Iterator<Item = MemoryRecord> {
        let (time, fading) = (self.time_of(index, &context), Fading::of(&context.plan.memories[index].fields));
        let singles = self.records_of(index).iter().flat_map(move |run| {
            (0..run.live(fading, time) as u64).rev().map(move |at| run.part(at as f64, 1.0, time))
        });
        singles.filter_map(move |record| self.describe(&record, pace, &context))
    }

    /// A record as a game sees it, or a run as one record with the amount of all. `None` once it is gone.
    #[inline]
    pub fn describe(&self, record: &Record, pace: f64, context: &Context) -> Option<MemoryRecord> {
        let (time, fading) =
            (self.time_of(record.memory, context), Fading::of(&context.plan.memories[record.memory].fields));
        let elapsed = record.elapsed(time);
        Some(MemoryRecord {
            amount: (f64::from(record.amount) * record.remains(fading, elapsed)?.shares) as f32,
            stimulus: record.stimulus.map(|node| StimulusId(context.env.program.id(node))),
            subject: record.subject,
            event: context.event(record.event).map(|event| event.as_seen_by(self.id, &context.env.program)),
            age_seconds: time.since(record.written),
            seconds_left: (fading.life() - elapsed) / pace,
        })
    }

    /// A record as an option recalls it. Of a run, that is the latest.
    #[inline]
    pub fn describe_recalled(&self, record: &Record, pace: f64, context: &Context) -> Option<MemoryRecord> {
        self.describe(&Record { count: 1.0, ..*record }, pace, context)
    }

    /// The live records that an option can recall, each with its key.
    pub fn recallable(&self, index: MemoryIndex, context: &Context) -> impl Iterator<Item = (&Record, u64)> {
        let (time, fading) = (self.time_of(index, context), Fading::of(&context.plan.memories[index].fields));
        let records = self.records_of(index);
        let live = records.iter().zip(1..).filter(move |(record, _)| record.live(fading, time) > 0.0);
        live.map(move |(record, next)| (record, record.key(&records[next..], context)))
    }

    pub fn drop_gone(&mut self, index: MemoryIndex, fading: Fading, context: &Context) {
        let time = self.time_of(index, context);
        self.records.retain_mut(|record| {
            if record.memory == index {
                record.count = record.live(fading, time);
            }
            record.count > 0.0
        });
    }
}
