//! From a world to what a snapshot holds.

use super::{
    snapshot::Snapshot,
    stored::{
        Sort, State, StoredAim, StoredArchetype, StoredChoiceState, StoredFeeling, StoredMind, StoredNode,
        StoredNotice, StoredRecord, StoredRules, StoredRun, Values,
    },
};
use crate::{
    Error,
    compile::{
        code::Slot,
        plan::{NodePlan, Plan},
    },
    graph::NodeKind,
    runtime::{
        choices::{picks::Aim, turns::Moment},
        events::outbox::Notice,
        storage::{block::LANES, mind::Mind, roster::Handle},
        tick::{tape::Tape, timer::Timer},
        world::{World, context},
    },
};
use serde::{Serialize, Serializer};
use std::collections::BTreeSet;

/// What a node keeps, and where.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StateColumns {
    pub sort: Sort,
    pub value: Option<Slot>,
    /// The carry of a level, or the steering of a sum.
    pub rest: Option<Slot>,
    pub timer: Option<Timer>,
    /// Of a Memory's steady records.
    pub phase: Option<Slot>,
}

pub(crate) fn state_columns(plan: &Plan, tape: &Tape, position: usize) -> StateColumns {
    let node: &NodePlan = &plan.nodes[position];
    let index = node.index as usize;
    let nothing = |sort| StateColumns { sort, value: None, rest: None, timer: None, phase: None };
    let value = |sort| StateColumns { value: Some(node.slot), ..nothing(sort) };
    let sum = |sort| {
        let sum = &plan.sentiments[index];
        StateColumns { rest: Some(Slot::Cold(sum.steer)), phase: sum.phase, ..value(sort) }
    };
    match node.kind {
        kind if kind.is_dynamic() => {
            StateColumns { rest: tape.carries[index].map(Slot::Hot), timer: tape.holds[index], ..value(Sort::Level) }
        }
        _ if node.settable => value(Sort::Level),
        NodeKind::Sentiment => sum(Sort::Sentiment),
        NodeKind::Memory => sum(Sort::Memory),
        NodeKind::Label => StateColumns { timer: tape.dwells[index], ..value(Sort::Label) },
        NodeKind::Choice => nothing(Sort::Choice),
        NodeKind::Stimulus => nothing(Sort::Stimulus),
        _ if plan.appraisals.get(index).is_some_and(|it| it.node as usize == position) => value(Sort::Appraisal),
        _ => nothing(Sort::Computed),
    }
}

fn stored_aim(aim: Aim) -> StoredAim {
    (aim.option, aim.subject.map(|id| id.0))
}

/// The minds in some rows. Each is written as it is captured, since fresh memory for them all costs more than the work.
struct Minds<'a>(&'a World, &'a [usize]);

impl Serialize for Minds<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(world, rows) = self;
        let lost = world.lost_archetypes();
        out.collect_seq(rows.iter().map(|row| world.capture_mind(&world.crowd.minds[*row], &lost)))
    }
}

impl World {
    /// Everything that the world holds. [`restore`](Self::restore) goes on from it with the same bits.
    pub fn snapshot(&self) -> Snapshot {
        let rows = Vec::from_iter(0..self.crowd.minds.len());
        Snapshot::of(&self.capture_whole(&rows, Minds(self, &rows)))
    }

    /// Some characters or things, for [`import`](Self::import) into this world later or into another. They stay here
    /// until they are despawned.
    pub fn export(&self, subjects: &[Handle]) -> Result<Snapshot, Error> {
        let (mut rows, mut things, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
        for handle in subjects.iter().filter(|handle| seen.insert(**handle)) {
            let subject = self.roster.subject(*handle)?;
            match subject.row {
                Some(row) => rows.push(row as usize),
                None => things.push((handle.id().0, subject.other.tags.0)),
            }
        }
        Ok(Snapshot::of(&State {
            things,
            departed: self.acquaintances(&rows),
            ..self.capture(&rows, Minds(self, &rows))
        }))
    }

    pub(crate) fn capture_all(&self) -> State {
        let lost = self.lost_archetypes();
        let minds = self.crowd.minds.iter().map(|mind| self.capture_mind(mind, &lost));
        self.capture_whole(&Vec::from_iter(0..minds.len()), minds.collect())
    }

    fn capture_whole<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let things = self.roster.subjects.values().filter(|subject| subject.row.is_none());
        let mut things: Vec<_> = things.map(|thing| (thing.other.id.0, thing.other.tags.0)).collect();
        things.sort_unstable();
        let age = |tick: u64| self.clock.now - tick;
        let notice = |notice: &Notice| match notice {
            Notice::Label(it) => StoredNotice::Label {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.label.position,
                from: it.from as u32,
                to: it.to as u32,
            },
            Notice::Pick(it) => StoredNotice::Pick {
                age: age(it.tick),
                who: it.who.id().0,
                node: it.choice.position,
                aim: stored_aim(Aim { option: it.state as u32, subject: it.subject }),
            },
        };
        let mut departed: Vec<_> = self.roster.departed.iter().map(|(id, tags)| (id.0, tags.0)).collect();
        departed.sort_unstable();
        State {
            things,
            departed,
            departed_in_use: self.roster.departed_in_use as u64,
            notices: self.outbox.notices.iter().map(notice).collect(),
            dropped_notices: self.outbox.dropped,
            ..self.capture(rows, minds)
        }
    }

