//! A copy of a character that can be put at a later time on trial, and put back.

use super::flow::{Flow, FlowKind};
use crate::{
    Id,
    compile::{Derivation, DynamicIndex, Level, Limits, MemoryPlan, Relation, SentimentIndex, Slot, SumPlan},
    graph::Decay,
    limits::PACE,
    runtime::{
        Context, Crowd, Environment, Fading, FeelingPush, Forces, PacedClock, Population, Record, Refresh, Rows,
        Samples, Scratch, Timer,
    },
};
use index_vec::IndexVec;
use rustc_hash::FxHasher;
use std::hash::Hash;

/// A character at one tick, in numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub now: u64,
    /// Those of the flows, the sums of the Sentiments and Memories, and then the columns that read subjects.
    pub values: Vec<f64>,
    /// By flow.
    pub forces: Vec<Forces>,
    /// One for each flow that is a feeling, with the range that its Rest edges leave it.
    pushes: Vec<FeelingPush>,
}

/// What a trial changes, other than the flows.
#[derive(Default)]
struct Checkpoint {
    feelings: Rows,
    records: Vec<Record>,
    clocks: Vec<PacedClock>,
    /// In ticks.
    holds: IndexVec<DynamicIndex, f64>,
    /// By Label: its cell, and the ticks that are left of its dwell.
    labels: Vec<(f32, f64)>,
    crowded: Vec<SentimentIndex>,
}

pub(super) struct Absentee<'a> {
    pub env: &'a Environment,
    pub population: &'a Population,
    pub crowd: &'a mut Crowd,
    pub row: usize,
    /// The dynamic nodes first, then the clocks, and then what each steady push moves, in the plan's order.
    pub flows: Vec<Flow>,
    pub scratch: Scratch,
    has_pushed_feelings: bool,
    checkpoint: Checkpoint,
}

impl<'a> Absentee<'a> {
    pub fn new(env: &'a Environment, population: &'a Population, crowd: &'a mut Crowd, row: usize, now: u64) -> Self {
        let (context, mut scratch) = (env.context(&population.roster).at(now), Scratch::default());
        if context.roster.has_news {
            crowd.character(row).refresh(Refresh::Write(context.plan.subject_changes), &context, &mut scratch);
        }
        let levels = context.plan.dynamics.iter_enumerated();
        let mut flows: Vec<Flow> = levels
            .map(|(at, node)| Flow { kind: FlowKind::Level(at), decay: node.decay, limits: node.limits })
            .collect();
        for ((relation, _), clock) in context.plan.paced.iter().zip(0..) {
            let is_pushed = context.plan.steady_pushes.iter().any(|steady| steady.into == *relation);
            let kind = FlowKind::Clock { clock, is_sampled: is_pushed && matches!(relation, Relation::Memory(_)) };
            flows.push(Flow { kind, decay: Decay::Never, limits: Limits::WIDEST });
        }
        for steady in &context.plan.steady_pushes {
            let limits = context.plan.sum(steady.into).limits;
            match steady.into {
                Relation::Memory(memory) => {
                    let life = Fading::of(&context.plan.memories[memory].fields).life();
                    flows.push(Flow { kind: FlowKind::Records { memory, life }, decay: Decay::Never, limits });
                }
                Relation::Sentiment(index) => {
                    crowd.character(row).gather_feeling_pushes(steady, index, &context, &mut scratch);
                    let kinds = scratch.feeling_pushes.iter().map(|push| FlowKind::Feeling(index, *push));
                    flows.extend(kinds.map(|kind| Flow { kind, decay: context.plan.sentiments[index].decay, limits }));
                }
            }
        }
        let has_pushed_feelings = flows.iter().any(|flow| matches!(flow.kind, FlowKind::Feeling(..)));
        Self { env, population, crowd, row, flows, scratch, has_pushed_feelings, checkpoint: Checkpoint::default() }
    }

