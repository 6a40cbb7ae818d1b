//! Rebuilds the part of a saved character that is not in columns, so that it reads as it did when it was saved.

use super::{Changed, Loader, TagHolders, harmless};
use crate::{
    Id,
    compile::{ChoiceIndex, Limits, NodeIndex, NodePlan, Relation, Tag, TriggerTest},
    limits,
    runtime::{
        Aim, Cell, ChoiceState, Fading, Mind, Moment, PacedClock, Record, RunningSum, Said, StandingTarget, SubjectRef,
        SumParts, Tick,
        stored::{
            Sort, StoredAim, StoredChoiceState, StoredClock, StoredExtras, StoredFeeling, StoredMind, StoredMoment,
            StoredRecord, StoredRules, StoredTally,
        },
    },
};

const MATCHED: &str = "a node inherits only from its own sort";
/// Far more records, and seconds, than a run can have.
const MOST: f64 = (1_u64 << 50) as f64;

impl StoredClock {
    fn is_sound(&self) -> bool {
        (0.0..MOST * f64::from(limits::PACE)).contains(&self.reading)
            && (0.0..=limits::PACE).contains(&self.pace)
            && (self.age as f64) < MOST
    }
}

impl StoredMind {
    /// The reading of a saved node's clock, in the saved ticks.
    fn reading(&self, node: u32) -> f64 {
        let clock =
            self.extras.iter().flat_map(|extras| &extras.clocks).find(|clock| clock.node == node && clock.is_sound());
        clock.map_or(0.0, |clock| clock.reading + f64::from(clock.pace) * clock.age as f64)
    }
}

