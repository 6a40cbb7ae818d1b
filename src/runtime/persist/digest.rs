//! One number for a world's whole state.

use crate::{
    compile::code::Slot,
    runtime::{
        storage::roster::{Subject, TagSet},
        world::{World, context},
    },
};
use xxhash_rust::xxh3::xxh3_64;

impl World {
    /// A hash of everything that decides what the world does next, for finding a desync. It does not
    /// depend on the order of spawning, the outbox or [`advance`](Self::advance)'s remainder, and is
    /// comparable only within one version of this library.
    pub fn digest(&self) -> u64 {
        let mut bytes = Vec::new();
        let subjects = self.roster.subjects.values().fold(0_u64, |sum, subject| {
            bytes.clear();
            self.describe(subject, &mut |word| bytes.extend(word.to_le_bytes()));
            sum.wrapping_add(xxh3_64(&bytes))
        });
        let departed = self.roster.departed.iter().fold(self.roster.departed_in_use as u64, |sum, (id, tags)| {
            sum.wrapping_add(xxh3_64([id.0, self.hash_of(*tags)].map(u64::to_le_bytes).as_flattened()))
        });
        xxh3_64([subjects, departed, self.clock.now, self.seed].map(u64::to_le_bytes).as_flattened())
    }

    fn hash_of(&self, set: TagSet) -> u64 {
        self.roster.tag_sets.tags(set).iter().fold(0, |sum, tag| sum.wrapping_add(tag.0))
    }

    fn describe(&self, subject: &Subject, put: &mut impl FnMut(u64)) {
        let tags = |set: TagSet| self.hash_of(set);
        put(subject.other.id.0);
        put(tags(subject.other.tags));
        let Some(row) = subject.row.map(|row| row as usize) else { return };
        let (mind, context) = (&self.crowd.minds[row], context!(self));
        let hot = (0..self.tape.hot_columns as u32).map(Slot::Hot);
        for slot in hot.chain((0..context.plan.cold_columns).map(Slot::Cold)) {
            put(self.crowd.value(row, slot).to_bits().into());
        }
        [mind.due, mind.archetype.map_or(u64::MAX, u64::from), mind.near.len() as u64, mind.tag_standings.len() as u64]
            .into_iter()
            .for_each(&mut *put);
        for record in &mind.records {
            let (stimulus, subject) =
                (record.stimulus.map_or(u64::MAX, u64::from), record.subject.map_or(u64::MAX, |id| id.0));
            [
                record.memory.into(),
                stimulus,
                subject,
                record.amount.to_bits().into(),
                record.repeats.into(),
                record.written,
                record.offset.to_bits(),
                record.count.to_bits(),
                record.spacing.to_bits(),
            ]
            .into_iter()
            .for_each(&mut *put);
        }
        for choices in &mind.choices {
            let (latest, count) = choices.latest.unzip();
            for aim in [choices.held, latest] {
                put(aim.map_or(u64::MAX, |aim| aim.option.into()));
                put(aim.and_then(|aim| aim.subject).map_or(u64::MAX, |id| id.0));
            }
            [choices.since.tick, choices.since.early.to_bits().into(), count.map_or(0, u64::from)]
                .into_iter()
                .for_each(&mut *put);
            choices
                .ended
                .iter()
                .flat_map(|(option, end)| [(*option).into(), end.tick, end.early.to_bits().into()])
                .for_each(&mut *put);
        }
        for near in &mind.near {
            [near.id.0, near.nearness.to_bits().into()].into_iter().for_each(&mut *put);
        }
        for ((sentiment, tag), standing) in &mind.tag_standings {
            [(*sentiment).into(), tag.0, standing.to_bits().into()].into_iter().for_each(&mut *put);
        }
        for entry in mind.feelings.iter().filter(|entry| !entry.is_spent(&context)) {
            let standing = entry.standing.map_or(u64::MAX, |standing| standing.to_bits().into());
            [
                entry.subject.0,
                entry.sentiment.into(),
                tags(entry.tags),
                standing,
                entry.learned_now(&context).to_bits(),
            ]
            .into_iter()
            .for_each(&mut *put);
        }
    }
}
