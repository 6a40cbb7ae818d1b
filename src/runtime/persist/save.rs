//! Turns a world into what a snapshot holds.

use super::Snapshot;
use crate::{
    Error,
    compile::{ArchetypeIndex, NodeIndex, NodePlan, Part, Plan, Slot, SumPlan, TagStandings},
    runtime::{
        Aim, Environment, Handle, LANES, Mind, Moment, Notice, Outbox, PastEvent, Population, SumParts, Tape, Timer,
        place_of,
        stored::{
            Sort, State, StoredAim, StoredArchetype, StoredBinding, StoredChoiceState, StoredClock, StoredExtras,
            StoredFeeling, StoredHistory, StoredMind, StoredNode, StoredNotice, StoredRecall, StoredRecord,
            StoredRules, StoredRun, StoredTally, StoredTelling, Values,
        },
    },
};
use serde::{Serialize, Serializer};
use std::collections::BTreeSet;

/// What a node keeps, and where.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StateColumns {
    pub sort: Sort,
    pub value: Option<Slot>,
    /// The carry of a level, or the slope of a sum.
    pub rest: Option<Slot>,
    pub timer: Option<Timer>,
    /// See [`MemoryPlan::phase`](crate::compile::MemoryPlan::phase).
    pub phase: Option<Slot>,
}

pub(crate) fn state_columns(plan: &Plan, tape: &Tape, node: &NodePlan) -> StateColumns {
    let nothing = |sort| StateColumns { sort, value: None, rest: None, timer: None, phase: None };
    let value = |sort| StateColumns { value: Some(node.slot), ..nothing(sort) };
    let sum = |sort, sum: &SumPlan| StateColumns { rest: Some(Slot::Cold(sum.slope)), ..value(sort) };
    match node.part {
        Part::Plain if node.settable => value(Sort::Level),
        Part::Plain => nothing(Sort::Computed),
        // It may not have followed the roster's news yet.
        Part::Related => value(Sort::Computed),
        Part::Dynamic(index) => {
            StateColumns { rest: tape.carries[index].map(Slot::Hot), timer: tape.holds[index], ..value(Sort::Level) }
        }
        Part::Sentiment(index) => sum(Sort::Sentiment, &plan.sentiments[index].sum),
        Part::Memory(index) => {
            StateColumns { phase: plan.memories[index].phase, ..sum(Sort::Memory, &plan.memories[index].sum) }
        }
        Part::Label(index) => StateColumns { timer: tape.dwells[index], ..value(Sort::Label) },
        Part::Choice(_) => nothing(Sort::Choice),
        Part::Stimulus(index) => StateColumns { value: plan.stimuli[index].latch, ..nothing(Sort::Stimulus) },
        Part::Appraisal(_) => value(Sort::Appraisal),
    }
}

fn stored_standings(standings: &TagStandings, plan: &Plan) -> Vec<(u32, u64, f32)> {
    standings.iter().map(|((index, tag), it)| (plan.sentiments[*index].sum.node.raw(), tag.0, *it)).collect()
}

fn stored_telling(event: PastEvent) -> StoredTelling {
    (event.id, event.teller.map(|id| id.0))
}

fn stored_aim(aim: Aim) -> StoredAim {
    (aim.option, aim.subject.map(|id| id.0))
}

/// The minds in some rows. Each is written as it is made, since fresh memory for them all costs more than the work.
struct Minds<'a>(&'a Saver<'a>, &'a [usize]);

impl Serialize for Minds<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(saver, rows) = self;
        let lost = saver.lost_archetypes();
        out.collect_seq(rows.iter().map(|row| saver.save_mind(&saver.population.crowd.minds[*row], &lost)))
    }
}

/// The parts of a world that a snapshot is made from.
pub(crate) struct Saver<'a> {
    pub env: &'a Environment,
    pub population: &'a Population,
    pub outbox: &'a Outbox,
}

