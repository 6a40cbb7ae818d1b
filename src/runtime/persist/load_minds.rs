//! Rebuilds the part of a saved character that is not in columns, so that it reads as it did when it was saved.

use super::{
    changed_rules::Bearers,
    load_columns::{Loader, sane},
    migration::Changed,
    stored::{Sort, StoredAim, StoredChoiceState, StoredFeeling, StoredMind, StoredMoment, StoredRecord, StoredRules},
};
use crate::{
    Id,
    compile::plan::Tag,
    runtime::{
        choices::{
            picks::{Aim, ChoiceState},
            turns::Moment,
        },
        relations::memory_fading::{Fading, Record},
        storage::{
            mind::{FeelingEntry, Mind, sentiment_bit},
            roster::{Key, Subject},
        },
        tick::clock::Tick,
    },
};
use slotmap::SlotMap;

/// Far more records, and seconds, than a run can have.
const MOST: f64 = (1_u64 << 50) as f64;

impl Loader<'_> {
    /// Everything but who is near.
    pub fn mind(&mut self, stored: &StoredMind, key: Key, spare: Option<Mind>) -> Mind {
        let (plan, archetype) = (self.context.plan, self.matching.archetype(stored.archetype));
        let mut mind = Mind::new(Id(stored.id), key, archetype, plan.choices.len(), self.context.now);
        if let Some(Mind { mut near, mut feelings, .. }) = spare {
            near.clear();
            feelings.clear();
            (mind.near, mind.feelings) = (near, feelings);
        }
        mind.feelings.reserve_exact(stored.feelings.len());
        mind.feelings.extend(stored.feelings.iter().filter_map(|entry| self.entry(entry)));
        mind.feelings.sort_by_key(|entry| (entry.subject, entry.sentiment));
        mind.feelings.dedup_by_key(|entry| (entry.subject, entry.sentiment));
        for (node, tag, standing) in &stored.tag_standings {
            let Some(position) = self.matching.node(*node, Sort::Sentiment) else { continue };
            let standing = self.sanitize(position, *standing);
            mind.set_tag_standing(plan.nodes[position as usize].index, Tag(*tag), Some(standing));
        }
        mind.records.reserve_exact(stored.records.len());
        stored.records.iter().for_each(|record| self.add_record(record, &mut mind.records));
        for choices in &stored.choices {
            if let Some(position) = self.matching.node(choices.node, Sort::Choice) {
                let index = plan.nodes[position as usize].index as usize;
                mind.choices[index] = self.choices(choices, plan.choices[index].options.len() as u32);
                if choices.held.is_some() && mind.choices[index].held.is_none() {
                    self.give_up(&mut mind, index);
                }
            }
        }
        if self.matching.exact {
            mind.felt = stored.felt;
            mind.due = stored.due_in.map_or(u64::MAX, |ticks| self.context.now.saturating_add(ticks));
        } else {
            let shared = archetype.iter().flat_map(|index| &plan.archetypes[*index as usize].standings);
            let own = mind
                .feelings
                .iter()
                .map(|entry| entry.sentiment)
                .chain(mind.records.iter().map(|record| record.memory));
            mind.felt |=
                shared.map(|((index, _), _)| *index).chain(own).fold(0, |felt, index| felt | sentiment_bit(index));
        }
        mind
    }

    /// Ends a pick now. The game is told once the character is in the world.
    pub fn give_up(&mut self, mind: &mut Mind, choice: usize) {
        let choices = &mut mind.choices[choice];
        (choices.held, choices.since) = (None, Moment { tick: self.context.now, early: 0.0 });
        self.given_up.push((mind.key, choice));
    }

    fn entry(&mut self, stored: &StoredFeeling) -> Option<FeelingEntry> {
        let (position, context) = (self.matching.node(stored.node, Sort::Sentiment)?, self.context);
        let mut entry = FeelingEntry {
            subject: Id(stored.subject),
            sentiment: context.plan.nodes[position as usize].index,
            tags: self.tag_sets[stored.tags as usize],
            standing: stored.standing.map(|standing| self.sanitize(position, standing)),
            learned: if sane(stored.learned as f32) == 0.0 { 0.0 } else { stored.learned },
            written: self.tick_at(stored.age),
        };
        if let Some(old) = self.matching.old_rules[entry.sentiment as usize] {
            // It is dated no earlier than its new hold allows, so that the new decay starts from what it is now.
            let age = stored.age as f64 * self.state.tick_seconds;
            let held = age.min(context.plan.sentiments[entry.sentiment as usize].hold_seconds);
            entry.learned = old.learned_after(entry.learned, age);
            entry.written = context.now.wrapping_sub((held / context.tape.seconds + 1e-9).min(MOST) as u64);
        }
        if let Some(tags) = self.retagged.get(&entry.subject) {
            entry.tags = *tags;
        }
        Some(entry)
    }

    fn add_record(&self, stored: &StoredRecord, records: &mut Vec<Record>) {
        let (context, Some(position)) = (&self.context, self.matching.node(stored.node, Sort::Memory)) else { return };
        let index = context.plan.nodes[position as usize].index;
        let stimulus = stored.stimulus.and_then(|stimulus| self.matching.node(stimulus, Sort::Stimulus));
        let mut record =
            Record::new(index, stimulus, stored.subject.map(Id), sane(stored.amount), self.tick_at(stored.age));
        record.repeats = stored.repeats;
        if let Some(run) = stored.run.filter(|run| run.offset.abs() < MOST && (0.0..MOST).contains(&run.spacing)) {
            (record.offset, record.spacing) = (run.offset, run.spacing);
            record.count = (run.count as f64).clamp(1.0, MOST);
        }
        let Some(old) = self.matching.old_rules[index as usize] else { return records.push(record) };
        // Its age was rounded to the new ticks.
        record.offset +=
            stored.age as f64 * self.state.tick_seconds - context.age(record.written) as f64 * context.tape.seconds;
        let plan = &context.plan.sentiments[index as usize];
        let (new, rules) = (Fading::of(plan.memory.as_ref().expect("it is a Memory")), StoredRules::of(plan));
        if (old.hold, old.decay) == (rules.hold, rules.decay) {
            records.push(record);
        } else {
            let parts = record.refitted(old.fading(), new, context);
            records.extend(parts.map(|part| Record { amount: sane(part.amount), ..part }));
        }
    }

    fn moment(&self, (age, early): StoredMoment) -> Moment {
        let (early, tick) =
            (if (0.0..=2.0).contains(&early) { early } else { 0.0 }, Tick::seconds(self.context.tape.seconds));
        if tick.as_seconds() == self.state.tick_seconds {
            return Moment { tick: self.tick_at(age), early };
        }
        let ago = tick.span((age as f64 + f64::from(early)) * self.state.tick_seconds).min(MOST);
        Moment { tick: self.context.now.wrapping_sub(ago as u64), early: ago.fract() as f32 }
    }

    fn choices(&self, stored: &StoredChoiceState, options: u32) -> ChoiceState {
        let option = |state| self.matching.state(stored.node, state).filter(|option| *option < options);
        let aim = |(state, subject): StoredAim| Some(Aim { option: option(state)?, subject: subject.map(Id) });
        let ended = stored.ended.iter().filter_map(|(state, end)| Some((option(*state)?, self.moment(*end))));
        let mut ended: Vec<_> = ended.collect();
        ended.sort_by_key(|(option, _)| *option);
        ChoiceState {
            held: stored.held.and_then(aim),
            since: self.moment(stored.since),
            latest: stored.latest.and_then(|(latest, count)| Some((aim(latest)?, count))),
            ended,
        }
    }

    /// Fits a mind's feelings to a new `per` or range. It must have its neighbours.
    pub fn refile(&mut self, mind: &mut Mind, subjects: &SlotMap<Key, Subject>) {
        let context = self.context;
        for (plan, sentiment) in context.plan.sentiments.iter().zip(0..).filter(|(plan, _)| plan.memory.is_none()) {
            let Some(old) = self.matching.old_rules[sentiment as usize] else { continue };
            if old.range != [plan.limits.low, plan.limits.high] {
                self.clamped[plan.node as usize] += mind.fit_feelings(sentiment, old.range, &context);
            }
            if old.per_tags != plan.per_tags
                && mind.feelings.iter().any(|it| it.sentiment == sentiment && it.learned != 0.0)
            {
                if plan.per_tags {
                    mind.pool_lessons(sentiment, &context);
                } else {
                    mind.share_out_lessons(
                        sentiment,
                        self.bearers.get_or_insert_with(|| Bearers::of(subjects.values())),
                        &context,
                    );
                }
                self.report(Changed::Per, plan.node);
            }
        }
    }
}
