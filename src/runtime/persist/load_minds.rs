//! Rebuilds the part of a saved character that is not in columns, so that it reads as it did when it was saved.

use super::{Changed, Loader, TagHolders, harmless};
use crate::{
    Id,
    compile::{ChoiceIndex, Limits, NodeIndex, Relation, Tag},
    runtime::{
        Aim, ChoiceState, Fading, FeelingEntry, Key, Mind, Moment, Record, StandingTarget, Subject, Tick,
        stored::{
            Sort, StoredAim, StoredChoiceState, StoredFeeling, StoredMind, StoredMoment, StoredRecord, StoredRules,
        },
    },
};
use slotmap::SlotMap;

const MATCHED: &str = "a node inherits only from its own sort";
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
            let (sentiment, standing) =
                (plan.nodes[position].sentiment().expect(MATCHED), self.standing(position, *standing));
            mind.set_standing(sentiment, StandingTarget::Tag(Tag(*tag)), Some(standing), &self.context);
        }
        mind.records.reserve_exact(stored.records.len());
        stored.records.iter().for_each(|record| self.add_record(record, &mut mind.records));
        for state in &stored.choices {
            if let Some(position) = self.matching.node(state.node, Sort::Choice) {
                let index = plan.nodes[position].choice().expect(MATCHED);
                mind.choices[index] = self.choice_state(state, plan.choices[index].options.len() as u32);
                if state.held.is_some() && mind.choices[index].held.is_none() {
                    self.give_up(&mut mind, index);
                }
            }
        }
        if self.matching.exact {
            mind.felt = stored.felt;
            mind.due = stored.due_in.map_or(u64::MAX, |ticks| self.context.now.saturating_add(ticks));
        } else {
            let feelings = mind.feelings.iter().map(|entry| &plan.sentiments[entry.sentiment].sum);
            let sums = feelings.chain(mind.records.iter().map(|record| &plan.memories[record.memory].sum));
            mind.felt = sums.fold(mind.sentiments_with_tag_standings(plan), |felt, sum| felt | sum.bit());
        }
        mind
    }

    /// Ends a pick now. The game is told once the character is in the world.
    pub fn give_up(&mut self, mind: &mut Mind, choice: ChoiceIndex) {
        let state = &mut mind.choices[choice];
        (state.held, state.since) = (None, Moment { tick: self.context.now, early: 0.0 });
        self.given_up.push((mind.key, choice));
    }

    /// Under a new range it is clamped later, together with the feelings that rest on it.
    fn standing(&mut self, node: NodeIndex, saved: f32) -> f32 {
        let limits = self.context.plan.nodes[node].limits;
        match self.matching.old_rules[node] {
            Some(old) if old.range != [limits.low, limits.high] => Limits::WIDEST.sanitize(saved),
            _ => self.sanitize(node, saved),
        }
    }

    fn entry(&mut self, stored: &StoredFeeling) -> Option<FeelingEntry> {
        let (position, context) = (self.matching.node(stored.node, Sort::Sentiment)?, self.context);
        let mut entry = FeelingEntry {
            subject: Id(stored.subject),
            sentiment: context.plan.nodes[position].sentiment()?,
            tags: self.tag_sets[stored.tags as usize],
            standing: stored.standing.map(|standing| self.standing(position, standing)),
            learned: if harmless(stored.learned as f32) == 0.0 { 0.0 } else { stored.learned },
            written: self.tick_at(stored.age),
        };
        if let Some(old) = self.matching.old_rules[position] {
            // It is dated no earlier than its new hold allows, so that the new decay starts from what it is now.
            let age = stored.age as f64 * self.state.tick_seconds;
            let held = age.min(context.plan.sentiments[entry.sentiment].hold_seconds);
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
        let index = context.plan.nodes[position].memory().expect(MATCHED);
        let stimulus = stored.stimulus.and_then(|stimulus| self.matching.node(stimulus, Sort::Stimulus));
        let mut record =
            Record::new(index, stimulus, stored.subject.map(Id), harmless(stored.amount), self.tick_at(stored.age));
        record.repeats = stored.repeats;
        if let Some(run) = stored.run.filter(|run| run.offset.abs() < MOST && (0.0..MOST).contains(&run.spacing)) {
            (record.offset, record.spacing) = (run.offset, run.spacing);
            record.count = (run.count as f64).clamp(1.0, MOST);
        }
        let Some(old) = self.matching.old_rules[position] else { return records.push(record) };
        // Its age was rounded to the new ticks.
        record.offset +=
            stored.age as f64 * self.state.tick_seconds - context.age(record.written) as f64 * context.tape.seconds;
        let (new, rules) =
            (Fading::of(&context.plan.memories[index].fields), StoredRules::of(context.plan, Relation::Memory(index)));
        if (old.hold, old.decay) == (rules.hold, rules.decay) {
            records.push(record);
        } else {
            let parts = record.refitted(old.fading(), new, context);
            records.extend(parts.map(|part| Record { amount: harmless(part.amount), ..part }));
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

    fn choice_state(&self, stored: &StoredChoiceState, options: u32) -> ChoiceState {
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
        for (sentiment, plan) in context.plan.sentiments.iter_enumerated() {
            let Some(old) = self.matching.old_rules[plan.sum.node] else { continue };
            if old.range != [plan.sum.limits.low, plan.sum.limits.high] {
                self.clamped[plan.sum.node] += mind.fit_feelings(sentiment, &old, &context);
            }
            if old.per_tags != plan.per_tags
                && mind.feelings.iter().any(|it| it.sentiment == sentiment && it.learned != 0.0)
            {
                if plan.per_tags {
                    mind.pool_lessons(sentiment, &context);
                } else {
                    let holders = self.holders.get_or_insert_with(|| TagHolders::of(subjects.values()));
                    mind.share_out_lessons(sentiment, holders, &context);
                }
                self.report(Changed::Per, plan.sum.node);
            }
        }
    }
}