    fn capture<M>(&self, rows: &[usize], minds: M) -> State<M> {
        let plan = self.program.plan();
        // Rows that follow one another in a block are copied together.
        let runs: Vec<&[usize]> = rows.chunk_by(|a, b| a + 1 == *b && !b.is_multiple_of(LANES)).collect();
        let column = |slot: Option<Slot>| {
            let Some((slot, first)) = slot.zip(rows.first()) else { return Values::Same(0.0) };
            let parts =
                runs.iter().map(|run| &self.crowd.column(run[0] / LANES, slot).0[run[0] % LANES..][..run.len()]);
            let first = self.crowd.value(*first, slot);
            let is_same =
                |part: &[f32]| part.iter().fold(true, |same, value| same & (value.to_bits() == first.to_bits()));
            if parts.clone().all(is_same) {
                Values::Same(first)
            } else {
                Values::Each(parts.collect::<Vec<_>>().concat())
            }
        };
        let nodes = plan.nodes.iter().enumerate().map(|(position, node)| {
            let StateColumns { sort, value, rest, timer, phase } = state_columns(plan, &self.tape, position);
            let left = |row: &usize| match (timer, phase) {
                (Some(timer), _) => timer.left(|slot| self.crowd.value(*row, slot)),
                (None, phase) => phase.map_or(0.0, |slot| self.crowd.value(*row, slot).into()),
            };
            let is_running = (timer.is_some() || phase.is_some()) && rows.iter().any(|row| left(row) != 0.0);
            let (index, is_sum) = (node.index as usize, matches!(sort, Sort::Sentiment | Sort::Memory));
            StoredNode {
                name: self.program.name_at(position as u32).to_owned(),
                sort,
                states: plan.states(node).to_vec(),
                cells: if sort == Sort::Label { plan.labels[index].state_of_cell.clone() } else { Vec::new() },
                rules: is_sum.then(|| StoredRules::of(&plan.sentiments[index])),
                value: column(value),
                rest: column(rest),
                timer: if is_running { Values::Each(rows.iter().map(left).collect()) } else { Values::Same(0.0) },
            }
        });
        State {
            tick_seconds: self.tape.seconds,
            now: self.clock.now,
            seed: self.seed,
            remainder: self.clock.remainder,
            fingerprint: Some(self.program.fingerprint()),
            nodes: nodes.collect(),
            archetypes: self.capture_archetypes(),
            tag_sets: self.roster.tag_sets.all().map(|tags| tags.iter().map(|tag| tag.0).collect()).collect(),
            things: Vec::new(),
            departed: Vec::new(),
            departed_in_use: 0,
            minds,
            notices: Vec::new(),
            dropped_notices: 0,
        }
    }

    /// The names, in order, of the archetypes that characters have and the graph lacks.
    fn lost_archetypes(&self) -> Vec<&str> {
        BTreeSet::from_iter(self.roster.lost_archetypes.values().map(|name| &**name)).into_iter().collect()
    }

    /// The graph's, and then the lost ones.
    fn capture_archetypes(&self) -> Vec<StoredArchetype> {
        let plan = self.program.plan();
        let present = self.program.graph().archetypes.names().zip(&plan.archetypes).map(|(name, archetype)| {
            let standings = archetype.standings.iter();
            let standings = standings.map(|((index, tag), it)| (plan.sentiments[*index as usize].node, tag.0, *it));
            StoredArchetype { name: name.to_owned(), is_missing: false, standings: Some(standings.collect()) }
        });
        let missing = |name: &str| StoredArchetype { name: name.to_owned(), is_missing: true, standings: None };
        present.chain(self.lost_archetypes().into_iter().map(missing)).collect()
    }

    fn capture_mind(&self, mind: &Mind, lost_archetypes: &[&str]) -> StoredMind {
        let context = context!(self);
        let moment = |moment: Moment| (context.age(moment.tick), moment.early);
        let lost = || {
            let place = lost_archetypes.binary_search(&&**self.roster.lost_archetypes.get(&mind.id)?).ok()?;
            Some((context.plan.archetypes.len() + place) as u32)
        };
        let node = |sentiment: u32| context.plan.sentiments[sentiment as usize].node;
        let mut feelings = Vec::with_capacity(mind.feelings.len());
        feelings.extend(mind.feelings.iter().filter(|entry| !entry.is_spent(&context)).map(|entry| StoredFeeling {
            node: node(entry.sentiment),
            subject: entry.subject.0,
            tags: entry.tags.0,
            standing: entry.standing,
            learned: entry.learned,
            age: context.age(entry.written),
        }));
        let records = mind.records.iter().map(|record| StoredRecord {
            node: node(record.memory),
            stimulus: record.stimulus,
            subject: record.subject.map(|id| id.0),
            amount: record.amount,
            repeats: record.repeats,
            age: context.age(record.written),
            run: ((record.count, record.spacing, record.offset) != (1.0, 0.0, 0.0)).then_some(StoredRun {
                count: record.count as u64,
                spacing: record.spacing,
                offset: record.offset,
            }),
        });
        let choices = mind.choices.iter().zip(&context.plan.choices).map(|(choices, plan)| StoredChoiceState {
            node: plan.node,
            held: choices.held.map(stored_aim),
            since: moment(choices.since),
            latest: choices.latest.map(|(aim, count)| (stored_aim(aim), count)),
            ended: choices.ended.iter().map(|(option, end)| (*option, moment(*end))).collect(),
        });
        StoredMind {
            id: mind.id.0,
            tags: self.roster.subjects[mind.key].other.tags.0,
            own_tags: Some(mind.own_tags.0),
            archetype: mind.archetype.or_else(lost),
            felt: mind.felt,
            due_in: (mind.due != u64::MAX).then(|| mind.due.saturating_sub(context.now)),
            near: mind.near.iter().map(|near| (near.id.0, near.nearness)).collect(),
            feelings,
            records: records.collect(),
            tag_standings: mind
                .tag_standings
                .iter()
                .map(|((index, tag), standing)| (node(*index), tag.0, *standing))
                .collect(),
            choices: choices.collect(),
        }
    }
}