    pub fn context_at(&self, now: u64) -> Context<'a> {
        self.env.context(&self.population.roster).at(now)
    }

    pub fn value(&self, slot: Slot) -> f32 {
        self.crowd.value(self.row, slot)
    }

    pub fn ticks_left(&self, timer: Option<Timer>) -> f64 {
        timer.map_or(0.0, |timer| timer.left(|slot| self.value(slot)))
    }

    /// The range of each of a reading's values.
    pub fn limits(&self) -> impl Iterator<Item = Limits> {
        let plan = self.env.plan();
        let sums = plan.relations.iter().map(|relation| plan.sum(*relation).limits);
        self.flows.iter().map(|flow| flow.limits).chain(sums).chain(self.related().map(|(_, limits)| limits))
    }

    /// The columns that read subjects and change with time.
    fn related(&self) -> impl Iterator<Item = (Slot, Limits)> + use<'a> {
        self.env.plan().derived.iter().filter_map(|derived| match &derived.work {
            Derivation::Relate(related) if derived.each_tick => Some((related.slot, related.code.limits)),
            _ => None,
        })
    }

    /// The pace that the coming tick has.
    pub fn pace(&self, sum: &SumPlan) -> f64 {
        sum.clock.map_or(1.0, |clock| self.value(Slot::Hot(self.env.plan().paced[clock as usize].1)).into())
    }

    /// Gives the pushed feelings the ranges that they have in a reading.
    pub fn take_ranges(&mut self, reading: &Reading) {
        let pushes = self.flows.iter_mut().filter_map(|flow| match &mut flow.kind {
            FlowKind::Feeling(_, push) => Some(push),
            _ => None,
        });
        pushes.zip(&reading.pushes).for_each(|(own, read)| *own = *read);
    }

    /// Makes its present state, which is read as `reading`, the one that trials start from.
    pub fn keep(&mut self, reading: &Reading) {
        let (mut kept, mind) = (std::mem::take(&mut self.checkpoint), &self.crowd.minds[self.row]);
        let Context { plan, tape, .. } = self.context_at(0);
        if self.has_pushed_feelings {
            kept.feelings.copy_from(&mind.feelings);
        }
        kept.records.clone_from(&mind.records);
        kept.clocks.clone_from(&mind.extras().clocks);
        kept.holds.clear();
        kept.holds.extend(tape.holds.iter().map(|hold| self.ticks_left(*hold)));
        kept.labels.clear();
        let labels = plan.labels.iter().zip(&tape.dwells);
        kept.labels.extend(labels.map(|(label, dwell)| (self.value(label.slot), self.ticks_left(*dwell))));
        kept.crowded = self.crowded_sentiments(reading).collect();
        self.checkpoint = kept;
    }

    /// Those whose `capacity` is less than the number of subjects that they know or are being pushed toward.
    pub fn crowded_sentiments(&self, reading: &Reading) -> impl Iterator<Item = SentimentIndex> {
        let (context, mind) = (self.context_at(reading.now), &self.crowd.minds[self.row]);
        let limited =
            context.plan.sentiments.iter_enumerated().filter(|(_, plan)| self.has_pushed_feelings && plan.capacity > 0);
        limited.filter_map(move |(sentiment, plan)| {
            let is_newcomer = |(flow, forces): &(&Flow, &Forces)| {
                matches!(flow.kind, FlowKind::Feeling(of, push) if of == sentiment && forces.push != 0.0
                    && mind.entry_of(of, push.filed.id, &context).is_none_or(|entry| entry.is_spent(&context)))
            };
            let subjects = mind.entries_of(sentiment, &context).filter(|entry| entry.standing.is_none()).count()
                + self.flows.iter().zip(&reading.forces).filter(is_newcomer).count();
            (subjects > plan.capacity as usize).then_some(sentiment)
        })
    }

    /// Hashes how the feelings of a crowded Sentiment compare with a newcomer's, which decides who is forgotten.
    pub fn hash_ranks(&self, sentiment: SentimentIndex, reading: &Reading, hash: &mut FxHasher) {
        let (context, mind) = (self.context_at(reading.now), &self.crowd.minds[self.row]);
        let in_one_tick = self.flows.iter().zip(&reading.forces).filter_map(|(flow, forces)| match flow.kind {
            FlowKind::Feeling(of, push) if of == sentiment => {
                Some((push.filed.id, flow.advance(0.0, *forces, *forces, 1, context.tape.seconds).abs()))
            }
            _ => None,
        });
        let in_one_tick: Vec<(Id, f64)> = in_one_tick.collect();
        // A first word of 0 would leave the hash as it is with no crowd.
        (true, sentiment).hash(hash);
        for entry in mind.entries_of(sentiment, &context).filter(|entry| entry.standing.is_none()) {
            let learned = entry.learned_now(&context);
            // Newcomers take one another's place in every tick, which is no news.
            let is_new = in_one_tick.iter().any(|(id, size)| *id == entry.subject && learned.abs() < 1.5 * size);
            if learned != 0.0 && !is_new {
                let rank = in_one_tick.iter().filter(|(_, size)| *size < learned.abs()).count();
                (entry.subject, learned > 0.0, rank).hash(hash);
            }
        }
    }

    /// Puts it some ticks after the state that it kept, which is read as `from`, with these values of its flows.
    pub fn place(&mut self, from: &Reading, ticks: u64, values: &[f64]) {
        let (context, mut character) = (self.context_at(from.now + ticks), self.crowd.character(self.row));
        let (Context { plan, tape, .. }, kept) = (context, &self.checkpoint);
        if self.has_pushed_feelings {
            character.mind.feelings.copy_from(&kept.feelings);
            character.mind.link_neighbors();
        }
        character.mind.replace_records(&kept.records);
        for ((flow, value), forces) in self.flows.iter().zip(values).zip(&from.forces) {
            let is_pushed = forces.push != 0.0;
            match flow.kind {
                FlowKind::Level(index) => {
                    let rounded = flow.limits.sanitize(*value as f32);
                    *character.lane.value(Slot::Hot(plan.dynamics[index].column)) = rounded;
                    if let Some(carry) = tape.carries[index] {
                        let lost = if rounded == *value as f32 { value - f64::from(rounded) } else { 0.0 };
                        *character.lane.value(Slot::Hot(carry)) = Limits::WIDEST.sanitize(lost as f32);
                    }
                    if let Some(hold) = tape.holds[index] {
                        let left = if is_pushed { hold.length() } else { kept.holds[index] - ticks as f64 };
                        hold.set(&mut character.lane, left);
                    }
                }
                FlowKind::Clock { clock, .. } => {
                    let reading = kept.clocks.get(clock as usize).map_or(0.0, |clock| clock.at(from.now));
                    let pace = value.clamp(0.0, PACE.into()) as f32;
                    *character.mind.clock_mut(clock) = PacedClock { reading, since: from.now, pace };
                }
                FlowKind::Feeling(sentiment, push) if is_pushed => {
                    let old = character.mind.learned(sentiment, push.filed.id, &context.at(from.now));
                    let is_crowded = old == 0.0 && kept.crowded.contains(&sentiment);
                    // There each newcomer pushes the last one out within a tick.
                    let value = if is_crowded { flow.advance(0.0, *forces, *forces, 1, tape.seconds) } else { *value };
                    if (old, value) != (0.0, 0.0) {
                        // Rest edges move its range within the step, and the solver follows that.
                        let is_limited = is_crowded || plan.sentiments[sentiment].rest.is_none();
                        let value = if is_limited { push.limit(old, |_| value) } else { value };
                        character.mind.set_learned(sentiment, push.filed, old, value, &context);
                    }
                }
                FlowKind::Records { memory: index, .. } if is_pushed => {
                    let MemoryPlan { fields: memory, phase: Some(phase), .. } = &plan.memories[index] else { continue };
                    let due = Samples::due(memory, *character.lane.value(*phase), ticks, &context);
                    if due.count > 0.0 {
                        character.mind.remember_samples(index, Limits::WIDEST.sanitize(*value as f32), due, &context);
                    }
                }
                FlowKind::Feeling(..) | FlowKind::Records { .. } => {}
            }
        }
        for ((label, dwell), (cell, left)) in plan.labels.iter().zip(&tape.dwells).zip(&kept.labels) {
            *character.lane.value(label.slot) = *cell;
            if let Some(dwell) = dwell {
                // The refresh counts the last tick.
                dwell.set(&mut character.lane, left - (ticks - 1) as f64);
            }
        }
        character.rebuild_sums(u64::MAX, &context);
        character.refresh(Refresh::Tick, &context, &mut self.scratch);
        character.refresh(Refresh::Follow, &context, &mut self.scratch);
        self.scratch.transitions.clear();
    }

    /// Reads it as it is. `levels` has its dynamic nodes more exactly than its columns do, unless it is empty.
    pub fn read(&mut self, now: u64, levels: &[f64], reading: &mut Reading) {
        let (context, Reading { values, forces, pushes, .. }) = (self.context_at(now), &mut *reading);
        let (Context { plan, tape, .. }, column) = (context, |column| f64::from(self.value(Slot::Hot(column))));
        values.clear();
        forces.clear();
        pushes.clear();
        for (index, node) in plan.dynamics.iter_enumerated() {
            let mut push: f64 = node.pushes.iter().map(|(source, weight)| column(*source) * weight).sum();
            if push > 0.0 || !node.limits.spares_falls() {
                push *= node.gain.map_or(1.0, column);
            }
            let unheld = match tape.holds[index] {
                Some(_) if push != 0.0 => 0.0,
                hold => (1.0 - self.ticks_left(hold)).max(0.0),
            };
            let rest = match node.rest {
                Level::Shared(level) => level.into(),
                Level::Column(rest) => column(rest),
            };
            forces.push(Forces { rest, push, pace: node.pace.map_or(1.0, column).max(0.0) * unheld });
            let stored = column(node.column);
            values.push(match levels.get(index.index()) {
                Some(exact) if f64::from(*exact as f32) == stored => *exact,
                _ => stored + tape.carries[index].map_or(0.0, column),
            });
        }
        for (_, pace) in &plan.paced {
            values.push(column(*pace));
            forces.push(Forces { push: column(*pace), ..Forces::default() });
        }
        for steady in &plan.steady_pushes {
            let (pace, mut character) = (self.pace(plan.sum(steady.into)), self.crowd.character(self.row));
            let Relation::Sentiment(index) = steady.into else {
                let push = character.steady_amount(steady, None, &context, &mut self.scratch).into();
                values.push(push);
                forces.push(Forces { rest: 0.0, push, pace });
                continue;
            };
            character.gather_feeling_pushes(steady, index, &context, &mut self.scratch);
            for push in &self.scratch.feeling_pushes {
                values.push(character.mind.learned(index, push.filed.id, &context));
                forces.push(Forces {
                    rest: 0.0,
                    push: push.rate,
                    pace: plan.sentiments[index].pace_while_pushed() * pace,
                });
            }
            pushes.extend(&self.scratch.feeling_pushes);
        }
        values.extend(plan.relations.iter().map(|it| f64::from(self.value(Slot::Hot(plan.sum(*it).column)))));
        values.extend(self.related().map(|(slot, _)| f64::from(self.value(slot))));
        reading.now = now;
        self.take_ranges(reading);
    }
}