impl Saver<'_> {
    pub fn snapshot(&self) -> Snapshot {
        let rows = Vec::from_iter(0..self.population.crowd.minds.len());
        Snapshot::of(&self.save_whole(&rows, Minds(self, &rows)))
    }

    pub fn export(&self, subjects: &[Handle]) -> Result<Snapshot, Error> {
        let (mut rows, mut things, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
        for handle in subjects.iter().filter(|handle| seen.insert(**handle)) {
            let subject = self.population.roster.subject(*handle)?;
            match subject.row() {
                Some(row) => rows.push(row),
                None => things.push((handle.id().0, subject.tags.0)),
            }
        }
        let departed = self.population.acquaintances(&rows);
        Ok(Snapshot::of(&State {
            things,
            departed,
            history: self.save_history(&rows, false),
            ..self.save_rows(&rows, Minds(self, &rows))
        }))
    }

    pub(crate) fn state(&self) -> State {
        let lost = self.lost_archetypes();
        let minds = self.population.crowd.minds.iter().map(|mind| self.save_mind(mind, &lost));
        self.save_whole(&Vec::from_iter(0..minds.len()), minds.collect())
    }

    fn save_whole<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let things = self.population.roster.subjects.values().filter(|subject| subject.row().is_none());
        let mut things: Vec<_> = things.map(|thing| (thing.id.0, thing.tags.0)).collect();
        things.sort_unstable();
        let age = |tick: u64| self.env.clock.now - tick;
        let notice = |notice: &Notice| match notice {
            Notice::Label(it) => StoredNotice::Label {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.label.position,
                from: it.from as u32,
                to: it.to as u32,
                event: it.event.map(stored_telling),
                line: it.line.map(|line| line as u32),
            },
            Notice::Pick(it) => StoredNotice::Pick {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.choice.position,
                aim: (it.state as u32, it.subject.map(|id| id.0)),
                record: it.record.map(|record| StoredRecall {
                    stimulus: record.stimulus.map(|stimulus| stimulus.0.position),
                    subject: record.subject.map(|id| id.0),
                    event: record.event.map(stored_telling),
                    amount: record.amount,
                    age_seconds: record.age_seconds,
                    seconds_left: record.seconds_left,
                }),
                line: it.line.map(|line| line as u32),
            },
            Notice::Trigger(it) => StoredNotice::Trigger {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.stimulus.0.position,
                subject: it.subject.map(|id| id.0),
            },
            Notice::Unbound(index) => StoredNotice::Unbound(self.env.program.named()[*index].clone()),
        };
        let mut departed: Vec<_> = self.population.roster.departed.iter().map(|(id, tags)| (id.0, tags.0)).collect();
        departed.sort_unstable();
        let named = self.population.roster.named.iter().map(|binding| StoredBinding {
            name: binding.name.to_string(),
            subject: binding.subject.map(|id| id.0),
            is_reported: binding.is_reported,
        });
        let mut state = State {
            things,
            departed,
            named: named.collect(),
            history: self.save_history(rows, true),
            departed_in_use: self.population.roster.departed_in_use as u64,
            notices: self.outbox.notices.iter().map(notice).collect(),
            dropped_notices: self.outbox.dropped,
            ..self.save_rows(rows, minds)
        };
        if self.env.plan().public.is_used() {
            self.save_public(&mut state);
        }
        state
    }

    fn save_public<M>(&self, state: &mut State<M>) {
        let (plan, Population { roster, crowd, .. }) = (self.env.plan(), self.population);
        for (saved, node) in state.nodes.iter_mut().zip(&plan.nodes).filter(|(_, node)| node.stimulus().is_none()) {
            let values = |column| {
                crowd.minds.iter().filter_map(|mind| roster.public.value(column, place_of(mind.key))).collect()
            };
            saved.public = plan.public.place(node.slot).map(|column| Values::Each(values(column)));
        }
        let edited =
            crowd.minds.iter().enumerate().filter(|(row, _)| crowd.due[row / LANES].edited >> (row % LANES) & 1 == 1);
        let shown = edited.filter_map(|(_, mind)| roster.public.mind(place_of(mind.key)));
        state.public_minds = shown.map(|mind| self.save_mind(mind, &[])).collect();
    }

    fn save_rows<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let (plan, crowd) = (self.env.plan(), &self.population.crowd);
        // Rows that follow one another in a block are copied together.
        let runs: Vec<&[usize]> = rows.chunk_by(|a, b| a + 1 == *b && !b.is_multiple_of(LANES)).collect();
        let column = |slot: Option<Slot>| {
            let Some((slot, first)) = slot.zip(rows.first()) else { return Values::Same(0.0) };
            if let Slot::Tiled(_) = slot {
                let values = rows.iter().map(|row| crowd.value(*row, slot));
                let first = crowd.value(*first, slot);
                return if values.clone().all(|value| value == first) {
                    Values::Same(first)
                } else {
                    Values::Each(values.collect())
                };
            }
            let parts = runs.iter().map(|run| &crowd.column(run[0] / LANES, slot).0[run[0] % LANES..][..run.len()]);
            let first = crowd.value(*first, slot);
            let is_same =
                |part: &[f32]| part.iter().fold(true, |same, value| same & (value.to_bits() == first.to_bits()));
            if parts.clone().all(is_same) {
                Values::Same(first)
            } else {
                Values::Each(parts.collect::<Vec<_>>().concat())
            }
        };
        let nodes = plan.nodes.iter_enumerated().map(|(position, node)| {
            let StateColumns { sort, value, rest, timer, phase } = state_columns(plan, &self.env.tape, node);
            let left = |row: &usize| match (timer, phase) {
                (Some(timer), _) => timer.left(|slot| crowd.value(*row, slot)),
                (None, phase) => phase.map_or(0.0, |slot| crowd.value(*row, slot).into()),
            };
            let is_running = (timer.is_some() || phase.is_some()) && rows.iter().any(|row| left(row) != 0.0);
            StoredNode {
                name: self.env.program.name_at(position).to_owned(),
                sort,
                states: plan.states(node).to_vec(),
                cells: node.label().map(|index| plan.labels[index].state_of_cell.clone()).unwrap_or_default(),
                rules: node.relation().map(|relation| StoredRules::of(plan, relation)),
                value: column(value),
                rest: column(rest),
                timer: if is_running { Values::Each(rows.iter().map(left).collect()) } else { Values::Same(0.0) },
                public: None,
            }
        });
        State {
            tick_seconds: self.env.tape.seconds,
            now: self.env.clock.now,
            seed: self.env.seed,
            remainder: self.env.clock.remainder,
            fingerprint: Some(self.env.program.fingerprint()),
            nodes: nodes.collect(),
            archetypes: self.save_archetypes(),
            tag_sets: self.env.tag_sets.all().map(|tags| tags.iter().map(|tag| tag.0).collect()).collect(),
            things: Vec::new(),
            departed: Vec::new(),
            departed_in_use: 0,
            minds,
            public_minds: Vec::new(),
            named: Vec::new(),
            history: StoredHistory::default(),
            tag_names: self.save_tag_names(rows),
            notices: Vec::new(),
            dropped_notices: 0,
        }
    }

    fn save_tag_names(&self, rows: &[usize]) -> Vec<String> {
        let Population { roster, crowd, .. } = self.population;
        let standings = rows
            .iter()
            .filter(|_| !roster.tag_names.is_empty())
            .flat_map(|row| &crowd.minds[*row].extras().tag_standings);
        let names: BTreeSet<&str> =
            standings.filter_map(|((_, tag), _)| roster.tag_names.get(tag).map(|name| &**name)).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// The names, in order, of the archetypes that characters have and the graph lacks.
    fn lost_archetypes(&self) -> Vec<&str> {
        BTreeSet::from_iter(self.population.roster.lost_archetypes.values().map(|name| &**name)).into_iter().collect()
    }

    /// The graph's, and then the lost ones.
    fn save_archetypes(&self) -> Vec<StoredArchetype> {
        let plan = self.env.program.plan();
        let present = self.env.program.graph().archetypes.names().zip(&plan.archetypes).map(|(name, archetype)| {
            let standings = Some(stored_standings(&archetype.standings, plan));
            StoredArchetype { name: name.to_owned(), is_missing: false, standings }
        });
        let missing = |name: &str| StoredArchetype { name: name.to_owned(), is_missing: true, standings: None };
        present.chain(self.lost_archetypes().into_iter().map(missing)).collect()
    }

    fn save_mind(&self, mind: &Mind, lost_archetypes: &[&str]) -> StoredMind {
        let context = self.env.context(&self.population.roster);
        let moment = |moment: Moment| (context.age(moment.tick), moment.early);
        let lost = || {
            let place =
                lost_archetypes.binary_search(&&**self.population.roster.lost_archetypes.get(&mind.id)?).ok()?;
            Some((context.plan.archetypes.len() + place) as u32)
        };
        let live = mind
            .feelings
            .all_cells()
            .filter(|(subject, cell)| !mind.entry_in(*subject, cell, &context).is_spent(&context));
        let feelings = live.map(|(subject, cell)| {
            let sum = &context.plan.sentiments[cell.sentiment].sum;
            StoredFeeling {
                node: sum.node.raw(),
                subject: subject.id.0,
                tags: subject.tags.0,
                standing: cell.standing(),
                learned: cell.learned,
                age: if sum.clock.is_some() { 0.0 } else { context.now as f64 } - cell.written,
            }
        });
        let clocks = mind.extras().clocks.iter().zip(&context.plan.paced).filter(|(clock, _)| !clock.is_new());
        let clocks = clocks.map(|(clock, (relation, _))| StoredClock {
            node: context.plan.sum(*relation).node.raw(),
            reading: clock.reading,
            age: context.age(clock.since),
            pace: clock.pace,
        });
        let tallies = mind.extras().tallies.iter().map(|tally| {
            let (sum, SumParts { level, drift, fading, count }) = (context.plan.sum(tally.relation), tally.parts);
            let age = if sum.clock.is_some() { 0.0 } else { context.now as f64 } - tally.date;
            StoredTally { node: sum.node.raw(), level, drift, fading, count, age }
        });
        let extras = StoredExtras {
            tag_standings: stored_standings(&mind.extras().tag_standings, context.plan),
            lacked_tags: mind.extras().lacked_tags.iter().map(|tag| tag.0).collect(),
            clocks: clocks.collect(),
            triggered: mind.extras().triggered.iter().map(|(node, subject)| (node.raw(), subject.0)).collect(),
            draws: mind.extras().draws,
            said: mind.extras().said.iter().map(|said| (said.node.raw(), said.state, said.line, said.count)).collect(),
            tallies: tallies.collect(),
        };
        let records = mind.records.iter().filter(|record| !record.is_blank()).map(|record| StoredRecord {
            node: context.plan.memories[record.memory].sum.node.raw(),
            stimulus: record.stimulus.map(NodeIndex::raw),
            subject: record.subject.map(|id| id.0),
            event: context.event(record.event).map_or(0, |event| event.id),
            amount: record.amount,
            repeats: record.repeats,
            age: context.age(record.written),
            run: ((record.count, record.spacing, record.offset) != (1.0, 0.0, 0.0)).then_some(StoredRun {
                count: record.count as u64,
                spacing: record.spacing,
                offset: record.offset,
            }),
        });
        let choices = mind.choices.iter().zip(&context.plan.choices).map(|(state, plan)| StoredChoiceState {
            node: plan.node.raw(),
            held: state.held.map(stored_aim),
            record: state.held.map_or(0, |aim| aim.record),
            since: moment(state.since),
            latest: state.latest.map(|(aim, count)| (stored_aim(aim), count)),
            ended: state.ended.iter().map(|(option, end)| (*option, moment(*end))).collect(),
        });
        StoredMind {
            id: mind.id.0,
            tags: self.population.roster.subjects[mind.key].tags.0,
            own_tags: Some(mind.own_tags.0),
            archetype: mind.archetype().map(ArchetypeIndex::raw).or_else(lost),
            felt: mind.felt,
            due_in: (mind.due != u64::MAX).then(|| mind.due.saturating_sub(context.now)),
            near: mind.near.iter().map(|near| (near.id.0, near.nearness)).collect(),
            feelings: feelings.collect(),
            records: records.collect(),
            extras: (extras != StoredExtras::default()).then(|| Box::new(extras)),
            choices: choices.collect(),
        }
    }
}
