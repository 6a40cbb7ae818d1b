//! How records are added to a Memory, and the total that they make.

use super::{Fading, MemoryTime, Record, SLACK, Terms, paced_reading};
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

/// The live records that are like one that is to be added.
#[derive(Clone, Copy, Default)]
pub(super) struct Likes {
    pub runs: usize,
    pub count: f64,
    /// How many times the oldest was scaled.
    pub repeats: u32,
}

impl Likes {
    /// Scales a new record. Returns how many of the oldest have to go, for the Memory's `stack`.
    pub fn admit(self, record: &mut Record, memory: &Memory) -> f64 {
        let stack = if memory.stack == 0 { f64::INFINITY } else { memory.stack.into() };
        // It takes over the scale of the one that it replaces, or one more push would shrink the total.
        record.repeats = if self.count >= stack { self.repeats } else { self.count as u32 };
        record.count = record.count.min(stack);
        if record.repeats > 0 && memory.repeat_scale != 1.0 {
            let scale = libm::pow(memory.repeat_scale, record.repeats.into()).min(f64::MAX);
            record.amount = Limits::WIDEST.sanitize((f64::from(record.amount) * scale) as f32);
        }
        (self.count + record.count - stack).max(0.0)
    }
}

/// Finds the two neighbouring runs, among some that are alike, that pooling changes least. Returns their places, and
/// the run that is to take the place of the second.
pub(super) fn pooled<'a>(
    alike: impl Iterator<Item = (usize, &'a Record)> + Clone,
    memory: &Memory,
    time: MemoryTime,
) -> Option<(usize, usize, Record)> {
    let length = |old: &Record, new: &Record| (old.elapsed(time) + old.length() - new.elapsed(time)).max(0.0);
    let harm = |old: &Record, new: &Record| {
        let size = if memory.total == Total::Count { 1.0 } else { old.amount.abs().max(new.amount.abs()) };
        length(old, new) * (old.count + new.count) * f64::from(size)
    };
    let pairs = alike.clone().zip(alike.skip(1)).map(|(old, new)| (old, new, harm(old.1, new.1)));
    let ((at, old), (to, new), _) = pairs.min_by(|a, b| a.2.total_cmp(&b.2))?;
    let count = old.count + new.count;
    let amount = (f64::from(old.amount) * old.count + f64::from(new.amount) * new.count) / count;
    let (amount, spacing) = (Limits::WIDEST.sanitize(amount as f32), length(old, new) / (count - 1.0));
    Some((at, to, Record { amount, count, spacing, ..*new }))
}

