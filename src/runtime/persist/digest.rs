//! One number for a world's whole state. A mind's parts are taken apart in full, so that a new field cannot be missed.

use crate::{
    Id,
    compile::{ArchetypeIndex, NodeIndex, SentimentIndex, Slot},
    runtime::{
        ChoiceState, Context, Environment, Extras, FeelingEntry, Mind, Moment, Neighbor, Population, Record,
        RunningSum, SumParts, TagSet, place_of,
    },
};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) fn digest(env: &Environment, Population { roster, crowd, claims: _, mentions: _ }: &Population) -> u64 {
    let (context, mut bytes) = (env.context(roster), Vec::new());
    // A load works out each `when` anew, while the world that was saved may wait for the next tick to do so.
    let slots: Vec<Slot> = crowd.widths.slots().filter(|slot| !context.plan.is_when(*slot)).collect();
    let subjects = roster.subjects.values().fold(0_u64, |sum, subject| {
        bytes.clear();
        let mut put = |words: &[u64]| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        put(&[subject.id.0, hash_of(subject.tags, &context)]);
        if let Some(row) = subject.row() {
            for slot in &slots {
                put(&[float(crowd.value(row, *slot))]);
            }
            for column in 0..context.plan.public.columns.len() {
                put(&[optional(roster.public.value(column, place_of(crowd.minds[row].key)).map(float))]);
            }
            describe(&crowd.minds[row], &context, &mut put);
        }
        sum.wrapping_add(xxh3_64(&bytes))
    });
    let departed = roster.departed.iter().fold(roster.departed_in_use as u64, |sum, (id, tags)| {
        sum.wrapping_add(xxh3_64([id.0, hash_of(*tags, &context)].map(u64::to_le_bytes).as_flattened()))
    });
    let bound = roster.named.iter().map(|binding| optional(binding.subject.map(|id| id.0)));
    let subjects = bound.fold(subjects, |hash, id| xxh3_64([hash, id].map(u64::to_le_bytes).as_flattened()));
    xxh3_64([subjects, departed, context.now, env.seed].map(u64::to_le_bytes).as_flattened())
}

fn hash_of(set: TagSet, context: &Context) -> u64 {
    context.tags(set).iter().fold(0, |sum, tag| sum.wrapping_add(tag.0))
}

fn float(number: f32) -> u64 {
    number.to_bits().into()
}

fn optional(word: Option<impl Into<u64>>) -> u64 {
    word.map_or(u64::MAX, Into::into)
}

fn describe(mind: &Mind, context: &Context, put: &mut impl FnMut(&[u64])) {
    // The masks only save work, and the subject has been hashed with all of its tags.
    let Mind { due, near, records, choices, .. } = mind;
    let Extras { tag_standings, lacked_tags, clocks, triggered, draws, said, tallies, indices: _, arrivals_seen: _ } =
        mind.extras();
    let (plan, id) = (context.plan, |id: Option<Id>| optional(id.map(|id| id.0)));
    put(&[*due, optional(mind.archetype().map(ArchetypeIndex::raw)), near.len() as u64, tag_standings.len() as u64]);
    for &Record { memory, stimulus, subject, event, amount, repeats, written, offset, count, spacing } in
        records.iter().filter(|it| !it.is_blank())
    {
        put(&[
            plan.memories[memory].sum.place.into(),
            optional(stimulus.map(NodeIndex::raw)),
            id(subject),
            float(amount),
        ]);
        put(&[repeats.into(), written, offset.to_bits(), count.to_bits(), spacing.to_bits()]);
        context.event(event).into_iter().for_each(|event| put(&[event.id, event.known_to.len() as u64]));
    }
    for ChoiceState { held, since: Moment { tick, early }, latest, ended } in choices.iter() {
        let (latest, count) = latest.unzip();
        for aim in [*held, latest] {
            put(&[optional(aim.map(|aim| aim.option)), id(aim.and_then(|aim| aim.subject))]);
        }
        held.iter().filter(|aim| aim.record != 0).for_each(|aim| put(&[aim.record]));
        put(&[*tick, float(*early), count.map_or(0, u64::from)]);
        ended.iter().for_each(|(option, end)| put(&[(*option).into(), end.tick, float(end.early)]));
    }
    for Neighbor { id, nearness, tags: _, key: _, row: _ } in near.iter() {
        put(&[id.0, float(*nearness)]);
    }
    let place = |sentiment: SentimentIndex| plan.sentiments[sentiment].sum.place.into();
    for ((sentiment, tag), standing) in tag_standings {
        put(&[place(*sentiment), tag.0, float(*standing)]);
    }
    lacked_tags.iter().for_each(|tag| put(&[tag.0]));
    triggered.iter().for_each(|(stimulus, subject)| put(&[stimulus.raw().into(), subject.0]));
    for (index, clock) in clocks.iter().enumerate().filter(|(_, clock)| !clock.is_new()) {
        put(&[index as u64, clock.reading.to_bits(), clock.since, float(clock.pace)]);
    }
    said.iter().for_each(|said| put(&[said.node.raw(), said.state, said.line, said.count].map(u64::from)));
    for RunningSum { relation, parts: SumParts { level, drift, fading, count }, date } in tallies {
        put(&[plan.sum(*relation).place.into()]);
        put(&[level, drift, fading, count, date].map(|number| number.to_bits()));
    }
    if *draws > 0 {
        put(&[*draws]);
    }
    for entry in mind.entries(context).filter(|entry| !entry.is_spent(context)) {
        let FeelingEntry { subject, sentiment, tags, standing, learned: _, age: _ } = entry;
        put(&[
            subject.0,
            place(sentiment),
            hash_of(tags, context),
            optional(standing.map(float)),
            entry.learned_now(context).to_bits(),
        ]);
    }
}
