//! Rebuilds the part of a saved character that is not in columns, so that it reads as it did when it was saved.

use super::{
    migration::Changed,
    revival::{Revival, sane},
    rules::Bearers,
    stored::{Sort, StoredAim, StoredChoosing, StoredMind, StoredMoment, StoredRecord, StoredRules, StoredTie},
};
use crate::{
    Id,
    compile::plan::Tag,
    runtime::{
        choices::{
            picks::{Aim, Choosing},
            turns::Moment,
        },
        relations::records::{Fading, Record},
        storage::{
            mind::{Mind, Tie, sentiment_bit},
            roster::{Key, Subject},
        },
        tick::clock::Tick,
    },
};
use slotmap::SlotMap;

/// Far more records, and seconds, than a run can have.
const MOST: f64 = (1_u64 << 50) as f64;

impl Revival<'_> {
    /// Everything but who is near.
    pub fn mind(&mut self, stored: &StoredMind, key: Key, spare: Option<Mind>) -> Mind {
        let (plan, archetype) = (self.setting.plan, self.matching.archetype(stored.archetype));
        let mut mind = Mind::new(Id(stored.id), key, archetype, plan.choices.len(), self.setting.now);
        if let Some(Mind { mut near, mut ties, .. }) = spare {
            near.clear();
            ties.clear();
            (mind.near, mind.ties) = (near, ties);
        }
        mind.ties.reserve_exact(stored.ties.len());
        mind.ties.extend(stored.ties.iter().filter_map(|tie| self.tie(tie)));
        mind.ties.sort_by_key(|tie| (tie.subject, tie.sentiment));
        mind.ties.dedup_by_key(|tie| (tie.subject, tie.sentiment));
        for (node, tag, standing) in &stored.tag_standings {
            let Some(position) = self.matching.node(*node, Sort::Sentiment) else { continue };
            let standing = self.admit(position, *standing);
            mind.set_tag_standing(plan.nodes[position as usize].index, Tag(*tag), Some(standing));
        }
        mind.records.reserve_exact(stored.records.len());
        stored.records.iter().for_each(|record| self.add_record(record, &mut mind.records));
        for choosing in &stored.choosing {
            if let Some(position) = self.matching.node(choosing.node, Sort::Choice) {
                let index = plan.nodes[position as usize].index as usize;
                mind.choosing[index] = self.choosing(choosing, plan.choices[index].options.len() as u32);
                if choosing.held.is_some() && mind.choosing[index].held.is_none() {
                    self.give_up(&mut mind, index);
                }
            }
        }
        if self.matching.exact {
            mind.felt = stored.felt;
            mind.due = stored.due_in.map_or(u64::MAX, |ticks| self.setting.now.saturating_add(ticks));
        } else {
            let shared = archetype.iter().flat_map(|index| &plan.archetypes[*index as usize].standings);
            let own = mind.ties.iter().map(|tie| tie.sentiment).chain(mind.records.iter().map(|record| record.memory));
            mind.felt |=
                shared.map(|((index, _), _)| *index).chain(own).fold(0, |felt, index| felt | sentiment_bit(index));
        }
        mind
    }

    /// Ends a pick now. The game is told once the character is in the world.
    pub fn give_up(&mut self, mind: &mut Mind, choice: usize) {
        let choosing = &mut mind.choosing[choice];
        (choosing.held, choosing.since) = (None, Moment { tick: self.setting.now, early: 0.0 });
        self.given_up.push((mind.key, choice));
    }

    fn tie(&mut self, stored: &StoredTie) -> Option<Tie> {
        let (position, setting) = (self.matching.node(stored.node, Sort::Sentiment)?, self.setting);
        let mut tie = Tie {
            subject: Id(stored.subject),
            sentiment: setting.plan.nodes[position as usize].index,
            tags: self.tag_sets[stored.tags as usize],
            standing: stored.standing.map(|standing| self.admit(position, standing)),
            learned: if sane(stored.learned as f32) == 0.0 { 0.0 } else { stored.learned },
            written: self.tick_at(stored.age),
        };
        if let Some(old) = self.matching.old_rules[tie.sentiment as usize] {
            // It is dated no earlier than its new hold allows, so that the new decay starts from what it is now.
            let age = stored.age as f64 * self.state.tick_seconds;
            let held = age.min(setting.plan.sentiments[tie.sentiment as usize].hold_seconds);
            tie.learned = old.learned_after(tie.learned, age);
            tie.written = setting.now.wrapping_sub((held / setting.tape.seconds + 1e-9).min(MOST) as u64);
        }
        if let Some(tags) = self.retagged.get(&tie.subject) {
            tie.tags = *tags;
        }
        Some(tie)
    }

    fn add_record(&self, stored: &StoredRecord, records: &mut Vec<Record>) {
        let (setting, Some(position)) = (&self.setting, self.matching.node(stored.node, Sort::Memory)) else { return };
        let index = setting.plan.nodes[position as usize].index;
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
            stored.age as f64 * self.state.tick_seconds - setting.age(record.written) as f64 * setting.tape.seconds;
        let plan = &setting.plan.sentiments[index as usize];
        let (new, rules) = (Fading::of(plan.memory.as_ref().expect("it is a Memory")), StoredRules::of(plan));
        if (old.hold, old.decay) == (rules.hold, rules.decay) {
            records.push(record);
        } else {
            let parts = record.refitted(old.fading(), new, setting);
            records.extend(parts.map(|part| Record { amount: sane(part.amount), ..part }));
        }
    }

    fn moment(&self, (age, early): StoredMoment) -> Moment {
        let (early, tick) =
            (if (0.0..=2.0).contains(&early) { early } else { 0.0 }, Tick::seconds(self.setting.tape.seconds));
        if tick.as_seconds() == self.state.tick_seconds {
            return Moment { tick: self.tick_at(age), early };
        }
        let ago = tick.span((age as f64 + f64::from(early)) * self.state.tick_seconds).min(MOST);
        Moment { tick: self.setting.now.wrapping_sub(ago as u64), early: ago.fract() as f32 }
    }

    fn choosing(&self, stored: &StoredChoosing, options: u32) -> Choosing {
        let option = |state| self.matching.state(stored.node, state).filter(|option| *option < options);
        let aim = |(state, subject): StoredAim| Some(Aim { option: option(state)?, subject: subject.map(Id) });
        let ended = stored.ended.iter().filter_map(|(state, end)| Some((option(*state)?, self.moment(*end))));
        let mut ended: Vec<_> = ended.collect();
        ended.sort_by_key(|(option, _)| *option);
        Choosing {
            held: stored.held.and_then(aim),
            since: self.moment(stored.since),
            latest: stored.latest.and_then(|(latest, count)| Some((aim(latest)?, count))),
            ended,
        }
    }

    /// Fits a mind's feelings to a new `per` or range. It must have its neighbours.
    pub fn refile(&mut self, mind: &mut Mind, subjects: &SlotMap<Key, Subject>) {
        let setting = self.setting;
        for (plan, sentiment) in setting.plan.sentiments.iter().zip(0..).filter(|(plan, _)| plan.memory.is_none()) {
            let Some(old) = self.matching.old_rules[sentiment as usize] else { continue };
            if old.range != [plan.limits.low, plan.limits.high] {
                self.clamped[plan.node as usize] += mind.fit_feelings(sentiment, old.range, &setting);
            }
            if old.per_tags != plan.per_tags
                && mind.ties.iter().any(|it| it.sentiment == sentiment && it.learned != 0.0)
            {
                if plan.per_tags {
                    mind.pool_lessons(sentiment, &setting);
                } else {
                    mind.share_out_lessons(
                        sentiment,
                        self.bearers.get_or_insert_with(|| Bearers::of(subjects.values())),
                        &setting,
                    );
                }
                self.report(Changed::Per, plan.node);
            }
        }
    }
}