impl Record {
    /// Tells it from the others of its Memory, in any world and after any save. It is never 0. `later` are the records
    /// after it, since one event can leave several about one subject, and a full stack drops the first of those.
    fn key(&self, later: &[Record], context: &Context) -> u64 {
        let later = later.iter().filter(|it| !it.is_blank());
        let alike = later.take_while(|it| it.event == self.event).filter(|it| it.subject == self.subject);
        let event = context.event(self.event);
        let first = event.map_or(self.amount.to_bits().into(), |event| event.id.wrapping_add(alike.count() as u64));
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.subject.map_or(0, |id| !id.0).to_le_bytes(), first).max(1)
    }

    /// One that this leaves at 0 gets a count of 0.
    pub fn scale(&mut self, factor: f32) {
        self.amount = Limits::WIDEST.sanitize(self.amount * factor);
        self.count = if self.amount == 0.0 { 0.0 } else { self.count };
    }

    /// Adds steady records to this run, if they go on just as it went.
    fn extend(&mut self, new: &Self, memory: &Memory, time: MemoryTime) -> bool {
        // Steady records of a clock that stands still have no spacing either.
        if new.spacing == 0.0 && (new.stimulus.is_some() || time.paced.is_none()) {
            return false;
        }
        let gap = self.elapsed(time) - (new.elapsed(time) + new.length());
        let keeps_scales = memory.stack > 0 && memory.repeat_scale != 1.0;
        let goes_on = self.is_like(new)
            && (self.amount, self.spacing) == (new.amount, new.spacing)
            && (gap - new.spacing).abs() <= new.spacing * 1e-5
            && (!keeps_scales || self.repeats == new.repeats);
        if goes_on {
            *self = Self { count: self.count + new.count, repeats: self.repeats, ..*new };
        }
        goes_on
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
    pub(super) fn span_of(&self, index: MemoryIndex) -> Range<usize> {
        let start = self.records.partition_point(|record| record.memory < index);
        start..start + self.records[start..].partition_point(|record| record.memory == index)
    }

    /// Oldest first. Some may be gone, or blank.
    #[inline]
    pub fn records_of(&self, index: MemoryIndex) -> &[Record] {
        &self.records[self.span_of(index)]
    }

    /// Adds a record, or a run of them that is scaled as its first would be.
    pub fn remember(&mut self, mut record: Record, context: &Context) {
        let (index, MemoryPlan { sum, fields: memory, .. }) = (record.memory, &context.plan.memories[record.memory]);
        self.felt |= sum.bit();
        self.drop_shortcuts(index);
        // It joins those that were live at its own moment, which may be before the end of this tick.
        let (fading, time) = (Fading::of(memory), self.time_of(index, context));
        let mut span = self.drop_gone(index, Fading { hold: fading.hold + record.elapsed(time), ..fading }, context);
        let alike = self.records[span.clone()].iter().rev().filter(|other| other.is_like(&record));
        let likes = alike.fold(Likes::default(), |likes, other| Likes {
            runs: likes.runs + 1,
            count: likes.count + other.count,
            repeats: other.repeats,
        });
        let mut excess = likes.admit(&mut record, memory);
        if excess > 0.0 {
            span = self.retain_records(index, |other| {
                let dropped = if other.is_like(&record) { excess.min(other.count) } else { 0.0 };
                (other.count, excess) = (other.count - dropped, excess - dropped);
            });
        }
        if self.records[span.clone()].last_mut().is_some_and(|run| run.extend(&record, memory, time)) {
            return;
        }
        self.records.insert(span.end, record);
        let alike = self.records.iter().enumerate().filter(|(_, other)| other.is_like(&record));
        if let Some((at, to, run)) = (likes.runs >= limits::RECORDS).then(|| pooled(alike, memory, time)).flatten() {
            self.records[to] = run;
            self.records.remove(at);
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
        self.drop_shortcuts(index);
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

    /// Multiplies the amounts of all of a Memory's records. Those that this leaves at 0 go.
    #[cold]
    pub fn scale_all_records(&mut self, index: MemoryIndex, factor: f32) {
        self.drop_shortcuts(index);
        self.retain_records(index, |record| record.scale(factor));
    }

    /// Changes the records of a Memory, and drops those that are left with a count of 0. Returns where the others are.
    pub(super) fn retain_records(&mut self, index: MemoryIndex, mut change: impl FnMut(&mut Record)) -> Range<usize> {
        let span = self.span_of(index);
        let mut kept = span.start;
        for at in span.clone() {
            change(&mut self.records[at]);
            if self.records[at].count > 0.0 {
                if kept != at {
                    self.records[kept] = self.records[at];
                }
                kept += 1;
            }
        }
        if kept != span.end {
            self.records.drain(kept..span.end);
        }
        span.start..kept
    }

    /// The subject of each live record.
    pub fn remembered(&self, index: MemoryIndex, context: &Context) -> impl Iterator<Item = Id> {
        let (fading, time) = (Fading::of(&context.plan.memories[index].fields), self.time_of(index, context));
        let live = self.records_of(index).iter().filter(move |record| record.live(fading, time) > 0.0);
        live.filter_map(|record| record.subject)
    }

    /// The clamped total of the records that `counts` accepts.
    pub fn total(&self, index: MemoryIndex, context: &Context, counts: impl Fn(&Record) -> bool) -> f32 {
        self.total_of(index, self.records_of(index).iter().filter(|record| counts(record)), context)
    }

    #[inline]
    pub(super) fn total_of<'a>(
        &self,
        index: MemoryIndex,
        records: impl Iterator<Item = &'a Record>,
        context: &Context,
    ) -> f32 {
        let (MemoryPlan { sum, fields, .. }, mut terms) = (&context.plan.memories[index], Terms::default());
        terms.add_records(records, Fading::of(fields), self.time_of(index, context));
        sum.limits.sanitize(terms.parts.total(fields.total).0 as f32)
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

    /// Returns where the Memory's other records are.
    pub fn drop_gone(&mut self, index: MemoryIndex, fading: Fading, context: &Context) -> Range<usize> {
        let time = self.time_of(index, context);
        self.drop_index(index);
        self.retain_records(index, |record| record.count = record.live(fading, time))
    }
}