impl Loader<'_> {
    /// Fills in a new mind, which has its neighbours already.
    pub fn fill_mind(&mut self, stored: &StoredMind, mind: &mut Mind) {
        let (plan, mut cells) = (self.context.plan, std::mem::take(&mut self.cells));
        mind.set_archetype(self.matching.archetype(stored.archetype));
        stored.extras.iter().for_each(|extras| self.fill_extras(extras, mind));
        cells.clear();
        cells.extend(stored.feelings.iter().filter_map(|feeling| self.cell(feeling, stored, mind)));
        mind.feelings.refill(&mut cells);
        mind.link_neighbors();
        self.cells = cells;
        mind.records.reserve_exact(stored.records.len());
        stored.records.iter().for_each(|record| self.add_record(record, stored, mind));
        mind.records.sort_by_key(|record| record.memory);
        for state in &stored.choices {
            if let Some(position) = self.matching.node(state.node, Sort::Choice) {
                let index = plan.nodes[position].choice().expect(MATCHED);
                mind.choices[index] = self.choice_state(state, plan.choices[index].options.len() as u32);
                if state.held.is_some() && mind.choices[index].held.is_none() {
                    self.give_up(mind, index);
                }
            }
        }
        if self.matching.exact {
            mind.felt = stored.felt;
            mind.due = stored.due_in.map_or(u64::MAX, |ticks| self.context.now.saturating_add(ticks));
            stored.extras.iter().flat_map(|extras| &extras.tallies).for_each(|tally| self.add_tally(tally, mind));
        } else {
            let feelings = mind.feelings.all_cells().map(|(_, cell)| &plan.sentiments[cell.sentiment].sum);
            let sums = feelings.chain(mind.records.iter().map(|record| &plan.memories[record.memory].sum));
            mind.felt = sums.fold(mind.sentiments_with_tag_standings(plan), |felt, sum| felt | sum.bit());
        }
    }

    fn add_tally(&self, stored: &StoredTally, mind: &mut Mind) {
        let (&StoredTally { node, level, drift, fading, count, age }, plan) = (stored, self.context.plan);
        let is_sound = [level, drift, fading, count, age].iter().all(|number| number.abs() < 1e100);
        if let Some(relation) = plan.nodes.raw.get(node as usize).and_then(NodePlan::relation).filter(|_| is_sound) {
            let date = if plan.sum(relation).clock.is_some() { 0.0 } else { self.context.now as f64 } - age;
            mind.extras_mut().tallies.push(RunningSum {
                relation,
                parts: SumParts { level, drift, fading, count },
                date,
            });
        }
    }

    fn fill_extras(&mut self, stored: &StoredExtras, mind: &mut Mind) {
        let plan = self.context.plan;
        for (node, tag, standing) in &stored.tag_standings {
            let Some(position) = self.matching.node(*node, Sort::Sentiment) else { continue };
            let (sentiment, standing) =
                (plan.nodes[position].sentiment().expect(MATCHED), self.standing(position, *standing));
            mind.set_standing(sentiment, StandingTarget::Tag(Tag(*tag)), Some(standing), &self.context);
        }
        for clock in stored.clocks.iter().filter(|clock| clock.is_sound()) {
            let heir =
                [Sort::Sentiment, Sort::Memory].into_iter().find_map(|sort| self.matching.node(clock.node, sort));
            // Under other rules what it dates is dated anew, by a new clock.
            let kept = heir.filter(|heir| self.matching.old_rules[*heir].is_none());
            if let Some(index) = kept.and_then(|heir| plan.sum(plan.nodes[heir].relation()?).clock) {
                *mind.clock_mut(index) =
                    PacedClock { reading: clock.reading, since: self.tick_at(clock.age), pace: clock.pace };
            }
        }
        let triggered = stored.triggered.iter();
        let triggered = triggered.filter_map(|(node, id)| Some((self.matching.node(*node, Sort::Stimulus)?, Id(*id))));
        let has_subjects =
            |node| plan.triggers.iter().any(|it| it.node == node && matches!(it.test, TriggerTest::Among(..)));
        let extras = mind.extras_mut();
        extras.triggered = triggered.filter(|(node, _)| has_subjects(*node)).collect();
        extras.triggered.sort_unstable();
        extras.lacked_tags = stored.lacked_tags.iter().copied().map(Tag).collect();
        let said = stored.said.iter().filter_map(|&(node, state, line, count)| {
            let heir = [Sort::Label, Sort::Choice].into_iter().find_map(|sort| self.matching.node(node, sort))?;
            Some(Said { node: heir, state: self.matching.state(node, state)?, line, count })
        });
        extras.said = said.collect();
        extras.said.sort_unstable();
        extras.draws = stored.draws.min(MOST as u64);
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

    fn cell(&mut self, stored: &StoredFeeling, saved: &StoredMind, mind: &Mind) -> Option<(SubjectRef, Cell)> {
        let (position, context) = (self.matching.node(stored.node, Sort::Sentiment)?, self.context);
        let (sentiment, id) = (context.plan.nodes[position].sentiment()?, Id(stored.subject));
        let (plan, standing) =
            (&context.plan.sentiments[sentiment], stored.standing.map(|it| self.standing(position, it)));
        let learned = if harmless(stored.learned as f32) == 0.0 { 0.0 } else { stored.learned };
        let age = if stored.age.is_finite() { stored.age } else { 0.0 };
        let cell = match self.matching.old_rules[position] {
            None if plan.sum.clock.is_some() => Cell::new(sentiment, standing, learned, 0.0 - age),
            None => Cell::new(sentiment, standing, learned, context.now as f64 - age.max(0.0)),
            // It is dated no earlier than its new hold allows, so that the new decay starts from what it is now.
            Some(old) => {
                let age = (age + if old.is_paced { saved.reading(stored.node) } else { 0.0 }).max(0.0)
                    * self.state.tick_seconds;
                let held = (age.min(plan.hold_seconds) / context.tape.seconds + 1e-9).min(MOST).floor();
                Cell::new(sentiment, standing, old.learned_after(learned, age), mind.date(&plan.sum, &context) - held)
            }
        };
        let present = if self.keeps_tags { None } else { context.roster.find(id) };
        Some((present.map_or(SubjectRef { id, tags: self.tag_sets[stored.tags as usize] }, |it| it.reference()), cell))
    }

    fn add_record(&self, stored: &StoredRecord, saved: &StoredMind, mind: &mut Mind) {
        let (context, Some(position)) = (&self.context, self.matching.node(stored.node, Sort::Memory)) else { return };
        let index = context.plan.nodes[position].memory().expect(MATCHED);
        let stimulus = stored.stimulus.and_then(|stimulus| self.matching.node(stimulus, Sort::Stimulus));
        let (time, records) = (mind.time_of(index, context), &mut mind.records);
        let mut record = Record::new(index, stimulus, stored.subject.map(Id), harmless(stored.amount), time);
        record.event = context.roster.history.slot_of(stored.event);
        (record.repeats, record.written, record.offset) = (stored.repeats, self.tick_at(stored.age), 0.0);
        if let Some(run) = stored.run.filter(|run| run.offset.abs() < MOST && (0.0..MOST).contains(&run.spacing)) {
            (record.offset, record.spacing) = (run.offset, run.spacing);
            record.count = (run.count as f64).clamp(1.0, MOST);
        }
        let Some(old) = self.matching.old_rules[position] else { return records.push(record) };
        // Its age was rounded to the new ticks, or is counted by another clock.
        let before =
            if old.is_paced { saved.reading(stored.node) } else { stored.age as f64 } * self.state.tick_seconds;
        record.offset += before - time.paced.unwrap_or_else(|| time.since(record.written));
        let (new, rules) =
            (Fading::of(&context.plan.memories[index].fields), StoredRules::of(context.plan, Relation::Memory(index)));
        if (old.hold, old.decay) == (rules.hold, rules.decay) {
            records.push(record);
        } else {
            let parts = record.refitted(old.fading(), new, time);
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
        let aim =
            |(state, subject): StoredAim| Some(Aim { option: option(state)?, subject: subject.map(Id), record: 0 });
        let ended = stored.ended.iter().filter_map(|(state, end)| Some((option(*state)?, self.moment(*end))));
        let mut ended: Vec<_> = ended.collect();
        ended.sort_by_key(|(option, _)| *option);
        ChoiceState {
            held: stored.held.and_then(aim).map(|aim| Aim { record: stored.record, ..aim }),
            since: self.moment(stored.since),
            latest: stored.latest.and_then(|(latest, count)| Some((aim(latest)?, count))),
            ended,
        }
    }

    /// Fits a mind's feelings to a new `per` or range. It must have its neighbours.
    pub fn refile(&mut self, mind: &mut Mind) {
        let context = self.context;
        for (sentiment, plan) in context.plan.sentiments.iter_enumerated() {
            let Some(old) = self.matching.old_rules[plan.sum.node] else { continue };
            if old.range != [plan.sum.limits.low, plan.sum.limits.high] {
                self.clamped[plan.sum.node] += mind.fit_feelings(sentiment, &old, &context);
            }
            if old.per_tags != plan.per_tags
                && mind.feelings.all_cells().any(|(_, it)| it.sentiment == sentiment && it.learned != 0.0)
            {
                if plan.per_tags {
                    mind.pool_lessons(sentiment, &context);
                } else {
                    let holders = self.holders.get_or_insert_with(|| TagHolders::of(context.roster.subjects.values()));
                    mind.share_out_lessons(sentiment, holders, &context);
                }
                self.report(Changed::Per, plan.sum.node);
            }
        }
    }
}
