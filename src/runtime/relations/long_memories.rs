//! The changes that events make to a Memory. In a long one they go through an index, and do not visit the other records.
//!
//! A record that goes leaves a blank there, so that the others keep their places. Blanks and indices change no result.

use super::{Fading, Likes, Record, Terms, pooled};
use crate::{
    Id,
    compile::{MemoryIndex, NodeIndex, Relation, SumMask},
    limits,
    runtime::{Context, Mind, NO_EVENT},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Places count from the Memory's first record.
#[derive(Clone, Debug)]
pub(crate) struct RecordIndex {
    memory: MemoryIndex,
    /// The place of the next record. Only blanks come after it.
    used: usize,
    /// The blanks before that.
    blanks: usize,
    about: FxHashMap<Option<Id>, About>,
}

/// The records about one subject.
#[derive(Clone, Debug, Default)]
struct About {
    /// Oldest first.
    places: SmallVec<[u32; 4]>,
    /// By Stimulus, how many runs there are and how many records in those.
    kinds: SmallVec<[(Option<NodeIndex>, usize, f64); 1]>,
}

impl About {
    fn kind(&mut self, stimulus: Option<NodeIndex>) -> (&mut usize, &mut f64) {
        let at = self.kinds.iter().position(|kind| kind.0 == stimulus).unwrap_or_else(|| {
            self.kinds.push((stimulus, 0, 0.0));
            self.kinds.len() - 1
        });
        let (_, runs, count) = &mut self.kinds[at];
        (runs, count)
    }
}

impl RecordIndex {
    fn add(&mut self, record: &Record) {
        let about = self.about.entry(record.subject).or_default();
        about.places.push(self.used as u32);
        let (runs, count) = about.kind(record.stimulus);
        (*runs, *count, self.used) = (*runs + 1, *count + record.count, self.used + 1);
    }

    fn places(&self, subject: Option<Id>) -> &[u32] {
        self.about.get(&subject).map_or(&[], |about| &about.places)
    }
}

impl Record {
    pub fn is_blank(&self) -> bool {
        self.count == 0.0
    }

    fn blank(self) -> Self {
        Self { stimulus: None, subject: None, event: NO_EVENT, amount: 0.0, count: 0.0, spacing: 0.0, ..self }
    }
}

/// A long Memory, with its index taken out of the mind.
struct Editor<'a> {
    mind: &'a mut Mind,
    index: RecordIndex,
    /// The place of its first record among the mind's.
    start: usize,
    context: &'a Context<'a>,
}

impl Editor<'_> {
    fn record(&self, place: u32) -> &Record {
        &self.mind.records[self.start + place as usize]
    }

    fn alike(&self, like: &Record) -> impl Iterator<Item = (usize, &Record)> + Clone {
        let (places, stimulus) = (self.index.places(like.subject).iter(), like.stimulus);
        places.map(|place| (*place as usize, self.record(*place))).filter(move |(_, other)| other.stimulus == stimulus)
    }

    /// Puts a record in the place of one like it, or of a blank. One with a count of 0 leaves a blank.
    fn write(&mut self, place: usize, new: Record) {
        let (memory, context) = (new.memory, self.context);
        let old = std::mem::replace(
            &mut self.mind.records[self.start + place],
            if new.is_blank() { new.blank() } else { new },
        );
        let [old_terms, new_terms] = [old, new].map(|record| {
            let (mut terms, fading) = (Terms::default(), Fading::of(&context.plan.memories[memory].fields));
            terms.add_records([record].iter(), fading, self.mind.time_of(memory, context));
            terms
        });
        self.mind.adjust_tally(Relation::Memory(memory), old_terms, new_terms, context);
        if old.is_blank() {
            return self.index.add(&new);
        }
        let about = self.index.about.get_mut(&old.subject).expect("each record is indexed");
        let (runs, count) = about.kind(old.stimulus);
        (*runs, *count) = (*runs - usize::from(new.is_blank()), *count - old.count + new.count);
        if new.is_blank() {
            about.places.remove(about.places.partition_point(|other| (*other as usize) < place));
            self.index.blanks += 1;
        }
    }

    fn remember(&mut self, mut record: Record) {
        let (memory, end) = (&self.context.plan.memories[record.memory].fields, self.start + self.index.used);
        let (runs, count) = self.index.about.entry(record.subject).or_default().kind(record.stimulus);
        let (runs, count) = (*runs, *count);
        let oldest = if memory.stack > 0 { self.alike(&record).next() } else { None };
        let likes = Likes { runs, count, repeats: oldest.map_or(0, |(_, oldest)| oldest.repeats) };
        let mut excess = likes.admit(&mut record, memory);
        while excess > 0.0 {
            let Some((place, &oldest)) = self.alike(&record).next() else { break };
            self.write(place, Record { count: (oldest.count - excess).max(0.0), ..oldest });
            excess -= oldest.count;
        }
        // Room for many is made at once, since that moves the records of later Memories.
        if self.mind.records.get(end).is_none_or(|next| next.memory != record.memory) {
            let room = if end == self.mind.records.len() { 1 } else { self.index.used / 4 + 1 };
            self.mind.records.splice(end..end, std::iter::repeat_n(record.blank(), room));
        }
        self.write(self.index.used, record);
        let time = self.mind.time_of(record.memory, self.context);
        if let Some((at, to, run)) =
            (runs >= limits::RECORDS).then(|| pooled(self.alike(&record), memory, time)).flatten()
        {
            self.write(at, Record { count: 0.0, ..*self.record(at as u32) });
            self.write(to, run);
        }
    }
}

impl Mind {
    /// Returns false, and does nothing, unless the Memory is long.
    #[inline]
    fn edit_long(&mut self, memory: MemoryIndex, context: &Context, edit: impl FnOnce(&mut Editor)) -> bool {
        if self.extras().tallies.iter().all(|tally| tally.relation != Relation::Memory(memory)) {
            return false;
        }
        let index = self.take_index(memory);
        let mut editor = Editor { start: self.span_of(memory).start, mind: self, index, context };
        edit(&mut editor);
        let index = editor.index;
        if index.blanks <= index.used / 2 {
            self.extras_mut().indices.push(index);
        } else {
            self.retain_records(memory, |_| {});
        }
        true
    }

    fn take_index(&mut self, memory: MemoryIndex) -> RecordIndex {
        let indices = &mut self.extras_mut().indices;
        if let Some(at) = indices.iter().position(|index| index.memory == memory) {
            return indices.swap_remove(at);
        }
        let (span, mut index) = (
            self.retain_records(memory, |_| {}),
            RecordIndex { memory, used: 0, blanks: 0, about: FxHashMap::default() },
        );
        index.about.reserve(span.len());
        self.records[span].iter().for_each(|record| index.add(record));
        index
    }

    /// For when a Memory's records are about to move.
    #[inline]
    pub(super) fn drop_index(&mut self, memory: MemoryIndex) {
        if !self.extras().indices.is_empty() {
            self.extras_mut().indices.retain(|index| index.memory != memory);
        }
    }

    /// For when they are about to change by any other way than these.
    #[inline]
    pub(super) fn drop_shortcuts(&mut self, memory: MemoryIndex) {
        self.drop_index(memory);
        self.drop_tally(Relation::Memory(memory));
    }

    /// Its sums have to be rebuilt afterwards.
    pub fn replace_records(&mut self, records: &[Record]) {
        records.clone_into(&mut self.records);
        if !self.extras().indices.is_empty() {
            self.extras_mut().indices.clear();
        }
    }

    /// Adds the record of an event that is happening.
    #[inline]
    pub fn remember_event(&mut self, record: Record, context: &Context) {
        if !self.edit_long(record.memory, context, |editor| editor.remember(record)) {
            self.remember(record, context);
        }
    }

    /// Multiplies the amounts of the records about a subject, or about nobody. Those that this leaves at 0 go. Returns
    /// whether there were any.
    pub fn scale_records(&mut self, memory: MemoryIndex, subject: Option<Id>, factor: f32, context: &Context) -> bool {
        let mut found = false;
        let is_long = self.edit_long(memory, context, |editor| {
            for at in (0..editor.index.places(subject).len()).rev() {
                let place = editor.index.places(subject)[at];
                let mut record = *editor.record(place);
                record.scale(factor);
                editor.write(place as usize, record);
                found = true;
            }
        });
        if !is_long {
            self.drop_index(memory);
            self.retain_records(memory, |record| {
                if record.subject == subject && !record.is_blank() {
                    record.scale(factor);
                    found = true;
                }
            });
        }
        found
    }

    /// Returns the sums that may have changed.
    pub fn forget_records(&mut self, id: Id, context: &Context) -> SumMask {
        let (mut sums, mut next) = (0, self.records.first().map(|record| record.memory));
        while let Some(memory) = next {
            next = self.records.get(self.span_of(memory).end).map(|record| record.memory);
            if self.scale_records(memory, Some(id), 0.0, context) {
                sums |= context.plan.memories[memory].sum.bit();
            }
        }
        sums
    }

    /// The clamped total of a Memory's records about a subject.
    #[inline]
    pub fn total_about(&self, memory: MemoryIndex, subject: Id, context: &Context) -> f32 {
        if self.felt & context.plan.memories[memory].sum.bit() == 0 {
            return context.plan.memories[memory].sum.limits.sanitize(0.0);
        }
        let Some(index) = self.extras().indices.iter().find(|index| index.memory == memory) else {
            return self.total(memory, context, |record| record.subject == Some(subject));
        };
        let records = self.records_of(memory);
        self.total_of(memory, index.places(Some(subject)).iter().map(|place| &records[*place as usize]), context)
    }
}
